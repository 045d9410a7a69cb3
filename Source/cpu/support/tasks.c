/* Dividing work among threads. */
#include "cpu/support/tasks.h"

#include "core/memory.h"
#include "core/team.h"
#include "core/trace.h"

#include <omp.h>
#include <string.h>
#include <time.h>

/* Shares are handed out as threads come free, which evens out what a count of entries misses. */
enum { SHARES_PER_THREAD = 8 };

static dio_tasks divide(int64_t total, double work, int shares_per_thread)
{
    const int64_t threads = dio_threads_for(work);
    dio_count_work(work);
    if (threads == 1 || total <= 1)
        return (dio_tasks){1, 1, total, 1, true};
    const int count = (int)dio_min(dio_min(threads * shares_per_thread, DIO_MAX_TASKS), total);
    return (dio_tasks){(int)dio_min(threads, count), count, total, 1, dio_is_brief(work)};
}

dio_tasks dio_tasks_for(int64_t total, double work)
{
    return divide(total, work, SHARES_PER_THREAD);
}

dio_tasks dio_tasks_per_thread(int64_t total, double work)
{
    return divide(total, work, 1);
}

dio_tasks dio_tasks_in_batches(int64_t total, double work)
{
    const dio_tasks batches = dio_tasks_for(dio_divide_up(total, DIO_BATCH), work);
    return (dio_tasks){batches.threads, batches.count, total, DIO_BATCH, batches.brief};
}

int64_t dio_task_begin(dio_tasks tasks, int number)
{
    if (number == 0 || number == tasks.count)
        return number == 0 ? 0 : tasks.total;
    const int64_t grains = dio_divide_up(tasks.total, tasks.grain);
    return tasks.grain * (grains / tasks.count * number + dio_min(number, grains % tasks.count));
}

typedef struct {
    dio_tasks tasks;
    dio_task_body *body;
    void *job;
    _Atomic int next;
    _Atomic int64_t nanoseconds; /* of CPU time that the threads have spent on the tasks */
} task_queue;

static int64_t thread_nanoseconds(void)
{
    struct timespec time = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * 1000000000 + time.tv_nsec;
}

static void take_tasks(task_queue *queue, int thread)
{
    const dio_tasks tasks = queue->tasks;
    for (int number; thread < tasks.threads && (number = queue->next++) < tasks.count;)
        queue->body(queue->job, (dio_task){number, thread, dio_task_begin(tasks, number),
                                           dio_task_begin(tasks, number + 1)});
}

static void work_in_team(void *argument)
{
    task_queue *queue = argument;
    const int64_t start = thread_nanoseconds();
    take_tasks(queue, omp_get_thread_num());
    queue->nanoseconds += thread_nanoseconds() - start;
}

/* Apart, so that a single task saves no registers for it. */
__attribute__((noinline)) static void run_queue(task_queue *queue)
{
    if (queue->tasks.brief && dio_team_rests()) {
        take_tasks(queue, 0);
        return;
    }
    const double start = dio_now();
    /* A team of all threads, for the reason that dio_team_for gives. */
    dio_team_run(dio_whole_team(), work_in_team, queue);
    if (queue->tasks.brief)
        dio_team_credit(1e-9 * (double)queue->nanoseconds - (dio_now() - start));
}

void dio_run_tasks(dio_tasks tasks, dio_task_body *body, void *job)
{
    if (tasks.count == 1)
        body(job, (dio_task){0, 0, 0, tasks.total});
    else
        run_queue(&(task_queue){tasks, body, job, 0, 0});
}

void dio_run_items(int64_t total, dio_task_body *body, void *job)
{
    dio_run_tasks(dio_tasks_for(total, (double)total), body, job);
}

GrB_Info dio_scratch_reserve(dio_scratch *scratch, int threads, size_t bytes)
{
    if (threads <= scratch->threads && bytes <= scratch->stride)
        return GrB_SUCCESS;
    dio_scratch_release(scratch);
    scratch->stride = dio_divide_up((int64_t)bytes, DIO_CACHE_LINE) * DIO_CACHE_LINE;
    DIO_CHECK(DIO_NEW(scratch->block, threads * scratch->stride + DIO_CACHE_LINE));
    scratch->threads = threads;
    return GrB_SUCCESS;
}

void dio_scratch_release(dio_scratch *scratch)
{
    dio_free(scratch->block);
    *scratch = (dio_scratch){0};
}

typedef struct {
    int64_t *counts;
    int64_t sums[DIO_MAX_TASKS];
} prefix_job;

static void total_share(void *context, dio_task task)
{
    prefix_job *job = context;
    int64_t sum = 0;
    for (int64_t k = task.begin; k < task.end; k++)
        sum += job->counts[k];
    job->sums[task.number] = sum;
}

static void sum_share(void *context, dio_task task)
{
    const prefix_job *job = context;
    dio_sum_from(job->sums[task.number], job->counts + task.begin, task.end - task.begin);
}

int64_t dio_prefix_sum(int64_t *counts, int64_t count)
{
    if (count > DIO_MAX_TASKS) {
        const dio_tasks tasks = dio_tasks_per_thread(count, (double)count / 4);
        if (tasks.count > 1) {
            prefix_job job = {.counts = counts};
            dio_run_tasks(tasks, total_share, &job);
            counts[count] = dio_sum_from(0, job.sums, tasks.count);
            dio_run_tasks(tasks, sum_share, &job);
            return counts[count];
        }
    }
    return counts[count] = dio_sum_from(0, counts, count);
}

typedef struct {
    char *target;
    int byte;
} set_job;

static void set_share(void *context, dio_task task)
{
    const set_job *job = context;
    memset(job->target + task.begin, job->byte, (size_t)(task.end - task.begin));
}

void dio_set_bytes(void *target, int byte, int64_t count)
{
    dio_run_tasks(dio_tasks_per_thread(count, (double)count / 16), set_share,
                  &(set_job){target, byte});
}
