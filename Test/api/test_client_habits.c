/* What clients of SuiteSparse rely on, though no specification promises it. */
#include "support/support.h"

LIBRARY_SUITE(client_habits);

Test(client_habits, a_scalar_assigned_through_the_own_structure_is_stored_once)
{
    for (int format = GxB_SPARSE; format <= GxB_BITMAP; format *= 2) {
        GrB_Vector v = vector_of(GrB_INT64, "1 . 2 3");
        bool iso;
        OK(GrB_set(v, format, GxB_SPARSITY_CONTROL));
        OK(GrB_Vector_assign_INT64(v, v, NULL, 7, GrB_ALL, 4, GrB_DESC_S));
        OK(GxB_Vector_iso(&iso, v));
        cr_assert(iso);
        VECTOR_IS(v, "7 . 7 7");
        GrB_free(&v);
    }
}

Test(client_habits, the_permutation_of_a_sort_may_be_unsigned)
{
    GrB_Vector v = vector_of(GrB_FP64, "3 . 1 2"), p = vector_of(GrB_UINT64, ". . . .");
    GrB_Type type;
    OK(GxB_Vector_sort(NULL, p, GrB_LT_FP64, v, NULL));
    OK(GxB_Vector_type(&type, p));
    cr_assert_eq(type, GrB_UINT64);
    VECTOR_IS(p, "2 3 0 .");
    GrB_free(&v), GrB_free(&p);
}

Test(client_habits, single_entries_may_be_written_while_an_iterator_walks)
{
    GrB_Vector v = vector_of(GrB_INT64, "1 . 2 . 3 .");
    GxB_Iterator it;
    OK(GrB_set(v, GxB_SPARSE, GxB_SPARSITY_CONTROL));
    OK(GxB_Iterator_new(&it));
    OK(GxB_Vector_Iterator_attach(it, v, NULL));
    for (GrB_Info info = GxB_Vector_Iterator_seek(it, 0); info == GrB_SUCCESS;
         info = GxB_Vector_Iterator_next(it)) {
        const int64_t value = GxB_Iterator_get_INT64(it);
        OK(GrB_Vector_setElement_INT64(v, -value, GxB_Vector_Iterator_getIndex(it)));
        OK(GrB_Vector_setElement_INT64(v, value, GxB_Vector_Iterator_getIndex(it) + 1));
    }
    VECTOR_IS(v, "-1 1 -2 2 -3 3");
    GrB_free(&it), GrB_free(&v);
}

Test(client_habits, a_matrix_of_one_column_keeps_the_orientation_that_it_was_given)
{
    GrB_Matrix A = matrix_of(GrB_INT64, "1; .; 2");
    GxB_Iterator it;
    OK(GxB_Iterator_new(&it));
    OK(GrB_set(A, GxB_BY_ROW, GxB_FORMAT));
    OK(GrB_eWiseAdd(A, NULL, NULL, GrB_PLUS_INT64, A, A, NULL));
    for (GrB_Index columns = 1; columns <= 3; columns++) {
        OK(GrB_Matrix_resize(A, 3, 2 - columns % 2));
        OK(GxB_rowIterator_attach(it, A, NULL));
    }
    MATRIX_IS(A, "2; .; 4");
    GrB_free(&it), GrB_free(&A);
}

Test(client_habits, build_apply_select_and_reduce_take_built_in_values_by_pointer)
{
    GrB_Vector v = vector_of(GrB_FP64, ". . .");
    OK(GrB_Vector_build_UDT(v, (GrB_Index[]){0, 2, 2}, (double[]){5, 1, 2}, 3, GrB_PLUS_FP32));
    VECTOR_IS(v, "5 . 3");
    OK(GrB_Vector_apply_BinaryOp1st_UDT(v, NULL, NULL, GrB_MINUS_FP32, &(float){9}, v, NULL));
    VECTOR_IS(v, "4 . 6");
    OK(GrB_Vector_apply_BinaryOp2nd_UDT(v, NULL, NULL, GxB_BSHIFT_INT32, v, &(int8_t){2}, NULL));
    VECTOR_IS(v, "16 . 24");
    OK(GrB_Vector_select_UDT(v, NULL, NULL, GrB_VALUEGT_INT16, v, &(int16_t){20}, NULL));
    OK(GrB_Vector_apply_IndexOp_UDT(v, NULL, NULL, GrB_ROWINDEX_INT64, v, &(int64_t){7}, NULL));
    VECTOR_IS(v, ". . 9");
    int16_t sum[] = {1, 1};
    OK(GrB_Vector_reduce_UDT(sum, GrB_PLUS_FP64, GrB_PLUS_MONOID_INT16, v, NULL));
    EQUAL(sum[0], 10);
    EQUAL(sum[1], 1);
    GrB_free(&v);
}
