/* With less device memory than the work would take, answers stay right and the cap is kept. */
#include "large.h"

LIBRARY_SUITE(memory_cap);

static GrB_Matrix square_of_light_edges(GrB_Matrix A)
{
    GrB_Matrix C;
    GrB_Index n = 0;
    OK(GrB_Matrix_nrows(&n, A));
    OK(GrB_Matrix_new(&C, GrB_FP32, n, n));
    OK(GrB_select(C, NULL, NULL, GrB_VALUELT_FP32, A, gpu_gibibytes() ? 6 : 40, NULL));
    OK(GrB_mxm(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, C, C, NULL));
    return C;
}

/* Runs the work on a new graph, checks it against the CPU, and returns the most bytes it took. */
static int64_t check_under_cap(GrB_Matrix (*work)(GrB_Matrix), int64_t cap, double tolerance)
{
    GrB_Matrix A = power_law_graph(), want = work(A);
    OK(DxB_Option_set(DxB_DEVICE_MEMORY, cap));
    use_device(DxB_DEVICE_GPU);
    counter(DxB_DEVICE_BYTES_PEAK);
    GrB_Matrix got = work(A);
    const int64_t peak = counter(DxB_DEVICE_BYTES_PEAK);
    use_device(DxB_DEVICE_CPU);
    check_close(got, want, tolerance);
    OK(GrB_free(&A));
    return peak;
}

static void check_caps(GrB_Matrix (*work)(GrB_Matrix), double tolerance)
{
    use_gpu_or_skip();
    const int64_t uncapped = check_under_cap(work, 0, tolerance);
    cr_assert_gt(uncapped, 0);
    EQUAL(counter(DxB_DECLINES), 0);

    const int percents[] = {90, 60, 30, 5};
    for (int k = 0; k < 4; k++) {
        const int64_t cap = uncapped * percents[k] / 100;
        /* Workspace from the run before is given up only when something is allocated. */
        const int64_t held = counter(DxB_DEVICE_BYTES);
        cr_assert_leq(check_under_cap(work, cap, tolerance), cap > held ? cap : held, "at %d%%",
                      percents[k]);
    }
    cr_assert_gt(counter(DxB_EVICTIONS) + counter(DxB_DECLINES), 0);
}

Test(memory_cap, pagerank_is_right)
{
    check_caps(pagerank_of, 1e-3);
}

Test(memory_cap, mxm_is_right)
{
    check_caps(square_of_light_edges, 0);
}
