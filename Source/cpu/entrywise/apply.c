/* Computing a new value for each entry. */
#include "cpu/kernels.h"
#include "cpu/support/evaluate.h"
#include "cpu/support/flags.h"

typedef struct {
    dio_evaluation evaluation;
    dio_source x, y;
    dio_view T;
} map_job;

static void evaluate_at(dio_evaluator *evaluator, const dio_view *T, dio_places at, int64_t count)
{
    dio_evaluate_at(evaluator, T->values,
                    &(dio_operand_places){.count = count, .z = at, .x = at, .y = at}, T, at);
}

static void map(void *context, dio_task task)
{
    const map_job *job = context;
    dio_evaluator evaluator;
    dio_evaluator_open(&evaluator, &job->evaluation, task.thread, job->x, job->y);
    if (!job->T.present) {
        evaluate_at(&evaluator, &job->T, dio_run_from(task.begin), task.end - task.begin);
        return;
    }
    /* Absent places may hold any bits, which an operator must never see. */
    for (int64_t begin = task.begin; begin < task.end; begin += DIO_BATCH) {
        dio_selection present;
        if (dio_select_flagged(&present, dio_flags_of(job->T.present, dio_run_from(begin),
                                                      dio_batch_from(begin, task))))
            evaluate_at(&evaluator, &job->T, dio_selected_from(&present, begin), present.count);
    }
}

GrB_Info dio_cpu_map(dio_matrix *T, dio_function f, dio_source x, dio_source y)
{
    if (T->iso)
        return GrB_SUCCESS;
    const int64_t slot_count = dio_slot_count(T);
    const dio_tasks tasks = dio_tasks_in_batches(slot_count, (double)slot_count);
    DIO_CHECK(dio_matrix_allocate_values(T, DIO_HOST));
    map_job job = {.x = x, .y = y, .T = dio_view_of(T, DIO_HOST)};
    DIO_CHECK(dio_evaluation_prepare(&job.evaluation, f, T->type, tasks.threads));
    dio_run_tasks(tasks, map, &job);
    dio_evaluation_release(&job.evaluation);
    return GrB_SUCCESS;
}

GrB_Info dio_cpu_apply(DIO_UNUSED const dio_backend *cpu, dio_matrix *T, const dio_matrix *A,
                       dio_function f, const void *y)
{
    dio_view view;
    DIO_CHECK(dio_view_read(&view, A, DIO_HOST));
    dio_matrix_share_structure(T, A);
    return dio_cpu_map(T, f, dio_source_of(&view), (dio_source){dio_function_y(f), y, true});
}
