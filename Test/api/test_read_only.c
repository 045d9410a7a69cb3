/* Arrays that are loaded read-only: views, which the client may change between calls. */
#include "support/support.h"

LIBRARY_SUITE(read_only);

static GrB_Vector view_of(void *array, GrB_Type type, GrB_Index length, size_t size)
{
    GrB_Vector v = vector_of(GrB_BOOL, "1");
    OK(GxB_Vector_load(v, &array, type, length, size, GxB_IS_READONLY, NULL));
    return v;
}

/* ". a b; c . .", over the client's own indices and values. */
static GrB_Matrix matrix_over(int32_t indices[3], int64_t values[3])
{
    GxB_Container c;
    GrB_Matrix A = matrix_of(GrB_INT64, ". 1 1; 1 . .");
    OK(GrB_set(A, GxB_SPARSE, GxB_SPARSITY_CONTROL));
    OK(GxB_Container_new(&c));
    OK(GxB_unload_Matrix_into_Container(A, c, NULL));
    GrB_free(&c->i), GrB_free(&c->x);
    c->i = view_of(indices, GrB_INT32, 3, 3 * sizeof *indices);
    c->x = view_of(values, GrB_INT64, 3, 3 * sizeof *values);
    c->iso = false;
    OK(GxB_load_Matrix_from_Container(A, c, NULL));
    GrB_free(&c);
    return A;
}

static void check_that_changes_are_seen(void)
{
    int32_t indices[] = {1, 2, 0};
    int64_t values[] = {0, 2, 3};
    GrB_Matrix A = matrix_over(indices, values), T = matrix_of(GrB_INT64, ". .; . .; . .");
    GrB_Vector v = view_of(values, GrB_INT64, 3, sizeof values);
    for (values[0] = 1; values[0] < 6; values[0]++) { /* often enough to cache a transpose */
        OK(GrB_transpose(T, NULL, NULL, A, NULL));
        EQUAL(matrix_at(T, 1, 0), values[0]);
        EQUAL(vector_sum(v), values[0] + 5);
    }
    GrB_free(&A), GrB_free(&T), GrB_free(&v);
}

Test(read_only, a_view_shows_the_clients_changes)
{
    check_that_changes_are_seen();
}

Test(read_only, the_gpu_keeps_no_copy_of_a_view)
{
    use_gpu_or_skip();
    check_that_changes_are_seen();
    cr_assert(counter(DxB_GPU_CALLS) >= 10 && counter(DxB_DECLINES) == 0);
}

Test(read_only, no_result_shares_a_view)
{
    int32_t indices[] = {1, 2, 0};
    int64_t values[] = {1, 2, 3};
    GrB_Matrix A = matrix_over(indices, values), results[7];
    GrB_Vector list = vector_of(GrB_INT8, "1");
    DxB_Arrays arrays = {.layout = DxB_CSR};
    for (int k = 0; k < 4; k++) {
        OK(GrB_Matrix_new(&results[k], GrB_INT64, 2, 3));
        OK(GrB_set(results[k], GxB_SPARSE, GxB_SPARSITY_CONTROL));
    }
    OK(GrB_apply(results[0], NULL, NULL, GrB_IDENTITY_INT64, A, NULL));
    OK(GrB_assign(results[1], NULL, NULL, A, GrB_ALL, 2, GrB_ALL, 3, NULL));
    OK(GrB_extract(results[2], A, NULL, A, GrB_ALL, 2, GrB_ALL, 3, GrB_DESC_S));
    OK(GxB_Matrix_concat(results[3], &A, 1, 1, NULL));
    OK(GrB_Matrix_dup(&results[4], A));
    OK(GxB_Matrix_reshapeDup(&results[5], A, false, 2, 3, NULL));
    OK(GxB_Matrix_split(&results[6], 1, 1, (GrB_Index[]){2}, (GrB_Index[]){3}, A, NULL));
    OK(GxB_Matrix_extractTuples_Vector(NULL, NULL, list, A, NULL));
    OK(DxB_Matrix_export(&arrays, GrB_INT32, A));
    GrB_free(&A);
    memset(indices, 0, sizeof indices);
    memset(values, 0, sizeof values);

    for (int k = 0; k < 7; k++) {
        MATRIX_IS(results[k], ". 1 2; 3 . .");
        OK(GrB_Matrix_setElement(results[k], 7, 0, 0));
        GrB_free(&results[k]);
    }
    VECTOR_IS(list, "1 2 3");
    VECTOR_IS(arrays.columns, "1 2 0");
    VECTOR_IS(arrays.values, "1 2 3");
    GrB_free(&list), DxB_Arrays_free(&arrays);
}

