/* `dioid jaccard`. */
#include "graph.h"
#include "standalone/output.h"

#include <stdlib.h>
#include <string.h>

static const char *pairs_path;

static const option options[] = {
    {"pairs", "LIST", "Compare the pairs of vertices in this edge list, not the ends of each edge",
     .text = &pairs_path},
    {0}};

/* Turns the list's own vertices into the graph's. */
static void translate(GrB_Index *vertices, GrB_Index count, const graph *list, graph *G)
{
    for (GrB_Index k = 0; k < count; k++) {
        char *text = strdup(label_text(list, vertices[k]));
        must(text ? GrB_SUCCESS : GrB_OUT_OF_MEMORY);
        if (!find_vertex(&vertices[k], G, text))
            fail("%s: the graph has no %s %s", pairs_path, G->left_out ? "edge at" : "vertex",
                 text);
        free(text);
    }
}

static GrB_Matrix read_pairs(graph *G)
{
    graph list = {.file = read_file(pairs_path, (DxB_FileOptions){.weights = DxB_WEIGHTS_NONE})};
    GrB_Index count = entry_count(list.file.A);
    GrB_Index *rows = allocate(count, sizeof *rows), *columns = allocate(count, sizeof *columns);
    bool *values = allocate(count, sizeof *values);
    must(GrB_Matrix_extractTuples_BOOL(rows, columns, values, &count, list.file.A));
    translate(rows, count, &list, G);
    translate(columns, count, &list, G);

    GrB_Matrix pairs = NULL;
    must(GrB_Matrix_new(&pairs, GrB_BOOL, G->n, G->n));
    must(GrB_Matrix_build_BOOL(pairs, rows, columns, values, count, GrB_LOR));
    free(rows);
    free(columns);
    free(values);
    free_graph(&list);
    end_phase("pairs");
    return pairs;
}

static void run(const settings *asked)
{
    if (pairs_path && asked->output && dio_output_would_change(asked->output, pairs_path))
        fail("%s: the results would replace the list of pairs", asked->output);
    graph G = load_graph(asked, SIMPLE_EDGES);
    GrB_Matrix similarity = NULL, pairs = pairs_path ? read_pairs(&G) : NULL;
    double sum = 0;
    must(DxB_jaccard(&similarity, G.A, pairs));
    must(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_FP64, similarity, NULL));
    end_phase("compute");

    const GrB_Index entries = entry_count(similarity);
    report_integer("pairs", pairs ? entries : entries / 2);
    report_real("mean_similarity", entries > 0 ? sum / (double)entries : 0);
    save_edges(&G, asked, "source,target,similarity", similarity, !pairs);
    must(GrB_free(&similarity));
    must(GrB_free(&pairs));
    free_graph(&G);
}

const subcommand jaccard_command = {
    .name = "jaccard",
    .operands = "FILE",
    .summary = "Measure how alike the neighbours of two vertices are",
    .details = "The similarity is the number of neighbours that they share, over the number that "
               "either has. Edges count in both directions, and loops not at all.\n\n"
               "Examples:\n  dioid jaccard karate.mtx --output similarity.csv\n"
               "  dioid jaccard friends.csv --pairs strangers.csv --output -",
    .groups = READS | SAVES_RESULTS,
    .options = options,
    .run = run};
