/* A few sparse rows times a compressed B. All threads work on one row at a time.
 *
 * A *term* is one multiplication. The row's terms are cut into *slices*, and the columns into
 * *ranges*. Each task sums the terms of one slice that fall in one range, in an accumulator of its
 * own. More slices take more memory, and must be merged afterwards. More ranges take a binary
 * search in every row of B that is met. Tasks share no sum, so the result does not depend on how
 * threads are scheduled.
 *
 * A large frontier under the ANY monoid goes to push_any.c instead. */
#include "core/memory.h"
#include "core/trace.h"
#include "cpu/kernels.h"
#include "cpu/products/products.h"
#include "cpu/products/push_any.h"
#include "cpu/products/semiring/accumulator.h"
#include "cpu/support/search.h"

#include <stdlib.h>

enum {
    MOST_ROWS = 64,      /* with more rows, threads get whole rows: see product.c */
    TERMS_PER_ROW = 128, /* with fewer, setting up each row costs more than its counting pass */

    ENTRIES_PER_COLUMN = 4,            /* B needs this many for each further slice */
    COLUMNS_PER_HASHED_TERM = 1 << 14, /* with fewer terms, each would touch its own page */
    SAMPLES_PER_RANGE = 32,
    STEPS_PER_TERM = 4
};

typedef struct {
    dio_factors factors;
    _Atomic int64_t work;

    /* The row at hand, with the entries [begin, end) of U. */
    int64_t i, begin, end;
    const int64_t *starts; /* with several tasks: how many terms precede each of those entries */
    int64_t *counted;      /* owns `starts`, unless those are the offsets of B */
    dio_tasks slices;
    int range_count;
    int64_t *bounds;               /* of the ranges */
    int64_t *counts;               /* of each range, its terms or its entries */
    dio_accumulator *accumulators; /* by slice, then by range */
    dio_view T;
} push_job;

static void count_share(void *context, dio_task task)
{
    push_job *job = context;
    int64_t work = 0;
    for (int64_t a = task.begin; a < task.end; a++) {
        const dio_run run = dio_run_of(&job->factors, job->begin + a);
        if (job->counted)
            job->counted[a] = run.end - run.begin;
        work += run.end - run.begin;
    }
    job->work += work;
}

/* Whether U is one full row. Its terms are then the entries of B, which B's offsets count. */
static bool meets_all_of_B(const dio_factors *factors)
{
    const dio_view *U = &factors->A;
    return U->row_count == 1 && U->entry_count == U->column_count && !factors->rows_in_B;
}

static int64_t count_terms(push_job *job, int64_t begin, int64_t end)
{
    if (meets_all_of_B(&job->factors))
        return job->factors.B.entry_count;
    job->begin = begin;
    job->work = 0;
    dio_run_tasks(dio_tasks_for(end - begin, (double)(end - begin) * STEPS_PER_TERM), count_share,
                  job);
    return job->work;
}

/* ---- Tasks ---- */

static dio_run clip(const dio_view *B, dio_run run, int64_t low, int64_t high)
{
    if (run.begin < run.end && dio_column_at(B, run.begin) < low)
        run.begin = dio_lower_bound(B->indices, B->wide, run.begin, run.end, low);
    if (run.begin < run.end && dio_column_at(B, run.end - 1) >= high)
        run.end = dio_lower_bound(B->indices, B->wide, run.begin, run.end, high);
    return run;
}

/* Adds the terms of one task to `accumulator`, unless that is null. If there are several ranges,
 * returns how many terms the task has. */
