/* Connected components by hooking and shortcutting (Shiloach and Vishkin, 1982; as products in
 * Zhang, Azad and Hu, "FastSV", 2020).
 *
 * The vector f points every vertex at the least vertex, the root, of a group known to be connected.
 * A product finds the least root next to each vertex. Every root then hooks onto the least that any
 * member of its group has seen, and the chains that result are shortened to one step:
 *
 *     seen = A min.second f
 *     f(f) min= seen               where seen < f
 *     f = f(f)                     until that changes nothing
 *
 * A group that has a neighbour merges within two rounds, so there are O(log n) of them, however
 * long the graph's paths are. */
#include "index_lists.h"

/* Pointers only ever fall, so their sum tells whether any has moved. */
static GrB_Info shortcut(GrB_Vector f)
{
    GrB_Info info;
    uint64_t sum = UINT64_MAX, last_sum;

    do {
        last_sum = sum;
        TRY(gather(f, f, f));
        TRY(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_UINT64, f, NULL));
    } while (sum != last_sum);

cleanup:
    return info;
}

GrB_Info DxB_connected_components(GrB_Vector *labels, GrB_Matrix A)
{
    GrB_Info info;
    GrB_Vector f = NULL, seen = NULL, lower = NULL, roots = NULL, hooks = NULL;
    GrB_Index n, hook_count;

    TRY(GrB_Matrix_nrows(&n, A));
    const bool narrow = n <= INT32_MAX;
    GrB_Type integer = narrow ? GrB_INT32 : GrB_INT64;
    GrB_BinaryOp min = narrow ? GrB_MIN_INT32 : GrB_MIN_INT64;
    GrB_BinaryOp less = narrow ? GrB_LT_INT32 : GrB_LT_INT64;
    GrB_IndexUnaryOp own_index = narrow ? GrB_ROWINDEX_INT32 : GrB_ROWINDEX_INT64;
    GrB_Semiring least = narrow ? GrB_MIN_SECOND_SEMIRING_INT32 : GrB_MIN_SECOND_SEMIRING_INT64;

    TRY(GrB_Vector_new(&f, integer, n));
    TRY(GrB_Vector_new(&seen, integer, n));
    TRY(GrB_Vector_new(&lower, GrB_BOOL, n));
    TRY(GrB_Vector_new(&roots, integer, n));
    TRY(GrB_Vector_new(&hooks, integer, n));
    TRY(GrB_assign(f, NULL, NULL, 0, GrB_ALL, n, NULL));
    TRY(GrB_apply(f, NULL, NULL, own_index, f, 0, NULL));

    for (bool first = true;; first = false) {
        TRY(GrB_mxv(seen, NULL, NULL, least, A, f, NULL));
        if (first) { /* Every vertex is a root, and hooks itself. */
            TRY(GrB_assign(f, NULL, min, seen, GrB_ALL, n, NULL));
        } else {
            TRY(GrB_eWiseMult(lower, NULL, NULL, less, seen, f, NULL));
            TRY(GrB_assign(seen, lower, NULL, seen, GrB_ALL, n, GrB_DESC_R));
            TRY(GrB_Vector_nvals(&hook_count, seen));
            if (hook_count == 0)
                break;
            TRY(GrB_assign(roots, seen, NULL, f, GrB_ALL, n, GrB_DESC_RS));
            TRY(scatter(hooks, roots, seen, min));
            TRY(GrB_assign(f, NULL, min, hooks, GrB_ALL, n, NULL));
        }
        TRY(shortcut(f));
    }
    *labels = f;
    f = NULL;

cleanup:
    GrB_free(&f);
    GrB_free(&seen);
    GrB_free(&lower);
    GrB_free(&roots);
    GrB_free(&hooks);
    return info;
}
