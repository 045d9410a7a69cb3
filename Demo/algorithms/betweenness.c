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
 * The centrality is the sum of each column of the dependencies.
 *
 * On a grid the counts outgrow a double within a thousand levels, and no common scale fits those of
 * one level. P, Q and S then hold logarithms, and the same steps run with other operators. */
#include "algorithms.h"

#include <math.h>
#include <stdlib.h>

/* Search by pulling, given AT, while a level has this share of all places. */
enum { PULL_SHARE = 16 };

/* Low enough that the next level's counts are finite, and that no reciprocal is subnormal. */
static const double MOST_PATHS = 1e280;

typedef struct {
    GrB_Semiring plus_first;
    GrB_BinaryOp plus, times; /* times gives a plain number */
    GrB_UnaryOp reciprocal;
    GrB_Monoid sum_of_logarithms; /* null for plain counts, whose operators are all built in */
} arithmetic;

/* Defines a function, and keeps its text for the library to compile. */
#define WITH_TEXT(name, ...)                                      \
    static void name(double *z, const double *x, const double *y) \
    {                                                             \
        *z = __VA_ARGS__;                                         \
    }                                                             \
    static const char name##_text[] =                             \
        "void " #name "(double *z, const double *x, const double *y) { *z = " #__VA_ARGS__ "; }"

WITH_TEXT(log_of_sum, fmax(*x, *y) + log1p(*x == *y ? 1.0 : exp(-fabs(*x - *y))));
WITH_TEXT(product_from_logs, exp(*x + *y));

typedef struct {
    arithmetic with;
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

static GrB_Info take_logarithms(level_stack *levels)
{
    GrB_Info info;
    arithmetic *with = &levels->with;

    *with = (arithmetic){.reciprocal = GrB_AINV_FP64};
    TRY(GxB_BinaryOp_new(&with->plus, (GxB_binary_function)log_of_sum, GrB_FP64, GrB_FP64, GrB_FP64,
                         "log_of_sum", log_of_sum_text));
    TRY(GxB_BinaryOp_new(&with->times, (GxB_binary_function)product_from_logs, GrB_FP64, GrB_FP64,
                         GrB_FP64, "product_from_logs", product_from_logs_text));
    TRY(GrB_Monoid_new_FP64(&with->sum_of_logarithms, with->plus, -INFINITY));
    TRY(GrB_Semiring_new(&with->plus_first, with->sum_of_logarithms, GrB_FIRST_FP64));
    for (size_t level = 0; level < levels->count; level++)
        TRY(GrB_apply(levels->paths[level], NULL, NULL, GxB_LOG_FP64, levels->paths[level], NULL));

cleanup:
    return info;
}

static GrB_Info count_paths(level_stack *levels, GrB_Matrix A, GrB_Matrix AT,
                            const GrB_Index *sources)
{
    GrB_Info info;
    GrB_Matrix visited = NULL;
    const GrB_Index width = levels->width, n = levels->n;
    const arithmetic *with = &levels->with;
    double most_paths = 1; /* a bound for the last level, made exact only when it gets too high */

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
            TRY(GrB_mxm(next, visited, NULL, with->plus_first, P, AT, GrB_DESC_RSCT1));
        else
            TRY(GrB_mxm(next, visited, NULL, with->plus_first, P, A, GrB_DESC_RSC));
        most_paths *= with->sum_of_logarithms ? 0 : (double)size;
        if (most_paths > MOST_PATHS)
            TRY(GrB_reduce(&most_paths, NULL, GrB_MAX_MONOID_FP64, next, NULL));
        if (most_paths > MOST_PATHS)
            TRY(take_logarithms(levels));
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
    const arithmetic *with = &levels->with;

    TRY(GrB_Matrix_new(&Q, GrB_FP64, levels->width, levels->n));
    TRY(GrB_Matrix_new(&S, GrB_FP64, levels->width, levels->n));
    /* From the deepest level to level 1: a source does not lie between itself and others. */
    for (size_t below = levels->count - 1; below-- > 2;) {
        GrB_Matrix P = levels->paths[below - 1];
        GrB_Index size, size_below;
        TRY(GrB_apply(Q, NULL, NULL, with->reciprocal, levels->paths[below], NULL));
        TRY(GrB_eWiseAdd(Q, NULL, NULL, with->plus, Q, S, NULL));
        TRY(GrB_Matrix_nvals(&size, P));
        TRY(GrB_Matrix_nvals(&size_below, Q));
        if (AT && size_below < 2 * size)
            TRY(GrB_mxm(S, P, NULL, with->plus_first, Q, AT, GrB_DESC_RS));
        else
            TRY(GrB_mxm(S, P, NULL, with->plus_first, Q, A, GrB_DESC_RST1));
        TRY(GrB_eWiseMult(dependency, NULL, GrB_PLUS_FP64, with->times, P, S, NULL));
    }

cleanup:
    GrB_free(&Q);
    GrB_free(&S);
    return info;
}

GrB_Info DxB_betweenness(GrB_Vector *centrality, GrB_Matrix A, GrB_Matrix AT,
                         const GrB_Index *sources, GrB_Index source_count)
{
    GrB_Info info;
    GrB_Matrix dependency = NULL;
    GrB_Vector sums = NULL;
    level_stack levels = {
        .with = {GxB_PLUS_FIRST_FP64, GrB_PLUS_FP64, GrB_TIMES_FP64, GrB_MINV_FP64, NULL},
        .width = source_count};

    TRY(GrB_Matrix_nrows(&levels.n, A));
    const GrB_Index n = levels.n;
    TRY(GrB_Matrix_new(&dependency, GrB_FP64, source_count, n));
    TRY(GrB_Vector_new(&sums, GrB_FP64, n));
    TRY(GrB_assign(dependency, NULL, NULL, 0, GrB_ALL, source_count, GrB_ALL, n, NULL));
    TRY(GrB_assign(sums, NULL, NULL, 0, GrB_ALL, n, NULL));

    TRY(count_paths(&levels, A, AT, sources));
    TRY(add_dependencies(dependency, &levels, A, AT));
    TRY(GrB_reduce(sums, NULL, GrB_PLUS_FP64, GrB_PLUS_MONOID_FP64, dependency, GrB_DESC_T0));
    TRY(GrB_wait(sums, GrB_COMPLETE)); /* before the operators go */
    *centrality = sums;
    sums = NULL;

cleanup:
    for (size_t level = 0; level < levels.count; level++)
        GrB_free(&levels.paths[level]);
    free(levels.paths);
    GrB_free(&dependency);
    /* Freeing a built-in operator does nothing. */
    GrB_free(&levels.with.plus_first);
    GrB_free(&levels.with.sum_of_logarithms);
    GrB_free(&levels.with.plus);
    GrB_free(&levels.with.times);
    GrB_free(&sums);
    return info;
}
