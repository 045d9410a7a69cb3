/* The sizes and widths of the arrays that cross the library's edge. */
#include "access/arrays.h"

#include "core/memory.h"
#include "core/options.h"

dio_arrays dio_arrays_shape(const dio_type *type, int64_t row_count, int64_t column_count,
                            dio_format format, bool by_column)
{
    dio_arrays arrays = {.by_column = by_column};
    arrays.shape = by_column ? dio_matrix_shape(type, column_count, row_count)
                             : dio_matrix_shape(type, row_count, column_count);
    arrays.shape.format = format;
    arrays.shape.entry_count = format == DIO_FULL ? dio_place_count(&arrays.shape) : 0;
    return arrays;
}

void dio_arrays_release(dio_arrays *arrays)
{
    for (int array = 0; array < DIO_ARRAY_COUNT; array++) {
        dio_buffer_release(arrays->buffers[array]);
        arrays->buffers[array] = NULL;
    }
}

GrB_Info dio_arrays_read(const dio_arrays *arrays)
{
    for (int array = 0; array < DIO_ARRAY_COUNT; array++)
        DIO_CHECK(dio_buffer_read(arrays->buffers[array], DIO_HOST));
    return GrB_SUCCESS;
}

const char *dio_array_name(dio_array array)
{
    static const char *const names[] = {"offsets", "hypersparse list", "bitmap", "indices",
                                        "values"};
    return names[array];
}

bool dio_format_has(dio_format format, dio_array array)
{
    static const int formats[] = {
        [DIO_OFFSET_ARRAY] = DIO_HYPERSPARSE | DIO_SPARSE,
        [DIO_NAME_ARRAY] = DIO_HYPERSPARSE,
        [DIO_PRESENCE_ARRAY] = DIO_BITMAP,
        [DIO_INDEX_ARRAY] = DIO_HYPERSPARSE | DIO_SPARSE,
        [DIO_VALUE_ARRAY] = DIO_ANY_FORMAT,
    };
    return formats[array] & format;
}

int64_t dio_array_length(const dio_arrays *arrays, dio_array array)
{
    const dio_matrix *shape = &arrays->shape;
    if (!dio_format_has(shape->format, array))
        return 0;
    switch (array) {
    case DIO_OFFSET_ARRAY:
        return shape->stored_rows + 1;
    case DIO_NAME_ARRAY:
        return shape->stored_rows;
    case DIO_VALUE_ARRAY:
        return shape->iso ? 1 : dio_slot_count(shape);
    default:
        return dio_slot_count(shape);
    }
}

int64_t dio_array_bytes(const dio_arrays *arrays, dio_array array)
{
    const size_t size = array == DIO_VALUE_ARRAY      ? arrays->shape.type->size
                        : array == DIO_PRESENCE_ARRAY ? sizeof(uint8_t)
                        : arrays->narrow[array]       ? sizeof(uint32_t)
                                                      : sizeof(uint64_t);
    return dio_saturated_product(dio_array_length(arrays, array), (int64_t)size);
}

void dio_copy_integers(void *target, bool narrow_target, const void *source, bool narrow_source,
                       int64_t count)
{
    if (narrow_target == narrow_source) {
        dio_copy(target, source, count * (narrow_source ? sizeof(uint32_t) : sizeof(uint64_t)));
        return;
    }
#pragma omp parallel for num_threads(dio_team_for(count))
    for (int64_t k = 0; k < count; k++) {
        if (narrow_target)
            ((uint32_t *)target)[k] = (uint32_t)((const uint64_t *)source)[k];
        else
            ((uint64_t *)target)[k] = ((const uint32_t *)source)[k];
    }
}

bool dio_equal_integers(const uint32_t *narrow, const uint64_t *wide, int64_t count)
{
    enum { BLOCK = 4096 };
    _Atomic bool equal = true;
#pragma omp parallel for num_threads(dio_team_for(count))
    for (int64_t begin = 0; begin < count; begin += BLOCK) {
        uint32_t difference = 0;
        for (int64_t k = begin, end = equal ? dio_min(begin + BLOCK, count) : begin; k < end; k++)
            difference |= narrow[k] ^ (uint32_t)wide[k];
        if (difference)
            equal = false;
    }
    return equal;
}

GrB_Info dio_array_in_width(dio_buffer **result, const dio_arrays *arrays, dio_array array,
                            bool narrow)
{
    dio_buffer *source = arrays->buffers[array];
    if (!source || arrays->narrow[array] == narrow) {
        *result = dio_buffer_share(source);
        return GrB_SUCCESS;
    }
    const int64_t count = dio_array_length(arrays, array);
    DIO_CHECK(dio_buffer_read(source, DIO_HOST));
    DIO_CHECK(
        dio_buffer_new(result, DIO_HOST, count, narrow ? sizeof(uint32_t) : sizeof(uint64_t)));
    dio_copy_integers(dio_buffer_data(*result, DIO_HOST), narrow, dio_buffer_data(source, DIO_HOST),
                      arrays->narrow[array], count);
    return GrB_SUCCESS;
}
