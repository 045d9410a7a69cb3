/* Leiden has no one right answer, so these check what it promises, and graphs with a known best. */
#include "algorithms/algorithms.h"
#include "plain_graph.h"

#include <math.h>
#include <omp.h>
#include <string.h>

LIBRARY_SUITE(leiden);

typedef struct {
    int of[MAX_VERTICES];
    double modularity;
} partition;

static double weight_of(const plain_graph *graph, int i, int j, bool weighted)
{
    return (weighted ? graph->weight[i][j] : 1) * graph->edge[i][j] * (i == j ? 2 : 1);
}

static double plain_modularity(const plain_graph *graph, const int *of, DxB_LeidenSettings settings)
{
    double total = 0, within = 0, squares = 0, strength[MAX_VERTICES] = {0};
    for (int i = 0; i < graph->n; i++)
        for (int j = 0; j < graph->n; j++) {
            const double weight = weight_of(graph, i, j, settings.weighted);
            total += weight;
            strength[of[i]] += weight;
            within += of[i] == of[j] ? weight : 0;
        }
    for (int c = 0; c < graph->n && total > 0; c++)
        squares += pow(strength[c] / total, 2);
    return total > 0 ? within / total - settings.resolution * squares : 0;
}

/* Checks that the modularity is the partition's, and that each label is the least vertex of a
 * connected community. */
static partition find(const plain_graph *graph, DxB_LeidenSettings settings)
{
    static plain_graph within;
    partition found = {0};
    GrB_Matrix A = matrix_from(graph, false);
    GrB_Vector communities = NULL;
    OK(DxB_leiden(&communities, &found.modularity, A, settings));
    for (int v = 0; v < graph->n; v++)
        found.of[v] = (int)vector_at(communities, v);
    OK(GrB_Vector_free(&communities));
    OK(GrB_Matrix_free(&A));

    double components[MAX_VERTICES];
    within = *graph;
    for (int i = 0; i < graph->n; i++)
        for (int j = 0; j < graph->n; j++)
            within.edge[i][j] &= found.of[i] == found.of[j];
    plain_strong_components(components, &within);
    for (int v = 0; v < graph->n; v++)
        EQUAL(found.of[v], (int)components[v]);
    cr_assert_float_eq(found.modularity, plain_modularity(graph, found.of, settings),
                       1e-12 * fmax(1, settings.resolution));
    return found;
}

static void join(plain_graph *graph, int i, int j, double weight)
{
    graph->edge[i][j] = graph->edge[j][i] = true;
    graph->weight[i][j] = graph->weight[j][i] = weight;
}

enum { CLIQUES = 8, CLIQUE = 5 };

/* The first vertex of each clique is joined to the second of the next. */
static plain_graph *ring_of_cliques(double weight, double bridge)
{
    static plain_graph graph = {.n = CLIQUES * CLIQUE};
    for (int i = 0; i < graph.n; i++) {
        for (int j = i - i % CLIQUE; j < i; j++)
            join(&graph, i, j, weight);
        if (i % CLIQUE == 0)
            join(&graph, i, (i + CLIQUE + 1) % graph.n, bridge);
    }
    return &graph;
}

static void expect_groups_of(int size, const plain_graph *graph, DxB_LeidenSettings settings)
{
    const partition found = find(graph, settings);
    for (int v = 0; v < graph->n; v++)
        EQUAL(found.of[v], v - v % size);
}

Test(leiden, communities_are_connected_and_have_the_modularity_given)
{
    for (int number = 0; number < SAMPLE_COUNT; number++)
        find(sample_graph(number, false),
             (DxB_LeidenSettings){0.5 + number % 3, number, number % 2});
}

Test(leiden, the_resolution_sets_the_size_of_communities)
{
    const plain_graph *graph = ring_of_cliques(1, 1);
    expect_groups_of(graph->n, graph, (DxB_LeidenSettings){.resolution = 0});
    expect_groups_of(CLIQUE, graph, (DxB_LeidenSettings){.resolution = 1});
    expect_groups_of(1, graph, (DxB_LeidenSettings){.resolution = 1e300});
}

