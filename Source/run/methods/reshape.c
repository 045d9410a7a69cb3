/* Giving a matrix another size: reshape keeps its entries' order, and resize their positions. */
#include "run/methods/methods.h"

#include "run/steps/indices.h"

static GrB_Info combine(const dio_backend *backend, dio_matrix *A, dio_opcode opcode,
                        const dio_matrix *B)
{
    return dio_step_intersect(backend, A, A->type, B,
                              (dio_function){.op = dio_built_in(opcode, A->type)});
}

GrB_Info dio_run_reshape(dio_execution *run)
{
    const dio_backend *backend = run->backend;
    const dio_rearrangement *request = run->call->details;
    dio_matrix *A = &run->T;
    dio_matrix_move(A, run->A);
    if (A->entry_count == 0)
        return dio_step_clear(A, A->type, request->size.rows, request->size.columns);
    const dio_size size = request->size;
    if (dio_is_dense(A) || A->column_count == size.columns) {
        A->stored_rows = dio_is_dense(A) ? size.rows : A->stored_rows;
        A->row_count = size.rows;
        A->column_count = size.columns;
        return GrB_SUCCESS;
    }

    GrB_Info info = GrB_SUCCESS;
    dio_matrix places = dio_matrix_share(A), part = dio_matrix_share(A), rows = {0};
    DIO_TRY(dio_step_list_positions(backend, &places, false));
    DIO_TRY(dio_step_list_positions(backend, &part, true));
    DIO_TRY(dio_step_arithmetic(backend, &part, DIO_TIMES, A->column_count));
    DIO_TRY(combine(backend, &places, DIO_PLUS, &part));

    rows = dio_matrix_share(&places);
    DIO_TRY(dio_step_arithmetic(backend, &rows, DIO_DIV, size.columns));
    dio_matrix_release(&part);
    part = dio_matrix_share(&rows);
    DIO_TRY(dio_step_arithmetic(backend, &part, DIO_TIMES, size.columns));
    DIO_TRY(combine(backend, &places, DIO_MINUS, &part));
    DIO_TRY(dio_step_relocate(backend, A, size, &rows, &places));
cleanup:
    dio_matrix_release(&places);
    dio_matrix_release(&part);
    dio_matrix_release(&rows);
    return info;
}

GrB_Info dio_run_resize(dio_execution *run)
{
    const dio_backend *backend = run->backend;
    const dio_rearrangement *request = run->call->details;
    dio_matrix *A = &run->T;
    dio_matrix_move(A, run->A);
    if (A->entry_count == 0)
        return dio_step_clear(A, A->type, request->size.rows, request->size.columns);
    const dio_size size = request->size;
    const dio_list rows = dio_range(0, dio_min(A->row_count, size.rows));
    const dio_list columns = dio_range(0, dio_min(A->column_count, size.columns));
    DIO_CHECK(dio_step_gather(backend, A, &rows, &columns));
    return dio_step_scatter(backend, A, size.rows, size.columns, &rows, &columns);
}
