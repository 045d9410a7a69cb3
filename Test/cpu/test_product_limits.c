/* Products whose size, values or callers are out of the ordinary. */
#include "support/support.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

LIBRARY_SUITE(product_limits);

/* Vertex 0 and each other one are joined both ways; with `loops`, each is joined to itself. */
static GrB_Matrix star(GrB_Index n, bool loops)
{
    GrB_Matrix A;
    GrB_Index *hub = calloc(n, sizeof *hub), *leaves = calloc(n, sizeof *leaves);
    for (GrB_Index v = 0; v < n; v++)
        leaves[v] = v;
    OK(GrB_Matrix_new(&A, GrB_INT64, n, n));
    OK(GrB_Matrix_build_UINT64(A, hub + 1, leaves + 1, leaves + 1, n - 1, NULL));
    OK(GrB_transpose(A, NULL, GrB_PLUS_INT64, A, NULL));
    for (GrB_Index v = 0; v < n && loops; v++)
        if (GrB_Matrix_setElement_INT64(A, 1, v, v))
            cr_assert_fail("setElement failed");
    free(hub);
    free(leaves);
    return A;
}

static void *allocate_below_a_gigabyte(size_t bytes)
{
    return bytes < 1 << 30 ? malloc(bytes) : NULL;
}

/* Counting the 10^12 terms would outlast the time limit. */
Test(product_room, a_square_that_cannot_fit_fails_before_it_is_counted, .timeout = 120)
{
    OK(GxB_init(GrB_NONBLOCKING, allocate_below_a_gigabyte, NULL, NULL, free));
    use_device(DxB_DEVICE_CPU);
    for (int loops = 0; loops < 2; loops++) {
        GrB_Matrix A = star(1000000, loops), C;
        OK(GrB_Matrix_new(&C, GrB_INT64, 1000000, 1000000));
        FAILS_SAYING(GrB_OUT_OF_MEMORY, "a product of at least",
                     GrB_mxm(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT64, A, A, NULL));
        RETURNS(GrB_OUT_OF_MEMORY,
                GrB_mxm(C, A, NULL, GrB_PLUS_TIMES_SEMIRING_INT64, A, A, GrB_DESC_SC));
        EQUAL(matrix_count(C), 0);
        OK(GrB_Matrix_free(&A));
        OK(GrB_Matrix_free(&C));
    }
    OK(GrB_finalize());
}

Test(product_limits, a_mask_spares_the_terms_that_it_shuts_out, .timeout = 120)
{
    const int64_t n = 1000000;
    GrB_Matrix A = star(n, true), C;
    OK(GrB_Matrix_new(&C, GrB_INT64, n, n));
    for (int dots = 0; dots < 2; dots++) {
        OK(GrB_mxm(C, A, NULL, GxB_PLUS_PAIR_INT64, A, A, dots ? GrB_DESC_RST1 : GrB_DESC_RS));
        EQUAL(matrix_count(C), 3 * n - 2);
        EQUAL(matrix_sum(C), n + 6 * (n - 1));
    }
    OK(GrB_Matrix_free(&A));
    OK(GrB_Matrix_free(&C));
}

static atomic_int multiplications;

static void counted_product(void *z, const void *x, const void *y)
{
    multiplications++;
    *(int64_t *)z = *(const int64_t *)x * *(const int64_t *)y;
}

Test(product_limits, a_dot_product_stops_at_the_terminal_value)
{
    enum { N = 100000 };
    GrB_Matrix A = star(N, false);
    GrB_Vector u, w, hub;
    GrB_BinaryOp times;
    GrB_Semiring semiring;
    OK(GrB_set(GrB_GLOBAL, 1, GxB_NTHREADS));
    OK(GrB_BinaryOp_new(&times, counted_product, GrB_INT64, GrB_INT64, GrB_INT64));
    OK(GrB_Semiring_new(&semiring, GrB_TIMES_MONOID_INT64, times));
    OK(GrB_Vector_new(&u, GrB_INT64, N));
    OK(GrB_Vector_new(&w, GrB_INT64, N));
    OK(GrB_Vector_new(&hub, GrB_BOOL, N));
    OK(GrB_Vector_assign_INT64(u, NULL, NULL, 1, GrB_ALL, N, NULL));
    OK(GrB_Vector_setElement_INT64(u, 0, 5));
    OK(GrB_Vector_setElement_BOOL(hub, true, 0));
    OK(GrB_mxv(w, NULL, NULL, semiring, A, u, NULL));
    EQUAL(vector_at(w, 0), 0);
    EQUAL(vector_at(w, 7), 7);
    cr_assert_lt(multiplications, N + N / 100); /* one for each leaf, and a few for the hub */
    for (int format = GxB_SPARSE; format <= GxB_BITMAP; format *= 2) {
        OK(GrB_set(hub, format, GxB_SPARSITY_CONTROL));
        multiplications = 0;
        OK(GrB_mxv(w, hub, NULL, semiring, A, u, GrB_DESC_RS));
        EQUAL(vector_at(w, 0), 0);
        cr_assert_lt(multiplications, N / 100);
    }
    OK(GrB_Matrix_free(&A));
    OK(GrB_Vector_free(&u));
    OK(GrB_Vector_free(&w));
    OK(GrB_Vector_free(&hub));
    OK(GrB_Semiring_free(&semiring));
    OK(GrB_BinaryOp_free(&times));
}

