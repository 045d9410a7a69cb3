/* Pushing a large frontier when any one term will do for each column, as in a search.
 *
 * A column is *open* if the mask admits it and no term has reached it yet. Each thread has a bit
 * for every column that says so. Those bits fit in the thread's cache, and most terms of a large
 * frontier meet a closed column, so they touch no other memory. A term that closes a column stores
 * its value in one array that all threads share. At the end, the product has the admitted columns
 * that any thread has closed. */
#include "cpu/products/push_any.h"

#include "core/trace.h"
#include "cpu/entrywise/keep.h"
#include "cpu/support/search.h"

/* The bits are set up and scanned whole, which takes this many terms to repay. */
enum { COLUMNS_PER_TERM = 4, FEWEST_TERMS = 1024 };

typedef struct {
    const dio_factors *factors;
    int64_t i;
    dio_span row;
    const int64_t *starts;

    dio_keep columns; /* those that the mask admits, and at the end those of the product */
    dio_scratch open; /* each thread's bits */
    bool has_bits[DIO_MAX_TASKS]; /* by thread: whether it has had a task */
    char *values;                 /* by column */
    dio_view T;
} push_any_job;

bool dio_push_any_applies(const dio_factors *factors, int64_t work)
{
    if (factors->B.wide || work < FEWEST_TERMS || work < factors->B.column_count / COLUMNS_PER_TERM)
        return false;
    /* Which thread stores its value last is left to chance. The fused loops of ANY only copy a
     * value or an index, of 4 or 8 bytes. */
    return !factors->size ||
           (factors->add->op->opcode == DIO_ANY && factors->fused && !dio_options.repeatable);
}

/* A task has whole batches of columns. */
static void find_admitted(void *context, dio_task task)
{
    const push_any_job *job = context;
    const dio_mask_view *mask = &job->factors->mask;
    const dio_view *M = &mask->matrix;
    const bool dense = mask->exists && !M->offsets;
    for (int64_t begin = task.begin; begin < task.end; begin += DIO_BATCH) {
        const int64_t count = dio_batch_from(begin, task);
        dio_flags admitted = dio_first_flags(!mask->exists || mask->complemented ? count : 0);
        if (dense) {
            const dio_places places = dio_run_from(job->i * M->column_count + begin);
            admitted = dio_mask_flags(mask, places, dio_flags_of(M->present, places, count), count);
        }
        *dio_keep_batch(&job->columns, begin) = admitted;
    }
    if (!mask->exists || dense)
        return;
    const dio_span listed = dio_span_of(M, job->i);
    for (int64_t p = dio_lower_bound(M->indices, false, listed.begin, listed.end, task.begin);
         p < listed.end && dio_column_at(M, p) < task.end; p++)
        job->columns.bits[dio_column_at(M, p) / 64] ^= (uint64_t)1 << dio_column_at(M, p) % 64;
}

DIO_INLINE void close_column(uint64_t *open, uint32_t j)
{
    open[j / 64] &= ~((uint64_t)1 << j % 64);
}

/* Threads may store to one column at once. Each store is atomic, so one whole value stays. */
DIO_INLINE void store_term(const push_any_job *job, dio_run run, int64_t b, size_t size)
{
    const dio_factors *factors = job->factors;
    const int32_t j = ((const int32_t *)factors->B.indices)[b];
    uint64_t value = (uint64_t)run.k;
    if (factors->term == DIO_TERM_X)
        memcpy(&value, (const char *)factors->x.values + run.a * size, size);
    else if (factors->term == DIO_TERM_Y)
        memcpy(&value, (const char *)factors->y.values + b * size, size);
    if (size == 4)
        __atomic_store_n((uint32_t *)job->values + j, (uint32_t)value, __ATOMIC_RELAXED);
    else
        __atomic_store_n((uint64_t *)job->values + j, value, __ATOMIC_RELAXED);
}

/* Whether a column is open is hard to predict, so 64 terms are tested without a branch. The test
 * stores nothing, which lets its loads overlap. A row names no column twice. */
