/* Strongly connected components.
 *
 * Most graphs have one giant component. It is what a vertex of high degree both reaches and is
 * reached from, which two searches find (Fleischer, Hendrickson and Pinar, 2000).
 *
 * The rest are found all at once (Alabandi, Sands, Biros and Burtscher, "A GPU algorithm for
 * detecting strongly connected components", 2023). Each vertex has a distinct key, and learns the
 * least key that reaches it and the least that it reaches:
 *
 *     behind min= behind min.first G      until that changes nothing
 *     ahead  min= ahead  min.first G'     likewise
 *
 * Where the two are equal, that key's vertex is in the same component. All vertices of a component
 * learn the same pair, so edges between different pairs are dropped, and the step is repeated.
 * Keys are random: each vertex then expects O(log n) changes in each of O(log n) steps, even where
 * components form a long chain. */
#include "vertices.h"

/* Gives the component of the vertex with the most paths through it that vertex as its root. */
static GrB_Info find_giant(GrB_Vector roots, GrB_Matrix A, GrB_Matrix AT, GrB_Index n)
{
    GrB_Info info;
    GrB_Vector score = NULL, in_degrees = NULL, forward = NULL, backward = NULL;
    int64_t best = 0, pivot = 0;

    TRY(GrB_Vector_new(&score, GrB_INT64, n));
    TRY(GrB_Vector_new(&in_degrees, GrB_INT64, n));
    TRY(count_neighbours(score, A));
    TRY(count_neighbours(in_degrees, AT));
    TRY(GrB_eWiseMult(score, NULL, NULL, GrB_TIMES_INT64, score, in_degrees, NULL));
    TRY(GrB_reduce(&best, NULL, GrB_MAX_MONOID_INT64, score, NULL));
    TRY(GrB_select(score, NULL, NULL, GrB_VALUEEQ_INT64, score, best, NULL));
    TRY(GrB_Vector_apply_IndexOp_INT64(score, NULL, NULL, GrB_ROWINDEX_INT64, score, 0, NULL));
    TRY(GrB_reduce(&pivot, NULL, GrB_MIN_MONOID_INT64, score, NULL));

    TRY(DxB_bfs(&forward, NULL, A, AT, pivot, DxB_ANY_DEPTH));
    TRY(DxB_bfs(&backward, NULL, AT, A, pivot, DxB_ANY_DEPTH));
    TRY(GrB_eWiseMult(forward, NULL, NULL, GrB_FIRST_INT32, forward, backward, NULL));
    TRY(GrB_assign(roots, forward, NULL, pivot, GrB_ALL, n, GrB_DESC_S));

cleanup:
    GrB_free(&score);
    GrB_free(&in_degrees);
    GrB_free(&forward);
    GrB_free(&backward);
    return info;
}

/* least(j) = the vertex with the least key of those that reach j. Only the keys that have just
 * fallen are passed on. */
static GrB_Info spread(GrB_Vector least, GrB_Vector keys, GrB_Matrix G, GrB_Index n)
{
    GrB_Info info;
    GrB_Vector fallen = NULL, offers = NULL, better = NULL;

    TRY(GrB_Vector_new(&offers, GrB_INT64, n));
    TRY(GrB_Vector_new(&better, GrB_BOOL, n));
    TRY(GrB_Vector_dup(&fallen, keys));
    TRY(GrB_assign(least, NULL, NULL, keys, GrB_ALL, n, NULL));
    for (GrB_Index size = n; size > 0;) {
        TRY(GrB_vxm(offers, NULL, NULL, GrB_MIN_FIRST_SEMIRING_INT64, fallen, G, NULL));
        TRY(GrB_eWiseMult(better, NULL, NULL, GrB_LT_INT64, offers, least, NULL));
        TRY(GrB_assign(fallen, better, NULL, offers, GrB_ALL, n, GrB_DESC_R));
        TRY(GrB_assign(least, NULL, GrB_SECOND_INT64, fallen, GrB_ALL, n, NULL));
        TRY(GrB_Vector_nvals(&size, fallen));
    }
    TRY(GrB_Vector_apply_BinaryOp2nd_INT64(least, NULL, NULL, GrB_BAND_INT64, least, VERTEX_MASK,
                                           NULL));

cleanup:
    GrB_free(&fallen);
    GrB_free(&offers);
    GrB_free(&better);
    return info;
}

