/* Sorting the values in each row or column. */
#include "operations/build.h"
#include "record/check.h"

typedef struct {
    const dio_call *call;
    dio_object *P;
} sorting;

static GrB_Info perform(const dio_backend *backend, void *context)
{
    GrB_Info info = GrB_SUCCESS;
    const sorting *request = context;
    const dio_call *call = request->call;
    dio_object *const outputs[] = {call->C, request->P};
    dio_matrix A = {0}, results[2] = {0};

    DIO_TRY(dio_operand(&A, backend, call->A, call->transpose_A));
    DIO_TRY(dio_step_compress(backend, &A));
    DIO_TRY(dio_step_expand(backend, &A));
    results[0] = dio_matrix_shape(A.type, A.row_count, A.column_count);
    results[1] = dio_matrix_shape(&dio_types[DIO_INT64], A.row_count, A.column_count);
    if (A.entry_count > 0)
        DIO_TRY(
            backend->sort(backend, &results[0], &results[1], &A, (dio_function){.op = call->op}));
    for (int k = 0; k < 2; k++) {
        if (A.entry_count == 0)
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
    dio_matrix_release(&A);
    dio_matrix_release(&results[0]);
    dio_matrix_release(&results[1]);
    return info;
}

static GrB_Info check_output(const dio_object *output, const char *role, const dio_type *type,
                             dio_size size)
{
    if (!output)
        return GrB_SUCCESS;
    if (output->stored.type != type)
        return DIO_FAIL(GrB_DOMAIN_MISMATCH, "%s has type %s, and must have type %s", role,
                        dio_type_name(output->stored.type), dio_type_name(type));
    return dio_check_size(dio_size_of(output, false), role, size, "the input");
}

GrB_Info dio_sort(const dio_call *call, dio_object *P)
{
    const dio_operator *op = call->op;
    const dio_matrix *A = &call->A->stored;
    DIO_CHECK(dio_check_comparison(op, A->type));
    DIO_CHECK(check_output(call->C, "the output", A->type, dio_size_of(call->A, false)));
    const bool is_unsigned = P && P->stored.type->code == DIO_UINT64;
    DIO_CHECK(check_output(P, "the permutation", &dio_types[is_unsigned ? DIO_UINT64 : DIO_INT64],
                           dio_size_of(call->A, false)));
    DIO_CHECK(dio_finish(call->A));

    sorting request = {call, P};
    dio_job job;
    dio_job_begin(&job, call->name, perform, &request);
    dio_job_reads(&job, A, true);
    job.work = DIO_BUILD_WORK * (double)A->entry_count;
    return dio_job_run(&job);
}
