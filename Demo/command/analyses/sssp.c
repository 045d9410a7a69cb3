/* `dioid sssp`. */
#include "graph.h"

static void run(const settings *asked)
{
    graph G = load_graph(asked, LENGTHS);
    GrB_Vector distances = NULL;
    const GrB_Index source = find_source(&G, asked);
    const GrB_Info info = DxB_shortest_paths(&distances, G.A, G.AT, source, GrB_FP64);
    if (info == GrB_NO_VALUE)
        fail("%s: vertex %s reaches a negative cycle, so no path is shortest%s", asked->input,
             label_text(&G, source), G.AT ? " (a negative undirected edge is such a cycle)" : "");
    must(info);
    end_computing(distances);

    report_integer("reached", count_of(distances));
    report_real("largest_distance", total_of(distances, GrB_MAX_MONOID_FP64));
    save_results(&G, asked, "vertex,distance", distances, NULL);
    must(GrB_free(&distances));
    free_graph(&G);
}

const subcommand sssp_command = {
    .name = "sssp",
    .operands = "FILE",
    .summary = "Find the shortest paths from a vertex",
    .details = "Weights are lengths, and may be negative where no cycle is.\n\n"
               "Example:\n  dioid sssp roads.csv --source Oslo --undirected --output distances.csv",
    .groups = READS | SAVES_RESULTS | FOLLOWS_EDGES | HAS_SOURCE,
    .run = run};
