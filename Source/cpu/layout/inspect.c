/* Looking through an index list. */
#include "cpu/kernels.h"
#include "cpu/support/tasks.h"

typedef struct {
    const dio_list *list;
    int64_t dimension;
    _Atomic bool outside, unordered;
} inspection;

/* Each test leaves its answer in a sign bit, so that the loop is vectorised. */
DIO_INLINE void inspect_items(inspection *job, dio_task task, bool wide)
{
    const void *items = dio_buffer_data(job->list->items, DIO_HOST);
    const int64_t last = job->dimension - 1, first = dio_index_load(items, wide, task.begin);
    int64_t outside = first | (last - first), unordered = 0;
    if (task.begin > 0)
        unordered = -(first <= dio_index_load(items, wide, task.begin - 1));
    for (int64_t k = task.begin + 1; k < task.end; k++) {
        const int64_t item = dio_index_load(items, wide, k);
        outside |= item | (last - item);
        unordered |= -(int64_t)(item <= dio_index_load(items, wide, k - 1));
    }
    if (outside < 0)
        job->outside = true;
    if (unordered < 0)
        job->unordered = true;
}

DIO_VECTORISED static void inspect_share(void *context, dio_task task)
{
    inspection *job = context;
    if (task.begin == task.end)
        return;
    if (job->list->wide)
        inspect_items(job, task, true);
    else
        inspect_items(job, task, false);
}

GrB_Info dio_cpu_inspect(DIO_UNUSED const dio_backend *cpu, dio_list_faults *faults,
                         const dio_list *list, int64_t dimension)
{
    DIO_CHECK(dio_buffer_read(list->items, DIO_HOST));
    inspection job = {.list = list, .dimension = dimension};
    dio_run_items(list->count, inspect_share, &job);
    *faults = (dio_list_faults){job.outside, job.unordered};
    return GrB_SUCCESS;
}
