/* The Kronecker product. */
#include "operations/frame.h"

static GrB_Info compute(dio_frame *frame)
{
    const dio_call *call = frame->call;
    const dio_function f = dio_frame_function(frame);
    dio_matrix *A = &frame->T, *B = &frame->B;
    DIO_CHECK(dio_frame_load(frame, A, call->A, call->transpose_A));
    DIO_CHECK(dio_frame_load(frame, B, call->B, call->transpose_B));
    const int64_t row_count = A->row_count * B->row_count;
    const int64_t column_count = A->column_count * B->column_count;
    if (A->entry_count == 0 || B->entry_count == 0)
        return dio_step_clear(A, f.op->z_type, row_count, column_count);

    GrB_Info info = GrB_SUCCESS;
    dio_matrix T = dio_matrix_shape(f.op->z_type, row_count, column_count);
    DIO_TRY(dio_settle_iso(&T, f, A, B));
    if (T.iso && A->format == DIO_FULL && B->format == DIO_FULL) {
        DIO_TRY(dio_matrix_allocate_dense(&T, DIO_HOST, DIO_FULL));
    } else if (dio_saturated_product(A->entry_count, B->entry_count) > DIO_MAX_DIMENSION) {
        info = DIO_FAIL(GrB_OUT_OF_MEMORY, "the result would have over 2^60 entries");
    } else {
        DIO_TRY(dio_step_compress(frame->backend, A));
        DIO_TRY(dio_step_compress(frame->backend, B));
        const dio_matrix X = dio_as_read(A, dio_function_x(f)),
                         Y = dio_as_read(B, dio_function_y(f));
        DIO_TRY(frame->backend->kronecker(frame->backend, &T, &X, &Y, f));
    }
cleanup:
    return dio_step_end(A, &T, info);
}

GrB_Info dio_kronecker(const dio_call *call)
{
    const dio_matrix *A = &call->A->stored, *B = &call->B->stored;
    const dio_size a = dio_size_of(call->A, call->transpose_A);
    const dio_size b = dio_size_of(call->B, call->transpose_B);
    const dio_size size = {dio_saturated_product(a.rows, b.rows),
                           dio_saturated_product(a.columns, b.columns)};
    DIO_CHECK(
        dio_check_operands(call->op, A->type, "the first input", B->type, "the second input"));
    DIO_CHECK(dio_check_result(call, call->op->z_type, size));
    DIO_CHECK(dio_finish_inputs(call));
    const dio_method method = {.compute = compute,
                               .transposed = dio_output_is_transposed(call),
                               .ignores_A = !call->op->reads_x,
                               .ignores_B = !call->op->reads_y,
                               .work = (double)A->entry_count * (double)B->entry_count};
    return dio_frame_run(call, &method);
}
