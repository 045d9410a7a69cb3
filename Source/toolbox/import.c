/* From a client's layout to a matrix, by way of tuples. Their rows are the lines that the layout
 * lists first, which are columns in some. */
#include "toolbox/toolbox.h"

#include "toolbox/series.h"

typedef struct {
    const DxB_Arrays *arrays;
    const dio_type *type;
    const dio_operator *dup;
    bool by_column;
    dio_size size; /* turned as the tuples are */
    dio_object *A; /* null for a check */
    bool sorted, unique;
} importing;

static void demand_length(dio_calculator *c, const dio_matrix *x, const char *role, int64_t length)
{
    DIO_DEMAND(c, x->column_count == length, GrB_INVALID_VALUE,
               "%s has %" PRId64 " items, and must have %" PRId64, role, x->column_count, length);
}

/* The length of each of `parts` equal parts of x. */
static int64_t part_length(dio_calculator *c, const dio_matrix *x, const char *role, int64_t parts)
{
    const int64_t length = parts ? x->column_count / parts : 0;
    DIO_DEMAND(c, length * parts == x->column_count, GrB_INVALID_VALUE,
               "%s has %" PRId64 " items, which is no multiple of %" PRId64, role, x->column_count,
               parts);
    return length;
}

static dio_matrix listed_values(dio_calculator *c, const importing *work, int64_t count)
{
    const DxB_Arrays *arrays = work->arrays;
    if (!arrays->values)
        return dio_repeated(c, &dio_types[DIO_BOOL], true, count);
    const dio_matrix values = dio_series_of(c, arrays->values, "values");
    if (!arrays->edge_ids) {
        demand_length(c, &values, "values", count);
        return values;
    }
    const dio_matrix ids = dio_index_series_of(c, arrays->edge_ids, "edge_ids");
    demand_length(c, &ids, "edge_ids", count);
    dio_demand_below(c, &ids, values.column_count, "edge_ids");
    return dio_take(c, values, ids);
}

static dio_coo read_coordinates(dio_calculator *c, const importing *work)
{
    const dio_matrix rows = dio_index_series_of(c, work->arrays->rows, "rows");
    const dio_matrix columns = dio_index_series_of(c, work->arrays->columns, "columns");
    demand_length(c, &columns, "columns", rows.column_count);
    dio_demand_below(c, &rows, work->size.rows, "rows");
    dio_demand_below(c, &columns, work->size.columns, "columns");
    return (dio_coo){rows, columns, listed_values(c, work, rows.column_count)};
}

static dio_matrix read_offsets(dio_calculator *c, const importing *work, int64_t count)
{
    dio_matrix offsets = dio_index_series_of(c, work->arrays->offsets, "offsets");
    demand_length(c, &offsets, "offsets", work->size.rows + 1);
    offsets = dio_as(c, offsets, &dio_types[DIO_INT64]);
    DIO_STEP(c, dio_step_expand(c->backend, &offsets));

    int64_t first = 0, last = 0;
    DIO_STEP(c, dio_buffer_peek(&first, offsets.values, 0, sizeof first));
    DIO_STEP(c, dio_buffer_peek(&last, offsets.values, work->size.rows * sizeof last, sizeof last));
    DIO_DEMAND(c, first == 0 && last == count, GrB_INVALID_VALUE,
               "the offsets run from %" PRId64 " to %" PRId64 ", and must from 0 to %" PRId64,
               first, last, count);
    const uint64_t fall = dio_greatest(
        c, dio_with(c, dio_where(c, dio_neighbours(c, dio_matrix_share(&offsets), DIO_LT)),
                    DIO_PLUS, 1));
    DIO_DEMAND(c, fall == 0, GrB_INVALID_VALUE, "offsets[%" PRIu64 "] is below the one before it",
               fall);
    return offsets;
}

/* *T gets the arrays as they are, and so is a matrix only if its rows rise strictly. */
static dio_coo read_compressed(dio_calculator *c, const importing *work, dio_matrix *T)
{
    const DxB_Arrays *arrays = work->arrays;
    const char *role = work->by_column ? "rows" : "columns";
    const bool wide = dio_needs_wide_indices(work->size.columns);
    dio_matrix columns =
        dio_index_series_of(c, work->by_column ? arrays->rows : arrays->columns, role);
    dio_matrix offsets = read_offsets(c, work, columns.column_count);
    dio_demand_below(c, &columns, work->size.columns, role);
    columns = dio_as(c, columns, &dio_types[wide ? DIO_INT64 : DIO_INT32]);
    DIO_STEP(c, dio_step_expand(c->backend, &columns));
    const dio_matrix values = listed_values(c, work, columns.column_count);

    if (c->info == GrB_SUCCESS) {
        *T = dio_matrix_shape(values.type, work->size.rows, work->size.columns);
        T->format = DIO_SPARSE;
        T->iso = values.iso;
        T->entry_count = columns.column_count;
        T->offsets = dio_buffer_share(offsets.values);
        T->indices = dio_buffer_share(columns.values);
        T->values = dio_buffer_share(values.values);
    }
    dio_matrix_release(&offsets);
    return (dio_coo){dio_rows_of(c, dio_matrix_share(T)), columns, values};
}