/* Gives a root to each vertex that has none yet, unless it is a component by itself. */
static GrB_Info find_rest(GrB_Vector roots, GrB_Matrix A, GrB_Vector vertices, GrB_Index n)
{
    GrB_Info info;
    GrB_Matrix G = NULL, GT = NULL;
    GrB_Vector keys = NULL, behind = NULL, ahead = NULL, settled = NULL, pairs = NULL;

    TRY(GrB_Matrix_new(&G, GrB_BOOL, n, n));
    TRY(GrB_Matrix_new(&GT, GrB_BOOL, n, n));
    TRY(GrB_Vector_new(&keys, GrB_INT64, n));
    TRY(GrB_Vector_new(&behind, GrB_INT64, n));
    TRY(GrB_Vector_new(&ahead, GrB_INT64, n));
    TRY(GrB_Vector_new(&settled, GrB_BOOL, n));
    TRY(GrB_Vector_new(&pairs, GrB_INT64, n));
    TRY(GrB_apply(G, NULL, NULL, GxB_ONE_BOOL, A, NULL));
    TRY(GrB_assign(pairs, roots, NULL, 0, GrB_ALL, n, GrB_DESC_SC));

    for (uint64_t step = 0;; step++) {
        GrB_Index edges, done;
        TRY(keep_within(G, G, pairs));
        TRY(GrB_Matrix_nvals(&edges, G));
        if (edges == 0)
            break;
        TRY(GrB_transpose(GT, NULL, NULL, G, NULL));

        TRY(random_numbers(keys, step));
        TRY(GrB_Vector_apply_BinaryOp2nd_INT64(keys, NULL, NULL, GrB_TIMES_INT64, keys,
                                               VERTEX_MASK + 1, NULL));
        TRY(GrB_eWiseMult(keys, NULL, NULL, GrB_PLUS_INT64, keys, vertices, NULL));
        TRY(spread(behind, keys, G, n));
        TRY(spread(ahead, keys, GT, n));

        TRY(GrB_eWiseMult(settled, roots, NULL, GrB_EQ_INT64, behind, ahead, GrB_DESC_RSC));
        TRY(GrB_assign(roots, settled, NULL, behind, GrB_ALL, n, NULL));
        TRY(GrB_Vector_apply_BinaryOp2nd_INT64(behind, NULL, NULL, GrB_TIMES_INT64, behind,
                                               VERTEX_MASK + 1, NULL));
        TRY(GrB_eWiseMult(pairs, roots, NULL, GrB_PLUS_INT64, behind, ahead, GrB_DESC_RSC));
        TRY(GrB_Vector_nvals(&done, roots));
        tell_progress("vertices", done, n);
    }

cleanup:
    GrB_free(&G);
    GrB_free(&GT);
    GrB_free(&keys);
    GrB_free(&behind);
    GrB_free(&ahead);
    GrB_free(&settled);
    GrB_free(&pairs);
    return info;
}

GrB_Info DxB_strong_components(GrB_Vector *labels, GrB_Matrix A, GrB_Matrix AT)
{
    GrB_Info info;
    GrB_Matrix reversed = NULL;
    GrB_Vector roots = NULL, vertices = NULL, least = NULL;
    GrB_Index n;

    TRY(count_vertices(&n, A));
    if (AT == A || n == 0)
        return DxB_connected_components(labels, A);
    if (!AT) {
        TRY(GrB_Matrix_new(&reversed, GrB_BOOL, n, n));
        TRY(GrB_apply(reversed, NULL, NULL, GxB_ONE_BOOL, A, GrB_DESC_T0));
    }
    TRY(GrB_Vector_new(&roots, GrB_INT32, n));
    TRY(GrB_Vector_new(&vertices, GrB_INT32, n));
    TRY(GrB_Vector_new(&least, GrB_INT32, n));
    TRY(own_indices(vertices));

    TRY(find_giant(roots, A, AT ? AT : reversed, n));
    GrB_free(&reversed);
    TRY(find_rest(roots, A, vertices, n));
    TRY(GrB_eWiseAdd(roots, NULL, NULL, GrB_FIRST_INT32, roots, vertices, NULL));
    TRY(scatter(least, roots, vertices, GrB_MIN_INT32));
    TRY(GrB_eWiseAdd(least, NULL, NULL, GrB_FIRST_INT32, least, vertices, NULL));
    TRY(gather(roots, least, roots));
    *labels = roots;
    roots = NULL;

cleanup:
    GrB_free(&reversed);
    GrB_free(&roots);
    GrB_free(&vertices);
    GrB_free(&least);
    return info;
}
