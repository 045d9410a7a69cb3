/* Following a plan: turn the operands, run the method, write back. */
#include "run/execute.h"

#include "core/lock.h"
#include "core/trace.h"
#include "matrix/transpose_cache.h"
#include "plan/pace.h"

/* ---- Turning operands ---- */

/* For the transpose of an undirected graph. Equal values are not shared too: T may become another
 * object, and a write to A would then move the values from under A's iterators. */
static void take_structure(dio_matrix *T, const dio_matrix *A)
{
    dio_matrix shared = dio_matrix_shape(T->type, T->row_count, T->column_count);
    dio_matrix_share_structure(&shared, A);
    shared.iso = T->iso;
    shared.values = dio_buffer_share(T->values);
    dio_matrix_move(T, &shared);
}

/* The object keeps it if it was wanted before, or by another thread meanwhile. */
static GrB_Info make_transpose(const dio_backend *backend, dio_operand *operand, double work)
{
    dio_matrix *T = &operand->transpose;
    *T = dio_cached_transpose(operand->object, &operand->matrix);
    if (T->type)
        return GrB_SUCCESS;
    *T = dio_matrix_share(&operand->matrix);
    if (backend->side == DIO_HOST && dio_looks_symmetric(operand->object, T)) {
        if (dio_cpu_is_symmetric(T)) {
            DIO_TRACE("symmetric");
            dio_cache_transpose(operand->object, T);
            return GrB_SUCCESS;
        }
        operand->object->symmetry = DIO_NOT_SYMMETRIC;
    }
    DIO_TRACE("transpose");
    DIO_CHECK(dio_step_transpose(backend, T));
    if (operand->object->transpose_regret <= (float)work)
        return GrB_SUCCESS;
    if (backend->side == DIO_HOST && dio_cpu_has_pattern_of(T, &operand->matrix))
        take_structure(T, &operand->matrix);
    dio_cache_transpose(operand->object, T);
    return GrB_SUCCESS;
}

/* Threads take turns, so that only one of them makes the transpose. On the GPU they do anyway. */
static GrB_Info find_transpose(const dio_backend *backend, dio_operand *operand)
{
    const double work = DIO_TRANSPOSE_WORK * dio_pass_work(&operand->matrix);
    dio_transpose_missed(operand->object, work);
    if (backend->side == DIO_DEVICE)
        return make_transpose(backend, operand, work);
    dio_lock(&operand->object->lock);
    const GrB_Info info = make_transpose(backend, operand, work);
    dio_unlock(&operand->object->lock);
    return info;
}

/* Makes the operand's matrix the transpose of what it was. */
static GrB_Info turn(const dio_backend *backend, dio_operand *operand)
{
    operand->transposed = !operand->transposed;
    if (operand->transpose.type)
        DIO_TRACE("cached transpose");
    else if (dio_transposes_freely(&operand->matrix))
        return dio_step_transpose(backend, &operand->matrix);
    else
        DIO_CHECK(find_transpose(backend, operand));
    const dio_matrix former = operand->matrix;
    operand->matrix = operand->transpose;
    operand->transpose = former;
    return GrB_SUCCESS;
}

GrB_Info dio_load(const dio_backend *backend, dio_matrix *T, dio_object *A, bool transposed)
{
    dio_operand operand;
    dio_operand_open(&operand, A, transposed, true);
    const GrB_Info info = operand.transposed ? turn(backend, &operand) : GrB_SUCCESS;
    if (info == GrB_SUCCESS)
        dio_matrix_move(T, &operand.matrix);
    dio_operand_release(&operand);
    return info;
}

/* ---- The stages of an attempt ---- */

static GrB_Info load_mask(dio_execution *run, bool transposed)
{
    const dio_call *call = run->call;
    dio_operand *mask = &run->record->mask;
    if (mask->object) {
        if (mask->transposed != transposed)
            DIO_CHECK(turn(run->backend, mask));
        dio_matrix_release(&run->M);
        run->M = dio_matrix_share(&mask->matrix);
        /* An assignment in place reads the mask's values as it goes. */
        const bool as_is = run->plan->operation->output == DIO_ASSIGNED && run->plan->in_place &&
                           !call->complemented && !call->replace && !run->M.iso;
        if (!call->structural && !as_is)
            DIO_CHECK(dio_step_prepare_mask(run->backend, &run->M));
    }
    run->write.mask = dio_mask_of(&run->M, call->complemented);
    run->write.kept = call->replace ? run->write.mask : (dio_mask){0};
    return GrB_SUCCESS;
}

