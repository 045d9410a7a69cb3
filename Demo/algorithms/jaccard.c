/* Jaccard's similarity of the neighbourhoods of pairs of vertices.
 *
 * A masked product counts the neighbours that each pair of P shares. With the degrees on the
 * diagonal of D, two more products add up the degrees of each pair:
 *
 *     shared<P> = A plus.pair A'
 *     either = (D any.first P) any.plus D - shared
 *     J = shared ./ either
 */
#include "vertices.h"

static GrB_Info compare(GrB_Matrix J, GrB_Matrix A, GrB_Matrix P, GrB_Index n)
{
    GrB_Info info;
    GrB_Matrix D = NULL, shared = NULL, either = NULL;
    GrB_Vector degrees = NULL;

    TRY(GrB_Matrix_new(&shared, GrB_INT64, n, n));
    TRY(GrB_Matrix_new(&either, GrB_INT64, n, n));
    TRY(GrB_Vector_new(&degrees, GrB_INT64, n));
    TRY(GrB_mxm(shared, P, NULL, GxB_PLUS_PAIR_INT64, A, A, GrB_DESC_ST1));

    TRY(count_neighbours(degrees, A));
    TRY(GrB_Matrix_diag(&D, degrees, 0));
    TRY(GrB_mxm(either, NULL, NULL, GxB_ANY_FIRST_INT64, D, P, NULL));
    TRY(GrB_mxm(either, NULL, NULL, GxB_ANY_PLUS_INT64, either, D, NULL));
    TRY(GrB_eWiseAdd(either, NULL, NULL, GrB_MINUS_INT64, either, shared, NULL));

    /* A pair that shares nothing has no entry in the quotient, and keeps its 0. */
    TRY(GrB_Matrix_apply_BinaryOp2nd_FP64(J, NULL, NULL, GrB_SECOND_FP64, either, 0, NULL));
    TRY(GrB_eWiseMult(J, NULL, GrB_SECOND_FP64, GrB_DIV_FP64, shared, either, NULL));

cleanup:
    GrB_free(&D);
    GrB_free(&shared);
    GrB_free(&either);
    GrB_free(&degrees);
    return info;
}

GrB_Info DxB_jaccard(GrB_Matrix *similarity, GrB_Matrix A, GrB_Matrix pairs)
{
    GrB_Info info;
    GrB_Matrix J = NULL, L = NULL;
    GrB_Index n;

    TRY(GrB_Matrix_nrows(&n, A));
    TRY(GrB_Matrix_new(&J, GrB_FP64, n, n));
    if (pairs) {
        TRY(compare(J, A, pairs, n));
    } else { /* Each edge once, and then mirrored. */
        TRY(GrB_Matrix_new(&L, GrB_BOOL, n, n));
        TRY(GrB_apply(L, NULL, NULL, GxB_ONE_BOOL, A, NULL));
        TRY(GrB_select(L, NULL, NULL, GrB_TRIL, L, -1, NULL));
        TRY(compare(J, A, L, n));
        TRY(GrB_eWiseAdd(J, NULL, NULL, GrB_FIRST_FP64, J, J, GrB_DESC_T1));
    }
    *similarity = J;
    J = NULL;

cleanup:
    GrB_free(&J);
    GrB_free(&L);
    return info;
}
