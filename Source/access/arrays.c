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

GrB_Info dio_array_copy_out(void *target, const dio_arrays *arrays, dio_array array)
{
    const bool narrow = arrays->narrow[array];
    dio_conversion conversion = narrow ? dio_integer_conversion(false, true) : dio_plain_copy(1);
    const int64_t count = narrow ? dio_array_length(arrays, array) : dio_array_bytes(arrays, array);
    return dio_buffer_copy_out(target, arrays->buffers[array], count, &conversion);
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
    GrB_Info info = GrB_SUCCESS;
    const int64_t count = dio_array_length(arrays, array);
    dio_conversion conversion = dio_integer_conversion(narrow, arrays->narrow[array]);
    dio_buffer *converted = NULL;
    DIO_TRY(dio_buffer_new(&converted, DIO_HOST, count, conversion.target_size));
    DIO_TRY(dio_buffer_copy_out(dio_buffer_data(converted, DIO_HOST), source, count, &conversion));
    *result = dio_buffer_share(converted);
cleanup:
    dio_buffer_release(converted);
    return info;
}
