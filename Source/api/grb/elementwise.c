/* The entry points that pair the entries of two inputs under one operator. */
#include "api/call.h"

static GrB_Info combine(const char *name, GrB_Info (*operation)(const dio_call *), dio_rank rank,
                        GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accumulator,
                        const void *algebra, dio_kind kind, GrB_Matrix A, GrB_Matrix B,
                        GrB_Descriptor descriptor)
{
    dio_request request;
    dio_request_begin(&request, name, C, mask, accumulator, descriptor);
    dio_request_algebra(&request, algebra, kind);
    dio_request_A(&request, A, rank);
    dio_request_B(&request, B, rank);
    if (request.call.monoid && operation == dio_ewise_add)
        request.call.op = request.call.monoid->op;
    request.call.monoid = NULL;
    return dio_request_run(&request, operation);
}

#define COMBINE_FORM(function, operation, rank, Algebra, kind)                                  \
    GrB_Info function(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accumulator, Algebra algebra, \
                      GrB_Matrix A, GrB_Matrix B, GrB_Descriptor descriptor)                    \
    {                                                                                           \
        return combine(__func__, operation, rank, C, mask, accumulator, algebra, kind, A, B,    \
                       descriptor);                                                             \
    }
#define COMBINE_FORMS(stem, operation, rank)                                    \
    COMBINE_FORM(stem##_BinaryOp, operation, rank, GrB_BinaryOp, DIO_BINARY_OP) \
    COMBINE_FORM(stem##_Monoid, operation, rank, GrB_Monoid, DIO_MONOID)        \
    COMBINE_FORM(stem##_Semiring, operation, rank, GrB_Semiring, DIO_SEMIRING)

COMBINE_FORMS(GrB_Matrix_eWiseAdd, dio_ewise_add, DIO_MATRIX)
COMBINE_FORMS(GrB_Vector_eWiseAdd, dio_ewise_add, DIO_VECTOR)
COMBINE_FORMS(GrB_Matrix_eWiseMult, dio_ewise_multiply, DIO_MATRIX)
COMBINE_FORMS(GrB_Vector_eWiseMult, dio_ewise_multiply, DIO_VECTOR)
COMBINE_FORMS(GrB_Matrix_kronecker, dio_kronecker, DIO_MATRIX)

static GrB_Info unite(const char *name, dio_rank rank, GrB_Matrix C, GrB_Matrix mask,
                      GrB_BinaryOp accumulator, GrB_BinaryOp op, GrB_Matrix A, GrB_Scalar alpha,
                      GrB_Matrix B, GrB_Scalar beta, GrB_Descriptor descriptor)
{
    dio_request request;
    dio_request_begin(&request, name, C, mask, accumulator, descriptor);
    dio_request_algebra(&request, op, DIO_BINARY_OP);
    dio_request_A(&request, A, rank);
    dio_request_x(&request, (dio_scalar){.object = alpha});
    dio_request_B(&request, B, rank);
    dio_request_y(&request, (dio_scalar){.object = beta});
    return dio_request_run(&request, dio_ewise_union);
}

GrB_Info GxB_Matrix_eWiseUnion(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accumulator,
                               GrB_BinaryOp op, GrB_Matrix A, GrB_Scalar alpha, GrB_Matrix B,
                               GrB_Scalar beta, GrB_Descriptor descriptor)
{
    return unite(__func__, DIO_MATRIX, C, mask, accumulator, op, A, alpha, B, beta, descriptor);
}

GrB_Info GxB_Vector_eWiseUnion(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accumulator,
                               GrB_BinaryOp op, GrB_Vector u, GrB_Scalar alpha, GrB_Vector v,
                               GrB_Scalar beta, GrB_Descriptor descriptor)
{
    return unite(__func__, DIO_VECTOR, w, mask, accumulator, op, u, alpha, v, beta, descriptor);
}
