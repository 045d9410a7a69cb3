/* Extraction of a submatrix. */
#include "run/methods/methods.h"

#include "run/steps/indices.h"

/* Whether one list serves for both the rows and the columns of a square matrix. */
static bool takes_subgraph(const dio_call *call, dio_size size)
{
    const dio_indices *rows = &call->rows, *columns = &call->columns;
    return size.rows == size.columns && (rows->array || rows->vector) &&
           rows->kind != DIO_RANGED_INDICES && rows->kind == columns->kind &&
           rows->array == columns->array && rows->vector == columns->vector &&
           rows->count == columns->count;
}

GrB_Info dio_run_extract(dio_execution *run)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_call *call = run->call;
    const dio_size size = dio_size_of(call->A, call->transpose_A);
    const bool transposed = run->plan->transposed;
    dio_list rows = {0}, columns = {0};
    DIO_TRY(dio_list_load_checked(&rows, run->backend, &call->rows, size.rows, "I"));
    if (takes_subgraph(call, size)) {
        columns = rows;
        dio_buffer_share(columns.items);
    } else {
        DIO_TRY(dio_list_load_checked(&columns, run->backend, &call->columns, size.columns, "J"));
    }
    dio_matrix_move(&run->T, run->A);
    DIO_TRY(dio_step_gather(run->backend, &run->T, transposed ? &columns : &rows,
                            transposed ? &rows : &columns));
cleanup:
    dio_list_release(&rows);
    dio_list_release(&columns);
    return info;
}

GrB_Info dio_run_region(dio_execution *run)
{
    const dio_list *lists = run->call->details;
    const dio_matrix *whole = &run->call->A->stored;
    dio_matrix_move(&run->T, run->A);
    DIO_CHECK(dio_step_gather(run->backend, &run->T, &lists[0], &lists[1]));
    return dio_step_scatter(run->backend, &run->T, whole->row_count, whole->column_count, &lists[0],
                            &lists[1]);
}
