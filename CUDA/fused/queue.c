/* The queue of fused phases.
 *
 * It holds device addresses and no shares, which would make every later write in place a copy.
 * Instead it is launched before any other work on the stream, and no block is freed until then. */
#include "fused/queue.h"

#include "core/trace.h"
#include "runtime/blocks.h"
#include "runtime/driver.h"

#include <stdlib.h>

enum { REPORTS = DIO_MAILBOX_BYTES / (2 * sizeof(int64_t)), HELD_BLOCKS = 64 };

static const int64_t unreported = INT64_MIN;

typedef struct {
    fused_board board;
    int64_t offsets[REPORTS][2];
} device_state;

typedef struct dio_queue {
    dio_module *module;
    device_state *on_device;
    fused_program program;
    int phase_count;
    int64_t launch_count;

    /* Reports are numbered, and delivered in that order. */
    int64_t expected, launched, delivered;
    dio_tally *tallies[REPORTS];

    /* More than HELD_BLOCKS only while the driver refuses to launch. */
    dio_block *held;
    int held_count, held_capacity;
} dio_queue;

/* ---- Opening and closing ---- */

static GrB_Info open_queue(dio_gpu *gpu)
{
    dio_module *module;
    void *state = NULL;
    DIO_CHECK(dio_module_load_fused(gpu, &module));
    DIO_CHECK(DIO_DRIVE(gpu, allocate(gpu, &state, sizeof(device_state))));
    GrB_Info info = dio_device_fill(gpu, state, 0, sizeof(device_state));
    if (info == GrB_SUCCESS)
        info = dio_allocated(gpu->queue = calloc(1, sizeof *gpu->queue));
    if (info != GrB_SUCCESS) {
        dio_driver->release(gpu, state);
        return info;
    }
    gpu->queue->module = module;
    gpu->queue->on_device = state;
    gpu->queue->program.board = &gpu->queue->on_device->board;
    return GrB_SUCCESS;
}

bool dio_queue_is_ready(dio_gpu *gpu)
{
    return !gpu->fault[0] && (gpu->queue || open_queue(gpu) == GrB_SUCCESS);
}

static void free_held_blocks(dio_gpu *gpu)
{
    dio_queue *queue = gpu->queue;
    for (int k = 0; k < queue->held_count; k++)
        dio_block_free(gpu, queue->held[k].block, queue->held[k].bytes);
    queue->held_count = 0;
}

void dio_queue_close(dio_gpu *gpu)
{
    dio_queue *queue = gpu->queue;
    if (!queue)
        return;
    for (; queue->delivered < queue->expected; queue->delivered++)
        dio_tally_release(queue->tallies[queue->delivered % REPORTS]);
    free_held_blocks(gpu);
    dio_driver->release(gpu, queue->on_device);
    free(queue->held);
    free(queue);
    gpu->queue = NULL;
}

/* ---- Launching ---- */

GrB_Info dio_queue_launch(dio_gpu *gpu)
{
    dio_queue *queue = gpu->queue;
    if (!queue || queue->phase_count == 0)
        return GrB_SUCCESS;
    fused_program *program = &queue->program;
    const int phase_count = queue->phase_count, blocks = program->ends[phase_count - 1];
    for (int k = phase_count; k < FUSED_PHASES; k++)
        program->ends[k] = blocks;
    program->number = queue->launch_count + 1;
    const dio_launch launch = {.blocks = blocks,
                               .threads = DIO_THREADS,
                               .argument_count = 1,
                               .arguments = (const void *[]){program},
                               .argument_sizes = (size_t[]){sizeof *program},
                               .in_order = true};
    queue->phase_count = 0; /* Or the launch would begin by launching the queue. */
    const GrB_Info info = dio_module_launch(queue->module, "run_phases", &launch);
    if (info != GrB_SUCCESS && !gpu->fault[0]) {
        queue->phase_count = phase_count;
        return info;
    }
    dio_count(DxB_GENERAL_LAUNCHES, 1);
    queue->launch_count++;
    queue->launched = queue->expected;
    free_held_blocks(gpu);
    return info;
}

/* With no memory for the list, the block stays allocated until the GPU is closed. */
static void hold(dio_queue *queue, dio_block block)
{
    if (queue->held_count == queue->held_capacity) {
        const int capacity = 2 * queue->held_capacity + HELD_BLOCKS;
        dio_block *held = realloc(queue->held, capacity * sizeof *held);
        if (!held)
            return;
        queue->held = held;
        queue->held_capacity = capacity;
    }
    queue->held[queue->held_count++] = block;
}

bool dio_queue_holds_back(dio_gpu *gpu, void *block, size_t bytes)
{
    dio_queue *queue = gpu->queue;
    if (queue && (queue->held_count >= HELD_BLOCKS || bytes > DIO_LARGEST_SPARE_BLOCK))
        (void)dio_queue_launch(gpu); /* What is refused stays queued. */
    if (!queue || queue->phase_count == 0)
        return false;
    hold(queue, (dio_block){block, bytes});
    return true;
}

/* ---- Reports ---- */

static _Atomic int64_t *report_on_host(const dio_gpu *gpu, int64_t report)
{
    return gpu->host_reports + 2 * (report % REPORTS);
}

