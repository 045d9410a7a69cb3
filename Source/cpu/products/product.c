/* The product of two compressed matrices, row by row: one pass counts, and a second one sums. */
#include "core/memory.h"
#include "core/trace.h"
#include "cpu/kernels.h"
#include "cpu/products/masked_product.h"
#include "cpu/products/products.h"
#include "cpu/products/race.h"
#include "cpu/products/semiring/accumulator.h"
#include "cpu/support/locate.h"
#include "cpu/support/search.h"

enum {
    STEPS_PER_TERM = 4,
    LONG_RUN = 16,        /* a row of B this long is multiplied in place, not listed */
    HUGE_RESULT = 1 << 28 /* from this size on, check that the result can fit */
};

typedef struct {
    dio_factors factors;
    dio_view T; /* its offsets first hold the work of each row, and then its entry count */
    dio_accumulator *accumulators; /* by thread */
    int64_t *first_rows;           /* by task */
    dio_span *windows;             /* by task, or null: the columns that its rows can have */

    /* What is known before any row is formed. */
    _Atomic int64_t most_terms;    /* in one row */
    _Atomic int64_t least_entries; /* without a mask, a row has at least those of its longest run */
} product_job;

static void estimate_share(void *context, dio_task task)
{
    product_job *job = context;
    const dio_view *A = &job->factors.A;
    int64_t most_terms = 0, least_entries = 0;
    for (int64_t row = task.begin; row < task.end; row++) {
        int64_t terms = 0, longest = 0;
        for (int64_t a = A->offsets[row]; a < A->offsets[row + 1]; a++) {
            const dio_run run = dio_run_of(&job->factors, a);
            terms += run.end - run.begin;
            longest = dio_max(longest, run.end - run.begin);
        }
        job->T.offsets[row] = terms + A->offsets[row + 1] - A->offsets[row];
        most_terms = dio_max(most_terms, terms);
        least_entries += longest;
    }
    job->least_entries += least_entries;
    for (int64_t known = job->most_terms; known < most_terms;)
        atomic_compare_exchange_weak(&job->most_terms, &known, most_terms);
}

/* Fails at once if the result cannot fit in memory. Counting its entries could take hours. */
static GrB_Info check_that_it_fits(const dio_matrix *T, const dio_mask_view *mask,
                                   int64_t least_entries)
{
    if (mask->exists)
        least_entries = mask->complemented ? least_entries - mask->matrix.entry_count : 0;
    if (least_entries < HUGE_RESULT)
        return GrB_SUCCESS;
    void *room = dio_malloc(least_entries, dio_index_size(T) + (T->iso ? 0 : T->type->size));
    dio_free(room);
    return room ? GrB_SUCCESS
                : DIO_FAIL(GrB_OUT_OF_MEMORY,
                           "no host memory for a product of at least %" PRId64 " entries",
                           least_entries);
}

static void window_share(void *context, dio_task task)
{
    const product_job *job = context;
    const dio_view *A = &job->factors.A, *B = &job->factors.B;
    const int64_t end = A->offsets[job->first_rows[task.number + 1]];
    dio_span window = {B->column_count, 0};
    for (int64_t a = A->offsets[job->first_rows[task.number]]; a < end; a++) {
        const dio_run run = dio_run_of(&job->factors, a);
        if (run.begin < run.end)
            window = (dio_span){dio_min(window.begin, dio_column_at(B, run.begin)),
                                dio_max(window.end, dio_column_at(B, run.end - 1) + 1)};
        if (window.end - window.begin > B->column_count / 2) {
            window = (dio_span){0, B->column_count};
            break;
        }
    }
    job->windows[task.number] = window;
}

/* How many columns an accumulator needs. In a banded product that is far fewer than all. */
static int64_t choose_width(product_job *job, dio_tasks tasks, dio_span *windows)
{
    const dio_view *B = &job->factors.B;
    if (tasks.count == 1 || B->wide)
        return B->column_count;
    job->windows = windows;
    dio_run_tasks(tasks, window_share, job);
    int64_t width = 1;
    for (int number = 0; number < tasks.count; number++)
        width = dio_max(width, windows[number].end - windows[number].begin);
    return width;
}

static dio_accumulator *accumulator_for(const product_job *job, dio_task task)
{
    dio_accumulator *accumulator = &job->accumulators[task.thread];
    if (job->windows && !accumulator->hashed)
        accumulator->row.first_column = (int32_t)job->windows[task.number].begin;
    return accumulator;
}

