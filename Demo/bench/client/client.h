/* What the files of the benchmark's client share. A function that returns text returns null on
 * success, and otherwise what went wrong. */
#ifndef DEMO_BENCH_CLIENT_H
#define DEMO_BENCH_CLIENT_H

#include "algorithms/algorithms.h"
#include "bench/client/protocol.h"
#include "bench/contest.h"
#include "bench/library.h"

enum { TRUSS = 5, LABEL_ROUNDS = 5 };

typedef struct {
    GrB_Matrix A;
    GrB_Index n, entries, sources[SOURCES];
    bool directed;
} graph;

/* A program gives a vector, a matrix or a scalar. A search may add parents to its levels. */
typedef struct {
    GrB_Vector vector, parents;
    GrB_Matrix matrix;
    double scalar, modularity;
} product;

/* ---- graph.c ---- */

/* Calls no GraphBLAS. Sets all of G but its matrix and entries. */
const char *read_tuples(graph *G, edge_list *edges, const char *path, bool weighted);
/* Frees the tuples. *seconds is the time of the GraphBLAS calls. */
GrB_Info build_graph(graph *G, double *seconds, edge_list *edges);

/* ---- checksum.c ---- */

/* Sums the product in the library, which thereby has to finish it. This is timed. */
GrB_Info consume(const product *result);
/* Sums it on the host, weighted by position. This is what libraries must agree on. */
GrB_Info summarize(program_answer *summary, const product *result);
void free_product(product *result);

/* ---- own.c, lagraph.c ---- */

const char *run_own(product *result, program_id program, const graph *G);

/* In place of GrB_init. */
const char *start_lagraph(char version[TEXT_SIZE]);
/* Untimed: gives LAGraph the graph, with no cached property. */
const char *reset_lagraph(const graph *G);
const char *run_lagraph(product *result, program_id program, const graph *G);

#endif
