/* A product at the entries of a compressed mask, each of which has a slot for its sum.
 *
 * A * B' is a dot product for each entry. A * B runs through the rows of B that a row of A meets,
 * and finds what each shares with the mask's row. */
#include "cpu/products/masked_product.h"

#include "core/memory.h"
#include "core/trace.h"
#include "cpu/entrywise/keep.h"
#include "cpu/products/products.h"
#include "cpu/products/race.h"
#include "cpu/products/semiring/intersection.h"
#include "cpu/products/semiring/terms.h"
#include "cpu/support/search.h"

/* A row of B is prefetched this many entries of the mask before it is used. */
enum { LOOK_AHEAD = 8 };

typedef struct {
    const dio_factors *factors;
    char *sums;
    uint8_t *found;
    dio_workspace **workspaces; /* by thread; null where rows are not marked */
    bool positions;             /* those in a held row matter */
    dio_keep keep;
} masked_job;

/* Prefetches the rows of B that later entries of the mask will need. */
DIO_INLINE void prefetch_rows(const dio_factors *factors, int64_t place)
{
    const dio_view *B = &factors->B, *M = &factors->mask.matrix;
    if (B->format == DIO_SPARSE && place + 2 * LOOK_AHEAD < M->entry_count) {
        __builtin_prefetch(B->offsets + dio_column_at(M, place + 2 * LOOK_AHEAD));
        __builtin_prefetch((const char *)B->indices +
                           B->offsets[dio_column_at(M, place + LOOK_AHEAD)] * (B->wide ? 8 : 4));
    }
    if (B->format == DIO_FULL && place + LOOK_AHEAD < M->entry_count)
        __builtin_prefetch(dio_value_at(B, dio_column_at(M, place + LOOK_AHEAD) * B->column_count));
}

/* The row of B for the mask's entry at `place`. */
DIO_INLINE dio_span row_for(const dio_factors *factors, int64_t place)
{
    prefetch_rows(factors, place);
    return dio_span_of(&factors->B, dio_column_at(&factors->mask.matrix, place));
}

/* For sums that need no values: counts, or only whether there is a term. */
static void count_dots(const masked_job *job, dio_intersection *intersection, dio_span entries)
{
    const dio_factors *factors = job->factors;
    for (int64_t place = entries.begin; place < entries.end; place++) {
        const int64_t count = dio_intersection_count(intersection, row_for(factors, place),
                                                     entries.end - place, !factors->size);
        job->found[place] = count > 0;
        if (!factors->size)
            continue;
        const dio_type *type = factors->evaluation.result_type;
        if (type->code == DIO_INT64 || type->code == DIO_UINT64)
            ((int64_t *)job->sums)[place] = count;
        else
            dio_cast(job->sums + place * type->size, type, &count, &dio_types[DIO_INT64], 1);
    }
}

DIO_INLINE bool sum_dot(dio_terms *terms, const dio_intersection *intersection, dio_pair *pair,
                        int64_t place, int64_t i, int64_t j)
{
    bool found = false;
    while (dio_pair_is_open(pair)) {
        const int count = dio_intersection_list(intersection, pair, terms->a + terms->count,
                                                terms->b + terms->count, terms->batch);
        if (count == 0)
            continue;
        dio_terms_add_group(terms, count, place, !found, i, j);
        found = true;
        if (dio_pair_is_open(pair) &&
            dio_terms_reach_terminal(terms, place, pair->other.end - pair->other.begin))
            break;
    }
    return found;
}

/* Whether both factors are full, need no cast, and have rows so short that several fit in a
 * batch. */
static bool has_short_full_rows(const dio_terms *terms)
{
    const dio_factors *factors = terms->factors;
    const dio_view *A = &factors->A, *B = &factors->B;
    const dio_function f = factors->evaluation.f;
    return A->format == DIO_FULL && B->format == DIO_FULL && !A->iso && !B->iso && factors->size &&
           !factors->positional && A->column_count <= terms->batch &&
           A->type == dio_function_x(f) && B->type == dio_function_y(f);
}

static void dot_short_full_rows(const masked_job *job, dio_terms *terms, int64_t i,
                                dio_span entries)
{
    const dio_factors *factors = job->factors;
    const int64_t width = factors->A.column_count, most = DIO_TERM_BATCHES * terms->batch / width;
    dio_batch batch = {.count = width, .x = dio_value_at(&factors->A, i * width)};
    terms->starts[0] = 0;
    for (int64_t first = entries.begin; first < entries.end; first += most) {
        const int64_t count = dio_min(most, entries.end - first);
        for (int64_t t = 0; t < count; t++) {
            prefetch_rows(factors, first + t);
            batch.y =
                dio_value_at(&factors->B, dio_column_at(&factors->mask.matrix, first + t) * width);
            batch.z = terms->products + t * width * factors->size;
            dio_function_run(factors->evaluation.f, &batch);
            terms->starts[t + 1] = (int32_t)((t + 1) * width);
        }
        factors->add->fold_segments(factors->add, job->sums + first * factors->size,
                                    terms->products, terms->starts, count);
    }
    memset(job->found + entries.begin, true, entries.end - entries.begin);
}

