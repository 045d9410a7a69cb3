/* The way of every call: record, plan, run. */
#include "record/record.h"

#include "core/trace.h"
#include "matrix/transpose_cache.h"
#include "plan/fusion_route.h"
#include "plan/operations.h"
#include "record/operations.h"
#include "record/parts.h"
#include "run/execute.h"
#include "run/fuse.h"

#include <stdio.h>

static GrB_Info finish_any(dio_object *A)
{
    return A ? dio_finish(A) : GrB_SUCCESS;
}

GrB_Info dio_finish_arguments(const dio_call *call)
{
    DIO_CHECK(finish_any(call->x.object));
    DIO_CHECK(finish_any(call->y.object));
    DIO_CHECK(finish_any(call->rows.vector));
    return finish_any(call->columns.vector);
}

static GrB_Info finish_operands(const dio_call *call)
{
    DIO_CHECK(finish_any(call->mask));
    DIO_CHECK(finish_any(call->A));
    DIO_CHECK(finish_any(call->B));
    for (int64_t k = 0; k < call->other_count; k++)
        DIO_CHECK(finish_any(call->others[k]));
    return GrB_SUCCESS;
}

void dio_operand_open(dio_operand *operand, dio_object *object, bool transposed, bool values)
{
    operand->matrix.type = operand->transpose.type = NULL;
    operand->object = object;
    operand->transposed = object && object->by_column != transposed;
    if (!object)
        return;
    operand->matrix = values ? object->stored : dio_matrix_pattern(&object->stored);
    dio_matrix_share(&operand->matrix);
    if (object->transpose_regret > 0)
        operand->transpose = dio_cached_transpose(object, &operand->matrix);
}

GrB_Info dio_scalar_value(dio_value *value, const dio_scalar *scalar, const dio_type *user_type)
{
    *value = (dio_value){scalar->value.type ? scalar->value.type : user_type, scalar->value.bytes};
    if (!scalar->object || scalar->object->stored.entry_count == 0)
        return GrB_SUCCESS;
    const dio_matrix *stored = &scalar->object->stored;
    DIO_CHECK(dio_buffer_read(stored->values, DIO_HOST));
    *value = (dio_value){stored->type, dio_buffer_data(stored->values, DIO_HOST)};
    return GrB_SUCCESS;
}

/* On success the record holds shares, which dio_execute gives up. */
static GrB_Info open_record(dio_record *record, const dio_call *call, dio_reading reading)
{
    const dio_type *user_type = call->C ? call->C->stored.type : NULL;
    const bool all = reading != DIO_READS_FOR_OPERATOR;
    record->call = call;
    DIO_CHECK(dio_scalar_value(&record->x, &call->x, user_type));
    DIO_CHECK(dio_scalar_value(&record->y, &call->y, user_type));
    dio_operand_open(&record->A, call->A, call->transpose_A, all || call->op->reads_x);
    dio_operand_open(&record->B, call->B, call->transpose_B, all || call->op->reads_y);
    dio_operand_open(&record->mask, call->mask, call->transpose_mask, !call->structural);
    return GrB_SUCCESS;
}

static GrB_Info attempt(dio_plan *plan, const dio_call *call, const dio_operation *operation,
                        const dio_ruling *ruling)
{
    dio_record record;
    plan->backend = &dio_cpu_backend;
    plan->reason = "failed";
    DIO_CHECK(open_record(&record, call, operation->reading));
    dio_plan_call(plan, &record, operation, ruling);
    return dio_execute(&record, plan);
}

/* A failed attempt has changed no entry of any object, so it can be made again. */
static __attribute__((noinline)) GrB_Info retry_on_host(dio_plan *plan, const dio_call *call,
                                                        const dio_operation *operation)
{
    static _Thread_local char refusal[256];
    snprintf(refusal, sizeof refusal, "the GPU declined: %.200s", dio_error_text());
    dio_count(DxB_DECLINES, 1);
    return attempt(plan, call, operation, &(dio_ruling){&dio_cpu_backend, refusal});
}

