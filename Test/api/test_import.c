/* The standard's import and export. */
#include "support/support.h"

LIBRARY_SUITE(import);

static const char picture[] = ". 1 . 2; . . . .; 3 . 4 .";

static const struct {
    GrB_Format format;
    GrB_Index p_length, p[5], i[4];
    double x[4];
} forms[] = {
    {GrB_CSR_FORMAT, 4, {0, 2, 2, 4}, {1, 3, 0, 2}, {1, 2, 3, 4}},
    {GrB_CSC_FORMAT, 5, {0, 1, 2, 3, 4}, {2, 0, 2, 0}, {3, 1, 4, 2}},
    {GrB_COO_FORMAT, 4, {0, 0, 2, 2}, {1, 3, 0, 2}, {1, 2, 3, 4}},
};

Test(import, each_format_goes_in_and_comes_out)
{
    for (size_t k = 0; k < sizeof forms / sizeof *forms; k++) {
        GrB_Matrix A;
        OK(GrB_Matrix_import(&A, GrB_FP64, 3, 4, forms[k].p, forms[k].i, forms[k].x,
                             forms[k].p_length, 4, 4, forms[k].format));
        MATRIX_IS(A, picture);
        GrB_free(&A);

        GrB_Index p[5] = {0}, i[4], p_length, i_length, x_length;
        double x[4];
        A = matrix_of(GrB_FP64, picture);
        OK(GrB_Matrix_exportSize(&p_length, &i_length, &x_length, forms[k].format, A));
        cr_assert(p_length == forms[k].p_length && i_length == 4 && x_length == 4);
        OK(GrB_Matrix_export(p, i, x, &p_length, &i_length, &x_length, forms[k].format, A));
        cr_assert_arr_eq(p, forms[k].p, sizeof p);
        cr_assert_arr_eq(i, forms[k].i, sizeof i);
        cr_assert_arr_eq(x, forms[k].x, sizeof x);
        MATRIX_IS(A, picture);
        GrB_free(&A);
    }
}

Test(import, rows_may_be_unsorted_and_the_arrays_are_not_touched)
{
    GrB_Matrix A;
    GrB_Index i[] = {3, 1, 2, 0};
    double x[] = {2, 1, 4, 3};
    OK(GrB_Matrix_import_FP64(&A, GrB_FP64, 3, 4, forms[0].p, i, x, 4, 4, 4, GrB_CSR_FORMAT));
    cr_assert(i[0] == 3 && x[0] == 2);
    i[0] = 0, x[0] = 0;
    MATRIX_IS(A, picture);
    GrB_free(&A);
}

Test(import, equal_values_are_stored_once_and_exported_in_full)
{
    GrB_Matrix A;
    GrB_Index p[4], i[4], lengths[] = {4, 4, 4};
    double x[] = {5, 5, 5, 5};
    bool iso;
    OK(GrB_Matrix_import_FP64(&A, GrB_FP64, 3, 4, forms[0].p, forms[0].i, x, 4, 4, 4,
                              GrB_CSR_FORMAT));
    OK(GxB_Matrix_iso(&iso, A));
    cr_assert(iso);
    x[3] = 0;
    OK(GrB_Matrix_export_FP64(p, i, x, &lengths[0], &lengths[1], &lengths[2], GrB_CSR_FORMAT, A));
    cr_assert_eq(x[3], 5);
    GrB_free(&A);
}

Test(import, the_last_of_duplicate_tuples_counts)
{
    GrB_Matrix A;
    OK(GrB_Matrix_import_FP64(&A, GrB_FP64, 1, 2, (GrB_Index[]){0, 0}, (GrB_Index[]){1, 1},
                              (double[]){1, 2}, 2, 2, 2, GrB_COO_FORMAT));
    MATRIX_IS(A, ". 2");
    GrB_free(&A);
}

Test(import, wrong_arrays_make_no_matrix)
{
    GrB_Matrix A = NULL;
    const GrB_Index *p = forms[0].p, *i = forms[0].i;
    const double *x = forms[0].x;
    FAILS_SAYING(GrB_INVALID_VALUE, "pointers has 3 items, but needs 4",
                 GrB_Matrix_import_FP64(&A, GrB_FP64, 3, 4, p, i, x, 3, 4, 4, GrB_CSR_FORMAT));
    FAILS_SAYING(GrB_INVALID_VALUE, "values has 3 items",
                 GrB_Matrix_import_FP64(&A, GrB_FP64, 3, 4, p, i, x, 4, 4, 3, GrB_CSR_FORMAT));
    FAILS_SAYING(GrB_INVALID_VALUE, "4 rows, 3 columns",
                 GrB_Matrix_import_FP64(&A, GrB_FP64, 9, 9, p, i, x, 4, 3, 4, GrB_COO_FORMAT));
    FAILS_SAYING(GrB_INVALID_OBJECT, "is 3, but must be below 3",
                 GrB_Matrix_import_FP64(&A, GrB_FP64, 3, 3, p, i, x, 4, 4, 4, GrB_CSR_FORMAT));
    RETURNS(GrB_DOMAIN_MISMATCH,
            GrB_Matrix_import_FP64(&A, GrB_INT64, 3, 4, p, i, x, 4, 4, 4, GrB_CSR_FORMAT));
    RETURNS(GrB_NULL_POINTER,
            GrB_Matrix_import_FP64(&A, GrB_FP64, 3, 4, p, NULL, x, 4, 4, 4, GrB_CSR_FORMAT));
    cr_assert_null(A);
}

Test(import, an_export_needs_room)
{
    GrB_Matrix A = matrix_of(GrB_FP64, picture);
    GrB_Index p[4], i[4], lengths[] = {4, 3, 4};
    double x[4];
    FAILS_SAYING(
        GrB_INSUFFICIENT_SPACE, "indices has 3 items, but needs 4",
        GrB_Matrix_export_FP64(p, i, x, &lengths[0], &lengths[1], &lengths[2], GrB_CSR_FORMAT, A));
    GrB_free(&A);
}

Test(import, the_hint_follows_the_storage)
{
    GrB_Matrix A = matrix_of(GrB_FP64, picture);
    GrB_Format format;
    OK(GrB_set(A, GxB_BY_COL, GxB_FORMAT));
    OK(GrB_Matrix_exportHint(&format, A));
    EQUAL(format, GrB_CSC_FORMAT);
    OK(GrB_set(A, GxB_HYPERSPARSE, GxB_SPARSITY_CONTROL));
    OK(GrB_Matrix_exportHint(&format, A));
    EQUAL(format, GrB_COO_FORMAT);
    GrB_free(&A);
}

Test(import, one_odd_value_among_many_is_kept_wherever_it_lies)
{
    enum { COUNT = 100000 };
    static GrB_Index columns[COUNT];
    static double values[COUNT];
    const GrB_Index offsets[] = {0, COUNT}, places[] = {0, 32767, 32768, 32769, COUNT - 1};
    for (GrB_Index k = 0; k < COUNT; k++)
        columns[k] = k;
    for (size_t k = 0; k < sizeof places / sizeof *places; k++) {
        GrB_Matrix A = NULL;
        values[places[k]] = 1;
        OK(GrB_Matrix_import_FP64(&A, GrB_FP64, 1, COUNT, offsets, columns, values, 2, COUNT, COUNT,
                                  GrB_CSR_FORMAT));
        EQUAL(matrix_sum(A), 1);
        values[places[k]] = 0;
        OK(GrB_free(&A));
    }
}
