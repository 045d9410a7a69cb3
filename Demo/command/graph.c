/* From a file's matrix to the graph that an algorithm needs. */
#include "graph.h"
#include "report.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* A matrix keeps its empty rows unless it has more rows than this, and than this many per entry. */
enum { FEW_ROWS = 1 << 20, ROWS_PER_ENTRY = 16 };

static GrB_Matrix pattern_of(GrB_Matrix A, GrB_Index n)
{
    GrB_Matrix pattern = NULL;
    must(GrB_Matrix_new(&pattern, GrB_BOOL, n, n));
    must(GrB_apply(pattern, NULL, NULL, GxB_ONE_BOOL, A, NULL));
    return pattern;
}

static void replace_matrix(graph *G, GrB_Matrix A)
{
    must(GrB_free(&G->A));
    G->A = A;
}

/* An entry for each row or column in use. */
static GrB_Vector find_used(const graph *G)
{
    GrB_Vector used = NULL;
    GrB_Matrix pattern = pattern_of(G->A, G->n);
    must(GrB_Vector_new(&used, GrB_BOOL, G->n));
    must(GrB_reduce(used, NULL, NULL, GrB_LOR_MONOID_BOOL, pattern, NULL));
    must(GrB_vxm(used, NULL, GrB_LOR, GxB_ANY_PAIR_BOOL, used, pattern, NULL));
    must(GrB_free(&pattern));
    return used;
}

/* Takes `used` over, and renumbers the graph to have those vertices alone. */
static void keep_vertices(graph *G, GrB_Vector used)
{
    GrB_Index count;
    must(GrB_Vector_nvals(&count, used));
    if (count < G->n) {
        GrB_Matrix kept = NULL;
        G->n = count;
        G->rows = allocate(count, sizeof *G->rows);
        must(GrB_Vector_extractTuples_BOOL(G->rows, NULL, &count, used));
        must(GrB_Matrix_new(&kept, type_of(G->A), count, count));
        must(GrB_extract(kept, NULL, NULL, G->A, G->rows, count, G->rows, count, NULL));
        replace_matrix(G, kept);
    }
    must(GrB_free(&used));
}

static void leave_out_empty_rows(graph *G, const settings *asked)
{
    const GrB_Index rows = G->n, source = asked->source - G->first_index;
    GrB_Vector used = find_used(G);
    GrB_Index spare = 0;
    while (GxB_Vector_isStoredElement(used, spare) == GrB_SUCCESS)
        spare++;
    must(GrB_Vector_setElement(used, true, spare));
    if (asked->source >= G->first_index && source < rows)
        must(GrB_Vector_setElement(used, true, source));
    keep_vertices(G, used);
    G->left_out = rows - G->n;
    report_note("vertices without edges that are counted but not listed: %" PRIu64, G->left_out);
}

/* No path is longer than the sum of all magnitudes, so none overflows if that does not. */
static void check_weights(const graph *G, const char *path)
{
    GrB_Matrix magnitudes = NULL;
    double sum = 0;
    if (is_complex(G->A))
        fail("%s: complex values cannot be weights", path);
    must(GrB_Matrix_new(&magnitudes, GrB_FP64, G->n, G->n));
    must(GrB_apply(magnitudes, NULL, NULL, GrB_ABS_FP64, G->A, NULL));
    must(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_FP64, magnitudes, NULL));
    must(GrB_free(&magnitudes));
    if (!isfinite(sum))
        fail("%s: the weights must be finite, and the sum of their magnitudes too", path);
}

static void make_undirected(graph *G)
{
    const GrB_Index entries = entry_count(G->A);
    GrB_Matrix both = NULL;
    const bool is_pattern = type_of(G->A) == GrB_BOOL;
    must(GrB_Matrix_new(&both, is_pattern ? GrB_BOOL : GrB_FP64, G->n, G->n));
    must(GrB_eWiseAdd(both, NULL, NULL, is_pattern ? GrB_LAND : GrB_MIN_FP64, G->A, G->A,
                      GrB_DESC_T1));
    replace_matrix(G, both);
    if (entry_count(both) > entries)
        report_note("the graph was made undirected; reverse edges added: %" PRIu64,
                    entry_count(both) - entries);
}

static void drop_loops(graph *G)
{
    const GrB_Index entries = entry_count(G->A);
    must(GrB_select(G->A, NULL, NULL, GrB_OFFDIAG, G->A, 0, NULL));
    if (entry_count(G->A) < entries)
        report_note("loops dropped: %" PRIu64, entries - entry_count(G->A));
}

graph load_graph(const settings *asked, graph_view view)
{
    const char *path = asked->input;
    DxB_FileFacts facts;
    GrB_Index columns;
    graph G = {.A = read_matrix(&facts, asked)};
    G.first_index = facts.first_index;
    must(GrB_Matrix_nrows(&G.n, G.A));
    must(GrB_Matrix_ncols(&columns, G.A));
    if (G.n != columns)
        fail("%s: a graph needs a square matrix, not %" PRIu64 " by %" PRIu64, path, G.n, columns);

    if (view == WEIGHTS && facts.weighted)
        check_weights(&G, path);
    else
        replace_matrix(&G, pattern_of(G.A, G.n));
    if (view == WEIGHTS && !facts.weighted)
        report_note("the file has no weights, so every edge counts 1");

    if (facts.format != DxB_FILE_MATRIX_MARKET && facts.format != DxB_FILE_BLOB)
        keep_vertices(&G, find_used(&G));
    else if (G.n > FEW_ROWS && G.n / ROWS_PER_ENTRY > entry_count(G.A))
        leave_out_empty_rows(&G, asked);

    const bool undirected = facts.symmetric || asked->undirected || view == SIMPLE_EDGES;
    if (view == SIMPLE_EDGES)
        drop_loops(&G);
    if (undirected && !facts.symmetric)
        make_undirected(&G);
    G.AT = undirected ? G.A : NULL;
    must(GrB_Matrix_wait(G.A, GrB_MATERIALIZE));

    report_integer("vertices", G.n + G.left_out);
    if (view == SIMPLE_EDGES)
        report_integer("undirected_edges", entry_count(G.A) / 2);
    else
        report_integer("directed_edges", entry_count(G.A));
    end_phase("load");
    return G;
}

void free_graph(graph *G)
{
    must(GrB_free(&G->A));
    free(G->rows);
}

int64_t id_of(const graph *G, GrB_Index vertex)
{
    return (int64_t)(G->rows ? G->rows[vertex] : vertex) + G->first_index;
}

GrB_Index find_source(const graph *G, const settings *asked)
{
    if (G->n == 0)
        fail("%s: the graph has no vertices", asked->input);
    GrB_Index vertex = 0;
    while (vertex < G->n - 1 && id_of(G, vertex) < asked->source)
        vertex++;
    if (asked->source >= 0 && id_of(G, vertex) != asked->source)
        fail("%s: there is no vertex %" PRId64 ", but there is %" PRId64, asked->input,
             asked->source, id_of(G, vertex));
    report_integer("source", id_of(G, vertex));
    return vertex;
}
