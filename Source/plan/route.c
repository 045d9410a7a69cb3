/* Routing.
 *
 * A call runs where it is expected to finish first, transfers included. When only the transfers
 * keep it from the faster side, the time that this loses is noted as *regret*, which counts against
 * the transfers the next time; a call that gains by staying takes some back. So data moves once
 * staying has cost as much as moving, and no sequence of calls pays more than about twice the best
 * choice.
 *
 * Regret is kept for the whole process, which serves operands that are new in every round, and on
 * each large buffer, which serves a matrix whose uses lie between many unrelated calls. Racing
 * threads may lose an update, which only delays a move. */
#include "plan/route.h"

#include "core/options.h"
#include "core/trace.h"
#include "plan/fusion_route.h"
#include "plan/pace.h"

#include <time.h>

/* Seconds. A small transfer counts for two, since what is made of it has to come back. */
static const double per_transfer = 16e-6, gpu_start = 0.25;
/* Less regret than the first is noise. The second starts the GPU for a program with no large call.
 */
static const double least_regret = 200e-6, starting_regret = 20e-3;
/* Bytes a second, until the device has measured its own. */
static const double upload_rate = 25e9, download_rate = 10e9;

enum { LARGE_GRAPH = 1 << 20, SMALL_BUFFER = 64 << 10, MOST_BUFFERS = 8 * DIO_ARRAY_COUNT };

static _Atomic float regret[2]; /* by the side that calls have stayed away from */
static _Atomic double started_at;

static void add_regret(_Atomic float *sum, double seconds)
{
    atomic_store_explicit(sum, (float)fmax(*sum + seconds, 0), memory_order_relaxed);
}

/* ---- Starting the GPU ---- */

static void start_gpu(void)
{
    if (dio_options.device != DxB_DEVICE_AUTO || dio_gpu_state() != DIO_GPU_CLOSED)
        return;
    started_at = dio_now();
    dio_gpu_start();
}

void dio_expect_entries(int64_t count)
{
    if (count >= LARGE_GRAPH)
        start_gpu();
}

/* A start that is overdue is expected to be as late again. */
static double seconds_until_ready(void)
{
    const double left = started_at + gpu_start - dio_now();
    return fmax(fabs(left), gpu_start / 8);
}

static const dio_backend *await_gpu(double patience)
{
    const double deadline = dio_now() + patience;
    while (dio_gpu_state() == DIO_GPU_STARTING && dio_now() < deadline)
        nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL);
    return dio_gpu_ready();
}

void dio_close_backends(void)
{
    dio_cpu_backend.close(&dio_cpu_backend);
    dio_gpu_close();
    dio_forget_paces();
    regret[DIO_HOST] = regret[DIO_DEVICE] = 0;
}

/* ---- What a call reads ---- */

typedef struct {
    int count;
    dio_buffer *buffers[MOST_BUFFERS]; /* not shares */
    uint64_t written;                  /* a bit for each that is changed in place */
} footprint;

static void add_matrix(footprint *reads, const dio_matrix *A, bool written)
{
    dio_buffer *buffers[DIO_ARRAY_COUNT];
    if (A->entry_count == 0 && !dio_is_dense(A))
        return;
    for (int k = dio_matrix_buffers(buffers, A, DIO_DEVICE); k-- > 0;) {
        int place = 0;
        while (place < reads->count && reads->buffers[place] != buffers[k])
            place++;
        if (place == MOST_BUFFERS)
            return;
        reads->count += place == reads->count;
        reads->buffers[place] = buffers[k];
        reads->written |= (uint64_t)written << place;
    }
}

static void find_footprint(footprint *reads, const dio_record *record, const dio_plan *plan,
                           const dio_choice *choice)
{
    const dio_call *call = record->call;
    const dio_method *method = choice->method;
    const dio_operand *const operands[] = {&record->A, &record->B, &record->mask};
    const dio_indices *const lists[] = {&call->rows, &call->columns};
    reads->count = 0;
    reads->written = 0;
    for (int k = 0; k < DIO_LENGTH(operands); k++) {
        const dio_operand *operand = operands[k];
        if (!operand->object || (method->orientation == DIO_ANY_WAY && choice->work == 0))
            continue;
        const bool cached = operand->transpose.type && dio_must_turn(record, plan, method, operand);
        dio_matrix A = cached ? operand->transpose : operand->matrix;
        if (plan->operation->reading == DIO_READS_VALUES)
            A.offsets = A.row_names = A.indices = NULL;
        add_matrix(reads, &A, false);
    }
    for (int k = 0; k < DIO_LENGTH(lists); k++)
        if (lists[k]->vector)
            add_matrix(reads, &lists[k]->vector->stored, false);
    if (plan->keeps_output)
        add_matrix(reads, &call->C->stored, plan->in_place);
    for (int64_t k = 0; k < call->other_count; k++)
        if (call->others[k])
            add_matrix(reads, &call->others[k]->stored, false);
}

