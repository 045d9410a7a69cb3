/* Tests that run once on each back end. */
#ifndef TEST_TOOLBOX_SIDES_H
#define TEST_TOOLBOX_SIDES_H

#include "support/support.h"

/* Followed by a body, as Test is. On the GPU, calls must run there and none may decline. */
#define ON_BOTH_SIDES(suite, name)               \
    static void suite##_##name(void);            \
    Test(suite, name##_on_cpu)                   \
    {                                            \
        use_device(DxB_DEVICE_CPU);              \
        suite##_##name();                        \
    }                                            \
    Test(suite, name##_on_gpu)                   \
    {                                            \
        use_gpu_or_skip();                       \
        suite##_##name();                        \
        cr_assert_gt(counter(DxB_GPU_CALLS), 0); \
        EQUAL(counter(DxB_DECLINES), 0);         \
    }                                            \
    static void suite##_##name(void)

static inline GrB_Vector indices(const char *text)
{
    return vector_of(GrB_INT32, text);
}

static inline GrB_Vector numbers(const char *text)
{
    return vector_of(GrB_FP64, text);
}

static inline GrB_Matrix matrix(const char *text)
{
    return matrix_of(GrB_FP64, text);
}

static inline GrB_Matrix blank(GrB_Index rows, GrB_Index columns)
{
    GrB_Matrix C = NULL;
    OK(GrB_Matrix_new(&C, GrB_FP64, rows, columns));
    return C;
}

static inline GrB_Matrix imported(DxB_Arrays arrays, GrB_BinaryOp dup)
{
    GrB_Matrix A = NULL;
    OK(DxB_Matrix_import(&A, NULL, &arrays, dup));
    return A;
}

static inline DxB_Arrays exported(DxB_Arrays arrays, GrB_Matrix A)
{
    OK(DxB_Matrix_export(&arrays, GrB_INT32, A));
    return arrays;
}

/* Two matrices of FP64 have the same entries. */
static inline void check_same(GrB_Matrix A, GrB_Matrix B)
{
    GrB_Matrix equal = NULL;
    OK(GrB_Matrix_dup(&equal, A));
    OK(GrB_eWiseMult(equal, NULL, NULL, GrB_EQ_FP64, A, B, NULL));
    EQUAL(matrix_sum(equal), matrix_count(A));
    EQUAL(matrix_count(B), matrix_count(A));
    OK(GrB_free(&equal));
}

#endif
