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

/* The mask has every other entry of the product, and a neighbour of each. Half of them are zeros.
 */
static void check_masks(GrB_Matrix U, GrB_Matrix B, const tuples *product)
{
    const GrB_Descriptor descriptors[] = {NULL, GrB_DESC_S, GrB_DESC_C, GrB_DESC_SC};
    tuples places = no_tuples("", product->rows, product->columns);
    for (int64_t p = 0; p < product->count; p += 2) {
        add_tuple(&places, product->items[p].i, product->items[p].j, p % 4);
        add_tuple(&places, product->items[p].i, product->items[p].j + 1, 1);
    }
    for (int kind = 0; kind < 8; kind++) {
        const bool structural = kind & 1, complemented = kind & 2;
        tuples admitted = no_tuples("masked push", product->rows, product->columns);
        for (const tuple *e = product->items; e < product->items + product->count; e++) {
            const tuple *place = find_tuple(&places, e->i, e->j);
            if ((place && (structural || place->value)) != complemented)
                add_tuple(&admitted, e->i, e->j, e->value);
        }
        GrB_Matrix M = stored_as(&places, kind & 4 ? GxB_BITMAP : GxB_SPARSE);
        GrB_Matrix C = empty_matrix(product);
        OK(GrB_mxm(C, M, NULL, GrB_PLUS_TIMES_SEMIRING_INT64, U, B, descriptors[kind % 4]));
        expect_tuples(&C, &admitted);
        GrB_free(&M);
    }
    free_tuples(&places);
}

/* The rows have so few and so many terms that each is put in order another way. */
Test(wide_products, a_few_rows_are_pushed_under_every_kind_of_mask)
{
    enum { INNER = 2000, WIDTH = 100003, DEGREE = 6, ROWS = 3 };
    const GrB_Index lengths[ROWS] = {3, 60, INNER};
    tuples edges = no_tuples("", INNER, WIDTH), left = no_tuples("", ROWS, INNER);
    tuples product = no_tuples("", ROWS, WIDTH);
    for (int n = 0; n < INNER * DEGREE; n++)
        add_tuple(&edges, n / DEGREE, draw_below(WIDTH / 2) * 2, 1 + n % 9);
    settle(&edges);
    for (GrB_Index i = 0; i < ROWS; i++) {
        for (GrB_Index k = 0; k < lengths[i]; k++)
            add_tuple(&left, i, k, 2);
        int64_t *sums = calloc(WIDTH, sizeof *sums);
        bool *reached = calloc(WIDTH, sizeof *reached);
        for (const tuple *e = edges.items; e < edges.items + edges.count; e++) {
            sums[e->j] += e->i < lengths[i] ? 2 * e->value : 0;
            reached[e->j] |= e->i < lengths[i];
        }
        for (GrB_Index j = 0; j < WIDTH; j++)
            if (reached[j])
                add_tuple(&product, i, j, sums[j]);
        free(sums), free(reached);
    }

    use_device(DxB_DEVICE_CPU);
    const char *line = capture_trace();
    GrB_Matrix U = stored_as(&left, GxB_SPARSE), B = stored_as(&edges, GxB_SPARSE);
    GrB_Matrix C = empty_matrix(&product);
    OK(GrB_mxm(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT64, U, B, NULL));
    cr_assert(strstr(line, "dense 1 x 1"), "%s", line);
    check_masks(U, B, &product);
    OK(GxB_Global_Option_set_INT32(GxB_NTHREADS, 4));
    OK(GxB_Global_Option_set_FP64(GxB_CHUNK, 64));
    check_masks(U, B, &product);
    expect_tuples(&C, &product);
    GrB_free(&U), GrB_free(&B);
    free_tuples(&edges), free_tuples(&left);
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
