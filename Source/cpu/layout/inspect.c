/* Looking through an index list. */
#include "cpu/kernels.h"
#include "cpu/support/tasks.h"

typedef struct {
    const dio_list *list;
    int64_t dimension;
    _Atomic bool outside, unordered;
} inspection;

static void inspect_share(void *context, dio_task task)
{
    inspection *job = context;
    const void *items = dio_buffer_data(job->list->items, DIO_HOST);
    const bool wide = job->list->wide;
    bool outside = false, unordered = false;
    int64_t previous = task.begin > 0 ? dio_index_load(items, wide, task.begin - 1) : -1;
    for (int64_t k = task.begin; k < task.end; k++) {
        const int64_t item = dio_index_load(items, wide, k);
        outside |= (uint64_t)item >= (uint64_t)job->dimension;
        unordered |= item <= previous;
        previous = item;
    }
    if (outside)
        job->outside = true;
    if (unordered)
        job->unordered = true;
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