static GrB_Info run_choice(dio_execution *run, const dio_choice *choice)
{
    const dio_ranking *ranking = &run->plan->ranking;
    dio_operand *const operands[] = {&run->record->A, &run->record->B};
    for (int k = 0; k < DIO_LENGTH(operands); k++)
        if (dio_must_turn(run->record, run->plan, choice->method, operands[k]))
            DIO_CHECK(turn(run->backend, operands[k]));
    const dio_choice *next = choice + 1;
    run->budget = next == ranking->choices + ranking->count
                      ? DIO_UNSUITED
                      : (next->work * next->pace + next->debt) / choice->pace;
    run->work = choice->work;
    if (choice->method->name)
        DIO_TRACE("%s", choice->method->name);
    return choice->method->run(run);
}

static GrB_Info run_method(dio_execution *run, dio_outcome *outcome)
{
    GrB_Info info = run_choice(run, outcome->choice);
    for (; info == DIO_OVER_BUDGET; info = run_choice(run, outcome->choice)) {
        dio_matrix_release(&run->T);
        outcome->choice++;
        DIO_INVARIANT(outcome->choice < run->plan->ranking.choices + run->plan->ranking.count);
    }
    outcome->work = run->work;
    return info;
}

static void release_operands(dio_record *record)
{
    dio_operand_release(&record->A);
    dio_operand_release(&record->B);
    dio_operand_release(&record->mask);
}

static GrB_Info write_output(dio_execution *run)
{
    const dio_backend *backend = run->backend;
    dio_object *C = run->call->C;
    const bool transposed = dio_output_is_transposed(run->call);
    if (run->T.type && transposed != run->plan->transposed) {
        DIO_CHECK(dio_step_transpose(backend, &run->T));
        DIO_CHECK(load_mask(run, transposed));
    }
    release_operands(run->record); /* they may share C's arrays, which would then be copied */
    if (run->plan->operation->output == DIO_REPLACES) {
        DIO_CHECK(dio_step_cast(backend, &run->T, C->stored.type));
        return dio_object_take(backend, C, &run->T, C->by_column);
    }
    if (!run->written)
        DIO_CHECK(dio_write_back(backend, &C->stored, &run->T, run->write));
    return dio_object_written(backend, C);
}

static GrB_Info run_stages(dio_execution *run, dio_outcome *outcome)
{
    const dio_output output = run->plan->operation->output;
    DIO_CHECK(load_mask(run, run->plan->transposed));
    if (output != DIO_MASKED || !dio_admits_nothing(run->write.mask))
        DIO_CHECK(run_method(run, outcome));
    if (output != DIO_DELIVERED)
        DIO_CHECK(write_output(run));
    const bool waits =
        run->backend->side == DIO_DEVICE && (dio_options.blocking || dio_options.trace);
    return waits ? dio_device_wait() : GrB_SUCCESS;
}

GrB_Info dio_execute(dio_record *record, const dio_plan *plan)
{
    const bool on_device = plan->backend->side == DIO_DEVICE;
    dio_execution run = {
        plan->backend,
        record->call,
        plan,
        record,
        &record->A.matrix,
        &record->B.matrix,
        .write = {.accumulator = record->call->accumulator, .in_place = plan->in_place}};
    if (on_device)
        dio_device_lock();
    const int64_t waits = dio_counters[DxB_DEVICE_WAITS];
    dio_outcome outcome = {plan->ranking.choices,
                           .start = plan->forecast.timed ? dio_pace_clock() : 0};
    const int callers_cores = dio_cores_set_aside;
    dio_cores_set_aside = dio_busy_background_threads;
    const GrB_Info info = run_stages(&run, &outcome);
    dio_cores_set_aside = callers_cores;
    outcome.waited = dio_counters[DxB_DEVICE_WAITS] != waits;

    release_operands(record);
    dio_matrix_release(&run.M);
    dio_matrix_release(&run.kept);
    dio_matrix_release(&run.T);
    if (on_device)
        dio_device_unlock();
    if (info == GrB_SUCCESS)
        dio_review(plan, record->call, &outcome);
    return info;
}
