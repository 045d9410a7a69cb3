/* From a graph file to tuples in the client's own memory, and from those to a matrix. */
#include "bench/client/client.h"

#include <fcntl.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void free_tuples(edge_list *edges)
{
    free(edges->rows);
    free(edges->columns);
    free(edges->weights);
    *edges = (edge_list){0};
}

static bool read_pairs(edge_list *edges, int file)
{
    enum { BLOCK = 1 << 15 };
    bool whole = true;
#pragma omp parallel for reduction(&& : whole)
    for (int64_t first = 0; first < edges->count; first += BLOCK) {
        uint32_t pairs[BLOCK][2];
        const int64_t count = edges->count - first < BLOCK ? edges->count - first : BLOCK;
        const ssize_t bytes = count * sizeof *pairs;
        whole = whole &&
                pread(file, pairs, bytes, sizeof(graph_header) + first * sizeof *pairs) == bytes;
        for (int64_t k = 0; k < count && whole; k++) {
            edges->rows[first + k] = pairs[k][0];
            edges->columns[first + k] = pairs[k][1];
            if (edges->weights)
                edges->weights[first + k] = edge_weight(pairs[k][0], pairs[k][1]);
        }
    }
    return whole;
}

const char *read_tuples(graph *G, edge_list *edges, const char *path, bool weighted)
{
    const char *failure = "the graph file cannot be read";
    graph_header header;
    *edges = (edge_list){0};
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return failure;
    if (read(file, &header, sizeof header) == sizeof header && header.count > 0) {
        *edges = (edge_list){header.vertex_count, header.count, 1, .directed = header.directed};
        *G = (graph){.n = header.vertex_count, .directed = header.directed};
        memcpy(G->sources, header.sources, sizeof G->sources);
        edges->rows = reallocarray(NULL, header.count, sizeof *edges->rows);
        edges->columns = reallocarray(NULL, header.count, sizeof *edges->columns);
        edges->weights = weighted ? reallocarray(NULL, header.count, sizeof *edges->weights) : NULL;
        if (!edges->rows || !edges->columns || (weighted && !edges->weights))
            failure = "too little memory for the tuples";
        else if (read_pairs(edges, file))
            failure = NULL;
    }
    close(file);
    if (failure)
        free_tuples(edges);
    return failure;
}

GrB_Info build_graph(graph *G, double *seconds, edge_list *edges)
{
    GrB_Info info;
    GrB_Scalar one = NULL;

    const double start = omp_get_wtime();
    TRY(GrB_Matrix_new(&G->A, edges->weights ? GrB_FP32 : GrB_BOOL, G->n, G->n));
    if (edges->weights) {
        TRY(GrB_Matrix_build_FP32(G->A, edges->rows, edges->columns, edges->weights, edges->count,
                                  GrB_SECOND_FP32));
    } else {
        TRY(GrB_Scalar_new(&one, GrB_BOOL));
        TRY(GrB_Scalar_setElement_BOOL(one, true));
        TRY(GxB_Matrix_build_Scalar(G->A, edges->rows, edges->columns, one, edges->count));
    }
    TRY(GrB_wait(G->A, GrB_MATERIALIZE));
    TRY(GrB_Matrix_nvals(&G->entries, G->A));
    *seconds = omp_get_wtime() - start;

cleanup:
    GrB_free(&one);
    free_tuples(edges);
    return info;
}
