/* Moving a matrix's entries into another size: diagonals, reshape and resize. */
#include "run/methods/methods.h"

#include "run/steps/arrays.h"

/* Turns A, which has entries, into the result. */
typedef GrB_Info rearranger(const dio_backend *backend, dio_matrix *A,
                            const dio_rearrangement *request);

static GrB_Info rearrange(dio_execution *run, rearranger *move_entries)
{
    const dio_rearrangement *request = run->call->details;
    dio_matrix *A = &run->T;
    dio_matrix_move(A, run->A);
    if (A->entry_count == 0)
        return dio_step_clear(A, A->type, request->size.rows, request->size.columns);
    return move_entries(run->backend, A, request);
}

/* A is the vector, as a row. */
static GrB_Info vector_to_diagonal(const dio_backend *backend, dio_matrix *A,
                                   const dio_rearrangement *request)
{
    GrB_Info info = GrB_SUCCESS;
    dio_matrix rows = {0}, columns = dio_matrix_share(A);
    DIO_TRY(dio_step_positions_as(backend, &columns, false, &dio_types[DIO_INT64]));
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
static GrB_Info diagonal_to_vector(const dio_backend *backend, dio_matrix *A,
                                   const dio_rearrangement *request)
{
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
    DIO_TRY(dio_step_positions(backend, &positions, k >= 0));
    DIO_TRY(dio_step_relocate(backend, A, request->size, NULL, &positions));
cleanup:
    dio_matrix_release(&positions);
    return info;
}

/* Keeps the entries' order. */
static GrB_Info reshape(const dio_backend *backend, dio_matrix *A, const dio_rearrangement *request)
{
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

/* Keeps the entries' positions. */
static GrB_Info resize(const dio_backend *backend, dio_matrix *A, const dio_rearrangement *request)
{
    const dio_size size = request->size;
    const dio_list rows = dio_range(0, dio_min(A->row_count, size.rows));
    const dio_list columns = dio_range(0, dio_min(A->column_count, size.columns));
    DIO_CHECK(dio_step_gather(backend, A, &rows, &columns));
    return dio_step_scatter(backend, A, size.rows, size.columns, &rows, &columns);
}

GrB_Info dio_run_diagonal_matrix(dio_execution *run)
{
    return rearrange(run, vector_to_diagonal);
}

GrB_Info dio_run_diagonal_vector(dio_execution *run)
{
    return rearrange(run, diagonal_to_vector);
}

GrB_Info dio_run_reshape(dio_execution *run)
{
    return rearrange(run, reshape);
}

GrB_Info dio_run_resize(dio_execution *run)
{
    return rearrange(run, resize);
}
