/* The entry points that assign to a region. GrB_assign and GxB_subassign differ only in how much of
 * the output their mask covers. */
#include "api/call.h"

static GrB_Info run(dio_request *request, dio_mask_scope scope, dio_indices rows,
                    dio_indices columns)
{
    dio_request_indices(request, rows, columns);
    request->call.scope = scope;
    return dio_request_run(request, dio_assign);
}

static GrB_Info assign(const char *name, dio_mask_scope scope, dio_rank rank, GrB_Matrix C,
                       GrB_Matrix mask, GrB_BinaryOp accumulator, GrB_Matrix A, dio_indices rows,
                       dio_indices columns, GrB_Descriptor descriptor)
{
    dio_request request;
    dio_request_begin(&request, name, C, mask, accumulator, descriptor);
    dio_request_A(&request, A, rank);
    if (request.info == GrB_SUCCESS && dio_is_one_index(columns))
        dio_request_line(&request, "column", columns, dio_object_columns(C));
    if (request.info == GrB_SUCCESS && dio_is_one_index(rows)) {
        dio_request_line(&request, "row", rows, dio_object_rows(C));
        request.call.transpose_A = request.call.transpose_mask = true;
    }
    return run(&request, scope, rows, columns);
}

static GrB_Info assign_scalar(const char *name, dio_mask_scope scope, GrB_Matrix C, GrB_Matrix mask,
                              GrB_BinaryOp accumulator, dio_scalar x, dio_indices rows,
                              dio_indices columns, GrB_Descriptor descriptor)
{
    dio_request request;
    dio_request_begin(&request, name, C, mask, accumulator, descriptor);
    dio_request_x(&request, x);
    return run(&request, scope, rows, columns);
}

/* The ways to pass a region: its parameters, and the two lists that they stand for. */
#define BLOCK_PARAMETERS \
    const GrB_Index *rows, GrB_Index row_count, const GrB_Index *columns, GrB_Index column_count
#define BLOCK_LISTS dio_index_array(rows, row_count), dio_index_array(columns, column_count)
#define COLUMN_PARAMETERS const GrB_Index *rows, GrB_Index row_count, GrB_Index j
#define COLUMN_LISTS dio_index_array(rows, row_count), dio_one_index(j)
#define ROW_PARAMETERS GrB_Index i, const GrB_Index *columns, GrB_Index column_count
#define ROW_LISTS dio_one_index(i), dio_index_array(columns, column_count)
#define ITEMS_PARAMETERS const GrB_Index *rows, GrB_Index row_count
#define ITEMS_LISTS dio_index_array(rows, row_count), dio_all_indices()
#define VECTOR_BLOCK_PARAMETERS GrB_Vector rows, GrB_Vector columns
#define VECTOR_BLOCK_LISTS dio_index_vector(rows), dio_index_vector(columns)
#define VECTOR_COLUMN_PARAMETERS GrB_Vector rows, GrB_Index j
#define VECTOR_COLUMN_LISTS dio_index_vector(rows), dio_one_index(j)
#define VECTOR_ROW_PARAMETERS GrB_Index i, GrB_Vector columns
#define VECTOR_ROW_LISTS dio_one_index(i), dio_index_vector(columns)
#define VECTOR_ITEMS_PARAMETERS GrB_Vector rows
#define VECTOR_ITEMS_LISTS dio_index_vector(rows), dio_all_indices()

#define ASSIGN(function, scope, rank, REGION)                                                      \
    GrB_Info function(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accumulator, GrB_Matrix A,       \
                      REGION##_PARAMETERS, GrB_Descriptor descriptor)                              \
    {                                                                                              \
        return assign(__func__, scope, rank, C, mask, accumulator, A, REGION##_LISTS, descriptor); \
    }
#define ASSIGN_FORMS(Object, scope, rank, REGION)                      \
    ASSIGN(GrB_##Object##_assign, scope, rank, REGION)                 \
    ASSIGN(GxB_##Object##_subassign, DIO_MASK_REGION, rank, REGION)    \
    ASSIGN(GxB_##Object##_assign_Vector, scope, rank, VECTOR_##REGION) \
    ASSIGN(GxB_##Object##_subassign_Vector, DIO_MASK_REGION, rank, VECTOR_##REGION)

ASSIGN_FORMS(Matrix, DIO_MASK_ALL, DIO_MATRIX, BLOCK)
ASSIGN_FORMS(Vector, DIO_MASK_ALL, DIO_VECTOR, ITEMS)
ASSIGN_FORMS(Col, DIO_MASK_COLUMN, DIO_VECTOR, COLUMN)
ASSIGN_FORMS(Row, DIO_MASK_ROW, DIO_VECTOR, ROW)

#define ASSIGN_SCALAR(function, NAME, Value, scope, REGION)                                      \
    GrB_Info function(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accumulator, Value x,          \
                      REGION##_PARAMETERS, GrB_Descriptor descriptor)                            \
    {                                                                                            \
        return assign_scalar(__func__, scope, C, mask, accumulator,                              \
                             dio_form_scalar(DIO_FORM_##NAME, (const void *)&x), REGION##_LISTS, \
                             descriptor);                                                        \
    }
#define SCALAR_FORMS(NAME, Value, prefix, Object, REGION)                               \
    ASSIGN_SCALAR(prefix##_##Object##_assign_##NAME, NAME, Value, DIO_MASK_ALL, REGION) \
    ASSIGN_SCALAR(GxB_##Object##_subassign_##NAME, NAME, Value, DIO_MASK_REGION, REGION)

DIO_SCALAR_FORMS(SCALAR_FORMS, void *, Matrix, BLOCK)
DIO_SCALAR_FORMS(SCALAR_FORMS, void *, Vector, ITEMS)
ASSIGN_SCALAR(GxB_Matrix_assign_Scalar_Vector, Scalar, GrB_Scalar, DIO_MASK_ALL, VECTOR_BLOCK)
ASSIGN_SCALAR(GxB_Vector_assign_Scalar_Vector, Scalar, GrB_Scalar, DIO_MASK_ALL, VECTOR_ITEMS)
ASSIGN_SCALAR(GxB_Matrix_subassign_Scalar_Vector, Scalar, GrB_Scalar, DIO_MASK_REGION, VECTOR_BLOCK)
ASSIGN_SCALAR(GxB_Vector_subassign_Scalar_Vector, Scalar, GrB_Scalar, DIO_MASK_REGION, VECTOR_ITEMS)
