/* `dioid ktruss`. */
#include "graph.h"

static int64_t k = 3;

static const option options[] = {
    {"k", "K", "At least 3 (default: 3)", 'k', .whole = &k, .least = 3, .most = INT32_MAX}, {0}};

static void run(const settings *asked)
{
    graph G = load_graph(asked, SIMPLE_EDGES);
    GrB_Matrix truss = NULL;
    GrB_Vector members = NULL;
    must(DxB_k_truss(&truss, G.A, k));
    must(GrB_Vector_new(&members, GrB_INT64, G.n));
    must(GrB_reduce(members, NULL, NULL, GrB_MAX_MONOID_INT64, truss, NULL));
    end_computing(members);

    report_integer("k", k);
    report_integer("truss_vertices", count_of(members));
    report_integer("truss_edges", entry_count(truss) / 2);
    save_edges(&G, asked, "source,target,triangles", truss, true);
    must(GrB_free(&members));
    must(GrB_free(&truss));
    free_graph(&G);
}

const subcommand ktruss_command = {
    .name = "ktruss",
    .operands = "FILE",
    .summary = "Find the edges that lie on k - 2 triangles of each other",
    .details = "Edges count in both directions, and loops not at all.\n\n"
               "Example:\n  dioid ktruss karate.mtx -k 4 --output edges.csv",
    .groups = READS | SAVES_RESULTS,
    .options = options,
    .run = run};