static dio_coo read_slots(dio_calculator *c, const importing *work)
{
    const dio_matrix columns = dio_index_series_of(c, work->arrays->ell_columns, "ell_columns");
    const dio_matrix values = dio_series_of(c, work->arrays->ell_values, "ell_values");
    part_length(c, &columns, "ell_columns", work->size.rows);
    demand_length(c, &values, "ell_values", columns.column_count);
    dio_coo tuples = {dio_counting(c, columns.column_count), columns, values};
    tuples = dio_coo_where(c, tuples, dio_with(c, dio_matrix_share(&columns), DIO_NE, -1));
    dio_demand_below(c, &tuples.columns, work->size.columns, "ell_columns, without its padding, ");
    tuples.rows = dio_modulo(c, tuples.rows, work->size.rows);
    return tuples;
}

static dio_coo read_hybrid(dio_calculator *c, const importing *work)
{
    const dio_type *int64 = &dio_types[DIO_INT64];
    const dio_coo slots = read_slots(c, work), rest = read_coordinates(c, work);
    DIO_DEMAND(c, slots.values.type == rest.values.type, GrB_DOMAIN_MISMATCH,
               "ell_values and values differ in type");
    return (dio_coo){dio_join(c, slots.rows, rest.rows),
                     dio_join(c, dio_as(c, slots.columns, int64), rest.columns),
                     dio_join(c, slots.values, rest.values)};
}

/* The items of `values` that are not zero, with where they lie as their columns. */
static dio_coo nonzeros(dio_calculator *c, dio_matrix values)
{
    DIO_DEMAND(c, values.type->code != DIO_USER_TYPE, GrB_DOMAIN_MISMATCH,
               "the layout is padded with zeros, which a user type lacks");
    const dio_matrix places = dio_where(c, dio_matrix_share(&values));
    return (dio_coo){.columns = places, .values = dio_take(c, values, dio_matrix_share(&places))};
}

/* Drops the padding that overhangs the matrix. */
static dio_coo inside(dio_calculator *c, dio_coo tuples, dio_size size)
{
    const dio_matrix *i = &tuples.rows, *j = &tuples.columns;
    dio_matrix keep = dio_with(c, dio_matrix_share(i), DIO_GE, 0);
    keep = dio_zip(c, keep, DIO_LAND, dio_with(c, dio_matrix_share(i), DIO_LT, size.rows));
    keep = dio_zip(c, keep, DIO_LAND, dio_with(c, dio_matrix_share(j), DIO_LT, size.columns));
    return dio_coo_where(c, tuples, keep);
}

static dio_coo read_diagonals(dio_calculator *c, const importing *work)
{
    const dio_matrix offsets = dio_index_series_of(c, work->arrays->offsets, "offsets");
    const dio_matrix values = dio_series_of(c, work->arrays->values, "values");
    const int64_t width = part_length(c, &values, "values", offsets.column_count);
    dio_coo tuples = nonzeros(c, values);
    const dio_matrix diagonals = dio_with(c, dio_matrix_share(&tuples.columns), DIO_DIV, width);
    tuples.columns = dio_modulo(c, tuples.columns, width);
    tuples.rows =
        dio_zip(c, dio_matrix_share(&tuples.columns), DIO_MINUS, dio_take(c, offsets, diagonals));
    return inside(c, tuples, work->size);
}

static dio_coo read_blocks(dio_calculator *c, const importing *work)
{
    dio_blocks blocks = {0};
    DIO_STEP(c, dio_blocks_of(&blocks, work->arrays));
    const dio_matrix values = dio_series_of(c, work->arrays->values, "values");
    demand_length(c, &values, "values", blocks.length);
    dio_coo tuples = nonzeros(c, values);
    tuples.rows = dio_with(c, dio_matrix_share(&tuples.columns), DIO_DIV, blocks.width);
    tuples.columns = dio_modulo(c, tuples.columns, blocks.width);
    if (work->arrays->layout != DxB_BLOCK_DIAGONAL)
        return tuples;
    const dio_matrix block = dio_with(c, dio_matrix_share(&tuples.rows), DIO_DIV, blocks.height);
    tuples.columns =
        dio_zip(c, tuples.columns, DIO_PLUS, dio_with(c, block, DIO_TIMES, blocks.width));
    return inside(c, tuples, work->size);
}

static dio_coo read_tuples(dio_calculator *c, const importing *work, dio_matrix *compressed)
{
    switch (work->arrays->layout) {
    case DxB_COO:
        return read_coordinates(c, work);
    case DxB_CSR:
    case DxB_CSC:
        return read_compressed(c, work, compressed);
    case DxB_ELL:
        return read_slots(c, work);
    case DxB_HYB:
        return read_hybrid(c, work);
    case DxB_DIA:
        return read_diagonals(c, work);
    default:
        return read_blocks(c, work);
    }
}

