/* Operations on the entries that two matrices have at the same places. */
#include "operations/frame.h"
#include "operations/trifle.h"

#include <math.h>

/* Once one operand is cut down to the mask, the intersection does the same to the other. */
static GrB_Info compute_intersection(dio_frame *frame)
{
    const dio_call *call = frame->call;
    DIO_CHECK(dio_frame_load_admitted(frame, &frame->T, call->A, call->transpose_A));
    DIO_CHECK(frame->masked
                  ? dio_frame_load(frame, &frame->B, call->B, call->transpose_B)
                  : dio_frame_load_admitted(frame, &frame->B, call->B, call->transpose_B));
    const dio_function f = dio_frame_function(frame);
    return dio_step_intersect(frame->backend, &frame->T, f.op->z_type, &frame->B, f);
}

static GrB_Info compute_union(dio_frame *frame)
{
    const dio_call *call = frame->call;
    DIO_CHECK(dio_frame_load_admitted(frame, &frame->T, call->A, call->transpose_A));
    const bool A_masked = frame->masked;
    DIO_CHECK(dio_frame_load_admitted(frame, &frame->B, call->B, call->transpose_B));
    frame->masked &= A_masked;
    const dio_function f = dio_frame_function(frame);
    const dio_value fills[] = {frame->method->x, frame->method->y};
    return dio_step_unite(frame->backend, &frame->T, f.op->z_type, &frame->B, f,
                          fills[0].bytes ? fills : NULL);
}

/* Whether a union is C = op(C, B) on a dense C, which is then C op= B and can be done in place. */
static bool accumulates(const dio_call *call)
{
    const dio_matrix *C = &call->C->stored;
    return call->A == call->C && !call->transpose_A && dio_is_dense(C) && !call->mask &&
           !call->complemented && !call->accumulator && call->op->z_type == C->type &&
           !call->op->reads_positions;
}

static GrB_Info run(const dio_call *call, dio_method method)
{
    const dio_object *A = call->A, *B = call->B;
    const dio_size size = dio_size_of(A, call->transpose_A);
    DIO_CHECK(dio_check_operands(call->op, A->stored.type, "the first input", B->stored.type,
                                 "the second input"));
    DIO_CHECK(
        dio_check_size(size, "the first input", dio_size_of(B, call->transpose_B), "the second"));
    DIO_CHECK(dio_check_result(call, call->op->z_type, size));
    DIO_CHECK(dio_finish_inputs(call));

    if (dio_rewrite_trifle(call))
        return GrB_SUCCESS;
    if (method.compute == compute_union && !method.x.bytes && accumulates(call))
        return dio_copy_matrix(&(dio_call){.name = call->name,
                                           .C = call->C,
                                           .accumulator = call->op,
                                           .A = call->B,
                                           .transpose_A = call->transpose_B});

    /* Whichever orientation at least two of the three matrices have. */
    const bool A_transposed = A->by_column != call->transpose_A;
    const bool B_transposed = B->by_column != call->transpose_B;
    method.transposed =
        A_transposed == B_transposed ? A_transposed : dio_output_is_transposed(call);
    const double A_work = dio_masked_pass_work(call, A), B_work = dio_masked_pass_work(call, B);
    method.work = method.compute == compute_union ? A_work + B_work : 2 * fmin(A_work, B_work);
    return dio_frame_run(call, &method);
}

GrB_Info dio_ewise_multiply(const dio_call *call)
{
    return run(call, (dio_method){.compute = compute_intersection,
                                  .ignores_A = !call->op->reads_x,
                                  .ignores_B = !call->op->reads_y});
}

GrB_Info dio_ewise_add(const dio_call *call)
{
    const dio_type *type = call->op->z_type;
    DIO_CHECK(dio_check_cast(call->A->stored.type, "the first input", type, "the result"));
    DIO_CHECK(dio_check_cast(call->B->stored.type, "the second input", type, "the result"));
    return run(call, (dio_method){.compute = compute_union});
}

GrB_Info dio_ewise_union(const dio_call *call)
{
    const dio_operator *op = call->op;
    dio_method method = {.compute = compute_union};
    DIO_CHECK(dio_check_operands(op, dio_scalar_type(&call->x), "alpha", dio_scalar_type(&call->y),
                                 "beta"));
    DIO_CHECK(dio_operand_value(&method.x, &call->x, op->x_type, "alpha"));
    DIO_CHECK(dio_operand_value(&method.y, &call->y, op->y_type, "beta"));
    return run(call, method);
}
