/* Every kernel file runs in both kinds, and NVRTC accepts it, so a new one needs a call here that
 * uses it. The other suites and the random driver, under DIOID_STAND_IN=nvrtc, put it through the
 * variants that real calls choose. */
#include "device.h"

#include "core/options.h"
#include "dioid_toolbox.h"
#include "runtime/driver.h"
#include "runtime/kernel_files.h"

#include <stdio.h>
#include <string.h>

static const dio_driver_table *inner;
static dio_driver_table watching;
static bool compiled[256];

static GrB_Info note_and_compile(dio_image *image, const char *source,
                                 const _Atomic bool *called_off)
{
    for (int k = 0; dio_kernel_files[k].name; k++) {
        char mark[128];
        snprintf(mark, sizeof mark, "\"%s\"\n", dio_kernel_files[k].name);
        compiled[k] |= strstr(source, mark) != NULL;
    }
    return inner->compile(image, source, called_off);
}

static void start_watching(void)
{
    setenv("DIOID_CACHE_DIR", "/dev/null", true);
    start_on_any_device();
    dio_gpu_close();
    inner = dio_driver;
    watching = *inner;
    watching.compile = note_and_compile;
    watching.runs_prebuilt_code = false;
    dio_driver = &watching;
    use_device(DxB_DEVICE_GPU);
}

TestSuite(kernel_files, .fini = stop_library);

enum { SIDE = 600 };

static GrB_Matrix empty(GrB_Index row_count, GrB_Index column_count)
{
    static GrB_Matrix C;
    OK(GrB_Matrix_free(&C));
    if (row_count > 0)
        OK(GrB_Matrix_new(&C, GrB_FP32, row_count, column_count));
    return C;
}

static void move_entries(GrB_Matrix A, GrB_Matrix dense)
{
    const GrB_Index some[] = {3, 1, 3}, rising[] = {0, 2, 5}, backwards[] = {SIDE - 1, 0, 1};
    const float values[] = {1, 2, 3};
    GrB_Matrix C = empty(4, 4), large = NULL;
    OK(GrB_Matrix_build_FP32(C, some, some, values, 3, GrB_PLUS_FP32));
    OK(GrB_Matrix_new(&large, GrB_FP32, 16, 16));
    OK(GrB_Matrix_kronecker_BinaryOp(large, NULL, NULL, GrB_TIMES_FP32, C, C, NULL));
    OK(GrB_Matrix_extract(empty(3, 3), NULL, NULL, dense, some, 3, some, 3, NULL));
    OK(GrB_Matrix_extract(empty(SIDE, SIDE), NULL, NULL, A, GrB_ALL, SIDE, backwards, GxB_BACKWARDS,
                          NULL));
    OK(GrB_Matrix_extract(C = empty(3, 3), NULL, NULL, A, some, 3, rising, 3, NULL));
    OK(GrB_Matrix_assign_FP32(C, NULL, GrB_PLUS_FP32, 1, some + 1, 1, GrB_ALL, 3, NULL));
    OK(GrB_Matrix_assign(large, NULL, GrB_PLUS_FP32, C, rising, 3, rising, 3, NULL));
    OK(GrB_transpose(empty(SIDE, SIDE), NULL, NULL, A, NULL));
    OK(GxB_Matrix_sort(empty(SIDE, SIDE), NULL, GrB_LT_FP32, A, NULL));
    OK(GrB_Matrix_free(&large));
}

