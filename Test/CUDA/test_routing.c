/* Automatic routing, seen through the counters. */
#include "device.h"

#include "plan/pace.h"

#include <semaphore.h>
#include <stdlib.h>
#include <string.h>

enum { LENGTH = 1 << 18, SHORT = 1 << 11 };

/* What the clock says that each call takes. */
static double call_seconds[2];

static double scripted_clock(void)
{
    static double now;
    static int readings;
    static int64_t launches;
    if (readings++ % 2 == 1)
        now += call_seconds[counter(DxB_KERNEL_LAUNCHES) > launches];
    else
        now += 1;
    launches = counter(DxB_KERNEL_LAUNCHES);
    return now;
}

static void start_automatic(void)
{
    dio_pace_clock = scripted_clock;
    start_on_stand_in();
    use_device(DxB_DEVICE_AUTO);
    OK(GxB_Global_Option_set_INT32(GxB_NTHREADS, 1));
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

Test(routing, calls_that_take_the_cpu_longer_than_estimated_move_to_the_gpu)
{
    GrB_Vector v = counting(GrB_INT64, SHORT);
    for (int call = 0; call < 20; call++)
        (void)vector_sum(v);
    EQUAL(counter(DxB_GPU_CALLS), 0);
    call_seconds[DIO_HOST] = 1e-3;
    for (int call = 0; call < 20; call++)
        EQUAL(vector_sum(v), SHORT * (SHORT - 1) / 2);
    cr_assert_geq(counter(DxB_GPU_CALLS), 10);
    OK(GrB_free(&v));
}

Test(routing, calls_that_take_the_gpu_longer_than_the_cpu_come_back)
{
    GrB_Vector v = counting(GrB_INT64, LENGTH / 8);
    call_seconds[DIO_DEVICE] = 1e-2;
    for (int call = 0; call < 20; call++)
        (void)vector_sum(v);
    const int64_t tried = counter(DxB_GPU_CALLS);
    cr_assert_gt(tried, 0);
    for (int call = 0; call < 20; call++)
        (void)vector_sum(v);
    EQUAL(counter(DxB_GPU_CALLS), tried);
    OK(GrB_free(&v));
}

/* Entries 0, 1, 2, ... at every 64th place, on that side alone. */
static GrB_Vector thin(GrB_Index count, int side)
{
    GrB_Vector v = NULL;
    use_device(DxB_DEVICE_CPU);
    OK(GrB_Vector_new(&v, GrB_INT64, 64 * count));
    for (GrB_Index k = 0; k < count; k++)
        OK(GrB_Vector_setElement_INT64(v, (int64_t)k, 64 * k));
    OK(GrB_wait(v, GrB_MATERIALIZE));
    use_device(side);
    OK(GrB_select(v, NULL, NULL, GrB_VALUEGE_INT64, v, 0, NULL));
    use_device(DxB_DEVICE_AUTO);
    return v;
}

/* Returns how many of the rounds ran on the GPU. */
static int64_t drop_and_count(GrB_Vector v, int rounds)
{
    const int64_t count = vector_count(v), before = counter(DxB_GPU_CALLS);
    for (int round = 0; round < rounds; round++) {
        OK(GrB_select(v, NULL, NULL, GrB_VALUEGT_INT64, v, round, NULL));
        EQUAL(vector_count(v), count - round - 1);
    }
    OK(GrB_free(&v));
    return counter(DxB_GPU_CALLS) - before;
}

Test(routing, a_fused_loop_stays_while_its_work_outweighs_its_waits)
{
    EQUAL(drop_and_count(thin(SHORT, DxB_DEVICE_GPU), 100), 100);
}

Test(routing, a_fused_loop_that_mostly_waits_comes_back)
{
    const int64_t on_gpu = drop_and_count(thin(120, DxB_DEVICE_GPU), 100);
    cr_assert(on_gpu > 0 && on_gpu < 50, "%d", (int)on_gpu);
}

/* The CPU's 13 us are less than a call of its own takes the GPU. */
Test(routing, a_loop_moves_to_the_gpu_for_what_fusion_will_gain)
{
    (void)the_gpu();
    call_seconds[DIO_HOST] = 13e-6;
    cr_assert_gt(drop_and_count(thin(SHORT, DxB_DEVICE_CPU), 150), 50);
}

/* ---- Racing ---- */

/* The clock stands still for so many readings, and then leaps ahead. */
static _Atomic int still_readings;

static double leaping_clock(void)
{
    return still_readings-- > 0 ? 0 : 100;
}

static GrB_Matrix square_of(GrB_Matrix A, GrB_Index n, bool masked, DxB_Device device)
{
    GrB_Matrix C = NULL;
    use_device(device);
    OK(GrB_Matrix_new(&C, GrB_INT32, n, n));
    OK(GrB_mxm(C, masked ? A : NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, A,
               masked ? GrB_DESC_ST1 : NULL));
    return C;
}

/* The square is too little work for the GPU by any estimate. The CPU computes it afterwards too,
 * with the workspaces that the race has left. */
static int64_t gpu_calls_for_square(int readings, bool masked)
{
    enum { N = 60, SPREADING = 40, SIZE = N * SPREADING };
    GrB_Matrix A = random_matrix(GrB_INT32, (matrix_recipe){N, N, 500, EVEN, SPREADING});
    OK(GxB_Global_Option_set_INT32(GxB_NTHREADS, 2));
    OK(GxB_Global_Option_set_FP64(GxB_CHUNK, 64));
    (void)the_gpu();
    dio_forget_paces();
    dio_pace_clock = leaping_clock;
    still_readings = readings;
    const int64_t calls = counter(DxB_GPU_CALLS);
    GrB_Matrix raced = square_of(A, SIZE, masked, DxB_DEVICE_AUTO);
    const int64_t on_gpu = counter(DxB_GPU_CALLS) - calls;
    GrB_Matrix wanted = square_of(A, SIZE, masked, DxB_DEVICE_CPU);
    assert_same(raced, wanted);
    EQUAL(counter(DxB_DECLINES), 0);
    GrB_free(&A), GrB_free(&raced), GrB_free(&wanted);
    return on_gpu;
}

Test(routing, a_product_that_is_as_quick_as_expected_stays_on_the_cpu)
{
    EQUAL(gpu_calls_for_square(INT_MAX, false), 0);
    EQUAL(gpu_calls_for_square(INT_MAX, true), 0);
}

/* The CPU has 64 shares in each pass, and an unmasked product has two passes. */
Test(routing, the_gpu_takes_over_a_product_at_whichever_share_it_drags_on)
{
    for (int readings = 2; readings < 120; readings += 13) {
        EQUAL(gpu_calls_for_square(readings, false), 1);
        EQUAL(gpu_calls_for_square(readings / 2 + 1, true), 1);
    }
}

/* ---- Starting the GPU ---- */

static sem_t may_open;

static void wait_to_open(void)
{
    sem_wait(&may_open);
}

static void start_closed(void)
{
    dio_pace_clock = scripted_clock;
    sem_init(&may_open, 0, 0);
    stand_in_use(false);
    stand_in_open_with(wait_to_open);
    start_library();
    use_device(DxB_DEVICE_AUTO);
}

TestSuite(first_sign, .init = start_closed, .fini = stop_library);

static GrB_Vector built(GrB_Index count)
{
    GrB_Vector v = NULL;
    GrB_Index *indices = malloc(count * sizeof *indices);
    cr_assert_not_null(indices);
    for (GrB_Index k = 0; k < count; k++)
        indices[k] = 2 * k;
    OK(GrB_Vector_new(&v, GrB_UINT64, 64 * count));
    OK(GrB_Vector_build_UINT64(v, indices, indices, count, NULL));
    free(indices);
    return v;
}

Test(first_sign, a_small_program_never_starts_the_gpu)
{
    GrB_Vector v = built(10000);
    for (int call = 0; call < 100; call++)
        EQUAL(vector_sum(v), 9999 * 10000);
    EQUAL(dio_gpu_state(), DIO_GPU_CLOSED);
    OK(GrB_free(&v));
}

Test(first_sign, a_large_build_starts_the_gpu_and_does_not_wait_for_it)
{
    GrB_Vector v = built(1 << 20);
    EQUAL(dio_gpu_state(), DIO_GPU_STARTING);
    const char *line = capture_trace();
    (void)vector_sum(v);
    cr_assert_not_null(strstr(line, "on cpu"), "%s", line);
    EQUAL(dio_gpu_state(), DIO_GPU_STARTING);
    sem_post(&may_open);
    OK(GrB_free(&v));
}

Test(first_sign, many_modest_calls_start_the_gpu_in_the_end)
{
    GrB_Vector v = built(100000);
    call_seconds[DIO_HOST] = 5e-3;
    for (int call = 0; call < 30; call++)
        (void)vector_sum(v);
    EQUAL(dio_gpu_state(), DIO_GPU_STARTING);
    sem_post(&may_open);
    OK(GrB_free(&v));
}
