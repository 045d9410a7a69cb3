/* What an analysis needs: a file as a graph, and its results under the file's own labels. */
#ifndef DEMO_GRAPH_H
#define DEMO_GRAPH_H

#include "algorithms/algorithms.h"
#include "report.h"

/* The vertices of an edge list are those that it names. Those of a matrix are its rows; if nearly
 * all of them have no edges, A leaves those out, but for one that stands for the rest. */
typedef struct {
    GrB_Matrix A;
    GrB_Matrix AT; /* A itself if that is known to be symmetric, or null */
    GrB_Index n;
    GrB_Index left_out;

    DxB_Graph file;     /* for its labels; its matrix is A */
    GrB_Index *rows;    /* the file's row for each vertex, rising; null if they are the same */
    GrB_Index *by_name; /* the vertices in the order of their names, once somebody needs it */
} graph;

/* How an algorithm sees the file: one of the first three, and any of the rest. */
enum {
    EDGES = 0,          /* all true */
    LENGTHS = 1 << 0,   /* finite and real; of parallel edges, the least */
    STRENGTHS = 1 << 1, /* finite and not negative; of parallel edges, the sum */
    UNDIRECTED = 1 << 2,
    NO_LOOPS = 1 << 3,
    SIMPLE_EDGES = EDGES | UNDIRECTED | NO_LOOPS
};

/* Reports how the file was taken and the graph's size, and ends the phase "load". */
graph load_graph(const settings *asked, int view);
void free_graph(graph *G);

/* Waits for the result, and ends the phase "compute". */
void end_computing(GrB_Vector result);

/* ---- Labels ---- */

label label_of(const graph *G, GrB_Index vertex);
/* The label as a user types it. The text is the graph's, or lasts until the next call. */
const char *label_text(const graph *G, GrB_Index vertex);
/* Whether a vertex has that label. Takes logarithmic time, once the names are sorted. */
bool find_vertex(GrB_Index *vertex, graph *G, const char *text);
/* The vertex of --source, which is reported. */
GrB_Index find_source(graph *G, const settings *asked);

/* ---- Results ---- */

/* Reports the --top vertices, the earlier first among equals. */
void report_top(const graph *G, GrB_Vector scores, const settings *asked);
/* Reports how many groups there are, under that key, and "largest_size". `groups` has a number
 * below n for each vertex. */
void report_groups(const graph *G, const char *key, GrB_Vector groups);

/* Writes the table of --output, if that is asked for: a line for each vertex, with its entry in
 * `numbers` and the label of its entry in `vertices`. Either may be null; a field is empty where
 * there is no entry. */
void save_results(const graph *G, const settings *asked, const char *header, GrB_Vector numbers,
                  GrB_Vector vertices);
/* The same with a line for each entry of a matrix; if `one_way`, for those above the diagonal. */
void save_edges(const graph *G, const settings *asked, const char *header, GrB_Matrix edges,
                bool one_way);

#endif
