/* Label propagation (Raghavan, Albert and Kumara, 2007), in the deterministic form that the LDBC
 * Graphalytics benchmark specifies.
 *
 * S has an entry (j, label of j) for each vertex, so a product with it counts the labels around
 * each vertex. The counts are made large and negative, and each label's own number is added. The
 * least sum of a row then names the most common label, and the least of several:
 *
 *     votes = -2^31 (G plus.first S)
 *     labels = the low 31 bits of (votes min.plus [0, 1, 2, ...])
 */
#include "vertices.h"

GrB_Info DxB_label_propagation(GrB_Vector *labels, DxB_Convergence *outcome, GrB_Matrix A,
                               GrB_Matrix AT, int max_rounds)
{
    GrB_Info info;
    GrB_Matrix G = NULL, S = NULL, votes = NULL;
    GrB_Vector current = NULL, numbers = NULL, winners = NULL, differs = NULL;
    GrB_Index n;

    TRY(max_rounds < 0 ? GrB_INVALID_VALUE : count_vertices(&n, A));
    TRY(GrB_Matrix_new(&G, GrB_INT64, n, n));
    TRY(GrB_Matrix_new(&S, GrB_BOOL, n, n));
    TRY(GrB_Matrix_new(&votes, GrB_INT64, n, n));
    TRY(GrB_Vector_new(&numbers, GrB_INT64, n));
    TRY(GrB_Vector_new(&winners, GrB_INT64, n));
    TRY(GrB_Vector_new(&differs, GrB_BOOL, n));
    TRY(join_directions(G, A, AT));
    TRY(own_indices(numbers));
    TRY(GrB_Vector_dup(&current, numbers));

    GrB_Semiring count = AT == A ? GxB_PLUS_PAIR_INT64 : GxB_PLUS_FIRST_INT64;
    DxB_Convergence done = {0};
    while (!done.converged && done.rounds < max_rounds) {
        if (done.rounds > 0) {
            TRY(indicate(S, current));
            TRY(GrB_mxm(votes, NULL, NULL, count, G, S, NULL));
        }
        /* At first S would be the identity. */
        TRY(GrB_Matrix_apply_BinaryOp2nd_INT64(votes, NULL, NULL, GrB_TIMES_INT64,
                                               done.rounds > 0 ? votes : G, -(VERTEX_MASK + 1),
                                               NULL));
        TRY(GrB_mxv(winners, NULL, NULL, GrB_MIN_PLUS_SEMIRING_INT64, votes, numbers, NULL));
        TRY(GrB_Matrix_clear(votes));
        TRY(GrB_Vector_apply_BinaryOp2nd_INT64(winners, NULL, NULL, GrB_BAND_INT64, winners,
                                               VERTEX_MASK, NULL));

        bool changed = false;
        TRY(GrB_eWiseMult(differs, NULL, NULL, GrB_NE_INT64, winners, current, NULL));
        TRY(GrB_reduce(&changed, NULL, GrB_LOR_MONOID_BOOL, differs, NULL));
        TRY(GrB_assign(current, NULL, GrB_SECOND_INT64, winners, GrB_ALL, n, NULL));
        done.converged = !changed;
        tell_progress("rounds", ++done.rounds, max_rounds);
    }
    *outcome = done;
    *labels = current;
    current = NULL;

cleanup:
    GrB_free(&G);
    GrB_free(&S);
    GrB_free(&votes);
    GrB_free(&current);
    GrB_free(&numbers);
    GrB_free(&winners);
    GrB_free(&differs);
    return info;
}
