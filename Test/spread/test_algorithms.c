/* The algorithms, unchanged, on a spread matrix; and what they cost. */
#include "algorithms/dioid_algorithms.h"
#include "spread/carriers.h"
#include "spread/ranks.h"

#include <stdlib.h>

enum { LEVELS, DISTANCES, COMPONENTS, SCORES, RESULT_COUNT };

typedef struct {
    GrB_Vector vectors[RESULT_COUNT];
    int64_t triangles;
} results;

static results run_all(GrB_Matrix A, bool undirected)
{
    const DxB_PageRankSettings settings = {GrB_FP64, 0.85, 1e-6, 100, false};
    GrB_Matrix AT = undirected ? A : NULL;
    DxB_Convergence outcome;
    results r = {0};
    GrB_Index source = 0;
    for (int64_t most = 0; most < 10; source += most < 10) {
        OK(GrB_free(&r.vectors[LEVELS]));
        OK(DxB_bfs(&r.vectors[LEVELS], NULL, A, AT, source, DxB_ANY_DEPTH));
        most = vector_count(r.vectors[LEVELS]);
    }
    OK(DxB_shortest_paths(&r.vectors[DISTANCES], A, AT, source, GrB_FP64));
    OK(DxB_pagerank(&r.vectors[SCORES], &outcome, A, AT, settings));
    cr_assert(outcome.converged);
    if (undirected) {
        OK(DxB_connected_components(&r.vectors[COMPONENTS], A));
        OK(DxB_count_triangles(&r.triangles, A));
    }
    return r;
}

static void compare_with_whole(DxB_RandomOptions recipe, DxB_Device device)
{
    GrB_Matrix A = NULL, whole = NULL;
    use_device(DxB_DEVICE_CPU);
    OK(DxB_Matrix_random(&whole, GrB_FP64, &recipe));
    results want = run_all(whole, recipe.undirected);
    use_device(device);
    OK(DxB_Matrix_random_spread(&A, GrB_FP64, &recipe));
    results got = run_all(A, recipe.undirected);
    use_device(DxB_DEVICE_CPU);

    EQUAL(got.triangles, want.triangles);
    for (int k = 0; k < SCORES; k++)
        if (want.vectors[k])
            SAME_OBJECTS(got.vectors[k], want.vectors[k]);
    GrB_Vector scores = got.vectors[SCORES];
    const uint32_t digest = digest_of((GrB_Matrix)scores);
    double error = 1;
    cr_assert(is_same_on_all_ranks(&digest, sizeof digest));
    OK(GrB_eWiseAdd(scores, NULL, NULL, GrB_MINUS_FP64, scores, want.vectors[SCORES], NULL));
    OK(GrB_apply(scores, NULL, NULL, GrB_ABS_FP64, scores, NULL));
    OK(GrB_reduce(&error, NULL, GrB_PLUS_MONOID_FP64, scores, NULL));
    cr_assert(error < 1e-12, "the scores are off by %g", error);
    for (int k = 0; k < RESULT_COUNT; k++) {
        OK(GrB_free(&got.vectors[k]));
        OK(GrB_free(&want.vectors[k]));
    }
    OK(GrB_free(&A));
    OK(GrB_free(&whole));
}

static DxB_RandomOptions grid(GrB_Index width, GrB_Index height)
{
    return (DxB_RandomOptions){DxB_RANDOM_GRID,    true,           1,
                               width * height,     width * height, .heaviest = 9,
                               .grid_width = width};
}

Test(algorithms, give_the_answers_of_a_whole_matrix)
{
    compare_with_whole(rmat(11, true), DxB_DEVICE_CPU);
    compare_with_whole(rmat(11, false), DxB_DEVICE_CPU);
    compare_with_whole(grid(12, 20), DxB_DEVICE_CPU);
}

Test(gpus, run_the_algorithms)
{
    const bool is_direct = use_gpus_or_skip();
    const int64_t calls = counter(DxB_GPU_CALLS);
    const int scale = getenv("DIOID_STAND_IN") ? 7 : 14;
    shun_shortcuts();
    compare_with_whole(rmat(scale, true), DxB_DEVICE_GPU);
    compare_with_whole(rmat(scale, false), DxB_DEVICE_GPU);
    cr_assert(counter(DxB_GPU_CALLS) > calls + 100);
    EQUAL(mpi_counter(DxB_MPI_NCCL_BYTES) > 0, is_direct);
}

