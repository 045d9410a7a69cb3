/* Each algorithm against a serial verifier, on the CPU and wholly on the GPU. */
#include "algorithms/algorithms.h"
#include "plain_graph.h"

#include <math.h>

LIBRARY_SUITE(algorithms);

/* A check of one algorithm on one graph. AT is null or the transpose. */
typedef void check(const plain_graph *graph, GrB_Matrix A, GrB_Matrix AT);

static void on_samples(check *run, bool directed)
{
    for (int number = 0; number < SAMPLE_COUNT; number++) {
        const plain_graph *graph = sample_graph(number, directed);
        GrB_Matrix A = matrix_from(graph, false), AT = matrix_from(graph, true);
        run(graph, A, NULL);
        if (directed)
            run(graph, A, AT);
        OK(GrB_Matrix_free(&A));
        OK(GrB_Matrix_free(&AT));
    }
}

/* Consumes v. An infinite value stands for no entry. */
static void expect_near(GrB_Vector v, const double *want, int n, double tolerance)
{
    for (int i = 0; i < n; i++) {
        double got = INFINITY;
        RETURNS(isinf(want[i]) ? GrB_NO_VALUE : GrB_SUCCESS,
                GrB_Vector_extractElement_FP64(&got, v, i));
        cr_assert(got == want[i] || fabs(got - want[i]) <= tolerance * want[i],
                  "vertex %d of %d has %.17g, not %.17g", i, n, got, want[i]);
    }
    OK(GrB_Vector_free(&v));
}

static void check_bfs(const plain_graph *graph, GrB_Matrix A, GrB_Matrix AT)
{
    const int source = 69 % graph->n;
    int want[MAX_VERTICES];
    GrB_Vector levels = NULL, parents = NULL;
    plain_levels(want, graph, source);
    OK(bfs_levels(&levels, A, AT, source));
    OK(bfs_parents(&parents, A, AT, source));
    for (int v = 0; v < graph->n; v++) {
        const int64_t parent = vector_at(parents, v);
        EQUAL(vector_at(levels, v), want[v] == UNREACHED ? NO_ENTRY : want[v]);
        if (want[v] <= 0)
            EQUAL(parent, v == source ? source : NO_ENTRY);
        else
            cr_assert(parent >= 0 && graph->edge[parent][v] && want[parent] == want[v] - 1);
    }
    OK(GrB_Vector_free(&levels));
    OK(GrB_Vector_free(&parents));
}

static void check_pagerank(const plain_graph *graph, GrB_Matrix A, GrB_Matrix AT)
{
    for (int weighted = 0; weighted < 2; weighted++) {
        double want[MAX_VERTICES];
        GrB_Vector scores = NULL;
        pagerank_outcome outcome;
        plain_pagerank(want, graph, weighted);

        OK(pagerank(&scores, &outcome, A, AT,
                    (pagerank_settings){GrB_FP64, 0.85, 1e-11, 1000, weighted}));
        cr_assert(outcome.converged && outcome.rounds < 200);
        expect_near(scores, want, graph->n, 1e-8);

        OK(pagerank(&scores, &outcome, A, AT,
                    (pagerank_settings){GrB_FP32, 0.85, 0, 90, weighted}));
        cr_assert(!outcome.converged && outcome.rounds == 90);
        expect_near(scores, want, graph->n, 1e-4);
    }
}

static void check_shortest_paths(const plain_graph *graph, GrB_Matrix A, GrB_Matrix AT)
{
    double want[MAX_VERTICES];
    GrB_Vector distances = NULL;
    plain_distances(want, graph, 5 % graph->n);
    OK(shortest_paths(&distances, A, AT, 5 % graph->n, AT ? GrB_FP32 : GrB_FP64));
    expect_near(distances, want, graph->n, 0);
}

static void check_betweenness(const plain_graph *graph, GrB_Matrix A, GrB_Matrix AT)
{
    const GrB_Index n = graph->n, sources[] = {0, 69 % n, 5 % n, n - 1, 0};
    double want[MAX_VERTICES] = {0};
    GrB_Vector centrality = NULL;
    for (int k = 0; k < 5; k++)
        plain_betweenness(want, graph, sources[k]);
    OK(betweenness(&centrality, A, AT, sources, 5));
    expect_near(centrality, want, graph->n, 1e-12);
}

static void check_components(const plain_graph *graph, GrB_Matrix A, GrB_Matrix AT)
{
    (void)AT;
    double want[MAX_VERTICES] = {0};
    GrB_Vector labels = NULL;
    for (int root = graph->n - 1; root >= 0; root--) {
        int levels[MAX_VERTICES];
        plain_levels(levels, graph, root);
        for (int v = 0; v < graph->n; v++)
            want[v] = levels[v] == UNREACHED ? want[v] : root;
    }
    OK(connected_components(&labels, A));
    expect_near(labels, want, graph->n, 0);
}

