/* Giving a matrix another size: reshape keeps its entries' order, and resize their positions. */
#include "operations/rearrange.h"

static GrB_Info combine(const dio_backend *backend, dio_matrix *A, dio_opcode opcode,
                        const dio_matrix *B)
{
    return dio_step_intersect(backend, A, A->type, B,
                              (dio_function){.op = dio_built_in(opcode, A->type)});
}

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
    dio_matrix places = dio_matrix_share(A), part = dio_matrix_share(A), rows = {0};
    DIO_TRY(dio_step_list_positions(backend, &places, false));
    DIO_TRY(dio_step_list_positions(backend, &part, true));
    DIO_TRY(dio_step_arithmetic(backend, &part, DIO_TIMES, A->column_count));
    DIO_TRY(combine(backend, &places, DIO_PLUS, &part));

    rows = dio_matrix_share(&places);
    DIO_TRY(dio_step_arithmetic(backend, &rows, DIO_DIV, size.columns));
    dio_matrix_release(&part);
    part = dio_matrix_share(&rows);
    DIO_TRY(dio_step_arithmetic(backend, &part, DIO_TIMES, size.columns));
    DIO_TRY(combine(backend, &places, DIO_MINUS, &part));
    DIO_TRY(dio_step_relocate(backend, A, size, &rows, &places));
cleanup:
    dio_matrix_release(&places);
    dio_matrix_release(&part);
    dio_matrix_release(&rows);
    return info;
}

static dio_rearrangement request_for(dio_object *C, dio_object *A, bool transposed,
                                     int64_t row_count, int64_t column_count)
{
    return (dio_rearrangement){
        .C = C,
        .A = A,
        .A_transposed = transposed,
        .transposed = transposed,
        .size = {transposed ? column_count : row_count, transposed ? row_count : column_count}};
}

GrB_Info dio_reshape(dio_object *C, dio_object *A, bool by_column, int64_t row_count,
                     int64_t column_count)
{
    DIO_CHECK(dio_check_dimensions(row_count, column_count));
    const int64_t places = dio_place_count(&A->stored);
    const int64_t new_places = dio_saturated_product(row_count, column_count);
    if (places == INT64_MAX || new_places == INT64_MAX)
        return DIO_FAIL(GrB_OUT_OF_MEMORY, "rows times columns must be below 2^63 to reshape");
    if (places != new_places)
        return DIO_FAIL(GrB_DIMENSION_MISMATCH,
                        "the input has %" PRId64 " places but the new size has %" PRId64, places,
                        new_places);
    dio_rearrangement request = request_for(C, A, by_column, row_count, column_count);
    request.name = "reshape";
    request.step = reshape;
    return dio_rearrange(request);
}

static GrB_Info resize(const dio_backend *backend, dio_matrix *A, const dio_rearrangement *request)
{
    const dio_size size = request->size;
    const dio_list rows = dio_range(0, dio_min(A->row_count, size.rows));
    const dio_list columns = dio_range(0, dio_min(A->column_count, size.columns));
    DIO_CHECK(dio_step_gather(backend, A, &rows, &columns));
    return dio_step_scatter(backend, A, size.rows, size.columns, &rows, &columns);
}

/* Whether the arrays, and the log, hold as they are at the larger size. */
static bool grows_freely(const dio_matrix *A, dio_size size)
{
    return !dio_is_dense(A) && size.columns >= A->column_count &&
           dio_needs_wide_indices(size.columns) == dio_needs_wide_indices(A->column_count) &&
           (size.rows == A->row_count ||
            (size.rows > A->row_count && A->format == DIO_HYPERSPARSE));
}

GrB_Info dio_resize(dio_object *C, int64_t row_count, int64_t column_count)
{
    DIO_CHECK(dio_check_dimensions(row_count, column_count));
    dio_rearrangement request = request_for(C, C, C->by_column, row_count, column_count);
    if (grows_freely(&C->stored, request.size) && !C->client_indices) {
        C->stored.row_count = request.size.rows;
        C->stored.column_count = request.size.columns;
        dio_object_touch(C);
        return GrB_SUCCESS;
    }
    request.name = "resize";
    request.step = resize;
    return dio_rearrange(request);
}
