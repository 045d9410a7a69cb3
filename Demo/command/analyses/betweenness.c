/* `dioid betweenness`. */
#include "graph.h"

#include <math.h>
#include <stdlib.h>

/* A batch has as many sources as fit in its places. */
enum { BATCH_PLACES = 1 << 25, WIDEST_BATCH = 256 };

static int64_t samples = INT64_MAX;

static const option options[] = {{"samples", "N",
                                  "Estimate from so many random sources (default: exact, from all)",
                                  .whole = &samples, .least = 1, .most = INT64_MAX},
                                 {0}};

/* `count` of the numbers below n, each set as likely as any other (Knuth's Algorithm S). */
static GrB_Index *draw_sources(GrB_Index count, GrB_Index n, int64_t seed)
{
    GrB_Index *sources = allocate(count, sizeof *sources);
    srand48(seed);
    for (GrB_Index v = 0, drawn = 0; drawn < count; v++)
        if ((double)(n - v) * drand48() < (double)(count - drawn))
            sources[drawn++] = v;
    return sources;
}

/* A score is the share of pairs of other vertices. As in NetworkX 3.5, a vertex that was drawn had
 * one source fewer to lie behind than the rest. */
static void normalise(GrB_Vector scores, const graph *G, const GrB_Index *sources, GrB_Index count)
{
    GrB_Vector divisors = NULL;
    const double n = (double)(G->n + G->left_out),
                 pairs_a_source = (n - 1) * (n - 2) / (G->n - 1.0);
    must(GrB_Vector_new(&divisors, GrB_FP64, G->n));
    must(GrB_assign(divisors, NULL, NULL, count * pairs_a_source, GrB_ALL, G->n, NULL));
    must(GrB_assign(divisors, NULL, NULL, fmax(count - 1.0, 1) * pairs_a_source, sources, count,
                    NULL));
    must(GrB_eWiseMult(scores, NULL, NULL, GrB_DIV_FP64, scores, divisors, NULL));
    must(GrB_free(&divisors));
}

static void run(const settings *asked)
{
    graph G = load_graph(asked, EDGES);
    const GrB_Index count = (GrB_Index)samples < G.n ? (GrB_Index)samples : G.n;
    const GrB_Index width = (GrB_Index)fmax(1, fmin(WIDEST_BATCH, BATCH_PLACES / (G.n + 1.0)));
    GrB_Index *sources = draw_sources(count, G.n, asked->seed);
    GrB_Vector scores = NULL;

    must(GrB_Vector_new(&scores, GrB_FP64, G.n));
    for (GrB_Index done = 0; done < count; done += width) {
        GrB_Vector batch = NULL;
        show_progress("searching", (double)done, (double)count,
                      count < G.n ? "sources" : "sources (--samples is faster)");
        must(DxB_betweenness(&batch, G.A, G.AT, sources + done,
                             count - done < width ? count - done : width));
        must(GrB_eWiseAdd(scores, NULL, NULL, GrB_PLUS_FP64, scores, batch, NULL));
        must(GrB_free(&batch));
    }
    if (G.n > 2)
        normalise(scores, &G, sources, count);
    end_computing(scores);

    report_integer("sources", count);
    if (count < G.n)
        report_note("the scores are estimates from random sources; --samples sets how many");
    report_top(&G, scores, asked);
    save_results(&G, asked, "vertex,score", scores, NULL);
    free(sources);
    must(GrB_free(&scores));
    free_graph(&G);
}

const subcommand betweenness_command = {
    .name = "betweenness",
    .operands = "FILE",
    .summary = "Rank the vertices by betweenness centrality",
    .details = "Paths are measured in edges, and scores are divided by (n - 1)(n - 2).\n\n"
               "Example:\n  dioid betweenness karate.mtx --top 3",
    .groups = READS | SAVES_RESULTS | FOLLOWS_EDGES | RANKS | DRAWS,
    .options = options,
    .run = run};