Test(leiden, weights_count_at_any_magnitude)
{
    const DxB_LeidenSettings weighted = {1, 1, true};
    expect_groups_of(CLIQUE, ring_of_cliques(1e300, 1e299), weighted);
    expect_groups_of(CLIQUE, ring_of_cliques(1e-300, 0), weighted);
    const partition found = find(ring_of_cliques(1, 1000), weighted);
    EQUAL(found.of[0], found.of[CLIQUE + 1]);
}

Test(leiden, loops_count_towards_modularity)
{
    plain_graph *graph = ring_of_cliques(1, 1);
    join(graph, 3, 3, 7);
    find(graph, (DxB_LeidenSettings){1, 1, true});
    find(graph, (DxB_LeidenSettings){1, 1, false});
}

/* Its best partition has 0.4198 (Brandes and others, "On modularity clustering", 2008). */
Test(leiden, the_karate_club_comes_within_a_hundredth_of_its_best)
{
    GrB_Matrix A = NULL;
    OK(DxB_Matrix_read(&A, NULL, data_path("karate.mtx"), NULL));
    for (uint64_t seed = 0; seed < 8; seed++) {
        GrB_Vector communities = NULL;
        double modularity = 0;
        OK(DxB_leiden(&communities, &modularity, A, (DxB_LeidenSettings){1, seed, false}));
        cr_assert(modularity > 0.99 * 0.4197 && modularity < 0.4198, "%g", modularity);
        OK(GrB_Vector_free(&communities));
    }
    OK(GrB_Matrix_free(&A));
}

static bool are_same(partition a, partition b)
{
    return a.modularity == b.modularity && memcmp(a.of, b.of, sizeof a.of) == 0;
}

Test(leiden, a_seed_gives_one_answer_on_any_number_of_threads)
{
    const plain_graph *graph = sample_graph(6, false);
    use_device(DxB_DEVICE_CPU);
    omp_set_num_threads(1);
    const partition found = find(graph, (DxB_LeidenSettings){1, 5, true});
    cr_assert_not(are_same(found, find(graph, (DxB_LeidenSettings){1, 6, true})));
    OK(GxB_Global_Option_set_INT32(GxB_NTHREADS, 3));
    OK(GxB_Global_Option_set_FP64(GxB_CHUNK, 100));
    cr_assert(are_same(found, find(graph, (DxB_LeidenSettings){1, 5, true})));
}

Test(leiden, the_gpu_gives_the_answer_of_the_cpu)
{
    use_gpu_or_skip();
    const plain_graph *graph = sample_graph(6, false);
    const partition found = find(graph, (DxB_LeidenSettings){1, 5, true});
    cr_assert(counter(DxB_GPU_CALLS) > 0);
    EQUAL(counter(DxB_DECLINES), 0);
    use_device(DxB_DEVICE_CPU);
    cr_assert(are_same(found, find(graph, (DxB_LeidenSettings){1, 5, true})));
}

Test(leiden, weights_and_resolutions_must_be_finite_and_not_negative)
{
    const double bad[] = {-1, INFINITY, NAN};
    for (int k = 0; k < 3; k++) {
        GrB_Matrix A = matrix_from(ring_of_cliques(1, bad[k]), false);
        GrB_Vector v = NULL;
        double modularity = 7;
        RETURNS(GrB_INVALID_VALUE,
                DxB_leiden(&v, &modularity, A, (DxB_LeidenSettings){1, 1, true}));
        RETURNS(GrB_INVALID_VALUE,
                DxB_leiden(&v, &modularity, A, (DxB_LeidenSettings){bad[k], 1, false}));
        cr_assert(!v && modularity == 7);
        OK(GrB_Matrix_free(&A));
    }
}
