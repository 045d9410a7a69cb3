/* Combining two matrices where either has an entry. */
#include "cpu/entrywise/merge.h"
#include "cpu/kernels.h"
#include "cpu/support/evaluate.h"
#include "cpu/support/flags.h"

/* For the entries of both operands and, if there are fills, for the lone ones of each. */
typedef struct {
    dio_evaluator both, lone[2];
} evaluators;

enum { EVALUATOR_COUNT = 3 };

/* One thread's. It is too large for the stack. */
typedef struct {
    evaluators evaluators;
    dio_merge_chunk chunk;
} thread_scratch;

typedef struct {
    dio_view operands[2], T;
    const void *const *fills;
    dio_evaluation evaluation;
    dio_merge merge;
    int64_t *counts; /* for each task: how many entries of T it has, or has come to */
    dio_scratch scratch;
} unite_job;

static GrB_Info prepare(unite_job *job, dio_function f, const dio_type *type, int threads)
{
    DIO_CHECK(dio_scratch_reserve(&job->scratch, threads, sizeof(thread_scratch)));
    return dio_evaluation_prepare(&job->evaluation, f, type, EVALUATOR_COUNT * threads);
}

static void open_evaluators(evaluators *e, const unite_job *job, int thread)
{
    const dio_evaluation *evaluation = &job->evaluation;
    const dio_source x = dio_source_of(&job->operands[0]), y = dio_source_of(&job->operands[1]);
    if (job->T.iso)
        return;
    thread *= EVALUATOR_COUNT;
    dio_evaluator_open(&e->both, evaluation, thread, x, y);
    if (!job->fills)
        return;
    dio_evaluator_open(&e->lone[0], evaluation, thread + 1, x,
                       (dio_source){dio_function_y(evaluation->f), job->fills[1], true});
    dio_evaluator_open(&e->lone[1], evaluation, thread + 2,
                       (dio_source){dio_function_x(evaluation->f), job->fills[0], true}, y);
}

static void write_lone(const unite_job *job, evaluators *e, int side, dio_places to,
                       dio_places from, int64_t count)
{
    const dio_view *operand = &job->operands[side];
    if (job->fills)
        dio_evaluate_at(&e->lone[side], job->T.values,
                        &(dio_operand_places){.count = count, .z = to, .x = from, .y = from},
                        operand, from);
    else
        dio_transfer(job->T.values, job->T.type, to, dio_source_of(operand), from, count);
}

static void unite_places(void *context, dio_task task)
{
    const unite_job *job = context;
    thread_scratch *scratch = dio_scratch_of(&job->scratch, task.thread);
    evaluators *e = &scratch->evaluators;
    open_evaluators(e, job, task.thread);
    int64_t entry_count = 0;

    for (int64_t begin = task.begin; begin < task.end; begin += DIO_BATCH) {
        const int64_t count = dio_batch_from(begin, task);
        const dio_places all = dio_run_from(begin);
        const dio_flags present[2] = {dio_flags_of(job->operands[0].present, all, count),
                                      dio_flags_of(job->operands[1].present, all, count)};
        if (job->T.present) {
            const dio_flags either = dio_flags_or(present[0], present[1]);
            dio_flags_store(job->T.present + begin, either, count);
            entry_count += dio_count_flags(either);
        }
        if (job->T.iso)
            continue;

        /* Copying the fuller operand whole is cheaper than picking out its lone entries. */
        const int fuller = job->operands[1].entry_count > job->operands[0].entry_count;
        dio_selection selection;
        for (int turn = 0; turn < 2; turn++) {
            const int side = fuller ^ turn;
            if (turn == 0 && !job->fills && job->operands[side].type == job->T.type)
                write_lone(job, e, side, all, all, count);
            else if (dio_select_flagged(&selection,
                                        dio_flags_and_not(present[side], present[!side])))
                write_lone(job, e, side, dio_selected_from(&selection, begin),
                           dio_selected_from(&selection, begin), selection.count);
        }
        if (dio_select_flagged(&selection, dio_flags_and(present[0], present[1]))) {
            const dio_places at = dio_selected_from(&selection, begin);
            dio_evaluate_at(
                &e->both, job->T.values,
                &(dio_operand_places){.count = selection.count, .z = at, .x = at, .y = at}, &job->T,
                at);
        }
    }
    job->counts[task.number] = entry_count;
}

