/* Starting and ending the library, and the DxB_ options. */
#include "support/support.h"

#include <stdlib.h>

void GB_Global_GrB_init_called_set(bool called);
#include <string.h>

Test(library, calls_before_init_panic)
{
    GrB_Matrix A = NULL;
    unsigned version = 0, subversion = 0;
    FAILS_SAYING(GrB_PANIC, "GrB_init", GrB_Matrix_new(&A, GrB_FP64, 1, 1));
    FAILS_SAYING(GrB_PANIC, "GrB_init", GrB_transpose(A, NULL, NULL, A, NULL));
    FAILS_SAYING(GrB_PANIC, "GrB_init", GrB_set(GrB_GLOBAL, 1, GxB_NTHREADS));
    OK(GrB_getVersion(&version, &subversion));
    EQUAL(10 * version + subversion, 21);
}

Test(library, a_failed_init_can_be_repeated)
{
    int32_t mode = -1;
    FAILS_SAYING(GrB_INVALID_VALUE, "the mode 42", GrB_init((GrB_Mode)42));
    FAILS_SAYING(GrB_NULL_POINTER, "to free", GxB_init(GrB_BLOCKING, malloc, NULL, NULL, NULL));
    setenv("DIOID_DEVICE", "tpu", 1);
    FAILS_SAYING(GrB_INVALID_VALUE, "DIOID_DEVICE is \"tpu\"", GrB_init(GrB_BLOCKING));
    unsetenv("DIOID_DEVICE");

    OK(GrB_init(GrB_BLOCKING));
    OK(GrB_get(GrB_GLOBAL, &mode, GrB_BLOCKING_MODE));
    EQUAL(mode, GrB_BLOCKING);
    RETURNS(GrB_INVALID_VALUE, GrB_init(GrB_BLOCKING));
    OK(GrB_finalize());
}

Test(library, demanding_a_gpu_succeeds_only_if_there_is_one)
{
    const char *reason = NULL;
    int64_t device = -1;
    unsetenv("DIOID_DEVICE");
    start_library();
    const bool usable = DxB_Device_describe(&reason) == GrB_SUCCESS;
    char *words = strdup(reason);
    if (!usable)
        FAILS_SAYING(GrB_NOT_IMPLEMENTED, words, DxB_Option_set(DxB_DEVICE, DxB_DEVICE_GPU));
    OK(DxB_Option_get(&device, DxB_DEVICE));
    EQUAL(device, DxB_DEVICE_AUTO);
    stop_library();

    GB_Global_GrB_init_called_set(false);
    setenv("DIOID_DEVICE", "gpu", 1);
    if (usable)
        OK(GrB_init(GrB_NONBLOCKING));
    else
        FAILS_SAYING(GrB_NOT_IMPLEMENTED, words, GrB_init(GrB_NONBLOCKING));
    free(words);
    stop_library();
}

static void leave_state_behind(void)
{
    GrB_Matrix A = matrix_of(GrB_FP64, "1 . .; . . 2; . 3 .");
    GrB_Vector v = vector_of(GrB_FP64, ". 1 .");
    OK(GrB_vxm(v, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, v, A, NULL));
    OK(GrB_set(GrB_GLOBAL, "-O2", GxB_JIT_C_COMPILER_FLAGS));
    RETURNS(GrB_INVALID_INDEX, GrB_Vector_removeElement(v, 3));
    OK(GrB_free(&A));
    OK(GrB_free(&v));
}

Test(library, finalize_gives_every_block_back)
{
    start_counted_library();
    leave_state_behind();
    stop_counted_library();
}

Test(library, starting_again_gives_blocks_back_to_the_old_allocator)
{
    start_counted_library();
    leave_state_behind();
    GB_Global_GrB_init_called_set(false);
    start_library();
    stop_counted_library();
}

LIBRARY_SUITE(device_options);

Test(device_options, are_checked_and_read_back)
{
    int64_t value = -1;
    OK(DxB_Option_set(DxB_DEVICE_MEMORY, 1 << 30));
    FAILS_SAYING(GrB_INVALID_VALUE, "DxB_DEVICE_MEMORY cannot be -1",
                 DxB_Option_set(DxB_DEVICE_MEMORY, -1));
    FAILS_SAYING(GrB_INVALID_VALUE, "DxB_DEVICE cannot be 3", DxB_Option_set(DxB_DEVICE, 3));
    FAILS_SAYING(GrB_INVALID_VALUE, "no option 99", DxB_Option_get(&value, (DxB_Option)99));
    FAILS_SAYING(GrB_INVALID_VALUE, "no counter 99", DxB_Counter_get(&value, (DxB_Counter)99));
    OK(DxB_Option_get(&value, DxB_DEVICE_MEMORY));
    EQUAL(value, 1 << 30);
    OK(DxB_Option_set(DxB_REPEATABLE, 1));
    OK(DxB_Option_get(&value, DxB_REPEATABLE));
    EQUAL(value, 1);
}

Test(device_options, an_operation_is_counted_on_its_side)
{
    use_device(DxB_DEVICE_CPU);
    GrB_Matrix A = matrix_of(GrB_FP64, "1 2; . 3");
    const int64_t on_cpu = counter(DxB_CPU_CALLS), on_gpu = counter(DxB_GPU_CALLS);
    OK(GrB_transpose(A, NULL, NULL, A, NULL));
    EQUAL(counter(DxB_CPU_CALLS), on_cpu + 1);
    EQUAL(counter(DxB_GPU_CALLS), on_gpu);
    OK(GrB_free(&A));
}
