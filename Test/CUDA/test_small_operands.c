/* Routing of calls whose operands are cheap to move, but not free. */
#include "device.h"
#include "plan/fusion.h"
#include "plan/pace.h"

/* A fused call costs the GPU far less, and test_routing.c has those. */
static void start_unfused(void)
{
    start_on_stand_in();
    dio_most_fused_items = 0;
}

TestSuite(small_operands, .init = start_unfused, .fini = stop_library);

/* Routing then goes by its estimates, whatever this machine and the checks around kernels take. */
static double stopped_clock(void)
{
    return 1;
}

/* A few entries, on the device alone. */
static GrB_Matrix small_result(void)
{
    GrB_Matrix A = random_matrix(GrB_INT32, (matrix_recipe){1, 100000, 200, EVEN, 0});
    use_device(DxB_DEVICE_GPU);
    OK(GrB_Matrix_select_INT32(A, NULL, NULL, GrB_VALUEGT_INT32, A, 1, NULL));
    use_device(DxB_DEVICE_AUTO);
    return A;
}

Test(small_operands, one_small_call_stays_with_them_and_a_run_of_such_calls_leaves)
{
    GrB_Matrix A = small_result();
    OK(GrB_Matrix_select_INT32(A, NULL, NULL, GrB_VALUEGT_INT32, A, 2, NULL));
    EQUAL(counter(DxB_BYTES_DOWNLOADED), 0);

    for (int least = 3; least < 6; least++)
        OK(GrB_Matrix_select_INT32(A, NULL, NULL, GrB_VALUEGT_INT32, A, least, NULL));
    const int64_t gpu_calls = counter(DxB_GPU_CALLS);
    OK(GrB_Matrix_select_INT32(A, NULL, NULL, GrB_VALUEGT_INT32, A, 6, NULL));
    EQUAL(counter(DxB_GPU_CALLS), gpu_calls);
    cr_assert(matrix_count(A) > 0);
    OK(GrB_Matrix_free(&A));
}

Test(small_operands, an_entry_assigned_to_a_small_result_is_merged_there_and_not_logged)
{
    GrB_Matrix A = small_result();
    const GrB_Index count = matrix_count(A), row = 0, column = 12345;
    use_device(DxB_DEVICE_GPU);
    OK(GrB_Matrix_assign_INT32(A, NULL, NULL, 9, &row, 1, &column, 1, NULL));
    const int64_t gpu_calls = counter(DxB_GPU_CALLS);
    EQUAL(matrix_count(A), count + 1);
    EQUAL(counter(DxB_GPU_CALLS), gpu_calls);
    OK(GrB_Matrix_free(&A));
}

Test(small_operands, a_loop_of_small_calls_takes_its_large_operand_to_the_host)
{
    enum { COLUMNS = 100000, ROUNDS = 30 };
    dio_pace_clock = stopped_clock;
    GrB_Matrix A = small_result(), large;
    use_device(DxB_DEVICE_GPU);
    OK(GrB_Matrix_new(&large, GrB_INT32, 1, COLUMNS));
    OK(GrB_Matrix_assign_INT32(large, NULL, NULL, 0, GrB_ALL, 1, GrB_ALL, COLUMNS, NULL));
    OK(GrB_Matrix_apply_IndexOp_INT32(large, NULL, NULL, GrB_COLINDEX_INT32, large, 0, NULL));
    use_device(DxB_DEVICE_AUTO);

    int64_t gpu_calls = 0;
    for (int round = 0; round < ROUNDS; round++) {
        gpu_calls = counter(DxB_GPU_CALLS);
        OK(GrB_Matrix_eWiseMult_BinaryOp(A, NULL, NULL, GrB_MAX_INT32, A, large, NULL));
        OK(GrB_Matrix_select_INT32(A, NULL, NULL, GrB_VALUEGT_INT32, A, 1000 * round, NULL));
    }
    EQUAL(counter(DxB_GPU_CALLS), gpu_calls);
    cr_assert(matrix_count(A) > 0);
    OK(GrB_Matrix_free(&A));
    OK(GrB_Matrix_free(&large));
}
