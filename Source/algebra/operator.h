/* Operators of every kind, in one form: z = f(x, y), where x lies at (ix, jx) and y at (iy, jy).
 *
 * A unary operator ignores y. An index-unary one takes its scalar as y. */
#ifndef DIO_ALGEBRA_OPERATOR_H
#define DIO_ALGEBRA_OPERATOR_H

#include "algebra/type.h"
#include "core/text.h"

/* Arrays of `count` values, already of the operator's types. Those that it does not read may be
 * null. z may be x or y, if of the same type. */
typedef struct {
    int64_t count;
    void *z;
    const void *x, *y;
    const int64_t *ix, *jx, *iy, *jy;
} dio_batch;

enum { DIO_OBJECTION_CAPACITY = 112 };

/* What a client gave to make an operator. The operator owns it, and all that it points to but the
 * type. */
typedef struct {
    dio_kind signature; /* the kind of operator whose parameters the function takes */
    void (*function)(void);
    char *name, *definition;    /* in C; either may be null */
    const dio_type *theta_type; /* these two for an index-binary function */
    void *theta;
    void *library; /* holds the function, if that was compiled from the definition */
    /* If not null, it is compiled in too: *sum = *first + values[0] + ..., where sum may be first.
     */
    void (*fold)(void *sum, const void *first, const void *values, int64_t count);

    /* These two belong to dio_why_host_only. */
    _Atomic bool examined;
    char objection[DIO_OBJECTION_CAPACITY];
} dio_user_function;

typedef struct GB_BinaryOp_opaque dio_operator;
struct GB_BinaryOp_opaque {
    dio_handle handle;
    dio_opcode opcode;
    const dio_type *z_type;
    const dio_type *x_type, *y_type; /* null where any type will do, or there is no such operand */
    bool reads_x, reads_y, reads_positions;
    void (*loop)(const dio_operator *op, const dio_batch *batch);
    uint64_t serial;         /* equal serials, at any time in a process, mean equal functions */
    const char *formula;     /* a built-in operator's row in formulas.h */
    dio_user_function *user; /* null unless the opcode is DIO_USER_OPERATOR */
};

/* The serial of a function that is known by its opcode and the serial of its type. */
#define DIO_OPERATOR_SERIAL(opcode, type_serial) \
    ((uint64_t)(type_serial)*DIO_OPCODE_COUNT + (opcode))

/* By opcode and dio_type_code. Where there is no operator, `loop` is null. */
extern dio_operator dio_operators[DIO_OPCODE_COUNT][DIO_USER_TYPE];

/* The built-in operator with that opcode on that type, or null if there is none. The type is that
 * in the operator's name, or bool if there is none there, as in GrB_TRIL. */
const dio_operator *dio_built_in(dio_opcode opcode, const dio_type *type);

/* IDENTITY, FIRST or SECOND on any type, a user's too. */
dio_operator dio_copying_operator(dio_opcode opcode, const dio_type *type);

/* The `loop` of every operator that has a `user`. */
void dio_user_loop(const dio_operator *op, const dio_batch *batch);

/* The types that an operator's function takes; null where it has no such parameter. */
enum {
    DIO_Z_PARAMETER,
    DIO_X_PARAMETER,
    DIO_Y_PARAMETER,
    DIO_THETA_PARAMETER,
    DIO_PARAMETER_COUNT
};
const dio_type *dio_parameter_type(const dio_operator *op, int parameter);

/* Appends the C definitions of a user operator's types, each once, and then its own. */
void dio_text_definitions(dio_text *text, const dio_operator *op);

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

/* z = f(x, y) at position (i, j), with every cast made. z may be x or y. */
void dio_function_once(dio_function f, void *z, const dio_type *z_type, dio_value x, dio_value y,
                       int64_t i, int64_t j);

#endif
