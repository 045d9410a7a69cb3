/* Reading, writing and removing many entries at once. */
#include "toolbox/toolbox.h"

#include "toolbox/series.h"

static GrB_Info check_lengths(const dio_batch_of_places *batch)
{
    const dio_size size = dio_size_of(batch->rows, false);
    DIO_CHECK(dio_check_size(dio_size_of(batch->columns, false), "columns", size, "rows"));
    if (!batch->values)
        return GrB_SUCCESS;
    return dio_check_size(dio_size_of(batch->values, false), "values", size, "rows");
}

static dio_list checked_list(dio_calculator *c, const dio_object *array, int64_t limit,
                             const char *role)
{
    const dio_matrix x = dio_index_series_of(c, array, role);
    dio_demand_below(c, &x, limit, role);
    return dio_series_list(c, x);
}

static void get(dio_calculator *c, void *context)
{
    const dio_batch_of_places *batch = context;
    const dio_object *A = batch->matrix;
    const dio_type *type = batch->values->stored.type;
    const int64_t count = dio_object_rows(batch->rows);
    dio_list lists[] = {checked_list(c, batch->rows, dio_object_rows(A), "rows"),
                        checked_list(c, batch->columns, dio_object_columns(A), "columns")};

    dio_matrix T = dio_shape_like(&A->stored, 1, count);
    if (count == 0 || A->stored.entry_count == 0)
        DIO_STEP(c, dio_step_clear(&T, type, 1, count));
    else
        DIO_STEP(c, c->backend->look_up(c->backend, &T, &A->stored, &lists[A->by_column],
                                        &lists[!A->by_column]));
    T = dio_as(c, T, type);

    if (batch->fill && batch->fill->stored.entry_count > 0 && T.entry_count < count) {
        dio_value fill;
        dio_matrix filled = dio_matrix_shape(type, 1, count);
        DIO_STEP(c, dio_scalar_value(&fill, &(dio_scalar){.object = batch->fill}, NULL));
        DIO_STEP(c, dio_matrix_make_constant(&filled, fill));
        DIO_STEP(c, dio_step_overlay(c->backend, &filled, &T));
        dio_matrix_move(&T, &filled);
    }
    DIO_STEP(c, dio_object_take(c->backend, batch->values, &T, true));
    dio_matrix_release(&T);
    dio_list_release(&lists[0]);
    dio_list_release(&lists[1]);
}

GrB_Info dio_get_elements(dio_batch_of_places batch)
{
    const dio_type *type = batch.values->stored.type;
    DIO_CHECK(dio_check_cast(batch.matrix->stored.type, "the input", type, "the output"));
    if (batch.fill) {
        DIO_CHECK(dio_check_cast(batch.fill->stored.type, "fill", type, "the output"));
        DIO_CHECK(dio_finish(batch.fill));
    }
    DIO_CHECK(check_lengths(&batch));
    return dio_calculate((dio_calculation){batch.name,
                                           get,
                                           &batch,
                                           DIO_BUILD_WORK * (double)dio_object_rows(batch.rows),
                                           {batch.matrix, batch.rows, batch.columns}});
}

static void set(dio_calculator *c, void *context)
{
    const dio_batch_of_places *batch = context;
    dio_object *C = batch->matrix;
    const dio_type *type = batch->values ? C->stored.type : &dio_types[DIO_BOOL];
    const dio_operator second = dio_copying_operator(DIO_SECOND, type);
    const dio_coo tuples = {dio_index_series_of(c, batch->rows, "rows"),
                            dio_index_series_of(c, batch->columns, "columns"),
                            batch->values
                                ? dio_series_of(c, batch->values, "values")
                                : dio_repeated(c, type, true, dio_object_rows(batch->rows))};
    dio_matrix T = dio_tabulate(c, tuples, dio_size_of(C, false), C->by_column, &second), M = {0};
    dio_write how = {.accumulator = &second};
    if (!batch->values) { /* C<places> = nothing */
        dio_matrix_move(&M, &T);
        DIO_STEP(c, dio_step_clear(&T, C->stored.type, M.row_count, M.column_count));
        how = (dio_write){.mask = dio_mask_of(&M, false), .masked = true};
    }
    how.in_place = dio_is_dense(&C->stored);
    DIO_STEP(c, dio_write_back(c->backend, &C->stored, &T, how));
    DIO_STEP(c, dio_object_written(c->backend, C));
    dio_matrix_release(&T);
    dio_matrix_release(&M);
}

GrB_Info dio_set_elements(dio_batch_of_places batch)
{
    const dio_matrix *C = &batch.matrix->stored;
    if (batch.values)
        DIO_CHECK(dio_check_cast(batch.values->stored.type, "values", C->type, "the output"));
    DIO_CHECK(check_lengths(&batch));
    const double work = DIO_BUILD_WORK * (double)dio_object_rows(batch.rows) +
                        (dio_is_dense(C) ? 0 : (double)C->entry_count);
    return dio_calculate((dio_calculation){
        batch.name, set, &batch, work, {batch.matrix, batch.rows, batch.columns, batch.values}});
}
