/* Transposing matrices large enough for buckets and windows. */
#include "tuples.h"

LIBRARY_SUITE(cpu_transpose);

static void check_transpose(shape kind)
{
    tuples entries = draw_entries(kind, 90000);
    tuples want = no_tuples(entries.name, entries.columns, entries.rows);
    for (int64_t k = 0; k < entries.count; k++)
        add_tuple(&want, entries.items[k].j, entries.items[k].i, entries.items[k].value);
    GrB_Matrix A = build_matrix(&entries), C = empty_matrix(&want);
    OK(GrB_transpose(C, NULL, NULL, A, NULL));
    expect_tuples(&C, &want);
    OK(GrB_Matrix_free(&A));
    free_tuples(&entries);
}

Test(cpu_transpose, leaves_every_row_in_order)
{
    for_each_shape(check_transpose);
}
