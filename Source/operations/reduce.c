/* Reductions, to a vector or to one value. */
#include "operations/frame.h"
#include "operations/sums.h"

#include "core/memory.h"

#include <string.h>

GrB_Info dio_sum_copies(dio_matrix *T, const dio_monoid *add, int64_t count)
{
    if (dio_monoid_is_idempotent(add))
        return GrB_SUCCESS;
    const size_t size = T->type->size;
    char *sum = dio_buffer_data(T->values, DIO_HOST), *scratch = dio_malloc(2, size);
    DIO_CHECK(dio_allocated(scratch));
    char *one = memcpy(scratch, sum, size), *twin = scratch + size;
    /* Doubling, along the bits of the count from its highest. */
    for (int bit = dio_bits_below(count + 1) - 2; bit >= 0; bit--) {
        add->fold(add, sum, memcpy(twin, sum, size), 1);
        if (count >> bit & 1)
            add->fold(add, sum, one, 1);
    }
    dio_free(scratch);
    return GrB_SUCCESS;
}

/* Row sums are the product with a vector of anything, under a multiplier that copies A's entry. */
GrB_Info dio_reduce_rows(const dio_call *call)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_type *type = call->monoid->op->z_type, *boolean = &dio_types[DIO_BOOL];
    const dio_operator first = dio_copying_operator(DIO_FIRST, type);
    const int64_t length = dio_size_of(call->A, call->transpose_A).columns;
    dio_object ones = {.stored = dio_matrix_shape(boolean, 1, length), .by_column = true};
    dio_call product = *call;
    product.B = &ones;
    product.transpose_B = false;
    product.op = &first;
    DIO_TRY(dio_check_cast(call->A->stored.type, "the input", type, "the monoid"));
    DIO_TRY(dio_matrix_make_constant(&ones.stored, (dio_value){boolean, &(bool){true}}));
    DIO_TRY(dio_multiply(&product));
cleanup:
    dio_matrix_release(&ones.stored);
    return info;
}

typedef struct {
    const dio_call *call;
    dio_matrix sum; /* 1-by-1, iso and full */
} reduction;

static GrB_Info perform(const dio_backend *backend, void *context)
{
    reduction *request = context;
    const dio_matrix *A = &request->call->A->stored;
    const dio_monoid *add = request->call->monoid;
    dio_matrix *sum = &request->sum;
    if (A->entry_count == 0)
        return GrB_SUCCESS;
    if (!A->iso)
        return backend->reduce(dio_buffer_data(sum->values, DIO_HOST), A, add);
    DIO_CHECK(dio_matrix_make_iso(sum, dio_iso_value(A)));
    if (A->format != DIO_FULL)
        return dio_sum_copies(sum, add, A->entry_count);
    DIO_CHECK(dio_sum_copies(sum, add, A->row_count)); /* their product may overflow */
    return dio_sum_copies(sum, add, A->column_count);
}

/* Sets *sum, which is zeroed, to the sum of call->A, or to the identity. */
static GrB_Info reduce(dio_matrix *sum, const dio_call *call, const dio_type *output_type)
{
    const dio_type *type = call->monoid->op->z_type;
    const dio_matrix *A = &call->A->stored;
    DIO_CHECK(dio_check_cast(A->type, "the input", type, "the monoid"));
    DIO_CHECK(dio_check_result_type(call, output_type, type));
    DIO_CHECK(dio_finish(call->A));

    reduction request = {call, dio_matrix_shape(type, 1, 1)};
    dio_job job;
    dio_job_begin(&job, call->name, perform, &request);
    if (!A->iso) {
        dio_matrix values = dio_row_of_values(A->type, A->values, dio_slot_count(A));
        values.present = A->present;
        dio_job_reads(&job, &values, true);
        job.work = dio_pass_work(A) / 2;
    }
    GrB_Info info =
        dio_matrix_make_constant(&request.sum, (dio_value){type, call->monoid->identity});
    if (info == GrB_SUCCESS)
        info = dio_job_run(&job);
    return dio_step_end(sum, &request.sum, info);
}

GrB_Info dio_reduce_to_scalar(const dio_call *call)
{
    GrB_Info info = GrB_SUCCESS;
    dio_object *C = call->C;
    dio_matrix sum = {0};
    DIO_TRY(reduce(&sum, call, C->stored.type));
    DIO_TRY(dio_finish(C));
    if (call->A->stored.entry_count == 0)
        DIO_TRY(dio_step_clear(&sum, sum.type, 1, 1));
    DIO_TRY(dio_write_back(&dio_cpu_backend, &C->stored, &sum,
                           (dio_write){.accumulator = call->accumulator}));
    DIO_TRY(dio_object_written(&dio_cpu_backend, C));
cleanup:
    dio_matrix_release(&sum);
    return info;
}

GrB_Info dio_reduce_to_value(void *result, const dio_type *type, const dio_call *call)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_operator *accumulator = call->accumulator;
    dio_matrix sum = {0};
    if (!type) {
        type = call->monoid->op->z_type;
        DIO_TRY(dio_check_cast(NULL, "the output", type, "the monoid"));
    }
    DIO_TRY(reduce(&sum, call, type));
    if (accumulator)
        dio_function_once((dio_function){.op = accumulator}, result, type,
                          (dio_value){type, result}, dio_iso_value(&sum), 0, 0);
    else
        dio_cast(result, type, dio_iso_value(&sum).bytes, sum.type, 1);
cleanup:
    dio_matrix_release(&sum);
    return info;
}
