/* `dioid cdlp`. */
#include "graph.h"

static int64_t max_rounds = 10;

static const option options[] = {{"max-rounds", "N", "Stop after so many in any case (default: 10)",
                                  .whole = &max_rounds, .least = 1, .most = INT32_MAX},
                                 {0}};

static void run(const settings *asked)
{
    graph G = load_graph(asked, EDGES | NO_LOOPS);
    GrB_Vector labels = NULL;
    DxB_Convergence outcome;
    must(DxB_label_propagation(&labels, &outcome, G.A, G.AT, (int)max_rounds));
    end_computing(labels);

    report_groups(&G, "communities", labels);
    report_integer("rounds", outcome.rounds);
    report_flag("converged", outcome.converged);
    save_results(&G, asked, "vertex,community", NULL, labels);
    must(GrB_free(&labels));
    free_graph(&G);
}

const subcommand cdlp_command = {
    .name = "cdlp",
    .operands = "FILE",
    .summary = "Find communities by label propagation",
    .details =
        "In each round, every vertex takes the label that most of its neighbours have, or the "
        "first of several. A neighbour that is joined both ways counts twice.\n\n"
        "Example:\n  dioid cdlp karate.mtx --max-rounds 5 --output communities.csv",
    .groups = READS | SAVES_RESULTS | FOLLOWS_EDGES,
    .options = options,
    .run = run};
