/* The methods of matrices, vectors and scalars, and the older names of operations. */
#include "support/support.h"

LIBRARY_SUITE(object);

Test(object, freeing_nothing_is_harmless)
{
    GrB_Vector v = vector_of(GrB_BOOL, "1");
    OK(GrB_free(&v));
    cr_assert_null(v);
    OK(GrB_free(&v));
    OK(GrB_Matrix_free(NULL));
}

Test(object, an_empty_scalar_stands_for_no_entry)
{
    GrB_Matrix A = matrix_of(GrB_FP64, "1.5 .; . 2");
    GrB_Scalar s = NULL;
    OK(GrB_Scalar_new(&s, GrB_INT8));
    OK(GrB_Matrix_extractElement(s, A, 0, 0));
    OK(GrB_Matrix_setElement(A, s, 1, 0));
    OK(GrB_Matrix_extractElement(s, A, 0, 1));
    OK(GrB_Matrix_setElement(A, s, 1, 1));
    MATRIX_IS(A, "1.5 .; 1 .");
    OK(GxB_Matrix_isStoredElement(A, 1, 0));
    RETURNS(GrB_NO_VALUE, GxB_Matrix_isStoredElement(A, 1, 1));
    OK(GrB_free(&s));
    OK(GrB_free(&A));
}

Test(object, overwriting_a_scalar_leaves_what_was_made_from_it)
{
    GrB_Scalar s = NULL, copy = NULL;
    GrB_Vector v = vector_of(GrB_INT32, ". .");
    OK(GrB_Scalar_new(&s, GrB_INT32));
    OK(GrB_Scalar_setElement(s, 1));
    OK(GrB_Scalar_dup(&copy, s));
    OK(GrB_assign(v, NULL, NULL, s, GrB_ALL, 2, NULL));
    OK(GrB_Scalar_setElement(s, 2));
    OK(GrB_Scalar_setElement(s, 3.5));
    MATRIX_IS((GrB_Matrix)s, "3");
    MATRIX_IS((GrB_Matrix)copy, "1");
    VECTOR_IS(v, "1 1");
    OK(GrB_free(&s));
    OK(GrB_free(&copy));
    OK(GrB_free(&v));
}

Test(object, a_large_user_value_passes_through_a_scalar)
{
    int64_t given[100] = {[0] = 1, [99] = 2}, got[100] = {0};
    GrB_Type type = NULL;
    GrB_Scalar s = NULL;
    GrB_Vector v = NULL;
    OK(GrB_Type_new(&type, sizeof given));
    OK(GrB_Scalar_new(&s, type));
    OK(GrB_Vector_new(&v, type, 5));
    OK(GrB_Scalar_setElement_UDT(s, given));
    OK(GrB_Vector_setElement(v, s, 3));
    OK(GrB_Vector_extractElement_UDT(got, v, 3));
    cr_assert_arr_eq(got, given, sizeof given);
    OK(GrB_free(&v));
    OK(GrB_free(&s));
    OK(GrB_free(&type));
}

Test(object, a_constant_of_the_largest_size_takes_no_room)
{
    const GrB_Index side = GrB_INDEX_MAX + 1;
    GrB_Matrix A = NULL;
    size_t bytes = 0;
    bool iso = false;
    OK(GrB_Matrix_new(&A, GrB_INT32, side, side));
    OK(GrB_assign(A, NULL, NULL, 7, GrB_ALL, side, GrB_ALL, side, NULL));
    OK(GxB_Matrix_memoryUsage(&bytes, A));
    OK(GxB_Matrix_iso(&iso, A));
    cr_assert(iso && bytes < 1024);
    EQUAL(matrix_count(A), INT64_MAX);
    EQUAL(matrix_at(A, side - 1, side - 1), 7);
    OK(GrB_free(&A));
}

Test(object, memory_usage_covers_the_entries)
{
    enum { COUNT = 1000 };
    GrB_Vector v = NULL;
    size_t pending = 0, merged = 0;
    OK(GrB_Vector_new(&v, GrB_FP64, 1 << 20));
    for (int k = 0; k < COUNT; k++)
        OK(GrB_Vector_setElement(v, k, k));
    OK(GxB_Vector_memoryUsage(&pending, v));
    OK(GrB_wait(v, GrB_MATERIALIZE));
    OK(GxB_Vector_memoryUsage(&merged, v));
    cr_assert(pending > merged && merged > COUNT * (sizeof(double) + sizeof(int32_t)));
    OK(GrB_free(&v));
}

