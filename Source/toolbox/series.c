/* Series, from the steps that every operation uses. */
#include "toolbox/series.h"

static const dio_type *const int64 = &dio_types[DIO_INT64];

static double work_of(const dio_record *record, DIO_UNUSED const dio_plan *plan,
                      DIO_UNUSED dio_side side)
{
    return ((const dio_calculation *)record->call->details)->work;
}

static GrB_Info calculate(dio_execution *run)
{
    const dio_calculation *calculation = run->call->details;
    dio_calculator c = {run->backend, GrB_SUCCESS};
    calculation->body(&c, calculation->context);
    return c.info;
}

GrB_Info dio_calculate(dio_calculation calculation)
{
    static const dio_operation operation = {NULL, DIO_DELIVERED,
                                            .methods = {{.work = work_of, .run = calculate}}};
    const dio_call call = {calculation.name, .others = calculation.inputs,
                           .other_count = DIO_LENGTH(calculation.inputs), .details = &calculation};
    return dio_submit(&call, &operation);
}

dio_matrix dio_values_of(dio_calculator *c, dio_matrix A)
{
    if (A.format == DIO_BITMAP && A.entry_count < dio_place_count(&A))
        DIO_STEP(c, dio_step_compress(c->backend, &A));
    if (A.entry_count == 0)
        DIO_STEP(c, dio_step_clear(&A, A.type, 1, 0));
    if (c->info != GrB_SUCCESS || A.entry_count == 0)
        return A;
    dio_matrix x = dio_row_of_values(A.type, dio_buffer_share(A.values), A.entry_count);
    x.iso = A.iso;
    dio_matrix_release(&A);
    return x;
}

dio_matrix dio_rows_of(dio_calculator *c, dio_matrix A)
{
    DIO_STEP(c, dio_step_list_positions(c->backend, &A, true));
    return dio_values_of(c, A);
}

dio_matrix dio_columns_of(dio_calculator *c, dio_matrix A)
{
    if (c->info != GrB_SUCCESS || dio_is_dense(&A)) {
        DIO_STEP(c, dio_step_list_positions(c->backend, &A, false));
        return dio_values_of(c, A);
    }
    const dio_type *type = dio_needs_wide_indices(A.column_count) ? int64 : &dio_types[DIO_INT32];
    const dio_matrix x = dio_row_of_values(type, dio_buffer_share(A.indices), A.entry_count);
    dio_matrix_release(&A);
    return dio_values_of(c, x);
}

dio_matrix dio_series_of(dio_calculator *c, const dio_object *array, const char *role)
{
    const dio_matrix *stored = &array->stored;
    DIO_DEMAND(c, stored->entry_count == dio_place_count(stored), GrB_INVALID_VALUE,
               "%s has only %" PRId64 " of its %" PRId64 " entries", role, stored->entry_count,
               dio_place_count(stored));
    return dio_values_of(c, dio_matrix_share(stored));
}

dio_matrix dio_index_series_of(dio_calculator *c, const dio_object *array, const char *role)
{
    const dio_type_code code = array->stored.type->code;
    DIO_DEMAND(c, code >= DIO_INT8 && code <= DIO_UINT64, GrB_DOMAIN_MISMATCH,
               "%s has type %s, and must have an integer type", role,
               dio_type_name(array->stored.type));
    const dio_matrix x = dio_series_of(c, array, role);
    return code == DIO_INT32 ? x : dio_as(c, x, int64);
}

dio_matrix dio_repeated(dio_calculator *c, const dio_type *type, int64_t number, int64_t length)
{
    dio_matrix x = dio_matrix_shape(type, 1, length);
    DIO_STEP(c, dio_matrix_make_constant(&x, (dio_value){int64, &number}));
    return x;
}

dio_matrix dio_counting(dio_calculator *c, int64_t length)
{
    return dio_columns_of(c, dio_repeated(c, int64, 0, length));
}

static bool is_integer_of(const dio_type *type, size_t size)
{
    return type->code >= DIO_INT8 && type->code <= DIO_UINT64 && type->size == size;
}

