/* Writes into a dense matrix where it lies. */
#include "device.h"

DEVICE_SUITE(update);

enum { ROWS = 3, COLUMNS = 2000 };

typedef struct {
    GrB_Matrix before, mask, source;
} operands;

static void assign_through_mask(GrB_Matrix C, const void *inputs)
{
    const operands *in = inputs;
    OK(GrB_Matrix_set_INT32(C, GxB_BITMAP, (int)GxB_SPARSITY_CONTROL));
    OK(GrB_Matrix_assign(C, NULL, NULL, in->before, GrB_ALL, ROWS, GrB_ALL, COLUMNS, NULL));
    OK(GrB_Matrix_assign(C, in->mask, NULL, in->source, GrB_ALL, ROWS, GrB_ALL, COLUMNS, NULL));
}

Test(update, the_false_entries_of_a_sparse_mask_change_nothing)
{
    operands in = {random_matrix(GrB_INT32, (matrix_recipe){ROWS, COLUMNS, 4000, EVEN, 0}),
                   random_matrix(GrB_INT32, (matrix_recipe){ROWS, COLUMNS, 900, EVEN, 0}),
                   random_matrix(GrB_INT32, (matrix_recipe){ROWS, COLUMNS, 3000, EVEN, 0})};
    GrB_Matrix got, want;
    OK(GrB_Matrix_set_INT32(in.mask, GxB_SPARSE, (int)GxB_SPARSITY_CONTROL));
    OK(GrB_Matrix_apply_BinaryOp2nd_INT32(in.mask, NULL, NULL, GrB_BAND_INT32, in.mask, 1, NULL));
    OK(GrB_Matrix_new(&got, GrB_INT32, ROWS, COLUMNS));
    OK(GrB_Matrix_new(&want, GrB_INT32, ROWS, COLUMNS));
    assign_through_mask(got, &in);
    assert_sides_agree(GrB_INT32, ROWS, COLUMNS, assign_through_mask, &in);

    OK(GrB_Matrix_select_INT32(in.mask, NULL, NULL, GrB_VALUENE_INT32, in.mask, 0, NULL));
    assign_through_mask(want, &in);
    assert_same(got, want);
    GrB_Matrix *const all[] = {&in.before, &in.mask, &in.source, &got, &want};
    for (size_t k = 0; k < sizeof all / sizeof *all; k++)
        OK(GrB_Matrix_free(all[k]));
}