static void compute_entries(GrB_Matrix A, GrB_Matrix dense)
{
    float sum = 0;
    GrB_Matrix few = random_matrix(GrB_FP32, (matrix_recipe){SIDE, SIDE, 50, EVEN, 0});
    GrB_Matrix C = empty(SIDE, SIDE);
    OK(GrB_Matrix_select_FP32(C, NULL, NULL, GrB_VALUEGT_FP32, A, 3, NULL));
    OK(GrB_Matrix_eWiseAdd_BinaryOp(C, NULL, NULL, GrB_PLUS_FP32, A, C, NULL));
    OK(GrB_Matrix_apply(dense, NULL, GrB_PLUS_FP32, GrB_AINV_FP32, A, NULL));
    OK(GrB_Matrix_assign_FP32(C, NULL, NULL, 2, GrB_ALL, SIDE, GrB_ALL, SIDE, NULL));
    OK(GrB_Matrix_setElement_FP32(C, 3, 0, 0));
    OK(GrB_Matrix_eWiseMult_BinaryOp(C, NULL, NULL, GrB_TIMES_FP32, few, C, NULL));
    OK(GrB_Matrix_reduce_FP32(&sum, NULL, GrB_PLUS_MONOID_FP32, A, NULL));
    OK(GrB_Matrix_free(&few));
}

static void multiply(GrB_Matrix A, GrB_Matrix dense)
{
    const GrB_Semiring semiring = GrB_PLUS_TIMES_SEMIRING_FP32;
    GrB_Matrix few = random_matrix(GrB_FP32, (matrix_recipe){20, SIDE, 4000, SKEWED_ROWS, 0});
    GrB_Matrix mask = random_matrix(GrB_BOOL, (matrix_recipe){SIDE, SIDE, 20, EVEN, 0});
    GrB_Vector u = NULL, w = NULL;
    OK(GrB_mxm(empty(20, SIDE), NULL, NULL, semiring, few, A, NULL));
    OK(GrB_mxm(empty(SIDE, SIDE), NULL, NULL, semiring, mask, A, NULL));
    OK(GrB_mxm(empty(20, SIDE), NULL, NULL, semiring, few, dense, NULL));
    OK(GrB_mxm(empty(SIDE, SIDE), mask, NULL, semiring, A, A, GrB_DESC_ST1));
    OK(GrB_mxm(empty(20, SIDE), NULL, NULL, GxB_PLUS_TIMES_FC64, few, A, NULL));

    OK(GrB_Vector_new(&u, GrB_FP32, SIDE));
    OK(GrB_Vector_new(&w, GrB_FP32, SIDE));
    OK(GrB_Vector_setElement_FP32(u, 2, 0));
    OK(GrB_vxm(w, NULL, NULL, semiring, u, A, NULL));
    OK(GrB_Vector_assign_FP32(u, NULL, GrB_PLUS_FP32, 1, GrB_ALL, SIDE, NULL));
    OK(GrB_mxv(w, NULL, NULL, semiring, mask, u, NULL));
    OK(GrB_Vector_free(&u));
    OK(GrB_Vector_free(&w));
    OK(GrB_Matrix_free(&few));
    OK(GrB_Matrix_free(&mask));
}

static void use_toolbox(GrB_Matrix A)
{
    const DxB_RandomOptions options = {.nrows = SIDE, .ncols = SIDE, .edges = SIDE};
    const GrB_Index every_other[] = {0, SIDE - 1, 2};
    GrB_Matrix R = NULL;
    GrB_Vector largest = NULL;
    OK(DxB_Matrix_random(&R, GrB_FP32, &options));
    OK(GrB_Matrix_extract(empty(SIDE / 2, SIDE), NULL, NULL, R, every_other, GxB_STRIDE, GrB_ALL,
                          SIDE, NULL));
    OK(DxB_Matrix_sum(empty(SIDE, SIDE), NULL, NULL, GrB_PLUS_MONOID_FP32, (GrB_Matrix[]){R, A, R},
                      3, NULL));
    OK(GrB_Vector_new(&largest, GrB_FP32, SIDE));
    OK(DxB_Matrix_argmax(largest, NULL, R, DxB_ABSENT_IGNORED, NULL));
    OK(GrB_Vector_free(&largest));
    OK(GrB_Matrix_free(&R));
}

