/* From a client's layout to a matrix, by way of tuples. Their rows are the lines that the layout
 * lists first, which are columns in some. */
#include "toolbox/toolbox.h"

#include "toolbox/tuples.h"

typedef struct {
    const DxB_Arrays *arrays;
    bool by_column;
    dio_size size; /* turned as the tuples are */
    bool sorted, unique;
    bool shares; /* the matrix is made of the client's arrays themselves */
} importing;

static GrB_Info check_length(const dio_matrix *x, const char *role, int64_t length)
{
    if (x->column_count == length)
        return GrB_SUCCESS;
    return DIO_FAIL(GrB_INVALID_VALUE, "%s has %" PRId64 " items, and must have %" PRId64, role,
                    x->column_count, length);
}

static GrB_Info check_multiple(const dio_matrix *x, const char *role, int64_t parts)
{
    if (parts ? x->column_count % parts == 0 : x->column_count == 0)
        return GrB_SUCCESS;
    return DIO_FAIL(GrB_INVALID_VALUE, "%s has %" PRId64 " items, which is no multiple of %" PRId64,
                    role, x->column_count, parts);
}

/* One for each of the tuples' columns. */
static GrB_Info read_values(dio_coo *t, const DxB_Arrays *arrays)
{
    const int64_t count = t->columns.column_count;
    if (!arrays->values)
        return dio_step_repeat(&t->values, &dio_types[DIO_BOOL], true, count);
    DIO_CHECK(dio_load_array(&t->values, arrays->values, "values"));
    if (!arrays->edge_ids)
        return check_length(&t->values, "values", count);
    DIO_CHECK(dio_load_indices(&t->x, t->backend, arrays->edge_ids, -1, "edge_ids"));
    DIO_CHECK(check_length(&t->x, "edge_ids", count));
    DIO_CHECK(dio_check_below(t->backend, &t->x, t->values.column_count, "edge_ids"));
    return dio_step_take(t->backend, &t->values, &t->x);
}

static GrB_Info read_coordinates(dio_coo *t, const importing *work)
{
    const DxB_Arrays *arrays = work->arrays;
    DIO_CHECK(dio_load_indices(&t->rows, t->backend, arrays->rows, work->size.rows, "rows"));
    DIO_CHECK(
        dio_load_indices(&t->columns, t->backend, arrays->columns, work->size.columns, "columns"));
    DIO_CHECK(check_length(&t->columns, "columns", t->rows.column_count));
    return read_values(t, arrays);
}

/* Into y. */
static GrB_Info read_offsets(dio_coo *t, const importing *work)
{
    const dio_backend *backend = t->backend;
    DIO_CHECK(dio_load_indices(&t->y, backend, work->arrays->offsets, -1, "offsets"));
    DIO_CHECK(check_length(&t->y, "offsets", work->size.rows + 1));
    DIO_CHECK(dio_step_cast(backend, &t->y, &dio_types[DIO_INT64]));
    DIO_CHECK(dio_step_expand(backend, &t->y));

    int64_t first, last;
    DIO_CHECK(dio_buffer_fetch(&first, t->y.values, 0, sizeof first));
    DIO_CHECK(dio_buffer_fetch(&last, t->y.values, work->size.rows * sizeof last, sizeof last));
    if (first != 0 || last != t->columns.column_count)
        return DIO_FAIL(GrB_INVALID_VALUE,
                        "the offsets run from %" PRId64 " to %" PRId64
                        ", and must from 0 to %" PRId64,
                        first, last, t->columns.column_count);
    uint64_t fall;
    DIO_CHECK(dio_step_neighbours(backend, dio_matrix_copy(&t->x, &t->y), DIO_LT));
    DIO_CHECK(dio_step_where(backend, &t->x));
    DIO_CHECK(dio_greatest(&fall, backend, &t->x));
    if (t->x.entry_count == 0)
        return GrB_SUCCESS;
    return DIO_FAIL(GrB_INVALID_VALUE, "offsets[%" PRIu64 "] is below the one before it", fall + 1);
}