static void add_row(const dio_factors *factors, dio_accumulator *accumulator, dio_terms *terms,
                    int64_t row)
{
    const int64_t end = factors->A.offsets[row + 1], i = dio_row_name(&factors->A, row);
    for (int64_t a = factors->A.offsets[row]; a < end; a += DIO_RUN_BATCH) {
        dio_run runs[DIO_RUN_BATCH];
        const int count = (int)dio_min(DIO_RUN_BATCH, end - a);
        int64_t term_count = 0;
        for (int r = 0; r < count; r++) {
            dio_prefetch_run(factors, a + r, terms != NULL);
            runs[r] = dio_run_of(factors, a + r);
            term_count += runs[r].end - runs[r].begin;
        }
        if (a == factors->A.offsets[row])
            dio_accumulator_expect(accumulator, term_count * ((end - a) / DIO_RUN_BATCH + 1),
                                   terms != NULL);
        dio_accumulator_add(accumulator, terms, i, runs, count);
    }
}

/* If a row of A has one entry and there is no mask, its product is just a scaled row of B. */
static bool is_single(const dio_factors *factors, int64_t row)
{
    return factors->A.offsets[row + 1] - factors->A.offsets[row] == 1 && !factors->mask.exists;
}

static void count_share(void *context, dio_task task)
{
    const product_job *job = context;
    const dio_factors *factors = &job->factors;
    dio_accumulator *accumulator = accumulator_for(job, task);
    for (int64_t row = job->first_rows[task.number]; row < job->first_rows[task.number + 1];
         row++) {
        if (factors->A.offsets[row] == factors->A.offsets[row + 1]) {
            job->T.offsets[row] = 0;
        } else if (is_single(factors, row)) {
            const dio_run run = dio_run_of(factors, factors->A.offsets[row]);
            job->T.offsets[row] = run.end - run.begin;
        } else {
            add_row(factors, accumulator, NULL, row);
            job->T.offsets[row] =
                dio_accumulator_finish(accumulator, dio_row_name(&factors->A, row), false);
        }
    }
}

static void scale_row(const product_job *job, dio_terms *terms, int64_t row)
{
    const dio_factors *factors = &job->factors;
    const dio_run run = dio_run_of(factors, factors->A.offsets[row]);
    const int64_t i = dio_row_name(&factors->A, row), shift = job->T.offsets[row] - run.begin;
    const size_t index_size = job->T.wide ? 8 : 4;
    dio_prefetch_run(factors, run.a, true);
    memcpy((char *)job->T.indices + (run.begin + shift) * index_size,
           (const char *)factors->B.indices + run.begin * index_size,
           (run.end - run.begin) * index_size);
    if (!factors->size)
        return;
    dio_terms_set_sums(terms, job->T.values);
    int64_t b = run.begin;
    for (int64_t count; run.end - b >= LONG_RUN && !factors->positional; b += count) {
        count = dio_min(run.end - b, DIO_BATCH);
        dio_evaluate(&terms->evaluator, job->T.values,
                     &(dio_operand_places){.count = count,
                                           .z = dio_run_from(b + shift),
                                           .x = dio_repeated_place(run.a),
                                           .y = dio_run_from(b)});
    }
    for (; b < run.end; b++)
        dio_terms_add(terms, run.a, b, b + shift, true, i, dio_column_at(&factors->B, b));
}

static void sum_share(void *context, dio_task task)
{
    const product_job *job = context;
    const dio_factors *factors = &job->factors;
    dio_accumulator *accumulator = accumulator_for(job, task);
    dio_terms *terms = dio_terms_open(factors, task.thread, NULL);
    for (int64_t row = job->first_rows[task.number]; row < job->first_rows[task.number + 1];
         row++) {
        if (job->T.offsets[row] == job->T.offsets[row + 1])
            continue;
        if (is_single(factors, row)) {
            scale_row(job, terms, row);
            continue;
        }
        add_row(factors, accumulator, terms, row);
        if (terms->count > 0 && terms->sums == accumulator->row.sums)
            dio_terms_flush(terms);
        const int64_t count =
            dio_accumulator_finish(accumulator, dio_row_name(&factors->A, row), true);
        dio_accumulator_write(accumulator, count, &job->T, job->T.offsets[row]);
    }
    dio_terms_flush(terms);
}

