/* Memory under long use, and results that cannot fit. */
#include "support/support.h"

#include <malloc.h>
#include <stdlib.h>

/* The system may promise more than it has, so the allocator sets the limit. */
static const size_t largest_block = (size_t)1 << 32;
static _Atomic int64_t host_bytes;

static void *measured_malloc(size_t size)
{
    void *block = size <= largest_block ? malloc(size) : NULL;
    host_bytes += (int64_t)malloc_usable_size(block);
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
