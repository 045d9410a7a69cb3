/* The sum of all of a matrix's entries. */
#include "run/methods/methods.h"

#include "core/memory.h"

/* Sets *sum to the sum of A, or to the identity. */
static GrB_Info add_up(const dio_backend *backend, void *sum, const dio_matrix *A,
                       const dio_monoid *add)
{
    if (A->entry_count == 0) {
        dio_copy_value(sum, add->identity, add->op->z_type->size);
        return GrB_SUCCESS;
    }
    if (!A->iso)
        return backend->reduce(backend, sum, A, add);
    dio_cast(sum, add->op->z_type, dio_iso_value(A).bytes, A->type, 1);
    if (A->format != DIO_FULL)
        return dio_sum_copies(sum, add, A->entry_count);
    DIO_CHECK(dio_sum_copies(sum, add, A->row_count)); /* their product may overflow */
    return dio_sum_copies(sum, add, A->column_count);
}

/* C accumulator= sum, on the host, where a sum without bytes is no entry. */
static GrB_Info write_scalar(dio_object *C, const dio_operator *accumulator, dio_value sum)
{
    GrB_Info info = GrB_SUCCESS;
    dio_matrix T = dio_matrix_shape(sum.type, 1, 1);
    DIO_TRY(sum.bytes ? dio_matrix_make_constant(&T, sum) : dio_matrix_make_empty(&T));
    DIO_TRY(
        dio_write_back(&dio_cpu_backend, &C->stored, &T, (dio_write){.accumulator = accumulator}));
    DIO_TRY(dio_object_written(&dio_cpu_backend, C));
cleanup:
    dio_matrix_release(&T);
    return info;
}

void dio_deliver_sum(const dio_call *call, dio_value sum)
{
    const dio_reduction *output = call->details;
    if (call->accumulator)
        dio_function_once((dio_function){.op = call->accumulator}, output->value, output->type,
                          (dio_value){output->type, output->value}, sum, 0, 0);
    else
        dio_cast_value(output->value, output->type, sum);
}

GrB_Info dio_run_reduce(dio_execution *run)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_call *call = run->call;
    const dio_reduction *output = call->details;
    const dio_type *type = call->monoid->op->z_type;
    dio_room room;
    void *sum = dio_room_take(&room, type->size);
    DIO_TRY(dio_allocated(sum));
    DIO_TRY(add_up(run->backend, sum, run->A, call->monoid));
    if (!output->value)
        info = write_scalar(call->C, call->accumulator,
                            (dio_value){type, run->A->entry_count > 0 ? sum : NULL});
    else
        dio_deliver_sum(call, (dio_value){type, sum});
cleanup:
    dio_room_release(&room, sum);
    return info;
}
