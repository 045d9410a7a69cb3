/* Calls on a few entries, which may be done in place: they must not differ from any other. */
#include "support/support.h"

LIBRARY_SUITE(small_calls);

Test(small_calls, writing_in_place_leaves_a_duplicate_alone)
{
    GrB_Vector u = vector_of(GrB_FP64, "1 -2 3"), v = vector_of(GrB_FP64, "4 5 6"), before;
    OK(GrB_wait(u, GrB_MATERIALIZE));
    OK(GrB_Vector_dup(&before, u));
    OK(GrB_apply(u, NULL, NULL, GrB_ABS_FP64, u, NULL));
    OK(GrB_eWiseAdd(u, NULL, NULL, GrB_MINUS_FP64, v, u, NULL));
    OK(GrB_eWiseMult(u, NULL, NULL, GrB_TIMES_FP64, u, u, NULL));
    VECTOR_IS(u, "9 9 9");
    VECTOR_IS(before, "1 -2 3");
    GrB_free(&u), GrB_free(&v), GrB_free(&before);
}

Test(small_calls, transposes_and_orientations_count)
{
    GrB_Matrix A = matrix_of(GrB_INT32, "1 2; 3 4"), C = matrix_of(GrB_INT32, "5 6; 7 8");
    OK(GrB_eWiseAdd(C, NULL, NULL, GrB_MINUS_INT32, A, A, GrB_DESC_T1));
    MATRIX_IS(C, "0 -1; 1 0");
    OK(GrB_set(C, GrB_COLMAJOR, GrB_STORAGE_ORIENTATION_HINT));
    OK(GrB_apply(C, NULL, NULL, GrB_AINV_INT32, A, NULL));
    MATRIX_IS(C, "-1 -2; -3 -4");
    OK(GrB_apply(C, NULL, NULL, GrB_ABS_INT32, A, GrB_DESC_T0));
    MATRIX_IS(C, "1 3; 2 4");
    GrB_free(&A), GrB_free(&C);
}

Test(small_calls, a_cached_transpose_and_logged_writes_do_not_outlive_the_call)
{
    GrB_Matrix A = matrix_of(GrB_INT32, "1 2 .; . . 3; . . ."),
               T = matrix_of(GrB_INT32, ". . .; . . .; . . .");
    OK(GrB_set(A, GxB_SPARSE, GxB_SPARSITY_CONTROL));
    for (int use = 0; use < 3; use++)
        OK(GrB_transpose(T, NULL, NULL, A, NULL));
    OK(GrB_apply(A, NULL, NULL, GrB_AINV_INT32, A, NULL));
    OK(GrB_transpose(T, NULL, NULL, A, NULL));
    MATRIX_IS(T, "-1 . .; -2 . .; . -3 .");

    OK(GrB_set(T, GxB_SPARSE, GxB_SPARSITY_CONTROL));
    OK(GrB_apply(T, NULL, NULL, GrB_AINV_INT32, A, NULL));
    OK(GrB_Matrix_setElement(T, 9, 2, 2));
    OK(GrB_apply(T, NULL, NULL, GrB_ABS_INT32, A, NULL));
    MATRIX_IS(T, "1 2 .; . . 3; . . .");
    GrB_free(&A), GrB_free(&T);
}

Test(small_calls, a_masked_scalar_overwrites_or_adds_entries_and_spares_a_duplicate)
{
    for (int format = GxB_SPARSE; format <= GxB_BITMAP; format *= 2) {
        GrB_Vector w = vector_of(GrB_INT32, "1 2 . 4 5"), before;
        GrB_Vector mask = vector_of(GrB_BOOL, ". 0 . . 1");
        OK(GrB_set(w, GxB_SPARSE, GxB_SPARSITY_CONTROL));
        OK(GrB_set(mask, format, GxB_SPARSITY_CONTROL));
        OK(GrB_Vector_assign_INT32(w, mask, NULL, 7, GrB_ALL, 5, GrB_DESC_S));
        VECTOR_IS(w, "1 7 . 4 7");
        OK(GrB_Vector_assign_INT32(w, mask, NULL, 8, GrB_ALL, 5, NULL));
        OK(GrB_Vector_dup(&before, w));
        OK(GrB_Vector_assign_INT32(w, mask, NULL, 9, GrB_ALL, 5, GrB_DESC_S));
        VECTOR_IS(before, "1 7 . 4 8");
        OK(GrB_Vector_setElement_BOOL(mask, true, 2));
        OK(GrB_Vector_assign_INT32(w, mask, NULL, 3, GrB_ALL, 5, GrB_DESC_S));
        VECTOR_IS(w, "1 3 3 4 3");
        GrB_free(&w), GrB_free(&mask), GrB_free(&before);
    }
}

Test(small_calls, each_is_counted)
{
    GrB_Vector u = vector_of(GrB_FP64, "1 -2 3");
    double sum = 0;
    use_device(DxB_DEVICE_CPU);
    OK(GrB_wait(u, GrB_MATERIALIZE));
    const int64_t before = counter(DxB_CPU_CALLS);
    OK(GrB_apply(u, NULL, NULL, GrB_ABS_FP64, u, NULL));
    OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_FP64, u, NULL));
    cr_assert_eq(sum, 6);
    EQUAL(counter(DxB_CPU_CALLS) - before, 2);
    GrB_free(&u);
}

Test(small_calls, the_output_takes_the_format_that_its_settings_choose)
{
    GrB_Vector u = vector_of(GrB_FP64, "1 -2 3");
    void *values;
    GrB_Index bytes;
    int32_t format;
    OK(GxB_Vector_unpack_Full(u, &values, &bytes, NULL, NULL));
    OK(GrB_set(u, GxB_SPARSE, GxB_SPARSITY_CONTROL));
    OK(GxB_Vector_pack_Full(u, &values, bytes, false, NULL));
    OK(GrB_apply(u, NULL, NULL, GrB_ABS_FP64, u, NULL));
    OK(GrB_get(u, &format, GxB_SPARSITY_STATUS));
    EQUAL(format, GxB_SPARSE);
    VECTOR_IS(u, "1 2 3");
    GrB_free(&u);
}
