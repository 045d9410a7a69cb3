/* Making a matrix from tuples: a client's, or those in an object's log. */
#include "run/methods/methods.h"

#include "run/steps/arrays.h"

#include "core/memory.h"

/* Sets *row, which is zeroed, to a full row over `count` values in host memory that outlasts it. It
 * is iso if they are all the same. */
static GrB_Info borrow_values(dio_matrix *row, dio_value values, int64_t count)
{
    const size_t size = values.type->size, bytes = (size_t)count * size;
    *row = dio_row_of_values(values.type, NULL, count);
    if (count > 0 && dio_items_are_equal(values.bytes, count, size))
        return dio_matrix_make_iso(row, values);
    return dio_buffer_borrow(&row->values, DIO_HOST, values.bytes, bytes, NULL, NULL);
}

static GrB_Info load_values(dio_execution *run, int64_t count)
{
    const dio_record *record = run->record;
    if (run->call->A) {
        dio_matrix_move(&run->T, run->A);
        return dio_step_values(run->backend, &run->T);
    }
    if (!record->y.bytes)
        return borrow_values(&run->T, record->x, count);
    run->T = dio_row_of_values(record->y.type, NULL, count);
    return dio_matrix_make_iso(&run->T, record->y);
}

/* Names a place that two tuples share, by counting the tuples at each. */
static GrB_Info name_duplicate(dio_size size, const dio_list *rows, const dio_list *columns)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_type *int64 = &dio_types[DIO_INT64];
    const dio_function plus = {.op = dio_built_in(DIO_PLUS, int64)};
    dio_matrix T = {0};
    DIO_TRY(dio_step_repeat(&T, int64, 1, rows->count));
    DIO_TRY(dio_step_build(&dio_cpu_backend, &T, size.rows, size.columns, rows, columns, plus));
    dio_view counts;
    DIO_TRY(dio_view_read(&counts, &T, DIO_HOST));
    int64_t p = 0;
    while (p + 1 < T.entry_count && *(const int64_t *)dio_value_at(&counts, p) == 1)
        p++;
    const int64_t k = dio_lower_bound(counts.offsets, true, 0, T.stored_rows, p + 1) - 1;
    info = DIO_FAIL(GrB_INVALID_VALUE,
                    "there are duplicate tuples at (%" PRId64 ", %" PRId64 ") and dup is null",
                    dio_row_name(&counts, k), dio_column_at(&counts, p));
cleanup:
    dio_matrix_release(&T);
    return info;
}

/* Replaces the two lists. Those that come from a client's arrays can be loaded again. */
static GrB_Info load_lists(dio_list *rows, dio_list *columns, const dio_backend *backend,
                           const dio_call *call)
{
    const dio_size size = dio_size_of(call->C, false);
    dio_list_release(rows);
    dio_list_release(columns);
    *columns = (dio_list){.count = dio_indices_count(&call->rows, 0)};
    DIO_CHECK(dio_list_load(rows, backend, &call->rows, size.rows));
    if (call->columns.kind != DIO_ALL_INDICES)
        DIO_CHECK(dio_list_load(columns, backend, &call->columns, size.columns));
    rows->read_once = !call->rows.vector;
    columns->read_once = !call->columns.vector;
    return GrB_SUCCESS;
}

GrB_Info dio_run_build(dio_execution *run)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_backend *backend = run->backend;
    const dio_call *call = run->call;
    const dio_matrix *C = &call->C->stored;
    const bool by_column = run->plan->transposed;
    const dio_size size = dio_size_of(call->C, false);
    const dio_operator first = dio_copying_operator(DIO_FIRST, C->type);
    const dio_operator *combine = run->record->y.bytes ? &first : call->op;
    dio_list rows = {0}, columns = {0};

    DIO_TRY(load_lists(&rows, &columns, backend, call));
    DIO_TRY(load_values(run, rows.count));
    DIO_TRY(dio_step_cast(backend, &run->T, combine ? combine->z_type : C->type));
    info = dio_step_build(backend, &run->T, C->row_count, C->column_count,
                          by_column ? &columns : &rows, by_column ? &rows : &columns,
                          (dio_function){.op = combine});
    if (info == GrB_INDEX_OUT_OF_BOUNDS || info == GrB_INVALID_VALUE) {
        DIO_TRY(load_lists(&rows, &columns, &dio_cpu_backend, call));
        DIO_TRY(dio_list_check(&rows, size.rows, "I"));
        DIO_TRY(dio_list_check(&columns, size.columns, "J"));
        info = name_duplicate(size, &rows, &columns);
    }
cleanup:
    dio_list_release(&rows);
    dio_list_release(&columns);
    return info;
}

/* The matrix of the last item of `values` at each logged position. */
static GrB_Info build_latest(dio_matrix *T, const dio_execution *run, const dio_list lists[2],
                             dio_value values)
{
    const dio_matrix *C = &run->call->C->stored;
    const dio_operator second = dio_copying_operator(DIO_SECOND, values.type);
    DIO_CHECK(borrow_values(T, values, lists->count));
    return dio_step_build(run->backend, T, C->row_count, C->column_count, lists, lists + 1,
                          (dio_function){.op = &second});
}

GrB_Info dio_run_merge_log(dio_execution *run)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_object *C = run->call->C;
    const dio_pending *log = &C->pending;
    const size_t bytes = (size_t)log->count * sizeof(int64_t);
    dio_list lists[] = {{.count = log->count, .wide = true}, {.count = log->count, .wide = true}};
    dio_matrix gone = {0};

    if (C->stored.row_count > 1)
        DIO_TRY(dio_buffer_borrow(&lists[0].items, DIO_HOST, log->rows, bytes, NULL, NULL));
    DIO_TRY(dio_buffer_borrow(&lists[1].items, DIO_HOST, log->columns, bytes, NULL, NULL));
    DIO_TRY(build_latest(&run->T, run, lists, (dio_value){C->stored.type, log->values}));
    run->write.overlays = !log->removes;
    if (log->removes) {
        /* Every logged place is overwritten, by a value or by the lack of one. */
        DIO_TRY(build_latest(&run->M, run, lists, (dio_value){&dio_types[DIO_BOOL], log->removed}));
        gone = dio_matrix_share(&run->M);
        DIO_TRY(dio_step_prepare_mask(run->backend, &gone));
        DIO_TRY(dio_step_restrict(run->backend, &run->T, dio_mask_of(&gone, true)));
        dio_step_pattern(&run->M);
        run->write.mask = dio_mask_of(&run->M, false);
        run->write.masked = true;
    }
cleanup:
    dio_list_release(&lists[0]);
    dio_list_release(&lists[1]);
    dio_matrix_release(&gone);
    return info;
}
