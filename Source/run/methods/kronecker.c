/* The Kronecker product. */
#include "run/methods/methods.h"

GrB_Info dio_run_kronecker(dio_execution *run)
{
    const dio_function f = dio_operator_of(run);
    dio_matrix *A = run->A, *B = run->B, *T = &run->T;
    const int64_t row_count = A->row_count * B->row_count;
    const int64_t column_count = A->column_count * B->column_count;
    if (A->entry_count == 0 || B->entry_count == 0)
        return dio_step_clear(T, f.op->z_type, row_count, column_count);

    *T = dio_matrix_shape(f.op->z_type, row_count, column_count);
    DIO_CHECK(dio_settle_iso(T, f, A, B));
    if (T->iso && A->format == DIO_FULL && B->format == DIO_FULL)
        return dio_matrix_allocate_dense(T, DIO_HOST, DIO_FULL);
    if (dio_saturated_product(A->entry_count, B->entry_count) > DIO_MAX_DIMENSION)
        return DIO_FAIL(GrB_OUT_OF_MEMORY, "the result would have over 2^60 entries");
    DIO_CHECK(dio_step_compress(run->backend, A));
    DIO_CHECK(dio_step_compress(run->backend, B));
    return run->backend->kronecker(run->backend, T, A, B, f);
}