Test(object, new_matrices_come_from_diagonals_and_reshaping)
{
    GrB_Vector v = vector_of(GrB_INT16, "1 2");
    GrB_Matrix D = NULL, R = NULL;
    char name[GxB_MAX_NAME_LEN];
    OK(GrB_Matrix_diag(&D, v, -1));
    OK(GxB_Matrix_reshapeDup(&R, D, true, 1, 9, NULL));
    MATRIX_IS(D, ". . .; 1 . .; . 2 .");
    OK(GrB_Vector_clear(v));
    OK(GxB_Vector_diag(v, D, -1, NULL));
    VECTOR_IS(v, "1 2");
    MATRIX_IS(R, ". 1 . . . 2 . . .");
    OK(GxB_Matrix_type_name(name, R));
    cr_assert_str_eq(name, "int16_t");
    OK(GrB_free(&v));
    OK(GrB_free(&D));
    OK(GrB_free(&R));
}

Test(object, the_older_select_compares_in_the_type_of_its_input)
{
    const struct {
        GxB_SelectOp op;
        const char *kept;
    } cases[] = {{GxB_TRIL, "-1 0 .; 1 2 ."},     {GxB_TRIU, ". 0 3; . . ."},
                 {GxB_DIAG, ". 0 .; . . ."},      {GxB_OFFDIAG, "-1 . 3; 1 2 ."},
                 {GxB_NONZERO, "-1 . 3; 1 2 ."},  {GxB_EQ_ZERO, ". 0 .; . . ."},
                 {GxB_GT_ZERO, ". . 3; 1 2 ."},   {GxB_GE_ZERO, ". 0 3; 1 2 ."},
                 {GxB_LT_ZERO, "-1 . .; . . ."},  {GxB_LE_ZERO, "-1 0 .; . . ."},
                 {GxB_NE_THUNK, "-1 0 3; . 2 ."}, {GxB_EQ_THUNK, ". . .; 1 . ."},
                 {GxB_GT_THUNK, ". . 3; . 2 ."},  {GxB_GE_THUNK, ". . 3; 1 2 ."},
                 {GxB_LT_THUNK, "-1 0 .; . . ."}, {GxB_LE_THUNK, "-1 0 .; 1 . ."}};
    GrB_Matrix A = matrix_of(GrB_INT8, "-1 0 3; 1 2 ."), C = matrix_of(GrB_INT8, ". . .; . . .");
    GrB_Scalar thunk = NULL;
    OK(GrB_Scalar_new(&thunk, GrB_FP64));
    OK(GxB_Matrix_select(C, NULL, NULL, GxB_DIAG, A, thunk, NULL));
    MATRIX_IS(C, "-1 . .; . 2 .");
    OK(GrB_Scalar_setElement(thunk, 1.5));
    for (size_t k = 0; k < sizeof cases / sizeof cases[0]; k++) {
        OK(GxB_Matrix_select(C, NULL, NULL, cases[k].op, A, thunk, NULL));
        MATRIX_IS(C, cases[k].kept);
    }
    OK(GrB_free(&thunk));
    OK(GrB_free(&A));
    OK(GrB_free(&C));
}

Test(object, a_semiring_lends_each_operation_its_own_half)
{
    GrB_Matrix A = matrix_of(GrB_INT32, "3 4"), C = matrix_of(GrB_INT32, ". .");
    OK(GrB_eWiseAdd(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, A, NULL));
    MATRIX_IS(C, "6 8");
    OK(GrB_eWiseMult(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, A, NULL));
    MATRIX_IS(C, "9 16");
    OK(GrB_Matrix_resize(C, 2, 2));
    OK(GrB_kronecker(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, A, GrB_DESC_T1));
    MATRIX_IS(C, "9 12; 12 16");
    OK(GrB_free(&A));
    OK(GrB_free(&C));
}
