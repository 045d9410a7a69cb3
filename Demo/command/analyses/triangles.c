/* `dioid triangles`. */
#include "graph.h"

static void run(const settings *asked)
{
    graph G = load_graph(asked, SIMPLE_EDGES);
    int64_t count = 0;
    must(DxB_count_triangles(&count, G.A));
    end_phase("compute");
    report_integer("triangles", count);
    free_graph(&G);
}

const subcommand triangles_command = {
    .name = "triangles",
    .operands = "FILE",
    .summary = "Count the triangles",
    .details = "Edges count in both directions, and loops not at all.\n\n"
               "Example:\n  dioid triangles karate.mtx",
    .groups = READS,
    .run = run};
