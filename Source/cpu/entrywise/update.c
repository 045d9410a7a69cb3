/* Writing a result into a dense matrix in place, through a mask and an accumulator. */
#include "cpu/kernels.h"
#include "cpu/support/evaluate.h"
#include "cpu/support/locate.h"
#include "cpu/support/mask.h"

typedef struct {
    dio_view C, T, driver;
    dio_mask_view mask;
    bool accumulates; /* so no entry is deleted */
    bool combines;    /* and C's old values matter */
    dio_evaluation evaluation;
    _Atomic int64_t growth;
} update_job;

static dio_flags find_admitted(const update_job *job, int64_t begin, int64_t count)
{
    if (!job->mask.exists)
        return dio_first_flags(count);
    dio_match match;
    dio_look_up(&match, &job->mask.matrix, &job->driver, begin, count);
    return dio_mask_flags(&job->mask, match.positions, match.present, count);
}

/* Copies T's flagged values to C, or accumulates them if there is an evaluator. */
static void write_values(const update_job *job, dio_evaluator *evaluator, dio_flags flags,
                         const dio_match *in_C, const dio_match *in_T)
{
    dio_selection selection;
    int64_t room[2][DIO_BATCH];
    if (!dio_select_flagged(&selection, flags))
        return;
    const dio_places to = dio_selected_among(&selection, in_C->positions, room[0]);
    const dio_places from = dio_selected_among(&selection, in_T->positions, room[1]);
    if (evaluator)
        dio_evaluate_at(
            evaluator, job->C.values,
            &(dio_operand_places){.count = selection.count, .z = to, .x = to, .y = from}, &job->C,
            to);
    else
        dio_transfer(job->C.values, job->C.type, to, dio_source_of(&job->T), from, selection.count);
}

/* Returns how many places changed. */
static int64_t set_presence(const dio_view *C, dio_flags flags, dio_places places, uint8_t present)
{
    dio_selection selection;
    int64_t room[DIO_BATCH];
    if (dio_select_flagged(&selection, flags))
        dio_fill(C->present, dio_selected_among(&selection, places, room), &present,
                 selection.count, 1);
    return selection.count;
}

/* Returns the change in C's count. Everything is read before anything is written, so T and the mask
 * may be C itself. */
static int64_t update_batch(const update_job *job, dio_evaluator *evaluator, int64_t begin,
                            int64_t count)
{
    dio_match in_C, in_T;
    const dio_flags admitted = find_admitted(job, begin, count);
    dio_look_up(&in_T, &job->T, &job->driver, begin, count);
    dio_look_up(&in_C, &job->C, &job->driver, begin, count);
    const dio_flags before = in_C.present, written = dio_flags_and(admitted, in_T.present);

    if (!job->C.iso) {
        if (job->combines)
            write_values(job, evaluator, dio_flags_and(written, before), &in_C, &in_T);
        write_values(job, NULL, job->combines ? dio_flags_and_not(written, before) : written, &in_C,
                     &in_T);
    }
    if (!job->C.present)
        return 0;

    const dio_flags after =
        dio_flags_or(written, job->accumulates ? before : dio_flags_and_not(before, admitted));
    if (in_C.positions.list)
        return set_presence(&job->C, dio_flags_and_not(after, before), in_C.positions, 1) -
               set_presence(&job->C, dio_flags_and_not(before, after), in_C.positions, 0);
    if (memcmp(&before, &after, sizeof after) == 0)
        return 0;
    dio_flags_store(job->C.present + begin, after, count);
    return dio_count_flags(after) - dio_count_flags(before);
}

static void update(void *context, dio_task task)
{
    update_job *job = context;
    dio_evaluator evaluator;
    if (job->combines)
        dio_evaluator_open(&evaluator, &job->evaluation, task.thread, dio_source_of(&job->C),
                           dio_source_of(&job->T));

    if (job->driver.format == DIO_FULL && job->T.format == DIO_FULL && !job->mask.exists) {
        const dio_places all = dio_run_from(task.begin);
        const dio_operand_places step = {
            .count = task.end - task.begin, .z = all, .x = all, .y = all};
        if (job->combines)
            dio_evaluate_at(&evaluator, job->C.values, &step, &job->C, all);
        else
            dio_transfer(job->C.values, job->C.type, all, dio_source_of(&job->T), all, step.count);
        return;
    }
    int64_t growth = 0;
    for (int64_t begin = task.begin; begin < task.end; begin += DIO_BATCH)
        growth += update_batch(job, &evaluator, begin, dio_batch_from(begin, task));
    atomic_fetch_add_explicit(&job->growth, growth, memory_order_relaxed);
}

GrB_Info dio_cpu_update(DIO_UNUSED const dio_backend *cpu, dio_matrix *C, dio_mask mask,
                        dio_function accumulate, const dio_matrix *T, const dio_matrix *driver)
{
    if (dio_is_constant(C))
        return GrB_SUCCESS;
    const int64_t slot_count = dio_slot_count(driver ? driver : C);
    const dio_tasks tasks = dio_tasks_in_batches(slot_count, (double)slot_count);
    const dio_operator *op = accumulate.op;
    update_job job = {.accumulates = op != NULL,
                      .combines = op && !(op->opcode == DIO_SECOND && !accumulate.swapped &&
                                          op->z_type == C->type)};

    DIO_CHECK(dio_view_write(&job.C, C, DIO_HOST));
    DIO_CHECK(dio_view_read(&job.T, T, DIO_HOST));
    DIO_CHECK(dio_mask_read(&job.mask, mask));
    job.driver = !driver ? job.C : driver == T ? job.T : job.mask.matrix;
    if (job.combines)
        DIO_CHECK(dio_evaluation_prepare(&job.evaluation, accumulate, C->type, tasks.threads));
    dio_run_tasks(tasks, update, &job);
    dio_evaluation_release(&job.evaluation);
    C->entry_count += job.growth;
    return GrB_SUCCESS;
}
