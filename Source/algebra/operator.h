/* Operators of every kind, in one form: z = f(x, y), where x lies at (ix, jx) and y at (iy, jy).
 *
 * A unary operator ignores y. An index-unary one takes its scalar as y. */
#ifndef DIO_ALGEBRA_OPERATOR_H
#define DIO_ALGEBRA_OPERATOR_H

#include "algebra/type.h"

/* Operators that compute the same function share an opcode, whatever their names: PLUS on bool is
 * DIO_LOR, and ONEB is DIO_PAIR. ANY computes as SECOND does. */
typedef enum {
    DIO_USER_OPERATOR,
    DIO_IDENTITY,
    DIO_ONE,
    DIO_FIRST,
    DIO_SECOND,
    DIO_ANY,
    DIO_PAIR,
    DIO_MIN,
    DIO_MAX,
    DIO_PLUS,
    DIO_MINUS,
    DIO_TIMES,
    DIO_DIV,
    DIO_LOR,
    DIO_LAND,
    DIO_LXOR,
    DIO_EQ,
    DIO_BOR,
    DIO_BAND,
    DIO_BXOR,
    DIO_BXNOR,
    DIO_FIRSTI,
    DIO_FIRSTJ,
    DIO_SECONDI,
    DIO_SECONDJ,
    DIO_ROWINDEX,
    DIO_COLINDEX,
    DIO_TRIL,
    DIO_TRIU,
    DIO_DIAG,
    DIO_OFFDIAG,
    DIO_COLLE,
    DIO_COLGT,
    DIO_ROWLE,
    DIO_ROWGT,
    DIO_VALUENE
} dio_opcode;

/* Arrays of `count` values, already of the operator's types. Those that it does not read may be
 * null. z may be x or y, if of the same type. */
typedef struct {
    int64_t count;
    void *z;
    const void *x, *y;
    const int64_t *ix, *jx, *iy, *jy;
} dio_batch;

typedef struct dio_operator dio_operator;
struct dio_operator {
    dio_handle handle;
    dio_opcode opcode;
    const dio_type *z_type;
    const dio_type *x_type, *y_type; /* null where any type will do, or there is no such operand */
    bool reads_x, reads_y, reads_positions;
    void (*loop)(const dio_operator *op, const dio_batch *batch);
    uint64_t serial; /* equal serials, at any time in a process, mean equal functions */
};

/* The built-in operator with that opcode on that type, or null if there is none. */
const dio_operator *dio_built_in(dio_opcode opcode, const dio_type *type);

/* IDENTITY, FIRST or SECOND on any type, a user's too. */
dio_operator dio_copying_operator(dio_opcode opcode, const dio_type *type);

/* For messages: never null. */
const char *dio_operator_name(const dio_operator *op);

/* An operator as a kernel sees it, once a call has been turned to suit its operands' storage. */
typedef struct {
    const dio_operator *op;
    bool swapped;    /* the kernel's x, with its position, is the operator's y, and the reverse */
    bool transposed; /* the kernel's rows are the operator's columns, and the reverse */
} dio_function;

/* The types to which a kernel casts its x and y; null for a value that is not read. */
static inline const dio_type *dio_function_x(dio_function f)
{
    const dio_operator *op = f.op;
    return f.swapped ? (op->reads_y ? op->y_type : NULL) : (op->reads_x ? op->x_type : NULL);
}

static inline const dio_type *dio_function_y(dio_function f)
{
    f.swapped = !f.swapped;
    return dio_function_x(f);
}

/* Runs f on a batch that is laid out as the kernel sees it. */
void dio_function_run(dio_function f, const dio_batch *batch);

/* z = f(x, y) at position (i, j), with every cast made. Fails only for want of memory to hold a
 * large user type. z may be x or y. */
GrB_Info dio_function_once(dio_function f, void *z, const dio_type *z_type, dio_value x,
                           dio_value y, int64_t i, int64_t j);

#endif
