/* From a matrix to a client's layout, by way of its tuples. */
#include "toolbox/toolbox.h"

#include "toolbox/tuples.h"

typedef struct {
    const dio_type *index_type;
    DxB_Arrays arrays;
    int64_t ell_width; /* as asked for */
} exporting;

/* `limit` is above the magnitude of every item. */
static GrB_Info give_indices(dio_object **vector, const dio_backend *backend, const exporting *work,
                             dio_matrix *x, int64_t limit)
{
    const dio_type *type = work->index_type;
    const int64_t most = type->code == DIO_INT32 ? INT32_MAX : UINT32_MAX;
    if (type->size < sizeof(int64_t) && limit - 1 > most)
        return DIO_FAIL(GrB_INVALID_VALUE, "indices up to %" PRId64 " do not fit %s", limit - 1,
                        dio_type_name(type));
    DIO_CHECK(dio_step_cast(backend, x, type));
    return dio_give_array(vector, x);
}

/* Into y. */
static GrB_Info list_offsets(dio_coo *t, dio_matrix *A)
{
    DIO_CHECK(dio_step_convert(t->backend, A, DIO_SPARSE));
    const dio_matrix offsets =
        dio_row_of_values(&dio_types[DIO_INT64], A->offsets, A->row_count + 1);
    dio_matrix_copy(&t->y, &offsets);
    return GrB_SUCCESS;
}

static GrB_Info write_coordinates(dio_coo *t, exporting *work)
{
    DxB_Arrays *arrays = &work->arrays;
    DIO_CHECK(give_indices(&arrays->rows, t->backend, work, &t->rows, (int64_t)arrays->nrows));
    DIO_CHECK(
        give_indices(&arrays->columns, t->backend, work, &t->columns, (int64_t)arrays->ncols));
    return dio_give_array(&arrays->values, &t->values);
}

static GrB_Info write_compressed(dio_coo *t, exporting *work, dio_matrix *A)
{
    DxB_Arrays *arrays = &work->arrays;
    DIO_CHECK(list_offsets(t, A));
    DIO_CHECK(give_indices(&arrays->offsets, t->backend, work, &t->y, A->entry_count + 1));
    DIO_CHECK(give_indices(arrays->layout == DxB_CSC ? &arrays->rows : &arrays->columns, t->backend,
                           work, &t->columns, A->column_count));
    return dio_give_array(&arrays->values, &t->values);
}

/* The tuples whose slot, in y, is not below `width`. */
static GrB_Info write_overflow(const dio_coo *t, exporting *work, int64_t width)
{
    GrB_Info info = GrB_SUCCESS;
    dio_coo rest = {t->backend, dio_matrix_share(&t->rows), dio_matrix_share(&t->columns),
                    dio_matrix_share(&t->values), .x = dio_matrix_share(&t->y)};
    DIO_TRY(dio_step_arithmetic(t->backend, &rest.x, DIO_GE, width));
    DIO_TRY(dio_coo_keep(&rest));
    DIO_TRY(write_coordinates(&rest, work));
cleanup:
    return dio_coo_end(&rest, info);
}

static GrB_Info write_slots(dio_coo *t, exporting *work, dio_matrix *A)
{
    const dio_backend *backend = t->backend;
    DxB_Arrays *arrays = &work->arrays;
    const bool hybrid = arrays->layout == DxB_HYB;
    dio_matrix *slots = &t->y;
    uint64_t last;
    DIO_CHECK(list_offsets(t, A));
    DIO_CHECK(dio_step_take(backend, dio_matrix_copy(&t->x, &t->y), &t->rows));
    DIO_CHECK(dio_step_count(backend, slots, A->entry_count));
    DIO_CHECK(dio_step_combine(backend, slots, DIO_MINUS, &t->x));
    DIO_CHECK(dio_greatest(&last, backend, slots));

    const int64_t longest = (int64_t)last + (A->entry_count > 0);
    const int64_t usual =
        hybrid ? dio_divide_up(A->entry_count, dio_max(A->row_count, 1)) : longest;
    const int64_t width = work->ell_width ? work->ell_width : usual;
    const int64_t length = dio_saturated_product(width, A->row_count);
    arrays->ell_width = (GrB_Index)width;
    if (!hybrid && longest > width)
        return DIO_FAIL(GrB_INSUFFICIENT_SPACE,
                        "ell_width is %" PRId64 ", but a row has %" PRId64 " entries", width,
                        longest);
    DIO_CHECK(dio_check_padding(A->type, length));
    if (hybrid)
        DIO_CHECK(write_overflow(t, work, width));

    DIO_CHECK(dio_step_add_multiple(backend, &t->rows, slots, A->row_count));
    DIO_CHECK(dio_step_arithmetic(backend, dio_matrix_copy(&t->x, slots), DIO_LT, width));
    DIO_CHECK(dio_coo_keep(t));
    DIO_CHECK(dio_step_spread(backend, &t->columns, &t->rows, length, -1));
    DIO_CHECK(give_indices(&arrays->ell_columns, backend, work, &t->columns, A->column_count));
    DIO_CHECK(dio_step_spread(backend, &t->values, &t->rows, length, 0));
    return dio_give_array(&arrays->ell_values, &t->values);
}

