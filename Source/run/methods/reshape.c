/* Giving a matrix another size: reshape keeps its entries' order, and resize their positions. */
#include "run/methods/methods.h"

#include "run/steps/arrays.h"

GrB_Info dio_run_reshape(dio_execution *run)
{
    const dio_backend *backend = run->backend;
    const dio_rearrangement *request = run->call->details;
    dio_matrix *A = &run->T;
    dio_matrix_move(A, run->A);
    if (A->entry_count == 0)
        return dio_step_clear(A, A->type, request->size.rows, request->size.columns);
    const dio_size size = request->size;
    if (dio_is_dense(A) || A->column_count == size.columns) {
        A->stored_rows = dio_is_dense(A) ? size.rows : A->stored_rows;
        A->row_count = size.rows;
        A->column_count = size.columns;
        return GrB_SUCCESS;
    }

    GrB_Info info = GrB_SUCCESS;
    dio_matrix places = dio_matrix_share(A), rows = dio_matrix_share(A);
    DIO_TRY(dio_step_positions(backend, &places, false));
    DIO_TRY(dio_step_positions(backend, &rows, true));
    DIO_TRY(dio_step_add_multiple(backend, &places, &rows, A->column_count));
    DIO_TRY(dio_step_divide(backend, &places, &rows, size.columns));
    DIO_TRY(dio_step_relocate(backend, A, size, &rows, &places));
cleanup:
    dio_matrix_release(&places);
    dio_matrix_release(&rows);
    return info;
}

GrB_Info dio_run_resize(dio_execution *run)
{
    const dio_backend *backend = run->backend;
    const dio_rearrangement *request = run->call->details;
    dio_matrix *A = &run->T;
    dio_matrix_move(A, run->A);
    if (A->entry_count == 0)
        return dio_step_clear(A, A->type, request->size.rows, request->size.columns);
    const dio_size size = request->size;
    const dio_list rows = dio_range(0, dio_min(A->row_count, size.rows));
    const dio_list columns = dio_range(0, dio_min(A->column_count, size.columns));
    DIO_CHECK(dio_step_gather(backend, A, &rows, &columns));
    return dio_step_scatter(backend, A, size.rows, size.columns, &rows, &columns);
}
