/* Graph algorithms in plain GraphBLAS. The same source runs on Dioid and on SuiteSparse:GraphBLAS.
 *
 * A graph of n vertices is an n-by-n matrix A with an entry A(i, j) for each edge from i to j. A
 * stored zero is an edge. Vectors take memory by n, so number the vertices without wide gaps.
 *
 * AT is the transpose of A (A itself if that is symmetric) or null. Dioid needs none: it chooses
 * between push and pull for each product, and keeps a transpose once that pays. SuiteSparse pulls
 * only when it is handed AT.
 *
 * Results are new objects that the caller frees. A failure leaves every output as it was. */
#ifndef DEMO_ALGORITHMS_H
#define DEMO_ALGORITHMS_H

#include <GraphBLAS.h>

/* Stores the call's result in `info` and jumps to `cleanup` unless it succeeded. */
#define TRY(call)                \
    do {                         \
        info = (call);           \
        if (info != GrB_SUCCESS) \
            goto cleanup;        \
    } while (0)

/* For each vertex that the source reaches, the fewest edges that lead there. */
GrB_Info bfs_levels(GrB_Vector *levels, GrB_Matrix A, GrB_Matrix AT, GrB_Index source);
/* For each of those, the vertex before it on some such path. The source is its own parent. */
GrB_Info bfs_parents(GrB_Vector *parents, GrB_Matrix A, GrB_Matrix AT, GrB_Index source);

typedef struct {
    GrB_Type type;    /* GrB_FP32 or GrB_FP64 */
    double damping;   /* the chance of following an edge; usually 0.85 */
    double tolerance; /* stop once a round moves the scores by less, in sum; 0 to run every round */
    int max_rounds;
    bool weighted; /* follow edges in proportion to their values, none of which may be negative */
} pagerank_settings;

typedef struct {
    int rounds;
    bool converged;
} pagerank_outcome;

/* A score for every vertex; they sum to one. Returns GrB_INVALID_VALUE if the weights of some
 * vertex have a sum that is too small or too large to divide by in the type. */
GrB_Info pagerank(GrB_Vector *scores, pagerank_outcome *outcome, GrB_Matrix A, GrB_Matrix AT,
                  pagerank_settings settings);

/* For each vertex that the source reaches, the least sum of values along a path, in GrB_FP32 or
 * GrB_FP64. Returns GrB_NO_VALUE if the source reaches a cycle whose sum is negative. */
GrB_Info shortest_paths(GrB_Vector *distances, GrB_Matrix A, GrB_Matrix AT, GrB_Index source,
                        GrB_Type type);

/* For each vertex v, the sum over the sources s and all targets t, neither of them v, of the share
 * of paths with fewest edges from s to t that pass through v. Memory grows by n times the number of
 * sources, so pass a few at a time and add the results. */
GrB_Info betweenness(GrB_Vector *centrality, GrB_Matrix A, GrB_Matrix AT, const GrB_Index *sources,
                     GrB_Index source_count);

/* The rest take an undirected graph: A has a symmetric pattern and nothing on its diagonal. */

/* For every vertex, the least vertex of its component. */
GrB_Info connected_components(GrB_Vector *labels, GrB_Matrix A);

GrB_Info count_triangles(int64_t *count, GrB_Matrix A);

/* The largest subgraph in which every edge lies on k - 2 triangles or more, for k of at least 3.
 * Each edge's value is its number of triangles there. */
GrB_Info k_truss(GrB_Matrix *truss, GrB_Matrix A, int64_t k);

#endif