DIO_INLINE void push_run(const push_any_job *job, uint64_t *open, dio_run run, size_t size)
{
    const uint32_t *columns = job->factors->B.indices;
    for (int64_t b = run.begin; b < run.end && size == 0; b++)
        close_column(open, columns[b]);
    for (int64_t first = run.begin; first < run.end && size > 0; first += 64) {
        const int64_t last = dio_min(first + 64, run.end) - 1;
        uint64_t closing = 0;
        for (int64_t b = first; b <= last; b++)
            closing = 2 * closing + (open[columns[b] / 64] >> columns[b] % 64 & 1);
        for (; closing; closing &= closing - 1) {
            const int64_t b = last - __builtin_ctzll(closing);
            close_column(open, columns[b]);
            store_term(job, run, b, size);
        }
    }
}

/* A task has a share of the terms, which may begin and end within a row of B. */
DIO_VECTORISED static void push_share(void *context, dio_task task)
{
    push_any_job *job = context;
    const dio_factors *factors = job->factors;
    uint64_t *open = dio_scratch_of(&job->open, task.thread);
    if (!job->has_bits[task.thread])
        memcpy(open, job->columns.bits, job->columns.word_count * sizeof *open);
    job->has_bits[task.thread] = true;

    for (int64_t entry = dio_segment_of(job->starts, job->row.end - job->row.begin, task.begin);
         job->starts[entry] < task.end; entry++) {
        dio_prefetch_run(factors, job->row.begin + entry, false);
        dio_run run = dio_run_of(factors, job->row.begin + entry);
        run.end = dio_min(run.end, run.begin + task.end - job->starts[entry]);
        run.begin += dio_max(task.begin - job->starts[entry], 0);
        if (factors->size == 0)
            push_run(job, open, run, 0);
        else if (factors->size == 4)
            push_run(job, open, run, 4);
        else
            push_run(job, open, run, 8);
    }
}

/* A task has some words of the bits. */
static void find_closed(void *context, dio_task task)
{
    const push_any_job *job = context;
    for (int64_t first = task.begin; first < task.end; first += DIO_BATCH) {
        const int64_t count = dio_batch_from(first, task);
        uint64_t closed[DIO_BATCH] = {0};
        for (int thread = 0; thread < job->open.threads; thread++) {
            const uint64_t *open = dio_scratch_of(&job->open, thread);
            for (int64_t w = 0; w < count && job->has_bits[thread]; w++)
                closed[w] |= ~open[first + w];
        }
        for (int64_t w = 0; w < count; w++)
            job->columns.bits[first + w] &= closed[w];
    }
}

static void write_entries(void *context, dio_task task)
{
    const push_any_job *job = context;
    const size_t size = job->factors->size;
    int32_t *indices = job->T.indices;
    const int64_t first = job->columns.ranks[task.begin];
    int64_t next = first;
    for (int64_t w = task.begin; w < task.end; w++)
        for (uint64_t bits = job->columns.bits[w]; bits; bits &= bits - 1)
            indices[next++] = (int32_t)(64 * w + __builtin_ctzll(bits));
    if (size > 0)
        dio_move(job->T.values, dio_run_from(first), job->values,
                 (dio_places){.list = indices + first}, next - first, size);
}

GrB_Info dio_push_any(dio_matrix *T, const dio_factors *factors, int64_t i, dio_span row,
                      const int64_t *starts)
{
    GrB_Info info = GrB_SUCCESS;
    const int64_t width = factors->B.column_count, work = starts[row.end - row.begin];
    const dio_tasks tasks = dio_tasks_for(work, 2 * (double)work);
    push_any_job job = {.factors = factors, .i = i, .row = row, .starts = starts};

    DIO_TRACE("a bit for each column");
    DIO_TRY(dio_keep_open(&job.columns, width));
    const int64_t words = job.columns.word_count;
    DIO_TRY(dio_scratch_reserve(&job.open, tasks.threads, words * sizeof(uint64_t)));
    DIO_TRY(dio_allocated(job.values = dio_malloc(width, factors->size)));

    dio_run_tasks(dio_tasks_in_batches(width, (double)width / 4), find_admitted, &job);
    dio_run_tasks(tasks, push_share, &job);
    dio_run_tasks(dio_tasks_for(words, (double)words * tasks.threads), find_closed, &job);
    dio_keep_count(&job.columns);

    DIO_TRY(dio_matrix_allocate_entries(T, DIO_HOST, job.columns.kept_count));
    job.T = dio_view_of(T, DIO_HOST);
    dio_run_tasks(dio_tasks_for(words, (double)(words + T->entry_count)), write_entries, &job);

cleanup:
    dio_free(job.values);
    dio_scratch_release(&job.open);
    dio_keep_release(&job.columns);
    return info;
}
