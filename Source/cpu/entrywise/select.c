/* Keeping the entries that pass a test and a mask. */
#include "algebra/band.h"
#include "core/memory.h"
#include "core/trace.h"
#include "cpu/entrywise/keep.h"
#include "cpu/kernels.h"
#include "cpu/layout/segments.h"
#include "cpu/support/evaluate.h"
#include "cpu/support/locate.h"
#include "cpu/support/mask.h"
#include "cpu/support/simd.h"

/* From this mean length on, copying a row's run costs less than a bit for each entry. */
enum { LONG_ROW = 8 };

typedef struct {
    dio_view A;
    dio_keep *keep;
    dio_band band;
    dio_segments segments;
    dio_evaluation evaluation;
    dio_source y;
    dio_mask_view mask;
    bool tested; /* the bits hold the test's verdicts */
} select_job;

DIO_INLINE void flip_bits(uint64_t *bits, uint64_t begin, uint64_t end)
{
    /* Flipping a word from `begin` on and again from `end` on leaves just the bits between flipped.
     * Words in between flip whole. */
    bits[begin / 64] ^= UINT64_MAX << begin % 64;
    for (uint64_t w = begin / 64 + 1; w <= end / 64; w++)
        bits[w] = ~bits[w];
    bits[end / 64] ^= UINT64_MAX << end % 64;
}

/* The first slot in [begin, end) of row i whose column is at least j. */
DIO_INLINE int64_t first_from(const dio_view *A, int64_t i, int64_t begin, int64_t end, int64_t j)
{
    if (j <= 0 || j >= A->column_count)
        return j <= 0 ? begin : end;
    if (!A->indices)
        return dio_max(begin, dio_min(i * A->column_count + j, end));
    return dio_search_row(A, begin, end, j);
}

/* Narrows slots [*begin, *end) of row i to those inside the band. */
DIO_INLINE void clip(int64_t *begin, int64_t *end, const dio_view *A, dio_band b, int64_t i)
{
    const int64_t low = b.low + b.row_weight * i, high = b.high + b.row_weight * i, first = *begin;
    if (b.column_weight) {
        *begin = first_from(A, i, first, *end, low);
        *end = first_from(A, i, first, *end, high + 1);
    } else if (low > 0 || high < 0) {
        *end = first;
    }
}

static void find_runs(void *context, dio_task task)
{
    const select_job *job = context;
    const dio_view A = job->A;
    const dio_band b = job->band;
    int64_t *starts = job->segments.starts, *lengths = job->segments.offsets;
    for (int64_t k = task.begin; k < task.end; k++) {
        int64_t begin = A.offsets[k], end = A.offsets[k + 1];
        clip(&begin, &end, &A, b, dio_row_name(&A, k));
        starts[k] = begin;
        lengths[k] = end - begin;
    }
}

static GrB_Info copy_band(dio_matrix *T, const dio_matrix *A, select_job *job)
{
    const int64_t row_count = A->stored_rows;
    DIO_CHECK(dio_cpu_allocate_rows_like(T, A));
    job->segments = (dio_segments){job->A, row_count, NULL, dio_buffer_data(T->offsets, DIO_HOST)};
    DIO_CHECK(DIO_NEW(job->segments.starts, row_count));
    dio_run_tasks(dio_tasks_for(row_count, LONG_ROW * (double)row_count), find_runs, job);
    dio_prefix_sum(job->segments.offsets, row_count);
    const GrB_Info info = dio_copy_segments(T, &job->segments, 0);
    dio_free(job->segments.starts);
    return info;
}

static void mark_band(void *context, dio_task task)
{
    const select_job *job = context;
    const dio_view A = job->A;
    const dio_band b = job->band;
    int64_t k = A.offsets ? dio_row_of(&A, task.begin) : task.begin / A.column_count;

    for (int64_t begin = task.begin; begin < task.end; begin += DIO_BATCH) {
        const int64_t count = dio_batch_from(begin, task);
        uint64_t bits[DIO_FLAG_WORDS + 1] = {0};
        for (int64_t slot = begin; slot < begin + count;) {
            const int64_t row_end = A.offsets ? A.offsets[k + 1] : (k + 1) * A.column_count;
            const int64_t stop = dio_min(row_end, begin + count);
            int64_t end = stop;
            clip(&slot, &end, &A, b, dio_row_name(&A, k));
            flip_bits(bits, slot - begin, end - begin);
            k += stop == row_end;
            slot = stop;
        }
        dio_flags inside;
        memcpy(&inside, bits, sizeof inside);
        const dio_flags present = dio_flags_of(A.present, dio_run_from(begin), count);
        *dio_keep_batch(job->keep, begin) =
            b.outside ? dio_flags_and_not(present, inside) : dio_flags_and(present, inside);
    }
}

