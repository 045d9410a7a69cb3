/* The rules of the operations that work entry by entry. */
#include "plan/operations.h"
#include "record/check.h"

static GrB_Info check_like_input(const dio_call *call, const dio_type *type)
{
    return dio_check_result(call, type, dio_size_of(call->A, call->transpose_A));
}

/* The operands of op(A, y), or of op(A). */
static GrB_Info check_bound_second(const dio_call *call)
{
    DIO_CHECK(dio_check_operands(call->op, call->A->stored.type, "the input",
                                 dio_scalar_type(&call->y), "the scalar"));
    return dio_check_scalar(&call->y, "y");
}

GrB_Info dio_apply(const dio_call *call)
{
    DIO_CHECK(check_bound_second(call));
    DIO_CHECK(check_like_input(call, call->op->z_type));
    return dio_submit(call, &dio_apply_operation);
}

GrB_Info dio_apply_bound_first(const dio_call *call)
{
    DIO_CHECK(dio_check_operands(call->op, dio_scalar_type(&call->x), "the scalar",
                                 call->B->stored.type, "the input"));
    DIO_CHECK(dio_check_scalar(&call->x, "x"));
    DIO_CHECK(dio_check_result(call, call->op->z_type, dio_size_of(call->B, call->transpose_B)));
    return dio_submit(call, &dio_apply_operation);
}

GrB_Info dio_select(const dio_call *call)
{
    DIO_CHECK(dio_check_cast(call->op->z_type, "the operator's result", &dio_types[DIO_BOOL],
                             "a selection"));
    DIO_CHECK(check_bound_second(call));
    DIO_CHECK(check_like_input(call, call->A->stored.type));
    return dio_submit(call, &dio_select_operation);
}

static GrB_Info check_pair(const dio_call *call)
{
    DIO_CHECK(dio_check_operands(call->op, call->A->stored.type, "the first input",
                                 call->B->stored.type, "the second input"));
    DIO_CHECK(dio_check_size(dio_size_of(call->A, call->transpose_A), "the first input",
                             dio_size_of(call->B, call->transpose_B), "the second"));
    return check_like_input(call, call->op->z_type);
}

GrB_Info dio_ewise_multiply(const dio_call *call)
{
    DIO_CHECK(check_pair(call));
    return dio_submit(call, &dio_intersection_operation);
}

/* Whether a union is C = op(C, B), which is the same as C op= B. */
static bool accumulates(const dio_call *call)
{
    return call->A == call->C && !call->transpose_A && !call->mask && !call->complemented &&
           !call->accumulator && call->op->z_type == call->C->stored.type &&
           !call->op->reads_positions;
}

GrB_Info dio_ewise_add(const dio_call *call)
{
    const dio_type *type = call->op->z_type;
    DIO_CHECK(dio_check_cast(call->A->stored.type, "the first input", type, "the result"));
    DIO_CHECK(dio_check_cast(call->B->stored.type, "the second input", type, "the result"));
    DIO_CHECK(check_pair(call));
    if (!accumulates(call))
        return dio_submit(call, &dio_union_operation);
    const dio_call accumulation = {.name = call->name,
                                   .C = call->C,
                                   .accumulator = call->op,
                                   .fusible = call->fusible,
                                   .A = call->B,
                                   .transpose_A = call->transpose_B};
    return dio_submit(&accumulation, &dio_copy_operation);
}

GrB_Info dio_ewise_union(const dio_call *call)
{
    DIO_CHECK(dio_check_operands(call->op, dio_scalar_type(&call->x), "alpha",
                                 dio_scalar_type(&call->y), "beta"));
    DIO_CHECK(dio_check_scalar(&call->x, "alpha"));
    DIO_CHECK(dio_check_scalar(&call->y, "beta"));
    DIO_CHECK(check_pair(call));
    return dio_submit(call, &dio_union_operation);
}

static GrB_Info reduce(dio_call call, dio_reduction output)
{
    const dio_type *type = call.monoid->op->z_type;
    DIO_CHECK(dio_check_cast(call.A->stored.type, "the input", type, "the monoid"));
    DIO_CHECK(dio_check_result_type(&call, output.type, type));
    call.details = &output;
    call.fusible = true;
    return dio_submit(&call, &dio_reduce_operation);
}

GrB_Info dio_reduce_to_scalar(const dio_call *call)
{
    DIO_CHECK(dio_finish(call->C));
    return reduce(*call, (dio_reduction){call->C->stored.type, NULL});
}

GrB_Info dio_reduce_to_value(void *result, const dio_type *type, const dio_call *call)
{
    return reduce(*call, (dio_reduction){type ? type : call->monoid->op->z_type, result});
}
