/* The entry points that run an operator over the entries of one input: apply and select. */
#include "api/call.h"

static GrB_Info apply(const char *name, dio_rank rank, GrB_Matrix C, GrB_Matrix mask,
                      GrB_BinaryOp accumulator, GrB_UnaryOp op, GrB_Matrix A,
                      GrB_Descriptor descriptor)
{
    dio_request request;
    dio_request_begin(&request, name, C, mask, accumulator, descriptor);
    dio_request_algebra(&request, op, DIO_UNARY_OP);
    dio_request_A(&request, A, rank);
    return dio_request_run(&request, dio_apply);
}

GrB_Info GrB_Matrix_apply(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accumulator, GrB_UnaryOp op,
                          GrB_Matrix A, GrB_Descriptor descriptor)
{
    return apply(__func__, DIO_MATRIX, C, mask, accumulator, op, A, descriptor);
}

GrB_Info GrB_Vector_apply(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accumulator, GrB_UnaryOp op,
                          GrB_Vector u, GrB_Descriptor descriptor)
{
    return apply(__func__, DIO_VECTOR, w, mask, accumulator, op, u, descriptor);
}

/* A value that is passed by pointer has the operand's type, even a built-in one. */
static void imply_type(dio_value *value, const dio_type *operand)
{
    if (value->bytes && !value->type)
        value->type = operand;
}

static GrB_Info bind_first(const char *name, dio_rank rank, GrB_Matrix C, GrB_Matrix mask,
                           GrB_BinaryOp accumulator, GrB_BinaryOp op, dio_scalar x, GrB_Matrix B,
                           GrB_Descriptor descriptor)
{
    dio_request request;
    dio_request_begin(&request, name, C, mask, accumulator, descriptor);
    dio_request_algebra(&request, op, DIO_BINARY_OP);
    dio_request_x(&request, x);
    dio_request_B(&request, B, rank);
    if (request.info == GrB_SUCCESS)
        imply_type(&request.call.x.value, request.call.op->x_type);
    return dio_request_run(&request, dio_apply_bound_first);
}

static GrB_Info bind_second(const char *name, GrB_Info (*operation)(const dio_call *),
                            dio_rank rank, GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accumulator,
                            const void *op, dio_kind kind, GrB_Matrix A, dio_scalar y,
                            GrB_Descriptor descriptor)
{
    dio_request request;
    dio_request_begin(&request, name, C, mask, accumulator, descriptor);
    dio_request_algebra(&request, op, kind);
    dio_request_A(&request, A, rank);
    dio_request_y(&request, y);
    if (request.info == GrB_SUCCESS)
        imply_type(&request.call.y.value, request.call.op->y_type);
    return dio_request_run(&request, operation);
}

#define BIND_FIRST(function, NAME, Value, rank)                                                 \
    GrB_Info function(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accumulator, GrB_BinaryOp op, \
                      Value x, GrB_Matrix B, GrB_Descriptor descriptor)                         \
    {                                                                                           \
        return bind_first(__func__, rank, C, mask, accumulator, op,                             \
                          dio_form_scalar(DIO_FORM_##NAME, (const void *)&x), B, descriptor);   \
    }
#define BIND_SECOND(function, NAME, Value, rank, operation, Operator, kind)                 \
    GrB_Info function(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accumulator, Operator op, \
                      GrB_Matrix A, Value y, GrB_Descriptor descriptor)                     \
    {                                                                                       \
        return bind_second(__func__, operation, rank, C, mask, accumulator, op, kind, A,    \
                           dio_form_scalar(DIO_FORM_##NAME, (const void *)&y), descriptor); \
    }
#define BOUND_FORMS(NAME, Value, prefix, Object, rank)                                      \
    BIND_FIRST(prefix##_##Object##_apply_BinaryOp1st_##NAME, NAME, Value, rank)             \
    BIND_SECOND(prefix##_##Object##_apply_BinaryOp2nd_##NAME, NAME, Value, rank, dio_apply, \
                GrB_BinaryOp, DIO_BINARY_OP)                                                \
    BIND_SECOND(prefix##_##Object##_apply_IndexOp_##NAME, NAME, Value, rank, dio_apply,     \
                GrB_IndexUnaryOp, DIO_INDEX_UNARY_OP)                                       \
    BIND_SECOND(prefix##_##Object##_select_##NAME, NAME, Value, rank, dio_select,           \
                GrB_IndexUnaryOp, DIO_INDEX_UNARY_OP)

DIO_SCALAR_FORMS(BOUND_FORMS, const void *, Matrix, DIO_MATRIX)
DIO_SCALAR_FORMS(BOUND_FORMS, const void *, Vector, DIO_VECTOR)
