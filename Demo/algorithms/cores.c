/* Core numbers, by peeling (Matula and Beck, 1983; many vertices at a time as in Kabir and Madduri,
 * "Parallel k-core decomposition on multicore platforms", 2017).
 *
 * k is the least degree that is left. The vertices q of degree k or less have the core number k,
 * and are removed. Only their neighbours can follow them, so a round costs the edges of q:
 *
 *     cores<q> = k
 *     lost<!cores> = q plus.pair A
 *     degrees -= lost
 *     q = those vertices of lost whose degree is now k or less
 *
 * All vertices are looked at only when q runs out and k has to rise. */
#include "vertices.h"

GrB_Info DxB_core_numbers(GrB_Vector *cores, GrB_Matrix A)
{
    GrB_Info info;
    GrB_Vector found = NULL, degrees = NULL, q = NULL, lost = NULL;
    GrB_Index n;

    TRY(count_vertices(&n, A));
    TRY(GrB_Vector_new(&found, GrB_INT32, n));
    TRY(GrB_Vector_new(&degrees, GrB_INT32, n));
    TRY(GrB_Vector_new(&q, GrB_INT32, n));
    TRY(GrB_Vector_new(&lost, GrB_INT32, n));
    /* A bitmap is updated in place. */
    TRY(GxB_Vector_Option_set_INT32(found, GxB_SPARSITY_CONTROL, GxB_BITMAP | GxB_FULL));
    TRY(count_neighbours(degrees, A));

    int32_t k = 0;
    for (GrB_Index removed = 0, size = 0; removed < n; removed += size) {
        if (size == 0) {
            TRY(GrB_assign(q, found, NULL, degrees, GrB_ALL, n, GrB_DESC_RSC));
            TRY(GrB_reduce(&k, NULL, GrB_MIN_MONOID_INT32, q, NULL));
        } else {
            TRY(GrB_vxm(lost, found, NULL, GxB_PLUS_PAIR_INT32, q, A, GrB_DESC_RSC));
            TRY(GrB_assign(degrees, NULL, GrB_MINUS_INT32, lost, GrB_ALL, n, NULL));
            TRY(GrB_eWiseMult(q, NULL, NULL, GrB_SECOND_INT32, lost, degrees, NULL));
        }
        TRY(GrB_select(q, NULL, NULL, GrB_VALUELE_INT32, q, k, NULL));
        TRY(GrB_assign(found, q, NULL, k, GrB_ALL, n, GrB_DESC_S));
        TRY(GrB_Vector_nvals(&size, q));
        tell_progress("vertices", removed + size, n);
    }
    *cores = found;
    found = NULL;

cleanup:
    GrB_free(&found);
    GrB_free(&degrees);
    GrB_free(&q);
    GrB_free(&lost);
    return info;
}
