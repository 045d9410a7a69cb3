/* Extracting a submatrix of a dense matrix. */
#include "cpu/kernels.h"
#include "cpu/support/flags.h"

typedef struct {
    dio_view A, T;
    const dio_list *rows, *columns;
    _Atomic int64_t entry_count;
} gather_job;

/* The places in A of a batch of T's. */
static dio_places find_sources(const gather_job *job, int64_t begin, int64_t count, int64_t *room)
{
    const dio_list *columns = job->columns;
    const int64_t width = columns->count;
    int64_t r = begin < width ? 0 : begin / width, c = begin - r * width;

    if (c + count <= width) {
        const int64_t base = dio_list_item(job->rows, r) * job->A.column_count;
        const void *items = dio_buffer_data(columns->items, DIO_HOST);
        if (items || columns->step == 1)
            return dio_places_after(
                (dio_places){base + (items ? 0 : columns->start), items, columns->wide}, c);
    }
    for (int64_t n = 0; n < count; c = 0, r++) {
        const int64_t base = dio_list_item(job->rows, r) * job->A.column_count;
        const int64_t length = dio_min(width - c, count - n);
        dio_list_items(room + n, columns, c, length);
        for (const int64_t end = n + length; n < end; n++)
            room[n] += base;
    }
    return dio_listed(room);
}

static void gather_places(void *context, dio_task task)
{
    gather_job *job = context;
    int64_t entry_count = 0;
    for (int64_t begin = task.begin; begin < task.end; begin += DIO_BATCH) {
        const int64_t count = dio_batch_from(begin, task);
        const dio_places to = dio_run_from(begin);
        int64_t room[DIO_BATCH];
        const dio_places from = find_sources(job, begin, count, room);
        if (!job->T.iso)
            dio_move(job->T.values, to, job->A.values, from, count, job->A.value_size);
        if (job->A.present) {
            dio_move(job->T.present, to, job->A.present, from, count, 1);
            entry_count += dio_count_flags(dio_flags_of(job->T.present, to, count));
        }
    }
    if (entry_count > 0)
        job->entry_count += entry_count;
}

GrB_Info dio_cpu_gather_dense(dio_matrix *T, const dio_matrix *A, const dio_list *rows,
                              const dio_list *columns)
{
    DIO_CHECK(dio_matrix_allocate_dense(T, DIO_HOST, A->format));
    gather_job job = {.T = dio_view_of(T, DIO_HOST), .rows = rows, .columns = columns};
    DIO_CHECK(dio_view_read(&job.A, A, DIO_HOST));
    dio_run_items(dio_place_count(T), gather_places, &job);
    if (A->format == DIO_BITMAP)
        T->entry_count = job.entry_count;
    return GrB_SUCCESS;
}
