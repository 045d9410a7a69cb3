/* Sorting long rows by value. */
#include "tuples.h"

LIBRARY_SUITE(cpu_sort);

static void greater(void *z, const void *x, const void *y)
{
    *(bool *)z = *(const int64_t *)x > *(const int64_t *)y;
}

static void check_order(const tuples *entries, GrB_BinaryOp op, int64_t direction)
{
    /* The place orders by row, value and column, and the value tells which entry that is. */
    tuples order = no_tuples("", 0, 0);
    for (int64_t k = 0; k < entries->count; k++)
        add_tuple(&order, entries->items[k].i,
                  (GrB_Index)((direction * entries->items[k].value + (1 << 30)) << 30) + k, k);
    settle(&order);
    tuples values = no_tuples(entries->name, entries->rows, entries->columns), origins = values;
    for (int64_t k = 0, rank = 0; k < order.count; k++) {
        const tuple a = entries->items[order.items[k].value];
        rank = k > 0 && order.items[k - 1].i == a.i ? rank + 1 : 0;
        add_tuple(&values, a.i, (GrB_Index)rank, a.value);
        add_tuple(&origins, a.i, (GrB_Index)rank, (int64_t)a.j);
    }
    GrB_Matrix A = build_matrix(entries), C = empty_matrix(entries), P = empty_matrix(entries);
    OK(GxB_Matrix_sort(C, P, op, A, NULL));
    expect_tuples(&C, &values);
    expect_tuples(&P, &origins);
    OK(GrB_Matrix_free(&A));
    free_tuples(&order);
}

static void check_sort(shape kind)
{
    tuples entries = draw_entries(kind, 20000);
    GrB_BinaryOp user;
    OK(GrB_BinaryOp_new(&user, greater, GrB_BOOL, GrB_INT64, GrB_INT64));
    check_order(&entries, GrB_LT_INT64, 1);
    check_order(&entries, GrB_GT_FP64, -1);
    check_order(&entries, user, -1);
    OK(GrB_BinaryOp_free(&user));
    free_tuples(&entries);
}

Test(cpu_sort, equal_values_keep_their_order)
{
    for_each_shape(check_sort);
}

Test(cpu_sort, the_two_zeros_are_equal)
{
    GrB_Vector u = vector_of(GrB_FP64, "0 1 -0.0 0 -1"), p = vector_of(GrB_INT64, ". . . . .");
    OK(GxB_Vector_sort(NULL, p, GrB_LT_FP64, u, NULL));
    VECTOR_IS(p, "4 0 2 3 1");
    OK(GrB_Vector_free(&u));
    OK(GrB_Vector_free(&p));
}
