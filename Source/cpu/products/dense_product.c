/* A compressed A times a dense B: each row of the product combines rows of B. */
#include "core/trace.h"
#include "cpu/products/products.h"
#include "cpu/products/semiring/terms.h"
#include "cpu/support/search.h"

typedef struct {
    dio_factors factors;
    const dio_fused_loops *fused;
    dio_view T;
    bool in_batches;
    bool split_columns; /* tasks share the columns of T, not the entries of A */
    _Atomic int64_t entry_count;
} dense_job;

/* Writes `width` copies of each value, and up to DIO_SLACK bytes beyond them. `size` divides
 * DIO_SLACK. */
DIO_INLINE void repeat_each(char *target, const char *values, int64_t count, int64_t width,
                            size_t size)
{
    for (int64_t n = 0; n < count; n++) {
        char *copies = target + n * width * size, value[DIO_BUILT_IN_SIZE];
        memcpy(value, values + n * size, size);
        for (const char *end = copies + width * size; copies < end; copies += DIO_SLACK)
            for (size_t byte = 0; byte < DIO_SLACK; byte += size)
                memcpy(copies + byte, value, size);
    }
}

/* For the terms of some entries of A in some columns of B, copies the left arguments to x and the
 * right ones to y. */
DIO_VECTORISED static void lay_out_terms(char *x, char *y, const dio_factors *factors,
                                         dio_span entries, dio_span columns)
{
    const dio_view A = factors->A, B = factors->B;
    const int64_t count = entries.end - entries.begin, width = columns.end - columns.begin;
    if (!A.iso && dio_function_x(factors->evaluation.f)) {
        const char *values = dio_value_at(&A, entries.begin);
        if (A.value_size == 4)
            repeat_each(x, values, count, width, 4);
        else if (A.value_size == 8)
            repeat_each(x, values, count, width, 8);
        else
            for (int64_t n = 0; n < count; n++)
                dio_fill(x, dio_run_from(n * width), values + n * A.value_size, width,
                         A.value_size);
    }
    if (B.iso || !dio_function_y(factors->evaluation.f))
        return;
    const size_t bytes = width * B.value_size, stride = B.column_count * B.value_size;
    if (bytes == stride && bytes <= DIO_BUILT_IN_SIZE) {
        dio_move(y, dio_run_from(0), B.values,
                 dio_places_after((dio_places){0, A.indices, A.wide}, entries.begin), count, bytes);
        return;
    }
    /* The rows for the next batch arrive while this one is computed. */
    const int64_t ahead = dio_max(count, 4);
    const char *first = dio_value_at(&B, columns.begin), *end = dio_value_at(&B, B.entry_count);
    for (int64_t a = entries.begin; a < entries.end; a++, y += bytes) {
        const char *later =
            first + dio_column_at(&A, dio_min(a + ahead, A.entry_count - 1)) * stride;
        for (size_t byte = 0; byte < bytes; byte += 64)
            __builtin_prefetch(later + byte);
        __builtin_prefetch(later + bytes - 1);
        const char *row = first + dio_column_at(&A, a) * stride;
        dio_copy_row(y, row, (int64_t)bytes, (size_t)(end - row) >= bytes + DIO_SLACK);
    }
}

/* For a full B, small types and at most a batch of columns. A batch of terms spans rows. */
static void combine_in_batches(const dense_job *job, dio_terms *terms, int thread, dio_span rows,
                               dio_span columns)
{
    const dio_factors *factors = &job->factors;
    const dio_view *A = &factors->A, *B = &factors->B, *T = &job->T;
    const int64_t width = columns.end - columns.begin, last = A->offsets[rows.end];
    const size_t bytes = width * factors->size;
    enum { ARRAY_BYTES = DIO_BATCH * DIO_BUILT_IN_SIZE + 2 * DIO_SLACK };
    _Static_assert(3 * ARRAY_BYTES <= DIO_TERM_SPARE_BYTES, "the three arrays fit");
    char *x = terms->spare, *y = x + ARRAY_BYTES, *products = y + ARRAY_BYTES;
    const int64_t widest =
        dio_max((int64_t)factors->size, dio_max((int64_t)A->value_size, (int64_t)B->value_size));
    const int64_t most = DIO_BATCH * DIO_BUILT_IN_SIZE / widest / width;
    dio_evaluator evaluator;
    dio_evaluator_open(&evaluator, &factors->evaluation, thread,
                       (dio_source){A->type, A->iso ? A->values : x, A->iso},
                       (dio_source){B->type, B->iso ? B->values : y, B->iso});

    for (int64_t row = rows.begin, a = A->offsets[row]; a < last;) {
        const dio_span entries = {a, dio_min(a + most, last)};
        lay_out_terms(x, y, factors, entries, columns);
        dio_evaluate(&evaluator, products,
                     &(dio_operand_places){.count = (entries.end - a) * width});
        while (a < entries.end) {
            while (A->offsets[row + 1] <= a)
                row++;
            char *sums = dio_value_at(T, row * T->column_count + columns.begin);
            if (a == A->offsets[row])
                dio_copy_value(sums, products + (a++ - entries.begin) * bytes, bytes);
            const int64_t end = dio_min(A->offsets[row + 1], entries.end);
            if (a < end)
                factors->add->fold_rows(factors->add, sums, products + (a - entries.begin) * bytes,
                                        end - a, width);
            a = end;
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
    else if (!job->in_batches)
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
    else /* the tasks have one item beyond the entries, for any empty rows at the end */
        rows = (dio_span){dio_first_segment_from(A->offsets, A->stored_rows, task.begin),
                          dio_first_segment_from(A->offsets, A->stored_rows, task.end)};
    int64_t entry_count = 0;
    dio_terms *terms = dio_terms_open(&job->factors, task.thread, job->T.values);
    for (int64_t row = rows.begin; row < rows.end; row++)
        entry_count += combine_row(job, terms, row, columns);
    dio_terms_flush(terms);
    for (int64_t j = columns.begin; job->in_batches && j < columns.end; j += DIO_BATCH)
        combine_in_batches(job, terms, task.thread, rows,
                           (dio_span){j, dio_min(j + DIO_BATCH, columns.end)});
    job->entry_count += entry_count;
}

GrB_Info dio_cpu_dense_product(DIO_UNUSED const dio_backend *cpu, dio_matrix *T,
                               const dio_matrix *A, const dio_matrix *B, const dio_product *product)
{
    GrB_Info info = GrB_SUCCESS;
    dense_job job = {0};
    const dio_factors *factors = &job.factors;

    DIO_TRY(dio_factors_open(&job.factors, T, A, B, product));
    bool full = B->format == DIO_FULL;
    if (full && !factors->A.wide && dio_fused_is_array(factors->y))
        job.fused = factors->fused;
    job.in_batches =
        full && !job.fused && factors->size && !factors->positional &&
        dio_max((int64_t)factors->size, dio_max((int64_t)A->type->size, (int64_t)B->type->size)) <=
            DIO_BUILT_IN_SIZE;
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
    const dio_tasks tasks = job.split_columns ? by_columns : by_rows;
    DIO_TRY(dio_terms_reserve(&job.factors, tasks.threads));
    dio_run_tasks(tasks, combine_share, &job);
    T->entry_count = job.entry_count;

cleanup:
    dio_factors_release(&job.factors);
    return info;
}
