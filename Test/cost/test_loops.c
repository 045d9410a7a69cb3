/* Long loops of edits and questions: their answers, and their cost with every merge included. */
#include "cost/meter.h"

METERED_SUITE(loops);

/* A merge on every step would cost over 3 * ENTRIES. Kernels' scratch memory counts too. */
enum { N = 20000, ENTRIES = N * DEGREE, MOST_COST = ENTRIES / 5 };

static void check_cost(int64_t before, int64_t steps)
{
    const int64_t cost = (cost_so_far() - before) / steps;
    cr_assert_lt(cost, MOST_COST, "a step costs %ld", cost);
}

Test(loops, edges_are_deleted_and_counted)
{
    GrB_Matrix A = regular_graph(N);
    const int64_t before = cost_so_far();
    for (int k = 0; k < 3 * N; k++) {
        OK(GrB_Matrix_removeElement(A, k % N, neighbour(k % N, k / N, N)));
        EQUAL(matrix_count(A), ENTRIES - k - 1);
    }
    check_cost(before, 3 * N);
    EQUAL(matrix_sum(A), N * (ROW_SUM - 6));
    OK(GrB_free(&A));
}

Test(loops, an_edge_that_comes_and_goes_is_counted_once)
{
    GrB_Matrix A = regular_graph(N);
    for (int k = 0; k < 100; k++) {
        const GrB_Index j = neighbour(5, 0, N) + k % 2; /* stored, and then new */
        const int64_t without = ENTRIES - 1;
        OK(GrB_Matrix_removeElement(A, 5, neighbour(5, 0, N)));
        OK(GrB_Matrix_setElement(A, k, 5, j));
        OK(GrB_Matrix_setElement(A, k + 1, 5, j));
        EQUAL(matrix_count(A), without + 1);
        EQUAL(matrix_at(A, 5, j), k + 1);
        OK(GrB_Matrix_removeElement(A, 5, j));
        EQUAL(matrix_count(A), without);
    }
    OK(GrB_free(&A));
}

Test(loops, rows_are_read_changed_and_written_back_or_cleared)
{
    enum { STEPS = 2000 };
    GrB_Matrix A = regular_graph(N);
    GrB_Vector row;
    OK(GrB_Vector_new(&row, GrB_INT64, N));
    const int64_t before = cost_so_far();
    for (int k = 0; k < STEPS; k++) {
        OK(GrB_Col_extract(row, NULL, NULL, A, GrB_ALL, N, k, GrB_DESC_T0));
        OK(GrB_Row_assign(A, NULL, GrB_PLUS_INT64, row, k + 1, GrB_ALL, N, NULL));
        OK(GrB_Vector_clear(row));
        OK(GrB_Row_assign(A, NULL, NULL, row, k + 1, GrB_ALL, N, NULL));
        OK(GrB_Col_extract(row, NULL, NULL, A, GrB_ALL, N, k + 1, GrB_DESC_T0));
        EQUAL(vector_count(row), 0);
    }
    check_cost(before, STEPS);
    EQUAL(matrix_sum(A), (N - STEPS) * ROW_SUM);
    GrB_free(&A), GrB_free(&row);
}

Test(loops, overwriting_entries_leaves_nothing_pending)
{
    GrB_Matrix A = regular_graph(N);
    GrB_Vector row;
    int32_t pending = true;
    OK(GrB_Vector_new(&row, GrB_INT64, N));
    OK(GrB_Col_extract(row, NULL, NULL, A, GrB_ALL, N, 7, GrB_DESC_T0));
    OK(GrB_Row_assign(A, NULL, GrB_PLUS_INT64, row, 7, GrB_ALL, N, NULL));
    OK(GrB_get(A, &pending, GxB_WILL_WAIT));
    cr_assert_not(pending);
    EQUAL(matrix_sum(A), (N + 1) * ROW_SUM);
    GrB_free(&A), GrB_free(&row);
}

