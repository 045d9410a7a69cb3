/* Extraction and band selection on inputs that reach each of the GPU's methods, against the CPU. */
#include "device.h"

DEVICE_SUITE(gather);

enum { SIDE = 5000 };

typedef struct {
    GrB_Matrix A;
    const GrB_Index *rows, *columns;
    GrB_Index row_count, column_count;
    GrB_IndexUnaryOp band;
} request;

static void extract(GrB_Matrix C, const void *inputs)
{
    const request *r = inputs;
    OK(GrB_extract(C, NULL, NULL, r->A, r->rows, r->row_count, r->columns, r->column_count, NULL));
}

static void select_band(GrB_Matrix C, const void *inputs)
{
    const request *r = inputs;
    OK(GrB_Matrix_select_INT64(C, NULL, NULL, r->band, r->A, -3, NULL));
}

static void check(matrix_recipe recipe)
{
    static GrB_Index rising[SIDE], shuffled[SIDE];
    const GrB_Index gap = recipe.spreading ? recipe.spreading : 1, side = SIDE * gap;
    GrB_Index count = 0;
    for (GrB_Index k = 0; k < SIDE; k++) {
        shuffled[k] = random_below(SIDE) * gap;
        if (random_below(2))
            rising[count++] = k * gap;
    }
    GrB_Matrix A = random_matrix(GrB_FP32, recipe);
    const GrB_Index stride[] = {gap, side - 1, 3 * gap};
    const struct {
        const GrB_Index *items;
        GrB_Index given, count;
    } columns[] = {{GrB_ALL, side, side},
                   {rising, count, count},
                   {shuffled, SIDE, SIDE},
                   {stride, GxB_STRIDE, (side - 1 - gap) / (3 * gap) + 1}};
    for (size_t k = 0; k < sizeof columns / sizeof *columns; k++) {
        const request r = {A, shuffled, columns[k].items, SIDE, columns[k].given, NULL};
        assert_sides_agree(GrB_FP32, SIDE, columns[k].count, extract, &r);
    }
    const GrB_IndexUnaryOp bands[] = {GrB_TRIL, GrB_TRIU, GrB_OFFDIAG};
    for (size_t k = 0; k < sizeof bands / sizeof(GrB_IndexUnaryOp); k++)
        assert_sides_agree(GrB_FP32, side, side, select_band, &(request){A, .band = bands[k]});
    OK(GrB_free(&A));
}

Test(gather, short_rows)
{
    check((matrix_recipe){SIDE, SIDE, 4 * SIDE, EVEN, 0});
}

Test(gather, rows_that_are_short_only_on_average)
{
    check((matrix_recipe){SIDE, SIDE, 4 * SIDE, SKEWED_ROWS, 0});
}

Test(gather, longer_rows)
{
    check((matrix_recipe){SIDE, SIDE, 10 * SIDE, EVEN, 0});
}

Test(gather, hypersparse_rows)
{
    check((matrix_recipe){SIDE, SIDE, 3 * SIDE, EVEN, (GrB_Index)1 << 40});
}

/* A block looks back at 32 others at a time, so there are several times as many. */
Test(gather, rows_of_many_chained_blocks)
{
    enum { ROWS = 120000 };
    const GrB_Index odd[] = {1, ROWS - 1, 2};
    for (int length = 3; length <= 7; length += 4) {
        GrB_Matrix A = random_matrix(GrB_FP32, (matrix_recipe){ROWS, ROWS, length * ROWS, EVEN, 0});
        const request r = {A, GrB_ALL, odd, ROWS, GxB_STRIDE, NULL};
        assert_sides_agree(GrB_FP32, ROWS, ROWS / 2, extract, &r);
        OK(GrB_free(&A));
    }
}
