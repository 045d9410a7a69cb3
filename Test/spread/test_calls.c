/* Single calls on spread matrices. */
#include "spread/carriers.h"
#include "spread/ranks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static GrB_Matrix spread_of(const char *text)
{
    GrB_Matrix A = matrix_of(GrB_FP64, text);
    spread_in_place(A, 1);
    return A;
}

#define SPREAD_IS(A, text)                \
    do {                                  \
        GrB_Matrix whole = whole_copy(A); \
        MATRIX_IS(whole, text);           \
        OK(GrB_free(&whole));             \
    } while (0)

static int64_t own_count(GrB_Matrix A)
{
    GrB_Matrix block = NULL;
    OK(DxB_Matrix_block(&block, NULL, NULL, A));
    const int64_t count = matrix_count(block);
    OK(GrB_free(&block));
    return count;
}

Test(calls, answer_questions_and_find_entries)
{
    GrB_Matrix A = spread_of("1 . 2; . . .; 3 4 .; . 5 ."), copy = NULL;
    GrB_Scalar s = NULL;
    GrB_Index rows = 0, columns = 0;
    char name[GxB_MAX_NAME_LEN];
    double x = 0;
    OK(GrB_Matrix_nrows(&rows, A));
    OK(GrB_Matrix_ncols(&columns, A));
    OK(GxB_Matrix_type_name(name, A));
    OK(GrB_wait(A, GrB_MATERIALIZE));
    cr_assert(rows == 4 && columns == 3 && matrix_count(A) == 5 && strcmp(name, "double") == 0);
    EQUAL(matrix_at(A, 0, 2), 2);
    EQUAL(matrix_at(A, 3, 1), 5);
    EQUAL(matrix_at(A, 1, 1), NO_ENTRY);
    RETURNS(GrB_NO_VALUE, GxB_Matrix_isStoredElement(A, 3, 0));
    FAILS_SAYING(GrB_INVALID_INDEX, "row index 4", GrB_Matrix_extractElement(&x, A, 4, 0));
    OK(GrB_Scalar_new(&s, GrB_FP64));
    OK(GrB_Matrix_extractElement_Scalar(s, A, 2, 1));
    OK(GrB_Scalar_extractElement(&x, s));
    cr_assert(x == 4);

    OK(GrB_Matrix_dup(&copy, A));
    OK(GrB_assign(A, A, NULL, 7.0, GrB_ALL, 4, GrB_ALL, 3, GrB_DESC_S));
    SPREAD_IS(A, "7 . 7; . . .; 7 7 .; . 7 .");
    OK(GrB_assign(A, NULL, GrB_PLUS_FP64, copy, GrB_ALL, 4, GrB_ALL, 3, NULL));
    SPREAD_IS(A, "8 . 9; . . .; 10 11 .; . 12 .");
    FAILS_SAYING(GrB_DIMENSION_MISMATCH, "4-by-3", GrB_transpose(A, NULL, NULL, copy, NULL));
    FAILS_SAYING(GrB_DIMENSION_MISMATCH, "inner dimensions",
                 GrB_mxm(A, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, A, copy, NULL));
    SPREAD_IS(A, "8 . 9; . . .; 10 11 .; . 12 .");
    SPREAD_IS(copy, "1 . 2; . . .; 3 4 .; . 5 .");
    OK(GrB_free(&A));
    OK(GrB_free(&copy));
    OK(GrB_free(&s));
}

