/* A dense model of GraphBLAS: the specification's mathematics, written as plainly as possible and
 * sharing no code with the library. Where the specification is silent, it follows the SuiteSparse
 * User Guide. */
#ifndef TEST_MODEL_H
#define TEST_MODEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* ---- Memory: zeroed blocks, all of which live until model_release ---- */

void *model_allocate(int64_t count, size_t size);
void model_release(void);

/* ---- Values ---- */

typedef enum {
    ABSENT,
    T_BOOL,
    T_UINT8,
    T_UINT16,
    T_UINT32,
    T_UINT64,
    T_INT8,
    T_INT16,
    T_INT32,
    T_INT64,
    T_FP32,
    T_FP64,
    T_FC32,
    T_FC64,
    T_USER,   /* a triple, whose type and operators carry C definitions */
    T_OPAQUE, /* a triple, known to the library by its size and function pointers alone */
    TYPE_COUNT
} type_code;

bool is_unsigned(type_code type); /* bool is */
bool is_integer(type_code type);
bool is_floating(type_code type); /* complex is */
bool is_complex(type_code type);
bool is_user(type_code type);

/* Twelve bytes: no power of two, and more than an atomic can hold. */
typedef struct {
    uint32_t a, b, c;
} triple;

typedef struct value {
    type_code type;
    bool vague; /* rounding leaves it open, so any value of the type is right */
    union {
        int64_t integer; /* the bits of a uint64 */
        struct {
            double real, imaginary;
        };
        triple user;
    };
    const struct value *alternative; /* the other right answers, where ANY had a choice */
} value;

/* The number converted to `type` as C would, except that floats saturate at an integer's range. */
value integer_value(type_code type, int64_t integer);
value floating_value(type_code type, double real, double imaginary);
value cast(type_code type, value x);
bool is_true(value x);
/* Whether `got` is one of the answers that `want` allows. */
bool allows(value want, value got);
/* Allows every answer of x and of y; the cost follows y's. */
value either(value x, value y);

/* ---- Operators ---- */

/* clang-format off */
typedef enum {
    /* One operand. */
    OP_IDENTITY, OP_AINV, OP_MINV, OP_ABS, OP_LNOT, OP_BNOT, OP_ONE, OP_FLOOR, OP_CONJ,
    OP_TRIPLE_TURN,
    /* Two operands. */
    OP_FIRST, OP_SECOND, OP_PAIR, OP_ANY, OP_PLUS, OP_MINUS, OP_RMINUS, OP_TIMES, OP_DIV, OP_RDIV,
    OP_MIN, OP_MAX, OP_LOR, OP_LAND, OP_LXOR, OP_BOR, OP_BAND, OP_BXOR, OP_BXNOR, OP_ISEQ, OP_ISLT,
    OP_TRIPLE_ADD, OP_TRIPLE_MIX,
    /* Two operands, and a bool result. */
    OP_EQ, OP_NE, OP_GT, OP_LT, OP_GE, OP_LE, OP_TRIPLE_LESS, OP_TRIPLE_TEST,
    /* A bool from an entry's place and a second operand. */
    OP_TRIL, OP_TRIU, OP_DIAG, OP_OFFDIAG, OP_COLLE, OP_COLGT, OP_ROWLE, OP_ROWGT,
    /* An index from places. */
    OP_ROWINDEX, OP_COLINDEX, OP_DIAGINDEX, OP_FIRSTI, OP_FIRSTI1, OP_FIRSTJ, OP_FIRSTJ1,
    OP_SECONDI, OP_SECONDI1, OP_SECONDJ, OP_SECONDJ1,
    /* A user's operator on two int64 values, both their places and a parameter. */
    OP_WEIGH
} opcode;
/* clang-format on */

enum { WEIGH_PARAMETER = 1000 };

typedef struct {
    opcode code;
    type_code type; /* of its operands; ABSENT for no operator */
} function;

typedef struct {
    int64_t i, j;
} place;

bool is_positional(opcode code);
type_code result_type(function f);
/* f(x, y), for an x and a y found at those places. A unary operator ignores y. */
value evaluate_at(function f, value x, place x_place, value y, place y_place);
value evaluate(function f, value x, value y);
value identity_of(function monoid);

/* ---- Matrices ---- */

/* A dimension of `size`, of which only `count` indices can hold entries. That lets a small dense
 * array stand for a matrix of 2^60 rows. */
typedef struct {
    int64_t size, count;
    const int64_t *indices; /* ascending */
} axis;

axis plain_axis(int64_t size);
/* The axis of the distinct items of `indices`, which it sorts and keeps. */
axis axis_of(int64_t size, int64_t *indices, int64_t count);
/* The position of an index on the axis, or -1. */
int64_t position_of(axis along, int64_t index);

/* A vector is a matrix of one column. Rows and columns are named by their positions on the axes. */
typedef struct {
    type_code type;
    axis rows, columns;
    value *values;
} dense;

dense dense_new(type_code type, axis rows, axis columns);
int64_t entry_count(dense A);

static inline value *at(dense A, int64_t i, int64_t j)
{
    return &A.values[i * A.columns.count + j];
}

static inline place place_of(dense A, int64_t i, int64_t j)
{
    return (place){A.rows.indices[i], A.columns.indices[j]};
}

#define FOR_EACH_PLACE(A, i, j)                  \
    for (int64_t i = 0; i < (A).rows.count; i++) \
        for (int64_t j = 0; j < (A).columns.count; j++)

/* What an index list picks: position k of the axis `picked` is position source[k] of the other. */
typedef struct {
    axis picked;
    const int64_t *source;
} selection;

selection select_all(axis from);
selection select_positions(const int64_t *positions, int64_t count);
/* `count` indices from `start`, `step` apart; the step may be negative. */
selection select_range(axis from, int64_t start, int64_t step, int64_t count);

/* ---- Operations. None changes its arguments. ---- */

/* How a result is written: C<mask, replace> accumulator= T. */
typedef struct {
    const dense *mask;
    bool complemented, structural, replace;
    function accumulator;
} write_rule;

dense model_write(dense C, write_rule rule, dense T);

dense model_multiply(function monoid, function multiplier, dense A, dense B);
dense model_ewise_multiply(function f, dense A, dense B);
dense model_ewise_add(function f, dense A, dense B);
dense model_ewise_union(function f, dense A, value alpha, dense B, value beta);
dense model_apply(function f, dense A, value y);
dense model_apply_bound_first(function f, value x, dense B);
dense model_select(function f, dense A, value y);
dense model_reduce_rows(function monoid, dense A);
dense model_kronecker(function f, dense A, dense B);
/* Each row of A in order, packed to the left; `origins` gets the column that each came from. */
dense model_sort(dense *origins, function less, dense A);

dense model_cast(type_code type, dense A);
dense model_filled(value x, axis rows, axis columns);
dense model_transpose(dense A);
dense model_extract(dense A, selection rows, selection columns);
/* C with C(rows, columns) overwritten by A, absences included. */
dense model_overwrite(dense C, dense A, selection rows, selection columns);
dense model_assign(dense C, write_rule rule, dense A, selection rows, selection columns);
dense model_subassign(dense C, write_rule rule, dense A, selection rows, selection columns);
dense model_diagonal_matrix(dense v, int64_t k);
dense model_diagonal_vector(dense A, int64_t k);
dense model_reshape(dense A, int64_t row_count, int64_t column_count);
dense model_resize(dense A, int64_t row_count, int64_t column_count);

#endif
