/* The driver needs memory of its own to load or launch a kernel, and may find none in the middle of
 * a product that is being added to its output. */
#include "device.h"

#include "runtime/driver.h"

#include <string.h>

enum { ROWS = 2, SIDE = 80 };

static const dio_driver_table *inner;
static dio_driver_table refusing;
static const char *refused;
static void *refused_code;
static int launches_allowed;

static GrB_Info refuse_to_load(dio_gpu *gpu, void **kernel, void *module, const char *name)
{
    if (strcmp(name, refused) == 0)
        return DIO_FAIL(GrB_OUT_OF_MEMORY, "no room to load it");
    return inner->find_kernel(gpu, kernel, module, name);
}

static GrB_Info load_and_note(dio_gpu *gpu, void **kernel, void *module, const char *name)
{
    DIO_CHECK(inner->find_kernel(gpu, kernel, module, name));
    if (strcmp(name, refused) == 0)
        refused_code = *kernel;
    return GrB_SUCCESS;
}

static GrB_Info refuse_to_launch(dio_gpu *gpu, void *kernel, const dio_launch *launch)
{
    if (kernel == refused_code && launches_allowed-- == 0)
        return DIO_FAIL(GrB_OUT_OF_MEMORY, "no room to launch it");
    return inner->launch(gpu, kernel, launch);
}

static void start_refusing(void)
{
    start_on_any_device();
    inner = dio_driver;
    refusing = *inner;
    dio_driver = &refusing;
}

TestSuite(driver_memory, .init = start_refusing, .fini = stop_library);

static GrB_Matrix ones(GrB_Index row_count, int32_t sparsity)
{
    GrB_Matrix A = NULL;
    OK(GrB_Matrix_new(&A, GrB_FP32, row_count, SIDE));
    OK(GxB_Matrix_Option_set(A, GxB_SPARSITY_CONTROL, sparsity));
    OK(GrB_assign(A, NULL, NULL, 1, GrB_ALL, row_count, GrB_ALL, SIDE, NULL));
    OK(GrB_Matrix_setElement_FP32(A, 0, 0, 0)); /* not iso */
    OK(GrB_Matrix_setElement_FP32(A, 1, 0, 0));
    OK(GrB_Matrix_wait(A, GrB_MATERIALIZE));
    return A;
}

/* C += U * A', all of ones. It must be added once, by the CPU. */
static void add_product(void)
{
    GrB_Matrix C = ones(ROWS, GxB_FULL), U = ones(ROWS, GxB_FULL), A = ones(SIDE, GxB_SPARSE);
    const int64_t declines = counter(DxB_DECLINES);
    OK(GrB_mxm(C, NULL, GrB_PLUS_FP32, GrB_PLUS_TIMES_SEMIRING_FP32, U, A, GrB_DESC_T1));
    EQUAL(matrix_sum(C), (int64_t)ROWS * SIDE * (SIDE + 1));
    EQUAL(counter(DxB_DECLINES), declines + 1);
    OK(GrB_free(&C));
    OK(GrB_free(&U));
    OK(GrB_free(&A));
}

static void refuse_launch(const char *kernel, int after)
{
    refused = kernel;
    launches_allowed = after;
    refusing.find_kernel = load_and_note;
    refusing.launch = refuse_to_launch;
}

Test(driver_memory, a_later_kernel_that_cannot_load_leaves_the_product_to_the_cpu)
{
    refused = "pull_heads";
    refusing.find_kernel = refuse_to_load;
    add_product();
}

Test(driver_memory, a_first_launch_that_is_refused_leaves_the_product_to_the_cpu)
{
    refuse_launch("pull_tiles", 0);
    add_product();
}

Test(driver_memory, a_launch_that_is_refused_within_a_row_leaves_the_product_to_the_cpu)
{
    refuse_launch("pull_heads", 0);
    add_product();
}

Test(driver_memory, a_launch_that_is_refused_in_a_later_row_leaves_the_product_to_the_cpu)
{
    refuse_launch("pull_tiles", 1);
    add_product();
}
