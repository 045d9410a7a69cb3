/* `dioid scc`. */
#include "graph.h"

static void run(const settings *asked)
{
    graph G = load_graph(asked, EDGES);
    GrB_Vector components = NULL;
    must(DxB_strong_components(&components, G.A, G.AT));
    end_computing(components);

    report_groups(&G, "components", components);
    save_results(&G, asked, "vertex,component", NULL, components);
    must(GrB_free(&components));
    free_graph(&G);
}

const subcommand scc_command = {
    .name = "scc",
    .operands = "FILE",
    .summary = "Find the strongly connected components",
    .details = "Two vertices are in the same one if each can be reached from the other.\n\n"
               "Example:\n  dioid scc links.txt --output components.csv",
    .groups = READS | SAVES_RESULTS | FOLLOWS_EDGES,
    .run = run};