Test(calls, build_combines_repeats_in_the_order_of_the_ranks)
{
    GrB_Matrix A = NULL;
    const GrB_Index zero[] = {0, 0}, place[] = {rank == rank_count - 1 ? 9 : 1};
    const int32_t values[] = {100 * rank, 1};
    OK(GrB_Matrix_new(&A, GrB_INT64, 2, 2));
    FAILS_SAYING(GrB_INDEX_OUT_OF_BOUNDS, "J[0] is 9",
                 DxB_Matrix_build_spread(A, zero, place, values, GrB_INT32, 1, GrB_PLUS_INT64));
    FAILS_SAYING(
        GrB_NULL_POINTER, "null",
        DxB_Matrix_build_spread(A, rank ? zero : NULL, zero, values, GrB_INT32, 1, GrB_PLUS_INT64));
    FAILS_SAYING(GrB_INVALID_VALUE, "duplicate",
                 DxB_Matrix_build_spread(A, zero, zero, values, GrB_INT32, 2, NULL));
    cr_assert(!is_spread(A));
    OK(DxB_Matrix_build_spread(A, zero, zero, values, GrB_INT32, 2, GrB_MINUS_INT64));
    EQUAL(matrix_at(A, 0, 0), -rank_count - 50 * rank_count * (rank_count - 1));
    RETURNS(GrB_OUTPUT_NOT_EMPTY, DxB_Matrix_build_spread(A, NULL, NULL, NULL, GrB_INT32, 0, NULL));
    OK(GrB_free(&A));
}

Test(calls, random_matrices_are_the_ordinary_ones_and_cut_evenly)
{
    DxB_RandomOptions recipes[] = {
        rmat(11, false),
        rmat(10, true),
        rmat(10, true),
        {DxB_RANDOM_GRID, true, 1, 4000, 4000, .grid_width = 50, .grid_gaps = 0.1}};
    recipes[2].heaviest = 1;
    for (int k = 0; k < 4; k++) {
        GrB_Matrix A = NULL, whole = NULL;
        OK(DxB_Matrix_random_spread(&A, GrB_FP32, &recipes[k]));
        OK(DxB_Matrix_random(&whole, GrB_FP32, &recipes[k]));
        SAME_OBJECTS(A, whole);
        cr_assert(own_count(A) < 1.2 * matrix_count(A) / rank_count);
        OK(GrB_free(&A));
        OK(GrB_free(&whole));
    }
    GrB_Matrix A = NULL;
    recipes[0].nrows = recipes[0].ncols = 1000;
    FAILS_SAYING(GrB_INVALID_VALUE, "power of two",
                 DxB_Matrix_random_spread(&A, GrB_FP32, recipes));
}

Test(calls, one_giant_row_leaves_ranks_empty)
{
    enum { N = 3000, HUB = 1700 };
    GrB_Matrix whole = NULL, results[2] = {0};
    GrB_Vector u = NULL, sums[2] = {0};
    OK(GrB_Matrix_new(&whole, GrB_INT64, N, N));
    OK(GrB_Vector_new(&u, GrB_INT64, N));
    for (int k = 0; k < N; k++) {
        OK(GrB_Matrix_setElement(whole, k, HUB, k));
        OK(GrB_Vector_setElement(u, k % 7, k));
        if (k % 500 == 0)
            OK(GrB_Matrix_setElement(whole, 2, k, HUB));
    }
    GrB_Matrix forms[] = {whole, spread_copy(whole)};
    EQUAL(largest_of_ranks(own_count(forms[1]) == 0), rank_count > 2);
    for (int k = 0; k < 2; k++) {
        GrB_Semiring ring = GrB_PLUS_TIMES_SEMIRING_INT64;
        OK(GrB_Matrix_new(&results[k], GrB_INT64, N, N));
        OK(GrB_Vector_new(&sums[k], GrB_INT64, N));
        OK(GrB_mxm(results[k], NULL, NULL, ring, forms[k], forms[k], NULL));
        OK(GrB_transpose(results[k], NULL, GrB_PLUS_INT64, forms[k], NULL));
        OK(GrB_mxv(sums[k], NULL, NULL, ring, forms[k], u, NULL));
        OK(GrB_vxm(sums[k], NULL, GrB_PLUS_INT64, ring, u, results[k], NULL));
    }
    SAME_OBJECTS(results[0], results[1]);
    SAME_OBJECTS(sums[0], sums[1]);
    for (int k = 0; k < 2; k++) {
        OK(GrB_free(&forms[k]));
        OK(GrB_free(&results[k]));
        OK(GrB_free(&sums[k]));
    }
    OK(GrB_free(&u));
}

