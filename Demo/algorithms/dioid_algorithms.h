/* Graph algorithms in plain GraphBLAS. The same source runs on Dioid and on SuiteSparse:GraphBLAS.
 *
 * A graph of n vertices is an n-by-n matrix A with an entry A(i, j) for each edge from i to j. A
 * stored zero is an edge. Vectors take memory by n, so number the vertices without wide gaps.
 *
 * AT is the transpose of A, or A itself if that is symmetric, or null. It never changes an answer.
 * For the searches and PageRank, Dioid needs none: it chooses between push and pull for each
 * product, and keeps a transpose once that pays. SuiteSparse pulls only when it is handed AT.
 *
 * Results are new objects that the caller frees. A failure leaves every output as it was. */
#ifndef DIOID_ALGORITHMS_H
#define DIOID_ALGORITHMS_H

#include <GraphBLAS.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Told now and then how far an algorithm has come, as "rounds", "vertices" or the like. `total` is
 * 0 where it is unknown. */
typedef void DxB_Progress(void *context, const char *unit, int64_t done, int64_t total);

/* Holds for the algorithms that this thread calls from now on. Null turns it off. */
void DxB_Progress_set(DxB_Progress *progress, void *context);

/* ---- Any graph ---- */

#define DxB_ANY_DEPTH GrB_INDEX_MAX

/* For each vertex within `max_depth` edges of the source, the fewest edges that lead there, and the
 * vertex before it on some such path. The source is its own parent. Either output may be null. */
GrB_Info DxB_bfs(GrB_Vector *levels, GrB_Vector *parents, GrB_Matrix A, GrB_Matrix AT,
                 GrB_Index source, GrB_Index max_depth);

typedef struct {
    GrB_Type type;    /* GrB_FP32 or GrB_FP64 */
    double damping;   /* the chance of following an edge; usually 0.85 */
    double tolerance; /* stop once a round moves the scores by less, in sum; 0 to run every round */
    int max_rounds;
    bool weighted; /* follow edges in proportion to their values, none of which may be negative */
} DxB_PageRankSettings;

typedef struct {
    int rounds;
    bool converged;
} DxB_Convergence;

/* A score for every vertex; they sum to one. Returns GrB_INVALID_VALUE if the weights of some
 * vertex have a sum that is too small or too large to divide by in the type. */
GrB_Info DxB_pagerank(GrB_Vector *scores, DxB_Convergence *outcome, GrB_Matrix A, GrB_Matrix AT,
                      DxB_PageRankSettings settings);

/* For each vertex that the source reaches, the least sum of values along a path, in GrB_FP32 or
 * GrB_FP64. Returns GrB_NO_VALUE if the source reaches a cycle whose sum is negative. */
GrB_Info DxB_shortest_paths(GrB_Vector *distances, GrB_Matrix A, GrB_Matrix AT, GrB_Index source,
                            GrB_Type type);

/* For each vertex v, the sum over the sources s and all targets t, neither of them v, of the share
 * of paths with fewest edges from s to t that pass through v. Memory grows by n times the number of
 * sources, so pass a few at a time and add the results. */
GrB_Info DxB_betweenness(GrB_Vector *centrality, GrB_Matrix A, GrB_Matrix AT,
                         const GrB_Index *sources, GrB_Index source_count);

/* The next three ignore loops. They save work on an undirected graph if AT is A.
 * They, DxB_core_numbers and DxB_leiden return GrB_NOT_IMPLEMENTED for more than 2^31 - 1 vertices.
 */

/* For every vertex, the least vertex that it both reaches and is reached from. */
GrB_Info DxB_strong_components(GrB_Vector *labels, GrB_Matrix A, GrB_Matrix AT);

/* Every vertex starts with its own number as its label. In each round, all at once take the label
 * that is most common among their neighbours, or the least of several. A neighbour that is joined
 * in both directions counts twice. This is CDLP as LDBC Graphalytics defines it. */
GrB_Info DxB_label_propagation(GrB_Vector *labels, DxB_Convergence *outcome, GrB_Matrix A,
                               GrB_Matrix AT, int max_rounds);

/* For every vertex with d neighbours, in either direction, the share of the d (d - 1) possible
 * edges among them that exist; 0 if d is less than 2. This is LCC as LDBC Graphalytics defines it.
 */
GrB_Info DxB_clustering_coefficients(GrB_Vector *coefficients, GrB_Matrix A, GrB_Matrix AT);

/* ---- Undirected graphs: A is symmetric, and has nothing on its diagonal ---- */

/* For every vertex, the least vertex of its component. */
GrB_Info DxB_connected_components(GrB_Vector *labels, GrB_Matrix A);

GrB_Info DxB_count_triangles(int64_t *count, GrB_Matrix A);

/* The largest subgraph in which every edge lies on k - 2 triangles or more, for k of at least 3.
 * Each edge's value is its number of triangles there. */
GrB_Info DxB_k_truss(GrB_Matrix *truss, GrB_Matrix A, int64_t k);

/* For every vertex, the greatest k for which it lies in a subgraph with no degree below k. */
GrB_Info DxB_core_numbers(GrB_Vector *cores, GrB_Matrix A);

/* For each entry (i, j) of `pairs`, or of A if that is null, the number of neighbours that i and j
 * share over the number that either has; 0 if they have none. */
GrB_Info DxB_jaccard(GrB_Matrix *similarity, GrB_Matrix A, GrB_Matrix pairs);

typedef struct {
    double resolution; /* usually 1; a higher one gives smaller communities */
    uint64_t seed;
    bool weighted; /* an edge counts as its value, not as 1 */
} DxB_LeidenSettings;

/* Communities of high modularity, each of them connected: for every vertex, the least vertex of its
 * own. A seed gives the same ones on every device and on any number of threads. Here A may have
 * loops. Returns GrB_INVALID_VALUE if the resolution or a weight is negative or not finite. */
GrB_Info DxB_leiden(GrB_Vector *communities, double *modularity, GrB_Matrix A,
                    DxB_LeidenSettings settings);

#ifdef __cplusplus
}
#endif

#endif
