/* A compressed A times a dense B: each row of the product combines rows of B. */
#include "core/trace.h"
#include "cpu/products.h"
#include "cpu/search.h"
#include "cpu/semiring/terms.h"

/* From this width on, calling the operators' loops for each entry of A beats listing terms. */
enum { LONG_ROW = 16, LOOK_AHEAD = 4 };

typedef struct {
    dio_factors factors;
    const dio_fused_loops *fused;
    dio_view T;
    bool split_columns; /* tasks share the columns of T, not the entries of A */
    _Atomic int64_t entry_count;
} dense_job;

/* For a full B: the operators' loops run along its rows. */
static void combine_long_rows(dio_terms *terms, int64_t row, dio_span columns)
{
    const dio_factors *factors = terms->factors;
    const dio_view *A = &factors->A, *B = &factors->B;
    const int64_t width = B->column_count;
    for (int64_t j = columns.begin; j < columns.end; j += terms->batch) {
        const int64_t count = dio_min(terms->batch, columns.end - j);
        char *sums = terms->sums + (row * width + j) * factors->size;
        for (int64_t a = A->offsets[row]; a < A->offsets[row + 1]; a++) {
            if (a + LOOK_AHEAD < A->entry_count)
                __builtin_prefetch(dio_value_at(B, dio_column_at(A, a + LOOK_AHEAD) * width + j));
            const bool fresh = a == A->offsets[row];
            dio_evaluate(&terms->evaluator, fresh ? sums : terms->products,
                         &(dio_step){.count = count,
                                     .x = dio_repeated_place(a),
                                     .y = dio_run_from(dio_column_at(A, a) * width + j)});
            if (!fresh)
                dio_function_run(
                    (dio_function){.op = factors->add->op},
                    &(dio_batch){.count = count, .z = sums, .x = sums, .y = terms->products});
        }
    }
}

/* Lists each term. `found` is the row's presence, all clear, or null if B is full. */
static void combine_terms(dio_terms *terms, int64_t row, dio_span columns, uint8_t *found)
{
    const dio_factors *factors = terms->factors;
    const dio_view *A = &factors->A;
    const uint8_t *present = factors->B.present;
    const int64_t width = factors->B.column_count, i = dio_row_name(A, row);
    for (int64_t a = A->offsets[row]; a < A->offsets[row + 1]; a++) {
        const int64_t first = dio_column_at(A, a) * width;
        for (int64_t j = columns.begin; j < columns.end && factors->size; j++)
            if (!present || present[first + j])
                dio_terms_add(terms, a, first + j, row * width + j,
                              found ? !found[j] : a == A->offsets[row], i, j);
        for (int64_t j = columns.begin; j < columns.end && present && found; j++)
            found[j] |= present[first + j];
    }
}

/* Returns how many entries those columns of the row have. */
static int64_t combine_row(const dense_job *job, dio_terms *terms, int64_t row, dio_span columns)
{
    const dio_factors *factors = &job->factors;
    const dio_view *A = &factors->A, *T = &job->T;
    const int64_t width = T->column_count, count = columns.end - columns.begin;
    const bool filled = A->offsets[row] < A->offsets[row + 1], full = !factors->B.present;
    if (T->format == DIO_BITMAP)
        memset(T->present + row * width + columns.begin, filled && full, count);
    if (!filled)
        return 0;
    if (!full) {
        uint8_t *found = T->present + row * width;
        int64_t found_count = 0;
        combine_terms(terms, row, columns, found);
        for (int64_t j = columns.begin; j < columns.end; j++)
            found_count += found[j];
        return found_count;
    }
    if (job->fused)
        job->fused->combine(&(dio_combination){
            factors->x, factors->y, A->indices, A->entry_count, A->offsets[row],
            A->offsets[row + 1], width, columns.begin, columns.end, dio_value_at(T, row * width)});
    else if (count >= LONG_ROW && factors->size && !factors->positional)
        combine_long_rows(terms, row, columns);
    else
        combine_terms(terms, row, columns, NULL);
    return count;
}

static void combine_share(void *context, dio_task task)
{
    dense_job *job = context;
    const dio_view *A = &job->factors.A;
    dio_span rows = {0, A->stored_rows}, columns = {0, job->T.column_count};
    if (job->split_columns)
        columns = (dio_span){task.begin, task.end};
    else /* one item more than there are entries stands for the empty rows at the end */
        rows = (dio_span){dio_first_segment_from(A->offsets, A->stored_rows, task.begin),
                          dio_first_segment_from(A->offsets, A->stored_rows, task.end)};
    int64_t entry_count = 0;
    dio_terms terms;
    dio_terms_open(&terms, &job->factors, task.thread, job->T.values);
    for (int64_t row = rows.begin; row < rows.end; row++)
        entry_count += combine_row(job, &terms, row, columns);
    dio_terms_flush(&terms);
    job->entry_count += entry_count;
}

GrB_Info dio_cpu_dense_product(dio_matrix *T, const dio_matrix *A, const dio_matrix *B,
                               const dio_product *product)
{
    GrB_Info info = GrB_SUCCESS;
    dense_job job = {0};
    const dio_factors *factors = &job.factors;

    DIO_TRY(dio_factors_open(&job.factors, T, A, B, product));
    bool full = B->format == DIO_FULL;
    if (full && !factors->A.wide && dio_fused_is_array(factors->y))
        job.fused = factors->fused;
    for (int64_t row = 0; row < A->stored_rows && full; row++)
        full = factors->A.offsets[row] < factors->A.offsets[row + 1];
    DIO_TRY(dio_matrix_allocate_dense(T, DIO_HOST, full ? DIO_FULL : DIO_BITMAP));
    if (full && T->iso)
        goto cleanup;
    job.T = dio_view_of(T, DIO_HOST);
    DIO_TRACE("%s loops", dio_loops_name(job.fused));

    const double work = (double)(A->entry_count + A->stored_rows) * (double)T->column_count;
    const dio_tasks by_rows = dio_tasks_for(A->entry_count + 1, work);
    const dio_tasks by_columns = dio_tasks_in_batches(T->column_count, work);
    job.split_columns = by_columns.count > A->stored_rows;
    dio_run_tasks(job.split_columns ? by_columns : by_rows, combine_share, &job);
    T->entry_count = job.entry_count;

cleanup:
    dio_factors_release(&job.factors);
    return info;
}