#define REFUSES(name, ...) FAILS_SAYING(GrB_NOT_IMPLEMENTED, #name, name(__VA_ARGS__))

Test(calls, all_others_refuse_and_name_themselves)
{
    const char *const content = "1 2; . 3";
    GrB_Matrix A = spread_of(content), W = matrix_of(GrB_FP64, "4 .; 5 6"), made = NULL;
    GrB_Vector v = vector_of(GrB_INT64, "0 1");
    GrB_Scalar s = NULL;
    GrB_BinaryOp plus = GrB_PLUS_FP64;
    GxB_Iterator iterator = NULL;
    GxB_Container container = NULL;
    GrB_Index list[] = {0, 1, 0}, n = 3, *p = NULL;
    GrB_Type type;
    GrB_Format format;
    DxB_Arrays arrays = {0};
    struct DLManagedTensorVersioned *tensor;
    double values[3];
    size_t size;
    int32_t field;
    void *x = NULL;
    bool flag;
    OK(GxB_Iterator_new(&iterator));
    OK(GxB_Container_new(&container));
    OK(GrB_Scalar_new(&s, GrB_FP64));

    REFUSES(GrB_Matrix_clear, A);
    REFUSES(GrB_Matrix_resize, A, 3, 3);
    REFUSES(GrB_Matrix_setElement_FP64, A, 1, 0, 0);
    REFUSES(GrB_Matrix_setElement_Scalar, A, s, 0, 0);
    REFUSES(GrB_Matrix_removeElement, A, 0, 0);
    REFUSES(GrB_Matrix_build_FP64, A, list, list, values, 0, plus);
    REFUSES(GrB_Matrix_build_UDT, A, list, list, values, 0, plus);
    REFUSES(GxB_Matrix_build_Vector, A, v, v, v, plus, NULL);
    REFUSES(GrB_Matrix_extractTuples_FP64, list, list, values, &n, A);
    REFUSES(GxB_Matrix_extractTuples_Vector, v, NULL, NULL, A, NULL);
    REFUSES(GrB_Matrix_assign, A, NULL, NULL, W, list, 2, list, 2, NULL);
    REFUSES(GrB_Matrix_assign, W, NULL, NULL, A, list, 2, GrB_ALL, 2, NULL);
    REFUSES(GrB_Matrix_assign_FP64, A, NULL, NULL, 1, GrB_ALL, 2, GrB_ALL, 2, NULL);
    REFUSES(GxB_Matrix_subassign_FP64, W, A, NULL, 1, GrB_ALL, 2, GrB_ALL, 2, GrB_DESC_C);
    REFUSES(GrB_Row_assign, A, NULL, NULL, v, 0, GrB_ALL, 2, NULL);
    REFUSES(GrB_Col_assign, A, NULL, NULL, v, GrB_ALL, 2, 0, NULL);
    REFUSES(GrB_Matrix_kronecker_BinaryOp, W, NULL, NULL, plus, A, W, NULL);
    REFUSES(GrB_vxm, v, NULL, NULL, GxB_ANY_PAIR_BOOL, (GrB_Vector)A, W, NULL);
    REFUSES(GxB_Matrix_eWiseUnion, W, NULL, NULL, plus, W, (GrB_Scalar)A, W, s, NULL);
    REFUSES(GxB_Matrix_extract_Vector, W, NULL, NULL, W, (GrB_Vector)A, v, NULL);
    REFUSES(GxB_Matrix_sort, W, NULL, GrB_LT_FP64, A, NULL);
    REFUSES(GxB_Matrix_sort, A, NULL, GrB_LT_FP64, W, NULL);
    REFUSES(GxB_Matrix_diag, A, v, 0, NULL);
    REFUSES(GxB_Vector_diag, v, A, 0, NULL);
    REFUSES(GxB_Matrix_reshape, A, false, 1, 4, NULL);
    REFUSES(GxB_Matrix_reshapeDup, &made, A, false, 1, 4, NULL);
    REFUSES(GxB_Matrix_concat, W, &A, 1, 1, NULL);
    REFUSES(GxB_Matrix_split, &made, 1, 1, &n, &n, A, NULL);
    REFUSES(GxB_Matrix_iso, &flag, A);
    REFUSES(GxB_Matrix_memoryUsage, &size, A);
    REFUSES(GxB_Matrix_fprint, A, "A", GxB_SILENT, NULL);
    REFUSES(GrB_Matrix_set_INT32, A, GxB_BITMAP, GxB_SPARSITY_CONTROL);
    REFUSES(GxB_Matrix_Option_set, A, GxB_FORMAT, GxB_BY_COL);
    REFUSES(GrB_get, A, &field, GxB_SPARSITY_STATUS);
    REFUSES(GxB_Matrix_set_arenas, &A, 0, 0);
    REFUSES(GrB_Matrix_exportSize, &n, &n, &n, GrB_CSR_FORMAT, A);
    REFUSES(GrB_Matrix_exportHint, &format, A);
    REFUSES(GrB_Matrix_export_FP64, list, list, values, &n, &n, &n, GrB_COO_FORMAT, A);
    REFUSES(GrB_Matrix_serializeSize, &n, A);
    REFUSES(GrB_Matrix_serialize, values, &n, A);
    REFUSES(GxB_Matrix_serialize, &x, &n, A, NULL);
    REFUSES(GxB_Matrix_unpack_CSR, A, &p, &p, &x, &n, &n, &n, &flag, &flag, NULL);
    REFUSES(GxB_Matrix_pack_FullR, A, &x, 0, false, NULL);
    REFUSES(GxB_Matrix_export_FullR, &A, &type, &n, &n, &x, &n, &flag, NULL);
    REFUSES(GxB_unpack_HyperHash, A, &made, NULL);
    REFUSES(GxB_unload_Matrix_into_Container, A, container, NULL);
    REFUSES(GxB_load_Matrix_from_Container, A, container, NULL);
    REFUSES(GxB_Matrix_Iterator_attach, iterator, A, NULL);
    FAILS_SAYING(GrB_NOT_IMPLEMENTED, "Iterator_attach", GxB_rowIterator_attach(iterator, A, NULL));
    REFUSES(DxB_Matrix_sum, W, NULL, NULL, GrB_PLUS_MONOID_FP64, &A, 1, NULL);
    REFUSES(DxB_Matrix_sum, A, NULL, NULL, GrB_PLUS_MONOID_FP64, &W, 1, NULL);
    REFUSES(DxB_Matrix_sum, W, A, NULL, GrB_PLUS_MONOID_FP64, &W, 1, NULL);
    REFUSES(DxB_Matrix_argmax, v, NULL, A, DxB_ABSENT_IGNORED, NULL);
    REFUSES(DxB_Matrix_topk, W, NULL, GrB_GT_FP64, A, 2, NULL);
    REFUSES(DxB_Matrix_extractElements, v, A, v, v, NULL);
    REFUSES(DxB_Matrix_setElements, A, v, v, v);
    REFUSES(DxB_Matrix_removeElements, A, v, v);
    REFUSES(DxB_Matrix_export, &arrays, GrB_INT64, A);
    REFUSES(DxB_Matrix_toDLPack, &tensor, A, DxB_HOST_MEMORY);
    REFUSES(DxB_Matrix_lendDLPack, &tensor, A, DxB_HOST_MEMORY);

    const char *text = "";
    OK(GrB_error(&text, A));
    cr_assert(strstr(text, "spread"));
    SPREAD_IS(A, content);
    MATRIX_IS(W, "4 .; 5 6");
    VECTOR_IS(v, "0 1");
    OK(GrB_free(&A));
    OK(GrB_free(&W));
    OK(GrB_free(&v));
    OK(GrB_free(&s));
    OK(GrB_free(&iterator));
    OK(GrB_free(&container));
}

