/* Rearranging entries by arithmetic on lists of their positions. */
#include "operations/rearrange.h"

static GrB_Info perform(const dio_backend *backend, void *context)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_rearrangement *request = context;
    dio_matrix T = {0};
    DIO_TRY(dio_operand(&T, backend, request->A, request->A_transposed));
    if (T.entry_count == 0)
        DIO_TRY(dio_step_clear(&T, T.type, request->size.rows, request->size.columns));
    else
        DIO_TRY(request->step(backend, &T, request));
    DIO_TRY(dio_step_cast(backend, &T, request->C->stored.type));
    DIO_TRY(dio_object_take(backend, request->C, &T, request->transposed));
cleanup:
    dio_matrix_release(&T);
    return info;
}

GrB_Info dio_rearrange(dio_rearrangement request)
{
    DIO_CHECK(
        dio_check_cast(request.A->stored.type, "the input", request.C->stored.type, "the output"));
    DIO_CHECK(dio_finish(request.A));
    dio_job job;
    dio_job_begin(&job, request.name, perform, &request);
    dio_job_reads(&job, &request.A->stored, true);
    job.work = 4 * dio_pass_work(&request.A->stored);
    return dio_job_run(&job);
}

GrB_Info dio_step_arithmetic(const dio_backend *backend, dio_matrix *row, dio_opcode opcode,
                             int64_t y)
{
    const dio_type *int64 = &dio_types[DIO_INT64];
    if (y == (opcode == DIO_PLUS ? 0 : 1))
        return GrB_SUCCESS;
    const dio_function f = {.op = dio_built_in(opcode, int64)};
    return dio_step_map(backend, row, int64, f, (dio_value){int64, &y});
}

GrB_Info dio_step_relocate(const dio_backend *backend, dio_matrix *A, dio_size size,
                           const dio_matrix *rows, const dio_matrix *columns)
{
    GrB_Info info = GrB_SUCCESS;
    dio_list row_list = rows ? dio_list_of(rows) : (dio_list){.count = A->entry_count};
    dio_list column_list = dio_list_of(columns);
    dio_matrix T = dio_matrix_share(A);
    if (A->iso) {
        dio_matrix row = dio_row_of_values(A->type, dio_buffer_share(A->values), A->entry_count);
        row.iso = true;
        dio_matrix_move(&T, &row);
    } else {
        DIO_TRY(dio_step_list_values(backend, &T));
    }
    DIO_TRY(dio_step_build(backend, &T, size.rows, size.columns, &row_list, &column_list,
                           (dio_function){0}));
cleanup:
    dio_list_release(&row_list);
    dio_list_release(&column_list);
    return dio_step_end(A, &T, info);
}
