/* Every error code of the specification: its text names the cause, and the output stays as it was.
 */
#include "support/support.h"

#include <string.h>

static GrB_Matrix C, A, wide, pairs;
static GrB_Vector w, u;
static GrB_Scalar empty;
static GrB_Type pair_type;
static const GrB_Index first_two[] = {0, 1};

static void set_up(void)
{
    start_library();
    C = matrix_of(GrB_INT32, "1 .; . 2");
    A = matrix_of(GrB_FP64, "3 4; . 5");
    wide = matrix_of(GrB_FP64, "1 2 3; 4 5 6");
    w = vector_of(GrB_INT32, "7 .");
    u = vector_of(GrB_INT32, "1 2 3");
    OK(GrB_Scalar_new(&empty, GrB_INT32));
    OK(GxB_Type_new(&pair_type, 2 * sizeof(int), "pair", "typedef struct { int a, b; } pair;"));
    OK(GrB_Matrix_new(&pairs, pair_type, 2, 2));
}

static void tear_down(void)
{
    OK(GrB_free(&C));
    OK(GrB_free(&A));
    OK(GrB_free(&wide));
    OK(GrB_free(&pairs));
    OK(GrB_free(&w));
    OK(GrB_free(&u));
    OK(GrB_free(&empty));
    OK(GrB_free(&pair_type));
    stop_library();
}

TestSuite(errors, .init = set_up, .fini = tear_down);

static void check_untouched(void)
{
    MATRIX_IS(C, "1 .; . 2");
    VECTOR_IS(w, "7 .");
}

#define REFUSES(info, words, call) (FAILS_SAYING(info, words, call), check_untouched())

Test(errors, null_pointer)
{
    const GrB_Info null = GrB_NULL_POINTER;
    GrB_Semiring ring = GrB_PLUS_TIMES_SEMIRING_FP64;
    REFUSES(null, "the output is null", GrB_mxm(NULL, NULL, NULL, ring, A, A, NULL));
    REFUSES(null, "the semiring is null", GrB_mxm(C, NULL, NULL, NULL, A, A, NULL));
    REFUSES(null, "the first input is null", GrB_mxm(C, NULL, NULL, ring, NULL, A, NULL));
    REFUSES(null, "the second input is null", GrB_mxv(w, NULL, NULL, ring, A, NULL, NULL));
    REFUSES(null, "the operator is null", GrB_Matrix_apply(C, NULL, NULL, NULL, A, NULL));
    REFUSES(null, "the monoid is null", GrB_Matrix_reduce_Monoid(w, NULL, NULL, NULL, A, NULL));
    REFUSES(null, "the list of columns is null",
            GrB_Matrix_extract(C, NULL, NULL, A, GrB_ALL, 2, NULL, 2, NULL));
    REFUSES(null, "the scalar is null",
            GrB_Vector_assign_Scalar(w, NULL, NULL, NULL, GrB_ALL, 2, NULL));
    REFUSES(null, "the scalar is null",
            GrB_Vector_assign_UDT(w, NULL, NULL, NULL, GrB_ALL, 2, NULL));
    REFUSES(null, "the list of values is null", GrB_Vector_build_FP64(w, first_two, NULL, 2, NULL));
    REFUSES(null, "the value is null", GrB_Matrix_setElement_UDT(pairs, NULL, 0, 0));
    REFUSES(null, "the value is null", GrB_Matrix_extractElement_FP64(NULL, A, 0, 0));
    REFUSES(null, "the count is null", GrB_Vector_extractTuples_FP64(NULL, NULL, NULL, w));
    REFUSES(null, "the output is null", GrB_Matrix_nvals(NULL, A));
    REFUSES(null, "the output is null", GrB_Matrix_new(NULL, GrB_FP64, 1, 1));
    REFUSES(null, "the output is null", GxB_Matrix_sort(NULL, NULL, GrB_LT_FP64, A, NULL));
    REFUSES(null, "a tile is null", GxB_Matrix_concat(C, (GrB_Matrix[]){A, NULL}, 1, 2, NULL));
}

Test(errors, uninitialized_object)
{
    const GrB_Info dead = GrB_UNINITIALIZED_OBJECT;
    void *stray = (int64_t[64]){0};
    GrB_Index count = 9;
    REFUSES(dead, "the mask was never created", GrB_transpose(C, stray, NULL, A, NULL));
    REFUSES(dead, "the accumulator was never", GrB_transpose(C, NULL, stray, A, NULL));
    REFUSES(dead, "the descriptor was never", GrB_transpose(C, NULL, NULL, A, stray));
    REFUSES(dead, "the output was never", GrB_Matrix_setElement_FP64(stray, 1, 0, 0));
    REFUSES(dead, "the input was never", GrB_Matrix_nvals(&count, stray));
    REFUSES(dead, "the operator is a binary operator, not a unary operator",
            GrB_Matrix_apply(C, NULL, NULL, (GrB_UnaryOp)GrB_PLUS_FP64, A, NULL));
    EQUAL(count, 9);
}

