/* The entry points that move entries without computing new values. */
#include "api/call.h"

#include <inttypes.h>

GrB_Info GrB_transpose(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accumulator, GrB_Matrix A,
                       GrB_Descriptor descriptor)
{
    dio_request request;
    dio_request_begin(&request, __func__, C, mask, accumulator, descriptor);
    dio_request_A(&request, A, DIO_MATRIX);
    request.call.transpose_A = !request.call.transpose_A;
    return dio_request_run(&request, dio_copy_matrix);
}

static GrB_Info sort(const char *name, dio_rank rank, GrB_Matrix C, GrB_Matrix P, GrB_BinaryOp op,
                     GrB_Matrix A, GrB_Descriptor descriptor)
{
    dio_request request;
    dio_request_begin_unmasked(&request, name, C, descriptor);
    dio_request_require(&request, C ? C : P, DIO_OBJECT, "the output");
    dio_request_allow(&request, P, DIO_OBJECT, "the permutation");
    dio_request_writable(&request, P);
    dio_request_algebra(&request, op, DIO_BINARY_OP);
    dio_request_A(&request, A, rank);
    request.call.transpose_A |= rank == DIO_VECTOR;
    if (request.info == GrB_SUCCESS)
        request.info = dio_sort(&request.call, P);
    return dio_report(C ? C : P, name, request.info);
}

GrB_Info GxB_Matrix_sort(GrB_Matrix C, GrB_Matrix P, GrB_BinaryOp op, GrB_Matrix A,
                         GrB_Descriptor descriptor)
{
    return sort(__func__, DIO_MATRIX, C, P, op, A, descriptor);
}

GrB_Info GxB_Vector_sort(GrB_Vector w, GrB_Vector p, GrB_BinaryOp op, GrB_Vector u,
                         GrB_Descriptor descriptor)
{
    return sort(__func__, DIO_VECTOR, w, p, op, u, descriptor);
}

/* Begins a call that replaces C with a rearranged A, and returns whether it is sound. */
static bool begin(dio_request *request, const char *name, GrB_Matrix C, GrB_Matrix A,
                  GrB_Descriptor descriptor)
{
    dio_request_begin_unmasked(request, name, C, descriptor);
    dio_request_require(request, C, DIO_OBJECT, "the output");
    return dio_request_require(request, A, DIO_OBJECT, "the input");
}

/* The same for a call that creates its output. */
static bool begin_new(dio_request *request, const char *name, GrB_Matrix *C, GrB_Matrix A,
                      GrB_Descriptor descriptor)
{
    dio_request_begin_unmasked(request, name, NULL, descriptor);
    dio_request_pointer(request, (const void *)C, "the output");
    if (C)
        *C = NULL;
    return dio_request_require(request, A, DIO_OBJECT, "the input");
}

GrB_Info GxB_Matrix_diag(GrB_Matrix C, GrB_Vector v, int64_t k, GrB_Descriptor descriptor)
{
    dio_request request;
    if (begin(&request, __func__, C, v, descriptor))
        request.info = dio_diagonal_matrix(C, v, k);
    return dio_request_end(&request);
}

GrB_Info GxB_Vector_diag(GrB_Vector v, GrB_Matrix A, int64_t k, GrB_Descriptor descriptor)
{
    dio_request request;
    if (begin(&request, __func__, v, A, descriptor))
        request.info = dio_diagonal_vector(v, A, k);
    return dio_request_end(&request);
}

static GrB_Info new_diagonal(GrB_Matrix *C, GrB_Vector v, int64_t k)
{
    const GrB_Index size = (GrB_Index)dio_object_rows(v) + (k < 0 ? -(GrB_Index)k : (GrB_Index)k);
    DIO_CHECK(dio_create(C, (GrB_Type)v->stored.type, size, size));
    return dio_end_new(C, dio_diagonal_matrix(*C, v, k));
}

GrB_Info GrB_Matrix_diag(GrB_Matrix *C, GrB_Vector v, int64_t k)
{
    dio_request request;
    if (begin_new(&request, __func__, C, v, NULL))
        request.info = new_diagonal(C, v, k);
    return dio_request_end(&request);
}

GrB_Info GxB_Matrix_reshape(GrB_Matrix C, bool by_column, GrB_Index row_count,
                            GrB_Index column_count, GrB_Descriptor descriptor)
{
    dio_request request;
    if (begin(&request, __func__, C, C, descriptor))
        request.info = dio_reshape(C, by_column, (int64_t)row_count, (int64_t)column_count);
    return dio_request_end(&request);
}

GrB_Info GxB_Matrix_reshapeDup(GrB_Matrix *C, GrB_Matrix A, bool by_column, GrB_Index row_count,
                               GrB_Index column_count, GrB_Descriptor descriptor)
{
    dio_request request;
    if (begin_new(&request, __func__, C, A, descriptor))
        request.info = dio_duplicate(C, A);
    if (request.info == GrB_SUCCESS)
        request.info =
            dio_end_new(C, dio_reshape(*C, by_column, (int64_t)row_count, (int64_t)column_count));
    return dio_request_end(&request);
}

static GrB_Info check_grid(GrB_Index tile_rows, GrB_Index tile_columns)
{
    GrB_Index count = 0;
    if (__builtin_mul_overflow(tile_rows, tile_columns, &count) || count == 0 ||
        count > DIO_MAX_DIMENSION)
        return DIO_FAIL(GrB_INVALID_VALUE, "there cannot be %" PRIu64 "-by-%" PRIu64 " tiles",
                        tile_rows, tile_columns);
    return GrB_SUCCESS;
}

GrB_Info GxB_Matrix_concat(GrB_Matrix C, const GrB_Matrix *tiles, GrB_Index tile_rows,
                           GrB_Index tile_columns, GrB_Descriptor descriptor)
{
    dio_request request;
    dio_request_begin_unmasked(&request, __func__, C, descriptor);
    dio_request_require(&request, C, DIO_OBJECT, "the output");
    if (dio_request_pointer(&request, (const void *)tiles, "the array of tiles"))
        request.info = check_grid(tile_rows, tile_columns);
    for (GrB_Index k = 0; request.info == GrB_SUCCESS && k < tile_rows * tile_columns; k++)
        dio_request_require(&request, tiles[k], DIO_OBJECT, "a tile");
    if (request.info == GrB_SUCCESS)
        request.info = dio_concatenate(C, tiles, (int64_t)tile_rows, (int64_t)tile_columns);
    return dio_request_end(&request);
}

GrB_Info GxB_Matrix_split(GrB_Matrix *tiles, GrB_Index tile_rows, GrB_Index tile_columns,
                          const GrB_Index *heights, const GrB_Index *widths, GrB_Matrix A,
                          GrB_Descriptor descriptor)
{
    dio_request request;
    /* An impossible grid says nothing of how many handles there are. */
    if (tiles && check_grid(tile_rows, tile_columns) == GrB_SUCCESS)
        memset((void *)tiles, 0, tile_rows * tile_columns * sizeof(GrB_Matrix));
    dio_request_begin_unmasked(&request, __func__, NULL, descriptor);
    dio_request_pointer(&request, (const void *)tiles, "the output");
    dio_request_require(&request, A, DIO_OBJECT, "the input");
    dio_request_pointer(&request, heights, "the array of heights");
    if (dio_request_pointer(&request, widths, "the array of widths"))
        request.info = check_grid(tile_rows, tile_columns);
    if (request.info == GrB_SUCCESS)
        request.info =
            dio_split(tiles, (int64_t)tile_rows, (int64_t)tile_columns, heights, widths, A);
    return dio_request_end(&request);
}
