/* The paces that calls have shown. Threads race on them freely: a lost or mixed update only makes
 * a later choice less good. */
#include "plan/pace.h"

#include "core/options.h"
#include "core/trace.h"

/* Seconds, from an H100 beside 16 cores. */
static const double cpu_per_call = 0.5e-6, cpu_per_entry = 2e-9;
static const double gpu_per_call = 15e-6, gpu_per_entry = 1e-11;
/* Below this, a time may be mostly an accident: a page fault, a thread waking, a kernel loading. */
static const double long_call = 20e-3;
/* Methods that take less than this are not told apart by the clock. */
static const double short_call = 0.5e-3;

enum { SITUATIONS = 1 << 10 };

typedef struct {
    _Atomic uint32_t key;
    _Atomic float paces[2][DIO_MOST_METHODS]; /* by side; 0 until timed */
} situation;

double (*dio_pace_clock)(void) = dio_now;

static situation situations[SITUATIONS];
/* When the work that is queued on the GPU has surely ended. */
static _Atomic double gpu_idle_at;

#define LOAD(variable) atomic_load_explicit(&(variable), memory_order_relaxed)
#define STORE(variable, value) atomic_store_explicit(&(variable), value, memory_order_relaxed)

static uint64_t mix(uint64_t hash, uint64_t word)
{
    return ((hash ^ hash >> 32) + word) * 0x9e3779b97f4a7c15u;
}

void dio_name_situation(dio_plan *plan, const dio_record *record)
{
    const dio_call *call = record->call;
    const dio_object *const objects[] = {call->C, call->A, call->B, call->mask};
    uint64_t formats = call->replace | call->complemented << 1 | call->structural << 2 |
                       plan->transposed << 3 | (call->accumulator != NULL) << 4;
    uint64_t sizes = (uint64_t)dio_bits_below(call->rows.count + call->columns.count);
    for (int k = 0; k < DIO_LENGTH(objects); k++) {
        const dio_matrix *A = objects[k] ? &objects[k]->stored : NULL;
        const bool matters = A && (k > 0 || plan->keeps_output);
        formats = formats << 5 | (matters ? 2 * A->format + A->iso : 0);
        sizes = sizes << 6 | (matters ? dio_bits_below(A->entry_count) : 0);
    }
    uint64_t hash = mix(mix(0, (uintptr_t)plan->operation), call->op ? call->op->serial : 0);
    hash = mix(mix(hash, call->monoid ? call->monoid->serial : 0), formats);
    plan->forecast.shape = (uint32_t)(hash >> 32) | 1;
    plan->forecast.situation = (uint32_t)(mix(hash, sizes + 1) >> 32) | 1;
}

static _Atomic float *pace_in(uint32_t key, const dio_plan *plan, dio_side side,
                              const dio_method *method)
{
    return &situations[key / 2 % SITUATIONS].paces[side][method - plan->operation->methods];
}

static double pace_of(uint32_t key, const dio_plan *plan, dio_side side, const dio_method *method)
{
    const bool known = LOAD(situations[key / 2 % SITUATIONS].key) == key;
    return known ? LOAD(*pace_in(key, plan, side, method)) : 0;
}

static void note_pace(uint32_t key, const dio_plan *plan, const dio_method *method, double pace)
{
    situation *entry = &situations[key / 2 % SITUATIONS];
    if (LOAD(entry->key) != key) {
        for (int k = 0; k < 2 * DIO_MOST_METHODS; k++)
            STORE(entry->paces[k % 2][k / 2], 0);
        STORE(entry->key, key);
    }
    STORE(*pace_in(key, plan, plan->backend->side, method), (float)pace);
}

/* The work around a method: reading lists and a sparse mask's values, and writing back. */
static double frame_work(const dio_plan *plan, const dio_call *call)
{
    double work =
        (double)(dio_indices_count(&call->rows, 0) + dio_indices_count(&call->columns, 0));
    const dio_matrix *M = call->mask && !call->structural ? &call->mask->stored : NULL;
    if (M && !dio_is_dense(M) && !M->iso)
        work += (double)M->entry_count;
    if (plan->keeps_output && (!plan->in_place || call->C->stored.iso))
        work += (double)dio_slot_count(&call->C->stored);
    return work;
}

