/* Where data lives, and what happens when the device runs short or fails. */
#include "device.h"

#include "plan/route.h"

#include "access/arrays.h"
#include "record/operations.h"

#include <pthread.h>

STAND_IN_SUITE(residency);

enum { SIDE = 500, ENTRIES = 4000 };

static GrB_Matrix graph(void)
{
    return random_matrix(GrB_INT32, (matrix_recipe){SIDE, SIDE, ENTRIES, EVEN, 0});
}

static void negate(GrB_Matrix A)
{
    OK(GrB_Matrix_apply(A, NULL, NULL, GrB_AINV_INT32, A, NULL));
}

static int64_t sum_on(DxB_Device device, GrB_Matrix A)
{
    int64_t sum = 0;
    use_device(device);
    OK(GrB_Matrix_reduce_INT64(&sum, NULL, GrB_PLUS_MONOID_INT64, A, NULL));
    use_device(DxB_DEVICE_GPU);
    return sum;
}

Test(residency, data_crosses_once_and_only_when_asked_for)
{
    GrB_Matrix A = graph();
    const int64_t sum = sum_on(DxB_DEVICE_CPU, A);
    EQUAL(counter(DxB_BYTES_UPLOADED), 0);

    negate(A);
    const int64_t uploaded = counter(DxB_BYTES_UPLOADED);
    cr_assert(uploaded > 0);
    negate(A);
    negate(A);
    OK(GrB_Matrix_wait(A, GrB_MATERIALIZE));
    EQUAL(sum_on(DxB_DEVICE_GPU, A), -sum);
    EQUAL(counter(DxB_BYTES_DOWNLOADED), 0);

    EQUAL(sum_on(DxB_DEVICE_CPU, A), -sum);
    EQUAL(sum_on(DxB_DEVICE_GPU, A), -sum);
    EQUAL(sum_on(DxB_DEVICE_CPU, A), -sum);
    EQUAL(counter(DxB_BYTES_DOWNLOADED), matrix_count(A) * sizeof(int32_t));
    EQUAL(counter(DxB_BYTES_UPLOADED), uploaded);

    OK(GrB_Matrix_free(&A));
    EQUAL(counter(DxB_DEVICE_BYTES), 0);
}

Test(residency, a_cap_evicts_sole_copies_without_losing_them)
{
    enum { COUNT = 8, CAP = 128 << 10 }; /* a matrix takes 36 kB */
    GrB_Matrix matrices[COUNT];
    int64_t sums[COUNT];
    OK(DxB_Option_set(DxB_DEVICE_MEMORY, CAP));
    for (int k = 0; k < COUNT; k++) {
        matrices[k] = graph();
        sums[k] = sum_on(DxB_DEVICE_CPU, matrices[k]);
        negate(matrices[k]);
    }
    for (int k = 0; k < COUNT; k++) {
        EQUAL(sum_on(DxB_DEVICE_GPU, matrices[k]), -sums[k]);
        OK(GrB_Matrix_free(&matrices[k]));
    }
    cr_assert(counter(DxB_EVICTIONS) > 0);
    cr_assert(counter(DxB_DEVICE_BYTES_PEAK) <= CAP);
    EQUAL(counter(DxB_DECLINES), 0);
}

Test(residency, a_fault_is_reported_by_every_later_call)
{
    GrB_Matrix A = graph();
    int64_t sum = 0;
    stand_in_break();
    FAILS_SAYING(GrB_PANIC, "the stand-in was broken",
                 GrB_Matrix_reduce_INT64(&sum, NULL, GrB_PLUS_MONOID_INT64, A, NULL));
    FAILS_SAYING(GrB_PANIC, "the stand-in was broken",
                 GrB_Matrix_apply(A, NULL, NULL, GrB_AINV_INT32, A, NULL));
    cr_assert(sum_on(DxB_DEVICE_CPU, A) > 0);
    OK(GrB_Matrix_free(&A));
}

Test(residency, an_error_that_leaves_the_device_usable_fails_only_its_own_call)
{
    GrB_Matrix A = graph();
    int64_t sum = 0;
    stand_in_refuse_launches(1);
    FAILS_SAYING(GrB_PANIC, "refused a launch",
                 GrB_Matrix_reduce_INT64(&sum, NULL, GrB_PLUS_MONOID_INT64, A, NULL));
    const int64_t launches = counter(DxB_KERNEL_LAUNCHES);
    EQUAL(sum_on(DxB_DEVICE_GPU, A), sum_on(DxB_DEVICE_CPU, A));
    cr_assert_gt(counter(DxB_KERNEL_LAUNCHES), launches);
    OK(GrB_Matrix_free(&A));
    EQUAL(stand_in_context_depth(), 0);
}

static void twice(void *z, const void *x)
{
    *(int32_t *)z = 2 * *(const int32_t *)x;
}

Test(residency, c_that_does_not_compile_for_the_device_runs_on_the_cpu)
{
    GrB_Matrix A = graph();
    GrB_UnaryOp op = NULL;
    const int64_t sum = sum_on(DxB_DEVICE_CPU, A);
    OK(GxB_UnaryOp_new(&op, twice, GrB_INT32, GrB_INT32, "twice",
                       "void twice(int32_t *z, const int32_t *x) { int new = 2; *z = new * *x; }"));
    for (int round = 1; round <= 2; round++) {
        OK(GrB_Matrix_apply(A, NULL, NULL, op, A, NULL));
        EQUAL(counter(DxB_DECLINES), round);
    }
    EQUAL(sum_on(DxB_DEVICE_CPU, A), 4 * sum);
    OK(GrB_Matrix_free(&A));
    OK(GrB_UnaryOp_free(&op));
}

Test(residency, closing_frees_the_device_and_keeps_the_objects)
{
    GrB_Matrix A = graph();
    const int64_t sum = sum_on(DxB_DEVICE_CPU, A);
    negate(A);
    dio_close_backends();
    EQUAL(stand_in_block_count(), 0);
    EQUAL(sum_on(DxB_DEVICE_GPU, A), -sum);
    OK(GrB_Matrix_free(&A));
}

/* What attaching an iterator of SuiteSparse 9's interface does, under the object's lock. */
static void *attach_an_iterator(void *A)
{
    return dio_widen_indices(A) == GrB_SUCCESS ? A : NULL;
}

/* This thread stands for one that is in the middle of a call on the GPU. */
Test(residency, a_call_goes_on_while_an_iterator_waits_for_the_device, .timeout = 120)
{
    GrB_Matrix A = graph(), T = NULL, C = NULL;
    pthread_t thread;
    void *attached = NULL;
    OK(GrB_Matrix_new(&T, GrB_INT32, SIDE, SIDE));
    OK(GrB_Matrix_new(&C, GrB_INT32, SIDE, SIDE));
    OK(GrB_transpose(T, NULL, NULL, A, NULL));

    dio_device_lock();
    EQUAL(pthread_create(&thread, NULL, attach_an_iterator, T), 0);
    while (pthread_mutex_trylock(&T->lock) == 0) {
        pthread_mutex_unlock(&T->lock);
        sched_yield();
    }
    OK(GrB_transpose(C, NULL, NULL, T, NULL));
    dio_device_unlock();
    EQUAL(pthread_join(thread, &attached), 0);
    cr_assert_not_null(attached);
    assert_same(C, A);
    GrB_free(&A), GrB_free(&T), GrB_free(&C);
}