static __attribute__((noinline)) GrB_Info submit_whole(const dio_call *call,
                                                       const dio_operation *operation)
{
    DIO_CHECK(finish_operands(call));
    const bool reads_output = operation->output == DIO_MASKED || operation->output == DIO_ASSIGNED;
    if (reads_output && operation != &dio_merge_log_operation)
        DIO_CHECK(dio_finish(call->C));

    dio_plan plan;
    const bool tracing = dio_options.trace;
    if (tracing)
        dio_trace_begin(call->name);
    GrB_Info info = attempt(&plan, call, operation, NULL);
    if (info == DIO_OVERTAKEN)
        info =
            attempt(&plan, call, operation, &(dio_ruling){dio_gpu_ready(), "it overtook the CPU"});
    if (plan.backend->side == DIO_DEVICE && (info == DIO_DECLINED || info == GrB_OUT_OF_MEMORY))
        info = retry_on_host(&plan, call, operation);
    dio_count(plan.backend->side == DIO_HOST ? DxB_CPU_CALLS : DxB_GPU_CALLS, 1);
    if (tracing)
        dio_trace_end(plan.backend->name, plan.reason);
    return info;
}

static GrB_Info plan_and_fuse(const dio_backend *gpu, const dio_call *call,
                              const dio_operation *operation, dio_value x, dio_value y)
{
    /* A count that has arrived makes the call's bounds tighter. */
    dio_object *const objects[] = {call->C, call->A, call->B, call->mask};
    for (int k = 0; k < DIO_LENGTH(objects); k++)
        DIO_CHECK(dio_settle_if_reported(gpu, objects[k]));
    dio_fusion fusion;
    const GrB_Info info = dio_plan_fusion(&fusion, gpu, call, operation, x, y)
                              ? dio_fuse(gpu, &fusion, call)
                              : DIO_DECLINED;
    dio_matrix_release(&fusion.transpose);
    return info;
}

/* DIO_DECLINED, with no object changed, if the call has to take the common way. */
static __attribute__((noinline)) GrB_Info submit_fused(const dio_backend *gpu, const dio_call *call,
                                                       const dio_operation *operation)
{
    const dio_type *user_type = call->C ? call->C->stored.type : NULL;
    dio_value x, y;
    DIO_CHECK(dio_scalar_value(&x, &call->x, user_type));
    DIO_CHECK(dio_scalar_value(&y, &call->y, user_type));

    const bool tracing = dio_options.trace;
    if (tracing)
        dio_trace_begin(call->name);
    dio_device_lock();
    const GrB_Info info = plan_and_fuse(gpu, call, operation, x, y);
    dio_device_unlock();
    if (info == DIO_DECLINED || info == GrB_OUT_OF_MEMORY)
        return DIO_DECLINED;
    dio_count(DxB_GPU_CALLS, 1);
    if (tracing)
        dio_trace_end(gpu->name, dio_options.device == DxB_DEVICE_GPU ? "DIOID_DEVICE"
                                                                      : "its operands are there");
    return info;
}

static bool has_tally(const dio_object *A)
{
    return A && A->tally;
}

/* DIO_DECLINED leaves no operand with a tally. A call whose bounds were too large may yet be fused
 * once its counts are known. */
static GrB_Info fuse_or_settle(const dio_call *call, const dio_operation *operation)
{
    for (const dio_backend *gpu = dio_device ? dio_gpu_ready() : NULL;;) {
        const GrB_Info info = gpu && dio_may_fuse(gpu, call, operation)
                                  ? submit_fused(gpu, call, operation)
                                  : DIO_DECLINED;
        if (info != DIO_DECLINED || !(has_tally(call->C) || has_tally(call->A) ||
                                      has_tally(call->B) || has_tally(call->mask)))
            return info;
        DIO_CHECK(dio_settle(call->C));
        DIO_CHECK(dio_settle(call->A));
        DIO_CHECK(dio_settle(call->B));
        DIO_CHECK(dio_settle(call->mask));
    }
}

GrB_Info dio_submit(const dio_call *call, const dio_operation *operation)
{
    dio_cut cut;
    DIO_CHECK(dio_finish_arguments(call));
    const GrB_Info info = fuse_or_settle(call, operation);
    if (info != DIO_DECLINED)
        return info;
    if (operation->cut && dio_may_be_cut(call) && operation->cut(&cut, call))
        return dio_submit_cut(call, operation, &cut);
    return submit_whole(call, operation);
}
