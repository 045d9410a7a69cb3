/* The entry points of products over a semiring. */
#include "api/call.h"

static GrB_Info multiply(const char *name, GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accumulator,
                         GrB_Semiring semiring, GrB_Matrix A, dio_rank A_rank, GrB_Matrix B,
                         dio_rank B_rank, GrB_Descriptor descriptor)
{
    dio_request request;
    dio_request_begin(&request, name, C, mask, accumulator, descriptor);
    dio_request_algebra(&request, semiring, DIO_SEMIRING);
    dio_request_A(&request, A, A_rank);
    dio_request_B(&request, B, B_rank);
    if (A_rank == DIO_VECTOR)
        request.call.transpose_A = request.call.transpose_C = request.call.transpose_mask = true;
    return dio_request_run(&request, dio_multiply);
}

GrB_Info GrB_mxm(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accumulator, GrB_Semiring semiring,
                 GrB_Matrix A, GrB_Matrix B, GrB_Descriptor descriptor)
{
    return multiply(__func__, C, mask, accumulator, semiring, A, DIO_MATRIX, B, DIO_MATRIX,
                    descriptor);
}

GrB_Info GrB_mxv(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accumulator, GrB_Semiring semiring,
                 GrB_Matrix A, GrB_Vector u, GrB_Descriptor descriptor)
{
    return multiply(__func__, w, mask, accumulator, semiring, A, DIO_MATRIX, u, DIO_VECTOR,
                    descriptor);
}

GrB_Info GrB_vxm(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accumulator, GrB_Semiring semiring,
                 GrB_Vector u, GrB_Matrix A, GrB_Descriptor descriptor)
{
    return multiply(__func__, w, mask, accumulator, semiring, u, DIO_VECTOR, A, DIO_MATRIX,
                    descriptor);
}
