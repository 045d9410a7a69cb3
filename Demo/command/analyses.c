/* The subcommands that run an algorithm: load the graph, compute, report. */
#include "algorithms/algorithms.h"
#include "algorithms/index_lists.h"
#include "graph.h"
#include "report.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* Betweenness is exact up to so many vertices. A batch has as many sources as fit in its places. */
enum { EXACT_VERTICES = 10000, DEFAULT_SAMPLES = 64, BATCH_PLACES = 1 << 25, WIDEST_BATCH = 256 };

static void end_computing(GrB_Vector result)
{
    must(GrB_Vector_wait(result, GrB_MATERIALIZE));
    end_phase("compute");
}

static GrB_Index count_of(GrB_Vector v)
{
    GrB_Index count = 0;
    must(GrB_Vector_nvals(&count, v));
    return count;
}

static double total_of(GrB_Vector v, GrB_Monoid monoid)
{
    double total = 0;
    must(GrB_reduce(&total, NULL, monoid, v, NULL));
    return total;
}

static void scale(GrB_Vector v, double factor)
{
    must(GrB_Vector_apply_BinaryOp2nd_FP64(v, NULL, NULL, GrB_TIMES_FP64, v, factor, NULL));
}

void run_bfs(const settings *asked)
{
    graph G = load_graph(asked, EDGES);
    GrB_Vector levels = NULL, parents = NULL;
    const GrB_Index source = find_source(&G, asked);
    must(bfs_levels(&levels, G.A, G.AT, source));
    if (asked->output)
        must(bfs_parents(&parents, G.A, G.AT, source));
    end_computing(parents ? parents : levels);

    report_integer("reached", count_of(levels));
    report_integer("depth", (int64_t)total_of(levels, GrB_MAX_MONOID_INT64));
    save_results(&G, asked, "vertex,level,parent", levels, parents);
    must(GrB_free(&levels));
    must(GrB_free(&parents));
    free_graph(&G);
}

void run_pagerank(const settings *asked)
{
    graph G = load_graph(asked, asked->weighted ? WEIGHTS : EDGES);
    GrB_Vector scores = NULL;
    pagerank_outcome outcome;
    double lightest = 0;
    if (asked->weighted)
        must(GrB_reduce(&lightest, NULL, GrB_MIN_MONOID_FP64, G.A, NULL));
    if (lightest < 0)
        fail("%s: --weighted cannot follow a negative weight such as %g", asked->input, lightest);
    const GrB_Info info = pagerank(&scores, &outcome, G.A, G.AT,
                                   (pagerank_settings){GrB_FP64, asked->damping, asked->tolerance,
                                                       (int)asked->max_rounds, asked->weighted});
    /* load_graph has refused sums that are too large. */
    if (asked->weighted && info == GrB_INVALID_VALUE)
        fail("%s: the weights of some vertex are too small to divide by", asked->input);
    must(info);
    /* Vertices without edges all have the least score, and change no ratio between others. */
    if (G.left_out > 0)
        scale(scores, 1 / (1 + G.left_out * total_of(scores, GrB_MIN_MONOID_FP64)));
    end_computing(scores);

    report_top(&G, scores, asked);
    report_integer("rounds", outcome.rounds);
    report_flag("converged", outcome.converged);
    save_results(&G, asked, "vertex,score", scores, NULL);
    must(GrB_free(&scores));
    free_graph(&G);
}

void run_shortest_paths(const settings *asked)
{
    graph G = load_graph(asked, WEIGHTS);
    GrB_Vector distances = NULL;
    const GrB_Index source = find_source(&G, asked);
    const GrB_Info info = shortest_paths(&distances, G.A, G.AT, source, GrB_FP64);
    if (info == GrB_NO_VALUE)
        fail("%s: vertex %" PRId64 " reaches a negative cycle, so no path is shortest%s",
             asked->input, id_of(&G, source),
             G.AT ? " (a negative undirected edge is such a cycle)" : "");
    must(info);
    end_computing(distances);

    report_integer("reached", count_of(distances));
    report_real("largest_distance", total_of(distances, GrB_MAX_MONOID_FP64));
    save_results(&G, asked, "vertex,distance", distances, NULL);
    must(GrB_free(&distances));
    free_graph(&G);
}

