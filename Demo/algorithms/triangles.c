/* Counting triangles (Wolf, Deveci, Berry, Hammond and Rajamanickam, "Fast linear algebra-based
 * triangle counting with KokkosKernels", 2017).
 *
 * Let L be the part of A below the diagonal. A triangle i > j > k is a column k that rows i and j
 * of L share, for an entry (i, j) of L. So each is counted once in
 *
 *     sum(C<L> = L plus.pair L')
 *
 * Numbering the vertices by falling degree first leaves no row of L longer than the square root of
 * the number of entries: a hub's edges then lie in its column. */
#include "vertices.h"

GrB_Info DxB_count_triangles(int64_t *count, GrB_Matrix A)
{
    GrB_Info info;
    GrB_Matrix L = NULL, C = NULL;
    GrB_Vector order = NULL;
    GrB_Index n;

    TRY(GrB_Matrix_nrows(&n, A));
    TRY(GrB_Matrix_new(&L, GrB_BOOL, n, n));
    TRY(GrB_Matrix_new(&C, GrB_INT64, n, n));
    TRY(GrB_Vector_new(&order, GrB_INT64, n));
    TRY(GrB_apply(L, NULL, NULL, GxB_ONE_BOOL, A, NULL));
    TRY(order_by_degree(L, order));
    TRY(GrB_select(L, NULL, NULL, GrB_TRIL, L, -1, NULL));
    TRY(GrB_mxm(C, L, NULL, GxB_PLUS_PAIR_INT64, L, L, GrB_DESC_ST1));
    TRY(GrB_reduce(count, NULL, GrB_PLUS_MONOID_INT64, C, NULL));

cleanup:
    GrB_free(&L);
    GrB_free(&C);
    GrB_free(&order);
    return info;
}
