/* Small graphs as dense arrays, and serial answers that share nothing with the algorithms. */
#ifndef TEST_DEMO_PLAIN_GRAPH_H
#define TEST_DEMO_PLAIN_GRAPH_H

#include "support/support.h"

enum { MAX_VERTICES = 160, UNREACHED = -1 };

typedef struct {
    int n;
    bool edge[MAX_VERTICES][MAX_VERTICES];
    double weight[MAX_VERTICES][MAX_VERTICES];
} plain_graph;

/* Sample graphs, with whole weights from 0 to 9: no edges, a shuffled path, a grid, a graph with
 * hubs, and random ones from fragmented to dense. Directed ones may have loops. */
enum { SAMPLE_COUNT = 9 };
const plain_graph *sample_graph(int number, bool directed);

GrB_Matrix matrix_from(const plain_graph *graph, bool transposed);

void plain_levels(int *levels, const plain_graph *graph, int source);
void plain_pagerank(double *scores, const plain_graph *graph, bool weighted);
/* INFINITY where there is no path. The graph has no negative cycle. */
void plain_distances(double *distances, const plain_graph *graph, int source);
/* Adds what the source contributes. */
void plain_betweenness(double *centrality, const plain_graph *graph, int source);
/* The number of triangles on the edge (i, j). */
int plain_support(const plain_graph *graph, int i, int j);
/* Removes edges, one at a time, until the k-truss is left. */
void plain_truss(plain_graph *graph, int k);
/* These ignore loops. */
void plain_cores(double *cores, const plain_graph *graph);
void plain_strong_components(double *labels, const plain_graph *graph);
/* One round. False if no label changed. */
bool plain_propagate(double *labels, const plain_graph *graph);
double plain_clustering(const plain_graph *graph, int v);
double plain_jaccard(const plain_graph *graph, int i, int j);

#endif
