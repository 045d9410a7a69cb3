/* Fused steps, as the phases that fused.cu runs. */
#include "fused/queue.h"

#include "common/launch.h"
#include "runtime/facts.h"
#include "runtime/operator_text.h"
#include "vector_products/push.h"

#include <string.h>

static bool has_operator(const dio_operator *op)
{
    dio_function_facts facts;
    return dio_compact_function_facts(&facts, (dio_function){.op = op});
}

static bool is_ready(const dio_backend *backend)
{
    return dio_queue_is_ready(dio_gpu_of(backend));
}

/* ---- Describing ---- */

static uint64_t bits_of(dio_value value, const dio_type *type)
{
    uint64_t bits = 0;
    if (type && value.bytes)
        dio_cast(&bits, type, value.bytes, value.type, 1);
    return bits;
}

static fused_function function_of(dio_function f)
{
    dio_function_facts facts;
    if (!f.op || !dio_compact_function_facts(&facts, f))
        return (fused_function){.formula = -1};
    return (fused_function){.formula = (int16_t)facts.formula,
                            .x_code = (uint8_t)facts.x_code,
                            .y_code = (uint8_t)facts.y_code,
                            .z_code = (uint8_t)f.op->z_type->code,
                            .z_size = (uint8_t)f.op->z_type->size,
                            .swapped = facts.swapped,
                            .transposed = facts.transposed,
                            .reads_positions = facts.reads_positions,
                            .reads_y_position = facts.reads_y_position};
}

/* For arrays that are on the device. */
static fused_matrix matrix_of(const dio_gpu *gpu, const dio_fused_input *operand)
{
    const dio_matrix *A = operand->stored;
    const bool iso = operand->constant.bytes;
    if (!A && !iso)
        return (fused_matrix){0};
    const dio_type *type = iso ? operand->constant.type : A->type;
    fused_matrix matrix = {.values = iso ? bits_of(operand->constant, type)
                                         : (uintptr_t)dio_on_device(A->values),
                           .format = (uint8_t)(A ? A->format : DIO_FULL),
                           .iso = iso,
                           .code = (uint8_t)type->code,
                           .size = (uint8_t)type->size};
    if (!A)
        return matrix;
    matrix.structure = dio_on_device(dio_is_dense(A) ? A->present : A->indices);
    if (dio_is_dense(A))
        return matrix;
    const dio_tally *tally = operand->tally;
    if (A->row_count > 1)
        matrix.offsets = dio_on_device(A->offsets);
    else if (tally && tally->outstanding > 0)
        matrix.offsets = dio_queue_offsets(gpu, tally);
    else
        matrix.entry_count = (int32_t)(tally ? tally->count : A->entry_count);
    return matrix;
}

static fused_matrix target_of(const dio_gpu *gpu, const dio_matrix *T, dio_tally *tally)
{
    return matrix_of(gpu, &(dio_fused_input){T, tally, T->iso ? dio_iso_value(T) : (dio_value){0}});
}

static int finder_of(const fused_phase *phase, const fused_matrix *A)
{
    for (int k = 0; k < phase->driver_count; k++) {
        const fused_matrix *driver = &phase->operands[phase->drivers[k]];
        if (A->structure == driver->structure && A->offsets == driver->offsets &&
            A->entry_count == driver->entry_count)
            return FUSED_AS_FIRST_DRIVER + k;
    }
    return FUSED_BY_SEARCH;
}

/* A push looks only in its mask, and at other places than its driver's. */
static void choose_finders(fused_phase *phase)
{
    for (int k = 0; k < DIO_FUSED_OPERANDS; k++) {
        fused_matrix *A = &phase->operands[k];
        if (A->format == DIO_SPARSE)
            A->finder = phase->kind != DIO_FUSED_PUSH ? finder_of(phase, A)
                        : k == DIO_FUSED_MASK         ? FUSED_BY_SEARCH
                                                      : FUSED_UNSOUGHT;
        phase->searches |= A->finder == FUSED_BY_SEARCH;
    }
}

/* Without an accumulator a constant is cast once, and a step in place reads no old value. */
static void spare_work(fused_phase *phase, const dio_fused_step *step, const dio_type *type)
{
    const dio_value constant = step->operands[DIO_FUSED_A].constant;
    if (step->kind == DIO_FUSED_COPY && constant.bytes) {
        phase->operands[DIO_FUSED_A].values = bits_of(constant, type);
        phase->code = (uint8_t)type->code;
    }
    phase->operands[DIO_FUSED_C].iso |= step->in_place;
}

static fused_phase phase_of(const dio_gpu *gpu, const dio_fused_step *step, const dio_matrix *shape)
{
    fused_phase phase = {
        .f = function_of(step->f),
        .combine = function_of((dio_function){.op = step->add ? step->add->op : step->accumulator}),
        .row_count = (int32_t)shape->row_count,
        .row_length = (int32_t)shape->column_count,
        .mask_length = (int32_t)shape->column_count,
        .stride = (int32_t)step->stride,
        .kind = (uint8_t)step->kind,
        .code = (uint8_t)step->type->code,
        .drivers = {(uint8_t)step->drivers[0], (uint8_t)step->drivers[step->driver_count - 1]},
        .driver_count = (uint8_t)step->driver_count,
        .complemented = step->complemented,
        .replace = step->replace,
        .in_place = step->in_place,
        .keeps_all = step->keeps_all};
    for (int k = 0; k < DIO_FUSED_OPERANDS; k++)
        phase.operands[k] = matrix_of(gpu, &step->operands[k]);
    choose_finders(&phase);
    if (!step->accumulator)
        spare_work(&phase, step, shape->type);
    if (step->kind == DIO_FUSED_FILL) {
        phase.constants[0] = bits_of(step->fills[0], dio_function_x(step->f));
        phase.constants[1] = bits_of(step->fills[1], dio_function_y(step->f));
    } else if (step->add) {
        phase.constants[0] =
            bits_of((dio_value){step->type, dio_monoid_neutral(step->add)}, step->type);
        phase.combine.is_any = step->add->op->opcode == DIO_ANY;
        phase.combine.is_plus = dio_monoid_is_real_plus(step->add);
    }
    return phase;
}

