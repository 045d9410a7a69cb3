/* Products with a full factor over a semiring that has no loops of its own. */
#include "tuples.h"

LIBRARY_SUITE(general_products);

static int64_t factor_at(GrB_Index k, GrB_Index j)
{
    return (int64_t)((k * 31 + j * 17) % 1009);
}

/* A * B over plus.minus, in the rows that are a multiple of `step`. */
static void check_product(const tuples *entries, GrB_Index width, GrB_Index step)
{
    tuples factor = no_tuples("", entries->columns, width);
    tuples want = no_tuples(entries->name, entries->rows, width), admitted = want;
    for (GrB_Index k = 0; k < factor.rows * width; k++)
        add_tuple(&factor, k / width, k % width, factor_at(k / width, k % width));
    for (GrB_Index i = 0; step > 1 && i < entries->rows; i += step)
        add_tuple(&admitted, i, 0, 1);
    for (int64_t first = 0, end; first < entries->count; first = end) {
        const GrB_Index i = entries->items[first].i;
        for (end = first; end < entries->count && entries->items[end].i == i;)
            end++;
        for (GrB_Index j = 0; j < width && i % step == 0; j++) {
            int64_t sum = 0;
            for (const tuple *a = entries->items + first; a < entries->items + end; a++)
                sum += a->value - factor_at(a->j, j);
            add_tuple(&want, i, j, sum);
        }
    }

    GrB_Matrix A = build_matrix(entries), B = build_matrix(&factor), M = build_matrix(&admitted);
    GrB_Matrix C = empty_matrix(&want);
    OK(GrB_Matrix_set_INT32(B, GxB_FULL, (int)GxB_SPARSITY_CONTROL));
    OK(GrB_Matrix_set_INT32(M, GxB_BITMAP, (int)GxB_SPARSITY_CONTROL));
    OK(GrB_mxm(C, step > 1 ? M : NULL, NULL, GxB_PLUS_MINUS_INT64, A, B, GrB_DESC_S));
    expect_tuples(&C, &want);
    OK(GrB_Matrix_free(&A));
    OK(GrB_Matrix_free(&B));
    OK(GrB_Matrix_free(&M));
    free_tuples(&factor);
    free_tuples(&admitted);
}

static void check_one_column(shape kind)
{
    if (kind == ENORMOUS)
        return;
    tuples entries = draw_entries(kind, 80000);
    check_product(&entries, 1, 1);
    check_product(&entries, 1, 3);
    free_tuples(&entries);
}

Test(general_products, short_and_long_rows_share_a_batch_with_or_without_a_mask)
{
    for_each_shape(check_one_column);
}

static void check_widths(shape kind)
{
    static const GrB_Index widths[] = {2, 13, 261};
    tuples entries = no_tuples("narrow", 300, 200);
    for (int k = 0; k < 400 * (1 + (int)kind); k++)
        add_tuple(&entries, draw_below(1 + draw_below(300)), draw_below(200), k);
    settle(&entries);
    for (int k = 0; k < 3; k++)
        check_product(&entries, widths[k], 1);
    free_tuples(&entries);
}

Test(general_products, a_full_factor_may_be_narrower_or_wider_than_a_batch)
{
    for_each_shape(check_widths);
}

/* C<M> = F * (2 F)' over plus.minus, for a full F. */
static void check_sampled_product(const tuples *mask, GrB_Index width)
{
    tuples left = no_tuples("", mask->rows, width), right = no_tuples("", mask->columns, width);
    tuples want = no_tuples(mask->name, mask->rows, mask->columns);
    for (GrB_Index k = 0; k < left.rows * width; k++)
        add_tuple(&left, k / width, k % width, factor_at(k / width, k % width));
    for (GrB_Index k = 0; k < right.rows * width; k++)
        add_tuple(&right, k / width, k % width, 2 * factor_at(k / width, k % width));
    for (const tuple *m = mask->items; m < mask->items + mask->count; m++) {
        int64_t sum = 0;
        for (GrB_Index k = 0; k < width; k++)
            sum += factor_at(m->i, k) - 2 * factor_at(m->j, k);
        add_tuple(&want, m->i, m->j, sum);
    }

    GrB_Matrix A = build_matrix(&left), B = build_matrix(&right), M = build_matrix(mask);
    GrB_Matrix C = empty_matrix(&want);
    OK(GrB_Matrix_set_INT32(A, GxB_FULL, (int)GxB_SPARSITY_CONTROL));
    OK(GrB_Matrix_set_INT32(B, GxB_FULL, (int)GxB_SPARSITY_CONTROL));
    OK(GrB_mxm(C, M, NULL, GxB_PLUS_MINUS_INT64, A, B, GrB_DESC_ST1));
    expect_tuples(&C, &want);
    GrB_free(&A), GrB_free(&B), GrB_free(&M);
    free_tuples(&left);
    free_tuples(&right);
}

static void check_sampled_widths(shape kind)
{
    static const GrB_Index widths[] = {2, 13, 256, 257};
    tuples mask = no_tuples("sampled", 100, 400);
    for (int k = 0; k < 400 * (1 + (int)kind); k++)
        add_tuple(&mask, draw_below(1 + draw_below(100)), draw_below(400), 1);
    settle(&mask);
    for (int k = 0; k < 4; k++)
        check_sampled_product(&mask, widths[k]);
    free_tuples(&mask);
}

Test(general_products, dot_products_of_full_rows_share_a_batch_or_span_several)
{
    for_each_shape(check_sampled_widths);
}
