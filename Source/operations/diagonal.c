/* Between a vector and a diagonal of a matrix. */
#include "operations/rearrange.h"

/* A is the vector, as a row. */
static GrB_Info to_matrix(const dio_backend *backend, dio_matrix *A,
                          const dio_rearrangement *request)
{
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

GrB_Info dio_diagonal_matrix(dio_object *C, dio_object *v, int64_t k)
{
    k = dio_max(dio_min(k, 2 * DIO_MAX_DIMENSION), -2 * DIO_MAX_DIMENSION);
    const int64_t order = dio_object_rows(v) + dio_max(k, -k);
    const dio_size size = {order, order};
    DIO_CHECK(dio_check_size(dio_size_of(C, false), "the output", size, "the diagonal matrix"));
    return dio_rearrange((dio_rearrangement){.name = "diag",
                                             .C = C,
                                             .A = v,
                                             .A_transposed = true,
                                             .transposed = C->by_column,
                                             .size = size,
                                             .diagonal = C->by_column ? -k : k,
                                             .step = to_matrix});
}

/* The vector is handed back as a row. */
static GrB_Info to_vector(const dio_backend *backend, dio_matrix *A,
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
    DIO_TRY(dio_step_list_positions(backend, &positions, k >= 0));
    DIO_TRY(dio_step_relocate(backend, A, request->size, NULL, &positions));
cleanup:
    dio_matrix_release(&positions);
    return info;
}

GrB_Info dio_diagonal_vector(dio_object *v, dio_object *A, int64_t k)
{
    const dio_size size = dio_size_of(A, false);
    const bool outside = k >= size.columns || k <= -size.rows;
    const int64_t length =
        outside ? 0 : dio_min(size.rows + dio_min(k, 0), size.columns - dio_max(k, 0));
    DIO_CHECK(dio_check_size(dio_size_of(v, false), "the output", (dio_size){length, 1},
                             "that diagonal"));
    return dio_rearrange((dio_rearrangement){.name = "diag",
                                             .C = v,
                                             .A = A,
                                             .A_transposed = A->by_column,
                                             .transposed = true,
                                             .size = {1, length},
                                             .diagonal = A->by_column && !outside ? -k : k,
                                             .step = to_vector});
}
