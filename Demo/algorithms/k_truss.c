/* The k-truss of a graph (Cohen, "Trusses: cohesive subgraphs for social network analysis", 2008).
 *
 * An edge lies on as many triangles as its ends have neighbours in common, which a masked product
 * counts. Edges with too few are dropped. That takes triangles from others, so it is repeated until
 * all survive. L, the lower half of the graph G, has each edge once:
 *
 *     L<L> = G plus.pair G'
 *     L = the entries of L that are at least k - 2
 *     G = L + L'
 */
#include "algorithms.h"

GrB_Info DxB_k_truss(GrB_Matrix *truss, GrB_Matrix A, int64_t k)
{
    GrB_Info info;
    GrB_Matrix G = NULL, L = NULL;
    GrB_Index n, edges, last_edges;

    if (k < 3)
        return GrB_INVALID_VALUE;
    TRY(GrB_Matrix_nrows(&n, A));
    TRY(GrB_Matrix_new(&G, GrB_INT64, n, n));
    TRY(GrB_Matrix_new(&L, GrB_INT64, n, n));
    TRY(GrB_apply(G, NULL, NULL, GxB_ONE_INT64, A, NULL));
    TRY(GrB_select(L, NULL, NULL, GrB_TRIL, G, -1, NULL));
    TRY(GrB_Matrix_nvals(&edges, L));

    int64_t rounds = 0;
    do {
        last_edges = edges;
        TRY(GrB_mxm(L, L, NULL, GxB_PLUS_PAIR_INT64, G, G, GrB_DESC_RST1));
        TRY(GrB_select(L, NULL, NULL, GrB_VALUEGE_INT64, L, k - 2, NULL));
        TRY(GrB_Matrix_nvals(&edges, L));
        if (edges < last_edges) /* Only the last G needs values. */
            TRY(GrB_apply(L, NULL, NULL, GxB_ONE_INT64, L, NULL));
        TRY(GrB_eWiseAdd(G, NULL, NULL, GrB_FIRST_INT64, L, L, GrB_DESC_T1));
        tell_progress("rounds", ++rounds, 0);
    } while (edges < last_edges);
    *truss = G;
    G = NULL;

cleanup:
    GrB_free(&G);
    GrB_free(&L);
    return info;
}
