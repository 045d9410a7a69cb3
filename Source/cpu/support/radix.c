/* A stable radix sort, most significant digit first.
 *
 * It starts at the highest bit in which keys differ. So the number of passes grows with the
 * logarithm of the count and not with the width of the keys, all passes but the first run in cache,
 * and buckets that are already sorted are skipped. Each pass moves the records to the other of two
 * arrays. `moves` tells whether they must end up in that other one. */
#include "cpu/support/radix.h"

#include "core/memory.h"
#include "cpu/support/move.h"
#include "cpu/support/search.h"

enum { DIGIT_BITS = 10, DIGITS = 1 << DIGIT_BITS, INSERTION_LIMIT = 24 };

typedef struct {
    uint64_t differing; /* the bits in which some keys differ */
    bool falls;
} key_summary;

typedef struct {
    int shift;
    int64_t count;
} digit;

/* Of the records in [begin, end), with the one before them. */
static key_summary summarise_keys(const dio_sort_record *records, int64_t begin, int64_t end)
{
    key_summary found = {0};
    for (int64_t k = dio_max(begin, 1); k < end; k++) {
        found.differing |= records[k].key ^ records[k - 1].key;
        found.falls |= records[k].key < records[k - 1].key;
    }
    return found;
}

static digit choose_digit(uint64_t differing, int64_t count)
{
    const int top = 64 - __builtin_clzll(differing);
    const int width = (int)dio_min(dio_min(top, DIGIT_BITS), dio_bits_below(count) + 1);
    return (digit){top - width, (int64_t)1 << width};
}

static void count_digits(int64_t *counts, digit d, const dio_sort_record *records, int64_t count)
{
    memset(counts, 0, (size_t)d.count * sizeof *counts);
    for (int64_t k = 0; k < count; k++)
        counts[records[k].key >> d.shift & (d.count - 1)]++;
}

static void distribute(dio_sort_record *target, int64_t *next, digit d,
                       const dio_sort_record *records, int64_t count)
{
    for (int64_t k = 0; k < count; k++) {
        dio_sort_record *place = target + next[records[k].key >> d.shift & (d.count - 1)]++;
        *place = records[k];
        dio_prefetch_after(place);
    }
}

/* `target` may be `source`. */
static void insertion_sort(dio_sort_record *target, const dio_sort_record *source, int64_t count)
{
    for (int64_t k = 0; k < count; k++) {
        const dio_sort_record record = source[k];
        int64_t at = k;
        for (; at > 0 && target[at - 1].key > record.key; at--)
            target[at] = target[at - 1];
        target[at] = record;
    }
}

/* The counts stay out of the frames of sort_run, which is recursive. */
DIO_OWN_FRAME static void distribute_by(digit d, dio_sort_record *target,
                                        const dio_sort_record *records, int64_t count)
{
    int64_t next[DIGITS];
    count_digits(next, d, records, count);
    dio_sum_from(0, next, d.count);
    distribute(target, next, d, records, count);
}

/* In records that are in order down to the digit: the first from `begin` on whose digit is
 * at least `bucket`. */
static int64_t first_with(uint64_t bucket, digit d, const dio_sort_record *records, int64_t begin,
                          int64_t end)
{
    while (begin < end) {
        const int64_t middle = begin + (end - begin) / 2;
        if ((records[middle].key >> d.shift & (d.count - 1)) < bucket)
            begin = middle + 1;
        else
            end = middle;
    }
    return begin;
}

static void sort_run(dio_sort_record *records, dio_sort_record *spare, int64_t count, bool moves)
{
    const key_summary keys =
        count > INSERTION_LIMIT ? summarise_keys(records, 0, count) : (key_summary){0};
    if (!keys.falls) {
        insertion_sort(moves ? spare : records, records, count);
        return;
    }
    const digit d = choose_digit(keys.differing, count);
    distribute_by(d, spare, records, count);

    /* A bucket is large if it holds two records that are INSERTION_LIMIT apart. One insertion sort
     * finishes each stretch of small buckets. */
    dio_sort_record *target = moves ? spare : records;
    int64_t done = 0;
    for (int64_t k = 0; k + INSERTION_LIMIT < count; k++) {
        if ((spare[k].key ^ spare[k + INSERTION_LIMIT].key) >> d.shift)
            continue;
        const uint64_t bucket = spare[k].key >> d.shift & (d.count - 1);
        const int64_t end = first_with(bucket + 1, d, spare, k + INSERTION_LIMIT, count);
        insertion_sort(target + done, spare + done, k - done);
        sort_run(spare + k, records + k, end - k, !moves);
        done = end;
        k = end - 1;
    }
    insertion_sort(target + done, spare + done, count - done);
}