dio_matrix dio_as(dio_calculator *c, dio_matrix x, const dio_type *type)
{
    if (c->info == GrB_SUCCESS && is_integer_of(type, type->size) &&
        is_integer_of(x.type, type->size))
        x.type = type; /* the bits are the same */
    DIO_STEP(c, dio_step_cast(c->backend, &x, type));
    return x;
}

dio_matrix dio_with(dio_calculator *c, dio_matrix x, dio_opcode opcode, int64_t y)
{
    const dio_function f = {.op = dio_built_in(opcode, int64)};
    DIO_STEP(c, dio_step_map(c->backend, &x, f.op->z_type, f, (dio_value){int64, &y}));
    return x;
}

dio_matrix dio_zip(dio_calculator *c, dio_matrix x, dio_opcode opcode, dio_matrix y)
{
    const bool logical = opcode == DIO_LAND || opcode == DIO_LOR;
    const dio_function f = {.op = dio_built_in(opcode, logical ? &dio_types[DIO_BOOL] : int64)};
    DIO_STEP(c, dio_step_intersect(c->backend, &x, f.op->z_type, &y, f));
    dio_matrix_release(&y);
    return x;
}

dio_matrix dio_modulo(dio_calculator *c, dio_matrix x, int64_t y)
{
    const dio_matrix whole = dio_with(c, dio_matrix_share(&x), DIO_DIV, y);
    return dio_zip(c, x, DIO_MINUS, dio_with(c, whole, DIO_TIMES, y));
}

/* All items of x but one, from `first` on, in x's own memory. */
static dio_matrix window(dio_calculator *c, const dio_matrix *x, int64_t first)
{
    const dio_side side = c->backend->side;
    dio_matrix part = dio_row_of_values(x->type, NULL, x->column_count - 1);
    DIO_STEP(c, dio_buffer_borrow(&part.values, side,
                                  (char *)dio_buffer_data(x->values, side) + first * x->type->size,
                                  part.column_count * x->type->size, NULL, NULL));
    return part;
}

dio_matrix dio_neighbours(dio_calculator *c, dio_matrix x, dio_opcode opcode)
{
    DIO_STEP(c, dio_step_expand(c->backend, &x));
    DIO_STEP(c, dio_buffer_read(x.values, c->backend->side));
    const dio_matrix result = x.column_count < 2
                                  ? dio_repeated(c, &dio_types[DIO_BOOL], 0, 0)
                                  : dio_zip(c, window(c, &x, 1), opcode, window(c, &x, 0));
    dio_matrix_release(&x);
    return result;
}

uint64_t dio_greatest(dio_calculator *c, dio_matrix x)
{
    const dio_type *uint64 = &dio_types[DIO_UINT64];
    uint64_t greatest = 0;
    if (c->info == GrB_SUCCESS && x.entry_count > 0) {
        if (x.iso)
            dio_cast(&greatest, uint64, dio_iso_value(&x).bytes, x.type, 1);
        else
            c->info = c->backend->reduce(c->backend, &greatest, &x,
                                         dio_monoid_of(dio_built_in(DIO_MAX, uint64)));
    }
    dio_matrix_release(&x);
    return greatest;
}

dio_list dio_series_list(dio_calculator *c, dio_matrix x)
{
    DIO_STEP(c, dio_step_expand(c->backend, &x));
    const dio_list list = c->info == GrB_SUCCESS ? dio_list_of(&x) : (dio_list){0};
    dio_matrix_release(&x);
    return list;
}

void dio_demand_below(dio_calculator *c, const dio_matrix *x, int64_t limit, const char *role)
{
    if (dio_greatest(c, dio_matrix_share(x)) < (uint64_t)limit)
        return;
    dio_list list = dio_series_list(c, dio_matrix_share(x));
    DIO_STEP(c, dio_list_check(&list, limit, role));
    dio_list_release(&list);
}

dio_matrix dio_where(dio_calculator *c, dio_matrix x)
{
    const dio_function is_true = {.op = dio_built_in(DIO_IDENTITY, &dio_types[DIO_BOOL])};
    DIO_STEP(c, dio_step_select(c->backend, &x, is_true, (dio_value){0}));
    return dio_columns_of(c, x);
}