/* For the mask's `entries` in row i, where a factor is dense. `held` is that row of A. */
static void dot_with_dense(const masked_job *job, dio_terms *terms, int64_t i, dio_span held,
                           dio_span entries)
{
    const dio_factors *factors = job->factors;
    const dio_view *A = &factors->A, *B = &factors->B, *M = &factors->mask.matrix;
    const dio_fused_loops *fused = A->offsets ? NULL : factors->fused;
    if (fused && B->format == DIO_SPARSE && !B->wide && !M->wide) {
        const int count = (int)(entries.end - entries.begin);
        fused->dot(&(dio_dots){.x = dio_fused_row(factors->x, A, i),
                               .y = factors->y,
                               .present = dio_present_in_row(A, i),
                               .offsets = B->offsets,
                               .indices = B->indices,
                               .rows = (const int32_t *)M->indices + entries.begin,
                               .row_count = count,
                               .packed = true,
                               .sums = job->sums + entries.begin * factors->size,
                               .found = memset(job->found + entries.begin, 0, count)});
        return;
    }
    const bool arrays = fused && A->format == DIO_FULL && B->format == DIO_FULL &&
                        dio_fused_is_array(factors->x) && dio_fused_is_array(factors->y);
    if (!arrays && has_short_full_rows(terms)) {
        dot_short_full_rows(job, terms, i, entries);
        return;
    }
    for (int64_t place = entries.begin; place < entries.end; place++) {
        const int64_t j = dio_column_at(M, place);
        const dio_span span = A->offsets ? held : row_for(factors, place);
        if (arrays)
            fused->full_dot(job->sums + place * factors->size,
                            dio_fused_row(factors->x, A, i).values,
                            dio_fused_row(factors->y, B, j).values, A->column_count);
        job->found[place] =
            arrays ||
            dio_terms_add_dot(terms, &(dio_dense_dot){i, j, span.begin, span.end, place, true});
    }
}

static void dot_share(void *context, dio_task task)
{
    const masked_job *job = context;
    const dio_factors *factors = job->factors;
    const dio_view *A = &factors->A, *B = &factors->B, *M = &factors->mask.matrix;
    dio_intersection intersection =
        dio_intersection_of(A, B, job->workspaces[task.thread], job->positions);
    dio_terms *terms = dio_terms_open(factors, task.thread, job->sums);

    for (int64_t row = dio_row_of(M, task.begin), place = task.begin; place < task.end; row++) {
        const int64_t i = dio_row_name(M, row), end = dio_min(M->offsets[row + 1], task.end);
        if (place == end)
            continue;
        const dio_span held = dio_span_of(A, i);
        dio_intersection_hold(&intersection, held);
        if (held.begin == held.end) {
            memset(job->found + place, 0, end - place);
        } else if (!A->offsets || !B->offsets) {
            dot_with_dense(job, terms, i, held, (dio_span){place, end});
        } else if (!job->positions) {
            count_dots(job, &intersection, (dio_span){place, end});
        } else {
            for (; place < end; place++) {
                dio_pair pair;
                dio_intersection_pair(&intersection, &pair, row_for(factors, place), end - place);
                job->found[place] =
                    sum_dot(terms, &intersection, &pair, place, i, dio_column_at(M, place));
            }
        }
        place = end;
    }
    dio_intersection_hold(&intersection, (dio_span){0});
    dio_terms_flush(terms);
}

DIO_INLINE void add_run(const masked_job *job, dio_terms *terms, dio_intersection *intersection,
                        dio_run run, int64_t runs_left, int64_t i, int64_t scratch[2][DIO_BATCH])
{
    const dio_factors *factors = job->factors;
    dio_pair pair;
    dio_intersection_pair(intersection, &pair, (dio_span){run.begin, run.end}, runs_left);
    while (dio_pair_is_open(&pair)) {
        int64_t *places = scratch[0], *b = scratch[1];
        const int count = dio_intersection_list(intersection, &pair, places, b, DIO_BATCH);
        for (int t = 0; t < count; t++) {
            if (factors->size)
                dio_terms_add(terms, run.a, b[t], places[t], !job->found[places[t]], i,
                              dio_column_at(&factors->B, b[t]));
            job->found[places[t]] = true;
        }
    }
}

