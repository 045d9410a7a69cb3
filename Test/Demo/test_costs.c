/* What the algorithms take on long paths and stars, counted in calls and bytes, and what they do
 * when memory runs out. */
#include "algorithms/algorithms.h"
#include "plain_graph.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef enum { CORES, STRONG, LABELS, CLUSTERING, JACCARD, LEIDEN, ALGORITHM_COUNT } algorithm;

/* A failure must leave the outputs alone. */
static GrB_Info run(algorithm which, GrB_Matrix directed, GrB_Matrix A)
{
    GrB_Vector v = NULL;
    GrB_Matrix C = NULL;
    GrB_Info info;
    switch (which) {
    case CORES:
        info = DxB_core_numbers(&v, A);
        break;
    case STRONG:
        info = DxB_strong_components(&v, directed, NULL);
        break;
    case LABELS:
        info = DxB_label_propagation(&v, &(DxB_Convergence){0}, directed, NULL, 3);
        break;
    case CLUSTERING:
        info = DxB_clustering_coefficients(&v, directed, NULL);
        break;
    case JACCARD:
        info = DxB_jaccard(&C, A, NULL);
        break;
    default:
        info = DxB_leiden(&v, &(double){0}, A, (DxB_LeidenSettings){1, 1, true});
    }
    EQUAL(v || C, info == GrB_SUCCESS);
    OK(GrB_Vector_free(&v));
    OK(GrB_Matrix_free(&C));
    return info;
}

/* In a chain, every other edge of the path also leads back, which makes strong components of two.
 */
typedef enum { PATH, CHAIN, STAR, SHAPE_COUNT } shape;

static GrB_Matrix make_shape(shape which, GrB_Index n, bool directed)
{
    GrB_Matrix A = NULL;
    OK(GrB_Matrix_new(&A, GrB_BOOL, n, n));
    for (GrB_Index v = 1; v < n; v++) {
        const GrB_Index from = which == STAR ? 0 : v - 1;
        OK(GrB_Matrix_setElement_BOOL(A, true, from, v));
        if (!directed || (which == CHAIN && v % 2))
            OK(GrB_Matrix_setElement_BOOL(A, true, v, from));
    }
    OK(GrB_Matrix_wait(A, GrB_MATERIALIZE));
    return A;
}

/* All that is ever allocated bounds the peak, and also shows a round that costs the whole graph. */
static atomic_llong allocated;

static void *tallied_malloc(size_t size)
{
    allocated += (long long)size;
    return malloc(size);
}

typedef struct {
    int64_t calls, bytes;
} cost;

static cost cost_of(algorithm which, shape graph, GrB_Index n)
{
    GrB_Matrix directed = make_shape(graph, n, true), A = make_shape(graph, n, false);
    const cost before = {counter(DxB_CPU_CALLS), allocated};
    OK(run(which, directed, A));
    const cost taken = {counter(DxB_CPU_CALLS) - before.calls, allocated - before.bytes};
    OK(GrB_Matrix_free(&directed));
    OK(GrB_Matrix_free(&A));
    return taken;
}

Test(costs, ten_times_a_path_or_a_star_takes_little_over_ten_times_as_much)
{
    enum { N = 600, ALLOWED = 20, ALLOWED_WITHOUT_LONG_ROUNDS = 2 };
    OK(GxB_init(GrB_NONBLOCKING, tallied_malloc, NULL, NULL, free));
    use_device(DxB_DEVICE_CPU);
    for (algorithm which = 0; which < ALGORITHM_COUNT; which++)
        for (shape graph = 0; graph < SHAPE_COUNT; graph++) {
            if (graph == CHAIN && which != STRONG)
                continue;
            const cost small = cost_of(which, graph, N), large = cost_of(which, graph, 10 * N);
            const bool follows_paths = (which == CORES || which == STRONG) && graph != STAR;
            cr_expect(large.calls <= small.calls *
                                         (follows_paths ? ALLOWED : ALLOWED_WITHOUT_LONG_ROUNDS) &&
                          large.bytes <= small.bytes * ALLOWED,
                      "algorithm %d on shape %d: %.1f times the calls, %.1f times the bytes", which,
                      graph, (double)large.calls / small.calls, (double)large.bytes / small.bytes);
        }
    OK(GrB_finalize());
}

/* Early allocations fail one by one, and later ones at growing intervals. Stopping the library
 * checks that nothing leaked. */
Test(costs, running_out_of_memory_loses_nothing, .init = start_counted_library,
     .fini = stop_counted_library)
{
    use_device(DxB_DEVICE_CPU);
    GrB_Matrix directed = make_shape(CHAIN, 12, true), A = make_shape(CHAIN, 12, false);
    for (algorithm which = 0; which < ALGORITHM_COUNT; which++) {
        bool starved = true;
        for (int64_t allowed = 0; starved; allowed += 1 + allowed / 30) {
            allow_allocations(allowed);
            const GrB_Info info = run(which, directed, A);
            starved = allow_all_allocations();
            cr_assert(info == GrB_SUCCESS || (starved && info == GrB_OUT_OF_MEMORY));
        }
    }
    OK(GrB_Matrix_free(&directed));
    OK(GrB_Matrix_free(&A));
}
