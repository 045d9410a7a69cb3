/* The sum of all entries. */
#include "core/memory.h"
#include "cpu/kernels.h"
#include "cpu/support/flags.h"

#include <stdalign.h>

/* How many values are folded where they lie, between looks for a terminal sum. */
enum { STRETCH = 16 * DIO_BATCH };

/* Scratch that is this far apart shares no cache line. */
enum { LINE = 64 };

typedef struct {
    dio_view A;
    const dio_monoid *add;
    char *sums; /* for each task, `stride` apart */
    size_t stride;
    bool *started; /* whether that sum has a value; ANY has no identity to start from */
    _Atomic int last_that_counts; /* a task whose sum is terminal; those after it may stop */
} reduce_job;

static void add_values(const dio_monoid *add, void *sum, bool *started, const char *values,
                       int64_t count)
{
    if (!*started && count > 0) {
        const size_t size = add->op->z_type->size;
        memcpy(sum, values, size);
        *started = true;
        values += size;
        count--;
    }
    if (count > 0)
        add->fold(add, sum, values, count);
}

static void add_batch(const reduce_job *job, void *sum, bool *started, int64_t begin, int64_t count)
{
    alignas(LINE) char lane[DIO_BATCH * DIO_BUILT_IN_SIZE];
    const dio_type *type = job->add->op->z_type;
    dio_selection present;
    dio_select_flagged(&present, dio_flags_of(job->A.present, dio_run_from(begin), count));
    const dio_places places = dio_selected_from(&present, begin);
    if (type->size <= DIO_BUILT_IN_SIZE) {
        dio_transfer(lane, type, dio_run_from(0), dio_source_of(&job->A), places, present.count);
        add_values(job->add, sum, started, lane, present.count);
        return;
    }
    for (int64_t k = 0; k < present.count; k++)
        add_values(job->add, sum, started, dio_value_at(&job->A, dio_place(places, k)), 1);
}

static void sum_share(void *context, dio_task task)
{
    reduce_job *job = context;
    const bool in_place = !job->A.present && job->A.type == job->add->op->z_type;
    void *sum = job->sums + task.number * job->stride;
    bool started = false;

    for (int64_t begin = task.begin, count; begin < task.end; begin += count) {
        if (atomic_load_explicit(&job->last_that_counts, memory_order_relaxed) <= task.number)
            break;
        count = dio_min(in_place ? STRETCH : DIO_BATCH, task.end - begin);
        if (in_place)
            add_values(job->add, sum, &started, dio_value_at(&job->A, begin), count);
        else
            add_batch(job, sum, &started, begin, count);
        if (started && dio_monoid_is_terminal(job->add, sum)) {
            atomic_store_explicit(&job->last_that_counts, task.number, memory_order_relaxed);
            break;
        }
    }
    job->started[task.number] = started;
}

GrB_Info dio_cpu_reduce(DIO_UNUSED const dio_backend *cpu, void *sum, const dio_matrix *A,
                        const dio_monoid *add)
{
    const int64_t slot_count = dio_slot_count(A);
    const dio_tasks tasks = dio_tasks_for(slot_count, (double)slot_count / 2);
    bool started[DIO_MAX_TASKS];
    reduce_job job = {.add = add,
                      .sums = sum,
                      .stride = (size_t)dio_divide_up((int64_t)add->op->z_type->size, LINE) * LINE,
                      .started = started,
                      .last_that_counts = DIO_MAX_TASKS};

    DIO_CHECK(dio_view_read(&job.A, A, DIO_HOST));
    if (tasks.count == 1) {
        dio_run_tasks(tasks, sum_share, &job);
        return GrB_SUCCESS;
    }
    DIO_CHECK(dio_allocated(job.sums = dio_malloc(tasks.count, job.stride)));
    dio_run_tasks(tasks, sum_share, &job);

    /* Up to the first terminal sum no task has stopped early, so the result is repeatable. */
    bool any = false;
    for (int number = 0; number < tasks.count; number++) {
        add_values(add, sum, &any, job.sums + number * job.stride, started[number]);
        if (started[number] && dio_monoid_is_terminal(add, job.sums + number * job.stride))
            break;
    }
    dio_free(job.sums);
    return GrB_SUCCESS;
}