/* Diagonals are counted from below the lowest, and a row of that many numbers those in use. */
static GrB_Info write_diagonals(dio_coo *t, exporting *work, const dio_matrix *A)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_backend *backend = t->backend;
    const dio_type *int32 = &dio_types[DIO_INT32], *int64 = &dio_types[DIO_INT64];
    const int64_t m = A->row_count, n = A->column_count;
    dio_coo diagonals = {backend, .columns = dio_matrix_share(&t->columns)};
    dio_matrix *used = &diagonals.x;
    DIO_TRY(dio_step_combine(backend, &diagonals.columns, DIO_MINUS, &t->rows));
    DIO_TRY(dio_step_arithmetic(backend, &diagonals.columns, DIO_PLUS, m));
    DIO_TRY(dio_step_repeat(&diagonals.rows, int32, 0, A->entry_count));
    DIO_TRY(dio_step_repeat(&diagonals.values, int64, 0, A->entry_count));
    DIO_TRY(dio_coo_build(used, &diagonals, (dio_size){1, m + n}, false,
                          dio_built_in(DIO_FIRST, int64)));
    const int64_t length = dio_saturated_product(used->entry_count, n);
    DIO_TRY(dio_check_padding(A->type, length));
    DIO_TRY(dio_step_positions(backend, dio_matrix_copy(&t->x, used), false));
    DIO_TRY(dio_step_arithmetic(backend, &t->x, DIO_MINUS, m));
    DIO_TRY(give_indices(&work->arrays.offsets, backend, work, &t->x, dio_max(m, n)));

    DIO_TRY(dio_step_count(backend, &t->x, used->entry_count));
    dio_matrix numbered = *used;
    numbered.iso = false;
    numbered.values = t->x.values;
    DIO_TRY(dio_step_take(backend, dio_matrix_copy(&t->y, &numbered), &diagonals.columns));
    DIO_TRY(dio_step_add_multiple(backend, &t->columns, &t->y, n));
    DIO_TRY(dio_step_spread(backend, &t->values, &t->columns, length, 0));
    DIO_TRY(dio_give_array(&work->arrays.values, &t->values));
cleanup:
    return dio_coo_end(&diagonals, info);
}

static GrB_Info write_blocks(dio_coo *t, exporting *work)
{
    const dio_backend *backend = t->backend;
    dio_blocks blocks;
    DIO_CHECK(dio_blocks_of(&blocks, &work->arrays));
    DIO_CHECK(dio_check_padding(t->values.type, blocks.length));
    if (work->arrays.layout == DxB_BLOCK_DIAGONAL) {
        uint64_t furthest;
        DIO_CHECK(
            dio_step_arithmetic(backend, dio_matrix_copy(&t->x, &t->rows), DIO_DIV, blocks.height));
        DIO_CHECK(dio_step_add_multiple(backend, &t->columns, &t->x, -blocks.width));
        DIO_CHECK(dio_greatest(&furthest, backend, &t->columns));
        if (furthest >= (uint64_t)blocks.width)
            return DIO_FAIL(GrB_INVALID_VALUE,
                            "the matrix has an entry outside its %" PRId64 "-by-%" PRId64 " blocks",
                            blocks.height, blocks.width);
    }
    DIO_CHECK(dio_step_add_multiple(backend, &t->columns, &t->rows, blocks.width));
    DIO_CHECK(dio_step_spread(backend, &t->values, &t->columns, blocks.length, 0));
    return dio_give_array(&work->arrays.values, &t->values);
}

static GrB_Info write_layout(dio_coo *t, exporting *work, dio_matrix *A)
{
    const DxB_Layout layout = work->arrays.layout;
    if (layout >= DxB_DENSE_BY_ROW && A->format == DIO_FULL && A->type->code != DIO_USER_TYPE) {
        DIO_CHECK(dio_step_values(t->backend, A));
        return dio_give_array(&work->arrays.values, A);
    }
    DIO_CHECK(dio_step_compress(t->backend, A));
    DIO_CHECK(dio_step_positions(t->backend, dio_matrix_copy(&t->columns, A), false));
    DIO_CHECK(dio_step_values(t->backend, dio_matrix_copy(&t->values, A)));
    if (layout == DxB_CSR || layout == DxB_CSC)
        return write_compressed(t, work, A);
    DIO_CHECK(dio_step_positions(t->backend, dio_matrix_copy(&t->rows, A), true));
    if (layout == DxB_ELL || layout == DxB_HYB)
        return write_slots(t, work, A);
    if (layout == DxB_COO)
        return write_coordinates(t, work);
    return layout == DxB_DIA ? write_diagonals(t, work, A) : write_blocks(t, work);
}

static GrB_Info run_export(dio_execution *run)
{
    exporting *work = run->call->details;
    dio_coo tuples = {.backend = run->backend};
    dio_free_layout_arrays(&work->arrays); /* of an earlier attempt */
    return dio_coo_end(&tuples, write_layout(&tuples, work, run->A));
}

static double export_work(const dio_record *record, DIO_UNUSED const dio_plan *plan,
                          DIO_UNUSED dio_side side)
{
    const bool padded = ((const exporting *)record->call->details)->arrays.layout > DxB_CSC;
    return (padded ? DIO_BUILD_WORK : 2) * dio_pass_work(&record->A.matrix);
}

static const dio_operation export_operation = {
    NULL, DIO_DELIVERED, .methods = {{.work = export_work, .run = run_export}}};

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

    exporting work = {index_type,
                      {.layout = arrays->layout,
                       .nrows = (GrB_Index)dio_object_rows(A),
                       .ncols = (GrB_Index)dio_object_columns(A),
                       .block_nrows = arrays->block_nrows,
                       .block_ncols = arrays->block_ncols},
                      (int64_t)arrays->ell_width};
    const dio_call call = {"DxB_Matrix_export", .A = A,
                           .transpose_A = dio_layout_is_by_column(arrays->layout),
                           .details = &work};
    const GrB_Info info = dio_submit(&call, &export_operation);
    if (info == GrB_SUCCESS)
        *arrays = work.arrays;
    else
        dio_free_layout_arrays(&work.arrays);
    return info;
}
