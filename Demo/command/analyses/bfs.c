/* `dioid bfs`. */
#include "graph.h"

static int64_t max_depth = DxB_ANY_DEPTH;

static const option options[] = {{"max-depth", "N", "Go no further than N edges from the source",
                                  .whole = &max_depth, .least = 0, .most = DxB_ANY_DEPTH},
                                 {0}};

static void run(const settings *asked)
{
    graph G = load_graph(asked, EDGES);
    GrB_Vector levels = NULL, parents = NULL;
    const GrB_Index source = find_source(&G, asked);
    must(DxB_bfs(&levels, asked->output ? &parents : NULL, G.A, G.AT, source, max_depth));
    end_computing(parents ? parents : levels);

    report_integer("reached", count_of(levels));
    report_integer("depth", (int64_t)total_of(levels, GrB_MAX_MONOID_INT64));
    save_results(&G, asked, "vertex,level,parent", levels, parents);
    must(GrB_free(&levels));
    must(GrB_free(&parents));
    free_graph(&G);
}

const subcommand bfs_command = {
    .name = "bfs",
    .operands = "FILE",
    .summary = "Search breadth first, for levels and parents",
    .details = "Example:\n  dioid bfs karate.mtx --source 1 --output levels.csv",
    .groups = READS | SAVES_RESULTS | FOLLOWS_EDGES | HAS_SOURCE,
    .options = options,
    .run = run};