/* The sum of two values by pushing and by pulling, each with a full vector and a bitmap. */
static void check_sum(GrB_Semiring semiring, double first, double second, double want)
{
    for (int variant = 0; variant < 4; variant++) {
        GrB_Matrix A;
        GrB_Vector u = vector_of(GrB_FP64, variant & 1 ? "1 . 1" : "1 5 1"), w;
        double got;
        OK(GrB_Matrix_new(&A, GrB_FP64, 3, 3));
        OK(GrB_set(A, variant & 2 ? GrB_COLMAJOR : GrB_ROWMAJOR, GrB_STORAGE_ORIENTATION_HINT));
        OK(GrB_set(A, GxB_SPARSE, GxB_SPARSITY_CONTROL));
        OK(GrB_Matrix_setElement_FP64(A, first, 0, 0));
        OK(GrB_Matrix_setElement_FP64(A, second, 2, 0));
        OK(GrB_Matrix_setElement_FP64(A, 9, 1, variant & 1 ? 0 : 1));
        OK(GrB_Vector_new(&w, GrB_FP64, 3));
        OK(GrB_vxm(w, NULL, NULL, semiring, u, A, NULL));
        OK(GrB_Vector_extractElement_FP64(&got, w, 0));
        cr_assert(isnan(want) ? isnan(got) : got == want && !signbit(got) == !signbit(want),
                  "%g and %g gave %g in variant %d", first, second, got, variant);
        OK(GrB_Matrix_free(&A));
        OK(GrB_Vector_free(&u));
        OK(GrB_Vector_free(&w));
    }
}

Test(product_limits, sums_keep_negative_zeros_and_pass_over_nan)
{
    use_device(DxB_DEVICE_CPU);
    check_sum(GrB_PLUS_TIMES_SEMIRING_FP64, -0.0, -0.0, -0.0);
    check_sum(GrB_MIN_PLUS_SEMIRING_FP64, NAN, 2, 3);
    check_sum(GrB_MIN_PLUS_SEMIRING_FP64, 2, NAN, 3);
    check_sum(GrB_MIN_PLUS_SEMIRING_FP64, NAN, NAN, NAN);
    check_sum(GrB_MAX_SECOND_SEMIRING_FP64, NAN, -INFINITY, -INFINITY);
    check_sum(GrB_MAX_TIMES_SEMIRING_FP64, NAN, NAN, NAN);
    check_sum(GrB_MAX_MIN_SEMIRING_FP64, NAN, 0.5, 1);
    check_sum(GrB_MIN_MAX_SEMIRING_FP64, 2, NAN, 1);
}

