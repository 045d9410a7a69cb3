/* Memory under long use, and results that cannot fit. */
#include "support/support.h"

#include <malloc.h>
#include <stdlib.h>

/* The system may promise more than it has, so the allocator sets the limit. */
static const size_t largest_block = (size_t)1 << 32;
static _Atomic int64_t host_bytes, allocated_bytes;

static void *measured_malloc(size_t size)
{
    void *block = size <= largest_block ? malloc(size) : NULL;
    host_bytes += (int64_t)malloc_usable_size(block);
    allocated_bytes += (int64_t)size;
    return block;
}

static void measured_free(void *block)
{
    host_bytes -= (int64_t)malloc_usable_size(block);
    free(block);
}

static void start_measured_library(void)
{
    OK(GxB_init(GrB_NONBLOCKING, measured_malloc, NULL, NULL, measured_free));
}

TestSuite(memory, .init = start_measured_library, .fini = stop_library);

/* The square has 10^12 entries: counting them one by one would outlast the test's time limit. */
static void check_that_a_star_cannot_be_squared(void)
{
    enum { LEAVES = 1000000 };
    GrB_Index leaves[] = {1, LEAVES}, hub = 0;
    GrB_Matrix star = NULL;
    OK(GrB_Matrix_new(&star, GrB_FP32, LEAVES + 1, LEAVES + 1));
    OK(GrB_assign(star, NULL, NULL, 1, &hub, 1, leaves, GxB_RANGE, NULL));
    OK(GrB_assign(star, NULL, NULL, 2, leaves, GxB_RANGE, &hub, 1, NULL));
    RETURNS(GrB_OUT_OF_MEMORY,
            GrB_mxm(star, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, star, star, NULL));
    EQUAL(matrix_sum(star), 3 * LEAVES);
    OK(GrB_free(&star));
}

Test(memory, the_square_of_a_large_star_is_refused, .timeout = 120)
{
    check_that_a_star_cannot_be_squared();
}

Test(memory, the_gpu_refuses_it_too, .timeout = 120)
{
    use_gpu_or_skip();
    check_that_a_star_cannot_be_squared();
    cr_assert_gt(counter(DxB_GPU_CALLS), 0);
}

enum { RING = 100000 };

/* Each vertex has edges to the next and to one far away. */
static GrB_Matrix ring_with_chords(void)
{
    GrB_Matrix A = NULL;
    OK(GrB_Matrix_new(&A, GrB_INT64, RING, RING));
    for (GrB_Index i = 0; i < 2 * RING; i++)
        cr_assert_eq(
            GrB_Matrix_setElement_INT64(A, 1, i / 2, (i / 2 + 1 + i % 2 * RING / 2) % RING), 0);
    OK(GrB_wait(A, GrB_MATERIALIZE));
    return A;
}

Test(memory, workspaces_go_with_the_matrix_that_needed_them)
{
    use_device(DxB_DEVICE_CPU);
    OK(GrB_set(GrB_GLOBAL, 4, GxB_NTHREADS));
    GrB_Matrix bystander = ring_with_chords();
    const int64_t before = host_bytes;
    GrB_Matrix A = ring_with_chords(), C = NULL;
    OK(GrB_Matrix_new(&C, GrB_INT64, RING, RING));
    OK(GrB_mxm(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT64, A, A, NULL));
    EQUAL(matrix_sum(C), 4 * RING);
    OK(GrB_mxm(C, C, NULL, GrB_PLUS_TIMES_SEMIRING_INT64, A, A, GrB_DESC_S));
    EQUAL(matrix_sum(C), 4 * RING);
    OK(GrB_free(&A));
    OK(GrB_free(&C));
    cr_assert_leq(host_bytes - before, 64 << 10, "%ld bytes are left", (long)(host_bytes - before));
    OK(GrB_free(&bystander));
}

Test(memory, steps_on_a_graph_keep_its_workspace_while_other_matrices_come_and_go)
{
    use_device(DxB_DEVICE_CPU);
    GrB_Matrix A = ring_with_chords();
    GrB_Vector u = NULL;
    OK(GrB_Vector_new(&u, GrB_INT64, RING));
    for (int step = 0; step < 10; step++) {
        const int64_t before = allocated_bytes;
        OK(GrB_Vector_clear(u));
        for (int k = 0; k < 20; k++)
            OK(GrB_Vector_setElement_INT64(u, 1, 1000 * k + step));
        OK(GrB_vxm(u, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT64, u, A, NULL));
        EQUAL(vector_sum(u), 40);
        /* The first step makes an accumulator with a sum for each column. */
        EQUAL(allocated_bytes - before >= 8 * RING, step == 0);

        GrB_Matrix small = matrix_of(GrB_INT64, "1 1 . .; . 1 1 .; . . . 1; 1 . . .");
        OK(GrB_set(small, GxB_SPARSE, GxB_SPARSITY_CONTROL));
        OK(GrB_mxm(small, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT64, small, small, NULL));
        OK(GrB_free(&small));
    }
    OK(GrB_free(&u));
    OK(GrB_free(&A));
}

enum { CALLS_PER_ROUND = 10 };

static void run_rounds(GrB_Matrix A, GrB_Vector v, int count)
{
    GrB_Semiring ring = GrB_MIN_PLUS_SEMIRING_INT32;
    for (int round = 0; round < count; round++) {
        GrB_Matrix C = NULL;
        int32_t value = 0;
        OK(GrB_Matrix_dup(&C, A));
        OK(GrB_Matrix_setElement(C, round % 5, round % 4, 1));
        OK(GrB_mxm(C, NULL, GrB_MIN_INT32, ring, C, A, NULL));
        OK(GrB_transpose(C, A, NULL, C, GrB_DESC_S));
        OK(GrB_select(C, NULL, NULL, GrB_OFFDIAG, C, 0, NULL));
        OK(GrB_assign(v, NULL, NULL, round % 3, GrB_ALL, 4, NULL));
        OK(GrB_mxv(v, NULL, GrB_MIN_INT32, ring, C, v, NULL));
        OK(GrB_Vector_extractElement(&value, v, round % 4));
        OK(GrB_reduce(&value, NULL, GrB_MAX_MONOID_INT32, C, NULL));
        OK(GrB_free(&C));
    }
}

/* A leak of one byte in ten calls would exceed the slack. */
static void check_that_memory_stays_flat(void)
{
    enum { CALLS = 100000, PERIOD = 3 * 4 * 5, SLACK = 4096 };
    GrB_Matrix A = matrix_of(GrB_INT32, ". 1 . 4; 2 . . .; . 3 . 1; . . 2 .");
    GrB_Vector v = vector_of(GrB_INT32, ". . . .");
    run_rounds(A, v, 10 * PERIOD);
    const int64_t on_host = host_bytes, on_device = counter(DxB_DEVICE_BYTES);
    run_rounds(A, v, CALLS / CALLS_PER_ROUND);
    cr_assert_leq(host_bytes, on_host + SLACK);
    cr_assert_leq(counter(DxB_DEVICE_BYTES), on_device + SLACK);
    OK(GrB_free(&A));
    OK(GrB_free(&v));
}

Test(memory, stays_flat_over_100000_calls)
{
    check_that_memory_stays_flat();
}

Test(memory, stays_flat_on_the_gpu)
{
    use_gpu_or_skip();
    check_that_memory_stays_flat();
    cr_assert_gt(counter(DxB_GPU_CALLS), 50000);
}
