/* Unions, intersections and masks of long rows, even and lopsided. */
#include "tuples.h"

LIBRARY_SUITE(cpu_merge);

static void check_pair(shape kind, int64_t left_count, int64_t right_count)
{
    tuples left = draw_entries(kind, left_count), right = draw_entries(kind, right_count);
    tuples either = no_tuples(left.name, left.rows, left.columns), both = either, lone = either;
    for (int64_t k = 0; k < left.count; k++) {
        const tuple a = left.items[k], *b = find_tuple(&right, a.i, a.j);
        add_tuple(&either, a.i, a.j, a.value - (b ? b->value : 7));
        add_tuple(b ? &both : &lone, a.i, a.j, a.value - (b ? b->value : 0));
    }
    for (int64_t k = 0; k < right.count; k++)
        if (!find_tuple(&left, right.items[k].i, right.items[k].j))
            add_tuple(&either, right.items[k].i, right.items[k].j, 5 - right.items[k].value);

    GrB_Matrix A = build_matrix(&left), B = build_matrix(&right), C = empty_matrix(&left);
    GrB_Scalar fills[2];
    for (int side = 0; side < 2; side++) {
        OK(GrB_Scalar_new(&fills[side], GrB_INT64));
        OK(GrB_Scalar_setElement_INT64(fills[side], 5 + 2 * side));
    }
    OK(GxB_Matrix_eWiseUnion(C, NULL, NULL, GrB_MINUS_INT64, A, fills[0], B, fills[1], NULL));
    expect_tuples(&C, &either);

    C = empty_matrix(&left);
    OK(GrB_Matrix_eWiseMult_BinaryOp(C, NULL, NULL, GrB_MINUS_INT64, A, B, NULL));
    expect_tuples(&C, &both);

    C = empty_matrix(&left);
    OK(GrB_Matrix_apply(C, B, NULL, GrB_IDENTITY_INT64, A, GrB_DESC_SC));
    expect_tuples(&C, &lone);

    OK(GrB_Scalar_free(&fills[0]));
    OK(GrB_Scalar_free(&fills[1]));
    OK(GrB_Matrix_free(&A));
    OK(GrB_Matrix_free(&B));
    free_tuples(&left);
    free_tuples(&right);
}

static void check_even(shape kind)
{
    check_pair(kind, 40000, 30000);
}

Test(cpu_merge, operands_of_like_size)
{
    for_each_shape(check_even);
}

static void check_lopsided(shape kind)
{
    check_pair(kind, 40000, 90);
    check_pair(kind, 900, 40000);
}

Test(cpu_merge, one_operand_far_smaller)
{
    for_each_shape(check_lopsided);
}
