/* Reductions, to a vector or to one value. */
#include "operations/frame.h"
#include "operations/sums.h"
#include "operations/trifle.h"

#include "core/memory.h"

#include <string.h>

GrB_Info dio_sum_copies(void *sum, const dio_monoid *add, int64_t count)
{
    if (dio_monoid_is_idempotent(add))
        return GrB_SUCCESS;
    const size_t size = add->op->z_type->size;
    char *scratch = dio_malloc(2, size);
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
    const dio_matrix *A;
    const dio_monoid *add;
    void *sum;
} reduction;

static GrB_Info perform(const dio_backend *backend, void *context)
{
    const reduction *request = context;
    const dio_matrix *A = request->A;
    const dio_monoid *add = request->add;
    void *sum = request->sum;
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

/* Sets *sum to the sum of call->A, or to the identity. */
static GrB_Info reduce(void *sum, const dio_call *call, const dio_type *output_type)
{
    const dio_type *type = call->monoid->op->z_type;
    const dio_matrix *A = &call->A->stored;
    DIO_CHECK(dio_check_cast(A->type, "the input", type, "the monoid"));
    DIO_CHECK(dio_check_result_type(call, output_type, type));
    DIO_CHECK(dio_finish(call->A));
    if (dio_sum_trifle(sum, A, call->monoid))
        return GrB_SUCCESS;

    reduction request = {A, call->monoid, sum};
    dio_job job;
    dio_job_begin(&job, call->name, perform, &request);
    if (!A->iso) {
        dio_matrix values = dio_row_of_values(A->type, A->values, dio_slot_count(A));
        values.present = A->present;
        dio_job_reads(&job, &values, true);
        job.work = dio_pass_work(A) / 2;
    }
    return dio_job_run(&job);
}

/* C accumulator= sum, where a sum without bytes is no entry. */
static GrB_Info write_sum(dio_object *C, const dio_operator *accumulator, dio_value sum)
{
    if (!accumulator && sum.bytes && C->allowed_formats & DIO_FULL)
        return dio_set_element(C, sum, 0, 0);
    GrB_Info info = GrB_SUCCESS;
    dio_matrix T = dio_matrix_shape(sum.type, 1, 1);
    DIO_TRY(dio_finish(C));
    DIO_TRY(sum.bytes ? dio_matrix_make_constant(&T, sum) : dio_matrix_make_empty(&T));
    DIO_TRY(
        dio_write_back(&dio_cpu_backend, &C->stored, &T, (dio_write){.accumulator = accumulator}));
    DIO_TRY(dio_object_written(&dio_cpu_backend, C));
cleanup:
    dio_matrix_release(&T);
    return info;
}

GrB_Info dio_reduce_to_scalar(const dio_call *call)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_type *type = call->monoid->op->z_type;
    dio_room room;
    void *sum = dio_room_take(&room, type->size);
    DIO_TRY(dio_allocated(sum));
    DIO_TRY(reduce(sum, call, call->C->stored.type));
    DIO_TRY(write_sum(call->C, call->accumulator,
                      (dio_value){type, call->A->stored.entry_count > 0 ? sum : NULL}));
cleanup:
    dio_room_release(&room, sum);
    return info;
}

GrB_Info dio_reduce_to_value(void *result, const dio_type *type, const dio_call *call)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_type *own = call->monoid->op->z_type;
    type = type ? type : own;
    dio_room room;
    void *sum = dio_room_take(&room, own->size);
    DIO_TRY(dio_allocated(sum));
    DIO_TRY(reduce(sum, call, type));
    if (call->accumulator)
        dio_function_once((dio_function){.op = call->accumulator}, result, type,
                          (dio_value){type, result}, (dio_value){own, sum}, 0, 0);
    else
        dio_cast_value(result, type, (dio_value){own, sum});
cleanup:
    dio_room_release(&room, sum);
    return info;
}
