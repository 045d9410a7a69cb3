/* The project's own algorithms as whole programs. */
#include "bench/client/client.h"

enum { PAGERANK_ROUNDS = 20 };

/* SuiteSparse pulls only when it is handed the transpose. That of an undirected graph is free. */
static GrB_Matrix transpose_to_pass(const graph *G)
{
#ifdef FOR_PEER
    return G->directed ? NULL : G->A;
#else
    (void)G;
    return NULL;
#endif
}

static GrB_Info start(product *result, program_id program, const graph *G)
{
    GrB_Matrix A = G->A, AT = transpose_to_pass(G), if_symmetric = G->directed ? NULL : A;
    switch (program) {
    case PROGRAM_bfs:
        return DxB_bfs(&result->vector, NULL, A, AT, G->sources[0], DxB_ANY_DEPTH);
    case PROGRAM_pagerank:
        return DxB_pagerank(&result->vector, &(DxB_Convergence){0}, A, AT,
                            (DxB_PageRankSettings){
                                .type = GrB_FP32, .damping = 0.85, .max_rounds = PAGERANK_ROUNDS});
    case PROGRAM_sssp:
        return DxB_shortest_paths(&result->vector, A, AT, G->sources[0], GrB_FP32);
    case PROGRAM_betweenness:
        return DxB_betweenness(&result->vector, A, AT, G->sources, SOURCES);
    case PROGRAM_components:
        return DxB_connected_components(&result->vector, A);
    case PROGRAM_triangles: {
        int64_t count = 0;
        const GrB_Info info = DxB_count_triangles(&count, A);
        result->scalar = (double)count;
        return info;
    }
    case PROGRAM_ktruss:
        return DxB_k_truss(&result->matrix, A, TRUSS);
    case PROGRAM_kcore:
        return DxB_core_numbers(&result->vector, A);
    case PROGRAM_cdlp:
        return DxB_label_propagation(&result->vector, &(DxB_Convergence){0}, A, if_symmetric,
                                     LABEL_ROUNDS);
    case PROGRAM_lcc:
        return DxB_clustering_coefficients(&result->vector, A, if_symmetric);
    case PROGRAM_scc:
        return DxB_strong_components(&result->vector, A, if_symmetric);
    case PROGRAM_jaccard:
        return DxB_jaccard(&result->matrix, A, NULL);
    case PROGRAM_leiden:
        return DxB_leiden(&result->vector, &result->modularity, A,
                          (DxB_LeidenSettings){.resolution = 1, .seed = 1});
    default:
        return GrB_NOT_IMPLEMENTED;
    }
}

const char *run_own(product *result, program_id program, const graph *G)
{
    return explain(start(result, program, G));
}
