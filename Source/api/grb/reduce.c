/* The entry points of reductions. */
#include "api/call.h"

static GrB_Info find_monoid(dio_call *call)
{
    const dio_operator *op = call->op;
    call->monoid = dio_monoid_of(op);
    if (call->monoid)
        return GrB_SUCCESS;
    if (op->x_type != op->z_type || op->y_type != op->z_type)
        return DIO_FAIL(GrB_DOMAIN_MISMATCH,
                        "the operator %s cannot reduce: its three types differ",
                        dio_operator_name(op));
    return DIO_FAIL(GrB_NOT_IMPLEMENTED,
                    "the operator %s has no built-in monoid: pass a GrB_Monoid",
                    dio_operator_name(op));
}

static void request_monoid(dio_request *request, const void *algebra, dio_kind kind)
{
    dio_request_algebra(request, algebra, kind);
    if (request->info == GrB_SUCCESS && kind == DIO_BINARY_OP)
        request->info = find_monoid(&request->call);
}

static GrB_Info reduce_rows(const char *name, GrB_Vector w, GrB_Vector mask,
                            GrB_BinaryOp accumulator, const void *algebra, dio_kind kind,
                            GrB_Matrix A, GrB_Descriptor descriptor)
{
    dio_request request;
    dio_request_begin(&request, name, w, mask, accumulator, descriptor);
    request_monoid(&request, algebra, kind);
    dio_request_A(&request, A, DIO_MATRIX);
    return dio_request_run(&request, dio_reduce_rows);
}

GrB_Info GrB_Matrix_reduce_Monoid(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accumulator,
                                  GrB_Monoid monoid, GrB_Matrix A, GrB_Descriptor descriptor)
{
    return reduce_rows(__func__, w, mask, accumulator, monoid, DIO_MONOID, A, descriptor);
}

GrB_Info GrB_Matrix_reduce_BinaryOp(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accumulator,
                                    GrB_BinaryOp op, GrB_Matrix A, GrB_Descriptor descriptor)
{
    return reduce_rows(__func__, w, mask, accumulator, op, DIO_BINARY_OP, A, descriptor);
}

/* Transposing changes no total, so A is taken as a vector would be. */
static void request_total(dio_request *request, GrB_BinaryOp accumulator, const void *algebra,
                          dio_kind kind, GrB_Matrix A)
{
    dio_request_allow(request, accumulator, DIO_BINARY_OP, "the accumulator");
    request->call.accumulator = accumulator;
    request_monoid(request, algebra, kind);
    request->takes_spread = true;
    dio_request_A(request, A, DIO_VECTOR);
}

static GrB_Info reduce_to_scalar(const char *name, GrB_Scalar s, GrB_BinaryOp accumulator,
                                 const void *algebra, dio_kind kind, GrB_Matrix A,
                                 GrB_Descriptor descriptor)
{
    dio_request request;
    dio_request_begin_unmasked(&request, name, s, descriptor);
    dio_request_require(&request, s, DIO_OBJECT, "the output");
    request_total(&request, accumulator, algebra, kind, A);
    return dio_request_run(&request, dio_reduce_to_scalar);
}

static GrB_Info reduce_to_value(const char *name, void *result, dio_form form,
                                GrB_BinaryOp accumulator, GrB_Monoid monoid, GrB_Matrix A,
                                GrB_Descriptor descriptor)
{
    dio_request request;
    dio_request_begin_unmasked(&request, name, NULL, descriptor);
    dio_request_pointer(&request, result, "the output");
    request_total(&request, accumulator, monoid, DIO_MONOID, A);
    if (request.info == GrB_SUCCESS)
        request.info = (dio_collectives ? dio_collectives->reduce_to_value : dio_reduce_to_value)(
            result, dio_form_type(form), &request.call);
    return dio_request_end(&request);
}

#define TO_SCALAR(function, Algebra, kind)                                                   \
    GrB_Info function(GrB_Scalar s, GrB_BinaryOp accumulator, Algebra algebra, GrB_Matrix A, \
                      GrB_Descriptor descriptor)                                             \
    {                                                                                        \
        return reduce_to_scalar(__func__, s, accumulator, algebra, kind, A, descriptor);     \
    }
#define TO_VALUE(NAME, Value, prefix, Object)                                             \
    GrB_Info prefix##_##Object##_reduce_##NAME(Value *result, GrB_BinaryOp accumulator,   \
                                               GrB_Monoid monoid, GrB_Matrix A,           \
                                               GrB_Descriptor descriptor)                 \
    {                                                                                     \
        return reduce_to_value(__func__, result, DIO_FORM_##NAME, accumulator, monoid, A, \
                               descriptor);                                               \
    }

TO_SCALAR(GrB_Matrix_reduce_Monoid_Scalar, GrB_Monoid, DIO_MONOID)
TO_SCALAR(GrB_Vector_reduce_Monoid_Scalar, GrB_Monoid, DIO_MONOID)
TO_SCALAR(GrB_Matrix_reduce_BinaryOp_Scalar, GrB_BinaryOp, DIO_BINARY_OP)
TO_SCALAR(GrB_Vector_reduce_BinaryOp_Scalar, GrB_BinaryOp, DIO_BINARY_OP)
DIO_POINTER_FORMS(TO_VALUE, Matrix)
DIO_POINTER_FORMS(TO_VALUE, Vector)
