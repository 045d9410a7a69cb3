/* What each of the clients' layouts consists of. */
#include "toolbox/toolbox.h"

#include "core/memory.h"

const char *const dio_layout_array_names[DIO_LAYOUT_ARRAYS] = {
    "offsets", "rows", "columns", "values", "edge_ids", "ell_columns", "ell_values"};

dio_layout_arrays dio_arrays_in(const DxB_Arrays *arrays)
{
    return (dio_layout_arrays){{arrays->offsets, arrays->rows, arrays->columns, arrays->values,
                                arrays->edge_ids, arrays->ell_columns, arrays->ell_values}};
}

GrB_Info dio_check_layout_arrays(const DxB_Arrays *arrays)
{
    /* For each array: y if the layout needs it, o if it is optional. */
    static const char *const uses[] = {
        [DxB_COO] = "-yyoo--",           [DxB_CSR] = "y-yoo--",
        [DxB_CSC] = "yy-oo--",           [DxB_ELL] = "-----yy",
        [DxB_HYB] = "-yyy-yy",           [DxB_DIA] = "y--y---",
        [DxB_DENSE_BY_ROW] = "---y---",  [DxB_DENSE_BY_COLUMN] = "---y---",
        [DxB_BLOCK_DIAGONAL] = "---y---"};
    const dio_layout_arrays given = dio_arrays_in(arrays);
    for (int k = 0; k < DIO_LAYOUT_ARRAYS; k++) {
        if (!given.at[k] && uses[arrays->layout][k] == 'y')
            return DIO_FAIL(GrB_NULL_POINTER, "the layout needs %s, which is null",
                            dio_layout_array_names[k]);
        if (given.at[k] && uses[arrays->layout][k] == '-')
            return DIO_FAIL(GrB_INVALID_VALUE, "the layout has no use for %s, which is set",
                            dio_layout_array_names[k]);
    }
    if (arrays->edge_ids && !arrays->values)
        return DIO_FAIL(GrB_NULL_POINTER, "edge_ids needs values, which is null");
    return GrB_SUCCESS;
}

void dio_free_layout_arrays(DxB_Arrays *arrays)
{
    const dio_layout_arrays held = dio_arrays_in(arrays);
    for (int k = 0; k < DIO_LAYOUT_ARRAYS; k++) {
        bool freed = false; /* one vector may serve twice */
        for (int earlier = 0; earlier < k; earlier++)
            freed |= held.at[earlier] == held.at[k];
        if (!freed)
            dio_object_free(held.at[k]);
    }
    arrays->offsets = arrays->rows = arrays->columns = arrays->values = NULL;
    arrays->edge_ids = arrays->ell_columns = arrays->ell_values = NULL;
}

GrB_Info dio_check_padding(const dio_type *type, int64_t length)
{
    if (type->code == DIO_USER_TYPE)
        return DIO_FAIL(GrB_DOMAIN_MISMATCH,
                        "the layout is padded with zeros, which a user type lacks");
    if ((size_t)length > DIO_LARGEST_BLOCK)
        return DIO_FAIL(GrB_OUT_OF_MEMORY,
                        "no memory for the %" PRId64 " items that the layout has with its padding",
                        length);
    return GrB_SUCCESS;
}

GrB_Info dio_blocks_of(dio_blocks *blocks, const DxB_Arrays *arrays)
{
    const int64_t m = (int64_t)arrays->nrows, n = (int64_t)arrays->ncols;
    if (arrays->layout != DxB_BLOCK_DIAGONAL) {
        const bool turned = dio_layout_is_by_column(arrays->layout);
        *blocks = (dio_blocks){turned ? n : m, turned ? m : n, dio_saturated_product(m, n)};
        return GrB_SUCCESS;
    }
    const int64_t height = (int64_t)arrays->block_nrows, width = (int64_t)arrays->block_ncols;
    if (height < 1 || width < 1 || height > DIO_MAX_DIMENSION || width > DIO_MAX_DIMENSION)
        return DIO_FAIL(GrB_INVALID_VALUE, "a block cannot be %" PRIu64 "-by-%" PRIu64,
                        arrays->block_nrows, arrays->block_ncols);
    const int64_t count = dio_max(dio_divide_up(m, height), dio_divide_up(n, width));
    *blocks = (dio_blocks){height, width,
                           dio_saturated_product(count, dio_saturated_product(height, width))};
    return GrB_SUCCESS;
}
