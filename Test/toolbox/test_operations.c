/* Sums, choices and batches: what the random driver's small matrices and good calls leave out. */
#include "toolbox/sides.h"

LIBRARY_SUITE(operations);

static GrB_Matrix power_law(int scale, GrB_Index edges, uint64_t seed)
{
    const DxB_RandomOptions options = {.kind = DxB_RANDOM_RMAT,
                                       .seed = seed,
                                       .nrows = 1 << scale,
                                       .ncols = 1 << scale,
                                       .edges = edges,
                                       .heaviest = 9};
    GrB_Matrix A = NULL;
    OK(DxB_Matrix_random(&A, GrB_FP64, &options));
    return A;
}

ON_BOTH_SIDES(operations, a_sum_of_many_tiles_equals_a_chain_of_unions)
{
    enum { SCALE = 11, MOST = 35 };
    GrB_Matrix terms[MOST], chain = blank(1 << SCALE, 1 << SCALE),
                            C = blank(1 << SCALE, 1 << SCALE);
    for (int k = 0; k < MOST; k++) {
        terms[k] = k % 7 == 6 ? terms[0] : power_law(SCALE, k % 3 ? 3 + 40 * k : 9000, k);
        OK(GrB_eWiseAdd(chain, NULL, NULL, GrB_PLUS_FP64, chain, terms[k], NULL));
        if (k == 2 || k == 7 || k == 20 || k == MOST - 1) {
            OK(DxB_Matrix_sum(C, NULL, NULL, GrB_PLUS_MONOID_FP64, terms, k + 1, NULL));
            check_same(C, chain);
        }
    }
}

ON_BOTH_SIDES(operations, the_best_of_long_rows_is_the_first_of_their_order)
{
    enum { SCALE = 10, N = 1 << SCALE };
    GrB_Matrix A = power_law(SCALE, 30000, 1), first = blank(N, 1), positions = blank(N, 1);
    OK(DxB_Matrix_topk(NULL, first, GrB_GT_FP64, A, 1, NULL));
    OK(DxB_Matrix_argmax(NULL, (GrB_Vector)positions, A, DxB_ABSENT_IGNORED, NULL));
    check_same(positions, first);
}

ON_BOTH_SIDES(operations, nan_loses_to_every_number)
{
    GrB_Matrix A = matrix("nan -inf nan; . nan nan; nan nan nan"), X = blank(3, 2);
    GrB_Vector x = numbers(". . ."), p = indices(". . .");
    OK(DxB_Matrix_argmax(x, p, A, DxB_ABSENT_IGNORED, NULL));
    VECTOR_IS(x, "-inf nan nan");
    VECTOR_IS(p, "1 1 0");
    OK(DxB_Matrix_argmax(x, p, A, DxB_ABSENT_ZERO, NULL));
    VECTOR_IS(x, "-inf 0 nan");
    VECTOR_IS(p, "1 0 0");
    OK(DxB_Matrix_topk(X, NULL, GrB_LT_FP64, A, 2, NULL));
    MATRIX_IS(X, "-inf .; . .; . .");
}

ON_BOTH_SIDES(operations, bad_calls_name_their_cause_and_change_nothing)
{
    GrB_Matrix A = matrix("1 .; . 2"), wide = matrix("1 2 3; 4 5 6");
    GrB_Vector x = numbers("7 8"), good = indices("0 1"), bad = indices("1 2");
    FAILS_SAYING(GrB_INDEX_OUT_OF_BOUNDS, "columns[1] is 2",
                 DxB_Matrix_setElements(A, good, bad, x));
    FAILS_SAYING(GrB_INDEX_OUT_OF_BOUNDS, "rows[1] is 2", DxB_Matrix_removeElements(A, bad, good));
    FAILS_SAYING(GrB_INDEX_OUT_OF_BOUNDS, "rows[1] is 2",
                 DxB_Matrix_extractElements(x, A, bad, good, NULL));
    FAILS_SAYING(GrB_DIMENSION_MISMATCH, "columns",
                 DxB_Matrix_removeElements(A, good, indices("0")));
    FAILS_SAYING(GrB_NULL_POINTER, "values", DxB_Matrix_setElements(A, good, good, NULL));
    FAILS_SAYING(GrB_DIMENSION_MISMATCH, "a term",
                 DxB_Matrix_sum(A, NULL, NULL, GrB_PLUS_MONOID_FP64, &wide, 1, NULL));
    FAILS_SAYING(GrB_NULL_POINTER, "terms",
                 DxB_Matrix_sum(A, NULL, NULL, GrB_PLUS_MONOID_FP64, NULL, 1, NULL));
    FAILS_SAYING(GrB_DIMENSION_MISMATCH, "values",
                 DxB_Matrix_argmax(x, NULL, wide, DxB_ABSENT_ZERO, GrB_DESC_T0));
    FAILS_SAYING(GrB_INVALID_VALUE, "one object",
                 DxB_Matrix_argmin(x, x, A, DxB_ABSENT_ZERO, NULL));
    FAILS_SAYING(GrB_DOMAIN_MISMATCH, "no order",
                 DxB_Matrix_argmin(x, NULL, matrix_of(GxB_FC32, "1; 2"), DxB_ABSENT_ZERO, NULL));
    FAILS_SAYING(GrB_DOMAIN_MISMATCH, "compare",
                 DxB_Matrix_topk(A, NULL, GrB_PLUS_FP64, wide, 2, NULL));
    MATRIX_IS(A, "1 .; . 2");
    VECTOR_IS(x, "7 8");
}
