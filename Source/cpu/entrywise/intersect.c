/* Combining two matrices where both have an entry. */
#include "core/memory.h"
#include "cpu/entrywise/keep.h"
#include "cpu/kernels.h"
#include "cpu/support/evaluate.h"
#include "cpu/support/locate.h"

typedef struct {
    dio_view A, B, T;
    dio_keep *keep;
    dio_evaluation evaluation;
    int64_t *counts; /* for each task */

    /* Each batch appends its results when it finishes, so only as much memory is touched as the
     * results fill. They are put in order afterwards. */
    const char *staged;
    _Atomic int64_t staged_count;
    int64_t *staged_starts; /* for each batch; null if the results are written in order */
} intersect_job;

static void intersect_bitmaps(void *context, dio_task task)
{
    const intersect_job *job = context;
    int64_t entry_count = 0;
    for (int64_t begin = task.begin; begin < task.end; begin += DIO_BATCH) {
        const int64_t count = dio_batch_from(begin, task);
        const dio_flags both =
            dio_flags_and(dio_flags_of(job->A.present, dio_run_from(begin), count),
                          dio_flags_of(job->B.present, dio_run_from(begin), count));
        dio_flags_store(job->T.present + begin, both, count);
        entry_count += dio_count_flags(both);
    }
    job->counts[task.number] = entry_count;
}

static GrB_Info intersect_dense(dio_matrix *T, const intersect_job *job)
{
    int64_t counts[DIO_MAX_TASKS + 1];
    const int64_t place_count = dio_place_count(T);
    const dio_tasks tasks = dio_tasks_in_batches(place_count, (double)place_count / 4);
    DIO_CHECK(dio_cpu_allocate_bitmap(T, 0));
    dio_run_tasks(tasks, intersect_bitmaps,
                  &(intersect_job){
                      .A = job->A, .B = job->B, .T = dio_view_of(T, DIO_HOST), .counts = counts});
    T->entry_count = dio_prefix_sum(counts, tasks.count);
    return GrB_SUCCESS;
}

/* The one pass over both operands: it marks A's entries and computes their results. */
static void match_entries(void *context, dio_task task)
{
    intersect_job *job = context;
    dio_evaluator evaluator;
    if (!job->T.iso)
        dio_evaluator_open(&evaluator, &job->evaluation, task.thread, dio_source_of(&job->A),
                           dio_source_of(&job->B));

    for (int64_t begin = task.begin, target = begin; begin < task.end; begin += DIO_BATCH) {
        dio_match match;
        dio_selection both;
        int64_t room[DIO_BATCH];
        dio_look_up(&match, &job->B, &job->A, begin, dio_batch_from(begin, task));
        *dio_keep_batch(job->keep, begin) = match.present;
        if (job->T.iso || !dio_select_flagged(&both, match.present))
            continue;
        if (job->staged_starts)
            target = job->staged_starts[begin / DIO_BATCH] =
                atomic_fetch_add_explicit(&job->staged_count, both.count, memory_order_relaxed);
        const dio_operand_places step = {.count = both.count,
                                         .z = dio_run_from(target),
                                         .x = dio_selected_from(&both, begin),
                                         .y = dio_selected_among(&both, match.positions, room)};
        dio_evaluate_at(&evaluator, job->T.values, &step, &job->A, step.x);
        target += both.count;
    }
}

static void order_batches(void *context, dio_task task)
{
    const intersect_job *job = context;
    const size_t size = job->T.value_size;
    for (int64_t begin = task.begin; begin < task.end; begin += DIO_BATCH) {
        const int64_t target = dio_kept_before(job->keep, begin);
        const int64_t count =
            dio_kept_before(job->keep, begin + dio_batch_from(begin, task)) - target;
        if (count > 0)
            memcpy(job->T.values + target * size,
                   job->staged + job->staged_starts[begin / DIO_BATCH] * size, count * size);
    }
}

static GrB_Info unstage(dio_matrix *T, intersect_job *job, dio_tasks tasks)
{
    dio_buffer *staged = T->values, *ordered;
    DIO_CHECK(dio_buffer_new(&ordered, DIO_HOST, job->keep->kept_count, T->type->size));
    T->values = ordered;
    job->staged = job->T.values;
    job->T = dio_view_of(T, DIO_HOST);
    dio_run_tasks(tasks, order_batches, job);
    dio_buffer_release(staged);
    return GrB_SUCCESS;
}

/* Each entry of a compressed A is looked up in B. */
static GrB_Info intersect_driven(dio_matrix *T, const dio_matrix *A, dio_function f,
                                 intersect_job *job)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_tasks tasks = dio_tasks_in_batches(A->entry_count, 4 * (double)A->entry_count);
    dio_keep keep;

    DIO_TRY(dio_keep_open(&keep, A->entry_count));
    if (!T->iso) {
        DIO_TRY(dio_evaluation_prepare(&job->evaluation, f, T->type, tasks.threads));
        DIO_TRY(dio_buffer_new(&T->values, DIO_HOST, A->entry_count, T->type->size));
        /* A full B matches every entry, so there each task knows where its results go. */
        if (tasks.count > 1 && job->B.format != DIO_FULL)
            DIO_TRY(DIO_NEW(job->staged_starts, dio_divide_up(A->entry_count, DIO_BATCH)));
    }
    job->keep = &keep;
    job->T = dio_view_of(T, DIO_HOST);
    dio_run_tasks(tasks, match_entries, job);
    dio_keep_count(&keep);

    if (job->staged_starts)
        DIO_TRY(unstage(T, job, tasks));
    else if (!T->iso)
        dio_buffer_trim(T->values, keep.kept_count, T->type->size);
    DIO_TRY(dio_keep_compress(T, A, &keep));

cleanup:
    job->keep = NULL;
    dio_free(job->staged_starts);
    dio_evaluation_release(&job->evaluation);
    dio_keep_release(&keep);
    return info;
}

/* Whether to go through A's entries and look them up in B, and not the reverse. That is so if only
 * A is compressed, or if it has fewer entries. */
static bool is_the_sparser(const dio_matrix *A, const dio_matrix *B)
{
    if (dio_is_dense(A) || dio_is_dense(B))
        return A->format <= B->format;
    return A->entry_count <= B->entry_count;
}

GrB_Info dio_cpu_intersect(DIO_UNUSED const dio_backend *cpu, dio_matrix *T, const dio_matrix *A,
                           const dio_matrix *B, dio_function f)
{
    if (!is_the_sparser(A, B)) {
        const dio_matrix *first = A;
        A = B;
        B = first;
        f.swapped = !f.swapped;
    }
    intersect_job job = {0};
    DIO_CHECK(dio_view_read(&job.A, A, DIO_HOST));
    DIO_CHECK(dio_view_read(&job.B, B, DIO_HOST));

    if (dio_cpu_equal_patterns(&job.A, &job.B) ||
        (B->format == DIO_FULL && (B->iso || dio_is_dense(A))))
        dio_matrix_share_structure(T, A);
    else if (dio_is_dense(A))
        DIO_CHECK(intersect_dense(T, &job));
    else
        return intersect_driven(T, A, f, &job);
    return dio_cpu_map(T, f, dio_source_of(&job.A), dio_source_of(&job.B));
}
