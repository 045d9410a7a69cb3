/* What `dioid bench --programs` and the client, which it starts for each figure, agree on.
 *
 *     bench_client describe
 *     bench_client PROGRAM GRAPH_FILE WARM_RUNS SECONDS
 *
 * The client answers in the lines below, each as soon as it is known. That for igraph ends a run's
 * line after the time. */
#ifndef DEMO_BENCH_PROTOCOL_H
#define DEMO_BENCH_PROTOCOL_H

#include <inttypes.h>
#include <stdbool.h>

enum { TEXT_SIZE = 256 };

#define LIBRARY_LINE "library: "
#define GPU_LINE "GPU: "
#define LAGRAPH_LINE "LAGraph: "
#define FAILURE_LINE "failed: "
#define BUILD_LINE "build: %lf ms\n"
#define RUN_LINE                                                                  \
    "run: %lf ms, %" PRId64 " calls on the CPU, %" PRId64 " on the GPU, %" PRId64 \
    " launches, %" PRId64 " waits, %" PRId64 " bytes on the bus, compiled %d\n"
#define ANSWER_LINE "answer: %" PRId64 " entries, checksum %la, modularity %lf\n"

typedef struct {
    int64_t entries;
    double checksum;
    double modularity; /* of communities, and otherwise 0 */
} program_answer;

enum { SOURCES = 4 };

/* A graph file is this header, then `count` pairs of 32-bit row and column. */
typedef struct {
    int64_t vertex_count, count, directed, sources[SOURCES];
} graph_header;

enum {
    WEIGHTED = 1,   /* its matrix is FP32; others get a pattern, in BOOL */
    UNDIRECTED = 2, /* it needs an undirected graph */
    WEDGES = 4,     /* its work grows with the squares of the degrees */
    IGRAPH = 8,     /* igraph has it too */
    VARIES = 16,    /* there by another rule, which gives another answer */
};

/* X(name, traits, relative tolerance of its checksum, description) */
/* clang-format off */
#define OWN_PROGRAMS(X) \
    X(bfs,         IGRAPH,                       1e-12, "breadth-first levels") \
    X(pagerank,    0,                            1e-3,  "20 rounds of PageRank") \
    X(sssp,        WEIGHTED | IGRAPH,            1e-12, "shortest paths, by Bellman and Ford") \
    X(betweenness, IGRAPH,                       1e-6,  "betweenness from four sources") \
    X(components,  UNDIRECTED | IGRAPH,          1e-12, "connected components") \
    X(triangles,   UNDIRECTED | WEDGES,          0,     "the triangle count") \
    X(ktruss,      UNDIRECTED | WEDGES,          1e-12, "the 5-truss") \
    X(kcore,       UNDIRECTED | IGRAPH,          1e-12, "core numbers") \
    X(cdlp,        IGRAPH | VARIES,              1e-12, "5 rounds of label propagation") \
    X(lcc,         WEDGES | IGRAPH,              1e-12, "local clustering coefficients") \
    X(scc,         IGRAPH,                       1e-12, "strong components") \
    X(jaccard,     UNDIRECTED | WEDGES | IGRAPH, 1e-12, "the Jaccard similarity of each edge's ends") \
    X(leiden,      UNDIRECTED | IGRAPH | VARIES, 1e-12, "Leiden communities")

#define LAGRAPH_PROGRAMS(X) \
    X(lagraph_bfs,         0,                     1e-12, "levels and parents") \
    X(lagraph_pagerank,    0,                     1e-3,  "PageRank, to a change of 1e-4") \
    X(lagraph_sssp,        WEIGHTED,              1e-12, "shortest paths, by delta stepping") \
    X(lagraph_betweenness, 0,                     1e-3,  "betweenness from four sources") \
    X(lagraph_components,  UNDIRECTED,            1e-12, "connected components") \
    X(lagraph_triangles,   UNDIRECTED | WEDGES,   0,     "the triangle count") \
    X(lagraph_kcore,       UNDIRECTED,            1e-12, "core numbers") \
    X(lagraph_lcc,         WEDGES,                1e-9,  "local clustering coefficients") \
    X(lagraph_ktruss,      UNDIRECTED | WEDGES,   1e-12, "the 5-truss") \
    X(lagraph_mis,         UNDIRECTED,            1e-12, "a maximal independent set") \
    X(lagraph_cdlp,        0,                     1e-12, "5 rounds of label propagation") \
    X(lagraph_scc,         0,                     1e-12, "strong components") \
    X(lagraph_msf,         UNDIRECTED | WEIGHTED, 1e-12, "a minimum spanning forest") \
    X(lagraph_centrality,  UNDIRECTED | WEDGES,   1e-9,  "triangle centrality")
/* clang-format on */

#define PROGRAMS(X) OWN_PROGRAMS(X) LAGRAPH_PROGRAMS(X)

#define PROGRAM_ID(name, ...) PROGRAM_##name,
typedef enum { PROGRAMS(PROGRAM_ID) PROGRAM_COUNT } program_id;

typedef struct {
    const char *name;
    int traits;
    double tolerance;
    const char *description;
} program_facts;

static inline bool is_lagraph(program_id program)
{
    return program >= PROGRAM_lagraph_bfs;
}

#endif