static int64_t add_task_terms(const push_job *job, int number, dio_accumulator *accumulator,
                              dio_terms *terms)
{
    const dio_view *B = &job->factors.B;
    const int slice = number / job->range_count, range = number % job->range_count;
    const int64_t first = dio_task_begin(job->slices, slice);
    const int64_t entry = first ? dio_segment_of(job->starts, job->end - job->begin, first) : 0;
    int64_t skipped = first ? first - job->starts[entry] : 0, a = job->begin + entry, count = 0;

    for (int64_t left = dio_task_begin(job->slices, slice + 1) - first; left > 0;) {
        /* The rows of B are scattered in memory. Prefetching a batch of them overlaps the cache
         * misses. */
        dio_run runs[DIO_RUN_BATCH];
        int run_count = 0;
        for (; run_count < DIO_RUN_BATCH && left > 0; a++, skipped = 0) {
            dio_run run = dio_run_of(&job->factors, a);
            run.begin += skipped;
            run.end = dio_min(run.end, run.begin + left);
            left -= run.end - run.begin;
            __builtin_prefetch((const char *)B->indices + run.begin * (B->wide ? 8 : 4));
            if (!B->iso && job->range_count == 1)
                __builtin_prefetch(dio_value_at(B, run.begin));
            runs[run_count++] = run;
        }
        for (int r = 0; r < run_count && job->range_count > 1; r++) {
            runs[r] = clip(B, runs[r], job->bounds[range], job->bounds[range + 1]);
            count += runs[r].end - runs[r].begin;
        }
        if (accumulator)
            dio_accumulator_add(accumulator, terms, job->i, runs, run_count);
    }
    return count;
}

static void measure_share(void *context, dio_task task)
{
    const push_job *job = context;
    job->counts[task.number] = add_task_terms(job, task.number, NULL, NULL);
}

static void sum_share(void *context, dio_task task)
{
    const push_job *job = context;
    dio_accumulator *accumulator = &job->accumulators[task.number];
    dio_terms *terms = dio_terms_open(&job->factors, task.thread, NULL);
    dio_accumulator_expect(accumulator, job->slices.total / job->slices.count / job->range_count,
                           true);
    add_task_terms(job, task.number, accumulator, terms);
    dio_terms_flush(terms);
    if (job->slices.count == 1)
        job->counts[task.number] = dio_accumulator_finish(accumulator, job->i, true);
}

/* Slices are merged in pairs, `distance` apart, until the first holds them all. */
typedef struct {
    const push_job *job;
    int distance;
} merge_round;

static void merge_share(void *context, dio_task task)
{
    const merge_round *round = context;
    const push_job *job = round->job;
    const int range = task.number % job->range_count;
    const int slice = task.number / job->range_count * 2 * round->distance;
    dio_accumulator *accumulator = &job->accumulators[slice * job->range_count + range];
    dio_terms *terms = dio_terms_open(&job->factors, task.thread, NULL);
    dio_accumulator_merge(accumulator, accumulator + round->distance * job->range_count, terms);
    if (2 * round->distance >= job->slices.count)
        job->counts[range] = dio_accumulator_finish(accumulator, job->i, true);
}

static void write_share(void *context, dio_task task)
{
    const push_job *job = context;
    const int64_t *counts = &job->counts[task.number];
    dio_accumulator_write(&job->accumulators[task.number], counts[1] - counts[0], &job->T,
                          counts[0]);
}

static void run_each(int count, bool brief, dio_task_body *body, void *job)
{
    dio_run_tasks((dio_tasks){count, count, count, 1, brief}, body, job);
}

/* ---- Dividing a row ---- */

