/* Where each layout puts its items, and what is refused. The random driver does the round trips. */
#include "toolbox/sides.h"

LIBRARY_SUITE(layouts);

static const char example[] = "1 . 2 .; . . . .; 3 4 . 5";

static DxB_Arrays example_as(DxB_Arrays arrays)
{
    arrays = exported(arrays, matrix(example));
    MATRIX_IS(imported(arrays, NULL), example);
    return arrays;
}

ON_BOTH_SIDES(layouts, items_lie_where_the_manual_says)
{
    DxB_Arrays arrays = example_as((DxB_Arrays){.layout = DxB_CSC});
    VECTOR_IS(arrays.offsets, "0 2 3 4 5");
    VECTOR_IS(arrays.rows, "0 2 2 0 2");
    VECTOR_IS(arrays.values, "1 3 4 2 5");
    arrays = example_as((DxB_Arrays){.layout = DxB_ELL});
    EQUAL(arrays.ell_width, 3);
    VECTOR_IS(arrays.ell_columns, "0 -1 0  2 -1 1  -1 -1 3");
    VECTOR_IS(arrays.ell_values, "1 0 3  2 0 4  0 0 5");
    arrays = example_as((DxB_Arrays){.layout = DxB_HYB, .ell_width = 1});
    VECTOR_IS(arrays.ell_values, "1 0 3");
    VECTOR_IS(arrays.rows, "0 2 2");
    VECTOR_IS(arrays.values, "2 4 5");
    arrays = example_as((DxB_Arrays){.layout = DxB_DIA});
    VECTOR_IS(arrays.offsets, "-2 -1 0 1 2");
    VECTOR_IS(arrays.values, "3 0 0 0  0 4 0 0  1 0 0 0  0 0 0 5  0 0 2 0");
    VECTOR_IS(example_as((DxB_Arrays){.layout = DxB_DENSE_BY_ROW}).values,
              "1 0 2 0  0 0 0 0  3 4 0 5");
    VECTOR_IS(example_as((DxB_Arrays){.layout = DxB_DENSE_BY_COLUMN}).values,
              "1 0 3  0 0 4  2 0 0  0 0 5");
}

ON_BOTH_SIDES(layouts, padding_beyond_the_matrix_is_ignored)
{
    DxB_Arrays blocks = {.layout = DxB_BLOCK_DIAGONAL,
                         .nrows = 3,
                         .ncols = 3,
                         .values = numbers("1 2 0 3  4 9 9 9"),
                         .block_nrows = 2,
                         .block_ncols = 2};
    GrB_Matrix A = imported(blocks, NULL);
    MATRIX_IS(A, "1 2 .; . 3 .; . . 4");
    VECTOR_IS(exported(blocks, A).values, "1 2 0 3  4 0 0 0");
    const DxB_Arrays diagonals = {.layout = DxB_DIA,
                                  .nrows = 2,
                                  .ncols = 3,
                                  .offsets = indices("1 -1"),
                                  .values = numbers("9 1 2 9  3 9 9 9")};
    MATRIX_IS(imported(diagonals, NULL), ". 1 .; 3 . 2");
}

ON_BOTH_SIDES(layouts, entries_without_values_are_ones)
{
    const DxB_Arrays coo = {
        .nrows = 1, .ncols = 3, .rows = indices("0 0 0"), .columns = indices("2 0 2")};
    GrB_Matrix A;
    OK(DxB_Matrix_import(&A, GrB_INT32, &coo, GrB_PLUS_INT32));
    MATRIX_IS(A, "1 . 2");
}

static void refuses(GrB_Info info, const char *words, DxB_Arrays arrays)
{
    GrB_Matrix A = NULL;
    FAILS_SAYING(info, words, DxB_Matrix_import(&A, NULL, &arrays, NULL));
    cr_assert_null(A);
}

static DxB_Arrays csr(const char *offsets, const char *columns)
{
    return (DxB_Arrays){.layout = DxB_CSR,
                        .nrows = 3,
                        .ncols = 4,
                        .offsets = indices(offsets),
                        .columns = indices(columns)};
}

