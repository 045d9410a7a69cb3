/* Fused calls are not timed, so their side is chosen by a fixed model and by the waits that occur.
 */
#include "plan/fusion_route.h"

#include "core/options.h"
#include "plan/fusion.h"
#include "plan/operations.h"
#include "plan/route.h"

/* ---- The quick test ---- */

static bool has_few_rows(const dio_object *X)
{
    return X->stored.row_count <= DIO_FUSED_ROWS;
}

static bool is_candidate(const dio_call *call, const dio_operation *operation)
{
    return call->fusible && operation->fuses && dio_most_fused_items > 0 && !dio_options.blocking &&
           !dio_options.repeatable && dio_options.device != DxB_DEVICE_CPU &&
           has_few_rows(call->C ? call->C : call->A);
}

static bool has_work_on_device(const dio_call *call)
{
    const dio_object *const objects[] = {call->C, call->A, call->B, call->mask};
    for (int k = 0; k < DIO_LENGTH(objects); k++) {
        const dio_object *X = objects[k];
        if (X && (X->tally || (has_few_rows(X) && !dio_matrix_is_on(&X->stored, DIO_HOST))))
            return true;
    }
    return false;
}

/* A whole object of the client's, with nothing to merge. */
static bool is_ordinary(const dio_object *X)
{
    return !X || (X->handle.kind == DIO_OBJECT && !X->is_part && !X->read_only &&
                  !dio_has_deferred_writes(X));
}

static bool accepts_operators(const dio_backend *gpu, const dio_call *call)
{
    const dio_operator *const operators[] = {call->op, call->C ? call->accumulator : NULL,
                                             call->monoid ? call->monoid->op : NULL};
    for (int k = 0; k < DIO_LENGTH(operators); k++)
        if (operators[k] && !gpu->fuser->has_operator(operators[k]))
            return false;
    return true;
}

bool dio_may_fuse(const dio_backend *gpu, const dio_call *call, const dio_operation *operation)
{
    return is_candidate(call, operation) && is_ordinary(call->C) && is_ordinary(call->A) &&
           is_ordinary(call->B) && is_ordinary(call->mask) &&
           (dio_options.device == DxB_DEVICE_GPU || has_work_on_device(call)) &&
           accepts_operators(gpu, call);
}

/* ---- Where the operands are ---- */

void dio_locate_operands(dio_whereabouts *where, const dio_fused_step *step)
{
    for (const dio_fused_input *X = step->operands; X < step->operands + DIO_FUSED_OPERANDS; X++) {
        if (!X->stored)
            continue;
        const dio_buffer *const buffers[] = {X->stored->row_count > 1 ? X->stored->offsets : NULL,
                                             X->stored->indices, X->stored->present,
                                             X->constant.bytes ? NULL : X->stored->values};
        for (int k = 0; k < DIO_LENGTH(buffers); k++) {
            const dio_buffer *buffer = buffers[k];
            if (!buffer)
                continue;
            where->is_foreign |= buffer->borrowed || buffer->anchors > 0;
            where->to_upload += dio_buffer_data(buffer, DIO_DEVICE) ? 0 : (double)buffer->bytes;
            where->on_device_alone += dio_buffer_data(buffer, DIO_HOST) ? 0 : (double)buffer->bytes;
        }
    }
}

/* Moving a large operand is for routing to weigh, by the clock. */
bool dio_is_within_reach(const dio_whereabouts *where)
{
    enum { SMALL_UPLOAD = 16 << 10 };
    return !where->is_foreign &&
           (dio_options.device == DxB_DEVICE_GPU || where->to_upload <= SMALL_UPLOAD);
}

/* ---- Time ---- */

/* Seconds, from an H100 beside 16 cores. */
static const double per_step = 2e-6, per_wait = 10e-6, per_upload = 8e-6;
static const double cpu_per_call = 0.5e-6, cpu_per_item = 10e-9;

/* Since the last fused call, under the device lock. */
static int recent_waits;
/* Whether the last product that might have been fused was not, mostly for its long rows. */
static _Atomic bool refused_product;

void dio_note_product(bool fused)
{
    refused_product = !fused;
}

void dio_note_fused_wait(void)
{
    recent_waits++;
}

bool dio_fusion_pays(const dio_fused_step *step, const dio_whereabouts *where)
{
    const double on_gpu = per_step + per_wait * recent_waits + per_upload * (where->to_upload > 0);
    recent_waits = 0;
    return dio_stays_on_gpu(on_gpu - cpu_per_call - cpu_per_item * (double)step->items,
                            where->on_device_alone);
}

static bool can_drive(const dio_object *X)
{
    return X && has_few_rows(X) && X->stored.format == DIO_SPARSE;
}

/* A loop waits for nearly every product and sum, and for about every third other call. */
double dio_seconds_if_fused(const dio_call *call, const dio_operation *operation, double work)
{
    const bool multiplies = operation == &dio_product_operation;
    if (!is_candidate(call, operation) || work > (double)dio_most_fused_items / 4 ||
        (multiplies && refused_product) || dio_gpu_state() != DIO_GPU_READY ||
        !(can_drive(call->A) || can_drive(call->B) || can_drive(call->mask)) ||
        has_work_on_device(call))
        return DIO_UNSUITED;
    return per_step + (call->monoid ? per_wait : per_wait / 3);
}