static int compare_columns(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

/* Chooses ranges of columns with about equal numbers of terms, judged by a sample. */
static GrB_Info choose_bounds(push_job *job, int64_t work)
{
    const int count = job->range_count * SAMPLES_PER_RANGE;
    int64_t *samples;
    DIO_CHECK(DIO_NEW(samples, count));
    for (int s = 0; s < count; s++) {
        const int64_t term = dio_min((int64_t)((s + 0.5) / count * (double)work), work - 1);
        const int64_t entry = dio_segment_of(job->starts, job->end - job->begin, term);
        const dio_run run = dio_run_of(&job->factors, job->begin + entry);
        samples[s] = dio_column_at(&job->factors.B, run.begin + term - job->starts[entry]);
    }
    qsort(samples, count, sizeof *samples, compare_columns);
    for (int range = 1; range < job->range_count; range++)
        job->bounds[range] = samples[range * SAMPLES_PER_RANGE];
    dio_free(samples);
    return GrB_SUCCESS;
}

/* The time that searching and merging add for this many slices and ranges, in nanoseconds as
 * measured on one core. */
static double overhead(const push_job *job, int slices, int ranges, int64_t work)
{
    const int64_t runs = job->end - job->begin, width = job->factors.B.column_count;
    const double search = ranges > 1 ? 4 + 4 * dio_bits_below(work / runs) : 0;
    const bool marking = 2 * work >= width * slices;
    const double merge = marking ? 1 : 10, finish = marking ? 4 : 8;
    return (double)runs / slices * search +
           (double)dio_min(work / 2, width) / ranges * (dio_bits_below(slices) * merge + finish);
}

static int count_slices(const push_job *job, int threads, int64_t work)
{
    const dio_view *B = &job->factors.B;
    const int64_t affordable = 2 + B->entry_count / B->column_count / ENTRIES_PER_COLUMN;
    int best = 1;
    for (int slices = 2; slices <= dio_min(threads, affordable); slices++)
        if (threads % slices <= threads / 8 && overhead(job, slices, threads / slices, work) <
                                                   overhead(job, best, threads / best, work))
            best = slices;
    return best;
}

static GrB_Info find_starts(push_job *job)
{
    const int64_t entries = job->end - job->begin;
    job->starts = job->factors.B.offsets;
    if (!meets_all_of_B(&job->factors)) {
        DIO_CHECK(DIO_NEW(job->counted, entries + 1));
        count_terms(job, job->begin, job->end);
        dio_prefix_sum(job->counted, entries);
        job->starts = job->counted;
    }
    return GrB_SUCCESS;
}

static GrB_Info divide_row(push_job *job, int threads, int64_t work, bool hashed)
{
    job->slices.count = hashed ? 1 : count_slices(job, threads, work);
    job->range_count = threads / job->slices.count;
    DIO_CHECK(find_starts(job));
    return job->range_count > 1 ? choose_bounds(job, work) : GrB_SUCCESS;
}

/* Gives T the entries of the stored row `row` of U times B, which has `work` terms. */
static GrB_Info push_row(push_job *job, dio_matrix *T, int64_t row, int64_t work)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_factors *factors = &job->factors;
    const int64_t width = factors->B.column_count;
    const bool hashed = work < width / COLUMNS_PER_HASHED_TERM ||
                        dio_accumulator_hashes(factors, (double)width, (double)work);
    const int threads = dio_tasks_per_thread(work, (double)work * STEPS_PER_TERM).count;
    const bool brief = dio_is_brief((double)work * STEPS_PER_TERM);
    int64_t bounds[DIO_MAX_TASKS + 1], counts[DIO_MAX_TASKS + 1];
    dio_accumulator only, *many = NULL;
    int opened = 0;

    job->i = dio_row_name(&factors->A, row);
    job->begin = factors->A.offsets[row];
    job->end = factors->A.offsets[row + 1];
    if (dio_push_any_applies(factors, work)) {
        DIO_TRY(find_starts(job));
        info = dio_push_any(T, factors, job->i, (dio_span){job->begin, job->end}, job->starts);
        goto cleanup;
    }
    job->slices = (dio_tasks){1, 1, work, 1, true};
    job->range_count = 1;
    job->bounds = bounds;
    job->counts = counts;
    if (threads > 1) {
        DIO_TRY(divide_row(job, threads, work, hashed));
        DIO_TRY(DIO_NEW(many, threads));
    }
    DIO_TRY(dio_terms_reserve(&job->factors, threads));
    job->accumulators = many ? many : &only;
    const int ranges = job->range_count, slices = job->slices.count;
    bounds[0] = 0;
    bounds[ranges] = width;
    const bool measured = hashed && ranges > 1;
    if (measured)
        run_each(ranges, brief, measure_share, job);
    for (; opened < slices * ranges; opened++) {
        const int64_t *bound = &bounds[opened % ranges];
        DIO_TRY(dio_accumulator_open(&job->accumulators[opened], factors, hashed, bound[0],
                                     bound[1] - bound[0], measured ? counts[opened] : work));
    }
    DIO_TRACE("%s %d x %d, %s loops", hashed ? "hash" : "dense", slices, ranges,
              dio_loops_name(hashed ? NULL : factors->fused));

    run_each(slices * ranges, brief, sum_share, job);
    for (int distance = 1; distance < slices; distance *= 2)
        run_each((slices + distance - 1) / (2 * distance) * ranges, brief, merge_share,
                 &(merge_round){job, distance});
    DIO_TRY(dio_matrix_allocate_entries(T, DIO_HOST, dio_prefix_sum(counts, ranges)));
    job->T = dio_view_of(T, DIO_HOST);
    run_each(ranges, brief, write_share, job);

cleanup:
    while (opened > 0)
        dio_accumulator_close(&job->accumulators[--opened]);
    dio_free(many);
    dio_free(job->counted);
    job->starts = job->counted = job->bounds = job->counts = NULL;
    job->accumulators = NULL;
    return info;
}

