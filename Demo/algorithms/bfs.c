/* Breadth-first search.
 *
 * The frontier q holds the vertices found last. Multiplying it by A follows their edges, and the
 * vertices already visited, complemented, are the mask:
 *
 *     visited<q> = level
 *     q<!visited> = q any.pair A
 *
 * For parents, the multiplier `secondi` yields the row of A that an edge came from, and q itself is
 * what gets recorded.
 *
 * q * A pushes along the frontier's edges. A' * q is the same product, but pulls: each unvisited
 * vertex looks for one neighbour in the frontier, which is less work when the frontier is large
 * (Beamer, Asanovic and Patterson, "Direction-optimizing breadth-first search", 2012). */
#include "algorithms.h"

/* Pull once the frontier has an eighth of the vertices or a sixteenth of the edges, and push again
 * when it has shrunk to a 512th of the vertices. */
enum { PULL_VERTEX_SHARE = 8, PULL_EDGE_SHARE = 16, PUSH_VERTEX_SHARE = 512 };

static GrB_Info count_edges(GrB_Index *count, GrB_Matrix A, GrB_Vector frontier, GrB_Index n)
{
    GrB_Info info;
    GrB_Vector ones = NULL, degrees = NULL;

    TRY(GrB_Vector_new(&ones, GrB_INT64, n));
    TRY(GrB_Vector_new(&degrees, GrB_INT64, n));
    TRY(GrB_assign(ones, NULL, NULL, 1, GrB_ALL, n, NULL));
    TRY(GrB_mxv(degrees, frontier, NULL, GxB_PLUS_PAIR_INT64, A, ones, GrB_DESC_S));
    TRY(GrB_reduce(count, NULL, GrB_PLUS_MONOID_INT64, degrees, NULL));

cleanup:
    GrB_free(&ones);
    GrB_free(&degrees);
    return info;
}

/* Updates *pull for a frontier of `size` vertices that follows one of `last_size`. */
static GrB_Info choose_direction(bool *pull, GrB_Matrix A, GrB_Vector frontier, GrB_Index n,
                                 GrB_Index size, GrB_Index last_size)
{
    GrB_Info info;

    if (*pull) {
        *pull = size >= last_size || size > n / PUSH_VERTEX_SHARE;
    } else if (size > n / PULL_VERTEX_SHARE) {
        *pull = true;
    } else if (size > 2 * last_size) { /* A frontier that creeps is not worth weighing. */
        GrB_Index edges, frontier_edges = 0;
        TRY(GrB_Matrix_nvals(&edges, A));
        TRY(count_edges(&frontier_edges, A, frontier, n));
        *pull = frontier_edges > edges / PULL_EDGE_SHARE;
    }
    TRY(GxB_Vector_Option_set_INT32(frontier, GxB_SPARSITY_CONTROL,
                                    *pull ? GxB_BITMAP : GxB_SPARSE));

cleanup:
    return info;
}

/* A bitmap is updated in place, at a cost that follows the frontier. */
static GrB_Info new_record(GrB_Vector *v, GrB_Type type, GrB_Index n)
{
    const GrB_Info info = GrB_Vector_new(v, type, n);
    return info == GrB_SUCCESS
               ? GxB_Vector_Option_set_INT32(*v, GxB_SPARSITY_CONTROL, GxB_BITMAP | GxB_FULL)
               : info;
}

GrB_Info DxB_bfs(GrB_Vector *levels, GrB_Vector *parents, GrB_Matrix A, GrB_Matrix AT,
                 GrB_Index source, GrB_Index max_depth)
{
    GrB_Info info;
    GrB_Vector level_of = NULL, parent_of = NULL, frontier = NULL;
    GrB_Index n;

    if (!levels && !parents)
        return GrB_NULL_POINTER;
    TRY(GrB_Matrix_nrows(&n, A));
    const bool narrow = n <= INT32_MAX;
    GrB_Type integer = narrow ? GrB_INT32 : GrB_INT64;
    GrB_Semiring any_parent = narrow ? GxB_ANY_SECONDI_INT32 : GxB_ANY_SECONDI_INT64;
    GrB_Semiring follow = parents ? any_parent : GxB_ANY_PAIR_BOOL;

    if (levels)
        TRY(new_record(&level_of, integer, n));
    if (parents)
        TRY(new_record(&parent_of, integer, n));
    GrB_Vector visited = parents ? parent_of : level_of;
    TRY(GrB_Vector_new(&frontier, parents ? integer : GrB_BOOL, n));
    TRY(GrB_Vector_setElement(frontier, parents ? source : 1, source));

    bool pull = false;
    for (GrB_Index level = 0, size = 1, last_size = 1; size > 0; level++) {
        if (levels)
            TRY(GrB_assign(level_of, frontier, NULL, level, GrB_ALL, n, GrB_DESC_S));
        if (parents)
            TRY(GrB_assign(parent_of, frontier, NULL, frontier, GrB_ALL, n, GrB_DESC_S));
        if (level == max_depth)
            break;

        if (AT)
            TRY(choose_direction(&pull, A, frontier, n, size, last_size));
        if (pull)
            TRY(GrB_mxv(frontier, visited, NULL, follow, AT, frontier, GrB_DESC_RSC));
        else
            TRY(GrB_vxm(frontier, visited, NULL, follow, frontier, A, GrB_DESC_RSC));

        last_size = size;
        TRY(GrB_Vector_nvals(&size, frontier));
        tell_progress("levels", level + 1, 0);
    }
    if (levels)
        *levels = level_of;
    if (parents)
        *parents = parent_of;
    level_of = parent_of = NULL;

cleanup:
    GrB_free(&level_of);
    GrB_free(&parent_of);
    GrB_free(&frontier);
    return info;
}