Test(errors, invalid_value)
{
    const GrB_Info invalid = GrB_INVALID_VALUE;
    const GrB_Index too_large = GrB_INDEX_MAX + 2;
    GrB_Matrix fresh = NULL;
    REFUSES(invalid, "1152921504606846977", GrB_Matrix_new(&fresh, GrB_FP64, 1, too_large));
    cr_assert_null(fresh);
    REFUSES(invalid, "1152921504606846977", GrB_Vector_resize(w, too_large));
    REFUSES(invalid, "above 2^60", GrB_Matrix_diag(&fresh, w, INT64_MIN));
    REFUSES(invalid, "the list of rows has 1152921504606846977 items",
            GrB_Vector_assign_INT32(w, NULL, NULL, 1, first_two, too_large, NULL));
    REFUSES(invalid, "the mode 7", GrB_Matrix_wait(C, (GrB_WaitMode)7));
    REFUSES(invalid, "initialised before", GrB_init(GrB_BLOCKING));
    REFUSES(invalid, "0-by-1 tiles", GxB_Matrix_concat(C, &A, 0, 1, NULL));

    const GrB_Index twice[] = {1, 1};
    const double values[] = {1, 2};
    OK(GrB_Matrix_clear(A));
    REFUSES(invalid, "duplicate tuples at (1, 1)",
            GrB_Matrix_build_FP64(A, twice, twice, values, 2, NULL));
    REFUSES(invalid, "GrB_ALL", GrB_Matrix_build_FP64(A, GrB_ALL, twice, values, 2, NULL));
    EQUAL(matrix_count(A), 0);
}

Test(errors, invalid_index)
{
    const GrB_Info invalid = GrB_INVALID_INDEX;
    double x = 9;
    REFUSES(invalid, "row index 2", GrB_Matrix_setElement_FP64(C, 1, 2, 0));
    REFUSES(invalid, "column index 5", GrB_Matrix_extractElement_FP64(&x, C, 0, 5));
    REFUSES(invalid, "index 18446744073709551615", GrB_Vector_removeElement(w, UINT64_MAX));
    REFUSES(invalid, "index 2", GxB_Vector_isStoredElement(w, 2));
    REFUSES(invalid, "index 2", GrB_Vector_setElement_Scalar(w, empty, 2));
    REFUSES(invalid, "column 3 is outside a matrix of 3 columns",
            GrB_Col_extract(w, NULL, NULL, wide, GrB_ALL, 2, 3, NULL));
    REFUSES(invalid, "column 2 is outside a matrix of 2 columns",
            GrB_Col_extract(w, NULL, NULL, wide, first_two, 2, 2, GrB_DESC_T0));
    REFUSES(invalid, "row 2 is outside", GrB_Row_assign(C, NULL, NULL, w, 2, GrB_ALL, 2, NULL));
    REFUSES(invalid, "column 4 is outside",
            GxB_Col_subassign(C, NULL, NULL, w, GrB_ALL, 2, 4, NULL));
    cr_assert(x == 9);
}

Test(errors, index_out_of_bounds)
{
    const GrB_Info outside = GrB_INDEX_OUT_OF_BOUNDS;
    const GrB_Index beyond[] = {0, 7};
    REFUSES(outside, "J[1] is 7, but the dimension is 3",
            GrB_Matrix_extract(C, NULL, NULL, wide, first_two, 2, beyond, 2, NULL));
    REFUSES(outside, "I[1] is 7", GrB_Vector_assign_INT32(w, NULL, NULL, 1, beyond, 2, NULL));
    REFUSES(outside, "I[7] is 7",
            GrB_Vector_assign_INT32(w, NULL, NULL, 1, beyond, GxB_RANGE, NULL));
    REFUSES(
        outside, "the dimension is 2",
        GrB_Vector_assign_INT32(w, NULL, NULL, 1, (GrB_Index[]){0, INT64_MAX}, GxB_RANGE, NULL));
    OK(GrB_Vector_clear(u));
    REFUSES(outside, "I[1] is 7", GrB_Vector_build_INT32(u, beyond, (int32_t[]){1, 2}, 2, NULL));
    EQUAL(vector_count(u), 0);
}

