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

static void check_search(const plain_graph *graph, GrB_Matrix A, GrB_Matrix AT, GrB_Index depth)
{
    const int source = 69 % graph->n;
    int want[MAX_VERTICES];
    GrB_Vector levels = NULL, parents = NULL;
    plain_levels(want, graph, source);
    if (depth == DxB_ANY_DEPTH) {
        OK(DxB_bfs(&levels, NULL, A, AT, source, depth));
        OK(DxB_bfs(NULL, &parents, A, AT, source, depth));
    } else {
        OK(DxB_bfs(&levels, &parents, A, AT, source, depth));
        for (int v = 0; v < graph->n; v++)
            want[v] = want[v] > (int)depth ? UNREACHED : want[v];
    }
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

static void check_bfs(const plain_graph *graph, GrB_Matrix A, GrB_Matrix AT)
{
    check_search(graph, A, AT, DxB_ANY_DEPTH);
    check_search(graph, A, AT, 0);
    check_search(graph, A, AT, 2);
}

static void check_pagerank(const plain_graph *graph, GrB_Matrix A, GrB_Matrix AT)
{
    for (int weighted = 0; weighted < 2; weighted++) {
        double want[MAX_VERTICES];
        GrB_Vector scores = NULL;
        DxB_Convergence outcome;
        plain_pagerank(want, graph, weighted);

        OK(DxB_pagerank(&scores, &outcome, A, AT,
                        (DxB_PageRankSettings){GrB_FP64, 0.85, 1e-11, 1000, weighted}));
        cr_assert(outcome.converged && outcome.rounds < 200);
        expect_near(scores, want, graph->n, 1e-8);

        OK(DxB_pagerank(&scores, &outcome, A, AT,
                        (DxB_PageRankSettings){GrB_FP32, 0.85, 0, 90, weighted}));
        cr_assert(!outcome.converged && outcome.rounds == 90);
        expect_near(scores, want, graph->n, 1e-4);
    }
}

static void check_shortest_paths(const plain_graph *graph, GrB_Matrix A, GrB_Matrix AT)
{
    double want[MAX_VERTICES];
    GrB_Vector distances = NULL;
    plain_distances(want, graph, 5 % graph->n);
    OK(DxB_shortest_paths(&distances, A, AT, 5 % graph->n, AT ? GrB_FP32 : GrB_FP64));
    expect_near(distances, want, graph->n, 0);
}

static void check_betweenness(const plain_graph *graph, GrB_Matrix A, GrB_Matrix AT)
{
    const GrB_Index n = graph->n, sources[] = {0, 69 % n, 5 % n, n - 1, 0};
    double want[MAX_VERTICES] = {0};
    GrB_Vector centrality = NULL;
    for (int k = 0; k < 5; k++)
        plain_betweenness(want, graph, sources[k]);
    OK(DxB_betweenness(&centrality, A, AT, sources, 5));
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
    OK(DxB_connected_components(&labels, A));
    expect_near(labels, want, graph->n, 0);
}

static void check_triangles(const plain_graph *graph, GrB_Matrix A, GrB_Matrix AT)
{
    (void)AT;
    int64_t corners = 0, count = -1;
    for (int i = 0; i < graph->n; i++)
        for (int j = 0; j < i; j++)
            corners += graph->edge[i][j] ? plain_support(graph, i, j) : 0;
    OK(DxB_count_triangles(&count, A));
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
        OK(DxB_k_truss(&truss, A, k));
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

static void check_cores(const plain_graph *graph, GrB_Matrix A, GrB_Matrix AT)
{
    (void)AT;
    double want[MAX_VERTICES];
    GrB_Vector cores = NULL;
    plain_cores(want, graph);
    OK(DxB_core_numbers(&cores, A));
    expect_near(cores, want, graph->n, 0);
}

static void check_strong_components(const plain_graph *graph, GrB_Matrix A, GrB_Matrix AT)
{
    double want[MAX_VERTICES];
    GrB_Vector labels = NULL;
    plain_strong_components(want, graph);
    OK(DxB_strong_components(&labels, A, AT));
    expect_near(labels, want, graph->n, 0);
}

static void check_labels(const plain_graph *graph, GrB_Matrix A, GrB_Matrix AT)
{
    const int max_rounds = AT ? 6 : 2;
    double want[MAX_VERTICES];
    GrB_Vector labels = NULL;
    DxB_Convergence outcome, expected = {0};
    for (int v = 0; v < graph->n; v++)
        want[v] = v;
    for (; expected.rounds < max_rounds && !expected.converged; expected.rounds++)
        expected.converged = !plain_propagate(want, graph);
    OK(DxB_label_propagation(&labels, &outcome, A, AT, max_rounds));
    EQUAL(outcome.rounds, expected.rounds);
    EQUAL(outcome.converged, expected.converged);
    expect_near(labels, want, graph->n, 0);
}

static void check_clustering(const plain_graph *graph, GrB_Matrix A, GrB_Matrix AT)
{
    double want[MAX_VERTICES];
    GrB_Vector coefficients = NULL;
    for (int v = 0; v < graph->n; v++)
        want[v] = plain_clustering(graph, v);
    OK(DxB_clustering_coefficients(&coefficients, A, AT));
    expect_near(coefficients, want, graph->n, 0);
}

/* An undirected graph is its own transpose. */
static void check_undirected_shortcuts(const plain_graph *graph, GrB_Matrix A, GrB_Matrix AT)
{
    (void)AT;
    check_strong_components(graph, A, A);
    check_labels(graph, A, A);
    check_clustering(graph, A, A);
}

static void check_jaccard(const plain_graph *graph, GrB_Matrix A, GrB_Matrix AT)
{
    (void)AT;
    GrB_Matrix given = NULL;
    OK(GrB_Matrix_new(&given, GrB_BOOL, graph->n, graph->n));
    for (int k = 0; k < 3 * graph->n; k++)
        OK(GrB_Matrix_setElement_BOOL(given, false, k % graph->n, k * k / 7 % graph->n));
    for (int on_edges = 0; on_edges < 2; on_edges++) {
        GrB_Matrix J = NULL, pairs = on_edges ? A : given;
        OK(DxB_jaccard(&J, A, on_edges ? NULL : given));
        EQUAL(matrix_count(J), matrix_count(pairs));
        for (int i = 0; i < graph->n; i++)
            for (int j = 0; j < graph->n; j++) {
                double got = -1;
                if (on_edges ? !graph->edge[i][j]
                             : GxB_Matrix_isStoredElement(given, i, j) != GrB_SUCCESS)
                    continue;
                OK(GrB_Matrix_extractElement_FP64(&got, J, i, j));
                cr_assert(got == plain_jaccard(graph, i, j), "(%d, %d) has %g", i, j, got);
            }
        OK(GrB_Matrix_free(&J));
    }
    OK(GrB_Matrix_free(&given));
}

#define CHECKS(X)                                              \
    X(bfs, check_bfs, true)                                    \
    X(pagerank, check_pagerank, true)                          \
    X(shortest_paths, check_shortest_paths, true)              \
    X(betweenness, check_betweenness, true)                    \
    X(components, check_components, false)                     \
    X(triangles, check_triangles, false)                       \
    X(k_truss, check_truss, false)                             \
    X(cores, check_cores, false)                               \
    X(strong_components, check_strong_components, true)        \
    X(label_propagation, check_labels, true)                   \
    X(clustering, check_clustering, true)                      \
    X(undirected_shortcuts, check_undirected_shortcuts, false) \
    X(jaccard, check_jaccard, false)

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
    OK(DxB_betweenness(&centrality, A, NULL, (GrB_Index[]){0}, 1));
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
    OK(DxB_shortest_paths(&distances, A, NULL, 0, GrB_FP64));
    VECTOR_IS(distances, "0 4 -1 1 .");
    OK(GrB_Vector_free(&distances));
    OK(GrB_Matrix_free(&A));
}

Test(algorithms, a_negative_cycle_within_reach_is_reported)
{
    GrB_Matrix A = matrix_of(GrB_FP64, ". 1 .; . . 2; . -3 .");
    GrB_Vector distances = NULL;
    RETURNS(GrB_NO_VALUE, DxB_shortest_paths(&distances, A, NULL, 0, GrB_FP64));
    cr_assert_null(distances);
    OK(GrB_Matrix_free(&A));
}

Test(algorithms, a_negative_cycle_through_the_source_is_found_long_before_round_n)
{
    GrB_Matrix A = matrix_of(GrB_FP64, ". -1; -1 .");
    GrB_Vector distances = NULL;
    OK(GrB_Matrix_resize(A, 100000, 100000));
    RETURNS(GrB_NO_VALUE, DxB_shortest_paths(&distances, A, NULL, 0, GrB_FP64));
    cr_assert(counter(DxB_CPU_CALLS) + counter(DxB_GPU_CALLS) < 2000);
    OK(GrB_Matrix_free(&A));
}

Test(algorithms, a_negative_cycle_far_from_the_source_is_found_long_before_round_n)
{
    GrB_Matrix A = matrix_of(GrB_FP64, ". 1 . . .; . . 1 . .; . . . 0 1; . -2 . . .; . . . . .");
    GrB_Vector distances = NULL;
    OK(GrB_Matrix_resize(A, 20000, 20000));
    RETURNS(GrB_NO_VALUE, DxB_shortest_paths(&distances, A, NULL, 0, GrB_FP64));
    cr_assert(counter(DxB_CPU_CALLS) + counter(DxB_GPU_CALLS) < 2000);
    OK(GrB_Matrix_free(&A));
}

/* Weights that are differences of heights, in tenths, sum to 0 round every cycle but for rounding.
 */
Test(algorithms, rounding_makes_no_cycle_negative)
{
    enum { N = 50 };
    srand48(3);
    for (int trial = 0; trial < 4; trial++) {
        GrB_Matrix A = NULL;
        GrB_Vector distances = NULL;
        long heights[N] = {0};
        OK(GrB_Matrix_new(&A, GrB_FP64, N, N));
        for (int v = 1; v < N; v++)
            heights[v] = lrand48() % 1000;
        for (int k = 0; k < (trial < 2 ? N : 3 * N); k++) {
            const long u = k % N, v = k < N ? (u + 1) % N : lrand48() % N;
            OK(GrB_Matrix_setElement_FP64(A, (double)(heights[v] - heights[u]) / 10, u, v));
        }
        OK(DxB_shortest_paths(&distances, A, NULL, 0, GrB_FP64));
        for (int v = 0; v < N; v++) {
            double distance = NAN;
            OK(GrB_Vector_extractElement_FP64(&distance, distances, v));
            cr_assert(fabs(distance - (double)heights[v] / 10) <= (v ? 1e-11 : 0));
        }
        OK(GrB_Vector_free(&distances));
        OK(GrB_Matrix_free(&A));
    }
}

Test(algorithms, bad_arguments_are_refused)
{
    GrB_Matrix A = matrix_of(GrB_FP64, ". 1; 1 ."), truss = NULL;
    GrB_Vector v = NULL;
    RETURNS(GrB_INVALID_INDEX, DxB_bfs(&v, NULL, A, NULL, 2, DxB_ANY_DEPTH));
    RETURNS(GrB_INVALID_INDEX, DxB_shortest_paths(&v, A, NULL, 2, GrB_FP64));
    RETURNS(GrB_INVALID_INDEX, DxB_betweenness(&v, A, NULL, (GrB_Index[]){2}, 1));
    RETURNS(GrB_INVALID_VALUE, DxB_k_truss(&truss, A, 2));
    RETURNS(GrB_NULL_POINTER, DxB_bfs(NULL, NULL, A, NULL, 0, 1));
    RETURNS(GrB_INVALID_VALUE, DxB_label_propagation(&v, &(DxB_Convergence){0}, A, NULL, -1));
    OK(GrB_Matrix_resize(A, 2, 3));
    RETURNS(GrB_DIMENSION_MISMATCH, DxB_core_numbers(&v, A));
    RETURNS(GrB_DIMENSION_MISMATCH, DxB_jaccard(&truss, A, NULL));
    OK(GrB_Matrix_resize(A, 1ull << 31, 1ull << 31));
    RETURNS(GrB_NOT_IMPLEMENTED, DxB_strong_components(&v, A, NULL));
    cr_assert(!v && !truss);
    OK(GrB_Matrix_free(&A));
}

/* Vertex 0 has two edges of the given weight, and each other vertex leads back. */
static GrB_Info rank_fork(GrB_Vector *scores, GrB_Type type, double weight)
{
    GrB_Matrix A = NULL;
    DxB_Convergence outcome;
    OK(GrB_Matrix_new(&A, GrB_FP64, 3, 3));
    OK(GrB_Matrix_build_FP64(A, (GrB_Index[]){0, 0, 1, 2}, (GrB_Index[]){1, 2, 0, 0},
                             (double[]){weight, weight, 1, 1}, 4, NULL));
    const GrB_Info info =
        DxB_pagerank(scores, &outcome, A, NULL, (DxB_PageRankSettings){type, 0.5, 0, 60, true});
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
    GrB_Vector results[11] = {0};
    GrB_Matrix truss = NULL, similarity = NULL;
    double modularity;
    DxB_Convergence outcome;
    int64_t triangles;
    OK(DxB_bfs(&results[0], NULL, A, NULL, 0, DxB_ANY_DEPTH));
    OK(DxB_bfs(NULL, &results[1], A, NULL, 0, DxB_ANY_DEPTH));
    OK(DxB_pagerank(&results[2], &outcome, A, NULL,
                    (DxB_PageRankSettings){GrB_FP32, 0.85, 1e-4, 20, false}));
    OK(DxB_shortest_paths(&results[3], A, NULL, 0, GrB_FP64));
    OK(DxB_betweenness(&results[4], A, NULL, (GrB_Index[]){0, 7}, 2));
    OK(DxB_connected_components(&results[5], A));
    OK(DxB_count_triangles(&triangles, A));
    OK(DxB_k_truss(&truss, A, 3));
    OK(DxB_core_numbers(&results[6], A));
    OK(DxB_strong_components(&results[7], A, NULL));
    OK(DxB_label_propagation(&results[8], &outcome, A, NULL, 3));
    OK(DxB_clustering_coefficients(&results[9], A, NULL));
    OK(DxB_leiden(&results[10], &modularity, A, (DxB_LeidenSettings){1, 1, true}));
    OK(DxB_jaccard(&similarity, A, NULL));
    for (int k = 0; k < 11; k++)
        OK(GrB_Vector_free(&results[k]));
    OK(GrB_Matrix_free(&similarity));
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

Test(algorithms, a_graph_may_have_no_vertices)
{
    GrB_Matrix A = NULL, similarity = NULL;
    GrB_Vector results[5] = {0};
    double modularity = -1;
    OK(GrB_Matrix_new(&A, GrB_BOOL, 0, 0));
    OK(DxB_core_numbers(&results[0], A));
    OK(DxB_strong_components(&results[1], A, NULL));
    OK(DxB_label_propagation(&results[2], &(DxB_Convergence){0}, A, NULL, 3));
    OK(DxB_clustering_coefficients(&results[3], A, NULL));
    OK(DxB_leiden(&results[4], &modularity, A, (DxB_LeidenSettings){1, 1, true}));
    OK(DxB_jaccard(&similarity, A, NULL));
    cr_assert(modularity == 0 && matrix_count(similarity) == 0);
    for (int k = 0; k < 5; k++) {
        EQUAL(vector_count(results[k]), 0);
        OK(GrB_Vector_free(&results[k]));
    }
    OK(GrB_Matrix_free(&similarity));
    OK(GrB_Matrix_free(&A));
}

static void note_progress(void *context, const char *unit, int64_t done, int64_t total)
{
    int64_t *last = context;
    cr_assert_str_eq(unit, "vertices");
    cr_assert(done >= *last && done <= total);
    *last = done;
}

Test(algorithms, progress_rises_to_its_total_and_can_be_turned_off)
{
    const plain_graph *graph = sample_graph(6, false);
    GrB_Matrix A = matrix_from(graph, false);
    for (int listening = 1; listening >= 0; listening--) {
        int64_t last = 0;
        DxB_Progress_set(listening ? note_progress : NULL, &last);
        check_cores(graph, A, NULL);
        EQUAL(last, listening ? graph->n : 0);
    }
    OK(GrB_Matrix_free(&A));
}