static GrB_Info unite_dense(dio_matrix *T, unite_job *job, dio_function f)
{
    const bool full = job->operands[0].format == DIO_FULL || job->operands[1].format == DIO_FULL;
    DIO_CHECK(dio_matrix_allocate_dense(T, DIO_HOST, full ? DIO_FULL : DIO_BITMAP));
    if (full && T->iso)
        return GrB_SUCCESS;
    const dio_tasks tasks = dio_tasks_in_batches(dio_place_count(T), (double)dio_place_count(T));
    DIO_CHECK(prepare(job, f, T->type, tasks.threads));
    job->T = dio_view_of(T, DIO_HOST);
    dio_run_tasks(tasks, unite_places, job);
    if (!full)
        T->entry_count = dio_prefix_sum(job->counts, tasks.count);
    return GrB_SUCCESS;
}

static dio_places ranked(const dio_merge_chunk *chunk, int64_t first, const int32_t *ranks)
{
    return (dio_places){first, chunk->one_sided ? NULL : ranks, false};
}

static void write_chunk(const unite_job *job, evaluators *e, const dio_merge_chunk *s)
{
    for (int side = 0; side < 2; side++)
        if (s->lone[side].count > 0)
            write_lone(job, e, side, ranked(s, s->first_target, s->lone[side].targets),
                       ranked(s, s->first_sources[side], s->lone[side].sources[side]),
                       s->lone[side].count);
    const dio_operand_places step = {.count = s->pairs.count,
                                     .z = ranked(s, s->first_target, s->pairs.targets),
                                     .x = ranked(s, s->first_sources[0], s->pairs.sources[0]),
                                     .y = ranked(s, s->first_sources[1], s->pairs.sources[1])};
    dio_evaluate_at(&e->both, job->T.values, &step, &job->operands[0], step.x);
}

static void count_union(void *context, dio_task task)
{
    const unite_job *job = context;
    job->counts[task.number] = dio_merge_count(&job->merge, task);
}

static void fill_union(void *context, dio_task task)
{
    const unite_job *job = context;
    thread_scratch *scratch = dio_scratch_of(&job->scratch, task.thread);
    evaluators *e = &scratch->evaluators;
    open_evaluators(e, job, task.thread);
    dio_merge_cursor cursor = dio_merge_start(&job->merge, task, job->counts[task.number]);
    if (task.number == 0)
        job->T.offsets[0] = 0;
    while (dio_merge_next(&scratch->chunk, &cursor, &job->merge, &job->T))
        if (!job->T.iso)
            write_chunk(job, e, &scratch->chunk);
    job->counts[task.number] = cursor.target;
}

static GrB_Info unite_compressed(dio_matrix *T, const dio_matrix *A, const dio_matrix *B,
                                 unite_job *job, dio_function f)
{
    const int64_t bound = A->entry_count + B->entry_count;
    const dio_tasks tasks = dio_tasks_for(bound, 2 * (double)bound);
    DIO_CHECK(prepare(job, f, T->type, tasks.threads));
    DIO_CHECK(dio_merge_open(&job->merge, T, A, B));

    /* A single task writes from position 0, so no counting pass is needed. T is allocated for the
     * worst case, and trimmed afterwards. */
    if (tasks.count > 1)
        dio_run_tasks(tasks, count_union, job);
    else
        job->counts[0] = bound;
    DIO_CHECK(dio_matrix_allocate_entries(T, DIO_HOST, dio_prefix_sum(job->counts, tasks.count)));
    job->T = dio_view_of(T, DIO_HOST);
    dio_run_tasks(tasks, fill_union, job);
    if (tasks.count == 1)
        dio_matrix_trim(T, job->counts[0]);
    return GrB_SUCCESS;
}

GrB_Info dio_cpu_unite(DIO_UNUSED const dio_backend *cpu, dio_matrix *T, const dio_matrix *A,
                       const dio_matrix *B, dio_function f, const void *const *fills)
{
    int64_t counts[DIO_MAX_TASKS + 1];
    unite_job job = {.fills = fills, .counts = counts};
    DIO_CHECK(dio_view_read(&job.operands[0], A, DIO_HOST));
    DIO_CHECK(dio_view_read(&job.operands[1], B, DIO_HOST));
    if (dio_cpu_equal_patterns(&job.operands[0], &job.operands[1])) {
        dio_matrix_share_structure(T, A);
        return dio_cpu_map(T, f, dio_source_of(&job.operands[0]), dio_source_of(&job.operands[1]));
    }
    const GrB_Info info =
        dio_is_dense(A) ? unite_dense(T, &job, f) : unite_compressed(T, A, B, &job, f);
    dio_scratch_release(&job.scratch);
    dio_merge_release(&job.merge);
    dio_evaluation_release(&job.evaluation);
    return info;
}
