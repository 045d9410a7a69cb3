/* Local clustering coefficients (Watts and Strogatz, 1998), also for directed graphs, as the LDBC
 * Graphalytics benchmark specifies them.
 *
 * Each triangle gives each of its corners the edge opposite, which counts 2 if it goes both ways
 * and otherwise 1. L holds those counts, below the diagonal. For the triangles i > j > k,
 *
 *     i gets the row sums of     C<L> = L plus.second L'
 *     j gets the column sums of  C<L> = L plus.first L'
 *     k gets the row sums of     C<U> = U plus.second L'      where U = L'
 *
 * In an undirected graph every count is 2, and the first two products are one. As for counting
 * triangles, numbering the vertices by falling degree keeps the rows of L short. */
#include "vertices.h"

static GrB_Info count_opposite_edges(GrB_Vector links, GrB_Matrix L, GrB_Index n, bool undirected)
{
    GrB_Info info;
    GrB_Matrix C = NULL, U = NULL;
    GrB_Semiring second = undirected ? GxB_PLUS_PAIR_INT64 : GxB_PLUS_SECOND_INT64;

    TRY(GrB_Matrix_new(&C, GrB_INT64, n, n));
    TRY(GrB_Matrix_new(&U, GrB_INT64, n, n));
    TRY(GrB_assign(links, NULL, NULL, 0, GrB_ALL, n, NULL));

    TRY(GrB_mxm(C, L, NULL, second, L, L, GrB_DESC_RST1));
    TRY(GrB_reduce(links, NULL, GrB_PLUS_INT64, GrB_PLUS_MONOID_INT64, C, NULL));
    tell_progress("corners", 1, 3);

    if (!undirected) {
        TRY(GrB_Matrix_clear(C));
        TRY(GrB_mxm(C, L, NULL, GxB_PLUS_FIRST_INT64, L, L, GrB_DESC_RST1));
    }
    TRY(GrB_reduce(links, NULL, GrB_PLUS_INT64, GrB_PLUS_MONOID_INT64, C, GrB_DESC_T0));
    tell_progress("corners", 2, 3);

    TRY(GrB_Matrix_clear(C));
    TRY(GrB_transpose(U, NULL, NULL, L, NULL));
    TRY(GrB_mxm(C, U, NULL, second, U, L, GrB_DESC_RST1));
    TRY(GrB_reduce(links, NULL, GrB_PLUS_INT64, GrB_PLUS_MONOID_INT64, C, NULL));
    if (undirected)
        TRY(GrB_Vector_apply_BinaryOp2nd_INT64(links, NULL, NULL, GrB_TIMES_INT64, links, 2, NULL));

cleanup:
    GrB_free(&C);
    GrB_free(&U);
    return info;
}

GrB_Info DxB_clustering_coefficients(GrB_Vector *coefficients, GrB_Matrix A, GrB_Matrix AT)
{
    GrB_Info info;
    GrB_Matrix G = NULL;
    GrB_Vector degrees = NULL, order = NULL, by_rank = NULL, links = NULL, shares = NULL;
    GrB_Index n, renumbered;

    TRY(count_vertices(&n, A));
    TRY(GrB_Vector_new(&degrees, GrB_INT64, n));
    TRY(GrB_Vector_new(&order, GrB_INT64, n));
    TRY(GrB_Vector_new(&by_rank, GrB_INT64, n));
    TRY(GrB_Vector_new(&links, GrB_INT64, n));
    TRY(GrB_Vector_new(&shares, GrB_FP64, n));
    TRY(GrB_Matrix_new(&G, GrB_INT64, n, n));
    TRY(join_directions(G, A, AT));
    TRY(count_neighbours(degrees, G));

    TRY(order_by_degree(G, order));
    TRY(GrB_Vector_nvals(&renumbered, order));
    TRY(GrB_select(G, NULL, NULL, GrB_TRIL, G, -1, NULL));
    TRY(count_opposite_edges(renumbered ? by_rank : links, G, n, AT == A));
    if (renumbered)
        TRY(scatter(links, order, by_rank, GrB_PLUS_INT64));

    /* Where there is no pair of neighbours, no links are divided by 1. */
    TRY(GrB_Vector_apply_BinaryOp2nd_INT64(degrees, NULL, GrB_TIMES_INT64, GrB_MINUS_INT64, degrees,
                                           1, NULL));
    TRY(GrB_Vector_apply_BinaryOp2nd_INT64(degrees, NULL, NULL, GrB_MAX_INT64, degrees, 1, NULL));
    TRY(GrB_eWiseMult(shares, NULL, NULL, GrB_DIV_FP64, links, degrees, NULL));
    *coefficients = shares;
    shares = NULL;

cleanup:
    GrB_free(&G);
    GrB_free(&degrees);
    GrB_free(&order);
    GrB_free(&by_rank);
    GrB_free(&links);
    GrB_free(&shares);
    return info;
}
