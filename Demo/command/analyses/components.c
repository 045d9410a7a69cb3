/* `dioid components`. */
#include "graph.h"

static void run(const settings *asked)
{
    graph G = load_graph(asked, SIMPLE_EDGES);
    GrB_Vector components = NULL;
    must(DxB_connected_components(&components, G.A));
    end_computing(components);

    report_groups(&G, "components", components);
    save_results(&G, asked, "vertex,component", NULL, components);
    must(GrB_free(&components));
    free_graph(&G);
}

const subcommand components_command = {
    .name = "components",
    .operands = "FILE",
    .summary = "Find the connected components",
    .details = "Edges count in both directions.\n\n"
               "Example:\n  dioid components edges.txt --output components.csv",
    .groups = READS | SAVES_RESULTS,
    .run = run};
