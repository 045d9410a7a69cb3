/* Each request inserts an edge, deletes one, and then asks what lies two edges from a vertex that
 * it changed. Some also rewrite a row, or add a vertex. */
#include "bench/database.h"

#include "algorithms/algorithms.h"

enum { REQUESTS = 100, REWRITE_EVERY = 4, GROW_EVERY = 10, NEW_ROW_LENGTH = 8 };

static GrB_Info rewrite_row(GrB_Matrix A, GrB_Index i, GrB_Index n)
{
    GrB_Info info;
    GrB_Vector row = NULL;

    TRY(GrB_Vector_new(&row, GrB_FP32, n));
    for (uint64_t k = 0; k < NEW_ROW_LENGTH; k++) {
        const GrB_Index j = scramble(i * NEW_ROW_LENGTH + k) % n;
        TRY(GrB_Vector_setElement_FP32(row, edge_weight(i, j), j));
    }
    TRY(GrB_Row_assign(A, NULL, NULL, row, i, GrB_ALL, n, NULL));

cleanup:
    GrB_free(&row);
    return info;
}

static GrB_Info count_two_hops(GrB_Index *count, GrB_Matrix A, GrB_Index source, GrB_Index n)
{
    GrB_Info info;
    GrB_Vector q = NULL;

    TRY(GrB_Vector_new(&q, GrB_BOOL, n));
    TRY(GrB_Vector_setElement_BOOL(q, true, source));
    TRY(GrB_vxm(q, NULL, NULL, GxB_ANY_PAIR_BOOL, q, A, NULL));
    TRY(GrB_vxm(q, NULL, NULL, GxB_ANY_PAIR_BOOL, q, A, NULL));
    TRY(GrB_Vector_nvals(count, q));

cleanup:
    GrB_free(&q);
    return info;
}

GrB_Info serve_requests(int64_t *found, GrB_Matrix A, const edge_list *edges)
{
    GrB_Info info = GrB_SUCCESS;
    GrB_Index n = edges->vertex_count;

    *found = 0;
    for (uint64_t request = 1; request <= REQUESTS; request++) {
        const GrB_Index i = scramble(4 * request) % n, j = scramble(4 * request + 1) % n;
        const uint64_t old = scramble(4 * request + 2) % edges->count;
        GrB_Index count;
        TRY(GrB_Matrix_setElement_FP32(A, edge_weight(i, j), i, j));
        TRY(GrB_Matrix_removeElement(A, edges->rows[old], edges->columns[old]));
        if (request % REWRITE_EVERY == 0)
            TRY(rewrite_row(A, j, n));
        if (request % GROW_EVERY == 0) {
            n++;
            TRY(GrB_Matrix_resize(A, n, n));
            TRY(GrB_Matrix_setElement_FP32(A, 1, j, n - 1));
        }
        TRY(count_two_hops(&count, A, i, n));
        *found += (int64_t)count;
    }

cleanup:
    return info;
}
