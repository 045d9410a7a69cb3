/* From a matrix to a client's layout, by way of its tuples. */
#include "toolbox/toolbox.h"

#include "core/memory.h"
#include "toolbox/series.h"

typedef struct {
    dio_object *A;
    const dio_type *index_type;
    DxB_Arrays arrays;
    int64_t ell_width; /* as asked for */
} exporting;

/* `limit` is above the magnitude of every item. */
static void give_indices(dio_calculator *c, const exporting *work, dio_object **array, dio_matrix x,
                         int64_t limit)
{
    const dio_type *type = work->index_type;
    const int64_t most = type->code == DIO_INT32 ? INT32_MAX : UINT32_MAX;
    DIO_DEMAND(c, type->size == sizeof(int64_t) || limit - 1 <= most, GrB_INVALID_VALUE,
               "indices up to %" PRId64 " do not fit %s", limit - 1, dio_type_name(type));
    dio_array_of(c, array, dio_as(c, x, type));
}

static dio_coo tuples_of(dio_calculator *c, const dio_matrix *T)
{
    return (dio_coo){dio_rows_of(c, dio_matrix_share(T)), dio_columns_of(c, dio_matrix_share(T)),
                     dio_values_of(c, dio_matrix_share(T))};
}

static dio_matrix offsets_of(dio_calculator *c, dio_matrix *T)
{
    DIO_STEP(c, dio_step_convert(c->backend, T, DIO_SPARSE));
    return dio_row_of_values(&dio_types[DIO_INT64], dio_buffer_share(T->offsets), T->row_count + 1);
}

static void demand_padding(dio_calculator *c, const dio_matrix *T, int64_t length)
{
    DIO_DEMAND(c, T->type->code != DIO_USER_TYPE, GrB_DOMAIN_MISMATCH,
               "the layout is padded with zeros, which a user type lacks");
    DIO_DEMAND(c, (size_t)length <= DIO_LARGEST_BLOCK, GrB_OUT_OF_MEMORY,
               "no memory for the %" PRId64 " items that the layout has with its padding", length);
}

static void write_coordinates(dio_calculator *c, exporting *work, dio_coo tuples)
{
    DxB_Arrays *arrays = &work->arrays;
    give_indices(c, work, &arrays->rows, tuples.rows, (int64_t)arrays->nrows);
    give_indices(c, work, &arrays->columns, tuples.columns, (int64_t)arrays->ncols);
    dio_array_of(c, &arrays->values, tuples.values);
}

static void write_compressed(dio_calculator *c, exporting *work, dio_matrix *T)
{
    DxB_Arrays *arrays = &work->arrays;
    give_indices(c, work, &arrays->offsets, offsets_of(c, T), T->entry_count + 1);
    give_indices(c, work, arrays->layout == DxB_CSC ? &arrays->rows : &arrays->columns,
                 dio_columns_of(c, dio_matrix_share(T)), T->column_count);
    dio_array_of(c, &arrays->values, dio_values_of(c, dio_matrix_share(T)));
}

static void write_slots(dio_calculator *c, exporting *work, dio_matrix *T)
{
    DxB_Arrays *arrays = &work->arrays;
    const bool hybrid = arrays->layout == DxB_HYB;
    dio_coo tuples = tuples_of(c, T);
    const dio_matrix starts = dio_take(c, offsets_of(c, T), dio_matrix_share(&tuples.rows));
    dio_matrix slots = dio_zip(c, dio_counting(c, T->entry_count), DIO_MINUS, starts);
    const int64_t longest = (int64_t)dio_greatest(c, dio_matrix_share(&slots)) + !!T->entry_count;
    const int64_t usual =
        hybrid ? dio_divide_up(T->entry_count, dio_max(T->row_count, 1)) : longest;
    const int64_t width = work->ell_width ? work->ell_width : usual;
    const int64_t length = dio_saturated_product(width, T->row_count);
    arrays->ell_width = (GrB_Index)width;
    DIO_DEMAND(c, hybrid || longest <= width, GrB_INSUFFICIENT_SPACE,
               "ell_width is %" PRId64 ", but a row has %" PRId64 " entries", width, longest);
    demand_padding(c, T, length);

    if (hybrid)
        write_coordinates(c, work,
                          dio_coo_where(c, dio_coo_share(&tuples),
                                        dio_with(c, dio_matrix_share(&slots), DIO_GE, width)));
    const dio_matrix fits = dio_with(c, dio_matrix_share(&slots), DIO_LT, width);
    tuples.rows = dio_zip(c, dio_with(c, slots, DIO_TIMES, T->row_count), DIO_PLUS, tuples.rows);
    tuples = dio_coo_where(c, tuples, fits);
    give_indices(c, work, &arrays->ell_columns,
                 dio_spread(c, tuples.columns, dio_matrix_share(&tuples.rows), length, -1),
                 T->column_count);
    dio_array_of(c, &arrays->ell_values, dio_spread(c, tuples.values, tuples.rows, length, 0));
}

