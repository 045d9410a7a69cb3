/* Making a plan from an operation's table of methods, and learning from how it went. */
#include "plan/plan.h"

#include "core/options.h"
#include "matrix/transpose_cache.h"
#include "plan/pace.h"
#include "plan/route.h"

void dio_orient_like_input(dio_plan *plan, const dio_record *record)
{
    plan->transposed = record->A.object ? record->A.transposed : record->B.transposed;
}

void dio_orient_like_output(dio_plan *plan, const dio_record *record)
{
    plan->transposed = dio_output_is_transposed(record->call);
}

void dio_orient_like_most(dio_plan *plan, const dio_record *record)
{
    const bool alike = record->A.transposed == record->B.transposed;
    plan->transposed = alike ? record->A.transposed : dio_output_is_transposed(record->call);
}

static double input_pass_work(const dio_record *record)
{
    const dio_call *call = record->call;
    double work = call->A ? dio_pass_work(&record->A.matrix) : 0;
    for (int64_t k = 0; k < call->other_count; k++)
        work += call->others[k] ? dio_pass_work(&call->others[k]->stored) : 0;
    return work;
}

static void add_transposing(dio_choice *choice, const dio_record *record, const dio_plan *plan,
                            const dio_operand *operand, dio_side side)
{
    if (!dio_must_turn(record, plan, choice->method, operand) || operand->transpose.type ||
        dio_transposes_freely(&operand->matrix))
        return;
    const bool mirrored =
        side == DIO_HOST && dio_looks_symmetric(operand->object, &operand->matrix);
    const double work = DIO_TRANSPOSE_WORK * dio_pass_work(&operand->matrix) / (mirrored ? 16 : 1);
    const double repaid = operand->object->transpose_regret;
    choice->transposing += work;
    choice->debt += work > repaid ? work - repaid : 0;
}

static double cost_of(const dio_choice *choice)
{
    return choice->work * choice->pace + choice->debt;
}

/* Moves a choice forward past those that cost more. Of equals, the table's first stays ahead. */
static void promote(dio_ranking *ranking, int k)
{
    dio_choice *choices = ranking->choices;
    for (; k > 0 && cost_of(&choices[k]) < cost_of(&choices[k - 1]); k--) {
        const dio_choice cheaper = choices[k];
        choices[k] = choices[k - 1];
        choices[k - 1] = cheaper;
    }
}

static void rank(dio_ranking *ranking, const dio_record *record, const dio_plan *plan,
                 dio_side side)
{
    const dio_method *table = plan->operation->methods;
    ranking->count = 0;
    for (const dio_method *method = table; method < table + DIO_MOST_METHODS && method->run;
         method++) {
        const double work = method->work ? method->work(record, plan, side)
                                         : method->passes * input_pass_work(record);
        if (work == DIO_UNSUITED)
            continue;
        DIO_INVARIANT(ranking->count < DIO_MOST_CHOICES);
        dio_choice *choice = &ranking->choices[ranking->count];
        *choice = (dio_choice){method, work, .pace = 1};
        add_transposing(choice, record, plan, &record->A, side);
        add_transposing(choice, record, plan, &record->B, side);
        promote(ranking, ranking->count++);
        if (work == 0) /* nothing can beat it */
            break;
    }
    DIO_INVARIANT(ranking->count > 0);
}

/* Estimates give way to the clock once it has timed both the favourite and a rival. */
static void rank_by_clock(dio_ranking *ranking, const dio_plan *plan, dio_side side)
{
    const dio_method *favourite = ranking->choices[0].method;
    for (int k = 1; k < ranking->count && !dio_options.repeatable; k++) {
        dio_choice *rival = &ranking->choices[k];
        rival->pace = dio_relative_pace(plan, side, rival, favourite);
        promote(ranking, k);
    }
}

/* Whether the call is surely done sooner than it could be weighed, or sent to the GPU. */
static bool is_small(const dio_record *record, const dio_plan *plan)
{
    enum { FEW_SLOTS = 1 << 10, LITTLE_WORK = 1 << 12 };
    const dio_call *call = record->call;
    const dio_object *const objects[] = {call->C,    call->A,           call->B,
                                         call->mask, call->rows.vector, call->columns.vector};
    for (int k = 0; k < DIO_LENGTH(objects); k++) {
        const dio_matrix *A = objects[k] ? &objects[k]->stored : NULL;
        if (A && (A->stored_rows > FEW_SLOTS || dio_slot_count(A) > FEW_SLOTS ||
                  (dio_device && !dio_matrix_is_on(A, DIO_HOST))))
            return false;
    }
    return plan->ranking.choices[0].work < LITTLE_WORK && call->other_count == 0 &&
           call->rows.count + call->columns.count <= FEW_SLOTS;
}

/* The one place that decides whether C is changed where it lies. */
static void plan_write(dio_plan *plan, const dio_call *call)
{
    const dio_output output = plan->operation->output;
    if (output != DIO_MASKED && output != DIO_ASSIGNED)
        return;
    const dio_matrix *C = &call->C->stored;
    plan->keeps_output |= dio_merges_with_output(call);
    plan->in_place = plan->keeps_output && dio_is_dense(C) && C->entry_count > 0;
}

void dio_plan_call(dio_plan *plan, const dio_record *record, const dio_operation *operation,
                   const dio_ruling *ruling)
{
    plan->operation = operation;
    plan->backend = ruling ? ruling->backend : &dio_cpu_backend;
    plan->reason = ruling ? ruling->reason : "small";
    plan->referee.calls_off = NULL;
    plan->transposed = plan->keeps_output = plan->in_place = false;
    plan->host_bytes = 0;
    plan->forecast.timed = false;
    if (operation->survey)
        operation->survey(plan, record);
    plan_write(plan, record->call);

    rank(&plan->ranking, record, plan, plan->backend->side);
    if (plan->backend->side == DIO_DEVICE ||
        (dio_options.device != DxB_DEVICE_GPU && is_small(record, plan)))
        return;
    dio_name_situation(plan, record);
    rank_by_clock(&plan->ranking, plan, DIO_HOST);
    plan->forecast.timed = plan->ranking.count > 1;
    plan->forecast.moving = plan->forecast.on_gpu = 0;
    plan->forecast.break_even = DIO_UNSUITED;
    if (ruling || !dio_gpu_is_an_option(plan, record->call))
        return;

    dio_ranking on_device;
    rank(&on_device, record, plan, DIO_DEVICE);
    rank_by_clock(&on_device, plan, DIO_DEVICE);
    dio_route(plan, record, on_device.choices);
    if (plan->backend->side == DIO_DEVICE)
        plan->ranking = on_device;
}

/* Credits the right factor's transpose with what the best method that needs it would have saved. */
static void note_missed_transpose(const dio_plan *plan, const dio_call *call,
                                  const dio_outcome *outcome)
{
    const dio_choice *chosen = outcome->choice, *choices = plan->ranking.choices;
    double saving = 0;
    for (const dio_choice *other = choices; other < choices + plan->ranking.count; other++)
        if (other > chosen && other->debt > chosen->debt)
            saving = fmax(saving, outcome->work * chosen->pace - other->work * other->pace);
    if (saving > 0)
        dio_transpose_missed(plan->transposed ? call->A : call->B, saving);
}

void dio_review(const dio_plan *plan, const dio_call *call, const dio_outcome *outcome)
{
    if (plan->ranking.count > 1)
        note_missed_transpose(plan, call, outcome);
    if (plan->forecast.timed)
        dio_note_regret(plan, dio_learn_pace(plan, call, outcome));
}