/* Whether some tuple is in the row of the one before it, with a column that compares so. */
static bool any_in_row(dio_calculator *c, const dio_coo *tuples, dio_opcode comparison)
{
    const dio_matrix same_row = dio_neighbours(c, dio_matrix_share(&tuples->rows), DIO_EQ);
    const dio_matrix compares = dio_neighbours(c, dio_matrix_share(&tuples->columns), comparison);
    return dio_greatest(c, dio_zip(c, same_row, DIO_LAND, compares));
}

static void import(dio_calculator *c, void *context)
{
    const importing *work = context;
    dio_matrix T = {0};
    dio_coo tuples = read_tuples(c, work, &T);
    const bool shares = T.entry_count > 0 && !any_in_row(c, &tuples, DIO_LE);
    if (shares) {
        dio_coo_release(&tuples);
        if (work->dup) /* as building would */
            T = dio_as(c, T, work->dup->z_type);
    } else {
        dio_matrix_release(&T);
        T = dio_tabulate(c, tuples, work->size, false, work->dup);
    }
    T = dio_as(c, T, work->type);

    dio_object *A = work->A;
    DIO_STEP(c, dio_matrix_copy_views(&T));
    if (c->info == GrB_SUCCESS && shares)
        dio_object_replace(A, &T, work->by_column); /* another format would be a copy */
    else
        DIO_STEP(c, dio_object_take(c->backend, A, &T, work->by_column));
    dio_matrix_release(&T);
}

static void check(dio_calculator *c, void *context)
{
    importing *work = context;
    dio_matrix T = {0};
    dio_coo tuples = read_tuples(c, work, &T);
    work->sorted = !dio_greatest(c, dio_neighbours(c, dio_matrix_share(&tuples.rows), DIO_LT)) &&
                   !any_in_row(c, &tuples, DIO_LT);
    if (work->sorted) {
        work->unique = !any_in_row(c, &tuples, DIO_EQ);
    } else if (c->info == GrB_SUCCESS) {
        dio_step_pattern(&tuples.values);
        dio_matrix_release(&T);
        T = dio_tabulate(c, dio_coo_share(&tuples), work->size, false,
                         dio_built_in(DIO_FIRST, tuples.values.type));
        work->unique = T.entry_count == tuples.rows.column_count;
    }
    dio_coo_release(&tuples);
    dio_matrix_release(&T);
}

static importing begin(const DxB_Arrays *arrays)
{
    const bool by_column = dio_layout_is_by_column(arrays->layout);
    const int64_t m = (int64_t)arrays->nrows, n = (int64_t)arrays->ncols;
    return (importing){
        .arrays = arrays, .by_column = by_column, .size = {by_column ? n : m, by_column ? m : n}};
}

static GrB_Info run(importing *work, dio_calculation calculation)
{
    const dio_layout_arrays arrays = dio_arrays_in(work->arrays);
    DIO_CHECK(dio_check_layout_arrays(work->arrays));
    calculation.context = work;
    for (int k = 0; k < DIO_LAYOUT_ARRAYS; k++) {
        calculation.inputs[k] = arrays.at[k];
        if (arrays.at[k])
            calculation.work += DIO_BUILD_WORK / 2.0 * (double)dio_object_rows(arrays.at[k]);
    }
    return dio_calculate(calculation);
}

GrB_Info dio_import_layout(dio_object **A, const dio_type *type, const DxB_Arrays *arrays,
                           const dio_operator *dup)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_object *values = arrays->values ? arrays->values : arrays->ell_values;
    const dio_type *given = values ? values->stored.type : &dio_types[DIO_BOOL];
    importing work = begin(arrays);
    work.type = type ? type : given;
    const dio_operator keep_last = dio_copying_operator(DIO_SECOND, given);
    work.dup = dup == GxB_IGNORE_DUP ? &keep_last : dup;

    DIO_TRY(dio_check_build_types(work.dup, given, work.type));
    DIO_TRY(dio_object_new(&work.A, work.type, (int64_t)arrays->nrows, (int64_t)arrays->ncols));
    if (arrays->layout == DxB_CSR || arrays->layout == DxB_CSC)
        DIO_TRY(dio_conform(work.A, work.by_column));
    DIO_TRY(run(&work, (dio_calculation){.name = "DxB_Matrix_import", .body = import}));
    *A = work.A;
    work.A = NULL;
cleanup:
    dio_object_free(work.A);
    return info;
}

GrB_Info dio_check_layout(bool *sorted, bool *unique, const DxB_Arrays *arrays)
{
    importing work = begin(arrays);
    DIO_CHECK(run(&work, (dio_calculation){.name = "DxB_Arrays_check", .body = check}));
    if (sorted)
        *sorted = work.sorted;
    if (unique)
        *unique = work.unique;
    return GrB_SUCCESS;
}
