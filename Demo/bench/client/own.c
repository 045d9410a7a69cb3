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
    GrB_Matrix A = G->A, AT = transpose_to_pass(G);
    switch (program) {
    case PROGRAM_bfs:
        return bfs_levels(&result->vector, A, AT, G->sources[0]);
    case PROGRAM_pagerank:
        return pagerank(
            &result->vector, &(pagerank_outcome){0}, A, AT,
            (pagerank_settings){.type = GrB_FP32, .damping = 0.85, .max_rounds = PAGERANK_ROUNDS});
    case PROGRAM_sssp:
        return shortest_paths(&result->vector, A, AT, G->sources[0], GrB_FP32);
    case PROGRAM_betweenness:
        return betweenness(&result->vector, A, AT, G->sources, SOURCES);
    case PROGRAM_components:
        return connected_components(&result->vector, A);
    case PROGRAM_triangles: {
        int64_t count = 0;
        const GrB_Info info = count_triangles(&count, A);
        result->scalar = (double)count;
        return info;
    }
    case PROGRAM_ktruss:
        return k_truss(&result->matrix, A, TRUSS);
    default:
        return GrB_NOT_IMPLEMENTED;
    }
}

const char *run_own(product *result, program_id program, const graph *G)
{
    return explain(start(result, program, G));
}