dio_matrix dio_take(dio_calculator *c, dio_matrix x, dio_matrix positions)
{
    const dio_list first_row = dio_range(0, 1);
    dio_list list = dio_series_list(c, positions);
    DIO_STEP(c, dio_step_gather(c->backend, &x, &first_row, &list));
    dio_list_release(&list);
    return dio_values_of(c, x);
}

dio_matrix dio_spread(dio_calculator *c, dio_matrix x, dio_matrix positions, int64_t length,
                      int64_t padding)
{
    const dio_list first_row = {.count = x.column_count};
    dio_list list = dio_series_list(c, positions);
    dio_matrix all = dio_repeated(c, x.type ? x.type : int64, padding, length);
    DIO_STEP(c, dio_step_build(c->backend, &x, 1, length, &first_row, &list, (dio_function){0}));
    DIO_STEP(c, dio_step_overlay(c->backend, &all, &x));
    dio_list_release(&list);
    dio_matrix_release(&x);
    return dio_values_of(c, all);
}

dio_matrix dio_join(dio_calculator *c, dio_matrix x, dio_matrix y)
{
    const dio_list first_row = dio_range(0, 1), front = dio_range(0, x.column_count);
    const dio_list back = dio_range(front.count, y.column_count);
    DIO_STEP(c, dio_step_scatter(c->backend, &x, 1, front.count + back.count, &first_row, &front));
    DIO_STEP(c, dio_step_scatter(c->backend, &y, 1, front.count + back.count, &first_row, &back));
    DIO_STEP(c, dio_step_overlay(c->backend, &x, &y));
    dio_matrix_release(&y);
    return dio_values_of(c, x);
}

dio_coo dio_coo_share(const dio_coo *tuples)
{
    return (dio_coo){dio_matrix_share(&tuples->rows), dio_matrix_share(&tuples->columns),
                     dio_matrix_share(&tuples->values)};
}

void dio_coo_release(dio_coo *tuples)
{
    dio_matrix_release(&tuples->rows);
    dio_matrix_release(&tuples->columns);
    dio_matrix_release(&tuples->values);
}

dio_coo dio_coo_where(dio_calculator *c, dio_coo tuples, dio_matrix keep)
{
    dio_matrix kept = dio_where(c, keep);
    if (kept.column_count < tuples.rows.column_count) {
        tuples.rows = dio_take(c, tuples.rows, dio_matrix_share(&kept));
        tuples.columns = dio_take(c, tuples.columns, dio_matrix_share(&kept));
        tuples.values = dio_take(c, tuples.values, dio_matrix_share(&kept));
    }
    dio_matrix_release(&kept);
    return tuples;
}

dio_matrix dio_tabulate(dio_calculator *c, dio_coo tuples, dio_size size, bool transposed,
                        const dio_operator *dup)
{
    dio_list lists[] = {dio_series_list(c, tuples.rows), dio_series_list(c, tuples.columns)};
    const int64_t counts[] = {size.rows, size.columns};
    dio_matrix T = dup ? dio_as(c, tuples.values, dup->z_type) : tuples.values;
    if (c->info == GrB_SUCCESS) {
        const GrB_Info built =
            dio_step_build(c->backend, &T, counts[transposed], counts[!transposed],
                           &lists[transposed], &lists[!transposed], (dio_function){.op = dup});
        if (built == GrB_INDEX_OUT_OF_BOUNDS) {
            DIO_STEP(c, dio_list_check(&lists[0], size.rows, "rows"));
            DIO_STEP(c, dio_list_check(&lists[1], size.columns, "columns"));
        }
        DIO_DEMAND(c, built != GrB_INVALID_VALUE, built,
                   "two entries share a place, and dup is null");
        DIO_STEP(c, built);
    }
    dio_list_release(&lists[0]);
    dio_list_release(&lists[1]);
    return T;
}

void dio_array_of(dio_calculator *c, dio_object **array, dio_matrix x)
{
    DIO_DEMAND(c, x.column_count <= DIO_MAX_DIMENSION, GrB_OUT_OF_MEMORY,
               "an array would have over 2^60 items");
    DIO_STEP(c, dio_matrix_copy_views(&x));
    DIO_STEP(c, dio_object_new(array, x.type, x.column_count, 1));
    if (c->info == GrB_SUCCESS)
        dio_object_replace(*array, &x, true);
    dio_matrix_release(&x);
}
