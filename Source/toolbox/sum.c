/* The sum of many matrices. */
#include "toolbox/toolbox.h"

#include "core/memory.h"
#include "core/trace.h"
#include "operations/frame.h"

typedef struct {
    dio_call call; /* first, so that the frame leads here */
    dio_object *const *terms;
    int64_t count;
} summing;

/* The kernel stores every row, and shares its work out by rows on the CPU. */
static bool suits_kernel(const dio_matrix *terms, int64_t count)
{
    enum { ROWS_PER_ENTRY = 4 };
    double entries = 0;
    for (int64_t k = 0; k < count; k++) {
        if (dio_is_dense(&terms[k]))
            return false;
        entries += (double)terms[k].entry_count;
    }
    return count > 2 && terms->row_count > 1 &&
           (double)terms->row_count <= ROWS_PER_ENTRY * entries &&
           dio_bits_below(terms->row_count) + dio_bits_below(terms->column_count) <=
               DIO_SUM_PLACE_BITS;
}

/* Adds the other terms to the first, and releases them. */
static GrB_Info add_group(const dio_backend *backend, dio_matrix *terms, int count,
                          const dio_monoid *add)
{
    if (count > 2) {
        DIO_TRACE("%d at once", count);
        for (int k = 0; k < count; k++) {
            DIO_CHECK(dio_step_convert(backend, &terms[k], DIO_SPARSE));
            DIO_CHECK(dio_step_expand(backend, &terms[k]));
        }
        dio_matrix T = dio_matrix_shape(terms->type, terms->row_count, terms->column_count);
        DIO_CHECK(dio_step_end(terms, &T, backend->sum(backend, &T, terms, count, add)));
    } else if (count == 2) {
        DIO_CHECK(dio_step_unite(backend, terms, terms->type, terms + 1,
                                 (dio_function){.op = add->op}, NULL));
    }
    for (int k = 1; k < count; k++)
        dio_matrix_release(&terms[k]);
    return GrB_SUCCESS;
}

static GrB_Info compute(dio_frame *frame)
{
    GrB_Info info = GrB_SUCCESS;
    const summing *work = (const summing *)frame->call;
    const dio_monoid *add = work->call.monoid;
    const dio_matrix *C = &work->call.C->stored;
    dio_matrix *terms;
    int64_t count = 0;
    DIO_CHECK(DIO_NEW_ZEROED(terms, work->count + 1));
    for (int64_t k = 0; k < work->count; k++) {
        if (work->terms[k]->stored.entry_count == 0)
            continue;
        DIO_TRY(dio_frame_load(frame, &terms[count], work->terms[k], work->call.transpose_A));
        DIO_TRY(dio_step_cast(frame->backend, &terms[count++], add->op->z_type));
    }
    if (count == 0) {
        const bool turned = frame->method->transposed != work->call.C->by_column;
        DIO_TRY(dio_step_clear(terms, add->op->z_type, turned ? C->column_count : C->row_count,
                               turned ? C->row_count : C->column_count));
    }

    while (count > 1) {
        int64_t sums = 0;
        for (int64_t first = 0, size; first < count; first += size) {
            size = dio_min(count - first, DIO_SUM_TERMS);
            if (!suits_kernel(terms + first, size))
                size = dio_min(size, 2);
            DIO_TRY(add_group(frame->backend, terms + first, (int)size, add));
            const dio_matrix sum = terms[first];
            terms[first] = (dio_matrix){0};
            terms[sums++] = sum;
        }
        count = sums;
    }
    dio_matrix_move(&frame->T, terms);
cleanup:
    for (int64_t k = 0; k <= work->count; k++)
        dio_matrix_release(&terms[k]);
    dio_free(terms);
    return info;
}

GrB_Info dio_sum(const dio_call *call, dio_object *const *terms, int64_t count)
{
    const dio_type *type = call->monoid->op->z_type;
    const dio_size size = dio_size_of(call->C, false);
    summing work = {*call, terms, count};
    dio_method method = {.compute = compute};
    int64_t turned = 0;
    DIO_CHECK(dio_check_result(call, type, size));
    for (int64_t k = 0; k < count; k++) {
        DIO_CHECK(dio_check_cast(terms[k]->stored.type, "a term", type, "the monoid"));
        DIO_CHECK(
            dio_check_size(dio_size_of(terms[k], call->transpose_A), "a term", size, "the output"));
        DIO_CHECK(dio_finish(terms[k]));
        method.work += 4 * dio_pass_work(&terms[k]->stored);
        turned += terms[k]->by_column != call->transpose_A;
    }
    DIO_CHECK(dio_finish_inputs(call));
    method.transposed = 2 * turned > count;
    if (count > 0) { /* routing takes these two for all */
        work.call.A = terms[0];
        work.call.B = terms[count - 1];
    }
    return dio_frame_run(&work.call, &method);
}