/* The same entry by entry, which for short rows costs less than a search in each. */
DIO_VECTORISED static void test_band(void *context, dio_task task)
{
    const select_job *job = context;
    const dio_band b = job->band;
    for (int64_t begin = task.begin; begin < task.end; begin += DIO_BATCH) {
        const int64_t count = dio_batch_from(begin, task);
        const int32_t *columns = (const int32_t *)job->A.indices + begin;
        int64_t rows[DIO_BATCH];
        uint8_t passes[DIO_BATCH];
        dio_entry_rows(rows, &job->A, begin, count);
        for (int64_t n = 0; n < count; n++) {
            const int64_t diagonal = (columns[n] & -b.column_weight) - (rows[n] & -b.row_weight);
            passes[n] = ((diagonal >= b.low) & (diagonal <= b.high)) != b.outside;
        }
        *dio_keep_batch(job->keep, begin) = dio_flags_of(passes, dio_run_from(0), count);
    }
}

static void mark_passing(void *context, dio_task task)
{
    const select_job *job = context;
    dio_evaluator evaluator;
    dio_evaluator_open(&evaluator, &job->evaluation, task.thread, dio_source_of(&job->A), job->y);

    for (int64_t begin = task.begin; begin < task.end; begin += DIO_BATCH) {
        const int64_t count = dio_batch_from(begin, task);
        uint8_t passes[DIO_BATCH];
        dio_operand_places step = {.count = count, .x = dio_run_from(begin)};
        dio_selection present;
        if (job->A.present) {
            dio_select_flagged(&present, dio_flags_of(job->A.present, step.x, count));
            step.count = present.count;
            step.x = dio_selected_from(&present, begin);
            step.z = dio_selected_from(&present, 0);
            memset(passes, 0, sizeof passes);
        }
        dio_evaluate_at(&evaluator, passes, &step, &job->A, step.x);
        *dio_keep_batch(job->keep, begin) = dio_flags_of(passes, dio_run_from(0), count);
    }
}

static void mark_admitted(void *context, dio_task task)
{
    const select_job *job = context;
    for (int64_t begin = task.begin; begin < task.end; begin += DIO_BATCH) {
        const int64_t count = dio_batch_from(begin, task);
        dio_flags *kept = dio_keep_batch(job->keep, begin);
        dio_match match;
        dio_look_up(&match, &job->mask.matrix, &job->A, begin, count);
        *kept = dio_flags_and(
            job->tested ? *kept : dio_flags_of(job->A.present, dio_run_from(begin), count),
            dio_mask_flags(&job->mask, match.positions, match.present, count));
    }
}

GrB_Info dio_cpu_select(DIO_UNUSED const dio_backend *cpu, dio_matrix *T, const dio_matrix *A,
                        dio_function test, const void *y, dio_mask mask)
{
    GrB_Info info = GrB_SUCCESS;
    const int64_t slot_count = dio_slot_count(A);
    const dio_tasks tasks = dio_tasks_in_batches(slot_count, (double)slot_count);
    dio_keep keep;
    select_job job = {.keep = &keep, .tested = test.op};

    DIO_CHECK(dio_view_read(&job.A, A, DIO_HOST));
    const bool banded = test.op && dio_band_of(&job.band, test, y);
    const bool short_rows = !dio_is_dense(A) && A->entry_count / LONG_ROW < A->stored_rows;
    const bool searches = banded && (!short_rows || job.A.wide);
    if (searches)
        DIO_TRACE("select by a search in each row");
    if (banded && !mask.matrix && !job.band.outside && !dio_is_dense(A) && !short_rows)
        return copy_band(T, A, &job);

    DIO_TRY(dio_keep_open(&keep, slot_count));
    if (banded) {
        dio_run_tasks(tasks, searches ? mark_band : test_band, &job);
    } else if (test.op) {
        job.y = (dio_source){dio_function_y(test), y, true};
        DIO_TRY(dio_evaluation_prepare(&job.evaluation, test, &dio_types[DIO_BOOL], tasks.threads));
        dio_run_tasks(tasks, mark_passing, &job);
    }
    if (mask.matrix) {
        DIO_TRY(dio_mask_read(&job.mask, mask));
        dio_run_tasks(tasks, mark_admitted, &job);
    }
    dio_keep_count(&keep);
    DIO_TRY(dio_keep_entries(T, A, &keep));

cleanup:
    dio_evaluation_release(&job.evaluation);
    dio_keep_release(&keep);
    return info;
}