/* Pushes each row on its own, and joins the results. */
static GrB_Info push_rows(push_job *job, dio_matrix *T, const dio_matrix *left)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_view *U = &job->factors.A;
    dio_matrix rows[MOST_ROWS] = {0};
    dio_view result;

    DIO_TRY(dio_cpu_allocate_rows_like(T, left));
    DIO_TRY(dio_view_read(&result, T, DIO_HOST));
    for (int64_t row = 0; row < U->stored_rows; row++) {
        rows[row] = dio_matrix_shape(T->type, 1, T->column_count);
        rows[row].iso = T->iso;
        DIO_TRY(
            push_row(job, &rows[row], row, count_terms(job, U->offsets[row], U->offsets[row + 1])));
        result.offsets[row] = rows[row].entry_count;
    }
    DIO_TRY(
        dio_matrix_allocate_entries(T, DIO_HOST, dio_prefix_sum(result.offsets, U->stored_rows)));
    DIO_TRY(dio_view_read(&result, T, DIO_HOST));
    for (int64_t row = 0; row < U->stored_rows; row++) {
        const dio_view part = dio_view_of(&rows[row], DIO_HOST);
        dio_copy((char *)result.indices + result.offsets[row] * dio_index_size(T), part.indices,
                 part.entry_count * dio_index_size(T));
        dio_copy(dio_value_at(&result, result.offsets[row]), part.values,
                 part.entry_count * job->factors.size);
    }

cleanup:
    for (int64_t row = 0; row < U->stored_rows; row++)
        dio_matrix_release(&rows[row]);
    return info;
}

GrB_Info dio_cpu_push(DIO_UNUSED const dio_backend *cpu, dio_matrix *T, const dio_matrix *U,
                      const dio_matrix *B, const dio_product *product, int64_t budget,
                      int64_t *work)
{
    GrB_Info info = GrB_SUCCESS;
    push_job job = {0};

    DIO_TRY(dio_factors_open(&job.factors, T, U, B, product));
    DIO_TRY(dio_factors_locate_rows(&job.factors));
    *work = count_terms(&job, 0, U->entry_count);
    if (*work > budget) {
        info = DIO_OVER_BUDGET;
    } else if (U->row_count == 1) {
        DIO_TRY(push_row(&job, T, 0, *work));
        DIO_TRY(dio_matrix_close_row(T));
    } else if (U->stored_rows <= MOST_ROWS && *work >= TERMS_PER_ROW * U->stored_rows) {
        DIO_TRY(push_rows(&job, T, U));
    } else {
        DIO_TRY(dio_cpu_product(&dio_cpu_backend, T, U, B, product));
    }

cleanup:
    dio_factors_release(&job.factors);
    return info;
}