/* w += A * u, where only the last row of A has entries, and w starts as `value` but for a 1. */
static void check_empty_rows(GrB_Semiring semiring, GrB_BinaryOp accumulator, double value)
{
    enum { ROWS = 600, LENGTH = 8 };
    GrB_Matrix A;
    GrB_Vector u = vector_of(GrB_FP64, "1 2 3 4 5 6 7 8"), w;
    OK(GrB_Matrix_new(&A, GrB_FP64, ROWS, LENGTH));
    OK(GrB_set(A, GxB_SPARSE, GxB_SPARSITY_CONTROL));
    OK(GrB_Vector_new(&w, GrB_FP64, ROWS));
    for (int k = 0; k < LENGTH; k++)
        OK(GrB_Matrix_setElement_FP64(A, k, ROWS - 1, k));
    for (int i = 0; i < ROWS; i++)
        OK(GrB_Vector_setElement_FP64(w, i < ROWS - 1 ? value : 1, i));
    OK(GrB_mxv(w, NULL, accumulator, semiring, A, u, NULL));
    for (int i = 0; i < ROWS - 1; i++) {
        double got;
        OK(GrB_Vector_extractElement_FP64(&got, w, i));
        cr_assert(isnan(value) ? isnan(got) : got == value && !signbit(got) == !signbit(value));
    }
    OK(GrB_mxv(w, NULL, NULL, semiring, A, u, NULL));
    EQUAL(vector_count(w), 1);
    GrB_free(&A), GrB_free(&u), GrB_free(&w);
}

Test(product_limits, an_empty_row_has_no_sum_and_leaves_the_output_as_it_is)
{
    use_device(DxB_DEVICE_CPU);
    check_empty_rows(GrB_PLUS_TIMES_SEMIRING_FP64, GrB_PLUS_FP64, -0.0);
    check_empty_rows(GxB_PLUS_PAIR_FP64, GrB_PLUS_FP64, -0.0);
    check_empty_rows(GrB_MIN_PLUS_SEMIRING_FP64, GrB_MIN_FP64, NAN);
}

/* A(i, i + k) = k + 2, for k from -1 to 1. */
static GrB_Matrix band(int64_t n)
{
    GrB_Matrix A;
    OK(GrB_Matrix_new(&A, GrB_INT64, n, n));
    for (int64_t i = 0; i < n; i++)
        for (int64_t j = i > 0 ? i - 1 : 0; j < n && j <= i + 1; j++)
            OK(GrB_Matrix_setElement_INT64(A, j - i + 2, i, j));
    return A;
}

Test(product_limits, each_task_of_a_banded_product_keeps_to_its_own_columns)
{
    enum { N = 1000 };
    const int64_t square[] = {1, 4, 10, 12, 9};
    GrB_Matrix A = band(N), C;
    use_device(DxB_DEVICE_CPU);
    OK(GrB_set(GrB_GLOBAL, 3, GxB_NTHREADS));
    OK(GxB_Global_Option_set_FP64(GxB_CHUNK, 1));
    OK(GrB_Matrix_new(&C, GrB_INT64, N, N));
    for (int masked = 0; masked < 2; masked++) {
        OK(GrB_mxm(C, masked ? A : NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT64, A, A,
                   masked ? GrB_DESC_RSC : NULL));
        EQUAL(matrix_count(C), masked ? 2 * N - 4 : 5 * N - 6);
        for (int64_t i = 2; i < N - 2; i++)
            for (int k = -2; k <= 2; k++)
                EQUAL(matrix_at(C, i, i + k), masked && abs(k) < 2 ? NO_ENTRY : square[k + 2]);
    }
    OK(GrB_Matrix_free(&A));
    OK(GrB_Matrix_free(&C));
}

Test(product_limits, a_diagonal_factor_scales_rows_or_columns)
{
    GrB_Matrix D = matrix_of(GrB_INT32, "2 . .; . 3 .; . . 5"), C;
    GrB_Matrix A = matrix_of(GrB_FP64, "1 . 2; . . .; 3 4 .");
    OK(GrB_set(D, GxB_SPARSE, GxB_SPARSITY_CONTROL));
    OK(GrB_set(A, GxB_SPARSE, GxB_SPARSITY_CONTROL));
    OK(GrB_Matrix_new(&C, GrB_FP64, 3, 3));
    OK(GrB_mxm(C, NULL, NULL, GxB_PLUS_MINUS_FP64, D, A, NULL));
    MATRIX_IS(C, "1 . 0; . . .; 2 1 .");
    OK(GrB_mxm(C, NULL, NULL, GxB_PLUS_MINUS_FP64, A, D, NULL));
    MATRIX_IS(C, "-1 . -3; . . .; 1 1 .");
    OK(GrB_mxm(C, NULL, NULL, GxB_PLUS_SECONDI_INT64, D, A, NULL));
    MATRIX_IS(C, "0 . 0; . . .; 2 2 .");
    OK(GrB_mxm(C, NULL, NULL, GxB_PLUS_SECONDI_INT64, A, D, NULL));
    MATRIX_IS(C, "0 . 2; . . .; 0 1 .");
    OK(GrB_Matrix_free(&D));
    OK(GrB_Matrix_free(&A));
    OK(GrB_Matrix_free(&C));
}

