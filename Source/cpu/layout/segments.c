/* Copying segments of rows whole. */
#include "cpu/layout/segments.h"

typedef struct {
    const dio_segments *segments;
    int64_t first_column;
    dio_view T;
} copy_job;

static void copy_run(const copy_job *job, int64_t target, int64_t first, int64_t count)
{
    const dio_view A = job->segments->A, T = job->T;
    const int64_t low = job->first_column;
    if (low == 0 && A.wide == T.wide) {
        const size_t size = A.wide ? 8 : 4;
        memcpy((char *)T.indices + target * size, (char *)A.indices + first * size, count * size);
    } else {
        for (int64_t n = 0; n < count; n++)
            dio_index_store(T.indices, T.wide, target + n, dio_column_at(&A, first + n) - low);
    }
    if (!T.iso)
        memcpy(dio_value_at(&T, target), dio_value_at(&A, first), count * T.value_size);
}

/* Segments that follow each other in A are copied as one. */
static void copy_segments(void *context, dio_task task)
{
    const copy_job *job = context;
    const int64_t *offsets = job->segments->offsets, *starts = job->segments->starts;
    int64_t t = dio_segment_of(offsets, job->segments->count, task.begin);
    for (int64_t target = task.begin; target < task.end;) {
        const int64_t shift = starts[t] - offsets[t];
        do
            t++;
        while (offsets[t] < task.end && starts[t] - offsets[t] == shift);
        const int64_t end = dio_min(offsets[t], task.end);
        copy_run(job, target, target + shift, end - target);
        target = end;
    }
}

GrB_Info dio_copy_segments(dio_matrix *T, const dio_segments *segments, int64_t first_column)
{
    DIO_CHECK(dio_matrix_allocate_entries(T, DIO_HOST, segments->offsets[segments->count]));
    dio_run_items(T->entry_count, copy_segments,
                  &(copy_job){segments, first_column, dio_view_of(T, DIO_HOST)});
    return GrB_SUCCESS;
}