static void handle_long_rows(void)
{
    /* Large enough to keep every multiprocessor busy. */
    const int64_t length = 40000 + 8192 * (int64_t)the_gpu()->chip.multiprocessors;
    GrB_Matrix A = random_matrix(GrB_FP32, (matrix_recipe){2, 4 * length, 2 * length, EVEN, 0});
    GrB_Matrix mask = random_matrix(GrB_BOOL, (matrix_recipe){2, 2, 1, EVEN, 0});
    OK(GrB_mxm(empty(2, 2), mask, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, A, A, GrB_DESC_ST1));
    const GrB_Index side = (GrB_Index)1 << (length < 1 << 16 ? 18 : 25); /* a part of a digit */
    OK(GrB_Matrix_resize(A, side, side));
    OK(GxB_Matrix_Option_set(A, GxB_SPARSITY_CONTROL, GxB_SPARSE));
    OK(GrB_transpose(empty(side, side), NULL, NULL, A, NULL));
    OK(GrB_transpose(empty(2, 2), NULL, NULL, mask, NULL));
    OK(GrB_Matrix_free(&A));
    OK(GrB_Matrix_free(&mask));
}

/* Columns are ranked when they outnumber the values that shared memory holds, so that shrinks. */
static void pull_often(void)
{
    enum { COLUMNS = 11000 };
    GrB_Matrix A = random_matrix(GrB_FP32, (matrix_recipe){SIDE, COLUMNS, 24 * COLUMNS, SKEWED, 0});
    GrB_Vector u = NULL, w = NULL;
    the_gpu()->chip.shared_bytes = 64 << 10;
    OK(GrB_Vector_new(&u, GrB_FP32, COLUMNS));
    OK(GrB_Vector_new(&w, GrB_FP32, SIDE));
    OK(GrB_Vector_assign_FP32(u, NULL, NULL, 1, GrB_ALL, COLUMNS, NULL));
    OK(GrB_Vector_setElement_FP32(u, 2, 0));
    for (int round = 0; round < 5; round++)
        OK(GrB_mxv(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, A, u, NULL));
    OK(GrB_Vector_free(&u));
    OK(GrB_Vector_free(&w));
    OK(GrB_Matrix_free(&A));
}

static void use_every_file(void)
{
    GrB_Matrix A = random_matrix(GrB_FP32, (matrix_recipe){SIDE, SIDE, 40000, SKEWED_ROWS, 0});
    GrB_Matrix dense = random_matrix(GrB_FP32, (matrix_recipe){SIDE, SIDE, 40000, EVEN, 0});
    OK(GxB_Matrix_Option_set(dense, GxB_SPARSITY_CONTROL, GxB_BITMAP));
    move_entries(A, dense);
    compute_entries(A, dense);
    multiply(A, dense);
    use_toolbox(A);
    handle_long_rows();
    pull_often();
    EQUAL(counter(DxB_DECLINES), 0);

    empty(0, 0);
    OK(GrB_Matrix_free(&A));
    OK(GrB_Matrix_free(&dense));
}

Test(kernel_files, every_one_compiles_as_a_special_kernel, .init = start_watching)
{
    dio_options.kernels = DIO_SPECIAL_KERNELS;
    use_every_file();
    EQUAL(counter(DxB_GENERAL_LAUNCHES), 0);
    for (const dio_kernel_file *file = dio_kernel_files; file->name; file++) {
        char word[128];
        snprintf(word, sizeof word, " %s ", file->name);
        const bool is_general =
            strstr(" general.cuh general_arguments.h formulas.cuh formulas.h tables.h codes.h "
                   "typed.cuh fused.cu fused_arguments.h fused_kinds.h phase.cuh tile.cuh ",
                   word);
        cr_expect(compiled[file - dio_kernel_files] != is_general, "%s", file->name);
    }
}

Test(kernel_files, every_one_runs_as_a_general_kernel, .init = start_on_any_device)
{
    dio_options.kernels = DIO_GENERAL_KERNELS;
    use_every_file();
    cr_assert_gt(counter(DxB_GENERAL_LAUNCHES), 0);
    OK(dio_modules_preload(the_gpu()));
    if (dio_driver->runs_prebuilt_code)
        EQUAL(counter(DxB_KERNEL_COMPILES), 0);
}
