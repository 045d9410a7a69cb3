/* Products with more columns than the cache holds, or of several dense rows, against a loop over
 * the tuples. */
#include "tuples.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

LIBRARY_SUITE(wide_products);

static GrB_Matrix stored_as(tuples *list, int format)
{
    GrB_Matrix A = build_matrix(list);
    OK(GrB_set(A, format, GxB_SPARSITY_CONTROL));
    return A;
}

Test(wide_products, a_long_push_and_a_scattered_pull_reach_every_sum)
{
    enum { ROWS = 500, WIDTH = 1 << 18, ENTRIES = 70000 };
    tuples edges = no_tuples("", ROWS, WIDTH), short_row = no_tuples("", 1, ROWS);
    tuples long_row = no_tuples("", 1, WIDTH);
    tuples pushed = no_tuples("push", 1, WIDTH), pulled = no_tuples("pull", 1, ROWS);
    int64_t *sums = calloc(WIDTH + ROWS, sizeof *sums);
    for (int n = 0; n < ENTRIES; n++)
        add_tuple(&edges, draw_below(ROWS), draw_below(WIDTH / 4) * 4, 1 + n % 9);
    settle(&edges);
    for (const tuple *e = edges.items; e < edges.items + edges.count; e++) {
        sums[e->j] += (int64_t)(1 + e->i) * e->value;
        sums[WIDTH + e->i] += (int64_t)(1 + e->j) * e->value;
    }
    for (GrB_Index j = 0; j < WIDTH; j++) {
        add_tuple(&long_row, 0, j, (int64_t)(1 + j));
        if (sums[j])
            add_tuple(&pushed, 0, j, sums[j]);
    }
    for (GrB_Index i = 0; i < ROWS; i++) {
        add_tuple(&short_row, 0, i, (int64_t)(1 + i));
        add_tuple(&pulled, 0, i, sums[WIDTH + i]);
    }

    use_device(DxB_DEVICE_CPU);
    const char *line = capture_trace();
    GrB_Matrix A = stored_as(&edges, GxB_SPARSE), u = stored_as(&short_row, GxB_SPARSE);
    GrB_Matrix v = stored_as(&long_row, GxB_FULL);
    GrB_Matrix wide = empty_matrix(&pushed), narrow = empty_matrix(&pulled);
    OK(GrB_mxm(wide, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT64, u, A, NULL));
    cr_assert(strstr(line, "push, dense"), "%s", line);
    OK(GrB_mxm(narrow, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT64, v, A, GrB_DESC_T1));
    cr_assert(strstr(line, "[pull"), "%s", line);
    expect_tuples(&wide, &pushed);
    expect_tuples(&narrow, &pulled);
    GrB_free(&A), GrB_free(&u), GrB_free(&v);
    free_tuples(&edges), free_tuples(&short_row), free_tuples(&long_row), free(sums);
}

/* Row 0 has NaNs, row 1 negative zeros, and row 2 only its first entry. */
Test(wide_products, a_band_tells_absent_entries_from_those_that_equal_the_identity)
{
    enum { SIDE = 60 };
    const GrB_Semiring semirings[] = {GxB_PLUS_FIRST_FP64, GrB_MIN_FIRST_SEMIRING_FP64};
    GrB_Matrix U, B, C;
    OK(GrB_Matrix_new(&U, GrB_FP64, 3, SIDE));
    OK(GrB_Matrix_new(&B, GrB_FP64, 2 * SIDE, SIDE));
    OK(GrB_Matrix_new(&C, GrB_FP64, 3, 2 * SIDE));
    OK(GrB_set(U, GxB_BITMAP, GxB_SPARSITY_CONTROL));
    OK(GrB_set(B, GxB_HYPERSPARSE, GxB_SPARSITY_CONTROL));
    OK(GrB_Matrix_setElement_FP64(U, 5, 2, 0));
    for (GrB_Index k = 0; k < SIDE; k++) {
        OK(GrB_Matrix_setElement_FP64(U, NAN, 0, k));
        OK(GrB_Matrix_setElement_FP64(U, -0.0, 1, k));
        for (GrB_Index j = 0; j <= k; j++)
            OK(GrB_Matrix_setElement_FP64(B, INFINITY, 2 * j, k));
    }
    use_device(DxB_DEVICE_CPU);
    const char *line = capture_trace();
    for (int s = 0; s < 2; s++) {
        OK(GrB_mxm(C, NULL, NULL, semirings[s], U, B, GrB_DESC_T1));
        cr_assert(strstr(line, "in bands"), "%s", line);
        GrB_Index count;
        double x[3];
        OK(GrB_Matrix_nvals(&count, C));
        EQUAL(count, 2 * SIDE + 1);
        for (GrB_Index i = 0; i < 3; i++)
            OK(GrB_Matrix_extractElement_FP64(&x[i], C, i, i == 2 ? 0 : 14));
        cr_assert(isnan(x[0]) && x[1] == 0 && signbit(x[1]) && x[2] == 5);
    }
    GrB_free(&U), GrB_free(&B), GrB_free(&C);
}