static int64_t launches_for_search(GrB_Matrix A)
{
    GrB_Vector levels = NULL;
    const int64_t before = counter(DxB_KERNEL_LAUNCHES);
    OK(DxB_bfs(&levels, NULL, A, NULL, 0, DxB_ANY_DEPTH));
    const int64_t launches = counter(DxB_KERNEL_LAUNCHES) - before;
    EQUAL(vector_count(levels), 30 * 30);
    OK(GrB_free(&levels));
    return launches;
}

Test(gpus, fuse_the_calls_of_a_rank_that_is_alone)
{
    enum { LEVELS_OF_GRID = 59 };
    if (rank_count > 1)
        cr_skip_test("there are several ranks");
    use_gpus_or_skip();
    GrB_Matrix A = NULL;
    const DxB_RandomOptions recipe = grid(30, 30);
    OK(DxB_Matrix_random_spread(&A, GrB_BOOL, &recipe));
    const int64_t launches = launches_for_search(A);
    cr_assert(launches > 0 && launches < 2 * LEVELS_OF_GRID, "%lld", (long long)launches);
    compare_with_whole(rmat(7, true), DxB_DEVICE_GPU);
    compare_with_whole(rmat(7, false), DxB_DEVICE_GPU);
    OK(GrB_free(&A));
}

/* What one rank has no room for goes by the host, on all. */
Test(gpus, run_them_when_one_is_nearly_full)
{
    use_gpus_or_skip();
    shun_shortcuts();
    if (rank == rank_count - 1)
        OK(DxB_Option_set(DxB_DEVICE_MEMORY, 2000));
    compare_with_whole(rmat(7, true), DxB_DEVICE_GPU);
}

/* The second is negative only by rounding. Either takes products of matrices to tell. */
Test(algorithms, tell_a_negative_cycle_from_rounding)
{
    const char *const cycles[] = {". 1 .; . . 1; -3 . .", ". 0.3 .; . . 0.6; -0.9 . ."};
    for (int k = 0; k < 2; k++) {
        GrB_Matrix A = matrix_of(GrB_FP64, cycles[k]);
        GrB_Vector distances = NULL;
        OK(GrB_Matrix_resize(A, 40, 40));
        spread_in_place(A, 1);
        RETURNS(k == 0 ? GrB_NO_VALUE : GrB_SUCCESS,
                DxB_shortest_paths(&distances, A, NULL, 0, GrB_FP64));
        cr_assert(k == 0 || vector_count(distances) == 3);
        OK(GrB_free(&distances));
        OK(GrB_free(&A));
    }
}

/* The most that any rank sends for one level of a search, from so many of the first vertices. */
static int64_t bytes_for_level(GrB_Matrix A, GrB_Index n, GrB_Index frontier_size, bool pulls)
{
    GrB_Vector q = NULL, visited = NULL;
    OK(GrB_Vector_new(&q, GrB_INT32, n));
    for (GrB_Index k = 0; k < frontier_size; k++)
        OK(GrB_Vector_setElement(q, 1, 5 * k));
    OK(GrB_Vector_dup(&visited, q));
    int64_t bytes = -mpi_counter(DxB_MPI_BYTES_SENT);
    OK(pulls ? GrB_mxv(q, visited, NULL, GxB_ANY_SECONDI_INT32, A, q, GrB_DESC_RSC)
             : GrB_vxm(q, visited, NULL, GxB_ANY_SECONDI_INT32, q, A, GrB_DESC_RSC));
    bytes += mpi_counter(DxB_MPI_BYTES_SENT);
    cr_assert(vector_count(q) >= (int64_t)frontier_size);
    OK(GrB_free(&q));
    OK(GrB_free(&visited));
    return largest_of_ranks(bytes);
}

Test(costs, a_search_sends_bytes_by_its_frontier_and_not_by_the_graph)
{
    enum { OVERHEAD = 1000, BYTES_PER_ENTRY = 8, NEIGHBOURS = 4 };
    int64_t on_small[2][2];
    for (GrB_Index height = 400; height <= 4000; height *= 10) {
        GrB_Matrix A = NULL;
        const DxB_RandomOptions recipe = grid(64, height);
        OK(DxB_Matrix_random_spread(&A, GrB_BOOL, &recipe));
        for (int pulls = 0; pulls < 2; pulls++)
            for (int k = 0, size = 2; k < 2; k++, size = 200) {
                const int64_t bytes = bytes_for_level(A, recipe.nrows, size, pulls);
                cr_assert(bytes <=
                          (rank_count - 1) * (OVERHEAD + BYTES_PER_ENTRY * NEIGHBOURS * size));
                cr_assert(bytes >= (rank_count - 1) * BYTES_PER_ENTRY * size);
                if (height == 400)
                    on_small[pulls][k] = bytes;
                EQUAL(bytes, on_small[pulls][k]);
            }
        OK(GrB_free(&A));
    }
}
