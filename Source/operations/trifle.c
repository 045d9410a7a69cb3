/* Short cuts for plain calls on a few entries. */
#include "operations/trifle.h"

#include "core/memory.h"
#include "core/trace.h"
#include "operations/frame.h"

/* Whether a job on A would run on the CPU with no line in the trace. */
static bool needs_no_job(const dio_matrix *A)
{
    return dio_is_trifle(A) && dio_options.device != DxB_DEVICE_GPU && !dio_options.trace;
}

/* A's values, if they are an array of that type with nothing but entries in it; else null. */
static char *plain_values(const dio_matrix *A, const dio_type *type)
{
    const bool plain = A->type == type && !A->iso && !A->present && A->entry_count > 0;
    return plain ? dio_buffer_data(A->values, DIO_HOST) : NULL;
}

/* The same for an operand, whose values must also lie as the output's do. */
static const char *aligned_values(const dio_call *call, const dio_object *A, bool transposed,
                                  const dio_type *type)
{
    const bool aligned = (A->by_column != transposed) == dio_output_is_transposed(call) &&
                         dio_same_structure(&A->stored, &call->C->stored);
    return aligned ? plain_values(&A->stored, type) : NULL;
}

bool dio_rewrite_trifle(const dio_call *call)
{
    const dio_operator *op = call->op;
    const dio_matrix *C = &call->C->stored;
    if (call->mask || call->complemented || call->accumulator || !needs_no_job(C) || !op->reads_x ||
        op->reads_y != (call->B != NULL) || op->reads_positions || op->user ||
        !dio_object_is_finished(call->C))
        return false;
    const dio_batch batch = {
        .count = C->entry_count,
        .z = plain_values(C, op->z_type),
        .x = aligned_values(call, call->A, call->transpose_A, op->x_type),
        .y = call->B ? aligned_values(call, call->B, call->transpose_B, op->y_type) : NULL};
    if (!batch.z || !batch.x || (call->B && !batch.y) || !dio_buffer_is_exclusive(C->values))
        return false;
    op->loop(op, &batch);
    (void)dio_object_written(&dio_cpu_backend, call->C); /* only a device can fail this */
    dio_count(DxB_CPU_CALLS, 1);
    return true;
}

/* Lists where C has each entry of M, and tells whether it has all. */
static bool find_entries(int64_t *positions, const dio_view *C, const dio_view *M)
{
    for (int64_t j = 0, count = 0; count < M->entry_count; j++) {
        if (M->present && !M->present[j])
            continue;
        positions[count] = dio_find(C, 0, M->indices ? dio_column_at(M, j) : j);
        if (positions[count++] < 0)
            return false;
    }
    return true;
}

bool dio_overwrite_trifle(const dio_call *call, dio_value value)
{
    const dio_matrix *C = &call->C->stored, *M = call->mask ? &call->mask->stored : NULL;
    if (!M || !call->structural || call->complemented || call->replace || call->accumulator ||
        !needs_no_job(C) || !dio_is_trifle(M) || !dio_object_is_finished(call->C) ||
        C->row_count != 1 || call->mask->by_column != call->C->by_column || call->transpose_mask ||
        M->entry_count >= C->entry_count)
        return false;
    dio_view output, mask;
    int64_t positions[DIO_TRIFLE] = {0};
    if (!plain_values(C, value.type) || !dio_buffer_is_exclusive(C->values) ||
        dio_view_read(&output, C, DIO_HOST) != GrB_SUCCESS ||
        dio_view_read(&mask, M, DIO_HOST) != GrB_SUCCESS ||
        !find_entries(positions, &output, &mask))
        return false;
    for (int64_t k = 0; k < M->entry_count; k++)
        dio_copy_value(dio_value_at(&output, positions[k]), value.bytes, C->type->size);
    (void)dio_object_written(&dio_cpu_backend, call->C);
    dio_count(DxB_CPU_CALLS, 1);
    return true;
}

bool dio_sum_trifle(void *sum, const dio_matrix *A, const dio_monoid *add)
{
    const char *values = needs_no_job(A) ? plain_values(A, add->op->z_type) : NULL;
    if (!values)
        return false;
    dio_copy_value(sum, values, A->type->size);
    add->fold(add, sum, values + A->type->size, A->entry_count - 1);
    dio_count(DxB_CPU_CALLS, 1);
    return true;
}
