/* `dioid lcc`. */
#include "graph.h"

static void run(const settings *asked)
{
    graph G = load_graph(asked, EDGES | NO_LOOPS);
    GrB_Vector coefficients = NULL;
    must(DxB_clustering_coefficients(&coefficients, G.A, G.AT));
    end_computing(coefficients);

    const double sum = total_of(coefficients, GrB_PLUS_MONOID_FP64);
    report_real("mean_coefficient", G.n > 0 ? sum / (double)(G.n + G.left_out) : 0);
    save_results(&G, asked, "vertex,coefficient", coefficients, NULL);
    must(GrB_free(&coefficients));
    free_graph(&G);
}

const subcommand lcc_command = {
    .name = "lcc",
    .operands = "FILE",
    .summary = "Find each vertex's local clustering coefficient",
    .details = "That is the share of the possible edges among its neighbours that exist. Its "
               "neighbours are those in either direction.\n\n"
               "Example:\n  dioid lcc edges.txt --undirected --output coefficients.csv",
    .groups = READS | SAVES_RESULTS | FOLLOWS_EDGES,
    .run = run};
