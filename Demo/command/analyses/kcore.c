/* `dioid kcore`. */
#include "graph.h"

static void run(const settings *asked)
{
    graph G = load_graph(asked, SIMPLE_EDGES);
    GrB_Vector cores = NULL, innermost = NULL;
    must(DxB_core_numbers(&cores, G.A));
    end_computing(cores);

    const int64_t largest = (int64_t)total_of(cores, GrB_MAX_MONOID_UINT32);
    must(GrB_Vector_new(&innermost, GrB_INT64, G.n));
    must(GrB_select(innermost, NULL, NULL, GrB_VALUEEQ_INT64, cores, largest, NULL));
    report_integer("largest_core_number", largest);
    report_integer("core_vertices", count_of(innermost) + (largest == 0 ? G.left_out : 0));
    save_results(&G, asked, "vertex,core_number", cores, NULL);
    must(GrB_free(&cores));
    must(GrB_free(&innermost));
    free_graph(&G);
}

const subcommand kcore_command = {
    .name = "kcore",
    .operands = "FILE",
    .summary = "Find each vertex's core number",
    .details =
        "That is the greatest k for which it lies in a subgraph with no degree below k. Edges "
        "count in both directions, and loops not at all.\n\n"
        "Example:\n  dioid kcore karate.mtx --output cores.csv",
    .groups = READS | SAVES_RESULTS,
    .run = run};