Test(calls, ranks_that_part_get_an_error_and_do_not_hang)
{
    if (rank_count == 1)
        cr_skip_test("there is one rank");
    GrB_Matrix A = spread_of("1 2; . 3");
    double sum = 0;
    FAILS_SAYING(GrB_PANIC, "rank 0 is in GrB_transpose, and rank 1 in GrB_Matrix_reduce_FP64",
                 rank == 0 ? GrB_transpose(A, NULL, NULL, A, NULL)
                           : GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_FP64, A, NULL));
    EQUAL(matrix_sum(A), 6);
    if (rank == 1)
        OK(DxB_MPI_finalize());
    for (int k = 0; k < 2; k++)
        FAILS_SAYING(rank == 1 ? GrB_INVALID_VALUE : GrB_PANIC,
                     rank == 1 ? "no job" : "rank 1 in DxB_MPI_finalize",
                     GrB_transpose(A, NULL, NULL, A, NULL));
    OK(GrB_free(&A));
}

Test(calls, a_process_joins_again_only_with_the_same_ranks)
{
    if (rank_count == 1)
        cr_skip_test("there is one rank");
    GrB_Matrix A = spread_of("1 2; . 3");
    FAILS_SAYING(GrB_INVALID_VALUE, "in a job already", DxB_MPI_init(MPI_COMM_WORLD));
    OK(DxB_MPI_finalize());
    FAILS_SAYING(GrB_INVALID_VALUE, "cannot join again as rank 0 of 1",
                 DxB_MPI_init(MPI_COMM_SELF));
    OK(DxB_MPI_init(MPI_COMM_WORLD));
    EQUAL(matrix_sum(A), 6);
    OK(GrB_free(&A));
}

