/* Reading, writing and removing many entries at once. */
#include "toolbox/toolbox.h"

#include "toolbox/tuples.h"

static GrB_Info check_lengths(const dio_batch_of_places *batch)
{
    const dio_size size = dio_size_of(batch->rows, false);
    DIO_CHECK(dio_check_size(dio_size_of(batch->columns, false), "columns", size, "rows"));
    if (!batch->values)
        return GrB_SUCCESS;
    return dio_check_size(dio_size_of(batch->values, false), "values", size, "rows");
}

static double batch_work(const dio_record *record, DIO_UNUSED const dio_plan *plan,
                         DIO_UNUSED dio_side side)
{
    return DIO_BUILD_WORK * (double)dio_object_rows(record->call->rows.vector);
}

static GrB_Info run_get(dio_execution *run)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_backend *backend = run->backend;
    const dio_call *call = run->call;
    const dio_size size = dio_size_of(call->A, false);
    const bool by_column = call->A->by_column;
    dio_matrix x = {0};
    dio_list lists[2] = {0};
    DIO_TRY(dio_load_indices(&x, backend, call->rows.vector, size.rows, "rows"));
    DIO_TRY(dio_list_of_array(&lists[by_column], backend, &x));
    DIO_TRY(dio_load_indices(&x, backend, call->columns.vector, size.columns, "columns"));
    DIO_TRY(dio_list_of_array(&lists[!by_column], backend, &x));

    run->T = dio_shape_like(run->A, 1, lists->count);
    DIO_TRY(lists->count == 0 || run->A->entry_count == 0
                ? dio_step_clear(&run->T, run->A->type, 1, lists->count)
                : backend->look_up(backend, &run->T, run->A, &lists[0], &lists[1]));
    if (run->record->x.bytes && run->T.entry_count < lists->count) {
        dio_matrix_move(&x, &run->T);
        run->T = dio_matrix_shape(call->C->stored.type, 1, lists->count);
        DIO_TRY(dio_matrix_make_constant(&run->T, run->record->x));
        DIO_TRY(dio_step_overlay(backend, &run->T, &x));
    }
cleanup:
    dio_matrix_release(&x);
    dio_list_release(&lists[0]);
    dio_list_release(&lists[1]);
    return info;
}

static const dio_operation get_operation = {
    dio_orient_like_output, DIO_REPLACES,
    .methods = {{NULL, batch_work, run_get, .orientation = DIO_ANY_WAY}}};

static dio_call call_of(const dio_batch_of_places *batch, dio_object *C, dio_object *A)
{
    return (dio_call){batch->name,
                      C,
                      .A = A,
                      .x.object = batch->fill,
                      .rows = {DIO_VECTOR_VALUES, .vector = batch->rows},
                      .columns = {DIO_VECTOR_VALUES, .vector = batch->columns}};
}

GrB_Info dio_get_elements(dio_batch_of_places batch)
{
    const dio_type *type = batch.values->stored.type;
    DIO_CHECK(dio_check_cast(batch.matrix->stored.type, "the input", type, "the output"));
    if (batch.fill)
        DIO_CHECK(dio_check_cast(batch.fill->stored.type, "fill", type, "the output"));
    DIO_CHECK(check_lengths(&batch));
    const dio_call call = call_of(&batch, batch.values, batch.matrix);
    return dio_submit(&call, &get_operation);
}

/* The matrix of the batch: of its values, the last at each place, or else of its places. */
static GrB_Info run_tabulate(dio_execution *run)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_call *call = run->call;
    const dio_operator second = dio_copying_operator(DIO_SECOND, call->C->stored.type);
    dio_coo tuples = {.backend = run->backend};
    DIO_TRY(dio_load_indices(&tuples.rows, run->backend, call->rows.vector, -1, "rows"));
    DIO_TRY(dio_load_indices(&tuples.columns, run->backend, call->columns.vector, -1, "columns"));
    DIO_TRY(call->A ? dio_load_array(&tuples.values, call->A, "values")
                    : dio_step_repeat(&tuples.values, second.z_type, 1, tuples.rows.column_count));
    DIO_TRY(dio_coo_build(&run->T, &tuples, dio_size_of(call->C, false), run->plan->transposed,
                          &second));
cleanup:
    return dio_coo_end(&tuples, info);
}

static const dio_operation tabulate_operation = {
    dio_orient_like_output, DIO_REPLACES,
    .methods = {{NULL, batch_work, run_tabulate, .orientation = DIO_ANY_WAY}}};

/* C = second(C, T) for the matrix T of the batch, or C<T> = nothing. */
GrB_Info dio_set_elements(dio_batch_of_places batch)
{
    GrB_Info info = GrB_SUCCESS;
    dio_object *C = batch.matrix;
    const dio_type *type = C->stored.type;
    if (batch.values)
        DIO_CHECK(dio_check_cast(batch.values->stored.type, "values", type, "the output"));
    DIO_CHECK(check_lengths(&batch));

    const dio_operator second = dio_copying_operator(DIO_SECOND, type);
    dio_object T = dio_temporary_like(C, batch.values ? type : &dio_types[DIO_BOOL]);
    dio_object nothing = dio_temporary_like(C, type);
    const dio_call tabulation = call_of(&batch, &T, batch.values);
    const dio_call writing = {batch.name, C, .accumulator = &second, .A = &T};
    const dio_call removal = {batch.name, C, &T, .structural = true, .A = &nothing};
    DIO_TRY(dio_matrix_make_empty(&nothing.stored));
    DIO_TRY(dio_submit(&tabulation, &tabulate_operation));
    DIO_TRY(dio_copy_matrix(batch.values ? &writing : &removal));
cleanup:
    dio_object_release(&T);
    dio_object_release(&nothing);
    return info;
}
