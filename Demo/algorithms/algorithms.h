/* What the algorithms and their callers in this project share, beyond the installed header. */
#ifndef DEMO_ALGORITHMS_H
#define DEMO_ALGORITHMS_H

#include "dioid_algorithms.h"

/* Stores the call's result in `info` and jumps to `cleanup` unless it succeeded. */
#define TRY(call)                \
    do {                         \
        info = (call);           \
        if (info != GrB_SUCCESS) \
            goto cleanup;        \
    } while (0)

/* Calls the thread's DxB_Progress, if it has one. */
void tell_progress(const char *unit, int64_t done, int64_t total);

/* The names that the command still uses. */
#define bfs_levels(levels, A, AT, source) DxB_bfs(levels, NULL, A, AT, source, DxB_ANY_DEPTH)
#define bfs_parents(parents, A, AT, source) DxB_bfs(NULL, parents, A, AT, source, DxB_ANY_DEPTH)
#define pagerank_settings DxB_PageRankSettings
#define pagerank_outcome DxB_Convergence
#define pagerank(...) DxB_pagerank(__VA_ARGS__)
#define shortest_paths(...) DxB_shortest_paths(__VA_ARGS__)
#define betweenness(...) DxB_betweenness(__VA_ARGS__)
#define connected_components DxB_connected_components
#define count_triangles DxB_count_triangles
#define k_truss(...) DxB_k_truss(__VA_ARGS__)

#endif
