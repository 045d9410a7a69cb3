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

Test(cpu_build, the_indices_of_a_full_vector_are_built_or_refused_at_once)
{
    const GrB_Index size = GrB_INDEX_MAX + 1;
    GrB_Descriptor by_indices;
    GrB_Vector all, w, x = vector_of(GrB_FP64, "7 8 9"), short_w = vector_of(GrB_FP64, ". . . .");
    GrB_Matrix C;
    OK(GrB_Descriptor_new(&by_indices));
    OK(GrB_set(by_indices, GxB_USE_INDICES, GxB_ROWINDEX_LIST));
    OK(GrB_set(by_indices, GxB_USE_INDICES, GxB_COLINDEX_LIST));
    OK(GxB_Vector_build_Vector(short_w, x, x, NULL, by_indices));
    VECTOR_IS(short_w, "7 8 9 .");

    OK(GrB_Vector_new(&all, GrB_FP64, size));
    OK(GrB_Vector_new(&w, GrB_FP64, size));
    OK(GrB_Matrix_new(&C, GrB_FP64, size, size));
    OK(GrB_assign(all, NULL, NULL, 3.0, GrB_ALL, size, NULL));
    RETURNS(GrB_OUT_OF_MEMORY, GxB_Vector_build_Vector(w, all, all, NULL, by_indices));
    RETURNS(GrB_OUT_OF_MEMORY, GxB_Matrix_build_Vector(C, all, all, all, NULL, by_indices));
    OK(GrB_free(&by_indices));
    OK(GrB_free(&all));
    OK(GrB_free(&w));
    OK(GrB_free(&x));
    OK(GrB_free(&short_w));
    OK(GrB_free(&C));
}
