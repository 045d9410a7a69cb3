/* `dioid pagerank`. */
#include "graph.h"

static double damping = 0.85, tolerance = 1e-9;
static int64_t max_rounds = 1000;
static bool weighted;

static const option options[] = {
    {"damping", "CHANCE", "Of following an edge (default: 0.85)", .real = &damping, .below = 1},
    {"tolerance", "SUM", "Stop once a round moves the scores by less (default: 1e-9)",
     .real = &tolerance, .below = 1},
    {"max-rounds", "N", "Stop after so many in any case (default: 1000)", .whole = &max_rounds,
     .least = 1, .most = INT32_MAX},
    {"weighted", NULL, "Follow edges in proportion to their weights", .flag = &weighted},
    {0}};

static void run(const settings *asked)
{
    graph G = load_graph(asked, weighted ? STRENGTHS : EDGES);
    GrB_Vector scores = NULL;
    DxB_Convergence outcome;
    if (!weighted && G.file.facts.weighted)
        report_note("the file's weights were ignored; --weighted follows them");
    const GrB_Info info = DxB_pagerank(
        &scores, &outcome, G.A, G.AT,
        (DxB_PageRankSettings){GrB_FP64, damping, tolerance, (int)max_rounds, weighted});
    /* load_graph has refused sums that are too large. */
    if (weighted && info == GrB_INVALID_VALUE)
        fail("%s: the weights of some vertex are too small to divide by", asked->input);
    must(info);
    /* Vertices without edges all have the least score, and change no ratio between others. */
    if (G.left_out > 0)
        must(GrB_Vector_apply_BinaryOp2nd_FP64(
            scores, NULL, NULL, GrB_DIV_FP64, scores,
            1 + G.left_out * total_of(scores, GrB_MIN_MONOID_FP64), NULL));
    end_computing(scores);

    report_top(&G, scores, asked);
    report_integer("rounds", outcome.rounds);
    report_flag("converged", outcome.converged);
    save_results(&G, asked, "vertex,score", scores, NULL);
    must(GrB_free(&scores));
    free_graph(&G);
}

const subcommand pagerank_command = {.name = "pagerank",
                                     .operands = "FILE",
                                     .summary = "Rank the vertices by PageRank",
                                     .details = "Examples:\n  dioid pagerank karate.mtx --top 3\n"
                                                "  dioid pagerank web-Google.txt.gz --json",
                                     .groups = READS | SAVES_RESULTS | FOLLOWS_EDGES | RANKS,
                                     .options = options,
                                     .run = run};
