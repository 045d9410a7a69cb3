/* Shortest paths from one source, by the method of Bellman and Ford.
 *
 * Over the min.plus semiring, a product with A extends paths by one edge. The frontier q holds the
 * distances that improved last, since only those can improve others:
 *
 *     t = q min.plus A
 *     q<t < d> = t
 *     d<q> = q
 *
 * After round k, d covers all paths of up to k edges. A path needs fewer than n, so a frontier that
 * outlives n rounds is going round a negative cycle. */
#include "algorithms.h"

#include <math.h>

/* Pull, given AT, while the frontier has this share of the vertices. */
enum { PULL_VERTEX_SHARE = 16 };
/* Most negative cycles lead back to the source, and show there long before round n. The source is
 * checked after this many rounds, and whenever their number has doubled. */
enum { FIRST_CYCLE_CHECK = 64 };

/* GrB_NO_VALUE if the distance at the one entry of `origin` has become negative. */
static GrB_Info check_source(GrB_Vector origin, GrB_Vector d)
{
    GrB_Info info;
    double distance = 0;

    TRY(GrB_eWiseMult(origin, NULL, NULL, GrB_SECOND_FP64, origin, d, NULL));
    TRY(GrB_reduce(&distance, NULL, GrB_MIN_MONOID_FP64, origin, NULL));
    if (distance < 0)
        info = GrB_NO_VALUE;

cleanup:
    return info;
}

GrB_Info shortest_paths(GrB_Vector *distances, GrB_Matrix A, GrB_Matrix AT, GrB_Index source,
                        GrB_Type type)
{
    GrB_Info info;
    GrB_Vector d = NULL, frontier = NULL, offers = NULL, better = NULL, origin = NULL;
    GrB_Index n;
    const bool single = type == GrB_FP32;
    GrB_Semiring min_plus = single ? GrB_MIN_PLUS_SEMIRING_FP32 : GrB_MIN_PLUS_SEMIRING_FP64;
    GrB_BinaryOp less = single ? GrB_LT_FP32 : GrB_LT_FP64;
    GrB_IndexUnaryOp below = single ? GrB_VALUELT_FP32 : GrB_VALUELT_FP64;

    TRY(GrB_Matrix_nrows(&n, A));
    TRY(GrB_Vector_new(&d, type, n));
    TRY(GrB_Vector_new(&offers, type, n));
    TRY(GrB_Vector_new(&better, GrB_BOOL, n));
    TRY(GrB_Vector_new(&origin, type, n));
    TRY(GrB_assign(d, NULL, NULL, INFINITY, GrB_ALL, n, NULL));
    TRY(GrB_Vector_setElement(origin, 0, source));
    TRY(GrB_Vector_dup(&frontier, origin));

    for (GrB_Index round = 0, size = 1, next_check = FIRST_CYCLE_CHECK; size > 0; round++) {
        if (round == n)
            TRY(GrB_NO_VALUE);
        TRY(GrB_assign(d, frontier, NULL, frontier, GrB_ALL, n, GrB_DESC_S));
        if (round == next_check) {
            TRY(check_source(origin, d));
            next_check *= 2;
        }

        if (AT && size > n / PULL_VERTEX_SHARE)
            TRY(GrB_mxv(offers, NULL, NULL, min_plus, AT, frontier, NULL));
        else
            TRY(GrB_vxm(offers, NULL, NULL, min_plus, frontier, A, NULL));
        TRY(GrB_eWiseMult(better, NULL, NULL, less, offers, d, NULL));
        TRY(GrB_assign(frontier, better, NULL, offers, GrB_ALL, n, GrB_DESC_R));
        TRY(GrB_Vector_nvals(&size, frontier));
    }
    TRY(GrB_select(d, NULL, NULL, below, d, INFINITY, NULL));
    *distances = d;
    d = NULL;

cleanup:
    GrB_free(&d);
    GrB_free(&frontier);
    GrB_free(&offers);
    GrB_free(&better);
    GrB_free(&origin);
    return info;
}