void run_components(const settings *asked)
{
    graph G = load_graph(asked, SIMPLE_EDGES);
    GrB_Vector labels = NULL, ones = NULL, sizes = NULL;
    must(connected_components(&labels, G.A));
    end_computing(labels);

    must(GrB_Vector_new(&ones, GrB_INT64, G.n));
    must(GrB_Vector_new(&sizes, GrB_INT64, G.n));
    must(GrB_assign(ones, NULL, NULL, 1, GrB_ALL, G.n, NULL));
    must(scatter(sizes, labels, ones, GrB_PLUS_INT64));
    report_integer("components", count_of(sizes) + G.left_out);
    report_integer("largest_size", (int64_t)total_of(sizes, GrB_MAX_MONOID_UINT64));
    save_results(&G, asked, "vertex,component", NULL, labels);
    must(GrB_free(&labels));
    must(GrB_free(&ones));
    must(GrB_free(&sizes));
    free_graph(&G);
}

void run_triangles(const settings *asked)
{
    graph G = load_graph(asked, SIMPLE_EDGES);
    int64_t count = 0;
    must(count_triangles(&count, G.A));
    end_phase("compute");
    report_integer("triangles", count);
    free_graph(&G);
}

void run_truss(const settings *asked)
{
    graph G = load_graph(asked, SIMPLE_EDGES);
    GrB_Matrix truss = NULL;
    GrB_Vector members = NULL;
    must(k_truss(&truss, G.A, asked->k));
    must(GrB_Vector_new(&members, GrB_INT64, G.n));
    must(GrB_reduce(members, NULL, NULL, GrB_MAX_MONOID_INT64, truss, NULL));
    end_computing(members);

    report_integer("k", asked->k);
    report_integer("truss_vertices", count_of(members));
    report_integer("truss_edges", entry_count(truss) / 2);
    save_edges(&G, asked, "source,target,triangles", truss);
    must(GrB_free(&members));
    must(GrB_free(&truss));
    free_graph(&G);
}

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

void run_betweenness(const settings *asked)
{
    graph G = load_graph(asked, EDGES);
    const GrB_Index usual = G.n <= EXACT_VERTICES ? G.n : DEFAULT_SAMPLES;
    const GrB_Index samples =
        (GrB_Index)fmin(asked->samples ? (GrB_Index)asked->samples : usual, G.n);
    const GrB_Index width = (GrB_Index)fmax(1, fmin(WIDEST_BATCH, BATCH_PLACES / (G.n + 1.0)));
    GrB_Index *sources = draw_sources(samples, G.n, asked->seed);
    GrB_Vector scores = NULL;

    must(GrB_Vector_new(&scores, GrB_FP64, G.n));
    for (GrB_Index done = 0; done < samples; done += width) {
        GrB_Vector batch = NULL;
        must(betweenness(&batch, G.A, G.AT, sources + done,
                         samples - done < width ? samples - done : width));
        must(GrB_eWiseAdd(scores, NULL, NULL, GrB_PLUS_FP64, scores, batch, NULL));
        must(GrB_free(&batch));
    }
    const double n = (double)(G.n + G.left_out);
    if (n > 2)
        scale(scores, (double)G.n / samples / ((n - 1) * (n - 2)));
    end_computing(scores);

    report_integer("sources", samples);
    if (samples < G.n)
        report_note("the scores are estimates from random sources; --samples sets how many");
    report_top(&G, scores, asked);
    save_results(&G, asked, "vertex,score", scores, NULL);
    free(sources);
    must(GrB_free(&scores));
    free_graph(&G);
}