/* ---- What it costs on one side ---- */

static double transfer_time(double bytes, dio_side side)
{
    const dio_device_context *device = dio_device;
    const double measured = !device              ? 0
                            : side == DIO_DEVICE ? device->upload_rate
                                                 : device->download_rate;
    return bytes / (measured > 0 ? measured : side == DIO_DEVICE ? upload_rate : download_rate);
}

static double moving_time(const dio_buffer *buffer, dio_side side)
{
    return per_transfer + transfer_time((double)buffer->bytes, side);
}

typedef struct {
    footprint reads;
    double running;        /* with what it costs to bring back an output that the other side uses */
    double streaming;      /* client arrays, which is part of running */
    double moving, unpaid; /* operands; the same less the regret on them */
} cost;

static void find_cost(cost *seconds, const dio_record *record, const dio_plan *plan,
                      const dio_choice *choice, dio_side side)
{
    const dio_call *call = record->call;
    const dio_side other = side == DIO_HOST ? DIO_DEVICE : DIO_HOST;
    const int64_t listed =
        (call->rows.array ? call->rows.count : 0) + (call->columns.array ? call->columns.count : 0);
    const double host_bytes = plan->host_bytes + (double)listed * sizeof(uint32_t);
    seconds->streaming = side == DIO_DEVICE ? transfer_time(host_bytes, side) : 0;
    seconds->running = side == DIO_DEVICE ? plan->forecast.on_gpu + seconds->streaming
                                          : dio_expected_seconds(plan, call, side, choice);
    seconds->moving = seconds->unpaid = 0;
    find_footprint(&seconds->reads, record, plan, choice);
    for (int k = 0; k < seconds->reads.count; k++) {
        const dio_buffer *buffer = seconds->reads.buffers[k];
        if (!dio_buffer_data(buffer, side)) {
            seconds->moving += moving_time(buffer, side);
            seconds->unpaid += fmax(moving_time(buffer, side) - buffer->regret, 0);
        } else if (seconds->reads.written >> k & 1 && buffer->last_moved_to == other &&
                   dio_buffer_data(buffer, other)) {
            seconds->running += moving_time(buffer, other);
        }
    }
}

/* A loss is shared among the large operands that are not on that side. A gain, which is negative,
 * is credited to each of them in full, since any one of them leaving would end it. */
static void note_on_buffers(const cost *there, dio_side side, double loss)
{
    for (int k = 0; k < there->reads.count; k++) {
        dio_buffer *buffer = there->reads.buffers[k];
        if (!dio_buffer_data(buffer, side) && buffer->bytes > SMALL_BUFFER)
            add_regret(&buffer->regret,
                       loss < 0 ? loss : loss * moving_time(buffer, side) / there->moving);
    }
}

/* ---- Whether the GPU may be used ---- */

static bool has_user_code(const dio_call *call, bool only_pointers)
{
    const dio_operator *const operators[] = {call->op, call->accumulator,
                                             call->monoid ? call->monoid->op : NULL};
    for (int k = 0; k < DIO_LENGTH(operators); k++)
        if (operators[k] && operators[k]->user &&
            !(only_pointers && operators[k]->user->definition))
            return true;
    return false;
}

bool dio_gpu_is_an_option(dio_plan *plan, const dio_call *call)
{
    const char *obstacle = NULL;
    if (dio_options.device == DxB_DEVICE_CPU)
        obstacle = "DIOID_DEVICE";
    else if (dio_gpu_state() == DIO_GPU_UNUSABLE)
        obstacle = "no usable GPU";
    else if (dio_options.device == DxB_DEVICE_AUTO && has_user_code(call, true))
        obstacle = "an operator has no C definition";
    plan->reason = obstacle ? obstacle : plan->reason;
    return !obstacle;
}

/* ---- Racing. The work of a product is hard to foresee, so the clock has the last word. ---- */

static bool can_race(const dio_plan *plan, const dio_call *call)
{
    const dio_choice *choice = plan->ranking.choices;
    return choice->method->heeds_referee && dio_threads_for(choice->work) > 1 &&
           !has_user_code(call, false);
}

/* The CPU has taken longer than the GPU would, and at its pace will take that long again. */
static bool gpu_overtakes(const dio_referee *referee, double done)
{
    if (dio_gpu_state() != DIO_GPU_READY)
        return false;
    const double spent = dio_pace_clock() - referee->start, rival = referee->seconds_on_gpu;
    return spent > rival && spent * (1 - done) > rival * done;
}

static void arrange_race(dio_plan *plan, const dio_call *call, const cost *on_gpu)
{
    const double first_use = 10e-3; /* of kernels, the pool and the staging blocks */
    if (dio_gpu_state() != DIO_GPU_CLOSED && can_race(plan, call))
        plan->referee = (dio_referee){gpu_overtakes, dio_pace_clock(),
                                      first_use + on_gpu->moving + on_gpu->running};
}

