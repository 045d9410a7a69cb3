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
    _Atomic int64_t entry_count;
} dense_job;

/* For a full B: the operators' loops run along its rows. */
static void combine_long_rows(dio_terms *terms, int64_t row, char *sums)
{
    const dio_factors *factors = terms->factors;
    const dio_view *A = &factors->A;
    const int64_t width = factors->B.column_count;
    for (int64_t j = 0; j < width; j += terms->batch) {
        const int64_t count = dio_min(terms->batch, width - j);
        char *part = sums + j * factors->size;
        for (int64_t a = A->offsets[row]; a < A->offsets[row + 1]; a++) {
            if (a + LOOK_AHEAD < A->entry_count)
                __builtin_prefetch(
                    dio_value_at(&factors->B, dio_column_at(A, a + LOOK_AHEAD) * width + j));
            const bool fresh = a == A->offsets[row];
            dio_evaluate(&terms->evaluator, fresh ? part : terms->products,
                         &(dio_step){.count = count,
                                     .x = dio_repeated_place(a),
                                     .y = dio_run_from(dio_column_at(A, a) * width + j)});
            if (!fresh)
                dio_function_run(
                    (dio_function){.op = factors->add->op},
                    &(dio_batch){.count = count, .z = part, .x = part, .y = terms->products});
        }
    }
}

/* Lists each term. `found` is the row's presence, all clear, or null if T is full. */
static void combine_terms(dio_terms *terms, int64_t row, uint8_t *found)
{
    const dio_factors *factors = terms->factors;
    const dio_view *A = &factors->A;
    const uint8_t *present = factors->B.present;
    const int64_t width = factors->B.column_count, i = dio_row_name(A, row);
    for (int64_t a = A->offsets[row]; a < A->offsets[row + 1]; a++) {
        const int64_t first = dio_column_at(A, a) * width;
        for (int64_t j = 0; j < width && factors->size; j++)
            if (!present || present[first + j])
                dio_terms_add(terms, a, first + j, row * width + j,
                              present ? !found[j] : a == A->offsets[row], i, j);
        for (int64_t j = 0; j < width && present; j++)
            found[j] |= present[first + j];
    }
}

static void combine_share(void *context, dio_task task)
{
    dense_job *job = context;
    const dio_factors *factors = &job->factors;
    const dio_view *A = &factors->A, *T = &job->T;
    const int64_t width = T->column_count;
    /* The last share also takes the empty rows at the end. */
    const int64_t end = task.end > A->entry_count
                            ? A->stored_rows
                            : dio_first_segment_from(A->offsets, A->stored_rows, task.end);
    int64_t entry_count = 0;
    dio_terms terms;
    dio_terms_open(&terms, factors, task.thread, T->values);
    for (int64_t row = dio_first_segment_from(A->offsets, A->stored_rows, task.begin); row < end;
         row++) {
        const bool filled = A->offsets[row] < A->offsets[row + 1], full = !factors->B.present;
        uint8_t *found = T->present ? T->present + row * width : NULL;
        char *sums = dio_value_at(T, row * width);
        if (found)
            memset(found, filled && full, width);
        if (!filled)
            continue;
        if (job->fused)
            job->fused->combine(&(dio_combination){factors->x, factors->y, A->indices,
                                                   A->entry_count, A->offsets[row],
                                                   A->offsets[row + 1], width, sums});
        else if (full && width >= LONG_ROW && factors->size && !factors->positional)
            combine_long_rows(&terms, row, sums);
        else
            combine_terms(&terms, row, found);
        entry_count += full ? width : 0;
        for (int64_t j = 0; j < width && !full; j++)
            entry_count += found[j];
    }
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
    dio_run_tasks(dio_tasks_for(A->entry_count + 1, work), combine_share, &job);
    T->entry_count = job.entry_count;

cleanup:
    dio_factors_release(&job.factors);
    return info;
}
