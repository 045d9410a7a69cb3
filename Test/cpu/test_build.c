/* Building from many tuples. */
#include "tuples.h"

LIBRARY_SUITE(cpu_build);

static void check_shuffled(shape kind)
{
    tuples list = draw_tuples(kind, 60000);
    GrB_Matrix A = build_matrix(&list);
    expect_tuples(&A, &list);
}

Test(cpu_build, subtracts_duplicates_in_input_order)
{
    for_each_shape(check_shuffled);
}

static void check_sorted(shape kind)
{
    tuples entries = draw_entries(kind, 5000);
    tuples list = no_tuples(entries.name, entries.rows, entries.columns);
    for (int64_t k = 0; k < entries.count; k++)
        for (int64_t copy = k % 1000 == 7 ? 9000 : k % 3; copy >= 0; copy--)
            add_tuple(&list, entries.items[k].i, entries.items[k].j, copy + k);
    GrB_Matrix A = build_matrix(&list);
    expect_tuples(&A, &list);
    free_tuples(&entries);
}

Test(cpu_build, sorted_duplicates_may_span_many_tasks)
{
    for_each_shape(check_sorted);
}

Test(cpu_build, equal_values_still_add_up)
{
    const GrB_Index rows[] = {0, 1, 0, 0}, columns[] = {1, 1, 1, 1};
    GrB_Matrix A;
    OK(GrB_Matrix_new(&A, GrB_INT64, 2, 2));
    OK(GrB_Matrix_build_INT64(A, rows, columns, (int64_t[]){2, 2, 2, 2}, 4, GrB_PLUS_INT64));
    MATRIX_IS(A, ". 6; . 2");
    OK(GrB_Matrix_free(&A));
}