static GrB_Info multiply_by_rows(dio_matrix *T, product_job *job, const dio_matrix *A)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_factors *factors = &job->factors;
    const int64_t rows = A->stored_rows;
    int64_t first_rows[DIO_MAX_TASKS + 1];
    dio_span windows[DIO_MAX_TASKS];
    int opened = 0;

    DIO_TRY(dio_cpu_allocate_rows_like(T, A));
    job->T = dio_view_of(T, DIO_HOST);
    job->first_rows = first_rows;

    dio_tasks tasks = dio_tasks_for(rows, (double)(rows + A->entry_count));
    dio_run_tasks(tasks, estimate_share, job);
    DIO_TRY(check_that_it_fits(T, &factors->mask, job->least_entries));

    const int64_t work = dio_prefix_sum(job->T.offsets, rows);
    tasks = dio_uneven_tasks(work, (double)work * STEPS_PER_TERM);
    tasks.threads = (int)dio_min(tasks.threads, rows);
    for (int number = 0; number < tasks.count; number++)
        first_rows[number] =
            dio_first_segment_from(job->T.offsets, rows, dio_task_begin(tasks, number));
    first_rows[tasks.count] = rows;

    const int64_t width = choose_width(job, tasks, windows);
    const bool hashed =
        dio_accumulator_hashes(factors, (double)width * tasks.threads, (double)work);
    DIO_TRY(dio_terms_reserve(&job->factors, tasks.threads));
    DIO_TRY(DIO_NEW(job->accumulators, tasks.threads));
    for (; opened < tasks.threads; opened++)
        DIO_TRY(dio_accumulator_open(&job->accumulators[opened], factors, hashed, 0,
                                     hashed ? T->column_count : width, job->most_terms));
    DIO_TRACE("%s, %s loops", hashed ? "hash" : "dense",
              dio_loops_name(hashed ? NULL : factors->fused));

    DIO_TRY(dio_race_tasks(factors->referee, tasks, count_share, job));
    DIO_TRY(dio_matrix_allocate_entries(T, DIO_HOST, dio_prefix_sum(job->T.offsets, rows)));
    job->T = dio_view_of(T, DIO_HOST);
    DIO_TRY(dio_race_tasks(factors->referee, tasks, sum_share, job));

cleanup:
    while (opened > 0)
        dio_accumulator_close(&job->accumulators[--opened]);
    dio_free(job->accumulators);
    job->first_rows = NULL;
    job->windows = NULL;
    return info;
}

/* ---- A diagonal factor ---- */

/* Whether D has the entries of its diagonal and no others. It is checked only if that costs less
 * than a pass over the other factor. */
static bool is_diagonal(const dio_view *D, const dio_view *other)
{
    const int64_t n = D->row_count;
    if (D->column_count != n || D->entry_count != n || D->stored_rows != n ||
        n > other->entry_count)
        return false;
    for (int64_t k = 0; k < n; k++)
        if (D->offsets[k] != k || dio_column_at(D, k) != k)
            return false;
    return true;
}

typedef struct {
    const dio_factors *factors;
    bool left; /* A is the diagonal one */
    dio_view T;
} scaling_job;

static void scale_share(void *context, dio_task task)
{
    const scaling_job *job = context;
    const dio_factors *factors = job->factors;
    const dio_view *T = &job->T;
    int64_t i[DIO_BATCH], j[DIO_BATCH];
    dio_evaluator evaluator;
    dio_evaluator_open(&evaluator, &factors->evaluation, task.thread, dio_source_of(&factors->A),
                       dio_source_of(&factors->B));
    for (int64_t begin = task.begin; begin < task.end; begin += DIO_BATCH) {
        const int64_t count = dio_min(DIO_BATCH, task.end - begin);
        if (job->left || factors->positional)
            dio_entry_rows(i, T, begin, count);
        for (int64_t t = 0; t < count && factors->positional; t++)
            j[t] = dio_column_at(T, begin + t);
        const dio_places entries = dio_run_from(begin);
        const dio_places columns = dio_places_after((dio_places){0, T->indices, T->wide}, begin);
        dio_evaluate(&evaluator, T->values,
                     job->left
                         ? &(dio_operand_places){count, entries, dio_listed(i), entries, i, i, i, j}
                         : &(dio_operand_places){count, entries, entries, columns, i, j, j, j});
    }
}

/* T shares the structure of the factor that is `scaled`. */
static GrB_Info scale(dio_matrix *T, const dio_factors *factors, const dio_matrix *scaled,
                      bool left)
{
    DIO_TRACE("diagonal");
    dio_matrix_share_structure(T, scaled);
    DIO_CHECK(dio_matrix_allocate_values(T, DIO_HOST));
    if (!T->iso)
        dio_run_items(T->entry_count, scale_share,
                      &(scaling_job){factors, left, dio_view_of(T, DIO_HOST)});
    return GrB_SUCCESS;
}

GrB_Info dio_cpu_product(DIO_UNUSED const dio_backend *cpu, dio_matrix *T, const dio_matrix *A,
                         const dio_matrix *B, const dio_product *product)
{
    GrB_Info info = GrB_SUCCESS;
    product_job job = {0};
    dio_factors *factors = &job.factors;
    const dio_mask mask = product->mask;

    DIO_TRY(dio_factors_open(factors, T, A, B, product));
    if (!mask.matrix && is_diagonal(&factors->A, &factors->B)) {
        DIO_TRY(scale(T, factors, B, true));
    } else if (!mask.matrix && is_diagonal(&factors->B, &factors->A)) {
        DIO_TRY(scale(T, factors, A, false));
    } else {
        DIO_TRY(dio_factors_locate_rows(factors));
        if (mask.matrix && !mask.complemented && !dio_is_dense(mask.matrix))
            DIO_TRY(dio_cpu_multiply_within_mask(T, factors, mask.matrix, false));
        else
            DIO_TRY(multiply_by_rows(T, &job, A));
    }

cleanup:
    dio_factors_release(factors);
    return info;
}
