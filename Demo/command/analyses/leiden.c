/* `dioid leiden`. */
#include "graph.h"

static double resolution = 1;
static bool weighted;

static const option options[] = {
    {"resolution", "R", "A higher one gives smaller communities (default: 1)", .real = &resolution,
     .below = 1e15},
    {"weighted", NULL, "Count each edge as its weight", .flag = &weighted},
    {0}};

static void run(const settings *asked)
{
    graph G = load_graph(asked, (weighted ? STRENGTHS : EDGES) | UNDIRECTED);
    GrB_Vector communities = NULL;
    double modularity = 0;
    if (!weighted && G.file.facts.weighted)
        report_note("the file's weights were ignored; --weighted counts them");
    must(DxB_leiden(&communities, &modularity, G.A,
                    (DxB_LeidenSettings){resolution, asked->seed, weighted}));
    end_computing(communities);

    report_groups(&G, "communities", communities);
    report_real("modularity", modularity);
    save_results(&G, asked, "vertex,community", NULL, communities);
    must(GrB_free(&communities));
    free_graph(&G);
}

const subcommand leiden_command = {
    .name = "leiden",
    .operands = "FILE",
    .summary = "Find communities of high modularity",
    .details = "Each community is connected, and a seed always gives the same ones. Edges count in "
               "both directions.\n\n"
               "Example:\n  dioid leiden karate.mtx --seed 7 --output communities.csv",
    .groups = READS | SAVES_RESULTS | DRAWS,
    .options = options,
    .run = run};