Test(gpus, keep_a_vector_while_they_sum_it)
{
    enum { N = 3000 };
    GrB_Vector v = NULL;
    use_gpus_or_skip();
    shun_shortcuts();
    OK(GrB_Vector_new(&v, GrB_FP64, N));
    OK(GrB_assign(v, NULL, NULL, 0, GrB_ALL, N, NULL));
    OK(GrB_apply(v, NULL, NULL, GrB_ROWINDEX_INT64, v, 0, NULL));
    for (int factor = 1; factor >= 0; factor--) {
        double sum = -1;
        OK(GrB_apply(v, NULL, NULL, GrB_TIMES_FP64, v, (double)factor, NULL));
        const int64_t downloaded = counter(DxB_BYTES_DOWNLOADED), calls = counter(DxB_GPU_CALLS);
        OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_FP64, v, NULL));
        cr_assert(sum == factor * N * (N - 1) / 2.0);
        cr_assert(counter(DxB_GPU_CALLS) > calls);
        EQUAL(counter(DxB_BYTES_DOWNLOADED), downloaded);
    }
    OK(GrB_free(&v));
}

/* Each rank has the values in another order, as another side would add them. */
Test(calls, a_vectors_sum_has_the_same_bits_in_any_order)
{
    enum { N = 5003 };
    GrB_Vector v = NULL;
    long double exact = 0;
    double sum = 0;
    pretend_gpus();
    OK(GrB_Vector_new(&v, GrB_FP64, N));
    for (int k = 0; k < N; k++) {
        const double x = sin(k) * pow(10, k % 9);
        OK(GrB_Vector_setElement(v, x, (GrB_Index)k * (7 * rank + 1) % N));
        exact += x;
    }
    OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_FP64, v, NULL));
    cr_assert(is_same_on_all_ranks(&sum, sizeof sum));
    cr_assert(fabsl(sum - exact) < (rank_count > 1 ? 1e-7 : 1e-4), "%Lg", sum - exact);
    OK(GrB_Vector_setElement(v, NAN, rank));
    OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_FP64, v, NULL));
    cr_assert(isnan(sum));
    OK(GrB_free(&v));
}
