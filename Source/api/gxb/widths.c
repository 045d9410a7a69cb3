/* Choosing the widths of a matrix's integers, and casting arrays to them. */
#include "api/forms.h"

#include "api/gxb/full_vector.h"
#include "api/gxb/widths.h"
#include "api/library.h"

static int bits_for(const dio_object *A, int hint_field, bool fits)
{
    const int hint = (uint8_t)A->integer_hints[dio_hint_number(hint_field)];
    return fits && (hint ? hint : dio_global_integer_hint(hint_field)) == 32 ? 32 : 64;
}

int dio_integer_bits(const dio_object *A, int field)
{
    const int64_t largest_dimension = (int64_t)INT32_MAX + 1;
    const bool rows = field == GxB_ROWINDEX_INTEGER_BITS;
    if (dio_is_dense(&A->stored))
        return 64;
    if (field == GxB_OFFSET_INTEGER_BITS)
        return bits_for(A, GxB_OFFSET_INTEGER_HINT, A->stored.entry_count < UINT32_MAX);
    if (rows == A->by_column && !A->stored.indices) /* still the client's own 64-bit array */
        return 64;
    return bits_for(A, rows ? GxB_ROWINDEX_INTEGER_HINT : GxB_COLINDEX_INTEGER_HINT,
                    (rows ? dio_object_rows(A) : dio_object_columns(A)) <= largest_dimension);
}

static bool is_on_gpu_alone(const dio_buffer *buffer)
{
    return buffer && !dio_buffer_data(buffer, DIO_HOST);
}

/* As an assignment between two vectors, which runs where the array is. */
static GrB_Info cast_by_assignment(dio_buffer **result, dio_buffer *source, bool narrow)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_type *from = &dio_types[narrow ? DIO_UINT64 : DIO_UINT32];
    const int64_t count = (int64_t)(source->bytes / from->size);
    dio_object *u = NULL, *w = NULL;
    dio_matrix T = {0};

    DIO_TRY(dio_object_new(&u, from, count, 1));
    DIO_TRY(dio_object_new(&w, &dio_types[narrow ? DIO_UINT32 : DIO_UINT64], count, 1));
    DIO_TRY(dio_full_row(&T, from, count, source));
    dio_object_replace(u, &T, true);
    DIO_TRY(GrB_Vector_assign(w, NULL, NULL, u, GrB_ALL, count, NULL));
    DIO_TRY(dio_stored_as(&T, w, DIO_FULL, true, true));
    *result = T.values;

cleanup:
    dio_object_free(u);
    dio_object_free(w);
    return info;
}

static GrB_Info cast(dio_arrays *arrays, dio_array array, bool narrow)
{
    dio_buffer *source = arrays->buffers[array], *result = NULL;
    if (!source || arrays->narrow[array] == narrow)
        return GrB_SUCCESS;
    DIO_CHECK(is_on_gpu_alone(source) && source->bytes > 0
                  ? cast_by_assignment(&result, source, narrow)
                  : dio_array_in_width(&result, arrays, array, narrow));
    dio_buffer_release(source);
    arrays->buffers[array] = result;
    arrays->narrow[array] = narrow;
    return GrB_SUCCESS;
}

GrB_Info dio_give_hinted_widths(dio_arrays *arrays, const dio_object *A)
{
    const bool rows = dio_integer_bits(A, GxB_ROWINDEX_INTEGER_BITS) == 32;
    const bool columns = dio_integer_bits(A, GxB_COLINDEX_INTEGER_BITS) == 32;
    DIO_CHECK(cast(arrays, DIO_OFFSET_ARRAY, dio_integer_bits(A, GxB_OFFSET_INTEGER_BITS) == 32));
    DIO_CHECK(cast(arrays, DIO_NAME_ARRAY, A->by_column ? columns : rows));
    return cast(arrays, DIO_INDEX_ARRAY, A->by_column ? rows : columns);
}

GrB_Info dio_give_stored_widths(dio_arrays *arrays)
{
    if (is_on_gpu_alone(arrays->buffers[DIO_OFFSET_ARRAY]))
        DIO_CHECK(cast(arrays, DIO_OFFSET_ARRAY, false));
    if (is_on_gpu_alone(arrays->buffers[DIO_NAME_ARRAY]))
        DIO_CHECK(cast(arrays, DIO_NAME_ARRAY, false));
    return GrB_SUCCESS;
}
