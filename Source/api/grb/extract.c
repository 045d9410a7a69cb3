/* The entry points that extract a region. */
#include "api/call.h"

static GrB_Info extract(const char *name, dio_rank rank, GrB_Matrix C, GrB_Matrix mask,
                        GrB_BinaryOp accumulator, GrB_Matrix A, dio_indices rows,
                        dio_indices columns, GrB_Descriptor descriptor)
{
    dio_request request;
    dio_request_begin(&request, name, C, mask, accumulator, descriptor);
    dio_request_A(&request, A, rank);
    if (request.info == GrB_SUCCESS && dio_is_one_index(columns))
        dio_request_line(&request, "column", columns,
                         request.call.transpose_A ? dio_object_rows(A) : dio_object_columns(A));
    dio_request_indices(&request, rows, columns);
    return dio_request_run(&request, dio_extract);
}

GrB_Info GrB_Matrix_extract(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accumulator, GrB_Matrix A,
                            const GrB_Index *rows, GrB_Index row_count, const GrB_Index *columns,
                            GrB_Index column_count, GrB_Descriptor descriptor)
{
    return extract(__func__, DIO_MATRIX, C, mask, accumulator, A, dio_index_array(rows, row_count),
                   dio_index_array(columns, column_count), descriptor);
}

GrB_Info GrB_Col_extract(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accumulator, GrB_Matrix A,
                         const GrB_Index *rows, GrB_Index row_count, GrB_Index j,
                         GrB_Descriptor descriptor)
{
    return extract(__func__, DIO_MATRIX, w, mask, accumulator, A, dio_index_array(rows, row_count),
                   dio_one_index(j), descriptor);
}

GrB_Info GrB_Vector_extract(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accumulator, GrB_Vector u,
                            const GrB_Index *rows, GrB_Index row_count, GrB_Descriptor descriptor)
{
    return extract(__func__, DIO_VECTOR, w, mask, accumulator, u, dio_index_array(rows, row_count),
                   dio_all_indices(), descriptor);
}

GrB_Info GxB_Matrix_extract_Vector(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accumulator,
                                   GrB_Matrix A, GrB_Vector rows, GrB_Vector columns,
                                   GrB_Descriptor descriptor)
{
    return extract(__func__, DIO_MATRIX, C, mask, accumulator, A, dio_index_vector(rows),
                   dio_index_vector(columns), descriptor);
}

GrB_Info GxB_Col_extract_Vector(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accumulator,
                                GrB_Matrix A, GrB_Vector rows, GrB_Index j,
                                GrB_Descriptor descriptor)
{
    return extract(__func__, DIO_MATRIX, w, mask, accumulator, A, dio_index_vector(rows),
                   dio_one_index(j), descriptor);
}

GrB_Info GxB_Vector_extract_Vector(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accumulator,
                                   GrB_Vector u, GrB_Vector rows, GrB_Descriptor descriptor)
{
    return extract(__func__, DIO_VECTOR, w, mask, accumulator, u, dio_index_vector(rows),
                   dio_all_indices(), descriptor);
}