enum { LEAVES = 3000 };

/* Pushes from the hub again and again. Returns null if every result was right. */
static void *push_repeatedly(void *graph)
{
    GrB_Vector u = NULL, w = NULL;
    bool wrong =
        GrB_Vector_new(&u, GrB_INT64, LEAVES + 1) || GrB_Vector_new(&w, GrB_INT64, LEAVES + 1);
    for (int64_t round = 1; round <= 200 && !wrong; round++) {
        int64_t sum;
        wrong = GrB_Vector_setElement_INT64(u, round, 0) ||
                GrB_vxm(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT64, u, graph, NULL) ||
                GrB_Vector_reduce_INT64(&sum, NULL, GrB_PLUS_MONOID_INT64, w, NULL) ||
                sum != round * LEAVES * (LEAVES + 1) / 2;
    }
    GrB_Vector_free(&u);
    GrB_Vector_free(&w);
    return wrong ? graph : NULL;
}

Test(product_limits, client_threads_never_share_a_workspace)
{
    GrB_Matrix A = star(LEAVES + 1, false);
    pthread_t threads[4];
    OK(GrB_Matrix_wait(A, GrB_MATERIALIZE));
    for (int t = 0; t < 4; t++)
        EQUAL(pthread_create(&threads[t], NULL, push_repeatedly, A), 0);
    for (int t = 0; t < 4; t++) {
        void *failure;
        EQUAL(pthread_join(threads[t], &failure), 0);
        cr_assert_null(failure);
    }
    OK(GrB_Matrix_free(&A));
}

/* Short rows are summed by fours, which reach into the rows that follow. */
Test(product_limits, an_infinite_term_stays_in_its_own_row)
{
    enum { N = 1500, POISONED = 7 };
    const GrB_Semiring semirings[] = {GrB_PLUS_TIMES_SEMIRING_FP32, GrB_MIN_PLUS_SEMIRING_FP32};
    GrB_Matrix A;
    GrB_Vector u, w;
    OK(GrB_Matrix_new(&A, GrB_FP32, N, N));
    OK(GrB_Vector_new(&u, GrB_FP32, N));
    OK(GrB_Vector_new(&w, GrB_FP32, N));
    for (int i = 0; i < N; i++) {
        OK(GrB_Vector_setElement_FP32(u, (float)i, i));
        for (int j = 1; j <= 1 + i % 6; j++)
            OK(GrB_Matrix_setElement_FP32(A, i % POISONED ? 2 : -INFINITY, i, j));
    }
    for (int s = 0; s < 2; s++) {
        OK(GrB_mxv(w, NULL, NULL, semirings[s], A, u, NULL));
        for (int i = 0; i < N; i++) {
            const int length = 1 + i % 6;
            float sum;
            OK(GrB_Vector_extractElement_FP32(&sum, w, i));
            cr_assert_eq(sum,
                         i % POISONED == 0 ? -INFINITY
                         : s               ? 3
                                           : length * (length + 1),
                         "row %d", i);
        }
    }
    GrB_free(&A), GrB_free(&u), GrB_free(&w);
}

Test(product_limits, equal_rows_have_equal_sums_wherever_they_lie)
{
    enum { N = 1100 };
    const double row[] = {1e16, 1, 1, 1, 1, 1, 1, 1};
    use_device(DxB_DEVICE_CPU);
    for (int length = 3; length <= 8; length++) {
        GrB_Matrix A;
        GrB_Vector sums;
        double least, most;
        OK(GrB_Matrix_new(&A, GrB_FP64, N, N));
        OK(GrB_Vector_new(&sums, GrB_FP64, N));
        for (int k = 0; k < N * length; k++)
            OK(GrB_Matrix_setElement_FP64(A, row[k % length], k / length, k % length));
        OK(GrB_reduce(sums, NULL, NULL, GrB_PLUS_MONOID_FP64, A, NULL));
        OK(GrB_reduce(&least, NULL, GrB_MIN_MONOID_FP64, sums, NULL));
        OK(GrB_reduce(&most, NULL, GrB_MAX_MONOID_FP64, sums, NULL));
        cr_assert_eq(least, most, "rows of %d", length);
        GrB_free(&A), GrB_free(&sums);
    }
}
