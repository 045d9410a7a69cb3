/* Changing a matrix's format. */
#include "cpu/entrywise/keep.h"
#include "cpu/kernels.h"
#include "cpu/support/locate.h"
#include "cpu/support/search.h"

typedef struct {
    dio_view A, T;
    dio_keep *keep;
    int64_t *filled; /* for each task: its rows with entries, and then those before it */
} convert_job;

DIO_VECTORISED static void count_filled(void *context, dio_task task)
{
    const convert_job *job = context;
    const int64_t *offsets = job->A.offsets;
    int64_t count = 0;
    for (int64_t k = task.begin; k < task.end; k++)
        count += (int64_t)((uint64_t)(offsets[k] - offsets[k + 1]) >> 63);
    job->filled[task.number] = count;
}

static dio_tasks row_tasks(const dio_matrix *A)
{
    return dio_tasks_for(A->stored_rows, (double)A->stored_rows / 2);
}

GrB_Info dio_cpu_count_rows(DIO_UNUSED const dio_backend *cpu, int64_t *count, const dio_matrix *A)
{
    int64_t filled[DIO_MAX_TASKS + 1];
    DIO_CHECK(dio_buffer_read(A->offsets, DIO_HOST));
    const dio_tasks tasks = row_tasks(A);
    dio_run_tasks(tasks, count_filled,
                  &(convert_job){.A = dio_view_of(A, DIO_HOST), .filled = filled});
    *count = dio_prefix_sum(filled, tasks.count);
    return GrB_SUCCESS;
}

static void name_filled(void *context, dio_task task)
{
    const convert_job *job = context;
    const dio_view A = job->A, T = job->T;
    const int64_t end = job->filled[task.number + 1];
    /* An empty row is written too, and then overwritten. */
    for (int64_t k = task.begin, target = job->filled[task.number]; target < end; k++) {
        T.row_names[target] = dio_row_name(&A, k);
        T.offsets[target] = A.offsets[k];
        target += A.offsets[k] < A.offsets[k + 1];
    }
}

static GrB_Info drop_empty_rows(dio_matrix *T, const dio_matrix *A)
{
    int64_t filled[DIO_MAX_TASKS + 1];
    convert_job job = {.A = dio_view_of(A, DIO_HOST), .filled = filled};
    const dio_tasks tasks = row_tasks(A);
    dio_run_tasks(tasks, count_filled, &job);
    const int64_t row_count = dio_prefix_sum(filled, tasks.count);

    if (A->format == DIO_HYPERSPARSE && row_count == A->stored_rows) {
        dio_matrix_share_rows(T, A);
    } else {
        DIO_CHECK(dio_matrix_allocate_rows(T, DIO_HOST, DIO_HYPERSPARSE, row_count));
        job.T = dio_view_of(T, DIO_HOST);
        dio_run_tasks(tasks, name_filled, &job);
        job.T.offsets[row_count] = A->entry_count;
    }
    T->filled_rows = row_count;
    return GrB_SUCCESS;
}

static void fill_offsets(void *context, dio_task task)
{
    const convert_job *job = context;
    const dio_view A = job->A;
    int64_t *offsets = job->T.offsets;
    int64_t k = dio_lower_bound(A.row_names, true, 0, A.stored_rows, task.begin);
    for (int64_t i = task.begin; i < task.end; i++) {
        offsets[i] = A.offsets[k];
        k += k < A.stored_rows && A.row_names[k] == i;
    }
}

static GrB_Info store_all_rows(dio_matrix *T, const dio_matrix *A)
{
    if (A->format == DIO_SPARSE) {
        dio_matrix_share_rows(T, A);
    } else {
        DIO_CHECK(dio_matrix_allocate_rows(T, DIO_HOST, DIO_SPARSE, T->row_count));
        dio_run_items(T->row_count + 1, fill_offsets,
                      &(convert_job){.A = dio_view_of(A, DIO_HOST), .T = dio_view_of(T, DIO_HOST)});
    }
    T->filled_rows = A->filled_rows;
    return GrB_SUCCESS;
}

