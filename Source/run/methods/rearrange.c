/* Moving a matrix's entries into another size: diagonals, reshape and resize. */
#include "run/methods/methods.h"

#include "run/steps/arrays.h"

/* A is the vector, as a row. */
GrB_Info dio_run_diagonal_matrix(dio_execution *run)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_backend *backend = run->backend;
    const dio_rearrangement *request = run->call->details;
    dio_matrix *T = &run->T, rows = {0}, columns = dio_matrix_share(run->A);
    dio_matrix_move(T, run->A);
    DIO_TRY(dio_step_positions_as(backend, &columns, false, &dio_types[DIO_INT64]));
    rows = dio_matrix_share(&columns);
    DIO_TRY(dio_step_arithmetic(backend, &rows, DIO_PLUS, dio_max(-request->diagonal, 0)));
    DIO_TRY(dio_step_arithmetic(backend, &columns, DIO_PLUS, dio_max(request->diagonal, 0)));
    DIO_TRY(dio_step_relocate(backend, T, request->size, &rows, &columns));
cleanup:
    dio_matrix_release(&rows);
    dio_matrix_release(&columns);
    return info;
}

/* The vector is handed back as a row. */
GrB_Info dio_run_diagonal_vector(dio_execution *run)
{
    const dio_backend *backend = run->backend;
    const dio_rearrangement *request = run->call->details;
    const dio_value k = {&dio_types[DIO_INT64], &request->diagonal};
    const dio_function on_diagonal = {.op = dio_built_in(DIO_DIAG, &dio_types[DIO_BOOL])};
    dio_matrix *A = run->A, *T = &run->T;
    *T = dio_matrix_shape(A->type, 1, request->size.columns);
    if (T->column_count == 0)
        return dio_matrix_make_empty(T);
    if (dio_is_constant(A))
        return dio_matrix_make_constant(T, dio_iso_value(A));
    DIO_CHECK(dio_step_select(backend, A, on_diagonal, k));
    dio_matrix_copy(T, A);
    DIO_CHECK(dio_step_positions(backend, A, request->diagonal >= 0));
    return dio_step_relocate(backend, T, request->size, NULL, A);
}

/* Keeps the entries' order. */
GrB_Info dio_run_reshape(dio_execution *run)
{
    const dio_backend *backend = run->backend;
    const dio_size size = ((const dio_rearrangement *)run->call->details)->size;
    dio_matrix *T = &run->T;
    dio_matrix_move(T, run->A);
    if (T->entry_count == 0)
        return dio_step_clear(T, T->type, size.rows, size.columns);
    if (dio_is_dense(T) || T->column_count == size.columns) {
        T->stored_rows = dio_is_dense(T) ? size.rows : T->stored_rows;
        T->row_count = size.rows;
        T->column_count = size.columns;
        return GrB_SUCCESS;
    }

    GrB_Info info = GrB_SUCCESS;
    dio_matrix places = dio_matrix_share(T), rows = dio_matrix_share(T);
    DIO_TRY(dio_step_positions(backend, &places, false));
    DIO_TRY(dio_step_positions(backend, &rows, true));
    DIO_TRY(dio_step_add_multiple(backend, &places, &rows, T->column_count));
    DIO_TRY(dio_step_divide(backend, &places, &rows, size.columns));
    DIO_TRY(dio_step_relocate(backend, T, size, &rows, &places));
cleanup:
    dio_matrix_release(&places);
    dio_matrix_release(&rows);
    return info;
}

/* Keeps the entries' positions. */
GrB_Info dio_run_resize(dio_execution *run)
{
    const dio_size size = ((const dio_rearrangement *)run->call->details)->size;
    const dio_list rows = dio_range(0, dio_min(run->A->row_count, size.rows));
    const dio_list columns = dio_range(0, dio_min(run->A->column_count, size.columns));
    dio_matrix_move(&run->T, run->A);
    DIO_CHECK(dio_step_gather(run->backend, &run->T, &rows, &columns));
    return dio_step_scatter(run->backend, &run->T, size.rows, size.columns, &rows, &columns);
}