Test(read_only, a_result_is_of_the_array_as_it_was_at_the_call)
{
    enum { N = 100000 }; /* long enough to be worth deferring */
    static int64_t values[N];
    GrB_Vector v = view_of(values, GrB_INT64, N, sizeof values), w;
    OK(GrB_Vector_new(&w, GrB_INT64, N));
    OK(GrB_apply(w, NULL, NULL, GrB_PLUS_INT64, v, 1, NULL));
    values[5] = 1000;
    EQUAL(vector_sum(w), N);
    GrB_free(&v), GrB_free(&w);
}

Test(read_only, every_write_is_refused_until_the_view_is_emptied)
{
    int64_t values[] = {1, 2, 3};
    int32_t flag = 0;
    void *array;
    GrB_Index size;
    GrB_Vector v = view_of(values, GrB_INT64, 3, sizeof values), u = vector_of(GrB_INT64, "0 0 0");
    GrB_Matrix A = matrix_of(GrB_INT64, "1; 1; 1");
    const GrB_Info refused = GxB_OUTPUT_IS_READONLY;
    FAILS_SAYING(refused, "read-only", GrB_Vector_setElement(v, 7, 0));
    RETURNS(refused, GrB_Vector_removeElement(v, 0));
    RETURNS(refused, GrB_Vector_resize(v, 2));
    RETURNS(refused, GrB_apply(v, NULL, NULL, GrB_AINV_INT64, u, NULL));
    RETURNS(refused, GrB_assign(v, NULL, NULL, 7, GrB_ALL, 3, NULL));
    RETURNS(refused, GrB_set(v, GxB_SPARSE, GxB_SPARSITY_CONTROL));
    RETURNS(refused, GxB_Vector_sort(NULL, v, GrB_LT_INT64, u, NULL));
    RETURNS(refused, GxB_Vector_extractTuples_Vector(v, NULL, u, NULL));
    RETURNS(refused, GxB_Vector_unpack_Full(v, &array, &size, NULL, NULL));
    RETURNS(refused, DxB_Matrix_argmax(NULL, v, A, DxB_ABSENT_IGNORED, NULL));
    RETURNS(refused, DxB_Matrix_extractElements(v, A, u, u, NULL));
    RETURNS(refused, DxB_Matrix_removeElements((GrB_Matrix)v, u, u));
    OK(GrB_wait(v, GrB_MATERIALIZE));
    OK(GrB_get(v, &flag, GxB_IS_READONLY));
    cr_assert(flag);
    VECTOR_IS(v, "1 2 3");

    OK(GrB_Vector_clear(v));
    OK(GrB_Vector_setElement(v, 7, 0));
    EQUAL(values[0], 1);
    GrB_free(&v), GrB_free(&u), GrB_free(&A);
}

Test(read_only, a_view_comes_back_out_of_a_container_as_it_went_in)
{
    int32_t indices[] = {1, 2, 0};
    int64_t values[] = {1, 2, 3};
    GrB_Matrix A = matrix_over(indices, values);
    GxB_Container c;
    void *array;
    GrB_Type type;
    uint64_t length, size;
    int handling;
    RETURNS(GxB_OUTPUT_IS_READONLY, GrB_Matrix_setElement(A, 7, 0, 0));
    OK(GxB_Container_new(&c));
    OK(GxB_unload_Matrix_into_Container(A, c, NULL));
    RETURNS(GxB_OUTPUT_IS_READONLY, GrB_Vector_setElement(c->i, 7, 0));
    OK(GxB_Vector_unload(c->x, &array, &type, &length, &size, &handling, NULL));
    cr_assert(array == values && handling == GxB_IS_READONLY && size == sizeof values);
    OK(GrB_Matrix_resize(A, 1, 1));
    GrB_free(&A), GrB_free(&c);
}
