/* Transposing: matrices large enough for buckets and windows, and what the cache keeps. */
#include "matrix/object.h"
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

Test(cpu_transpose, the_cache_shares_a_symmetric_pattern_but_never_values)
{
    const struct {
        const char *matrix, *transpose;
        bool symmetric;
    } cases[] = {{". 1 .; 1 . 2; . 2 3", ". 1 .; 1 . 2; . 2 3", true},
                 {". 1 .; 1 . 2; . 4 3", ". 1 .; 1 . 4; . 2 3", true},
                 {". 1 .; . . 2; 3 . .", ". . 3; 1 . .; . 2 .", false},
                 {"1 . .; . 2 .", "1 .; . 2; . .", false}};
    use_device(DxB_DEVICE_CPU);
    for (int k = 0; k < 4; k++) {
        GrB_Matrix A = matrix_of(GrB_INT32, cases[k].matrix),
                   T = matrix_of(GrB_INT32, cases[k].transpose);
        OK(GrB_set(A, GxB_SPARSE, GxB_SPARSITY_CONTROL));
        OK(GrB_set(T, GxB_SPARSE, GxB_SPARSITY_CONTROL));
        for (int use = 0; use < 3; use++)
            OK(GrB_transpose(T, NULL, NULL, A, NULL));
        EQUAL(A->transpose->indices == A->stored.indices, cases[k].symmetric);
        cr_assert_neq(A->transpose->values, A->stored.values);
        OK(GrB_Matrix_setElement_INT32(A, 9, 0, 1));
        MATRIX_IS(T, cases[k].transpose);
        OK(GrB_transpose(T, NULL, NULL, A, NULL));
        EQUAL(matrix_at(T, 1, 0), 9);
        GrB_free(&A), GrB_free(&T);
    }
}

static void check_dense(GrB_Type type, int format, GrB_Index rows, GrB_Index columns)
{
    GrB_Matrix A = NULL, T = NULL;
    OK(GrB_Matrix_new(&A, type, rows, columns));
    OK(GrB_Matrix_new(&T, type, columns, rows));
    for (GrB_Index n = 0; n < rows * columns; n++)
        if (format == GxB_FULL || n % 7)
            OK(GrB_Matrix_setElement_UINT64(A, n % 251, n / columns, n % columns));
    OK(GrB_set(A, format, GxB_SPARSITY_CONTROL));
    OK(GrB_transpose(T, NULL, NULL, A, NULL));
    for (GrB_Index n = 0; n < rows * columns; n++)
        EQUAL(matrix_at(T, n % columns, n / columns),
              format == GxB_FULL || n % 7 ? (int64_t)(n % 251) : NO_ENTRY);
    GrB_free(&A), GrB_free(&T);
}

Test(cpu_transpose, a_dense_matrix_has_whole_tiles_and_partial_ones)
{
    const GrB_Type types[] = {GrB_UINT8, GrB_INT16, GrB_FP32, GrB_INT64, GxB_FC64};
    use_device(DxB_DEVICE_CPU);
    for (int t = 0; t < 5; t++) {
        check_dense(types[t], GxB_FULL, 35, 70);
        check_dense(types[t], GxB_BITMAP, 70, 35);
    }
}
