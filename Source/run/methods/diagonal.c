/* Between a vector and a diagonal of a matrix. */
#include "run/methods/methods.h"

#include "run/steps/arrays.h"

/* A is the vector, as a row. */
GrB_Info dio_run_diagonal_matrix(dio_execution *run)
{
    const dio_backend *backend = run->backend;
    const dio_rearrangement *request = run->call->details;
    dio_matrix *A = &run->T;
    dio_matrix_move(A, run->A);
    if (A->entry_count == 0)
        return dio_step_clear(A, A->type, request->size.rows, request->size.columns);

    GrB_Info info = GrB_SUCCESS;
    dio_matrix rows = {0}, columns = dio_matrix_share(A);
    DIO_TRY(dio_step_list_positions(backend, &columns, false));
    rows = dio_matrix_share(&columns);
    DIO_TRY(dio_step_arithmetic(backend, &rows, DIO_PLUS, dio_max(-request->diagonal, 0)));
    DIO_TRY(dio_step_arithmetic(backend, &columns, DIO_PLUS, dio_max(request->diagonal, 0)));
    DIO_TRY(dio_step_relocate(backend, A, request->size, &rows, &columns));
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
    dio_matrix *A = &run->T;
    dio_matrix_move(A, run->A);
    if (A->entry_count == 0)
        return dio_step_clear(A, A->type, request->size.rows, request->size.columns);

    const dio_type *int64 = &dio_types[DIO_INT64];
    const int64_t k = request->diagonal, length = request->size.columns;
    if (length > 0 && dio_is_constant(A)) {
        dio_matrix T = dio_matrix_shape(A->type, 1, length);
        return dio_step_end(A, &T, dio_matrix_make_constant(&T, dio_iso_value(A)));
    }
    const dio_function on_diagonal = {.op = dio_built_in(DIO_DIAG, &dio_types[DIO_BOOL])};
    if (length > 0)
        DIO_CHECK(dio_step_select(backend, A, on_diagonal, (dio_value){int64, &k}));
    if (length == 0 || A->entry_count == 0)
        return dio_step_clear(A, A->type, 1, length);

    GrB_Info info = GrB_SUCCESS;
    dio_matrix positions = dio_matrix_share(A);
    DIO_TRY(dio_step_list_positions(backend, &positions, k >= 0));
    DIO_TRY(dio_step_relocate(backend, A, request->size, NULL, &positions));
cleanup:
    dio_matrix_release(&positions);
    return info;
}
