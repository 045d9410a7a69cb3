/* Random matrices. Test/bench/test_generate.c checks the degrees of each kind. */
#include "toolbox/sides.h"

LIBRARY_SUITE(random);

static GrB_Matrix drawn(DxB_RandomOptions options)
{
    GrB_Matrix A = NULL;
    OK(DxB_Matrix_random(&A, GrB_FP64, &options));
    return A;
}

static DxB_RandomOptions graph(DxB_RandomKind kind, bool undirected)
{
    return (DxB_RandomOptions){.kind = kind,
                               .undirected = undirected,
                               .seed = 7,
                               .nrows = 512,
                               .ncols = 512,
                               .edges = 3000,
                               .heaviest = undirected ? 255 : 0,
                               .grid_width = 30,
                               .grid_gaps = 0.1};
}

Test(random, a_seed_gives_the_same_matrix_on_either_side)
{
    for (int k = 0; k < 6; k++) {
        use_device(DxB_DEVICE_CPU);
        GrB_Matrix A = drawn(graph((DxB_RandomKind)(k / 2), k % 2));
        use_gpu_or_skip();
        const int64_t calls = counter(DxB_GPU_CALLS);
        GrB_Matrix B = drawn(graph((DxB_RandomKind)(k / 2), k % 2));
        EQUAL(counter(DxB_GPU_CALLS), calls + 1);
        use_device(DxB_DEVICE_CPU);
        check_same(A, B);
    }
}

ON_BOTH_SIDES(random, the_listed_edges_make_the_matrix)
{
    const DxB_RandomOptions options = graph(DxB_RANDOM_RMAT, true);
    DxB_Arrays edges;
    OK(DxB_Arrays_random(&edges, GrB_FP64, &options));
    GrB_Matrix A = drawn(options), turned = blank(512, 512);
    cr_assert_gt(vector_count(edges.rows), matrix_count(A));
    check_same(imported(edges, GrB_MAX_FP64), A);
    OK(GrB_transpose(turned, NULL, NULL, A, NULL));
    check_same(turned, A);
}

ON_BOTH_SIDES(random, options_shape_the_matrix)
{
    MATRIX_IS(drawn((DxB_RandomOptions){
                  .kind = DxB_RANDOM_GRID, .nrows = 5, .ncols = 5, .heaviest = 1, .grid_width = 3}),
              ". 1 . 1 .; . . 1 . 1; . . . . .; . . . . 1; . . . . .");
    MATRIX_IS(drawn((DxB_RandomOptions){.nrows = 2, .ncols = 3, .edges = 200, .heaviest = 1}),
              "1 1 1; 1 1 1");
    DxB_RandomOptions options = graph(DxB_RANDOM_RMAT, false);
    options.quadrants[1] = 1;
    EQUAL(matrix_count(drawn(options)), 1);

    double least, most, sum;
    GrB_Matrix A = drawn(graph(DxB_RANDOM_UNIFORM, false));
    OK(GrB_reduce(&least, NULL, GrB_MIN_MONOID_FP64, A, NULL));
    OK(GrB_reduce(&most, NULL, GrB_MAX_MONOID_FP64, A, NULL));
    OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_FP64, A, NULL));
    cr_assert(least > 0 && least < 0.01 && most > 0.99 && most <= 1);
    cr_assert_float_eq(sum / (double)matrix_count(A), 0.5, 0.03);
}

Test(random, bad_options_are_refused)
{
    GrB_Matrix A = NULL;
    DxB_RandomOptions options = {.kind = DxB_RANDOM_RMAT, .nrows = 6, .ncols = 4};
    FAILS_SAYING(GrB_DIMENSION_MISMATCH, "square", DxB_Matrix_random(&A, GrB_FP32, &options));
    options.ncols = 6;
    FAILS_SAYING(GrB_INVALID_VALUE, "power of two", DxB_Matrix_random(&A, GrB_FP32, &options));
    options.kind = DxB_RANDOM_GRID;
    FAILS_SAYING(GrB_INVALID_VALUE, "grid_width", DxB_Matrix_random(&A, GrB_FP32, &options));
    options = graph(DxB_RANDOM_RMAT, false);
    options.quadrants[2] = -1;
    FAILS_SAYING(GrB_INVALID_VALUE, "odds", DxB_Matrix_random(&A, GrB_FP32, &options));
    cr_assert_null(A);
}
