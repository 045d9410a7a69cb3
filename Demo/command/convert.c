/* The subcommands that write a graph. */
#include "bench/generate.h"
#include "report.h"

#include <stdlib.h>
#include <string.h>

static void show_writing(void *context, int64_t done, int64_t total)
{
    (void)context;
    show_progress("writing", (double)done / 1e6, (double)total / 1e6, "million entries");
}

static void save(DxB_Graph *file, const settings *asked)
{
    GrB_Index rows, columns;
    const DxB_FileOptions options = {
        asked->output_format, .progress = strcmp(asked->output, "-") == 0 ? NULL : show_writing};
    must(DxB_Graph_write(asked->output, file, &options));
    end_phase("write");
    must(GrB_Matrix_nrows(&rows, file->A));
    must(GrB_Matrix_ncols(&columns, file->A));
    report_integer("rows", rows);
    report_integer("cols", columns);
    report_integer("entries", entry_count(file->A));
    must(DxB_Graph_free(file));
}

static int64_t parallel = DxB_WEIGHTS_SUM;

static void convert(const settings *asked)
{
    DxB_FileOptions options = asked->reading;
    options.weights = parallel;
    DxB_Graph file = read_file(asked->input, options);
    /* Counting the repeats would give weights to a graph that has none. */
    if (!file.facts.weighted && file.facts.repeats > 0)
        must(GrB_apply(file.A, NULL, NULL, GxB_ONE_FP64, file.A, NULL));
    report_reading(&file, asked, NULL,
                   parallel == DxB_WEIGHTS_SUM ? "summed where edges repeat"
                                               : "the least where edges repeat");
    end_phase("load");
    report_note("Matrix Market numbers its rows from 1 and the other formats from 0; any other "
                "labels are kept, in a matrix as comments");
    save(&file, asked);
}

const subcommand convert_command = {
    "convert",
    "FILE OUTPUT",
    "Write a graph or a matrix in another format",
    "OUTPUT ends in .mtx, .csv, .tsv, .txt or .blob, and then perhaps .gz; - is standard "
    "output.\n\n"
    "Example:\n  dioid convert edges.csv graph.mtx.gz",
    READS | WRITES,
    (const option[]){{"parallel", "RULE",
                      "The weight of repeated edges: their sum (default) or least",
                      .whole = &parallel, .words = (const char *const[]){"sum", "least", NULL}},
                     {0}},
    .run = convert};

static int64_t scale = 16, edge_factor = USUAL_EDGE_FACTOR;

static void generate(const settings *asked)
{
    DxB_Graph file = {0};
    graph_recipe recipe = {0, (int)scale, (int)edge_factor, asked->seed};
    while (recipe.kind < GRAPH_KIND_COUNT &&
           strcmp(graph_kind_names[recipe.kind], asked->input) != 0)
        recipe.kind++;
    if (recipe.kind == GRAPH_KIND_COUNT) {
        fprintf(stderr, "dioid generate: '%s' is not a kind of graph\n", asked->input);
        exit(BAD_ARGUMENTS);
    }
    must(generate_graph(&file.A, recipe));
    must(GrB_Matrix_wait(file.A, GrB_MATERIALIZE));
    end_phase("compute");
    save(&file, asked);
}

const subcommand generate_command = {
    "generate",
    "KIND OUTPUT",
    "Write one of the benchmark's graphs",
    "KIND is rmat (like a social network), grid, road, uniform, hub, band, thin or hypersparse, "
    "which "
    "are undirected; or directed (like the web) or oneway (roads with one-way streets). Weights "
    "are "
    "from 1 to 255. OUTPUT is as for convert.\n\n"
    "Examples:\n  dioid generate rmat social.mtx --scale 20\n"
    "  dioid generate grid - --scale 14 | dioid bfs -",
    WRITES | DRAWS,
    (const option[]){{"scale", "N", "2^N vertices (default: 16)", .whole = &scale, .least = 1,
                      .most = LARGEST_SCALE},
                     {"edge-factor", "N",
                      "Edges drawn for each vertex, except in a mesh (default: 16)",
                      .whole = &edge_factor, .least = 1, .most = 1024},
                     {0}},
    .run = generate};
