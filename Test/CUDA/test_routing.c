/* Automatic routing, seen through the counters. */
#include "device.h"

#include "core/device.h"

enum { LENGTH = 1 << 18 };

static void start_automatic(void)
{
    start_on_stand_in();
    use_device(DxB_DEVICE_AUTO);
    OK(GxB_Global_Option_set_INT32(GxB_NTHREADS, 1));
    dio_compile_allowance = 1e6f;
}

TestSuite(routing, .init = start_automatic, .fini = stop_library);

/* 0, 1, 2, ..., on the host. */
static GrB_Vector counting(GrB_Type type, GrB_Index length)
{
    GrB_Vector v = NULL;
    use_device(DxB_DEVICE_CPU);
    OK(GrB_Vector_new(&v, type, length));
    OK(GrB_assign(v, NULL, NULL, 0, GrB_ALL, length, NULL));
    OK(GrB_Vector_apply_IndexOp_INT64(v, NULL, NULL, GrB_ROWINDEX_INT64, v, 0, NULL));
    use_device(DxB_DEVICE_AUTO);
    return v;
}

Test(routing, small_calls_stay_on_the_cpu)
{
    GrB_Vector v = counting(GrB_INT64, 100);
    for (int call = 0; call < 1000; call++)
        EQUAL(vector_sum(v), 4950);
    EQUAL(counter(DxB_GPU_CALLS), 0);
    OK(GrB_free(&v));
}

Test(routing, an_operand_goes_up_once_and_only_when_reuse_has_paid_for_it)
{
    OK(GxB_Global_Option_set_INT32(GxB_NTHREADS, 16));
    GrB_Vector v = counting(GrB_INT64, 8 * (GrB_Index)LENGTH);
    const int64_t sum = vector_sum(v);
    EQUAL(counter(DxB_BYTES_UPLOADED), 0);
    for (int call = 0; call < 8; call++)
        EQUAL(vector_sum(v), sum);
    cr_assert_gt(counter(DxB_GPU_CALLS), 0);
    EQUAL(counter(DxB_BYTES_UPLOADED), 8 * LENGTH * sizeof(int64_t));
    EQUAL(vector_at(v, 5), 5);
    EQUAL(counter(DxB_BYTES_DOWNLOADED), 0);
    OK(GrB_free(&v));
}

Test(routing, small_writes_between_large_reads_do_not_send_a_vector_to_and_fro)
{
    enum { ROUNDS = 60 };
    GrB_Vector v = counting(GrB_INT64, LENGTH), few = NULL;
    OK(GrB_Vector_new(&few, GrB_INT64, LENGTH));
    OK(GrB_Vector_setElement_INT64(few, 1, 77));
    const int64_t sum = (int64_t)LENGTH * (LENGTH - 1) / 2;
    for (int round = 0; round < ROUNDS; round++) {
        EQUAL(vector_sum(v), sum + round);
        OK(GrB_assign(v, NULL, GrB_PLUS_INT64, few, GrB_ALL, LENGTH, NULL));
    }
    cr_assert_geq(counter(DxB_GPU_CALLS), ROUNDS);
    cr_assert_lt(counter(DxB_BYTES_UPLOADED) + counter(DxB_BYTES_DOWNLOADED),
                 4 * LENGTH * (int64_t)sizeof(int64_t));
    OK(GrB_free(&v));
    OK(GrB_free(&few));
}

Test(routing, a_kernel_is_not_compiled_until_that_has_paid)
{
    setenv("DIOID_CACHE_DIR", "/dev/null/none", true);
    GrB_Vector v = counting(GrB_INT64, LENGTH);
    const int64_t sum = (int64_t)LENGTH * (LENGTH - 1) / 2;
    dio_compile_allowance = -1e6f;
    for (int call = 0; call < 8; call++)
        EQUAL(vector_sum(v), sum);
    cr_assert_gt(counter(DxB_DECLINES), 0);
    EQUAL(counter(DxB_KERNEL_COMPILES), 0);

    dio_compile_allowance = 1;
    EQUAL(vector_sum(v), sum);
    EQUAL(counter(DxB_KERNEL_COMPILES), 1);
    EQUAL(counter(DxB_GPU_CALLS), 1);
    OK(GrB_free(&v));
}