/* *T gets the arrays as they are, and so is a matrix only if its rows rise strictly. */
static GrB_Info read_compressed(dio_coo *t, const importing *work, dio_matrix *T)
{
    const DxB_Arrays *arrays = work->arrays;
    const bool wide = dio_needs_wide_indices(work->size.columns);
    DIO_CHECK(dio_load_indices(&t->columns, t->backend,
                               work->by_column ? arrays->rows : arrays->columns, work->size.columns,
                               work->by_column ? "rows" : "columns"));
    DIO_CHECK(read_offsets(t, work));
    DIO_CHECK(dio_step_cast(t->backend, &t->columns, &dio_types[wide ? DIO_INT64 : DIO_INT32]));
    DIO_CHECK(dio_step_expand(t->backend, &t->columns));
    DIO_CHECK(read_values(t, arrays));

    *T = dio_matrix_shape(t->values.type, work->size.rows, work->size.columns);
    T->format = DIO_SPARSE;
    T->iso = t->values.iso;
    T->entry_count = t->columns.column_count;
    T->offsets = dio_buffer_share(t->y.values);
    T->indices = dio_buffer_share(t->columns.values);
    T->values = dio_buffer_share(t->values.values);
    return dio_step_positions(t->backend, dio_matrix_copy(&t->rows, T), true);
}

static GrB_Info read_slots(dio_coo *t, const importing *work)
{
    const dio_backend *backend = t->backend;
    DIO_CHECK(dio_load_indices(&t->columns, backend, work->arrays->ell_columns, -1, "ell_columns"));
    DIO_CHECK(dio_load_array(&t->values, work->arrays->ell_values, "ell_values"));
    DIO_CHECK(check_multiple(&t->columns, "ell_columns", work->size.rows));
    DIO_CHECK(check_length(&t->values, "ell_values", t->columns.column_count));
    DIO_CHECK(dio_step_count(backend, &t->rows, t->columns.column_count));
    DIO_CHECK(dio_step_arithmetic(backend, dio_matrix_copy(&t->x, &t->columns), DIO_NE, -1));
    DIO_CHECK(dio_coo_keep(t));
    DIO_CHECK(dio_check_below(backend, &t->columns, work->size.columns,
                              "ell_columns, without its padding, "));
    return dio_step_divide(backend, &t->rows, &t->x, work->size.rows);
}

static GrB_Info read_hybrid(dio_coo *t, const importing *work)
{
    GrB_Info info = GrB_SUCCESS;
    dio_coo rest = {.backend = t->backend};
    DIO_TRY(read_slots(t, work));
    DIO_TRY(read_coordinates(&rest, work));
    if (t->values.type != rest.values.type)
        DIO_TRY(DIO_FAIL(GrB_DOMAIN_MISMATCH, "ell_values and values differ in type"));
    DIO_TRY(dio_step_cast(t->backend, &t->columns, &dio_types[DIO_INT64]));
    DIO_TRY(dio_step_append(t->backend, &t->rows, &rest.rows));
    DIO_TRY(dio_step_append(t->backend, &t->columns, &rest.columns));
    DIO_TRY(dio_step_append(t->backend, &t->values, &rest.values));
cleanup:
    return dio_coo_end(&rest, info);
}

/* Keeps the values that are not zero, with their places in rows of that width. */
static GrB_Info drop_zeros(dio_coo *t, int64_t width)
{
    DIO_CHECK(dio_check_padding(t->values.type, 0));
    DIO_CHECK(dio_step_where(t->backend, dio_matrix_copy(&t->columns, &t->values)));
    DIO_CHECK(dio_step_take(t->backend, &t->values, &t->columns));
    return dio_step_divide(t->backend, &t->columns, &t->rows, width);
}

/* Drops the padding that overhangs the matrix. */
static GrB_Info keep_inside(dio_coo *t, dio_size size)
{
    const dio_backend *backend = t->backend;
    DIO_CHECK(dio_step_arithmetic(backend, dio_matrix_copy(&t->x, &t->rows), DIO_GE, 0));
    DIO_CHECK(dio_step_arithmetic(backend, dio_matrix_copy(&t->y, &t->rows), DIO_LT, size.rows));
    DIO_CHECK(dio_step_combine(backend, &t->x, DIO_LAND, &t->y));
    DIO_CHECK(
        dio_step_arithmetic(backend, dio_matrix_copy(&t->y, &t->columns), DIO_LT, size.columns));
    DIO_CHECK(dio_step_combine(backend, &t->x, DIO_LAND, &t->y));
    return dio_coo_keep(t);
}

