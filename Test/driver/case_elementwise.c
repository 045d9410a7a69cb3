/* Cases of the operations that work place by place: eWise, apply, select and transpose. */
#include "driver/driver.h"

typedef struct {
    bool on_vectors, transpose_A, transpose_B;
    const operand *A, *B;
    output out;
} operands;

/* The descriptor's first flag transposes A, and its second B. */
static operands draw_operands(bool with_A, bool with_B)
{
    operands o = {.on_vectors = draw(5) < 2};
    const shape form = draw_shape(o.on_vectors, LARGEST_SIZE);
    o.transpose_A = with_A && !o.on_vectors && draw(4) == 0;
    o.transpose_B = with_B && !o.on_vectors && draw(4) == 0;
    if (with_A)
        o.A = draw_operand("A", pick_type(), transposed_if(o.transpose_A, form));
    if (with_B)
        o.B = draw_operand("B", pick_type(), transposed_if(o.transpose_B, form));
    o.out = draw_output(form, o.transpose_A, o.transpose_B);
    return o;
}

void case_ewise_add(void)
{
    const function f = pick_function(BINARY, "operator");
    const operands o = draw_operands(true, true);
    if (o.on_vectors)
        CALL(GrB_Vector_eWiseAdd_BinaryOp(VECTOR_OUT(o.out), binary_handle(f), o.A->vector,
                                          o.B->vector, o.out.descriptor));
    else
        CALL(GrB_Matrix_eWiseAdd_BinaryOp(MATRIX_OUT(o.out), binary_handle(f), o.A->matrix,
                                          o.B->matrix, o.out.descriptor));
    expect_written(o.out, model_ewise_add(f, input(o.A, o.transpose_A), input(o.B, o.transpose_B)));
}

void case_ewise_multiply(void)
{
    const function f = pick_function(BINARY, "operator");
    const operands o = draw_operands(true, true);
    if (o.on_vectors)
        CALL(GrB_Vector_eWiseMult_BinaryOp(VECTOR_OUT(o.out), binary_handle(f), o.A->vector,
                                           o.B->vector, o.out.descriptor));
    else
        CALL(GrB_Matrix_eWiseMult_BinaryOp(MATRIX_OUT(o.out), binary_handle(f), o.A->matrix,
                                           o.B->matrix, o.out.descriptor));
    expect_written(o.out,
                   model_ewise_multiply(f, input(o.A, o.transpose_A), input(o.B, o.transpose_B)));
}

static value draw_scalar_object(GrB_Scalar *object, const char *name)
{
    const value x = draw_value(pick_type());
    *object = scalar_holding(x, x.type)->scalar;
    say("\n  %s: %s ", name, type_name(x.type));
    say_value(x);
    return x;
}

void case_ewise_union(void)
{
    const function f = pick_function(BINARY, "operator");
    const operands o = draw_operands(true, true);
    GrB_Scalar alpha = NULL, beta = NULL;
    const value x = draw_scalar_object(&alpha, "alpha"), y = draw_scalar_object(&beta, "beta");
    if (o.on_vectors)
        CALL(GxB_Vector_eWiseUnion(VECTOR_OUT(o.out), binary_handle(f), o.A->vector, alpha,
                                   o.B->vector, beta, o.out.descriptor));
    else
        CALL(GxB_Matrix_eWiseUnion(MATRIX_OUT(o.out), binary_handle(f), o.A->matrix, alpha,
                                   o.B->matrix, beta, o.out.descriptor));
    expect_written(
        o.out, model_ewise_union(f, input(o.A, o.transpose_A), x, input(o.B, o.transpose_B), y));
}

void case_apply(void)
{
    const function f = pick_function(UNARY, "operator");
    const operands o = draw_operands(true, false);
    if (o.on_vectors)
        CALL(GrB_Vector_apply(VECTOR_OUT(o.out), unary_handle(f), o.A->vector, o.out.descriptor));
    else
        CALL(GrB_Matrix_apply(MATRIX_OUT(o.out), unary_handle(f), o.A->matrix, o.out.descriptor));
    expect_written(o.out, model_apply(f, input(o.A, o.transpose_A), (value){.type = f.type}));
}

