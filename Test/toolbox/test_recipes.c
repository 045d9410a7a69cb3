/* The recipes of Doc/toolbox.md's table, in its order. */
#include "toolbox/sides.h"

LIBRARY_SUITE(recipes);

static const char example[] = "1 . 2 .; . . . .; 3 -4 . 5";

ON_BOTH_SIDES(recipes, stepped_and_reversed_slices)
{
    GrB_Matrix A = matrix(example), C = blank(2, 4);
    const GrB_Index stepped[] = {0, 2, 2}, reversed[] = {3, 0, 1};
    OK(GrB_extract(C, NULL, NULL, A, stepped, GxB_STRIDE, GrB_ALL, 4, NULL));
    MATRIX_IS(C, "1 . 2 .; 3 -4 . 5");
    OK(GrB_extract(A, NULL, NULL, A, GrB_ALL, 3, reversed, GxB_BACKWARDS, NULL));
    MATRIX_IS(A, ". 2 . 1; . . . .; 5 . -4 3");
}

ON_BOTH_SIDES(recipes, index_lists_with_repeats)
{
    GrB_Matrix A = matrix(example), C = blank(3, 3);
    OK(GxB_Matrix_extract_Vector(C, NULL, NULL, A, indices("2 0 2"), indices("3 0 0"), NULL));
    MATRIX_IS(C, "5 3 3; . 1 1; 5 3 3");
}

ON_BOTH_SIDES(recipes, pairs_of_indices)
{
    GrB_Matrix A = matrix(example);
    GrB_Vector rows = indices("2 1 2"), columns = indices("1 1 1"), x = numbers("7 8 9");
    GrB_Vector found = numbers(". . .");
    GrB_Scalar zero;
    OK(GrB_Scalar_new(&zero, GrB_FP64));
    OK(GrB_Scalar_setElement_FP64(zero, 0));
    OK(DxB_Matrix_extractElements(found, A, rows, columns, zero));
    VECTOR_IS(found, "-4 0 -4");
    OK(DxB_Matrix_setElements(A, rows, columns, x));
    MATRIX_IS(A, "1 . 2 .; . 8 . .; 3 9 . 5");
    OK(DxB_Matrix_removeElements(A, rows, columns));
    MATRIX_IS(A, "1 . 2 .; . . . .; 3 . . 5");
}

ON_BOTH_SIDES(recipes, adding_and_subtracting)
{
    GrB_Matrix A = matrix("1 2 .; . . 1"), B = matrix(". 2 3; . . ."), C = blank(2, 3);
    OK(GrB_eWiseAdd(C, NULL, NULL, GrB_PLUS_FP64, A, B, NULL));
    MATRIX_IS(C, "1 4 3; . . 1");
    const GrB_Matrix terms[] = {A, B, A};
    OK(DxB_Matrix_sum(C, NULL, NULL, GrB_PLUS_MONOID_FP64, terms, 3, NULL));
    MATRIX_IS(C, "2 6 3; . . 2");

    GrB_Scalar zero;
    OK(GrB_Scalar_new(&zero, GrB_FP64));
    OK(GrB_Scalar_setElement_FP64(zero, 0));
    OK(GxB_eWiseUnion(C, NULL, NULL, GrB_MINUS_FP64, A, zero, B, zero, NULL));
    MATRIX_IS(C, "1 0 -3; . . 1");
    OK(GrB_select(C, NULL, NULL, GrB_VALUENE_FP64, C, 0, NULL));
    MATRIX_IS(C, "1 . -3; . . 1");
}

ON_BOTH_SIDES(recipes, min_and_max_by_axis)
{
    GrB_Matrix A = matrix(example);
    GrB_Vector x = numbers(". . ."), p = indices(". . .");
    OK(DxB_Matrix_argmin(x, p, A, DxB_ABSENT_ZERO, NULL));
    VECTOR_IS(x, "0 0 -4");
    VECTOR_IS(p, "1 0 1");
    OK(DxB_Matrix_argmin(x, p, A, DxB_ABSENT_IGNORED, NULL));
    VECTOR_IS(x, "1 . -4");
    VECTOR_IS(p, "0 . 1");
    x = numbers(". . . .");
    p = indices(". . . .");
    OK(DxB_Matrix_argmax(x, p, A, DxB_ABSENT_ZERO, GrB_DESC_T0));
    VECTOR_IS(x, "3 0 2 5");
    VECTOR_IS(p, "2 0 0 2");
}

ON_BOTH_SIDES(recipes, the_greatest_of_each_row)
{
    GrB_Matrix X = blank(3, 2), P = blank(3, 2);
    OK(DxB_Matrix_topk(X, P, GrB_GT_FP64, matrix(example), 2, NULL));
    MATRIX_IS(X, "2 1; . .; 5 3");
    MATRIX_IS(P, "2 0; . .; 3 0");
}