static GrB_Info read_diagonals(dio_coo *t, const importing *work)
{
    dio_matrix *offsets = &t->x;
    DIO_CHECK(dio_load_indices(offsets, t->backend, work->arrays->offsets, -1, "offsets"));
    DIO_CHECK(dio_load_array(&t->values, work->arrays->values, "values"));
    DIO_CHECK(check_multiple(&t->values, "values", offsets->column_count));
    DIO_CHECK(drop_zeros(t, t->values.column_count / dio_max(offsets->column_count, 1)));
    DIO_CHECK(dio_step_take(t->backend, offsets, &t->rows));
    DIO_CHECK(
        dio_step_combine(t->backend, dio_matrix_copy(&t->rows, &t->columns), DIO_MINUS, offsets));
    return keep_inside(t, work->size);
}

static GrB_Info read_blocks(dio_coo *t, const importing *work)
{
    dio_blocks blocks;
    DIO_CHECK(dio_blocks_of(&blocks, work->arrays));
    DIO_CHECK(dio_load_array(&t->values, work->arrays->values, "values"));
    DIO_CHECK(check_length(&t->values, "values", blocks.length));
    DIO_CHECK(drop_zeros(t, blocks.width));
    if (work->arrays->layout != DxB_BLOCK_DIAGONAL)
        return GrB_SUCCESS;
    DIO_CHECK(
        dio_step_arithmetic(t->backend, dio_matrix_copy(&t->x, &t->rows), DIO_DIV, blocks.height));
    DIO_CHECK(dio_step_add_multiple(t->backend, &t->columns, &t->x, blocks.width));
    return keep_inside(t, work->size);
}

static GrB_Info read_tuples(dio_coo *t, const importing *work, dio_matrix *compressed)
{
    switch (work->arrays->layout) {
    case DxB_COO:
        return read_coordinates(t, work);
    case DxB_CSR:
    case DxB_CSC:
        return read_compressed(t, work, compressed);
    case DxB_ELL:
        return read_slots(t, work);
    case DxB_HYB:
        return read_hybrid(t, work);
    case DxB_DIA:
        return read_diagonals(t, work);
    default:
        return read_blocks(t, work);
    }
}

/* Whether some tuple is in the row of the one before it, with a column that compares so. */
static GrB_Info any_in_row(uint64_t *any, dio_coo *t, dio_opcode comparison)
{
    DIO_CHECK(dio_step_neighbours(t->backend, dio_matrix_copy(&t->x, &t->rows), DIO_EQ));
    DIO_CHECK(dio_step_neighbours(t->backend, dio_matrix_copy(&t->y, &t->columns), comparison));
    DIO_CHECK(dio_step_combine(t->backend, &t->x, DIO_LAND, &t->y));
    return dio_greatest(any, t->backend, &t->x);
}

static GrB_Info run_import(dio_execution *run)
{
    GrB_Info info = GrB_SUCCESS;
    importing *work = run->call->details;
    const dio_operator *dup = run->call->op;
    dio_coo tuples = {.backend = run->backend};
    uint64_t disordered = true;
    DIO_TRY(read_tuples(&tuples, work, &run->T));
    if (run->T.entry_count > 0)
        DIO_TRY(any_in_row(&disordered, &tuples, DIO_LE));
    work->shares = !disordered;
    if (disordered)
        DIO_TRY(dio_coo_build(&run->T, &tuples, work->size, false, dup));
    else if (dup) /* as building would */
        DIO_TRY(dio_step_cast(run->backend, &run->T, dup->z_type));
cleanup:
    return dio_coo_end(&tuples, info);
}