/* A task takes the rows of the mask that start in its share. */
static void row_share(void *context, dio_task task)
{
    const masked_job *job = context;
    const dio_factors *factors = job->factors;
    const dio_view *M = &factors->mask.matrix;
    dio_intersection intersection =
        dio_intersection_of(M, &factors->B, job->workspaces[task.thread], true);
    int64_t scratch[2][DIO_BATCH] = {{0}};
    dio_terms *terms = dio_terms_open(factors, task.thread, job->sums);

    for (int64_t row = dio_first_segment_from(M->offsets, M->stored_rows, task.begin);
         M->offsets[row] < task.end; row++) {
        const dio_span held = {M->offsets[row], M->offsets[row + 1]};
        if (held.begin == held.end)
            continue;
        const int64_t i = dio_row_name(M, row);
        const dio_span entries = dio_span_of(&factors->A, i);
        memset(job->found + held.begin, 0, held.end - held.begin);
        dio_intersection_hold(&intersection, held);
        for (int64_t a = entries.begin; a < entries.end; a++) {
            dio_prefetch_run(factors, a, false);
            add_run(job, terms, &intersection, dio_run_of(factors, a), entries.end - a, i, scratch);
        }
    }
    dio_intersection_hold(&intersection, (dio_span){0});
    dio_terms_flush(terms);
}

static void flag_share(void *context, dio_task task)
{
    const masked_job *job = context;
    const int64_t count = job->factors->mask.matrix.entry_count;
    for (int64_t begin = task.begin * DIO_BATCH; begin < task.end * DIO_BATCH; begin += DIO_BATCH)
        *dio_keep_batch(&job->keep, begin) =
            dio_flags_of(job->found, dio_run_from(begin), dio_min(DIO_BATCH, count - begin));
}

/* Gives T the slots that have a sum. */
static GrB_Info keep_found(dio_matrix *T, const dio_matrix *slots, masked_job *job)
{
    const int64_t count = slots->entry_count;
    GrB_Info info = dio_keep_open(&job->keep, count);
    if (info == GrB_SUCCESS) {
        dio_run_tasks(dio_tasks_for(dio_divide_up(count, DIO_BATCH), (double)count / 8), flag_share,
                      job);
        dio_keep_count(&job->keep);
        info = dio_keep_compress(T, slots, &job->keep);
    }
    dio_keep_release(&job->keep);
    return info;
}

/* The expected length of a row that a product meets. It is above the mean, since a graph's long
 * rows are also met most often. */
static double row_length(const dio_view *A)
{
    return A->offsets ? 2.0 * (double)A->entry_count / (double)A->stored_rows + 1
                      : (double)A->column_count;
}

GrB_Info dio_cpu_multiply_within_mask(dio_matrix *T, dio_factors *factors, const dio_matrix *mask,
                                      bool dots)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_view *A = &factors->A, *B = &factors->B;
    dio_workspace *workspaces[DIO_MAX_TASKS];
    masked_job job = {.factors = factors,
                      .workspaces = workspaces,
                      .positions = !dots || (factors->size && !dio_factors_only_count(factors))};
    dio_matrix slots = dio_matrix_shape(T->type, T->row_count, T->column_count);
    int taken = 0;

    slots.iso = T->iso;
    slots.values = dio_buffer_share(T->values);
    dio_matrix_share_structure(&slots, mask);
    DIO_TRY(dio_matrix_allocate_values(&slots, DIO_HOST));
    job.sums = dio_buffer_data(slots.values, DIO_HOST);
    DIO_TRY(DIO_NEW(job.found, mask->entry_count));

    const double work = (double)(dots ? mask->entry_count : mask->entry_count + A->entry_count) *
                        (row_length(B->offsets ? B : A) + 4);
    const dio_tasks tasks = dio_uneven_tasks(mask->entry_count, work);
    const double words = (double)B->column_count * tasks.threads / (job.positions ? 1 : 32);
    const bool marks = A->offsets && B->offsets && dio_factors_justify_dense(factors, words, work);
    DIO_TRY(dio_terms_reserve(factors, tasks.threads));
    for (; taken < tasks.threads; taken++) {
        workspaces[taken] = NULL;
        if (marks)
            DIO_TRY(dio_intersection_take_workspace(&workspaces[taken], B->column_count,
                                                    job.positions));
    }
    DIO_TRACE("%s, %s%s", dots ? "dots" : "rows within the mask", marks ? "marking" : "no marking",
              job.positions ? "" : ", counting");

    DIO_TRY(dio_race_tasks(factors->referee, tasks, dots ? dot_share : row_share, &job));
    DIO_TRY(keep_found(T, &slots, &job));

cleanup:
    while (taken > 0)
        dio_workspace_return(workspaces[--taken], factors->workspace_owner);
    dio_free(job.found);
    dio_matrix_release(&slots);
    return info;
}

GrB_Info dio_cpu_masked_product(DIO_UNUSED const dio_backend *cpu, dio_matrix *T,
                                const dio_matrix *A, const dio_matrix *B,
                                const dio_product *product)
{
    dio_factors factors = {0};
    GrB_Info info = dio_factors_open(&factors, T, A, B, product);
    if (info == GrB_SUCCESS)
        info = dio_cpu_multiply_within_mask(T, &factors, product->mask.matrix, true);
    dio_factors_release(&factors);
    return info;
}
