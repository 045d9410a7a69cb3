/* Runs a grid: one block after another, with each thread a fiber.
 *
 * A warp runs as far as it can before the next starts, and a lane likewise, which exposes a missing
 * barrier. Every other launch takes blocks, warps and lanes in falling order. */
#include "parts.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

enum { MOST_THREADS = 1024, STACK_BYTES = 256 << 10 };

typedef enum { READY, WAITING, FINISHED } fiber_state;

typedef struct {
    void *resume[5];
    bool started;
    fiber_state state;
    meeting kind;
    unsigned mask;
    int source_lane;
    long long value, result;
} fiber;

static fiber fibers[MOST_THREADS];
static void *scheduler[5];
static machine_state machine;
static const kernel_entry *running;
static const void *const *arguments;
static bool falling;

/* ---- Fibers ---- */

__attribute__((noinline)) static void jump(void **target)
{
    __builtin_longjmp(target, 1);
}

static void save_and_jump(void **from, void **to)
{
    if (__builtin_setjmp(from) == 0)
        jump(to);
}

/* Through a pointer, or the compiler would keep values in the registers that it sees unused. */
static void (*const volatile change_over)(void **from, void **to) = save_and_jump;

static long long meet(meeting kind, unsigned mask, long long value, int source_lane)
{
    fiber *self = &fibers[machine.thread.x];
    if (kind != MEET_BARRIER && !(mask >> machine.thread.x % 32 & 1))
        __builtin_trap(); /* A lane must be in its own mask. */
    self->state = WAITING;
    self->kind = kind;
    self->mask = mask;
    self->value = value;
    self->source_lane = source_lane;
    change_over(self->resume, scheduler);
    return self->result;
}

static void fiber_main(void)
{
    fiber *self = &fibers[machine.thread.x];
    for (;;) {
        running->run(&machine, arguments);
        self->state = FINISHED;
        change_over(self->resume, scheduler);
    }
}

static void start(int thread)
{
    static ucontext_t context;
    char *stack = mmap(NULL, STACK_BYTES, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (stack == MAP_FAILED || getcontext(&context) != 0)
        abort();
    /* Staggered, or the tops of all stacks would share a few cache sets. */
    context.uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK_BYTES - thread % 64 * 320};
    makecontext(&context, fiber_main, 0);
    if (__builtin_setjmp(scheduler) == 0)
        setcontext(&context);
}

static void (*const volatile start_opaquely)(int thread) = start;

static void resume(int thread)
{
    machine.thread.x = (unsigned)thread;
    if (fibers[thread].started) {
        change_over(scheduler, fibers[thread].resume);
    } else {
        fibers[thread].started = true;
        start_opaquely(thread);
    }
}

/* ---- Meetings ---- */

static long long combine(meeting kind, long long x, long long y)
{
    switch (kind) {
    case MEET_MIN:
        return dio_min(x, y);
    case MEET_MAX:
        return dio_max(x, y);
    case MEET_AND:
        return x & y;
    case MEET_OR:
        return x | y;
    case MEET_XOR:
        return x ^ y;
    default:
        return x + y;
    }
}

#define FOR_LANES(lane, lanes) \
    for (unsigned left = (lanes), lane; left && (lane = __builtin_ctz(left), 1); left &= left - 1)

static long long outcome(const fiber *warp, unsigned group, const fiber *self)
{
    long long result = 0;
    if (self->kind == MEET_SYNC)
        return 0;
    if (self->kind == MEET_SHUFFLE) {
        memset(&result, POISON, sizeof result);
        return group >> self->source_lane & 1 ? warp[self->source_lane].value : result;
    }
    FOR_LANES(lane, group)
    {
        const long long value = warp[lane].value;
        if (self->kind == MEET_BALLOT || self->kind == MEET_MATCH)
            result |= (long long)(self->kind == MEET_BALLOT ? value != 0 : value == self->value)
                      << lane;
        else
            result = left == group ? value : combine(self->kind, result, value);
    }
    return result;
}

/* Releases the lanes that `host` waits for, if they have all come, and returns them. */
static unsigned hold_meeting(fiber *warp, unsigned alive, const fiber *host)
{
    const unsigned group = host->mask & alive;
    FOR_LANES(lane, group)
    {
        if (warp[lane].state != WAITING || warp[lane].kind != host->kind ||
            warp[lane].mask != host->mask)
            return 0;
    }
    const bool is_personal = host->kind == MEET_SHUFFLE || host->kind == MEET_MATCH;
    const long long common = outcome(warp, group, host);
    FOR_LANES(lane, group)
    {
        warp[lane].result = is_personal ? outcome(warp, group, &warp[lane]) : common;
        warp[lane].state = READY;
    }
    return group;
}

