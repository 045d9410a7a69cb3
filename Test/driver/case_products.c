/* Cases of mxm, mxv, vxm and kronecker. */
#include "driver/driver.h"

static void draw_method_hint(GrB_Descriptor descriptor)
{
    static const GrB_Desc_Value methods[] = {GxB_AxB_DOT, GxB_AxB_SAXPY, GxB_AxB_HASH,
                                             GxB_AxB_GUSTAVSON};
    if (!descriptor || draw(4))
        return;
    const GrB_Desc_Value method = DRAW_FROM(methods);
    MUST(GrB_Descriptor_set(descriptor, GxB_AxB_METHOD, method));
    say("\n  method hint: %d", method);
}

void case_mxm(void)
{
    function monoid, multiplier;
    GrB_Semiring semiring = pick_semiring(&monoid, &multiplier);
    axis axes[3];
    draw_axes(axes, 3, LARGEST_SIZE);
    const bool t0 = draw(3) == 0, t1 = draw(3) == 0;
    const operand *A =
        draw_operand("A", pick_type(), transposed_if(t0, matrix_shape(axes[0], axes[1])));
    const operand *B =
        draw_operand("B", pick_type(), transposed_if(t1, matrix_shape(axes[1], axes[2])));
    const output out = draw_output(matrix_shape(axes[0], axes[2]), t0, t1);
    draw_method_hint(out.descriptor);
    CALL(GrB_mxm(MATRIX_OUT(out), semiring, A->matrix, B->matrix, out.descriptor));
    expect_written(out, model_multiply(monoid, multiplier, input(A, t0), input(B, t1)));
    MUST(GrB_Semiring_free(&semiring));
}

/* Several products with one matrix, which may change between them: a library that caches what it
 * derives from the matrix must use that correctly, and drop it in time. */
static void multiply_vectors(bool vector_first)
{
    function monoid, multiplier;
    GrB_Semiring semiring = pick_semiring(&monoid, &multiplier);
    const type_code vector_type = pick_type();
    const output_types types = pick_output_types();
    const shape form = draw_shape(false, LARGEST_SIZE);
    operand *A = draw_operand("A", pick_type(), form);
    const bool usual_transpose = draw(3) == 0;
    for (int64_t rounds = draw(4) ? 1 : draw_between(2, 6); rounds > 0; rounds--) {
        const bool transpose = usual_transpose != (draw(8) == 0);
        const shape oriented = transposed_if(transpose != vector_first, form);
        const shape result = vector_shape(oriented.rows);
        const operand *u = draw_operand("u", vector_type, vector_shape(oriented.columns));
        const output out = draw_masked_output(types, result, result, transpose && !vector_first,
                                              transpose && vector_first);
        draw_method_hint(out.descriptor);
        if (vector_first) {
            CALL(GrB_vxm(VECTOR_OUT(out), semiring, u->vector, A->matrix, out.descriptor));
            expect_written(out, model_transpose(model_multiply(monoid, multiplier, input(u, true),
                                                               input(A, transpose))));
        } else {
            CALL(GrB_mxv(VECTOR_OUT(out), semiring, A->matrix, u->vector, out.descriptor));
            expect_written(out,
                           model_multiply(monoid, multiplier, input(A, transpose), u->content));
        }
        if (rounds > 1) {
            check_operand(out.C);
            forbid_aliases();
            say("\n  then again");
            if (draw(4) == 0)
                edit_entries(A, draw_between(1, 4));
        }
    }
    MUST(GrB_Semiring_free(&semiring));
}

void case_mxv(void)
{
    multiply_vectors(false);
}

void case_vxm(void)
{
    multiply_vectors(true);
}

void case_kronecker(void)
{
    const function f = pick_function(BINARY, "operator");
    const int64_t largest = (int64_t)1 << 30;
    shape left, right;
    do {
        left = draw_shape(false, largest);
        right = draw_shape(false, largest);
    } while ((left.rows.count + 1) * (left.columns.count + 1) * (right.rows.count + 1) *
                 (right.columns.count + 1) >
             100000);
    const bool t0 = draw(3) == 0, t1 = draw(3) == 0;
    const operand *A = draw_operand("A", pick_type(), transposed_if(t0, left));
    const operand *B = draw_operand("B", pick_type(), transposed_if(t1, right));
    const dense T = model_kronecker(f, input(A, t0), input(B, t1));
    const output out = draw_output(matrix_shape(T.rows, T.columns), t0, t1);
    CALL(GrB_Matrix_kronecker_BinaryOp(MATRIX_OUT(out), binary_handle(f), A->matrix, B->matrix,
                                       out.descriptor));
    expect_written(out, T);
}
