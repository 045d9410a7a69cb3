/* Sorting the values in each row or column. */
#include "run/methods/methods.h"

GrB_Info dio_run_sort(dio_execution *run)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_backend *backend = run->backend;
    const dio_call *call = run->call;
    dio_object *const outputs[] = {call->C, call->details};
    dio_matrix *A = run->A, results[2] = {0};

    DIO_TRY(dio_step_compress(backend, A));
    DIO_TRY(dio_step_expand(backend, A));
    results[0] = dio_matrix_shape(A->type, A->row_count, A->column_count);
    results[1] = dio_matrix_shape(&dio_types[DIO_INT64], A->row_count, A->column_count);
    if (A->entry_count > 0)
        DIO_TRY(
            backend->sort(backend, &results[0], &results[1], A, (dio_function){.op = call->op}));
    for (int k = 0; k < 2; k++) {
        if (A->entry_count == 0)
            DIO_TRY(dio_matrix_make_empty(&results[k]));
        if (outputs[k])
            DIO_TRY(dio_step_cast(backend, &results[k], outputs[k]->stored.type));
        if (outputs[k] && outputs[k]->by_column != call->transpose_A)
            DIO_TRY(dio_step_transpose(backend, &results[k]));
    }
    /* Only now that nothing more can fail. */
    for (int k = 0; k < 2; k++)
        if (outputs[k])
            DIO_TRY(dio_object_take(backend, outputs[k], &results[k], outputs[k]->by_column));

cleanup:
    dio_matrix_release(&results[0]);
    dio_matrix_release(&results[1]);
    return info;
}
