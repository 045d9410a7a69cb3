/* From a file's matrix to the graph that an algorithm needs. */
#include "graph.h"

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
    G->A = G->file.A = A;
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
    const GrB_Index rows = G->n;
    GrB_Index source;
    GrB_Vector used = find_used(G);
    GrB_Index spare = 0;
    while (GxB_Vector_isStoredElement(used, spare) == GrB_SUCCESS)
        spare++;
    must(GrB_Vector_setElement(used, true, spare));
    if (asked->source && find_vertex(&source, G, asked->source))
        must(GrB_Vector_setElement(used, true, source));
    keep_vertices(G, used);
    G->left_out = rows - G->n;
    report_note("vertices without edges that are counted but not listed: %" PRIu64, G->left_out);
}

/* No path is longer than the sum of all magnitudes, so none overflows if that does not. */
static void check_weights(const graph *G, const char *path, int view)
{
    GrB_Matrix magnitudes = NULL;
    double sum = 0, least = 0;
    if (is_complex(G->A))
        fail("%s: complex values cannot be weights", path);
    must(GrB_Matrix_new(&magnitudes, GrB_FP64, G->n, G->n));
    must(GrB_apply(magnitudes, NULL, NULL, GrB_ABS_FP64, G->A, NULL));
    must(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_FP64, magnitudes, NULL));
    must(GrB_free(&magnitudes));
    if (!isfinite(sum))
        fail("%s: the weights must be finite, and the sum of their magnitudes too", path);
    if (sum > 0x1p53 && (type_of(G->A) == GrB_INT64 || type_of(G->A) == GrB_UINT64))
        report_note("the weights are taken as doubles, which round whole numbers above 2^53");
    if (view & STRENGTHS)
        must(GrB_reduce(&least, NULL, GrB_MIN_MONOID_FP64, G->A, NULL));
    if (least < 0)
        fail("%s: this analysis cannot follow a negative weight such as %g", path, least);
}

/* For the few files that the library does not mirror as it reads: blobs, and skew matrices. */
static void make_undirected(graph *G, int view)
{
    GrB_Matrix both = NULL;
    GrB_Type type = type_of(G->A) == GrB_BOOL && !(view & STRENGTHS) ? GrB_BOOL : GrB_FP64;
    must(GrB_Matrix_new(&both, type, G->n, G->n));
    must(GrB_select(both, NULL, NULL, GrB_OFFDIAG, G->A, 0, GrB_DESC_T0));
    must(GrB_eWiseAdd(both, NULL, NULL,
                      type == GrB_BOOL   ? GrB_LAND
                      : view & STRENGTHS ? GrB_PLUS_FP64
                                         : GrB_MIN_FP64,
                      both, G->A, NULL));
    replace_matrix(G, both);
}

static GrB_Index count_loops(const graph *G)
{
    GrB_Vector loops = NULL;
    must(GrB_Vector_new(&loops, GrB_BOOL, G->n));
    must(GxB_Vector_diag(loops, G->A, 0, NULL));
    const GrB_Index count = count_of(loops);
    must(GrB_free(&loops));
    return count;
}

static void drop_loops(graph *G)
{
    const GrB_Index entries = entry_count(G->A);
    must(GrB_select(G->A, NULL, NULL, GrB_OFFDIAG, G->A, 0, NULL));
    if (entry_count(G->A) < entries)
        report_note("loops dropped: %" PRIu64, entries - entry_count(G->A));
}

static void show_computing(void *context, const char *unit, int64_t done, int64_t total)
{
    (void)context;
    show_progress("computing", (double)done, (double)total, unit);
}

graph load_graph(const settings *asked, int view)
{
    const char *path = asked->input;
    const bool wants_weights = view & (LENGTHS | STRENGTHS);
    DxB_FileOptions options = asked->reading;
    options.weights = view & LENGTHS     ? DxB_WEIGHTS_LEAST
                      : view & STRENGTHS ? DxB_WEIGHTS_SUM
                                         : DxB_WEIGHTS_NONE;
    options.undirected = asked->undirected || view & UNDIRECTED;

    GrB_Index columns;
    graph G = {.file = read_file(path, options)};
    const DxB_FileFacts *facts = &G.file.facts;
    G.A = G.file.A;
    must(GrB_Matrix_nrows(&G.n, G.A));
    must(GrB_Matrix_ncols(&columns, G.A));
    if (G.n != columns)
        fail("%s: a graph needs a square matrix, not %" PRIu64 " by %" PRIu64, path, G.n, columns);

    if (wants_weights)
        check_weights(&G, path, view);
    else if (facts->format == DxB_FILE_BLOB)
        replace_matrix(&G, pattern_of(G.A, G.n));
    report_reading(&G.file, asked,
                   asked->undirected    ? "made undirected by --undirected"
                   : options.undirected ? "made undirected, as this analysis needs"
                                        : NULL,
                   view & LENGTHS     ? "lengths, the least where edges repeat"
                   : view & STRENGTHS ? "summed where edges repeat"
                                      : "ignored");
    if (wants_weights && !facts->weighted)
        report_note("the file has no weights, so every edge counts 1");

    if (!G.file.names && !G.file.numbers && G.n > FEW_ROWS &&
        G.n / ROWS_PER_ENTRY > entry_count(G.A))
        leave_out_empty_rows(&G, asked);
    if (view & NO_LOOPS)
        drop_loops(&G);
    if (options.undirected && !facts->symmetric)
        make_undirected(&G, view);
    G.AT = options.undirected || facts->symmetric ? G.A : NULL;
    must(GrB_Matrix_wait(G.A, GrB_MATERIALIZE));

    report_integer("vertices", G.n + G.left_out);
    if (view & UNDIRECTED)
        report_integer("undirected_edges",
                       (entry_count(G.A) + (view & NO_LOOPS ? 0 : count_loops(&G))) / 2);
    else
        report_integer("directed_edges", entry_count(G.A));
    end_phase("load");
    DxB_Progress_set(show_computing, NULL);
    return G;
}

void free_graph(graph *G)
{
    must(DxB_Graph_free(&G->file));
    free(G->rows);
    free(G->by_name);
}