static void check_triangles(const plain_graph *graph, GrB_Matrix A, GrB_Matrix AT)
{
    (void)AT;
    int64_t corners = 0, count = -1;
    for (int i = 0; i < graph->n; i++)
        for (int j = 0; j < i; j++)
            corners += graph->edge[i][j] ? plain_support(graph, i, j) : 0;
    OK(count_triangles(&count, A));
    EQUAL(count, corners / 3);
}

static void check_truss(const plain_graph *graph, GrB_Matrix A, GrB_Matrix AT)
{
    (void)AT;
    static plain_graph want;
    want = *graph;
    for (int k = 3; k <= 12; k += k < 4 ? 1 : 4) {
        GrB_Matrix truss = NULL;
        int64_t entries = 0;
        plain_truss(&want, k);
        OK(k_truss(&truss, A, k));
        for (int i = 0; i < want.n; i++)
            for (int j = 0; j < want.n; j++)
                if (want.edge[i][j]) {
                    EQUAL(matrix_at(truss, i, j), plain_support(&want, i, j));
                    entries++;
                }
        EQUAL(matrix_count(truss), entries);
        OK(GrB_Matrix_free(&truss));
    }
}

#define CHECKS(X)                                 \
    X(bfs, check_bfs, true)                       \
    X(pagerank, check_pagerank, true)             \
    X(shortest_paths, check_shortest_paths, true) \
    X(betweenness, check_betweenness, true)       \
    X(components, check_components, false)        \
    X(triangles, check_triangles, false)          \
    X(k_truss, check_truss, false)

