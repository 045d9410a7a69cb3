/* Betweenness centrality (Brandes, "A faster algorithm for betweenness centrality", 2001), for a
 * batch of sources at once: each has a row in every matrix below.
 *
 * A breadth-first search that adds, where BFS takes any, counts the shortest paths to the vertices
 * of each level:
 *
 *     P[d + 1]<!visited> = P[d] plus.first A
 *
 * The way back finds how much each source depends on each vertex. Q is (1 + dependency) / paths,
 * for the level below:
 *
 *     S<P[d]> = Q plus.first A'
 *     dependency += P[d] .* S
 *     Q = 1 ./ P[d] + S
 *
 * The centrality is the sum of each column of the dependencies. */
#include "algorithms.h"

#include <stdlib.h>

/* Search by pulling, given AT, while a level has this share of all places. */
enum { PULL_SHARE = 16 };

typedef struct {
    GrB_Index width, n; /* the size of every matrix */
    GrB_Matrix *paths;  /* by level; the last has no entries */
    size_t count, capacity;
} level_stack;

static GrB_Info add_level(level_stack *levels)
{
    if (levels->count == levels->capacity) {
        const size_t capacity = 2 * levels->capacity + 16;
        GrB_Matrix *paths = realloc(levels->paths, capacity * sizeof(GrB_Matrix));
        if (!paths)
            return GrB_OUT_OF_MEMORY;
        levels->paths = paths;
        levels->capacity = capacity;
    }
    GrB_Matrix *P = &levels->paths[levels->count++];
    *P = NULL;
    return GrB_Matrix_new(P, GrB_FP64, levels->width, levels->n);
}

static GrB_Info count_paths(level_stack *levels, GrB_Matrix A, GrB_Matrix AT,
                            const GrB_Index *sources)
{
    GrB_Info info;
    GrB_Matrix visited = NULL;
    const GrB_Index width = levels->width, n = levels->n;

    TRY(GrB_Matrix_new(&visited, GrB_BOOL, width, n));
    TRY(GxB_Matrix_Option_set_INT32(visited, GxB_SPARSITY_CONTROL, GxB_BITMAP | GxB_FULL));
    TRY(add_level(levels));
    for (GrB_Index row = 0; row < width; row++)
        TRY(GrB_Matrix_setElement(levels->paths[0], 1, row, sources[row]));

    for (GrB_Index size = width; size > 0;) {
        TRY(add_level(levels));
        GrB_Matrix P = levels->paths[levels->count - 2], next = levels->paths[levels->count - 1];
        TRY(GrB_assign(visited, P, NULL, true, GrB_ALL, width, GrB_ALL, n, GrB_DESC_S));
        if (AT && size > width * n / PULL_SHARE)
            TRY(GrB_mxm(next, visited, NULL, GxB_PLUS_FIRST_FP64, P, AT, GrB_DESC_RSCT1));
        else
            TRY(GrB_mxm(next, visited, NULL, GxB_PLUS_FIRST_FP64, P, A, GrB_DESC_RSC));
        TRY(GrB_Matrix_nvals(&size, next));
    }

cleanup:
    GrB_free(&visited);
    return info;
}

static GrB_Info add_dependencies(GrB_Matrix dependency, const level_stack *levels, GrB_Matrix A,
                                 GrB_Matrix AT)
{
    GrB_Info info;
    GrB_Matrix Q = NULL, S = NULL;

    TRY(GrB_Matrix_new(&Q, GrB_FP64, levels->width, levels->n));
    TRY(GrB_Matrix_new(&S, GrB_FP64, levels->width, levels->n));
    /* From the deepest level to level 1: a source does not lie between itself and others. */
    for (size_t below = levels->count - 1; below-- > 2;) {
        GrB_Matrix P = levels->paths[below - 1];
        GrB_Index size, size_below;
        TRY(GrB_apply(Q, NULL, NULL, GrB_MINV_FP64, levels->paths[below], NULL));
        TRY(GrB_eWiseAdd(Q, NULL, NULL, GrB_PLUS_FP64, Q, S, NULL));
        TRY(GrB_Matrix_nvals(&size, P));
        TRY(GrB_Matrix_nvals(&size_below, Q));
        if (AT && size_below < 2 * size)
            TRY(GrB_mxm(S, P, NULL, GxB_PLUS_FIRST_FP64, Q, AT, GrB_DESC_RS));
        else
            TRY(GrB_mxm(S, P, NULL, GxB_PLUS_FIRST_FP64, Q, A, GrB_DESC_RST1));
        TRY(GrB_eWiseMult(dependency, NULL, GrB_PLUS_FP64, GrB_TIMES_FP64, P, S, NULL));
    }

cleanup:
    GrB_free(&Q);
    GrB_free(&S);
    return info;
}

GrB_Info betweenness(GrB_Vector *centrality, GrB_Matrix A, GrB_Matrix AT, const GrB_Index *sources,
                     GrB_Index source_count)
{
    GrB_Info info;
    GrB_Matrix dependency = NULL;
    GrB_Vector sums = NULL;
    level_stack levels = {.width = source_count};

    TRY(GrB_Matrix_nrows(&levels.n, A));
    const GrB_Index n = levels.n;
    TRY(GrB_Matrix_new(&dependency, GrB_FP64, source_count, n));
    TRY(GrB_Vector_new(&sums, GrB_FP64, n));
    TRY(GrB_assign(dependency, NULL, NULL, 0, GrB_ALL, source_count, GrB_ALL, n, NULL));
    TRY(GrB_assign(sums, NULL, NULL, 0, GrB_ALL, n, NULL));

    TRY(count_paths(&levels, A, AT, sources));
    TRY(add_dependencies(dependency, &levels, A, AT));
    TRY(GrB_reduce(sums, NULL, GrB_PLUS_FP64, GrB_PLUS_MONOID_FP64, dependency, GrB_DESC_T0));
    *centrality = sums;
    sums = NULL;

cleanup:
    for (size_t level = 0; level < levels.count; level++)
        GrB_free(&levels.paths[level]);
    free(levels.paths);
    GrB_free(&dependency);
    GrB_free(&sums);
    return info;
}
