/* Operators of every kind, in one form: z = f(x, y), where x lies at (ix, jx) and y at (iy, jy).
 *
 * A unary operator ignores y. An index-unary one takes its scalar as y. */
#ifndef DIO_ALGEBRA_OPERATOR_H
#define DIO_ALGEBRA_OPERATOR_H

#include "algebra/type.h"
#include "core/text.h"

/* Operators that compute the same function share an opcode, whatever their names: PLUS on bool is
 * DIO_LOR, and ONEB is DIO_PAIR. ANY computes as SECOND does. */
/* clang-format off */
typedef enum {
    DIO_USER_OPERATOR,

    /* These come first, as they alone make monoids. */
    DIO_ANY, DIO_MIN, DIO_MAX, DIO_PLUS, DIO_TIMES, DIO_LOR, DIO_LAND, DIO_LXOR,
    DIO_EQ, DIO_LXNOR = DIO_EQ, DIO_BOR, DIO_BAND, DIO_BXOR, DIO_BXNOR,

    DIO_FIRST, DIO_SECOND, DIO_PAIR, DIO_ONEB = DIO_PAIR, DIO_MINUS, DIO_RMINUS, DIO_DIV, DIO_RDIV,
    DIO_NE, DIO_GT, DIO_LT, DIO_GE, DIO_LE,
    DIO_ISEQ, DIO_ISNE, DIO_ISGT, DIO_ISLT, DIO_ISGE, DIO_ISLE,
    DIO_BGET, DIO_BSET, DIO_BCLR, DIO_BSHIFT,
    DIO_ATAN2, DIO_HYPOT, DIO_FMOD, DIO_REMAINDER, DIO_LDEXP, DIO_COPYSIGN, DIO_CMPLX,

    DIO_IDENTITY, DIO_ONE, DIO_AINV, DIO_MINV, DIO_ABS, DIO_LNOT, DIO_BNOT,
    DIO_SIGNUM, DIO_CEIL, DIO_FLOOR, DIO_ROUND, DIO_TRUNC, DIO_ISINF, DIO_ISNAN, DIO_ISFINITE,
    DIO_CBRT, DIO_FREXPX, DIO_FREXPE, DIO_LGAMMA, DIO_TGAMMA, DIO_ERF, DIO_ERFC,
    DIO_CONJ, DIO_CREAL, DIO_CIMAG, DIO_CARG,

    /* From DIO_POW to DIO_ATANH, the complex forms call the host's math library. */
    DIO_POW, DIO_SQRT, DIO_EXP, DIO_EXP2, DIO_EXPM1, DIO_LOG, DIO_LOG2, DIO_LOG10, DIO_LOG1P,
    DIO_SIN, DIO_COS, DIO_TAN, DIO_ASIN, DIO_ACOS, DIO_ATAN,
    DIO_SINH, DIO_COSH, DIO_TANH, DIO_ASINH, DIO_ACOSH, DIO_ATANH,

    DIO_POSITIONI, DIO_POSITIONI1, DIO_POSITIONJ, DIO_POSITIONJ1,
    DIO_FIRSTI, DIO_FIRSTI1, DIO_FIRSTJ, DIO_FIRSTJ1,
    DIO_SECONDI, DIO_SECONDI1, DIO_SECONDJ, DIO_SECONDJ1,
    DIO_ROWINDEX, DIO_COLINDEX, DIO_DIAGINDEX, DIO_FLIPDIAGINDEX,
    DIO_TRIL, DIO_TRIU, DIO_DIAG, DIO_OFFDIAG, DIO_COLLE, DIO_COLGT, DIO_ROWLE, DIO_ROWGT,
    DIO_NONZOMBIE, DIO_VALUEEQ, DIO_VALUENE, DIO_VALUEGT, DIO_VALUELT, DIO_VALUEGE, DIO_VALUELE,

    DIO_OPCODE_COUNT
} dio_opcode;
/* clang-format on */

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
