/* From a chosen graph to the edges that every library is given. */
#include "bench/workload.h"

#include <dioid.h>
#include <stdio.h>
#include <stdlib.h>

/* The largest power of two such that squaring the lighter edges takes a few products per edge. */
static float product_bound(const edge_list *edges)
{
    enum { PRODUCTS_PER_EDGE = 4 };
    int64_t *degrees = calloc(edges->vertex_count, sizeof *degrees);
    double products = 0;
    if (!degrees)
        return 2;
#pragma omp parallel for
    for (int64_t k = 0; k < edges->count; k++) {
#pragma omp atomic
        degrees[edges->rows[k] / edges->stride]++;
    }
#pragma omp parallel for reduction(+ : products)
    for (int64_t i = 0; i < edges->vertex_count; i++)
        products += (double)degrees[i] * degrees[i];
    free(degrees);

    for (int bound = HEAVIEST_EDGE + 1;; bound /= 2) {
        const double share = (bound - 1.0) / HEAVIEST_EDGE;
        if (bound == 2 || share * share * products <= (double)PRODUCTS_PER_EDGE * edges->count)
            return (float)bound;
    }
}

const char *make_workload(workload *work, graph_choice graph, const bool *chosen)
{
    const bool needs_second = chosen[JOB_ewise_add] || chosen[JOB_ewise_mult];
    DxB_Graph file = {0};
    const char *cause = NULL;
    if (graph.path &&
        DxB_Graph_read(&file, graph.path, &(DxB_FileOptions){.weights = DxB_WEIGHTS_NONE}) !=
            GrB_SUCCESS) {
        DxB_error(&cause);
        return cause;
    }
    GrB_Matrix A = file.A;
    GrB_Info info = A ? edges_of_matrix(&work->graph, A, 0, graph.directed)
                      : generate_edges(&work->graph, graph.recipe);
    graph.recipe.seed++;
    if (info == GrB_SUCCESS && needs_second)
        info = A ? edges_of_matrix(&work->second_graph, A, 1, graph.directed)
                 : generate_edges(&work->second_graph, graph.recipe);
    DxB_Graph_free(&file);
    if (info != GrB_SUCCESS)
        return "too little memory for its edges";
    if (work->graph.count == 0)
        return "it has no edge between two vertices";
    if (work->graph.vertex_count > (int64_t)1 << LARGEST_SCALE)
        return "its vertices must be numbered below 2^31";
    /* R-MAT keeps one bound at every scale, so that scales can be compared. */
    if (chosen[JOB_mxm])
        work->product_bound =
            !graph.path && graph.recipe.kind == GRAPH_RMAT ? 4 : product_bound(&work->graph);
    return NULL;
}

void name_graph(char name[TEXT_SIZE], graph_choice graph)
{
    if (graph.path)
        snprintf(name, TEXT_SIZE, "%s", graph.path);
    else
        snprintf(name, TEXT_SIZE, "%s:%d", graph_kind_names[graph.recipe.kind], graph.recipe.scale);
}

const char *obstacle(graph_choice graph, bool needs_undirected)
{
    if (graph.recipe.kind == GRAPH_HYPERSPARSE)
        return "it takes memory for every id";
    return needs_undirected && graph.directed ? "it needs an undirected graph" : NULL;
}
