/* Extraction of a submatrix. */
#include "operations/frame.h"
#include "run/steps/indices.h"

#include <math.h>

/* Whether one list serves for both the rows and the columns of a square matrix. */
static bool takes_subgraph(const dio_call *call, dio_size size)
{
    const dio_indices *rows = &call->rows, *columns = &call->columns;
    return size.rows == size.columns && (rows->array || rows->vector) &&
           rows->kind != DIO_RANGED_INDICES && rows->kind == columns->kind &&
           rows->array == columns->array && rows->vector == columns->vector &&
           rows->count == columns->count;
}

static GrB_Info compute(dio_frame *frame)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_call *call = frame->call;
    const dio_size size = dio_size_of(call->A, call->transpose_A);
    const bool transposed = frame->method->transposed;
    dio_list rows = {0}, columns = {0};
    DIO_TRY(dio_list_load_checked(&rows, frame->backend, &call->rows, size.rows, "I"));
    if (takes_subgraph(call, size)) {
        columns = rows;
        dio_buffer_share(columns.items);
    } else {
        DIO_TRY(dio_list_load_checked(&columns, frame->backend, &call->columns, size.columns, "J"));
    }
    DIO_TRY(dio_frame_load(frame, &frame->T, call->A, call->transpose_A));
    DIO_TRY(dio_step_gather(frame->backend, &frame->T, transposed ? &columns : &rows,
                            transposed ? &rows : &columns));
cleanup:
    dio_list_release(&rows);
    dio_list_release(&columns);
    return info;
}

GrB_Info dio_extract(const dio_call *call)
{
    DIO_CHECK(dio_finish_inputs(call));
    const dio_matrix *A = &call->A->stored;
    const dio_size from = dio_size_of(call->A, call->transpose_A);
    const dio_size size = {dio_indices_count(&call->rows, from.rows),
                           dio_indices_count(&call->columns, from.columns)};
    DIO_CHECK(dio_check_result(call, A->type, size));

    dio_method method = {.compute = compute, .transposed = call->A->by_column != call->transpose_A};
    const double rows_taken = (double)(method.transposed ? size.columns : size.rows);
    const double row_length = (double)dio_slot_count(A) / fmax((double)A->stored_rows, 1);
    method.work = fmin(rows_taken * row_length, 4 * (double)size.rows * (double)size.columns);
    return dio_frame_run(call, &method);
}