/* Between the compressed formats only the rows change, so the entries stay where they are. */
static GrB_Info change_rows(dio_matrix *T, const dio_matrix *A, dio_format format)
{
    DIO_CHECK(dio_buffer_read(A->offsets, DIO_HOST));
    DIO_CHECK(dio_buffer_read(A->row_names, DIO_HOST));
    DIO_CHECK(format == DIO_SPARSE ? store_all_rows(T, A) : drop_empty_rows(T, A));
    T->entry_count = A->entry_count;
    T->indices = dio_buffer_share(A->indices);
    dio_cpu_share_values(T, A);
    return GrB_SUCCESS;
}

static void keep_present(void *context, dio_task task)
{
    const convert_job *job = context;
    for (int64_t begin = task.begin; begin < task.end; begin += DIO_BATCH)
        *dio_keep_batch(job->keep, begin) =
            dio_flags_of(job->A.present, dio_run_from(begin), dio_batch_from(begin, task));
}

static GrB_Info compress(dio_matrix *T, const dio_matrix *A, dio_format format)
{
    GrB_Info info = GrB_SUCCESS;
    const int64_t place_count = dio_place_count(A);
    dio_matrix sparse = dio_matrix_share(T);
    dio_keep keep;
    convert_job job = {.keep = &keep};

    DIO_TRY(dio_keep_open(&keep, place_count));
    DIO_TRY(dio_view_read(&job.A, A, DIO_HOST));
    dio_run_tasks(dio_tasks_in_batches(place_count, (double)place_count / 4), keep_present, &job);
    dio_keep_count(&keep);
    DIO_TRY(dio_keep_compress(&sparse, A, &keep));
    DIO_TRY(change_rows(T, &sparse, format));

cleanup:
    dio_keep_release(&keep);
    dio_matrix_release(&sparse);
    return info;
}

static void place_entries(void *context, dio_task task)
{
    const convert_job *job = context;
    for (int64_t begin = task.begin; begin < task.end; begin += DIO_BATCH) {
        int64_t room[DIO_BATCH];
        const int64_t count = dio_batch_from(begin, task);
        const dio_places places = dio_entry_places(&job->A, begin, count, room);
        dio_fill(job->T.present, places, &(uint8_t){1}, count, 1);
        if (!job->T.iso)
            dio_move(job->T.values, places, job->A.values, dio_run_from(begin), count,
                     job->A.value_size);
    }
}

static GrB_Info make_bitmap(dio_matrix *T, const dio_matrix *A)
{
    const int64_t place_count = dio_place_count(A);
    const bool complete = A->entry_count == place_count;
    DIO_CHECK(dio_cpu_allocate_bitmap(T, A->entry_count));
    dio_set_bytes(dio_buffer_data(T->present, DIO_HOST), complete, place_count);
    if (complete && place_count > 0) {
        dio_cpu_share_values(T, A);
        return GrB_SUCCESS;
    }
    DIO_CHECK(dio_matrix_allocate_values(T, DIO_HOST));
    convert_job job = {.T = dio_view_of(T, DIO_HOST)};
    DIO_CHECK(dio_view_read(&job.A, A, DIO_HOST));
    dio_run_items(A->entry_count, place_entries, &job);
    return GrB_SUCCESS;
}

/* The cost does not depend on the column count, and on the row count only if T is sparse. */
static GrB_Info make_empty(dio_matrix *T, dio_format format)
{
    const int64_t stored_rows = format == DIO_SPARSE ? T->row_count : 0;
    DIO_CHECK(dio_matrix_allocate_rows(T, DIO_HOST, format, stored_rows));
    dio_set_bytes(dio_buffer_data(T->offsets, DIO_HOST), 0,
                  (stored_rows + 1) * (int64_t)sizeof(int64_t));
    T->filled_rows = 0;
    return dio_matrix_allocate_entries(T, DIO_HOST, 0);
}

GrB_Info dio_cpu_convert(DIO_UNUSED const dio_backend *cpu, dio_matrix *T, const dio_matrix *A,
                         dio_format format)
{
    if (format == DIO_BITMAP)
        return make_bitmap(T, A);
    if (A->entry_count == 0)
        return make_empty(T, format);
    return dio_is_dense(A) ? compress(T, A, format) : change_rows(T, A, format);
}

GrB_Info dio_cpu_converted(dio_matrix *T, const dio_matrix *A, dio_format format)
{
    *T = dio_shape_like(A, A->row_count, A->column_count);
    return dio_cpu_convert(&dio_cpu_backend, T, A, format);
}