Test(loops, a_graph_grows_by_a_vertex_and_is_asked_for_two_hops)
{
    enum { STEPS = 5000 };
    GrB_Matrix A = regular_graph(N);
    const int64_t before = cost_so_far();
    for (GrB_Index n = N + 1; n <= N + STEPS; n++) {
        GrB_Vector q;
        OK(GrB_Matrix_resize(A, n, n));
        OK(GrB_Matrix_setElement(A, 2, n - 1, n - N));
        OK(GrB_Vector_new(&q, GrB_INT64, n));
        OK(GrB_Vector_setElement(q, 1, n - 1));
        for (int hop = 0; hop < 2; hop++)
            OK(GrB_vxm(q, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT64, q, A, NULL));
        EQUAL(vector_sum(q), 2 * ROW_SUM);
        OK(GrB_free(&q));
    }
    check_cost(before, STEPS);
    EQUAL(matrix_sum(A), N * ROW_SUM + 2 * STEPS);
    OK(GrB_free(&A));
}

Test(loops, a_log_that_is_only_read_is_merged_in_the_end)
{
    GrB_Matrix A = regular_graph(N);
    GrB_Vector row;
    int32_t pending = true;
    OK(GrB_Vector_new(&row, GrB_INT64, N));
    OK(GrB_Matrix_removeElement(A, 7, neighbour(7, 0, N)));
    for (int k = 0; k < ENTRIES / 100; k++) {
        OK(GrB_Col_extract(row, NULL, NULL, A, GrB_ALL, N, 7, GrB_DESC_T0));
        EQUAL(vector_sum(row), ROW_SUM - 1);
        OK(GrB_get(A, &pending, GxB_WILL_WAIT));
        cr_assert(pending || k > 100);
    }
    cr_assert_not(pending);
    GrB_free(&A), GrB_free(&row);
}

Test(loops, the_log_of_a_small_matrix_stays_small)
{
    for (int removes = 0; removes < 2; removes++) {
        GrB_Matrix A = regular_graph(16);
        if (removes)
            OK(GrB_Matrix_removeElement(A, 0, neighbour(0, 0, 16)));
        OK(GrB_Matrix_resize(A, 1000, 1000));
        OK(GrB_wait(A, GrB_MATERIALIZE));
        OK(removes ? GrB_Matrix_removeElement(A, 1, neighbour(1, 0, 16)) : GrB_SUCCESS);
        peak_bytes();
        for (int k = 0; k < 1000000; k++)
            if (GrB_Matrix_setElement(A, k, 500 + k % 99, 500) != GrB_SUCCESS)
                cr_assert_fail();
        cr_assert_lt(peak_bytes(), removes ? 200000 : 8000000);
        EQUAL(matrix_at(A, 500, 500), 999999);
        OK(GrB_free(&A));
    }
}

Test(loops, an_iterator_outlasts_the_removal_of_every_entry)
{
    GrB_Matrix A = regular_graph(N);
    GxB_Iterator iterator;
    int64_t sum = 0;
    OK(GxB_Iterator_new(&iterator));
    OK(GxB_Matrix_Iterator_attach(iterator, A, NULL));
    for (GrB_Info info = GxB_Matrix_Iterator_seek(iterator, 0); info == GrB_SUCCESS;
         info = GxB_Matrix_Iterator_next(iterator)) {
        GrB_Index i, j;
        GxB_Matrix_Iterator_getIndex(iterator, &i, &j);
        sum += GxB_Iterator_get_INT64(iterator);
        if (GrB_Matrix_removeElement(A, i, j) != GrB_SUCCESS)
            cr_assert_fail();
    }
    EQUAL(sum, N * ROW_SUM);
    EQUAL(matrix_count(A), 0);
    GrB_free(&iterator), GrB_free(&A);
}

Test(loops, a_vector_of_one_entry_is_small)
{
    GrB_Vector v;
    const int64_t before = bytes_held();
    OK(GrB_Vector_new(&v, GrB_FP64, 1000000));
    OK(GrB_Vector_setElement(v, 1.5, 7));
    OK(GrB_wait(v, GrB_MATERIALIZE));
    cr_assert_leq(bytes_held() - before, 660);
    OK(GrB_free(&v));
}
