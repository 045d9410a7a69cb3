/* Choosing the device, random matrices, and comparing the two sides. */
#include "device.h"

#include "plan/fusion.h"

#include <sched.h>
#include <string.h>

void start_on_any_device(void)
{
    if (dio_gpu_await(NULL, NULL) != GrB_SUCCESS)
        stand_in_use(true);
    start_library();
    dio_most_fused_items = 0;
    use_device(DxB_DEVICE_GPU);
    /* Tests replace the driver's table, through which this thread loads the first kernels. */
    while (dio_gpu_ready() && the_gpu()->keeper.busy)
        sched_yield();
}

void start_on_stand_in(void)
{
    stand_in_use(false);
    start_library();
    use_device(DxB_DEVICE_GPU);
}

dio_gpu *the_gpu(void)
{
    const dio_backend *backend;
    OK(dio_gpu_await(&backend, NULL));
    return dio_gpu_of(backend);
}

uint64_t random_below(uint64_t bound)
{
    static unsigned short state[3] = {1, 2, 3};
    const uint64_t high = (uint32_t)jrand48(state);
    return (high << 32 | (uint32_t)jrand48(state)) % bound;
}

/* The popular indices are scattered over the range. */
static GrB_Index random_index(GrB_Index count, bool skewed)
{
    if (!skewed)
        return random_below(count);
    const GrB_Index popular = 1 + ((count - 1) >> random_below(64 - __builtin_clzll(count)));
    return random_below(popular) * 1000003 % count;
}

GrB_Matrix random_matrix(GrB_Type type, matrix_recipe recipe)
{
    const GrB_Index spreading = recipe.spreading ? recipe.spreading : 1;
    GrB_Index *rows = calloc(2 * recipe.draws, sizeof *rows), *columns = rows + recipe.draws;
    int32_t *values = calloc(recipe.draws, sizeof *values);
    GrB_Matrix A = NULL;
    int64_t device = 0;

    for (int64_t k = 0; k < recipe.draws; k++) {
        rows[k] = spreading * random_index(recipe.row_count, recipe.skew != EVEN);
        columns[k] = spreading * random_index(recipe.column_count, recipe.skew == SKEWED);
        values[k] = 1 + (int32_t)random_below(7);
    }
    OK(DxB_Option_get(&device, DxB_DEVICE));
    use_device(DxB_DEVICE_CPU);
    OK(GrB_Matrix_new(&A, type, spreading * recipe.row_count, spreading * recipe.column_count));
    OK(GxB_Matrix_Option_set(A, GxB_SPARSITY_CONTROL, GxB_SPARSE + GxB_HYPERSPARSE));
    OK(GrB_Matrix_build_INT32(A, rows, columns, values, recipe.draws, GrB_FIRST_INT32));
    use_device((DxB_Device)device);
    free(rows);
    free(values);
    return A;
}

typedef struct {
    GrB_Index count;
    GrB_Index *rows, *columns;
    GxB_FC64_t *values;
} tuples;

static tuples tuples_of(GrB_Matrix A)
{
    const GrB_Index count = (GrB_Index)matrix_count(A);
    tuples t = {count, calloc(count + 1, sizeof *t.rows), calloc(count + 1, sizeof *t.columns),
                calloc(count + 1, sizeof *t.values)};
    OK(GxB_Matrix_extractTuples_FC64(t.rows, t.columns, t.values, &t.count, A));
    return t;
}

static void free_tuples(tuples t)
{
    free(t.rows);
    free(t.columns);
    free(t.values);
}

void assert_same(GrB_Matrix got, GrB_Matrix want)
{
    const tuples x = tuples_of(got), y = tuples_of(want);
    GrB_Index k = 0;
    while (k < x.count && k < y.count && x.rows[k] == y.rows[k] && x.columns[k] == y.columns[k] &&
           x.values[k] == y.values[k])
        k++;
    cr_assert(k == x.count && k == y.count,
              "entry %lu of %lu is (%lu, %lu) = %g, and should be (%lu, %lu) = %g of %lu", k,
              x.count, x.rows[k], x.columns[k], creal(x.values[k]), y.rows[k], y.columns[k],
              creal(y.values[k]), y.count);
    free_tuples(x);
    free_tuples(y);
}

void assert_sides_agree(GrB_Type type, GrB_Index row_count, GrB_Index column_count, operation *run,
                        const void *inputs)
{
    GrB_Matrix got = NULL, want = NULL;
    OK(GrB_Matrix_new(&got, type, row_count, column_count));
    OK(GrB_Matrix_new(&want, type, row_count, column_count));

    const int64_t calls = counter(DxB_GPU_CALLS), launches = counter(DxB_KERNEL_LAUNCHES);
    const int64_t declines = counter(DxB_DECLINES);
    use_device(DxB_DEVICE_GPU);
    run(got, inputs);
    OK(GrB_Matrix_wait(got, GrB_MATERIALIZE));
    cr_assert(counter(DxB_GPU_CALLS) > calls && counter(DxB_KERNEL_LAUNCHES) > launches);
    EQUAL(counter(DxB_DECLINES), declines);

    use_device(DxB_DEVICE_CPU);
    run(want, inputs);
    cr_assert(matrix_count(want) > 0);
    assert_same(got, want);
    use_device(DxB_DEVICE_GPU);
    OK(GrB_Matrix_free(&got));
    OK(GrB_Matrix_free(&want));
}