ON_BOTH_SIDES(layouts, bad_arrays_are_refused_by_name)
{
    refuses(GrB_INVALID_VALUE, "offsets has 3 items", csr("0 1 2", "0 1"));
    refuses(GrB_INVALID_VALUE, "run from 1 to 2", csr("1 1 2 2", "0 1"));
    refuses(GrB_INVALID_VALUE, "run from 0 to 3", csr("0 1 2 3", "0 1"));
    refuses(GrB_INVALID_VALUE, "offsets[2] is below", csr("0 9 1 2", "0 1"));
    refuses(GrB_INVALID_VALUE, "offsets[1] is below", csr("0 -1 1 2", "0 1"));
    refuses(GrB_INDEX_OUT_OF_BOUNDS, "columns[1] is 4", csr("0 1 2 2", "0 4"));
    refuses(GrB_INDEX_OUT_OF_BOUNDS, "columns[0]", csr("0 1 2 2", "-1 2"));
    refuses(GrB_INVALID_VALUE, "only 1 of its 2", csr("0 1 2 2", "0 ."));
    refuses(GrB_INVALID_VALUE, "share a place", csr("0 2 2 2", "1 1"));

    DxB_Arrays arrays = csr("0 1 2 2", "0 1");
    arrays.values = numbers("1 2 3");
    refuses(GrB_INVALID_VALUE, "values has 3 items", arrays);
    arrays.edge_ids = indices("2 3");
    refuses(GrB_INDEX_OUT_OF_BOUNDS, "edge_ids[1] is 3", arrays);
    arrays.edge_ids = numbers("2 1");
    refuses(GrB_DOMAIN_MISMATCH, "integer type", arrays);
    arrays.layout = DxB_CSC;
    refuses(GrB_NULL_POINTER, "needs rows", arrays);
    arrays.layout = DxB_DIA;
    refuses(GrB_INVALID_VALUE, "no use for columns", arrays);
    arrays.layout = (DxB_Layout)9;
    refuses(GrB_INVALID_VALUE, "not a DxB_Layout", arrays);

    arrays = (DxB_Arrays){.layout = DxB_ELL, .nrows = 2, .ncols = 2, .ell_values = numbers("1 2")};
    arrays.ell_columns = indices("0 -2");
    refuses(GrB_INDEX_OUT_OF_BOUNDS, "ell_columns", arrays);
    arrays.ell_columns = indices("0 1 1");
    refuses(GrB_INVALID_VALUE, "no multiple of 2", arrays);
    arrays = (DxB_Arrays){.layout = DxB_BLOCK_DIAGONAL, .nrows = 2, .values = numbers("1 2")};
    refuses(GrB_INVALID_VALUE, "a block cannot be 0-by-0", arrays);
}

ON_BOTH_SIDES(layouts, an_export_that_would_lose_something_is_refused)
{
    GrB_Matrix A = matrix(example), huge = blank(GrB_INDEX_MAX, GrB_INDEX_MAX);
    DxB_Arrays arrays = {.layout = DxB_ELL, .ell_width = 2};
    FAILS_SAYING(GrB_INSUFFICIENT_SPACE, "a row has 3", DxB_Matrix_export(&arrays, GrB_INT32, A));
    FAILS_SAYING(GrB_DOMAIN_MISMATCH, "GrB_UINT32", DxB_Matrix_export(&arrays, GrB_UINT32, A));
    cr_assert(!arrays.ell_columns && arrays.nrows == 0);
    arrays = (DxB_Arrays){.layout = DxB_BLOCK_DIAGONAL, .block_nrows = 2, .block_ncols = 2};
    FAILS_SAYING(GrB_INVALID_VALUE, "outside its 2-by-2", DxB_Matrix_export(&arrays, GrB_INT32, A));
    arrays.layout = DxB_COO;
    FAILS_SAYING(GrB_INVALID_VALUE, "do not fit", DxB_Matrix_export(&arrays, GrB_INT32, huge));

    use_device(DxB_DEVICE_CPU); /* where running out of memory is final */
    OK(GrB_Matrix_setElement_FP64(huge, 1, 5, 7));
    for (arrays.layout = DxB_CSR; arrays.layout <= DxB_DENSE_BY_COLUMN; arrays.layout++)
        RETURNS(GrB_OUT_OF_MEMORY, DxB_Matrix_export(&arrays, GrB_INT64, huge));
}

Test(layouts, a_constant_matrix_is_exported_only_if_a_vector_can_be_so_long)
{
    const GrB_Index side = 1 << 30;
    for (DxB_Layout layout = DxB_DENSE_BY_ROW; layout <= DxB_DENSE_BY_COLUMN; layout++) {
        GrB_Matrix fits = blank(side, side), over = blank(side, side + 1);
        OK(GrB_assign(fits, NULL, NULL, 3.0, GrB_ALL, side, GrB_ALL, side, NULL));
        OK(GrB_assign(over, NULL, NULL, 3.0, GrB_ALL, side, GrB_ALL, side + 1, NULL));
        DxB_Arrays arrays = {.layout = layout};
        FAILS_SAYING(GrB_OUT_OF_MEMORY, "over 2^60", DxB_Matrix_export(&arrays, GrB_INT64, over));
        cr_assert_null(arrays.values);
        EQUAL(vector_at(exported(arrays, fits).values, GrB_INDEX_MAX), 3);
    }
}
