/* Steps that several algorithms take. */
#include "vertices.h"

GrB_Info count_vertices(GrB_Index *n, GrB_Matrix A)
{
    GrB_Info info;
    GrB_Index columns;

    TRY(GrB_Matrix_nrows(n, A));
    TRY(GrB_Matrix_ncols(&columns, A));
    if (columns != *n)
        info = GrB_DIMENSION_MISMATCH;
    else if (*n > VERTEX_MASK)
        info = GrB_NOT_IMPLEMENTED;

cleanup:
    return info;
}

GrB_Info own_indices(GrB_Vector v)
{
    GrB_Info info;
    GrB_Index n;

    TRY(GrB_Vector_size(&n, v));
    TRY(GrB_assign(v, NULL, NULL, 0, GrB_ALL, n, NULL));
    TRY(GrB_Vector_apply_IndexOp_INT64(v, NULL, NULL, GrB_ROWINDEX_INT64, v, 0, NULL));

cleanup:
    return info;
}

/* Multiplying carries low bits up, and shifting brings high ones down. */
GrB_Info random_numbers(GrB_Vector v, uint64_t seed)
{
    const uint64_t odd = 0x9e3779b97f4a7c15u;
    GrB_Info info;
    GrB_Vector x = NULL;
    GrB_Index n;

    TRY(GrB_Vector_size(&n, v));
    TRY(GrB_Vector_new(&x, GrB_UINT64, n));
    TRY(own_indices(x));
    TRY(GrB_Vector_apply_BinaryOp2nd_UINT64(x, NULL, NULL, GrB_PLUS_UINT64, x, (seed + 1) * odd,
                                            NULL));
    for (int round = 0; round < 2; round++) {
        TRY(GrB_Vector_apply_BinaryOp2nd_UINT64(x, NULL, NULL, GrB_TIMES_UINT64, x, odd, NULL));
        TRY(GrB_Vector_apply_BinaryOp2nd_INT8(x, NULL, GrB_BXOR_UINT64, GxB_BSHIFT_UINT64, x, -32,
                                              NULL));
    }
    TRY(GrB_Vector_apply_BinaryOp2nd_UINT64(v, NULL, NULL, GrB_BAND_UINT64, x, VERTEX_MASK, NULL));

cleanup:
    GrB_free(&x);
    return info;
}

GrB_Info count_neighbours(GrB_Vector v, GrB_Matrix A)
{
    GrB_Info info;
    GrB_Vector all = NULL;
    GrB_Index n;

    TRY(GrB_Vector_size(&n, v));
    TRY(GrB_Vector_new(&all, GrB_BOOL, n));
    TRY(GrB_assign(all, NULL, NULL, 1, GrB_ALL, n, NULL));
    TRY(GrB_assign(v, NULL, NULL, 0, GrB_ALL, n, NULL));
    TRY(GrB_mxv(v, NULL, GrB_PLUS_INT64, GxB_PLUS_PAIR_INT64, A, all, NULL));

cleanup:
    GrB_free(&all);
    return info;
}

GrB_Info join_directions(GrB_Matrix G, GrB_Matrix A, GrB_Matrix AT)
{
    GrB_Info info;

    TRY(GrB_Matrix_apply_BinaryOp2nd_INT64(G, NULL, NULL, GrB_SECOND_INT64, A, AT == A ? 2 : 1,
                                           NULL));
    TRY(GrB_select(G, NULL, NULL, GrB_OFFDIAG, G, 0, NULL));
    if (AT != A)
        TRY(GrB_eWiseAdd(G, NULL, NULL, GrB_PLUS_INT64, G, G, GrB_DESC_T1));

cleanup:
    return info;
}

GrB_Info order_by_degree(GrB_Matrix G, GrB_Vector order)
{
    /* Renumbering pays once some degree is this many times the mean. */
    enum { HUB_FACTOR = 8 };
    GrB_Info info;
    GrB_Vector degrees = NULL;
    GrB_Index n, entries, largest = 0;

    TRY(GrB_Matrix_nrows(&n, G));
    TRY(GrB_Matrix_nvals(&entries, G));
    TRY(GrB_Vector_new(&degrees, GrB_INT64, n));
    TRY(count_neighbours(degrees, G));
    TRY(GrB_reduce(&largest, NULL, GrB_MAX_MONOID_INT64, degrees, NULL));
    if (entries > 0 && largest > HUB_FACTOR * (entries / n + 1)) {
        TRY(GxB_Vector_sort(NULL, order, GrB_GT_INT64, degrees, NULL));
        TRY(induce(G, G, order));
    }

cleanup:
    GrB_free(&degrees);
    return info;
}

/* A product with a diagonal matrix brings a number to each entry from its row, or from its column.
 */
GrB_Info keep_within(GrB_Matrix C, GrB_Matrix A, GrB_Vector groups)
{
    GrB_Info info;
    GrB_Matrix D = NULL, of_row = NULL, same = NULL;
    GrB_Index n;

    TRY(GrB_Vector_size(&n, groups));
    TRY(GrB_Matrix_diag(&D, groups, 0));
    TRY(GrB_Matrix_new(&of_row, GrB_INT64, n, n));
    TRY(GrB_Matrix_new(&same, GrB_BOOL, n, n));
    TRY(GrB_mxm(of_row, NULL, NULL, GxB_ANY_FIRST_INT64, D, A, NULL));
    TRY(GrB_mxm(same, NULL, NULL, GxB_ANY_EQ_INT64, of_row, D, NULL));
    GrB_free(&of_row);
    TRY(GrB_assign(C, same, NULL, A, GrB_ALL, n, GrB_ALL, n, GrB_DESC_R));

cleanup:
    GrB_free(&D);
    GrB_free(&of_row);
    GrB_free(&same);
    return info;
}
