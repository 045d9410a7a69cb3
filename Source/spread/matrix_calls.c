/* Calls whose output is a matrix. Once all operands have the same bounds, the ordinary call on each
 * rank's blocks gives its block of the result, and finds the same faults in the arguments. */
#include "spread/calls.h"

/* The bounds of the first operand that can then stay where it is, if there is one. */
static void adopt_bounds(int64_t *bounds, const dio_call *call, dio_call_handler *operation)
{
    const bool stays_A = !call->transpose_A && operation != dio_extract;
    const dio_object *const operands[] = {stays_A ? call->A : NULL,
                                          call->transpose_B ? NULL : call->B, call->mask,
                                          dio_reads_output(call) ? call->C : NULL};
    for (int k = 0; k < DIO_LENGTH(operands) && *bounds == DIO_NO_BOUNDS; k++)
        if (operands[k] && operands[k]->spread &&
            dio_object_rows(operands[k]) == dio_object_rows(call->C))
            memcpy(bounds, operands[k]->spread->bounds, (dio_job.size + 1) * sizeof *bounds);
}

/* Each rank extracts from its own block, and the entries then go to the ranks of their new rows. */
static GrB_Info extract(dio_object **block, const dio_call *call, int64_t *bounds)
{
    GrB_Info info = GrB_SUCCESS;
    dio_object *T = NULL;
    DIO_TRY(dio_new_local(&T, call->A->stored.type, dio_size_of(call->C, false)));
    DIO_TRY(dio_extract(&(dio_call){call->name, T, .A = dio_local(call->A),
                                    .transpose_A = call->transpose_A, .rows = call->rows,
                                    .columns = call->columns}));
    DIO_TRY(call->A->spread ? dio_collect_block(block, &T, bounds)
                            : dio_align(block, T, false, bounds));

cleanup:
    dio_object_free(T);
    return info;
}

/* *T<mask> = A * B, for the block A and the spread B. The blocks of B go round a ring, so a rank
 * holds its own and one other. A block of B' adds columns to T, and one of B adds terms. */
static GrB_Info multiply(dio_object **T, dio_call call)
{
    GrB_Info info = GrB_SUCCESS;
    const int rank = dio_job.rank, size = dio_job.size;
    dio_object *own = dio_local(call.B), *visitor = NULL;
    DIO_TRY(dio_new_local(T, call.monoid->op->z_type, dio_size_of(call.C, false)));
    call.C = *T;
    call.replace = false;
    for (int step = 0; step < size; step++) {
        if (step > 0 || dio_job.shuns_shortcuts)
            DIO_TRY(dio_pass(&visitor, (rank + step) % size, own, (rank + size - step) % size));
        call.B = visitor ? visitor : own;
        call.accumulator = step > 0 ? call.monoid->op : NULL;
        DIO_TRY(dio_multiply(&call));
        DIO_TRY(dio_finish(*T));
        dio_object_free(visitor);
        visitor = NULL;
    }

cleanup:
    dio_object_free(visitor);
    return info;
}

GrB_Info dio_run_on_blocks(const dio_call *call, dio_call_handler *operation)
{
    GrB_Info info = GrB_SUCCESS;
    dio_spread *result = NULL;
    dio_object *A = NULL, *B = NULL, *mask = NULL, *T = NULL;
    dio_call local = *call;
    DIO_TRY(dio_spread_new(&result));
    int64_t *bounds = result->bounds;
    adopt_bounds(bounds, call, operation);

    if (operation == dio_extract)
        DIO_TRY(extract(&A, call, bounds));
    else if (call->A)
        DIO_TRY(dio_align(&A, call->A, call->transpose_A, bounds));
    local.A = A;
    local.transpose_A = false;
    if (call->B && operation != dio_multiply) {
        DIO_TRY(dio_align(&B, call->B, call->transpose_B, bounds));
        local.B = B;
        local.transpose_B = false;
    }
    if (dio_is_spread(call->mask)) { /* A whole one serves as it is. */
        DIO_TRY(dio_align(&mask, call->mask, false, bounds));
        local.mask = mask;
    }
    DIO_TRY(dio_reads_output(call)
                ? dio_align(&result->block, call->C, false, bounds)
                : dio_new_local(&result->block, call->C->stored.type, dio_size_of(call->C, false)));
    local.C = result->block;

    if (dio_is_spread(local.B)) {
        DIO_TRY(multiply(&T, local));
        DIO_TRY(dio_write_result(local.C, &local, T));
    } else {
        DIO_TRY(operation == dio_extract ? dio_write_result(local.C, &local, A)
                                         : operation(&local));
    }
    DIO_TRY(dio_finish(local.C));

cleanup:
    dio_object_free(A);
    dio_object_free(B);
    dio_object_free(mask);
    dio_object_free(T);
    return dio_commit_spread(call->C, result, info);
}