static GrB_Info run_check(dio_execution *run)
{
    GrB_Info info = GrB_SUCCESS;
    importing *work = run->call->details;
    dio_coo t = {.backend = run->backend};
    uint64_t falls, repeats;
    DIO_TRY(read_tuples(&t, work, &run->T));
    DIO_TRY(dio_step_neighbours(run->backend, dio_matrix_copy(&t.x, &t.rows), DIO_LT));
    DIO_TRY(dio_greatest(&falls, run->backend, &t.x));
    if (!falls)
        DIO_TRY(any_in_row(&falls, &t, DIO_LT));
    if (falls) {
        dio_step_pattern(&t.values);
        DIO_TRY(
            dio_coo_build(&run->T, &t, work->size, false, dio_built_in(DIO_FIRST, t.values.type)));
        repeats = run->T.entry_count < t.rows.column_count;
    } else {
        DIO_TRY(any_in_row(&repeats, &t, DIO_EQ));
    }
    work->sorted = !falls;
    work->unique = !repeats;
cleanup:
    return dio_coo_end(&t, info);
}

static void survey(dio_plan *plan, const dio_record *record)
{
    plan->transposed = ((const importing *)record->call->details)->by_column;
}

static double read_work(const dio_record *record, DIO_UNUSED const dio_plan *plan,
                        DIO_UNUSED dio_side side)
{
    double items = 0;
    for (int k = 0; k < DIO_LAYOUT_ARRAYS; k++)
        items += record->call->others[k] ? (double)dio_object_rows(record->call->others[k]) : 0;
    return DIO_BUILD_WORK / 2.0 * items;
}

static const dio_operation import_operation = {survey, DIO_REPLACES,
                                               .methods = {{.work = read_work, .run = run_import}}};
static const dio_operation check_operation = {NULL, DIO_DELIVERED,
                                              .methods = {{.work = read_work, .run = run_check}}};

static importing begin(const DxB_Arrays *arrays)
{
    const bool by_column = dio_layout_is_by_column(arrays->layout);
    const int64_t m = (int64_t)arrays->nrows, n = (int64_t)arrays->ncols;
    return (importing){
        .arrays = arrays, .by_column = by_column, .size = {by_column ? n : m, by_column ? m : n}};
}

static GrB_Info submit(dio_call call, const dio_operation *operation, importing *work)
{
    const dio_layout_arrays arrays = dio_arrays_in(work->arrays);
    DIO_CHECK(dio_check_layout_arrays(work->arrays));
    call.others = arrays.at;
    call.other_count = DIO_LAYOUT_ARRAYS;
    call.details = work;
    return dio_submit(&call, operation);
}

GrB_Info dio_import_layout(dio_object **A, const dio_type *type, const DxB_Arrays *arrays,
                           const dio_operator *dup)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_object *values = arrays->values ? arrays->values : arrays->ell_values;
    const dio_type *given = values ? values->stored.type : &dio_types[DIO_BOOL];
    const dio_operator keep_last = dio_copying_operator(DIO_SECOND, given);
    const bool compressed = arrays->layout == DxB_CSR || arrays->layout == DxB_CSC;
    importing work = begin(arrays);
    dio_call call = {"DxB_Matrix_import", .op = dup == GxB_IGNORE_DUP ? &keep_last : dup};
    type = type ? type : given;

    DIO_CHECK(dio_check_build_types(call.op, given, type));
    DIO_CHECK(dio_object_new(A, type, (int64_t)arrays->nrows, (int64_t)arrays->ncols));
    call.C = *A;
    if (compressed) {
        DIO_TRY(dio_conform(call.C, work.by_column));
        call.C->allowed_formats = DIO_SPARSE; /* another format would be a copy */
    }
    DIO_TRY(submit(call, &import_operation, &work));
    call.C->allowed_formats = DIO_ANY_FORMAT;
    if (compressed && !work.shares)
        DIO_TRY(dio_conform(call.C, work.by_column));
cleanup:
    return dio_end_new(A, info);
}

GrB_Info dio_check_layout(bool *sorted, bool *unique, const DxB_Arrays *arrays)
{
    importing work = begin(arrays);
    DIO_CHECK(submit((dio_call){.name = "DxB_Arrays_check"}, &check_operation, &work));
    if (sorted)
        *sorted = work.sorted;
    if (unique)
        *unique = work.unique;
    return GrB_SUCCESS;
}
