/* Operations on each entry of one matrix: apply, select and transpose. */
#include "operations/frame.h"
#include "operations/trifle.h"

static GrB_Info load(dio_frame *frame)
{
    return dio_frame_load_admitted(frame, &frame->T, frame->call->A, frame->call->transpose_A);
}

static GrB_Info map(dio_frame *frame, bool swapped)
{
    dio_function f = dio_frame_function(frame);
    f.swapped = swapped;
    DIO_CHECK(load(frame));
    /* With no accumulator the result is cast to C's type next, so that is done in the same pass. */
    const dio_call *call = frame->call;
    const dio_type *type = call->accumulator ? f.op->z_type : call->C->stored.type;
    return dio_step_map(frame->backend, &frame->T, type, f, frame->method->y);
}

static GrB_Info compute_apply(dio_frame *frame)
{
    return map(frame, false);
}

static GrB_Info compute_apply_bound_first(dio_frame *frame)
{
    return map(frame, true);
}

static GrB_Info compute_select(dio_frame *frame)
{
    DIO_CHECK(load(frame));
    return dio_step_select(frame->backend, &frame->T, dio_frame_function(frame), frame->method->y);
}

/* Works in A's own orientation; the result is transposed afterwards if C needs that. */
static GrB_Info run(const dio_call *call, const dio_type *type, dio_method method)
{
    DIO_CHECK(dio_check_result(call, type, dio_size_of(call->A, call->transpose_A)));
    DIO_CHECK(dio_finish_inputs(call));
    if (method.compute == compute_apply && dio_rewrite_trifle(call))
        return GrB_SUCCESS;
    method.transposed = call->A->by_column != call->transpose_A;
    method.work = dio_masked_pass_work(call, call->A);
    return dio_frame_run(call, &method);
}

/* Checks the operands of op(A, y) or op(x, A), and reads the scalar if there is one. */
static GrB_Info bind(dio_method *method, const dio_call *call, const dio_scalar *scalar, bool first)
{
    const dio_operator *op = call->op;
    const dio_type *A_type = call->A->stored.type, *type = dio_scalar_type(scalar);
    DIO_CHECK(first ? dio_check_operands(op, type, "the scalar", A_type, "the input")
                    : dio_check_operands(op, A_type, "the input", type, "the scalar"));
    if (!scalar->object && !scalar->value.bytes)
        return GrB_SUCCESS;
    return dio_operand_value(&method->y, scalar, first ? op->x_type : op->y_type,
                             first ? "x" : "y");
}

GrB_Info dio_apply(const dio_call *call)
{
    dio_method method = {.compute = compute_apply, .ignores_A = !call->op->reads_x};
    DIO_CHECK(bind(&method, call, &call->y, false));
    return run(call, call->op->z_type, method);
}

GrB_Info dio_apply_bound_first(const dio_call *call)
{
    dio_call turned = *call;
    turned.A = call->B;
    turned.transpose_A = call->transpose_B;
    turned.B = NULL;
    dio_method method = {.compute = compute_apply_bound_first, .ignores_A = !call->op->reads_y};
    DIO_CHECK(bind(&method, &turned, &call->x, true));
    return run(&turned, call->op->z_type, method);
}

GrB_Info dio_select(const dio_call *call)
{
    dio_method method = {.compute = compute_select};
    DIO_CHECK(dio_check_cast(call->op->z_type, "the operator's result", &dio_types[DIO_BOOL],
                             "a selection"));
    DIO_CHECK(bind(&method, call, &call->y, false));
    return run(call, call->A->stored.type, method);
}

static GrB_Info compute_copy(dio_frame *frame)
{
    return dio_frame_load(frame, &frame->T, frame->call->A, frame->call->transpose_A);
}

GrB_Info dio_copy_matrix(const dio_call *call)
{
    dio_object *A = call->A;
    DIO_CHECK(dio_check_result(call, A->stored.type, dio_size_of(A, call->transpose_A)));
    DIO_CHECK(dio_finish_inputs(call));
    /* In C's orientation, so that a transpose can come from A's cache. */
    dio_method method = {.compute = compute_copy, .transposed = dio_output_is_transposed(call)};
    method.work = dio_masked_pass_work(call, A);
    if ((A->by_column != call->transpose_A) != method.transposed)
        method.work += dio_transpose_debt(A);
    return dio_frame_run(call, &method);
}