Test(errors, domain_mismatch)
{
    const GrB_Info mismatch = GrB_DOMAIN_MISMATCH;
    double x = 9;
    REFUSES(mismatch, "pair", GrB_transpose(C, NULL, NULL, pairs, NULL));
    REFUSES(mismatch, "the mask, pair", GrB_transpose(C, pairs, NULL, A, NULL));
    REFUSES(mismatch, "GrB_AINV_FP64", GrB_Matrix_apply(C, NULL, NULL, GrB_AINV_FP64, pairs, NULL));
    REFUSES(mismatch, "the accumulator", GrB_transpose(pairs, NULL, GrB_PLUS_FP64, pairs, NULL));
    REFUSES(mismatch, "the value", GrB_Matrix_setElement_UDT(C, &x, 0, 0));
    REFUSES(mismatch, "pair", GrB_Matrix_extractElement_FP64(&x, pairs, 0, 0));
    REFUSES(mismatch, "pair", GrB_Matrix_extractElement_Scalar(empty, pairs, 0, 0));
    REFUSES(mismatch, "GrB_LT_FP64",
            GrB_Matrix_reduce_BinaryOp(w, NULL, NULL, GrB_LT_FP64, A, NULL));
    REFUSES(mismatch, "GxB_GT_ZERO",
            GxB_Matrix_select(pairs, NULL, NULL, GxB_GT_ZERO, pairs, NULL, NULL));
    REFUSES(mismatch, "the accumulator is GxB_IGNORE_DUP",
            GrB_transpose(C, NULL, GxB_IGNORE_DUP, A, NULL));
    cr_assert(x == 9);
}

Test(errors, dimension_mismatch)
{
    const GrB_Info mismatch = GrB_DIMENSION_MISMATCH;
    GrB_Semiring ring = GrB_PLUS_TIMES_SEMIRING_FP64;
    REFUSES(mismatch, "2-by-3", GrB_mxm(C, NULL, NULL, ring, wide, A, NULL));
    REFUSES(mismatch, "2-by-3", GrB_mxm(C, NULL, NULL, ring, A, wide, NULL));
    REFUSES(mismatch, "the mask is 2-by-3", GrB_mxm(C, wide, NULL, ring, A, A, NULL));
    REFUSES(mismatch, "3", GrB_vxm(w, NULL, NULL, ring, u, A, NULL));
    REFUSES(mismatch, "2-by-3", GrB_eWiseAdd(C, NULL, NULL, GrB_PLUS_FP64, A, wide, NULL));
    REFUSES(mismatch, "3-by-2", GrB_transpose(C, NULL, NULL, wide, NULL));
    REFUSES(mismatch, "4-by-4", GrB_kronecker(C, NULL, NULL, GrB_TIMES_FP64, A, A, NULL));
    REFUSES(mismatch, "3-by-1", GrB_Vector_assign(w, NULL, NULL, u, first_two, 2, NULL));
    REFUSES(mismatch, "3-by-1", GrB_Vector_extract(w, NULL, NULL, u, GrB_ALL, 3, NULL));
    REFUSES(mismatch, "3-by-1", GrB_reduce(w, NULL, NULL, GrB_PLUS_MONOID_FP64, wide, GrB_DESC_T0));
    REFUSES(mismatch, "4 places but the new size has 15", GxB_Matrix_reshape(C, false, 3, 5, NULL));
}

Test(errors, output_not_empty)
{
    REFUSES(GrB_OUTPUT_NOT_EMPTY, "already has 2 entries",
            GrB_Matrix_build_INT32(C, first_two, first_two, (int32_t[]){8, 9}, 2, NULL));
    OK(GrB_Vector_clear(u));
    OK(GrB_Vector_setElement_INT32(u, 4, 2));
    RETURNS(GrB_OUTPUT_NOT_EMPTY, GrB_Vector_build_INT32(u, first_two, (int32_t[]){8, 9}, 2, NULL));
    VECTOR_IS(u, ". . 4");
}

Test(errors, not_implemented)
{
    REFUSES(GrB_NOT_IMPLEMENTED, "GrB_MINUS_FP64 has no built-in monoid",
            GrB_Matrix_reduce_BinaryOp(w, NULL, NULL, GrB_MINUS_FP64, A, NULL));
}

