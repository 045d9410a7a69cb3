/* Dividing work among threads. */
#ifndef DIO_CPU_SUPPORT_TASKS_H
#define DIO_CPU_SUPPORT_TASKS_H

#include "core/arithmetic.h"
#include "core/compiler.h"
#include "core/options.h"

/* Few enough that a number for each task fits on the stack. */
enum { DIO_MAX_TASKS = 512 };

/* How many entries a kernel takes at once, and hands to a typed loop. */
enum { DIO_BATCH = 256 };

/* The items 0, ..., total - 1 in `count` equal shares. There are never more threads than shares.
 * The shares depend only on the number of threads, so results combined in their order repeat. */
typedef struct {
    int threads, count;
    int64_t total;
    int64_t grain; /* every share begins at a multiple of this */
    bool brief;    /* see dio_team_rests */
} dio_tasks;

/* One share, [begin, end), which is empty only if there are no items at all. */
typedef struct {
    int number, thread;
    int64_t begin, end;
} dio_task;

typedef void dio_task_body(void *job, dio_task task);

/* For items that take `work` simple steps in all: one share, or several for each thread. */
dio_tasks dio_tasks_for(int64_t total, double work);
/* The same with one share for each thread, where every share needs a workspace of its own. */
dio_tasks dio_tasks_per_thread(int64_t total, double work);
/* Shares of whole batches, but for the last. */
dio_tasks dio_tasks_in_batches(int64_t total, double work);

/* The length of the batch that starts at `begin`. */
static inline int64_t dio_batch_from(int64_t begin, dio_task task)
{
    return dio_min(DIO_BATCH, task.end - begin);
}

/* The first item of a share; `total` for the number one past the last. */
int64_t dio_task_begin(dio_tasks tasks, int number);

/* Runs `body` on each share, with no parallel region for one thread. A body cannot fail: the error
 * text is the calling thread's, so whatever it needs is allocated beforehand. */
void dio_run_tasks(dio_tasks tasks, dio_task_body *body, void *job);

/* Runs `body` over `total` items of a simple step each. */
void dio_run_items(int64_t total, dio_task_body *body, void *job);

/* Memory for each thread of some tasks, where the stack must not hold it: a client's thread may
 * have only 64 KiB. It starts zeroed, and is safe to release from then on. */
typedef struct {
    char *block;
    size_t stride;
    int threads;
} dio_scratch;

enum { DIO_CACHE_LINE = 64 };

/* Does nothing if there is that much already. */
GrB_Info dio_scratch_reserve(dio_scratch *scratch, int threads, size_t bytes);
void dio_scratch_release(dio_scratch *scratch);

/* Uninitialised, and aligned to a cache line. */
static inline void *dio_scratch_of(const dio_scratch *scratch, int thread)
{
    DIO_INVARIANT(thread < scratch->threads);
    return scratch->block + -(uintptr_t)scratch->block % DIO_CACHE_LINE + thread * scratch->stride;
}

/* Replaces each count by `sum` plus those before it, on this thread, and returns the total. */
static inline int64_t dio_sum_from(int64_t sum, int64_t *counts, int64_t count)
{
    for (int64_t k = 0; k < count; k++) {
        const int64_t here = counts[k];
        counts[k] = sum;
        sum += here;
    }
    return sum;
}

/* Replaces counts[0], ..., counts[count] by the sum of those before, and returns the last. The
 * value that counts[count] had is ignored. */
int64_t dio_prefix_sum(int64_t *counts, int64_t count);

/* memset on as many threads as the size repays. */
void dio_set_bytes(void *target, int byte, int64_t count);

#endif