static void apply_bound_first(function f, scalar x)
{
    const operands o = draw_operands(false, true);
    if (o.on_vectors)
        CALL(WITH_SCALAR(GrB_Vector_apply_BinaryOp1st, (VECTOR_OUT(o.out), binary_handle(f)), x,
                         (o.B->vector, o.out.descriptor)));
    else
        CALL(WITH_SCALAR(GrB_Matrix_apply_BinaryOp1st, (MATRIX_OUT(o.out), binary_handle(f)), x,
                         (o.B->matrix, o.out.descriptor)));
    expect_written(o.out, model_apply_bound_first(f, x.content, input(o.B, o.transpose_B)));
}

static void apply_bound_second(function f, scalar y)
{
    const operands o = draw_operands(true, false);
    if (o.on_vectors)
        CALL(WITH_SCALAR(GrB_Vector_apply_BinaryOp2nd,
                         (VECTOR_OUT(o.out), binary_handle(f), o.A->vector), y,
                         (o.out.descriptor)));
    else
        CALL(WITH_SCALAR(GrB_Matrix_apply_BinaryOp2nd,
                         (MATRIX_OUT(o.out), binary_handle(f), o.A->matrix), y,
                         (o.out.descriptor)));
    expect_written(o.out, model_apply(f, input(o.A, o.transpose_A), y.content));
}

void case_apply_bound(void)
{
    function f;
    do /* A bound scalar has no place to give an index-binary operator. */
        f = pick_function(BINARY, "operator");
    while (f.code == OP_WEIGH);
    const scalar bound = scalar_argument("scalar", draw_value(pick_type()));
    if (pick(2))
        apply_bound_first(f, bound);
    else
        apply_bound_second(f, bound);
}

/* For a positional operator, a bound or a diagonal that passes through A. */
static scalar draw_thunk(function f, dense A)
{
    if (!is_positional(f.code))
        return scalar_argument("y", draw_value(pick_type()));
    const int64_t i = draw_index(A.rows), j = draw_index(A.columns);
    const int64_t choices[] = {0, -1, 1, i, j, j - i, j - i, -i, -j};
    return scalar_argument("y", integer_value(f.type, DRAW_FROM(choices)));
}

void case_apply_index(void)
{
    if (is_user(theme.type)) /* no operator here yields one */
        theme.type = T_INT64;
    const function f = pick_function(INDEX_UNARY, "operator");
    const operands o = draw_operands(true, false);
    const dense A = input(o.A, o.transpose_A);
    scalar y = draw_thunk(f, A);
    if (o.on_vectors)
        CALL(WITH_SCALAR(GrB_Vector_apply_IndexOp,
                         (VECTOR_OUT(o.out), index_unary_handle(f), o.A->vector), y,
                         (o.out.descriptor)));
    else
        CALL(WITH_SCALAR(GrB_Matrix_apply_IndexOp,
                         (MATRIX_OUT(o.out), index_unary_handle(f), o.A->matrix), y,
                         (o.out.descriptor)));
    expect_written(o.out, model_apply(f, A, y.content));
}

void case_select(void)
{
    const function f = pick_function(SELECTOR, "operator");
    const operands o = draw_operands(true, false);
    const dense A = input(o.A, o.transpose_A);
    scalar y = draw_thunk(f, A);
    if (o.on_vectors)
        CALL(WITH_SCALAR(GrB_Vector_select, (VECTOR_OUT(o.out), index_unary_handle(f), o.A->vector),
                         y, (o.out.descriptor)));
    else
        CALL(WITH_SCALAR(GrB_Matrix_select, (MATRIX_OUT(o.out), index_unary_handle(f), o.A->matrix),
                         y, (o.out.descriptor)));
    expect_written(o.out, model_select(f, A, y.content));
}

void case_transpose(void)
{
    const shape form = draw_shape(false, LARGEST_SIZE);
    const bool twice = draw(4) == 0;
    const operand *A = draw_operand("A", pick_type(), transposed_if(!twice, form));
    const output out = draw_output(form, twice, false);
    CALL(GrB_transpose(MATRIX_OUT(out), A->matrix, out.descriptor));
    expect_written(out, input(A, !twice));
}
