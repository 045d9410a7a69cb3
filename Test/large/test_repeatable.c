/* In repeatable mode, sums of floats that round give the same bits on every run. */
#include "large.h"

LIBRARY_SUITE(repeatable);

typedef enum {
    PULL,
    PUSH,
    ROW_SUMS,
    COLUMN_SUMS,
    TOTAL,
    PRODUCT,
    MASKED_PRODUCT,
    PAGERANK,
    JOB_COUNT
} job;

static GrB_Matrix multiply(GrB_Matrix A, GrB_Index n, bool masked)
{
    GrB_Matrix C;
    OK(GrB_Matrix_new(&C, GrB_FP32, n, n));
    /* The weights are inverted, so this keeps the lightest few. */
    const float bound = masked || !gpu_gibibytes() ? 1.0f / 64 : 1.0f / 6;
    OK(GrB_select(C, NULL, NULL, GrB_VALUEGT_FP32, A, bound, NULL));
    OK(GrB_mxm(C, masked ? C : NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, C, C,
               masked ? GrB_DESC_RST1 : NULL));
    return C;
}

static GrB_Matrix run(job which, GrB_Matrix A)
{
    GrB_Index n = 0;
    OK(GrB_Matrix_nrows(&n, A));
    if (which == PAGERANK)
        return pagerank_of(A);
    if (which == PRODUCT || which == MASKED_PRODUCT)
        return multiply(A, n, which == MASKED_PRODUCT);

    GrB_Vector u, w;
    float total = 0;
    const GrB_Index stride[] = {0, n - 1, which == PUSH ? 50 : 1};
    OK(GrB_Vector_new(&u, GrB_FP32, n));
    OK(GrB_Vector_new(&w, GrB_FP32, n));
    OK(GrB_Vector_assign_FP32(u, NULL, NULL, 0.1f, stride, GxB_STRIDE, NULL));
    if (which == PULL) {
        OK(GrB_mxv(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, A, u, NULL));
    } else if (which == PUSH) {
        OK(GrB_vxm(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, u, A, NULL));
    } else if (which == TOTAL) {
        OK(GrB_reduce(&total, NULL, GrB_PLUS_MONOID_FP32, A, NULL));
        OK(GrB_Vector_setElement_FP32(w, total, 0));
    } else {
        OK(GrB_reduce(w, NULL, NULL, GrB_PLUS_MONOID_FP32, A,
                      which == COLUMN_SUMS ? GrB_DESC_T0 : NULL));
    }
    OK(GrB_free(&u));
    return as_column(w);
}

/* A new matrix for each run: a run of the program starts with no caches either. */
static GrB_Matrix run_afresh(job which, GrB_Matrix graph, DxB_Device device)
{
    GrB_Matrix A;
    use_device(device);
    OK(GrB_Matrix_dup(&A, graph));
    OK(GrB_apply(A, NULL, NULL, GrB_MINV_FP32, A, NULL));
    GrB_Matrix result = run(which, A);
    OK(GrB_free(&A));
    return result;
}

Test(repeatable, every_run_gives_the_same_bits)
{
    use_gpu_or_skip();
    GrB_Matrix graph = power_law_graph(), first, copy;
    OK(DxB_Option_set(DxB_REPEATABLE, 1));
    for (job which = 0; which < JOB_COUNT; which++) {
        const int64_t launches = counter(DxB_KERNEL_LAUNCHES);
        first = run_afresh(which, graph, DxB_DEVICE_GPU);
        cr_assert_gt(counter(DxB_KERNEL_LAUNCHES), launches);
        for (int repeat = 0; repeat < 4; repeat++) {
            OK(GrB_Matrix_dup(&copy, first));
            check_close(run_afresh(which, graph, DxB_DEVICE_GPU), copy, 0);
        }
        check_close(first, run_afresh(which, graph, DxB_DEVICE_CPU), 1e-3);
    }
    EQUAL(counter(DxB_DECLINES), 0);
    OK(GrB_free(&graph));
}