static GrB_Info bring_operands(const dio_fused_step *step)
{
    for (int k = 0; k < DIO_FUSED_OPERANDS; k++) {
        const dio_matrix *A = step->operands[k].stored;
        if (!A)
            continue;
        DIO_CHECK(dio_buffer_read(dio_is_dense(A) ? A->present : A->indices, DIO_DEVICE));
        if (A->row_count > 1)
            DIO_CHECK(dio_buffer_read(A->offsets, DIO_DEVICE));
        if (!step->operands[k].constant.bytes)
            DIO_CHECK(dio_buffer_read(A->values, DIO_DEVICE));
    }
    return GrB_SUCCESS;
}

/* ---- Queueing ---- */

static int64_t tiles_for(int64_t items)
{
    return items / DIO_THREADS + 1;
}

/* Each block waits for the counts of those before it, so there is one for each multiprocessor at
 * most. */
static void add_list(dio_gpu *gpu, fused_phase *phase, int64_t mark_bytes)
{
    const int64_t loads = dio_divide_up(mark_bytes, FUSED_MARK_BYTES);
    const int64_t tiles = dio_min(gpu->chip.multiprocessors, FUSED_TILES);
    phase->stride = (int32_t)dio_divide_up(loads, tiles * DIO_THREADS);
    dio_queue_add(gpu, phase, dio_divide_up(loads, (int64_t)phase->stride * DIO_THREADS));
}

/* The first phase knows the count, so the host has it while the second lists the entries. */
static void add_push(dio_gpu *gpu, fused_phase *phase, const push_space *space, int64_t items)
{
    const fused_matrix T = phase->target;
    phase->target = (fused_matrix){.structure = space->touched,
                                   .values = T.iso ? 0 : (uintptr_t)space->sums,
                                   .format = DIO_BITMAP,
                                   .iso = T.iso,
                                   .code = T.code,
                                   .size = T.size};
    phase->row_length = (int32_t)(space->stretches_per_row * STRETCH);
    dio_queue_add(gpu, phase, tiles_for(items));

    memset(phase->operands, 0, sizeof phase->operands);
    phase->operands[DIO_FUSED_A] = phase->target;
    phase->target = T;
    phase->kind = FUSED_COLLECT;
    phase->report = NULL;
    add_list(gpu, phase, (int64_t)phase->row_count * phase->row_length / 8);
}

static GrB_Info queue(const dio_backend *backend, dio_matrix *T, dio_tally *tally,
                      const dio_fused_step *step)
{
    dio_gpu *gpu = dio_gpu_of(backend);
    const bool pushes = step->kind == DIO_FUSED_PUSH;
    push_space space = {0};
    DIO_CHECK(bring_operands(step));
    if (pushes)
        DIO_CHECK(dio_gpu_push_workspace(gpu, &space, T, step->add));
    if (step->in_place)
        DIO_CHECK(dio_view_write(&(dio_view){0}, T, DIO_DEVICE));
    DIO_CHECK(dio_queue_reserve(gpu, pushes ? 2 : 1));

    fused_phase phase = phase_of(gpu, step, T);
    if (tally)
        phase.report = dio_queue_expect_report(gpu, tally);
    phase.target = target_of(gpu, T, tally);
    if (pushes)
        add_push(gpu, &phase, &space, step->items);
    else if (step->kind == DIO_FUSED_LIST)
        add_list(gpu, &phase, T->column_count);
    else
        dio_queue_add(gpu, &phase, tiles_for(step->items));
    return GrB_SUCCESS;
}

static GrB_Info reduce(const dio_backend *backend, void *sum, const dio_fused_step *step)
{
    dio_gpu *gpu = dio_gpu_of(backend);
    int64_t halves[2];
    DIO_CHECK(bring_operands(step));
    DIO_CHECK(dio_queue_reserve(gpu, 1));
    fused_phase phase = phase_of(gpu, step, step->operands[DIO_FUSED_A].stored);
    phase.report = dio_queue_expect_report(gpu, NULL);
    dio_queue_add(gpu, &phase, tiles_for(step->items));
    DIO_CHECK(dio_queue_read(gpu, halves));
    const uint64_t bits = (uint32_t)halves[0] | (uint64_t)halves[1] << 32;
    if (halves[0] >> 32)
        memcpy(sum, &bits, step->type->size);
    return GrB_SUCCESS;
}

static GrB_Info await(const dio_backend *backend, dio_tally *tally)
{
    return dio_queue_await(dio_gpu_of(backend), tally);
}

const dio_fuser dio_gpu_fuser = {has_operator, is_ready, dio_gpu_longest_row, queue, reduce, await};
