/* LAGraph's algorithms as whole programs. An installed LAGraph 1.0 or 1.1 is opened at run time, so
 * nothing of it is needed to build this. Later versions changed some of these signatures. */
#include "bench/client/client.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct lagraph_graph *handle;

/* X(name, parameters before the last, which takes the message) */
/* clang-format off */
#define FUNCTIONS(X) \
    X(LAGraph_Init, ) \
    X(LAGraph_Random_Init, ) \
    X(LAGraph_Version, int *, char *, ) \
    X(LAGraph_New, handle *, GrB_Matrix *, int, ) \
    X(LAGraph_DeleteCached, handle, ) \
    X(LAGraph_Cached_AT, handle, ) \
    X(LAGraph_Cached_OutDegree, handle, ) \
    X(LAGraph_Cached_NSelfEdges, handle, ) \
    X(LAGraph_Cached_EMin, handle, ) \
    X(LAGr_BreadthFirstSearch, GrB_Vector *, GrB_Vector *, handle, GrB_Index, ) \
    X(LAGr_PageRank, GrB_Vector *, int *, handle, float, float, int, ) \
    X(LAGr_SingleSourceShortestPath, GrB_Vector *, handle, GrB_Index, GrB_Scalar, ) \
    X(LAGr_Betweenness, GrB_Vector *, handle, const GrB_Index *, int32_t, ) \
    X(LAGr_ConnectedComponents, GrB_Vector *, handle, ) \
    X(LAGraph_TriangleCount, uint64_t *, handle, ) \
    X(LAGraph_KCore_All, GrB_Vector *, uint64_t *, handle, ) \
    X(LAGraph_lcc, GrB_Vector *, GrB_Matrix, bool, bool, double *, ) \
    X(LAGraph_KTruss, GrB_Matrix *, handle, uint32_t, ) \
    X(LAGraph_MaximalIndependentSet, GrB_Vector *, handle, uint64_t, GrB_Vector, ) \
    X(LAGraph_cdlp, GrB_Vector *, GrB_Matrix, bool, bool, int, double *, ) \
    X(LAGraph_scc, GrB_Vector *, GrB_Matrix, ) \
    X(LAGraph_msf, GrB_Matrix *, GrB_Matrix, bool, ) \
    X(LAGraph_VertexCentrality_Triangle, GrB_Vector *, uint64_t *, int, handle, )
/* clang-format on */

#define DECLARE(name, ...) static int (*name)(__VA_ARGS__ char *);
FUNCTIONS(DECLARE)

enum { MESSAGE_SIZE = 256 };

static char message[MESSAGE_SIZE];
static handle wrapped;

/* Positive statuses are warnings. */
static const char *failure_of(int status)
{
    static char text[2 * MESSAGE_SIZE];
    if (status >= 0)
        return NULL;
    snprintf(text, sizeof text, "LAGraph's status %d: %s", status, message);
    return text;
}

static void *open_library(const char *name)
{
    char path[PATH_MAX];
    const char *root = getenv("LAGRAPH_ROOT");
    snprintf(path, sizeof path, "%s%s%s", root ? root : "", root ? "/lib/" : "", name);
    return dlopen(path, RTLD_LAZY);
}

const char *start_lagraph(char version[TEXT_SIZE])
{
    /* The second needs the first, so names are found in both through it. */
    void *library = open_library("liblagraph.so.1") ? open_library("liblagraphx.so.1") : NULL;
    if (!library)
        return getenv("LAGRAPH_ROOT") ? dlerror() : "set LAGRAPH_ROOT to where it is installed";
    bool complete = true;
#define FIND(name, ...) complete &= (*(void **)&name = dlsym(library, #name)) != NULL;
    FUNCTIONS(FIND)

    int number[3] = {0};
    char date[MESSAGE_SIZE];
    if (!complete || LAGraph_Version(number, date, message) < 0 || number[0] != 1 || number[1] > 1)
        return "the one found is not of version 1.0 or 1.1";
    snprintf(version, TEXT_SIZE, "LAGraph %d.%d.%d", number[0], number[1], number[2]);
    const int status = LAGraph_Init(message);
    return failure_of(status < 0 ? status : LAGraph_Random_Init(message));
}

const char *reset_lagraph(const graph *G)
{
    GrB_Matrix A = G->A;
    return failure_of(wrapped ? LAGraph_DeleteCached(wrapped, message)
                              : LAGraph_New(&wrapped, &A, G->directed, message));
}

