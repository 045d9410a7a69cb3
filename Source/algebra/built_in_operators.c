/* The built-in operators, and the handles by which clients know them. */
#include "algebra/loops.h"

enum { DIO_NONE = DIO_USER_TYPE };
#define TYPE(code) ((int)(code) == DIO_NONE ? NULL : dio_types + (code))

#define OPERATOR(symbol, NAME, T, AS, text, KIND, Z, X, Y, reads)                          \
    [DIO_##NAME][DIO_##T] = {                                                              \
        .handle = {.kind = DIO_##KIND##_OP, .built_in = true, .name = #symbol},            \
        .opcode = DIO_##AS,                                                                \
        .z_type = TYPE(DIO_##Z),                                                           \
        .x_type = TYPE(DIO_##X),                                                           \
        .y_type = TYPE(DIO_##Y),                                                           \
        .reads_x = ((reads)&DIO_READS_X) != 0,                                             \
        .reads_y = ((reads)&DIO_READS_Y) != 0,                                             \
        .reads_positions = ((reads) & (DIO_READS_X_POSITION | DIO_READS_Y_POSITION)) != 0, \
        .loop = dio_loop_##AS##_##T,                                                       \
        .serial = DIO_OPERATOR_SERIAL(DIO_##AS, DIO_BUILT_IN_SERIAL(DIO_##T)),             \
        .formula = (text),                                                                 \
    },
#define ORIGINAL(symbol, NAME, T, text, formula, ...) \
    OPERATOR(symbol, NAME, T, NAME, text, __VA_ARGS__)
#define SYNONYM(prefix, NAME, form, AS) \
    DIO_CALL(OPERATOR, prefix##_##NAME##_BOOL, NAME, BOOL, AS, NULL, DIO_FORM_##form(BOOL))

dio_operator dio_operators[DIO_OPCODE_COUNT][DIO_USER_TYPE] = {DIO_EACH_OPERATOR(ORIGINAL)
                                                                   DIO_BOOL_SYNONYMS(SYNONYM)};

typedef GrB_UnaryOp UNARY_handle;
typedef GrB_BinaryOp BINARY_handle;
typedef GrB_IndexUnaryOp INDEX_UNARY_handle;

#define HANDLE(symbol, NAME, T, text, formula, KIND, ...) \
    KIND##_handle symbol = (KIND##_handle)(dio_operators[DIO_##NAME] + DIO_##T);
#define SYNONYM_HANDLE(prefix, NAME, form, AS) \
    DIO_CALL(HANDLE, prefix##_##NAME##_BOOL, NAME, BOOL, , , DIO_FORM_##form(BOOL))
DIO_EACH_OPERATOR(HANDLE)
DIO_BOOL_SYNONYMS(SYNONYM_HANDLE)

/* Second handles of the same objects. */
#define ALIAS(T, type, prefix, NAME, KIND) HANDLE(prefix##_##NAME##_##T, NAME, T, , , KIND, )
DIO_ON_ALL(ALIAS, GxB, PAIR, BINARY)
DIO_ON_REAL(ALIAS, GxB, ABS, UNARY)
DIO_ON_BOOL(ALIAS, GxB, LNOT, UNARY)
DIO_ON_BOOL(ALIAS, GxB, LOR, BINARY)
DIO_ON_BOOL(ALIAS, GxB, LAND, BINARY)
DIO_ON_BOOL(ALIAS, GxB, LXOR, BINARY)
DIO_ON_BOOL(ALIAS, GrB, EQ, BINARY)

/* Only a token, with no types and no loop. */
GrB_BinaryOp GxB_IGNORE_DUP =
    &(dio_operator){.handle = {.kind = DIO_BINARY_OP, .built_in = true, .name = "GxB_IGNORE_DUP"},
                    .opcode = DIO_SECOND};