/* Delivers the reports before `end`, which have been launched. */
static GrB_Info deliver(dio_gpu *gpu, int64_t end)
{
    for (dio_queue *queue = gpu->queue; queue->delivered < end; queue->delivered++) {
        const _Atomic int64_t *word = report_on_host(gpu, queue->delivered);
        dio_tally *tally = queue->tallies[queue->delivered % REPORTS];
        DIO_CHECK(dio_await_change(gpu, word, unreported));
        if (tally) {
            tally->count += *word;
            tally->outstanding--;
            dio_tally_release(tally);
        }
    }
    return GrB_SUCCESS;
}

static GrB_Info await_report(dio_gpu *gpu, int64_t report)
{
    if (report >= gpu->queue->launched)
        DIO_CHECK(dio_queue_launch(gpu));
    DIO_CHECK(dio_driver_health(gpu));
    dio_count(DxB_DEVICE_WAITS, 1);
    return deliver(gpu, report + 1);
}

GrB_Info dio_queue_await(dio_gpu *gpu, dio_tally *tally)
{
    const dio_queue *queue = gpu->queue;
    if (!queue || tally->last_report < queue->delivered ||
        queue->tallies[tally->last_report % REPORTS] != tally)
        return DIO_FAIL(GrB_PANIC, "the GPU failed before it had computed the object");
    return await_report(gpu, tally->last_report);
}

GrB_Info dio_queue_read(dio_gpu *gpu, int64_t words[2])
{
    const int64_t report = gpu->queue->expected - 1;
    const _Atomic int64_t *posted = report_on_host(gpu, report);
    DIO_CHECK(await_report(gpu, report));
    DIO_CHECK(dio_await_change(gpu, posted + 1, unreported));
    words[0] = posted[0];
    words[1] = posted[1];
    return GrB_SUCCESS;
}

GrB_Info dio_queue_deliver_all(dio_gpu *gpu)
{
    return gpu->queue ? deliver(gpu, gpu->queue->launched) : GrB_SUCCESS;
}

int64_t *dio_queue_expect_report(dio_gpu *gpu, dio_tally *tally)
{
    const int64_t report = gpu->queue->expected++;
    for (int k = 0; k < 2; k++)
        atomic_store_explicit(report_on_host(gpu, report) + k, unreported, memory_order_relaxed);
    gpu->queue->tallies[report % REPORTS] = tally;
    if (tally) {
        tally->references++;
        tally->outstanding++;
        tally->last_report = report;
    }
    return gpu->device_reports + 2 * (report % REPORTS);
}

int64_t *dio_queue_offsets(const dio_gpu *gpu, const dio_tally *tally)
{
    return gpu->queue->on_device->offsets[tally->last_report % REPORTS];
}

/* ---- Adding ---- */

GrB_Info dio_queue_reserve(dio_gpu *gpu, int phase_count)
{
    dio_queue *queue = gpu->queue;
    if (queue->phase_count + phase_count > FUSED_PHASES)
        DIO_CHECK(dio_queue_launch(gpu));
    /* The older half has most likely come. */
    if (queue->expected - queue->delivered == REPORTS)
        DIO_CHECK(await_report(gpu, queue->delivered + REPORTS / 2));
    return dio_driver_health(gpu);
}

static bool share_an_array(const fused_matrix *A, const fused_matrix *B)
{
    return (A->structure && A->structure == B->structure) ||
           (A->offsets && A->offsets == B->offsets) ||
           (!A->iso && !B->iso && A->values && A->values == B->values);
}

static bool writes(const fused_phase *phase, const fused_matrix *A)
{
    return share_an_array(&phase->target, A) ||
           (phase->kind == FUSED_COLLECT && share_an_array(&phase->operands[DIO_FUSED_A], A));
}

void dio_queue_add(dio_gpu *gpu, const fused_phase *phase, int64_t tile_count)
{
    fused_program *program = &gpu->queue->program;
    const int number = gpu->queue->phase_count++;
    DIO_INVARIANT(number < FUSED_PHASES && tile_count > 0 && tile_count <= FUSED_TILES);
    unsigned sources = 0, predecessors = 0;
    for (int k = 0; k < number; k++) {
        fused_phase *earlier = &program->phases[k];
        bool follows = writes(earlier, &phase->target);
        for (int operand = 0; operand < DIO_FUSED_OPERANDS; operand++) {
            const bool reads = writes(earlier, &phase->operands[operand]);
            sources |= (unsigned)(reads && phase->operands[operand].format == DIO_SPARSE) << k;
            follows |= reads || writes(phase, &earlier->operands[operand]);
        }
        predecessors |= (unsigned)follows << k;
        earlier->is_awaited |= follows;
    }
    program->phases[number] = *phase;
    program->phases[number].sources = (uint8_t)sources;
    program->phases[number].predecessors = (uint8_t)(predecessors & ~sources);
    program->ends[number] = (number > 0 ? program->ends[number - 1] : 0) + (int32_t)tile_count;
    if (phase->kind == DIO_FUSED_PUSH)
        DIO_TRACE("fused as phases %d and %d", number + 1, number + 2);
    else if (phase->kind != FUSED_COLLECT)
        DIO_TRACE("fused as phase %d", number + 1);
}
