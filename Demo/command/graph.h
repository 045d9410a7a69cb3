/* A file's matrix as a graph for the algorithms, and their results in the file's own numbering. */
#ifndef DEMO_GRAPH_H
#define DEMO_GRAPH_H

#include "command.h"

/* The vertices of an edge list are the ids that it uses. Those of a matrix are its rows; if nearly
 * all of them have no edges, A leaves those out, but for one that stands for the rest. */
typedef struct {
    GrB_Matrix A;
    GrB_Matrix AT; /* A itself if that is known to be symmetric, or null */
    GrB_Index n;
    GrB_Index left_out;
    GrB_Index *rows; /* the file's row for each vertex, rising; null if they are the same */
    int64_t first_index;
} graph;

typedef enum {
    EDGES,       /* all of value 1 */
    WEIGHTS,     /* finite and real; of an edge given both ways, --undirected keeps the lesser */
    SIMPLE_EDGES /* undirected, with no loops */
} graph_view;

/* Reports the graph's size and ends the phase "load". */
graph load_graph(const settings *asked, graph_view view);
void free_graph(graph *G);

/* The number that the file gives a vertex. */
int64_t id_of(const graph *G, GrB_Index vertex);
/* The vertex of --source, which is reported. */
GrB_Index find_source(const graph *G, const settings *asked);

/* Reports the --top vertices, the lower first among equals. */
void report_top(const graph *G, GrB_Vector scores, const settings *asked);

/* Writes the table of --output, if that is asked for: a line for each vertex, with its entry in
 * `numbers` and in `vertices`. Either may be null; a field is empty where there is no entry. */
void save_results(const graph *G, const settings *asked, const char *header, GrB_Vector numbers,
                  GrB_Vector vertices);
/* The same with a line for each edge of a symmetric matrix of integers. */
void save_edges(const graph *G, const settings *asked, const char *header, GrB_Matrix edges);

#endif
