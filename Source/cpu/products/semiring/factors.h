/* The operands and the semiring of one product, as its threads see them. */
#ifndef DIO_CPU_PRODUCTS_SEMIRING_FACTORS_H
#define DIO_CPU_PRODUCTS_SEMIRING_FACTORS_H

#include "cpu/products/semiring/fused.h"
#include "cpu/support/evaluate.h"
#include "cpu/support/mask.h"

/* Starts zeroed, and is safe to release from then on. */
typedef struct {
    dio_view A, B;
    dio_mask_view mask;
    const dio_monoid *add;
    size_t size;     /* of a sum, or 0 if only the pattern is wanted */
    bool positional; /* the multiplier reads i, k or j */
    dio_term term;
    dio_evaluation evaluation;
    char *lanes;       /* for each thread's dio_terms, if one sum is too large for its own lanes */
    dio_scratch terms; /* each thread's dio_terms */
    dio_buffer *workspace_owner;
    const dio_referee *referee; /* or null */

    const dio_fused_loops *fused; /* or null; the kernel still has to check its index width */
    dio_fused_operand x, y;
    alignas(8) char iso_x[8], iso_y[8]; /* what those point at, for an iso factor */

    /* If not null: where the hypersparse B stores the row that each entry of A meets, or -1. */
    int64_t *rows_in_B;
} dio_factors;

GrB_Info dio_factors_open(dio_factors *factors, const dio_matrix *T, const dio_matrix *A,
                          const dio_matrix *B, const dio_product *product);
void dio_factors_release(dio_factors *factors);

/* For compressed factors, before dio_run_of: searches a hypersparse B once for each entry of A. */
GrB_Info dio_factors_locate_rows(dio_factors *factors);

typedef struct {
    int64_t begin, end;
} dio_span;

/* Row i of A, as positions if it is compressed and as columns if it is dense. */
DIO_INLINE dio_span dio_span_of(const dio_view *A, int64_t i)
{
    if (!A->offsets)
        return (dio_span){0, A->column_count};
    const int64_t row = dio_find_row(A, i);
    return row < 0 ? (dio_span){0} : (dio_span){A->offsets[row], A->offsets[row + 1]};
}

/* The row of B that the entry a of A meets. */
DIO_INLINE dio_run dio_run_of(const dio_factors *factors, int64_t a)
{
    const int64_t k = dio_column_at(&factors->A, a);
    const int64_t row = factors->rows_in_B ? factors->rows_in_B[a] : k;
    if (row < 0)
        return (dio_run){a, k, 0, 0};
    return (dio_run){a, k, factors->B.offsets[row], factors->B.offsets[row + 1]};
}

/* Prefetches the row of B that a later entry of A meets, and the offset for an entry that is later
 * still. */
DIO_INLINE void dio_prefetch_run(const dio_factors *factors, int64_t a, bool values)
{
    enum { AHEAD = 6 };
    const dio_view *A = &factors->A, *B = &factors->B;
    if (factors->rows_in_B || a + 2 * AHEAD >= A->entry_count)
        return;
    __builtin_prefetch(B->offsets + dio_column_at(A, a + 2 * AHEAD));
    const int64_t begin = B->offsets[dio_column_at(A, a + AHEAD)];
    __builtin_prefetch((const char *)B->indices + begin * (B->wide ? 8 : 4));
    if (values)
        __builtin_prefetch(dio_value_at(B, begin));
}

/* The row i of a dense A, for fused loops. */
static inline dio_fused_operand dio_fused_row(dio_fused_operand operand, const dio_view *A,
                                              int64_t i)
{
    if (operand.step)
        operand.values = dio_value_at(A, i * A->column_count);
    return operand;
}

static inline const uint8_t *dio_present_in_row(const dio_view *A, int64_t i)
{
    return A->present ? A->present + i * A->column_count : NULL;
}

/* Whether arrays with an item for each of `width` columns are in proportion to `work` steps and to
 * the factors' own size. */
bool dio_factors_justify_dense(const dio_factors *factors, double width, double work);

/* Whether every sum is the number of its terms. */
static inline bool dio_factors_only_count(const dio_factors *factors)
{
    return factors->size && factors->term == DIO_TERM_ONE && factors->add->op->opcode == DIO_PLUS;
}

/* Whether a sum needs no term but its first. */
static inline bool dio_factors_need_one_term(const dio_factors *factors)
{
    return !factors->size || factors->add->op->opcode == DIO_ANY;
}

/* dio_tasks_for, with more shares: the cost of a row of a product is hard to foresee. */
static inline dio_tasks dio_uneven_tasks(int64_t total, double work)
{
    dio_tasks tasks = dio_tasks_for(total, work);
    if (tasks.count > 1)
        tasks.count = (int)dio_min(dio_min(4 * tasks.count, DIO_MAX_TASKS), total);
    return tasks;
}

/* For the trace. */
static inline const char *dio_loops_name(const dio_fused_loops *fused)
{
    return fused ? fused->name : "general";
}

#endif