void dio_sort_records_serially(dio_sort_record *records, dio_sort_record *spare, int64_t count)
{
    if (count <= INSERTION_LIMIT)
        insertion_sort(records, records, count);
    else
        sort_run(records, spare, count, false);
}

typedef struct {
    dio_sort_record *records, *spare;
    bool moves;
    _Atomic uint64_t differing;
    _Atomic bool falls;
    digit digit;
    int64_t (*next)[DIGITS]; /* for each task */
    int64_t *starts;         /* of the buckets, and the end of the last */
    int64_t too_long; /* a bucket that would keep one thread busy after the others are done */
} sort_job;

static dio_tasks tasks_for(int64_t count)
{
    return dio_tasks_per_thread(count, count > INSERTION_LIMIT ? 4 * (double)count : 0);
}

static void summarise_share(void *context, dio_task task)
{
    sort_job *job = context;
    const key_summary keys = summarise_keys(job->records, task.begin, task.end);
    job->differing |= keys.differing;
    if (keys.falls)
        job->falls = true;
}

static void count_share(void *context, dio_task task)
{
    const sort_job *job = context;
    count_digits(job->next[task.number], job->digit, job->records + task.begin,
                 task.end - task.begin);
}

static void distribute_share(void *context, dio_task task)
{
    const sort_job *job = context;
    distribute(job->spare, job->next[task.number], job->digit, job->records + task.begin,
               task.end - task.begin);
}

static void sort_buckets(void *context, dio_task task)
{
    const sort_job *job = context;
    const int64_t *starts = job->starts;
    for (int64_t b = dio_first_segment_from(starts, job->digit.count, task.begin);
         starts[b] < task.end; b++)
        if (starts[b + 1] - starts[b] < job->too_long)
            sort_run(job->spare + starts[b], job->records + starts[b], starts[b + 1] - starts[b],
                     !job->moves);
}

/* `starts` has room for the buckets of this level and of all below it. */
static void sort_together(dio_sort_record *records, dio_sort_record *spare, int64_t count,
                          bool moves, int64_t (*next)[DIGITS], int64_t *starts, int64_t too_long)
{
    const dio_tasks tasks = tasks_for(count);
    if (tasks.count == 1) {
        sort_run(records, spare, count, moves);
        return;
    }
    sort_job job = {.records = records,
                    .spare = spare,
                    .moves = moves,
                    .next = next,
                    .starts = starts,
                    .too_long = too_long};
    dio_run_tasks(tasks, summarise_share, &job);
    if (!job.falls) {
        if (moves)
            dio_copy(spare, records, (size_t)count * sizeof *records);
        return;
    }
    job.digit = choose_digit(job.differing, count);
    dio_run_tasks(tasks, count_share, &job);
    starts[0] = 0;
    for (int64_t b = 0, sum = 0; b < job.digit.count; job.starts[++b] = sum) {
        for (int t = 0; t < tasks.count; t++) {
            const int64_t length = next[t][b];
            next[t][b] = sum;
            sum += length;
        }
    }
    dio_run_tasks(tasks, distribute_share, &job);

    dio_run_tasks(dio_tasks_for(count, 4 * (double)count), sort_buckets, &job);
    for (int64_t b = 0; b < job.digit.count; b++) {
        const int64_t begin = job.starts[b], length = job.starts[b + 1] - begin;
        if (length >= too_long)
            sort_together(spare + begin, records + begin, length, !moves, next,
                          starts + job.digit.count + 1, too_long);
    }
}

GrB_Info dio_sort_records(dio_sort_record *records, dio_sort_record *spare, int64_t count)
{
    const int threads = tasks_for(count).count;
    if (threads == 1) {
        dio_sort_records_serially(records, spare, count);
        return GrB_SUCCESS;
    }
    /* The digits of all levels have 64 bits at most, and full ones have the most buckets for those.
     */
    enum { STARTS_ROWS = 64 / DIGIT_BITS + 2 };
    int64_t(*next)[DIGITS];
    DIO_CHECK(DIO_NEW(next, threads + STARTS_ROWS));
    sort_together(records, spare, count, false, next, (int64_t *)(next + threads),
                  count / (2 * threads) + 1);
    dio_free(next);
    return GrB_SUCCESS;
}