Test(errors, already_set)
{
    GrB_Type type = NULL;
    char name[GxB_MAX_NAME_LEN];
    OK(GrB_Type_new(&type, 4));
    OK(GrB_Type_set_String(type, "first", GrB_NAME));
    FAILS_SAYING(GrB_ALREADY_SET, "first", GrB_Type_set_String(type, "second", GrB_NAME));
    OK(GrB_Type_get_String(type, name, GrB_NAME));
    cr_assert_str_eq(name, "first");
    OK(GrB_free(&type));
}

Test(errors, insufficient_space)
{
    GrB_Index rows[] = {9, 9}, count = 2;
    REFUSES(GrB_INSUFFICIENT_SPACE, "hold 2 tuples, and there are 3",
            GrB_Matrix_extractTuples_FP64(rows, NULL, NULL, &count, A));
    EQUAL(count, 2);
    EQUAL(rows[0], 9);
}

Test(errors, invalid_object)
{
    const char damaged[256] = {0};
    GrB_Matrix fresh = NULL;
    REFUSES(GrB_INVALID_OBJECT, "blob",
            GrB_Matrix_deserialize(&fresh, NULL, damaged, sizeof damaged));
    cr_assert_null(fresh);
}

Test(errors, empty_object)
{
    const GrB_Info info = GrB_EMPTY_OBJECT;
    GrB_BinaryOp plus = GrB_PLUS_INT32;
    REFUSES(info, "scalar",
            GrB_Matrix_apply_BinaryOp1st_Scalar(C, NULL, NULL, plus, empty, A, NULL));
    REFUSES(info, "scalar",
            GrB_Matrix_apply_BinaryOp2nd_Scalar(C, NULL, NULL, plus, A, empty, NULL));
    REFUSES(info, "scalar",
            GrB_Matrix_select_Scalar(C, NULL, NULL, GrB_VALUEGT_INT32, A, empty, NULL));
    REFUSES(info, "scalar", GxB_Matrix_eWiseUnion(C, NULL, NULL, plus, A, empty, A, empty, NULL));
    REFUSES(info, "empty GrB_Scalar", GrB_set(C, empty, GxB_SPARSITY_CONTROL));
}

Test(errors, out_of_memory)
{
    const GrB_Index side = GrB_INDEX_MAX + 1;
    GrB_Matrix huge = NULL;
    OK(GrB_Matrix_new(&huge, GrB_FP64, side, side));
    OK(GrB_Matrix_assign_FP64(huge, NULL, NULL, 1, GrB_ALL, side, GrB_ALL, side, NULL));
    FAILS_SAYING(GrB_OUT_OF_MEMORY, "GrB_Matrix_setElement_FP64",
                 GrB_Matrix_setElement_FP64(huge, 2, 0, 0));
    EQUAL(matrix_at(huge, 0, 0), 1);
    OK(GrB_free(&huge));
}

Test(errors, no_value_is_no_error)
{
    const char *text = NULL;
    double x = 9;
    RETURNS(GrB_NO_VALUE, GrB_Matrix_extractElement_FP64(&x, C, 0, 1));
    RETURNS(GrB_NO_VALUE, GrB_Scalar_extractElement_FP64(&x, empty));
    cr_assert(x == 9);
    OK(GrB_error(&text, C));
    cr_assert_str_empty(text);
}

Test(errors, the_output_keeps_the_text_until_its_next_success)
{
    const char *text = NULL;
    RETURNS(GrB_DIMENSION_MISMATCH, GrB_transpose(C, NULL, NULL, wide, NULL));
    RETURNS(GrB_INVALID_INDEX, GrB_Vector_setElement_INT32(w, 1, 5));
    OK(GrB_error(&text, C));
    cr_assert_str_eq(text, "GrB_transpose: GrB_DIMENSION_MISMATCH: "
                           "the output is 2-by-2 but the result is 3-by-2");
    OK(GrB_error(&text, wide));
    cr_assert_str_empty(text);

    OK(GrB_Matrix_setElement_INT32(C, 1, 0, 0));
    OK(GrB_error(&text, C));
    cr_assert_str_empty(text);
    OK(GrB_error(&text, w));
    cr_assert_not_null(strstr(text, "GrB_Vector_setElement_INT32: GrB_INVALID_INDEX"));
}

Test(errors, the_handle_that_a_failed_constructor_left_null_tells_the_cause)
{
    GrB_Vector v = NULL;
    const char *text = NULL;
    RETURNS(GrB_INVALID_VALUE, GrB_Vector_new(&v, GrB_BOOL, UINT64_MAX));
    RETURNS(GrB_NULL_POINTER, GrB_Vector_error(&text, v));
    cr_assert_not_null(strstr(text, "above 2^60"));
}
