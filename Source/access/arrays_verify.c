/* Checking the content of arrays that are not trusted. Each check finds its first fault. */
#include "access/arrays.h"

#include "core/options.h"
#include "matrix/view.h"

#include <inttypes.h>

static uint64_t integer_at(const dio_arrays *arrays, dio_array array, int64_t k)
{
    const void *items = dio_array_data(arrays, array);
    return arrays->narrow[array] ? ((const uint32_t *)items)[k] : ((const uint64_t *)items)[k];
}

/* Every item is below `bound`. */
static GrB_Info verify_bound(const dio_arrays *arrays, dio_array array, uint64_t bound)
{
    const int64_t count = dio_array_length(arrays, array);
    int64_t fault = count;
#pragma omp parallel for reduction(min : fault) num_threads(dio_team_for(count))
    for (int64_t k = 0; k < count; k++)
        if (integer_at(arrays, array, k) >= bound)
            fault = dio_min(fault, k);
    if (fault == count)
        return GrB_SUCCESS;
    return DIO_FAIL(GrB_INVALID_OBJECT,
                    "item %" PRId64 " of the %s is %" PRIu64 ", but must be below %" PRIu64, fault,
                    dio_array_name(array), integer_at(arrays, array, fault), bound);
}

/* Every item is at least `step` above the one before. They are known to be below 2^63. */
static GrB_Info verify_rise(const dio_arrays *arrays, dio_array array, uint64_t step)
{
    const int64_t count = dio_array_length(arrays, array);
    int64_t fault = count;
#pragma omp parallel for reduction(min : fault) num_threads(dio_team_for(count))
    for (int64_t k = 1; k < count; k++)
        if (integer_at(arrays, array, k) < integer_at(arrays, array, k - 1) + step)
            fault = dio_min(fault, k);
    if (fault == count)
        return GrB_SUCCESS;
    return DIO_FAIL(GrB_INVALID_OBJECT,
                    "the %s must rise, but item %" PRId64 " is %" PRIu64 " and follows %" PRIu64,
                    dio_array_name(array), fault, integer_at(arrays, array, fault),
                    integer_at(arrays, array, fault - 1));
}

/* Every byte is 0 or 1, wherever `present`, if there is one, is set. *ones counts the latter. */
static GrB_Info verify_flags(int64_t *ones, const dio_arrays *arrays, dio_array array,
                             const uint8_t *present)
{
    const uint8_t *flags = dio_array_data(arrays, array);
    const int64_t count = dio_array_length(arrays, array);
    int64_t fault = count, sum = 0;
#pragma omp parallel for reduction(min : fault) reduction(+ : sum) num_threads(dio_team_for(count))
    for (int64_t k = 0; k < count; k++) {
        const uint8_t flag = !present || present[k] ? flags[k] : 0;
        sum += flag;
        if (flag > 1)
            fault = dio_min(fault, k);
    }
    *ones = sum;
    if (fault == count)
        return GrB_SUCCESS;
    return DIO_FAIL(GrB_INVALID_OBJECT, "item %" PRId64 " of the %s is %d, but must be 0 or 1",
                    fault, dio_array_name(array), flags[fault]);
}

static GrB_Info verify_compressed(const dio_arrays *arrays)
{
    const dio_matrix *shape = &arrays->shape;
    const uint64_t first = integer_at(arrays, DIO_OFFSET_ARRAY, 0);
    if (first != 0)
        return DIO_FAIL(GrB_INVALID_OBJECT, "the offsets start at %" PRIu64 ", not 0", first);
    DIO_CHECK(verify_bound(arrays, DIO_OFFSET_ARRAY, (uint64_t)shape->entry_count + 1));
    DIO_CHECK(verify_rise(arrays, DIO_OFFSET_ARRAY, 0));
    DIO_CHECK(verify_bound(arrays, DIO_NAME_ARRAY, shape->row_count));
    DIO_CHECK(verify_rise(arrays, DIO_NAME_ARRAY, 1));
    return verify_bound(arrays, DIO_INDEX_ARRAY, shape->column_count);
}

GrB_Info dio_verify_arrays(const dio_arrays *arrays)
{
    const dio_matrix *shape = &arrays->shape;
    DIO_CHECK(dio_arrays_read(arrays));

    int64_t ones = 0;
    if (!dio_is_dense(shape)) {
        DIO_CHECK(verify_compressed(arrays));
    } else if (shape->format == DIO_BITMAP) {
        DIO_CHECK(verify_flags(&ones, arrays, DIO_PRESENCE_ARRAY, NULL));
        if (ones != shape->entry_count)
            return DIO_FAIL(GrB_INVALID_OBJECT,
                            "the bitmap has %" PRId64 " entries, but is said to have %" PRId64,
                            ones, shape->entry_count);
    }
    if (shape->type->code != DIO_BOOL || shape->entry_count == 0)
        return GrB_SUCCESS;
    const uint8_t *present = dio_array_data(arrays, DIO_PRESENCE_ARRAY);
    return verify_flags(&ones, arrays, DIO_VALUE_ARRAY, shape->iso ? NULL : present);
}

GrB_Info dio_verify_order(const dio_matrix *T)
{
    dio_view A;
    DIO_CHECK(dio_view_read(&A, T, DIO_HOST));
    int64_t fault = A.entry_count;
#pragma omp parallel for reduction(min                              \
                                   : fault) schedule(dynamic, 1024) \
    num_threads(dio_team_for(A.entry_count))
    for (int64_t k = 0; k < A.stored_rows; k++)
        for (int64_t position = A.offsets[k] + 1; position < A.offsets[k + 1]; position++)
            if (dio_column_at(&A, position) <= dio_column_at(&A, position - 1))
                fault = dio_min(fault, position);
    if (fault == A.entry_count)
        return GrB_SUCCESS;
    const int64_t index = dio_column_at(&A, fault), previous = dio_column_at(&A, fault - 1);
    if (index == previous)
        return DIO_FAIL(GrB_INDEX_OUT_OF_BOUNDS,
                        "the index %" PRId64 " appears twice in one row or column", index);
    return DIO_FAIL(GrB_INDEX_OUT_OF_BOUNDS,
                    "the indices must be sorted, but item %" PRId64 " is %" PRId64
                    " and follows %" PRId64,
                    fault, index, previous);
}