/* ---- The side ---- */

/* The GPU's back end, if it is ready or will be so soon that waiting for it saves time. A client's
 * operator would have to be compiled after that. A call that can race waits only if it has no
 * chance: masked products among hubs often take a tenth of their estimate. */
static const dio_backend *gpu_in_time(dio_plan *plan, const dio_call *call, double gain)
{
    if (dio_gpu_state() == DIO_GPU_READY)
        return dio_gpu_ready();
    const dio_choice *choice = plan->ranking.choices;
    if (choice->work + choice->transposing >= (double)DIO_BUILD_WORK * LARGE_GRAPH ||
        regret[DIO_DEVICE] > starting_regret)
        start_gpu();
    if (dio_gpu_state() != DIO_GPU_STARTING) {
        plan->reason = "too little work so far to start the GPU";
        return NULL;
    }
    plan->reason = "the GPU is starting";
    const double margin = can_race(plan, call) ? 32 : 1;
    return gain > margin * seconds_until_ready() && !has_user_code(call, false) ? await_gpu(gain)
                                                                                : NULL;
}

static void route_by_time(dio_plan *plan, const dio_record *record, const dio_choice *on_device)
{
    cost costs[2];
    plan->forecast.on_gpu = fmin(dio_expected_seconds(plan, record->call, DIO_DEVICE, on_device),
                                 dio_seconds_if_fused(record->call, plan->operation,
                                                      on_device->work + on_device->transposing));
    find_cost(&costs[DIO_HOST], record, plan, plan->ranking.choices, DIO_HOST);
    find_cost(&costs[DIO_DEVICE], record, plan, on_device, DIO_DEVICE);
    const bool gpu_is_faster = costs[DIO_DEVICE].running < costs[DIO_HOST].running;
    const dio_side faster = gpu_is_faster ? DIO_DEVICE : DIO_HOST;
    const dio_side slower = gpu_is_faster ? DIO_HOST : DIO_DEVICE;
    const cost *fast = &costs[faster], *slow = &costs[slower];
    const double gain = slow->running + slow->moving - fast->running;
    const double credit = fmax(regret[faster] - least_regret, 0);

    const bool pays = fmin(fast->unpaid, fast->moving - credit) <= gain;
    plan->reason = !pays ? "its operands are there" : gpu_is_faster ? "large" : "small";
    const dio_backend *gpu = NULL;
    if (gpu_is_faster == pays || (gpu_is_faster && dio_gpu_state() == DIO_GPU_CLOSED)) {
        const char *reason = plan->reason;
        gpu = gpu_in_time(plan, record->call, gain - fast->moving);
        plan->reason = gpu ? reason : plan->reason;
    }
    plan->backend = gpu ? gpu : &dio_cpu_backend;

    const dio_side side = plan->backend->side, other = side == faster ? slower : faster;
    if (side == faster)
        add_regret(&regret[side], -fmax(fast->moving - gain, 0));
    note_on_buffers(&costs[other], other, costs[side].running - costs[other].running);
    plan->forecast.timed = true;
    plan->forecast.break_even = costs[other].running - costs[side].streaming;
    plan->forecast.moving = costs[side].moving + costs[side].streaming;
    if (side == DIO_HOST)
        arrange_race(plan, record->call, &costs[DIO_DEVICE]);
}

void dio_route(dio_plan *plan, const dio_record *record, const dio_choice *on_device)
{
    if (dio_options.device == DxB_DEVICE_AUTO) {
        route_by_time(plan, record, on_device);
        return;
    }
    const dio_backend *gpu = dio_gpu_ready();
    const char *description;
    const bool ready = gpu || dio_gpu_await(&gpu, &description) == GrB_SUCCESS;
    plan->backend = ready ? gpu : &dio_cpu_backend;
    plan->reason = ready ? "DIOID_DEVICE" : "no usable GPU";
    plan->forecast.timed = false;
}

void dio_note_regret(const dio_plan *plan, double seconds)
{
    const dio_side other = plan->backend->side == DIO_HOST ? DIO_DEVICE : DIO_HOST;
    if (plan->forecast.break_even != DIO_UNSUITED)
        add_regret(&regret[other], seconds - plan->forecast.break_even);
}

/* The calls of a loop leave together, once they have lost what moving the largest would take. */
bool dio_stays_on_gpu(double loss, double bytes)
{
    static _Atomic float largest;
    if (dio_options.device == DxB_DEVICE_GPU)
        return true;
    largest = (float)fmax(regret[DIO_HOST] > 0 ? largest : 0, bytes);
    if (loss > 0 && regret[DIO_HOST] - least_regret > transfer_time(largest, DIO_HOST))
        return false;
    add_regret(&regret[DIO_HOST], loss);
    return true;
}