static double modelled_seconds(dio_side side, double work)
{
    if (side == DIO_DEVICE)
        return gpu_per_call + gpu_per_entry * work;
    return cpu_per_call + cpu_per_entry * work / (0.5 + 0.5 * dio_threads_for(work));
}

/* For the CPU in a situation in which it has not been timed. Its pace at another size tells of
 * overheads rather than of long calls. A long time on the GPU most likely means that the work was
 * underestimated, so the CPU is tried only if the model puts it far ahead. */
static double untimed_host_seconds(const dio_plan *plan, double work)
{
    const double far_ahead = 20, modelled = modelled_seconds(DIO_HOST, work);
    const double pace =
        pace_of(plan->forecast.shape, plan, DIO_HOST, plan->ranking.choices->method);
    const double seconds = pace == 0 ? modelled : fmin(pace * modelled, 2 * modelled + short_call);
    const double on_gpu = plan->forecast.on_gpu;
    return on_gpu > short_call / 2 && on_gpu < far_ahead * seconds ? fmax(seconds, 2 * on_gpu)
                                                                   : seconds;
}

double dio_expected_seconds(const dio_plan *plan, const dio_call *call, dio_side side,
                            const dio_choice *choice)
{
    const double work = choice->work + frame_work(plan, call);
    const double pace = pace_of(plan->forecast.situation, plan, side, choice->method);
    const double own = pace > 0           ? pace * modelled_seconds(side, work)
                       : side == DIO_HOST ? untimed_host_seconds(plan, work)
                                          : modelled_seconds(side, work);
    return own + (choice->transposing > 0 ? modelled_seconds(side, choice->transposing) : 0);
}

double dio_relative_pace(const dio_plan *plan, dio_side side, const dio_choice *rival,
                         const dio_method *favourite)
{
    const double own = pace_of(plan->forecast.situation, plan, side, rival->method);
    const double other = pace_of(plan->forecast.situation, plan, side, favourite);
    const bool comparable =
        own > 0 && other > 0 && own * modelled_seconds(side, rival->work) > short_call;
    return comparable ? own / other : 1;
}

/* The GPU works behind the host. A call's time is its own only if nothing was queued before it and
 * it waited for its result. */
static bool tracks_queue(const dio_outcome *outcome, double now, double work)
{
    const double idle_at = LOAD(gpu_idle_at), slack = 4;
    const double begins = outcome->waited || idle_at < now ? now : idle_at;
    STORE(gpu_idle_at, begins + (outcome->waited ? 1 : slack) * gpu_per_entry * work);
    return outcome->waited && idle_at <= outcome->start;
}

double dio_learn_pace(const dio_plan *plan, const dio_call *call, const dio_outcome *outcome)
{
    const dio_side side = plan->backend->side;
    const dio_choice *choice = outcome->choice;
    const double now = dio_pace_clock(), work = choice->work + frame_work(plan, call);
    const double expected = dio_expected_seconds(plan, call, side, choice);
    if (now == outcome->start ||
        (side == DIO_DEVICE && !tracks_queue(outcome, now, work + choice->transposing)))
        return expected;

    double seconds = now - outcome->start - plan->forecast.moving;
    /* Transfers are only estimated, and a transpose is not made again. */
    const bool typical = seconds > plan->forecast.moving && choice->transposing == 0 &&
                         choice == plan->ranking.choices;
    if (seconds < long_call || side == DIO_DEVICE)
        seconds = fmax(fmin(seconds, 3 * expected), expected / 8);
    if (!typical)
        return seconds;

    const double seen = seconds / modelled_seconds(side, work);
    const double before = pace_of(plan->forecast.situation, plan, side, choice->method);
    const double pace = before > 0 ? (seen + before) / 2 : side == DIO_HOST ? seen : (seen + 1) / 2;
    note_pace(plan->forecast.situation, plan, choice->method, pace);
    note_pace(plan->forecast.shape, plan, choice->method, pace);
    return seconds;
}

void dio_forget_paces(void)
{
    STORE(gpu_idle_at, 0);
    for (situation *entry = situations; entry < situations + SITUATIONS; entry++)
        if (LOAD(entry->key))
            STORE(entry->key, 0);
}