static void write_diagonals(dio_calculator *c, exporting *work, const dio_matrix *T)
{
    /* Diagonals are counted from below the lowest, and a row of that many lists those in use. */
    const dio_type *boolean = &dio_types[DIO_BOOL];
    const int64_t m = T->row_count, n = T->column_count, count = T->entry_count;
    const dio_coo tuples = tuples_of(c, T);
    const dio_matrix diagonals = dio_with(
        c, dio_zip(c, dio_matrix_share(&tuples.columns), DIO_MINUS, tuples.rows), DIO_PLUS, m);
    dio_matrix used =
        dio_tabulate(c,
                     (dio_coo){dio_repeated(c, &dio_types[DIO_INT32], 0, count),
                               dio_matrix_share(&diagonals), dio_repeated(c, boolean, true, count)},
                     (dio_size){1, m + n}, false, dio_built_in(DIO_FIRST, boolean));
    const int64_t length = dio_saturated_product(used.entry_count, n);
    demand_padding(c, T, length);
    give_indices(c, work, &work->arrays.offsets,
                 dio_with(c, dio_columns_of(c, dio_matrix_share(&used)), DIO_MINUS, m),
                 dio_max(m, n));

    dio_matrix numbers = dio_counting(c, used.entry_count);
    dio_matrix numbered = dio_matrix_shape(&dio_types[DIO_INT64], 1, m + n);
    dio_matrix_share_structure(&numbered, &used);
    numbered.values = dio_buffer_share(numbers.values);
    const dio_matrix starts = dio_with(c, dio_take(c, numbered, diagonals), DIO_TIMES, n);
    dio_array_of(
        c, &work->arrays.values,
        dio_spread(c, tuples.values, dio_zip(c, starts, DIO_PLUS, tuples.columns), length, 0));
    dio_matrix_release(&numbers);
    dio_matrix_release(&used);
}

static void write_blocks(dio_calculator *c, exporting *work, const dio_matrix *T)
{
    dio_blocks blocks = {0};
    DIO_STEP(c, dio_blocks_of(&blocks, &work->arrays));
    demand_padding(c, T, blocks.length);
    dio_coo tuples = tuples_of(c, T);
    if (work->arrays.layout == DxB_BLOCK_DIAGONAL) {
        const dio_matrix block =
            dio_with(c, dio_matrix_share(&tuples.rows), DIO_DIV, blocks.height);
        tuples.columns =
            dio_zip(c, tuples.columns, DIO_MINUS, dio_with(c, block, DIO_TIMES, blocks.width));
        const uint64_t furthest = dio_greatest(c, dio_matrix_share(&tuples.columns));
        DIO_DEMAND(c, furthest < (uint64_t)blocks.width, GrB_INVALID_VALUE,
                   "the matrix has an entry outside its %" PRId64 "-by-%" PRId64 " blocks",
                   blocks.height, blocks.width);
    }
    const dio_matrix places =
        dio_zip(c, dio_with(c, tuples.rows, DIO_TIMES, blocks.width), DIO_PLUS, tuples.columns);
    dio_array_of(c, &work->arrays.values, dio_spread(c, tuples.values, places, blocks.length, 0));
}

static void export(dio_calculator *c, void *context)
{
    exporting *work = context;
    const DxB_Layout layout = work->arrays.layout;
    dio_matrix T = {0};
    DIO_STEP(c, dio_load(c->backend, &T, work->A, dio_layout_is_by_column(layout)));
    if (c->info != GrB_SUCCESS) {
        dio_matrix_release(&T);
        return;
    }
    if (layout >= DxB_DENSE_BY_ROW && T.format == DIO_FULL && T.type->code != DIO_USER_TYPE) {
        dio_array_of(c, &work->arrays.values, dio_values_of(c, T));
        return;
    }
    DIO_STEP(c, dio_step_compress(c->backend, &T));
    if (layout == DxB_COO)
        write_coordinates(c, work, tuples_of(c, &T));
    else if (layout == DxB_CSR || layout == DxB_CSC)
        write_compressed(c, work, &T);
    else if (layout == DxB_ELL || layout == DxB_HYB)
        write_slots(c, work, &T);
    else if (layout == DxB_DIA)
        write_diagonals(c, work, &T);
    else
        write_blocks(c, work, &T);
    dio_matrix_release(&T);
    if (c->info != GrB_SUCCESS)
        dio_free_layout_arrays(&work->arrays);
}

GrB_Info dio_export_layout(DxB_Arrays *arrays, const dio_type *index_type, dio_object *A)
{
    const dio_type_code code = index_type->code;
    const bool is_signed = code == DIO_INT32 || code == DIO_INT64;
    const bool has_negatives = arrays->layout >= DxB_ELL && arrays->layout <= DxB_DIA;
    if (!is_signed && (has_negatives || (code != DIO_UINT32 && code != DIO_UINT64)))
        return DIO_FAIL(GrB_DOMAIN_MISMATCH, "the layout's indices cannot have type %s",
                        dio_type_name(index_type));
    if (arrays->ell_width > (GrB_Index)DIO_MAX_DIMENSION)
        return DIO_FAIL(GrB_INVALID_VALUE, "ell_width, %" PRIu64 ", is above 2^60",
                        arrays->ell_width);
    DIO_CHECK(dio_finish(A));

    exporting work = {A,
                      index_type,
                      {.layout = arrays->layout,
                       .nrows = (GrB_Index)dio_object_rows(A),
                       .ncols = (GrB_Index)dio_object_columns(A),
                       .block_nrows = arrays->block_nrows,
                       .block_ncols = arrays->block_ncols},
                      (int64_t)arrays->ell_width};
    const double passes = arrays->layout <= DxB_CSC ? 2 : DIO_BUILD_WORK;
    DIO_CHECK(dio_calculate((dio_calculation){
        "DxB_Matrix_export", export, &work, passes * dio_pass_work(&A->stored), {A}}));
    *arrays = work.arrays;
    return GrB_SUCCESS;
}
