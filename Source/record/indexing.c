/* The rules of the operations that take lists of indices: extract, assign and build. */
#include "plan/operations.h"
#include "plan/route.h"
#include "record/check.h"

GrB_Info dio_extract(const dio_call *call)
{
    DIO_CHECK(dio_finish_arguments(call));
    const dio_size size = dio_region_of(call, dio_size_of(call->A, call->transpose_A));
    DIO_CHECK(dio_check_result(call, call->A->stored.type, size));
    return dio_submit(call, &dio_extract_operation);
}

/* Whether the list is one index that is in bounds. */
static bool names_one(GrB_Index *index, const dio_indices *list, int64_t dimension)
{
    if (list->vector || dio_indices_count(list, dimension) != 1)
        return false;
    *index = list->kind == DIO_LISTED_INDICES   ? list->array[0]
             : list->kind == DIO_RANGED_INDICES ? (GrB_Index)list->start
                                                : 0;
    return *index < (GrB_Index)dimension;
}

GrB_Info dio_assign(const dio_call *call)
{
    DIO_CHECK(dio_finish_arguments(call));
    const dio_size whole = dio_size_of(call->C, false), region = dio_region_of(call, whole);
    const dio_size covered[] = {[DIO_MASK_ALL] = whole,
                                [DIO_MASK_REGION] = region,
                                [DIO_MASK_ROW] = {1, whole.columns},
                                [DIO_MASK_COLUMN] = {whole.rows, 1}};
    const dio_type *type = call->A ? call->A->stored.type : dio_scalar_type(&call->x);
    DIO_CHECK(dio_check_result_type(call, call->C->stored.type, type));
    if (call->A)
        DIO_CHECK(dio_check_size(dio_size_of(call->A, call->transpose_A), "the input", region,
                                 "the region assigned to"));
    DIO_CHECK(dio_check_mask(call, covered[call->scope], "what it covers"));
    GrB_Index i, j;
    if (!call->A && !call->mask && !call->complemented && dio_is_worth_cutting(call->C, 0) &&
        !call->C->tally && names_one(&i, &call->rows, whole.rows) &&
        names_one(&j, &call->columns, whole.columns) &&
        (!dio_device || dio_matrix_is_on(&call->C->stored, DIO_HOST))) {
        dio_value x;
        DIO_CHECK(dio_scalar_value(&x, &call->x, call->C->stored.type));
        return dio_update_element(call->C, call->accumulator, x, i, j);
    }
    return dio_submit(call, &dio_assign_operation);
}

static GrB_Info check_lengths(const dio_call *call, int64_t count)
{
    const int64_t columns = dio_indices_count(&call->columns, count);
    const int64_t values = call->A ? call->A->stored.entry_count : count;
    if (columns == count && values == count)
        return GrB_SUCCESS;
    return DIO_FAIL(GrB_INVALID_VALUE, "I has %" PRId64 " items, J %" PRId64 " and X %" PRId64,
                    count, columns, values);
}

GrB_Info dio_build(const dio_call *call, int64_t count)
{
    const dio_matrix *C = &call->C->stored;
    const dio_scalar *values = call->y.object || call->y.value.bytes ? &call->y : &call->x;
    DIO_CHECK(dio_finish_arguments(call));
    if (call->A)
        DIO_CHECK(dio_finish(call->A));
    DIO_CHECK(dio_finish(call->C));
    count = dio_indices_count(&call->rows, count);
    if ((uint64_t)count > DIO_MAX_DIMENSION)
        return DIO_FAIL(GrB_INVALID_VALUE, "the number of tuples, %" PRIu64 ", is above 2^60",
                        (uint64_t)count);
    DIO_CHECK(dio_check_build_types(
        call->op, call->A ? call->A->stored.type : dio_scalar_type(values), C->type));
    DIO_CHECK(check_lengths(call, count));
    DIO_CHECK(dio_check_scalar(values, "to build from"));
    if (C->entry_count > 0)
        return DIO_FAIL(GrB_OUTPUT_NOT_EMPTY, "the output already has %" PRId64 " entries",
                        C->entry_count);
    dio_expect_entries(count);
    return dio_submit(call, &dio_build_operation);
}