ON_BOTH_SIDES(recipes, summing_duplicates_and_sorting_tuples)
{
    const DxB_Arrays coo = {.layout = DxB_COO,
                            .nrows = 2,
                            .ncols = 3,
                            .rows = indices("1 0 1 0"),
                            .columns = indices("2 1 2 0"),
                            .values = numbers("1 2 3 4")};
    bool sorted, unique;
    OK(DxB_Arrays_check(&sorted, &unique, &coo));
    cr_assert(!sorted && !unique);
    GrB_Matrix A = imported(coo, GrB_PLUS_FP64);
    MATRIX_IS(A, "4 2 .; . . 4");
    const DxB_Arrays in_order = exported((DxB_Arrays){.layout = DxB_COO}, A);
    VECTOR_IS(in_order.rows, "0 0 1");
    VECTOR_IS(in_order.columns, "0 1 2");
    VECTOR_IS(in_order.values, "4 2 4");
    OK(DxB_Arrays_check(&sorted, &unique, &in_order));
    cr_assert(sorted && unique);
}

ON_BOTH_SIDES(recipes, offsets_to_row_indices_and_back)
{
    const DxB_Arrays csr = {.layout = DxB_CSR,
                            .nrows = 3,
                            .ncols = 4,
                            .offsets = indices("0 2 2 5"),
                            .columns = indices("0 2 0 1 3")};
    const DxB_Arrays coo = exported((DxB_Arrays){.layout = DxB_COO}, imported(csr, NULL));
    VECTOR_IS(coo.rows, "0 0 2 2 2");
    VECTOR_IS(exported((DxB_Arrays){.layout = DxB_CSR}, imported(coo, NULL)).offsets, "0 2 2 5");
}

ON_BOTH_SIDES(recipes, the_kth_diagonal)
{
    GrB_Vector v = numbers(". .");
    OK(GxB_Vector_diag(v, matrix(example), -1, NULL));
    VECTOR_IS(v, ". -4");
}

ON_BOTH_SIDES(recipes, resizing_and_trimming)
{
    GrB_Matrix A = matrix(example), C = blank(2, 4);
    GrB_Vector used = numbers(". . .");
    GrB_Descriptor by_indices;
    OK(GrB_Descriptor_new(&by_indices));
    OK(GrB_Descriptor_set_INT32(by_indices, GxB_USE_INDICES, (int)GxB_ROWINDEX_LIST));
    OK(GrB_reduce(used, NULL, NULL, GxB_ANY_BOOL_MONOID, A, NULL));
    OK(GxB_Matrix_extract_Vector(C, NULL, NULL, A, used, NULL, by_indices));
    MATRIX_IS(C, "1 . 2 .; 3 -4 . 5");
    OK(GrB_Matrix_resize(A, 4, 2));
    MATRIX_IS(A, "1 .; . .; 3 -4; . .");
}

ON_BOTH_SIDES(recipes, replacing_a_row)
{
    GrB_Matrix A = matrix(example);
    OK(GrB_Row_assign(A, NULL, NULL, numbers(". 7 8 ."), 2, GrB_ALL, 4, NULL));
    MATRIX_IS(A, "1 . 2 .; . . . .; . 7 8 .");
}

ON_BOTH_SIDES(recipes, squaring_values)
{
    GrB_Matrix A = matrix(example);
    OK(GrB_eWiseMult(A, NULL, NULL, GrB_TIMES_FP64, A, A, NULL));
    MATRIX_IS(A, "1 . 4 .; . . . .; 9 16 . 25");
}

ON_BOTH_SIDES(recipes, adding_on_the_pattern_only)
{
    GrB_Matrix A = matrix(example), C = blank(3, 4), D = matrix("1 2 3 4; 5 6 7 8; 9 10 11 12");
    OK(GrB_eWiseMult(C, NULL, NULL, GrB_PLUS_FP64, A, D, NULL));
    MATRIX_IS(C, "2 . 5 .; . . . .; 12 6 . 17");
    OK(GrB_Matrix_diag(&D, numbers("10 20 30 40"), 0));
    OK(GrB_mxm(C, NULL, NULL, GxB_ANY_PLUS_FP64, A, D, NULL));
    MATRIX_IS(C, "11 . 32 .; . . . .; 13 16 . 45");
}

ON_BOTH_SIDES(recipes, the_sampled_product)
{
    const double alpha = 2, beta = 10;
    GrB_Matrix A = matrix("1 2; 3 4"), B = matrix("1 0 1; 0 1 1"), C = matrix("1 . 2; . 3 .");
    GrB_Matrix T = blank(2, 3);
    OK(GrB_mxm(T, C, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, A, B, GrB_DESC_S));
    OK(GrB_apply(C, NULL, NULL, GrB_TIMES_FP64, beta, C, NULL));
    OK(GrB_apply(C, NULL, GrB_PLUS_FP64, GrB_TIMES_FP64, alpha, T, NULL));
    MATRIX_IS(C, "12 . 26; . 38 .");
}
