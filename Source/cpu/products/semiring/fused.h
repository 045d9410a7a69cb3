/* Inner loops with the operators of a common semiring inlined.
 *
 * They take 32-bit indices, and values that have the semiring's type already. x is a value of the
 * left factor and y one of the right. */
#ifndef DIO_CPU_PRODUCTS_SEMIRING_FUSED_H
#define DIO_CPU_PRODUCTS_SEMIRING_FUSED_H

#include "algebra/operator.h"
#include "cpu/support/tasks.h"

/* The value at a position is values[position & step], so a step of 0 reads an iso value. */
typedef struct {
    const void *values;
    int64_t step;
} dio_fused_operand;

/* Whether it has a value for each position, or is zeroed because it is not read. */
static inline bool dio_fused_is_array(dio_fused_operand operand)
{
    return operand.step || !operand.values;
}

/* How many entries past the end of a row the loop `dot_all` reads. */
enum { DIO_DOT_OVERRUN = 4 };
/* How many a dot product reads if it prefetches. */
enum { DIO_DOT_LOOK_AHEAD = 96 };

/* sums[r] = the dot product of a dense row of x with the compressed row r of y, for each listed r.
 */
typedef struct {
    dio_fused_operand x, y;
    const uint8_t *present; /* of x's row, or null if it is full */
    const int64_t *offsets;
    const int32_t *indices;
    const int32_t *rows;
    int row_count;
    bool packed;     /* sums lie in the order of the list, and not by row */
    bool accumulate; /* add to `sums` */
    void *sums;
    uint8_t *found;  /* clear beforehand; set for each row that has a sum */
    bool prefetches; /* for an x that is too long for the cache */
} dio_dots;

/* The entries [begin, end) of the right factor, to be multiplied by the left one's entry a, whose
 * column is k. */
typedef struct {
    int64_t a, k, begin, end;
} dio_run;

typedef struct {
    dio_fused_operand x, y;
    const int32_t *indices;
    const dio_run *items;
    int count;
} dio_runs;

/* A row of sums by column, in one of two forms. Usually only the sums whose bit in `seen` is set
 * hold a value. If a row has about as many terms as columns, every sum starts as the identity
 * instead, and `marks` tells which have had a term. */
typedef struct {
    int32_t first_column; /* the arrays, and the list's items, count from here */
    bool is_long;         /* its terms will reach more sums than the cache holds */
    int64_t count;
    uint64_t *seen;
    int32_t *listed; /* the `count` columns seen, with room for one more */
    uint8_t *marks;  /* if not null, the last three are left alone */
    void *sums;
} dio_dense_row;

DIO_INLINE bool dio_dense_row_has(const dio_dense_row *row, uint32_t j)
{
    return row->seen[j / 64] >> j % 64 & 1;
}

/* Sets the bit of column j, and tells whether it was set before. */
DIO_INLINE bool dio_dense_row_mark(const dio_dense_row *row, uint32_t j)
{
    const uint64_t before = row->seen[j / 64], after = before | (uint64_t)1 << j % 64;
    row->seen[j / 64] = after;
    return after == before;
}

/* The same, and lists the column if it is new. */
DIO_INLINE bool dio_dense_row_insert(dio_dense_row *row, uint32_t j)
{
    const bool seen = dio_dense_row_mark(row, j);
    row->listed[row->count] = (int32_t)j;
    row->count += !seen;
    return seen;
}

/* sums += a dense row of x times the entries [begin, end) of a sparse y, the first of which lies in
 * `first_row`. Other threads may be adding to the same sums. */
typedef struct {
    dio_fused_operand x, y;
    const uint8_t *present; /* of x, or null if it is full */
    const int64_t *offsets;
    const int32_t *indices;
    int64_t first_row, begin, end;
    void *sums;
} dio_shared_push;

/* sums[first_column, end_column) = the entries [begin, end) of a compressed x, at least one, times
 * a full y that is not iso if it is read. */
typedef struct {
    dio_fused_operand x, y;
    const int32_t *indices;
    int64_t entry_count, begin, end;
    int64_t width, first_column, end_column;
    void *sums;
} dio_combination;

typedef struct {
    const char *name;
    void (*dot)(const dio_dots *dots);
    /* The same for all of `row_count` rows, with no list. x is full, x and y are arrays, and
     * DIO_DOT_OVERRUN entries follow the last row. */
    void (*dot_all)(const dio_dots *dots);
    void (*scatter)(dio_dense_row *row, const dio_runs *runs);
    /* Only for the MIN or MAX of integers. */
    void (*push_in_place)(const dio_shared_push *push);
    /* Fills with a value that adding any term replaces. */
    void (*clear)(void *sums, int64_t count);
    void (*combine)(const dio_combination *combination);
    /* The dot product of two arrays, which are not empty. */
    void (*full_dot)(void *sum, const void *x, const void *y, int64_t count);
} dio_fused_loops;

/* What a multiplier computes, as the kernel sees it. */
typedef enum {
    DIO_TERM_OTHER,
    DIO_TERM_ONE,
    DIO_TERM_X,
    DIO_TERM_Y,
    DIO_TERM_K,    /* the inner index */
    DIO_TERM_PLUS, /* those from here on read both values */
    DIO_TERM_TIMES,
    DIO_TERM_MIN,
    DIO_TERM_MAX,
    DIO_TERM_LAND
} dio_term;

/* The loops of that semiring, or null if it has none. */
const dio_fused_loops *dio_fused_loops_for(dio_opcode monoid, dio_term term, const dio_type *type);

/* These compute no values. */
extern const dio_fused_loops dio_pattern_loops;

#endif
