/* The ways to pass a list of indices: ranges, strides and vectors. */
#include "support/support.h"

static GrB_Vector tens, w;
static GrB_Matrix A;
static GrB_Descriptor lists;

static void set_up(void)
{
    start_library();
    tens = vector_of(GrB_INT32, "0 10 20 30 40 50");
    w = vector_of(GrB_INT32, ". . .");
    A = matrix_of(GrB_INT32, "1 2 3; 4 . 6; 7 8 9");
    OK(GrB_Descriptor_new(&lists));
}

static void tear_down(void)
{
    OK(GrB_free(&tens));
    OK(GrB_free(&w));
    OK(GrB_free(&A));
    OK(GrB_free(&lists));
    stop_library();
}

TestSuite(lists, .init = set_up, .fini = tear_down);

static GrB_Info extract_range(GrB_Index kind, int64_t begin, int64_t end, int64_t step)
{
    return GrB_Vector_extract(w, NULL, NULL, tens, (GrB_Index[]){begin, end, step}, kind, NULL);
}

Test(lists, ranges_include_their_end)
{
    OK(extract_range(GxB_RANGE, 1, 3, 0));
    VECTOR_IS(w, "10 20 30");
    OK(extract_range(GxB_STRIDE, 0, 5, 2));
    VECTOR_IS(w, "0 20 40");
    OK(extract_range(GxB_BACKWARDS, 5, 1, 2));
    VECTOR_IS(w, "50 30 10");
    OK(extract_range(GxB_STRIDE, 2, 0, -1));
    VECTOR_IS(w, "20 10 0");
}

Test(lists, a_range_that_goes_nowhere_is_empty_wherever_it_starts)
{
    OK(GrB_Vector_resize(w, 0));
    OK(extract_range(GxB_RANGE, 0, -1, 0));
    OK(extract_range(GxB_RANGE, 100, 99, 0));
    OK(extract_range(GxB_STRIDE, 0, 5, 0));
    OK(extract_range(GxB_BACKWARDS, 1, 2, 1));
    OK(GrB_Vector_resize(w, 1));
    OK(extract_range(GxB_STRIDE, 4, 100, INT64_MAX));
    VECTOR_IS(w, "40");
}

Test(lists, a_vector_lists_its_values_its_indices_or_a_stride)
{
    GrB_Vector list = vector_of(GrB_FP64, ". 5 . 1 -2");
    OK(GrB_set(lists, GxB_USE_INDICES, GxB_ROWINDEX_LIST));
    OK(GxB_Vector_extract_Vector(w, NULL, NULL, tens, list, lists));
    VECTOR_IS(w, "10 30 40");
    OK(GrB_set(lists, GxB_IS_STRIDE, GxB_ROWINDEX_LIST));
    OK(GxB_Vector_extract_Vector(w, NULL, NULL, tens, list, lists));
    VECTOR_IS(w, "50 30 10");
    FAILS_SAYING(GrB_INVALID_VALUE, "has 6 entries, but a stride needs 3",
                 GxB_Vector_extract_Vector(w, NULL, NULL, tens, tens, lists));
    RETURNS(GrB_INDEX_OUT_OF_BOUNDS, GxB_Vector_extract_Vector(w, NULL, NULL, tens, list, NULL));
    OK(GrB_Vector_setElement(list, 1.0, 4));
    OK(GxB_Vector_extract_Vector(w, NULL, NULL, tens, list, NULL));
    VECTOR_IS(w, "50 10 10");
    OK(GrB_free(&list));
}

Test(lists, rows_and_columns_have_a_setting_each_and_null_is_all)
{
    GrB_Vector list = vector_of(GrB_UINT8, "2 0 1");
    OK(GrB_set(lists, GxB_USE_INDICES, GxB_ROWINDEX_LIST));
    OK(GxB_Matrix_extract_Vector(A, NULL, NULL, A, list, list, lists));
    MATRIX_IS(A, "3 1 2; 6 4 .; 9 7 8");
    OK(GxB_Col_extract_Vector(w, NULL, NULL, A, NULL, 2, NULL));
    VECTOR_IS(w, "2 . 8");
    OK(GxB_Row_assign_Vector(A, NULL, NULL, w, 0, list, lists));
    MATRIX_IS(A, ". 8 2; 6 4 .; 9 7 8");
    OK(GxB_Col_subassign_Vector(A, NULL, GrB_PLUS_INT32, w, list, 0, NULL));
    MATRIX_IS(A, ". 8 2; 14 4 .; 11 7 8");
    OK(GrB_free(&list));
}

Test(lists, the_output_may_be_its_own_list)
{
    GrB_Vector parent = vector_of(GrB_INT64, "0 0 1 2 3");
    OK(GxB_Vector_extract_Vector(parent, NULL, NULL, parent, parent, NULL));
    VECTOR_IS(parent, "0 0 0 1 2");
    OK(GrB_free(&parent));
    parent = vector_of(GrB_INT64, "2 0 1");
    OK(GxB_Vector_assign_Vector(parent, NULL, GrB_PLUS_INT64, parent, parent, NULL));
    VECTOR_IS(parent, "2 1 3");
    OK(GrB_free(&parent));
}

Test(lists, tuples_make_a_round_trip_through_vectors)
{
    GrB_Vector rows = vector_of(GrB_BOOL, "."), columns = vector_of(GrB_BOOL, ".");
    OK(GxB_Matrix_extractTuples_Vector(rows, columns, w, A, NULL));
    VECTOR_IS(rows, "0 0 0 1 1 2 2 2");
    VECTOR_IS(w, "1 2 3 4 6 7 8 9");
    OK(GrB_Matrix_clear(A));
    FAILS_SAYING(GrB_INVALID_VALUE, "8 items",
                 GxB_Matrix_build_Vector(A, columns, rows, tens, NULL, NULL));
    OK(GxB_Matrix_build_Vector(A, columns, rows, w, NULL, NULL));
    MATRIX_IS(A, "1 4 7; 2 . 8; 3 6 9");

    OK(GrB_Vector_clear(tens));
    OK(GrB_set(lists, GxB_USE_INDICES, GxB_VALUE_LIST));
    OK(GxB_Vector_build_Vector(tens, rows, w, GxB_IGNORE_DUP, lists));
    VECTOR_IS(tens, "2 4 7 . . .");
    OK(GrB_free(&rows));
    OK(GrB_free(&columns));
}

Test(lists, one_scalar_fills_every_listed_place)
{
    GrB_Vector list = vector_of(GrB_INT32, "2 0 2");
    GrB_Scalar s = NULL;
    OK(GrB_Scalar_new(&s, GrB_INT32));
    OK(GxB_Matrix_assign_Scalar_Vector(A, NULL, NULL, s, list, list, NULL));
    MATRIX_IS(A, ". 2 .; 4 . 6; . 8 .");
    OK(GrB_Scalar_setElement(s, 5));
    OK(GxB_Vector_build_Scalar_Vector(w, list, s, NULL));
    VECTOR_IS(w, "5 . 5");
    OK(GrB_free(&s));
    OK(GrB_free(&list));
}