#define TESTS(name, run, directed)                    \
    Test(algorithms, name##_agrees_with_the_verifier) \
    {                                                 \
        use_device(DxB_DEVICE_CPU);                   \
        on_samples(run, directed);                    \
    }                                                 \
    Test(algorithms, name##_agrees_on_the_gpu)        \
    {                                                 \
        use_gpu_or_skip();                            \
        on_samples(run, directed);                    \
        cr_assert(counter(DxB_GPU_CALLS) > 0);        \
        EQUAL(counter(DxB_DECLINES), 0);              \
    }
CHECKS(TESTS)

/* From vertex 0 run a single path and, beside it, layers that are each joined to all of the next.
 * Their last vertices have 1 and 2^1196 shortest paths. Each vertex has one behind it per layer. */
static void check_betweenness_of_layers(void)
{
    enum { WIDTH = 17, DEPTH = 300, N = 1 + WIDTH * DEPTH };
    static double want[N];
    GrB_Matrix A = NULL;
    GrB_Vector centrality = NULL;
    OK(GrB_Matrix_new(&A, GrB_BOOL, N, N));
    for (int v = 1; v < N; v++) {
        const int layer = (v - 1) / WIDTH, place = (v - 1) % WIDTH;
        want[v] = DEPTH - 1 - layer;
        for (int k = 0; k < WIDTH; k++)
            if ((k == 0) == (place == 0))
                OK(GrB_Matrix_setElement(A, true, layer ? v - WIDTH - place + k : 0, v));
    }
    OK(betweenness(&centrality, A, NULL, (GrB_Index[]){0}, 1));
    expect_near(centrality, want, N, 1e-9);
    OK(GrB_Matrix_free(&A));
}

Test(algorithms, betweenness_counts_more_paths_than_a_double_holds)
{
    use_device(DxB_DEVICE_CPU);
    check_betweenness_of_layers();
}

Test(algorithms, betweenness_counts_as_many_on_the_gpu)
{
    use_gpu_or_skip();
    check_betweenness_of_layers();
    EQUAL(counter(DxB_DECLINES), 0);
}

Test(algorithms, negative_edges_shorten_paths)
{
    GrB_Matrix A = matrix_of(GrB_FP64, ". 4 1 . .; . . -5 . .; . . . 2 .; . . . . .; . . . . -1");
    GrB_Vector distances = NULL;
    OK(shortest_paths(&distances, A, NULL, 0, GrB_FP64));
    VECTOR_IS(distances, "0 4 -1 1 .");
    OK(GrB_Vector_free(&distances));
    OK(GrB_Matrix_free(&A));
}

Test(algorithms, a_negative_cycle_within_reach_is_reported)
{
    GrB_Matrix A = matrix_of(GrB_FP64, ". 1 .; . . 2; . -3 .");
    GrB_Vector distances = NULL;
    RETURNS(GrB_NO_VALUE, shortest_paths(&distances, A, NULL, 0, GrB_FP64));
    cr_assert_null(distances);
    OK(GrB_Matrix_free(&A));
}

Test(algorithms, a_negative_cycle_through_the_source_is_found_long_before_round_n)
{
    GrB_Matrix A = matrix_of(GrB_FP64, ". -1; -1 .");
    GrB_Vector distances = NULL;
    OK(GrB_Matrix_resize(A, 100000, 100000));
    RETURNS(GrB_NO_VALUE, shortest_paths(&distances, A, NULL, 0, GrB_FP64));
    cr_assert(counter(DxB_CPU_CALLS) + counter(DxB_GPU_CALLS) < 2000);
    OK(GrB_Matrix_free(&A));
}

Test(algorithms, bad_arguments_are_refused)
{
    GrB_Matrix A = matrix_of(GrB_FP64, ". 1; 1 ."), truss = NULL;
    GrB_Vector v = NULL;
    RETURNS(GrB_INVALID_INDEX, bfs_levels(&v, A, NULL, 2));
    RETURNS(GrB_INVALID_INDEX, shortest_paths(&v, A, NULL, 2, GrB_FP64));
    RETURNS(GrB_INVALID_INDEX, betweenness(&v, A, NULL, (GrB_Index[]){2}, 1));
    RETURNS(GrB_INVALID_VALUE, k_truss(&truss, A, 2));
    cr_assert(!v && !truss);
    OK(GrB_Matrix_free(&A));
}

/* Vertex 0 has two edges of the given weight, and each other vertex leads back. */
static GrB_Info rank_fork(GrB_Vector *scores, GrB_Type type, double weight)
{
    GrB_Matrix A = NULL;
    pagerank_outcome outcome;
    OK(GrB_Matrix_new(&A, GrB_FP64, 3, 3));
    OK(GrB_Matrix_build_FP64(A, (GrB_Index[]){0, 0, 1, 2}, (GrB_Index[]){1, 2, 0, 0},
                             (double[]){weight, weight, 1, 1}, 4, NULL));
    const GrB_Info info =
        pagerank(scores, &outcome, A, NULL, (pagerank_settings){type, 0.5, 0, 60, true});
    OK(GrB_Matrix_free(&A));
    return info;
}

Test(algorithms, pagerank_is_right_or_refuses_at_extreme_weights)
{
    const struct {
        GrB_Type type;
        double right[2], refused[2];
    } cases[] = {{GrB_FP64, {1e-307, 1e307}, {1e-320, 1e308}},
                 {GrB_FP32, {1e-37, 1e37}, {1e-44, 1e39}}};
    for (int c = 0; c < 2; c++) {
        for (int k = 0; k < 2; k++) {
            GrB_Vector scores = NULL;
            RETURNS(GrB_INVALID_VALUE, rank_fork(&scores, cases[c].type, cases[c].refused[k]));
            cr_assert_null(scores);
            OK(rank_fork(&scores, cases[c].type, cases[c].right[k]));
            expect_near(scores, (double[]){4.0 / 9, 5.0 / 18, 5.0 / 18}, 3, 1e-5);
        }
    }
}

static void run_every_algorithm(GrB_Matrix A)
{
    GrB_Vector results[6] = {0};
    GrB_Matrix truss = NULL;
    pagerank_outcome outcome;
    int64_t triangles;
    OK(bfs_levels(&results[0], A, NULL, 0));
    OK(bfs_parents(&results[1], A, NULL, 0));
    OK(pagerank(&results[2], &outcome, A, NULL,
                (pagerank_settings){GrB_FP32, 0.85, 1e-4, 20, false}));
    OK(shortest_paths(&results[3], A, NULL, 0, GrB_FP64));
    OK(betweenness(&results[4], A, NULL, (GrB_Index[]){0, 7}, 2));
    OK(connected_components(&results[5], A));
    OK(count_triangles(&triangles, A));
    OK(k_truss(&truss, A, 3));
    for (int k = 0; k < 6; k++)
        OK(GrB_Vector_free(&results[k]));
    OK(GrB_Matrix_free(&truss));
}

Test(algorithms, no_array_crosses_the_bus_once_the_graph_is_on_the_gpu)
{
    use_gpu_or_skip();
    const plain_graph *graph = sample_graph(6, false);
    GrB_Matrix A = matrix_from(graph, false);
    OK(GrB_Matrix_resize(A, 4096, 4096));
    run_every_algorithm(A);

    const int64_t up = counter(DxB_BYTES_UPLOADED), down = counter(DxB_BYTES_DOWNLOADED);
    const int64_t cpu_calls = counter(DxB_CPU_CALLS);
    run_every_algorithm(A);
    EQUAL(counter(DxB_CPU_CALLS), cpu_calls);
    EQUAL(counter(DxB_BYTES_DOWNLOADED), down);
    /* Sources and constants do go up, but less than a byte for each vertex. */
    cr_assert_lt(counter(DxB_BYTES_UPLOADED) - up, 4096);
    OK(GrB_Matrix_free(&A));
}
