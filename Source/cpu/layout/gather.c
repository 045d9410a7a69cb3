/* Extracting a submatrix of a compressed matrix. */
#include "core/memory.h"
#include "cpu/kernels.h"
#include "cpu/layout/segments.h"
#include "cpu/support/simd.h"

enum {
    SEARCH_COST = 8, /* in entries or rows that could be visited instead */
    LONG_ROW = 64    /* a longer row is first cut to the list's bounds by two searches */
};

typedef struct {
    dio_segments segments; /* for a hypersparse T, `starts` are at first A's stored rows */
    dio_view T;
    const dio_list *rows;
    int64_t low, high; /* the least and the greatest column wanted */
    bool takes_all;    /* and every one between them, in order */
} gather_job;

/* A range may be far longer than a hypersparse A has rows; then those rows are visited instead. */
static GrB_Info choose_rows(dio_matrix *T, gather_job *job)
{
    const dio_list *rows = job->rows;
    const dio_view *A = &job->segments.A;
    if (A->format == DIO_SPARSE || rows->items || rows->count <= A->stored_rows / SEARCH_COST + 1) {
        DIO_CHECK(dio_matrix_allocate_rows(T, DIO_HOST, DIO_SPARSE, rows->count));
        return DIO_NEW(job->segments.starts, rows->count);
    }
    const int64_t last = dio_list_item(rows, rows->count - 1);
    const int64_t begin =
        dio_lower_bound(A->row_names, true, 0, A->stored_rows, dio_min(rows->start, last));
    const int64_t end =
        dio_lower_bound(A->row_names, true, begin, A->stored_rows, dio_max(rows->start, last) + 1);
    DIO_CHECK(dio_matrix_allocate_rows(T, DIO_HOST, DIO_HYPERSPARSE, end - begin));
    DIO_CHECK(DIO_NEW(job->segments.starts, end - begin));

    int64_t *names = dio_buffer_data(T->row_names, DIO_HOST), count = 0;
    for (int64_t n = 0; n < end - begin; n++) {
        const int64_t k = rows->step > 0 ? begin + n : end - 1 - n;
        const int64_t distance = A->row_names[k] - rows->start;
        names[count] = rows->step == 1 ? distance : distance / rows->step;
        job->segments.starts[count] = k;
        count += names[count] * rows->step == distance;
    }
    T->stored_rows = count;
    dio_buffer_trim(T->row_names, count, sizeof(int64_t));
    dio_buffer_trim(T->offsets, count + 1, sizeof(int64_t));
    return GrB_SUCCESS;
}

static void find_segments(void *context, dio_task task)
{
    const gather_job *job = context;
    const dio_view A = job->segments.A;
    const dio_list rows = *job->rows;
    int64_t *starts = job->segments.starts, *lengths = job->segments.offsets;
    const int64_t low = job->low, high = job->high, longest_whole = job->takes_all ? 0 : LONG_ROW;
    const bool listed = job->T.row_names != NULL;

    for (int64_t t = task.begin; t < task.end; t++) {
        const int64_t k = listed ? starts[t] : dio_find_row(&A, dio_list_item(&rows, t));
        int64_t begin = k < 0 ? 0 : A.offsets[k], end = k < 0 ? 0 : A.offsets[k + 1];
        if (low > 0 && end - begin > longest_whole)
            begin = dio_search_row(&A, begin, end, low);
        if (high < A.column_count - 1 && end - begin > longest_whole)
            end = dio_search_row(&A, begin, end, high + 1);
        starts[t] = begin;
        lengths[t] = end - begin;
    }
}

static GrB_Info gather_compressed(dio_matrix *T, const dio_matrix *A, const dio_list *rows,
                                  const dio_list *columns)
{
    GrB_Info info = GrB_SUCCESS;
    dio_inverse inverse = {0};
    dio_inverse_scan(&inverse, columns);
    gather_job job = {.rows = rows,
                      .low = inverse.low,
                      .high = inverse.high,
                      .takes_all = inverse.ordered && !inverse.repeats &&
                                   inverse.high - inverse.low + 1 == columns->count};

    DIO_TRY(dio_view_read(&job.segments.A, A, DIO_HOST));
    DIO_TRY(choose_rows(T, &job));
    job.T = dio_view_of(T, DIO_HOST);
    job.segments.count = T->stored_rows;
    job.segments.offsets = job.T.offsets;
    dio_run_tasks(dio_tasks_for(T->stored_rows, 4 * (double)T->stored_rows), find_segments, &job);
    const int64_t entry_count = dio_prefix_sum(job.segments.offsets, T->stored_rows);

    DIO_TRY(entry_count == 0 || job.takes_all
                ? dio_copy_segments(T, &job.segments, job.low)
                : dio_extract_columns(T, &job.segments, columns, &inverse));

cleanup:
    dio_inverse_release(&inverse);
    dio_free(job.segments.starts);
    return info;
}

GrB_Info dio_cpu_gather(DIO_UNUSED const dio_backend *cpu, dio_matrix *T, const dio_matrix *A,
                        const dio_list *rows, const dio_list *columns)
{
    DIO_CHECK(dio_buffer_read(rows->items, DIO_HOST));
    DIO_CHECK(dio_buffer_read(columns->items, DIO_HOST));
    if (dio_is_dense(A))
        return dio_cpu_gather_dense(T, A, rows, columns);
    if (A->row_count > 1 || rows->count > 1 || !columns->items || columns->rising ||
        A->column_count / SEARCH_COST > columns->count)
        return gather_compressed(T, A, rows, columns);

    /* If the list is nearly as long as the vector, the vector is made a bitmap and read directly.
     * That saves sorting the list. */
    dio_matrix bitmap;
    GrB_Info info = dio_cpu_converted(&bitmap, A, DIO_BITMAP);
    if (info == GrB_SUCCESS)
        info = dio_cpu_gather_dense(T, &bitmap, rows, columns);
    dio_matrix_release(&bitmap);
    return info;
}
