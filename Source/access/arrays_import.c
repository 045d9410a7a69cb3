/* Making a client's arrays the content of an object. */
#include "access/arrays.h"

#include "plan/route.h"

#include <inttypes.h>

/* An array that needs no items may be missing, and then gets an empty buffer. */
static GrB_Info require_length(dio_arrays *arrays, dio_array array)
{
    dio_buffer **buffer = &arrays->buffers[array];
    const int64_t bytes = dio_array_bytes(arrays, array);
    if (!*buffer && bytes == 0)
        return dio_buffer_new(buffer, DIO_HOST, 0, 1);
    if (!*buffer)
        return DIO_FAIL(GrB_NULL_POINTER, "the array of the %s is null", dio_array_name(array));
    if ((*buffer)->bytes < (size_t)bytes || bytes == INT64_MAX)
        return DIO_FAIL(
            GrB_INVALID_VALUE,
            "the array of the %s has %zu bytes, but needs %" PRId64 " for %" PRId64 " items",
            dio_array_name(array), (*buffer)->bytes, bytes, dio_array_length(arrays, array));
    return GrB_SUCCESS;
}

static GrB_Info read_entry_count(dio_arrays *arrays)
{
    dio_matrix *shape = &arrays->shape;
    if (shape->stored_rows < 0 || shape->stored_rows > shape->row_count)
        return DIO_FAIL(GrB_INVALID_VALUE,
                        "the hypersparse list has %" PRIu64 " items, but there are only %" PRId64
                        " rows or columns to list",
                        (uint64_t)shape->stored_rows, shape->row_count);
    DIO_CHECK(require_length(arrays, DIO_OFFSET_ARRAY));

    uint32_t narrow_count = 0;
    const bool narrow = arrays->narrow[DIO_OFFSET_ARRAY];
    const size_t size = narrow ? sizeof narrow_count : sizeof shape->entry_count;
    DIO_CHECK(dio_buffer_peek(narrow ? (void *)&narrow_count : &shape->entry_count,
                              arrays->buffers[DIO_OFFSET_ARRAY], shape->stored_rows * size, size));
    if (narrow)
        shape->entry_count = narrow_count;
    return GrB_SUCCESS;
}

static GrB_Info check_lengths(dio_arrays *arrays)
{
    dio_matrix *shape = &arrays->shape;
    if (!dio_is_dense(shape))
        DIO_CHECK(read_entry_count(arrays));
    if (shape->entry_count < 0 || shape->entry_count > dio_place_count(shape))
        return DIO_FAIL(GrB_INVALID_VALUE,
                        "there are said to be %" PRIu64 " entries in %" PRId64 " places",
                        (uint64_t)shape->entry_count, dio_place_count(shape));

    const dio_buffer *values = arrays->buffers[DIO_VALUE_ARRAY];
    if (dio_slot_count(shape) == 0 && (!values || values->bytes < shape->type->size))
        shape->iso = false; /* There is no value, and no need of one. */
    for (int array = 0; array < DIO_ARRAY_COUNT; array++)
        if (dio_format_has(shape->format, array))
            DIO_CHECK(require_length(arrays, array));
    return GrB_SUCCESS;
}

/* Sorting copies the buffers that it writes, since the arrays share them. */
static GrB_Info order_rows(dio_matrix *T, bool jumbled)
{
    const GrB_Info order = dio_verify_order(T);
    if (order != GrB_INDEX_OUT_OF_BOUNDS || !jumbled)
        return order;
    DIO_CHECK(dio_cpu_order_rows(T));
    return dio_verify_order(T);
}

GrB_Info dio_import_arrays(dio_object *A, dio_arrays *arrays, bool trusted)
{
    DIO_CHECK(check_lengths(arrays));
    if (!dio_is_dense(&arrays->shape))
        dio_expect_entries(arrays->shape.entry_count);
    if (!trusted)
        DIO_CHECK(dio_verify_arrays(arrays));

    GrB_Info info = GrB_SUCCESS;
    dio_matrix T = arrays->shape;
    T.present = dio_buffer_share(arrays->buffers[DIO_PRESENCE_ARRAY]);
    T.values = dio_buffer_share(arrays->buffers[DIO_VALUE_ARRAY]);
    if (T.iso)
        DIO_TRY(dio_buffer_read(T.values, DIO_HOST));
    DIO_TRY(dio_array_in_width(&T.offsets, arrays, DIO_OFFSET_ARRAY, false));
    DIO_TRY(dio_array_in_width(&T.row_names, arrays, DIO_NAME_ARRAY, false));

    /* Narrowing and sorting wait for a kernel that needs them: the next call may be an unpack. */
    const bool compressed = !dio_is_dense(&T), narrow = !dio_needs_wide_indices(T.column_count);
    const bool deferred =
        compressed && trusted && !arrays->narrow[DIO_INDEX_ARRAY] && (narrow || arrays->jumbled);
    if (deferred) {
        DIO_TRY(dio_buffer_read(arrays->buffers[DIO_INDEX_ARRAY], DIO_HOST));
    } else if (compressed) {
        DIO_TRY(dio_array_in_width(&T.indices, arrays, DIO_INDEX_ARRAY, narrow));
        if (!trusted || arrays->jumbled)
            DIO_TRY(order_rows(&T, arrays->jumbled));
    }

    const bool may_return = deferred && A->by_column == arrays->by_column;
    dio_buffer *former = may_return ? dio_buffer_share(A->former_indices) : NULL;
    dio_object_replace(A, &T, arrays->by_column);
    if (deferred) {
        A->former_indices = former;
        A->client_indices = dio_buffer_share(arrays->buffers[DIO_INDEX_ARRAY]);
        A->jumbled = arrays->jumbled;
    }

cleanup:
    dio_matrix_release(&T);
    return info;
}
