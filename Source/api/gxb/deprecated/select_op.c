/* GxB_select, the forerunner of GrB_select, on top of the index-unary operators. */
#include "api/call.h"

typedef struct {
    dio_handle handle;
    bool reads_thunk; /* otherwise entries are compared with zero */
    /* By the type of the input; null where there is no such comparison. */
    const GrB_IndexUnaryOp *operators[DIO_USER_TYPE + 1];
} select_op;

#define SAME_FOR_TYPE(NAME, Value, op) [DIO_##NAME] = &op,
#define BY_TYPE(NAME, Value, stem) [DIO_##NAME] = &stem##_##NAME,
#define POSITION(op) DIO_TYPES(SAME_FOR_TYPE, op)[DIO_USER_TYPE] = &op
#define ORDER(TEST) DIO_REAL_TYPES(BY_TYPE, GrB_VALUE##TEST)
#define EQUALITY(TEST) ORDER(TEST) DIO_COMPLEX_TYPES(BY_TYPE, GxB_VALUE##TEST)
#define SELECT_OP(NAME, reads_thunk, ...)                                \
    static select_op select_##NAME = {                                   \
        {.kind = DIO_SELECT_OP, .built_in = true, .name = "GxB_" #NAME}, \
        reads_thunk,                                                     \
        {__VA_ARGS__}};                                                  \
    GxB_SelectOp GxB_##NAME = (GxB_SelectOp)&select_##NAME;

SELECT_OP(TRIL, true, POSITION(GrB_TRIL))
SELECT_OP(TRIU, true, POSITION(GrB_TRIU))
SELECT_OP(DIAG, true, POSITION(GrB_DIAG))
SELECT_OP(OFFDIAG, true, POSITION(GrB_OFFDIAG))
SELECT_OP(NONZERO, false, EQUALITY(NE))
SELECT_OP(EQ_ZERO, false, EQUALITY(EQ))
SELECT_OP(GT_ZERO, false, ORDER(GT))
SELECT_OP(GE_ZERO, false, ORDER(GE))
SELECT_OP(LT_ZERO, false, ORDER(LT))
SELECT_OP(LE_ZERO, false, ORDER(LE))
SELECT_OP(NE_THUNK, true, EQUALITY(NE))
SELECT_OP(EQ_THUNK, true, EQUALITY(EQ))
SELECT_OP(GT_THUNK, true, ORDER(GT))
SELECT_OP(GE_THUNK, true, ORDER(GE))
SELECT_OP(LT_THUNK, true, ORDER(LT))
SELECT_OP(LE_THUNK, true, ORDER(LE))

/* A thunk that is null or empty counts as zero. */
static GrB_Info translate(dio_call *call, const select_op *op, GrB_Scalar thunk)
{
    static const int64_t zero = 0;
    const dio_type *type = call->A->stored.type;
    if (!op->operators[type->code])
        return DIO_FAIL(GrB_DOMAIN_MISMATCH, "%s cannot compare values of the type %s",
                        op->handle.name, dio_type_name(type));

    call->op = (const dio_operator *)*op->operators[type->code];
    call->y.value = (dio_value){&dio_types[DIO_INT64], &zero};
    if (op->reads_thunk && thunk) {
        DIO_CHECK(dio_finish(thunk));
        if (thunk->stored.entry_count > 0)
            call->y = (dio_scalar){.object = thunk};
    }
    return GrB_SUCCESS;
}

static GrB_Info select_entries(const char *name, dio_rank rank, GrB_Matrix C, GrB_Matrix mask,
                               GrB_BinaryOp accumulator, GxB_SelectOp op, GrB_Matrix A,
                               GrB_Scalar thunk, GrB_Descriptor descriptor)
{
    dio_request request;
    dio_request_begin(&request, name, C, mask, accumulator, descriptor);
    dio_request_require(&request, op, DIO_SELECT_OP, "the operator");
    dio_request_A(&request, A, rank);
    if (dio_request_allow(&request, thunk, DIO_OBJECT, "the thunk"))
        request.info = translate(&request.call, (const select_op *)op, thunk);
    return dio_request_run(&request, dio_select);
}

GrB_Info GxB_Matrix_select(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accumulator, GxB_SelectOp op,
                           GrB_Matrix A, GrB_Scalar thunk, GrB_Descriptor descriptor)
{
    return select_entries(__func__, DIO_MATRIX, C, mask, accumulator, op, A, thunk, descriptor);
}

GrB_Info GxB_Vector_select(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accumulator, GxB_SelectOp op,
                           GrB_Vector u, GrB_Scalar thunk, GrB_Descriptor descriptor)
{
    return select_entries(__func__, DIO_VECTOR, w, mask, accumulator, op, u, thunk, descriptor);
}

/* Every select operator takes any type, which null stands for. */
GrB_Info GxB_SelectOp_xtype(GrB_Type *type, GxB_SelectOp op)
{
    DIO_CHECK(dio_require_init());
    DIO_CHECK(dio_require_pointer(type, "the output"));
    DIO_CHECK(dio_require(op, DIO_SELECT_OP, "the operator"));
    *type = NULL;
    return GrB_SUCCESS;
}

GrB_Info GxB_SelectOp_ttype(GrB_Type *type, GxB_SelectOp op)
{
    return GxB_SelectOp_xtype(type, op);
}
