/* Synthetic graphs without loops. A seed gives one graph on any number of threads. */
#ifndef DEMO_BENCH_GENERATE_H
#define DEMO_BENCH_GENERATE_H

#include "bench/edges.h"

#include <GraphBLAS.h>

typedef enum {
    GRAPH_RMAT,        /* power-law degrees: Graph500's probabilities, with vertices renumbered */
    GRAPH_GRID,        /* a square grid with one edge in 16 dropped */
    GRAPH_UNIFORM,     /* both ends of each edge are drawn evenly */
    GRAPH_HUB,         /* that, with one vertex joined to all others */
    GRAPH_BAND,        /* each vertex joined to the next few, with one edge in 16 dropped */
    GRAPH_THIN,        /* one end of each edge is drawn evenly, and the other from the first few */
    GRAPH_HYPERSPARSE, /* uniform, with the vertices spread over 2^40 ids */
    GRAPH_DIRECTED,    /* R-MAT with each edge one way, like the web */
    GRAPH_ROAD,        /* a grid that lacks a quarter of its streets and has some diagonals */
    GRAPH_ONEWAY,      /* that, directed: a quarter of the streets go one way only */
    GRAPH_KIND_COUNT
} graph_kind;

extern const char *const graph_kind_names[GRAPH_KIND_COUNT];

bool is_directed(graph_kind kind);
/* Its degrees are small and its paths long. */
bool is_mesh(graph_kind kind);

enum { LARGEST_SCALE = 31, USUAL_EDGE_FACTOR = 16 };

typedef struct {
    graph_kind kind;
    int scale;       /* 2^scale vertices: from 1 to LARGEST_SCALE */
    int edge_factor; /* edges drawn per vertex; a mesh has its own */
    uint64_t seed;
} graph_recipe;

/* A GrB_FP32 matrix with weights from 1 to 255. */
GrB_Info generate_graph(GrB_Matrix *A, graph_recipe recipe);

GrB_Info generate_edges(edge_list *edges, graph_recipe recipe);
/* The edges (i, j + shift) for the entries (i, j) of A, weighted like generated ones. */
GrB_Info edges_of_matrix(edge_list *edges, GrB_Matrix A, uint64_t shift, bool directed);
/* Orders the edges by row and column, and drops repeats. */
GrB_Info sort_edges(edge_list *edges);
void free_edges(edge_list *edges);

#endif