/* What each algorithm requires, or gains by. A search could pull with the transpose of a directed
 * graph, but one search does not repay making it. */
static int cache_properties(program_id program, bool directed)
{
    const bool degrees = program == PROGRAM_lagraph_bfs || program == PROGRAM_lagraph_pagerank ||
                         program == PROGRAM_lagraph_kcore || program == PROGRAM_lagraph_mis;
    const bool transpose =
        program == PROGRAM_lagraph_pagerank || program == PROGRAM_lagraph_betweenness;
    const bool loops = program == PROGRAM_lagraph_kcore || program == PROGRAM_lagraph_ktruss ||
                       program == PROGRAM_lagraph_mis || program == PROGRAM_lagraph_centrality;
    int status = program == PROGRAM_lagraph_sssp ? LAGraph_Cached_EMin(wrapped, message) : 0;
    if (status >= 0 && degrees)
        status = LAGraph_Cached_OutDegree(wrapped, message);
    if (status >= 0 && transpose && directed)
        status = LAGraph_Cached_AT(wrapped, message);
    if (status >= 0 && loops)
        status = LAGraph_Cached_NSelfEdges(wrapped, message);
    return status;
}

/* Delta is in proportion to the heaviest edge over the mean degree (Meyer and Sanders, 2003). */
static int step_by_delta(GrB_Vector *distances, const graph *G)
{
    enum { DELTA_FACTOR = 8 };
    GrB_Info info;
    GrB_Scalar delta = NULL;

    TRY(GrB_Scalar_new(&delta, GrB_FP32));
    TRY(GrB_Scalar_setElement_UINT64(delta, 1 + DELTA_FACTOR * HEAVIEST_EDGE * G->n / G->entries));
    TRY(LAGr_SingleSourceShortestPath(distances, wrapped, G->sources[0], delta, message));

cleanup:
    GrB_free(&delta);
    return info;
}

static int start(product *result, program_id program, const graph *G)
{
    enum { MOST_PAGERANK_ROUNDS = 100, SEED = 1, CENTRALITY_METHOD = 3 };
    GrB_Vector *w = &result->vector;
    uint64_t count = 0;
    int rounds = 0;
    double times[2];

    switch (program) {
    case PROGRAM_lagraph_bfs:
        return LAGr_BreadthFirstSearch(w, &result->parents, wrapped, G->sources[0], message);
    case PROGRAM_lagraph_pagerank:
        return LAGr_PageRank(w, &rounds, wrapped, 0.85f, 1e-4f, MOST_PAGERANK_ROUNDS, message);
    case PROGRAM_lagraph_sssp:
        return step_by_delta(w, G);
    case PROGRAM_lagraph_betweenness:
        return LAGr_Betweenness(w, wrapped, G->sources, SOURCES, message);
    case PROGRAM_lagraph_components:
        return LAGr_ConnectedComponents(w, wrapped, message);
    case PROGRAM_lagraph_triangles: {
        const int status = LAGraph_TriangleCount(&count, wrapped, message);
        result->scalar = (double)count;
        return status;
    }
    case PROGRAM_lagraph_kcore:
        return LAGraph_KCore_All(w, &count, wrapped, message);
    case PROGRAM_lagraph_lcc:
        return LAGraph_lcc(w, G->A, !G->directed, true, times, message);
    case PROGRAM_lagraph_ktruss:
        return LAGraph_KTruss(&result->matrix, wrapped, TRUSS, message);
    case PROGRAM_lagraph_mis:
        return LAGraph_MaximalIndependentSet(w, wrapped, SEED, NULL, message);
    case PROGRAM_lagraph_cdlp:
        return LAGraph_cdlp(w, G->A, !G->directed, true, LABEL_ROUNDS, times, message);
    case PROGRAM_lagraph_scc:
        return LAGraph_scc(w, G->A, message);
    case PROGRAM_lagraph_msf:
        return LAGraph_msf(&result->matrix, G->A, true, message);
    case PROGRAM_lagraph_centrality:
        return LAGraph_VertexCentrality_Triangle(w, &count, CENTRALITY_METHOD, wrapped, message);
    default:
        return GrB_NOT_IMPLEMENTED;
    }
}

const char *run_lagraph(product *result, program_id program, const graph *G)
{
    const int status = cache_properties(program, G->directed);
    return failure_of(status < 0 ? status : start(result, program, G));
}