static int64_t in_order(int64_t k, int64_t count)
{
    return falling ? count - 1 - k : k;
}

static void run_warp(int first, int lane_count)
{
    fiber *warp = &fibers[first];
    for (unsigned released = 1; released;) {
        unsigned alive = 0;
        for (int k = 0; k < lane_count; k++) {
            const int lane = (int)in_order(k, lane_count);
            if (warp[lane].state == READY)
                resume(first + lane);
            alive |= (unsigned)(warp[lane].state != FINISHED) << lane;
        }
        released = 0;
        for (const fiber *host = warp; host < warp + lane_count; host++) {
            if (host->state == WAITING && host->kind != MEET_BARRIER)
                released |= hold_meeting(warp, alive, host);
        }
    }
}

static GrB_Info run_block(int threads)
{
    const int warp_count = (threads + 31) / 32;
    for (int thread = 0; thread < threads; thread++)
        fibers[thread].state = READY;

    for (int waiting = threads; waiting > 0;) {
        for (int k = 0; k < warp_count; k++) {
            const int first = 32 * (int)in_order(k, warp_count);
            run_warp(first, (int)dio_min(32, threads - first));
        }
        int votes = 0;
        waiting = 0;
        for (const fiber *f = fibers; f < fibers + threads; f++) {
            if (f->state == FINISHED)
                continue;
            if (f->kind != MEET_BARRIER)
                return DIO_FAIL(GrB_PANIC,
                                "deadlock in %s: thread %d of block %u waits for lanes %08x",
                                running->name, (int)(f - fibers), machine.block.x, f->mask);
            waiting++;
            votes += f->value != 0;
        }
        for (fiber *f = fibers; f < fibers + threads; f++) {
            f->result = votes;
            if (f->state == WAITING)
                f->state = READY;
        }
    }
    return GrB_SUCCESS;
}

/* ---- Faults ---- */

static const int fault_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP};

/* The process is about to end, so it does not matter that little of this is safe in a handler. */
// NOLINTBEGIN(bugprone-signal-handler)
static void describe_fault(int signal_number)
{
    void *frames[32];
    Dl_info module, place;
    char command[1024];

    fprintf(stderr, "stand-in: %s in kernel %s, block %u of %u, thread %u\n",
            signal_number == SIGILL   ? "misalignment, bad subscript, bad shift or trap"
            : signal_number == SIGFPE ? "division by zero"
                                      : "access outside device memory",
            running->name, machine.block.x, machine.grid_size.x, machine.thread.x);
    dladdr(running, &module);
    int length = snprintf(command, sizeof command, "addr2line -e %s", module.dli_fname);
    for (int k = 0, count = backtrace(frames, DIO_LENGTH(frames)); k < count; k++) {
        if (dladdr(frames[k], &place) && place.dli_fbase == module.dli_fbase)
            length += snprintf(command + length, sizeof command - length, " %tx",
                               (char *)frames[k] - (char *)place.dli_fbase - 1);
    }
    strncat(command, " </dev/null | grep -F .cu >&2", sizeof command - length - 1);
    if (system(command) != 0)
        fputs("stand-in: addr2line would tell the line\n", stderr);
    abort();
}
// NOLINTEND(bugprone-signal-handler)

GrB_Info run_grid(const kernel_entry *kernel, const dio_launch *launch)
{
    GrB_Info info = GrB_SUCCESS;
    const struct sigaction describing = {.sa_handler = describe_fault};
    struct sigaction former[DIO_LENGTH(fault_signals)];
    unsigned char *shared = launch->shared_bytes ? guarded_allocate(launch->shared_bytes) : NULL;

    machine = (machine_state){.block_size = {(unsigned)launch->threads, 1, 1},
                              .grid_size = {(unsigned)launch->blocks, 1, 1},
                              .shared = shared,
                              .meet = meet};
    running = kernel;
    arguments = launch->arguments;
    falling = !falling;
    for (int k = 0; k < DIO_LENGTH(fault_signals); k++)
        sigaction(fault_signals[k], &describing, &former[k]);

    for (int64_t k = 0; k < launch->blocks && info == GrB_SUCCESS; k++) {
        machine.block.x = (unsigned)(launch->in_order ? k : in_order(k, launch->blocks));
        memset(kernel->static_shared, POISON, kernel->static_shared_end - kernel->static_shared);
        if (shared)
            memset(shared, POISON, launch->shared_bytes);
        info = run_block(launch->threads);
    }
    if (info != GrB_SUCCESS)
        memset(fibers, 0, sizeof fibers); /* Some are stuck inside the kernel. */

    for (int k = 0; k < DIO_LENGTH(fault_signals); k++)
        sigaction(fault_signals[k], &former[k], NULL);
    if (shared)
        guarded_release(shared);
    return info;
}
