/* The sum of many matrices. */
#include "toolbox/toolbox.h"

#include "core/memory.h"
#include "core/trace.h"
#include "record/check.h"
#include "run/execute.h"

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

static GrB_Info run_sum(dio_execution *run)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_call *call = run->call;
    const dio_monoid *add = call->monoid;
    const dio_size size = dio_size_of(call->C, run->plan->transposed);
    dio_matrix *terms;
    int64_t count = 0;
    DIO_CHECK(DIO_NEW_ZEROED(terms, call->other_count + 1));
    for (int64_t k = 0; k < call->other_count; k++) {
        if (call->others[k]->stored.entry_count == 0)
            continue;
        DIO_TRY(dio_load(run->backend, &terms[count], call->others[k],
                         call->transpose_A != run->plan->transposed));
        DIO_TRY(dio_step_cast(run->backend, &terms[count++], add->op->z_type));
    }
    if (count == 0)
        DIO_TRY(dio_step_clear(terms, add->op->z_type, size.rows, size.columns));

    while (count > 1) {
        int64_t sums = 0;
        for (int64_t first = 0, group; first < count; first += group) {
            group = dio_min(count - first, DIO_SUM_TERMS);
            if (!suits_kernel(terms + first, group))
                group = dio_min(group, 2);
            DIO_TRY(add_group(run->backend, terms + first, (int)group, add));
            const dio_matrix sum = terms[first];
            terms[first] = (dio_matrix){0};
            terms[sums++] = sum;
        }
        count = sums;
    }
    dio_matrix_move(&run->T, terms);
cleanup:
    for (int64_t k = 0; k <= call->other_count; k++)
        dio_matrix_release(&terms[k]);
    dio_free(terms);
    return info;
}

/* As most terms are stored. */
static void survey(dio_plan *plan, const dio_record *record)
{
    const dio_call *call = record->call;
    int64_t turned = 0;
    for (int64_t k = 0; k < call->other_count; k++)
        turned += call->others[k]->by_column != call->transpose_A;
    plan->transposed = 2 * turned > call->other_count;
}

GrB_Info dio_sum(const dio_call *call, dio_object *const *terms, int64_t count)
{
    static const dio_operation operation = {survey, DIO_MASKED,
                                            .methods = {{.run = run_sum, .passes = 4}}};
    const dio_type *type = call->monoid->op->z_type;
    const dio_size size = dio_size_of(call->C, false);
    DIO_CHECK(dio_check_result(call, type, size));
    for (int64_t k = 0; k < count; k++) {
        DIO_CHECK(dio_check_cast(terms[k]->stored.type, "a term", type, "the monoid"));
        DIO_CHECK(
            dio_check_size(dio_size_of(terms[k], call->transpose_A), "a term", size, "the output"));
    }
    dio_call sum = *call;
    sum.others = terms;
    sum.other_count = count;
    return dio_submit(&sum, &operation);
}
