/* A matrix as the plain arrays that cross the library's edge: packed, in a container or in a blob.
 */
#ifndef DIO_ACCESS_ARRAYS_H
#define DIO_ACCESS_ARRAYS_H

#include "matrix/object.h"

/* DIO_ARRAY_COUNT of them, in the order in which a blob holds them. */
typedef enum {
    DIO_OFFSET_ARRAY,
    DIO_NAME_ARRAY,
    DIO_PRESENCE_ARRAY,
    DIO_INDEX_ARRAY,
    DIO_VALUE_ARRAY
} dio_array;

/* Unlike storage, any of the integer arrays may have either width, rows may be in no order, and a
 * buffer may be longer than it need be. Holds a share of each buffer. */
typedef struct {
    dio_matrix shape; /* with no buffers; the transpose, if by_column */
    bool by_column, jumbled;
    dio_buffer *buffers[DIO_ARRAY_COUNT];
    bool narrow[DIO_ARRAY_COUNT]; /* uint32_t items, not 64-bit ones */
} dio_arrays;

/* A type, size and format with no arrays yet. A hypersparse one still needs its stored_rows. */
dio_arrays dio_arrays_shape(const dio_type *type, int64_t row_count, int64_t column_count,
                            dio_format format, bool by_column);
void dio_arrays_release(dio_arrays *arrays);

/* Brings every array to the host. */
GrB_Info dio_arrays_read(const dio_arrays *arrays);

static inline void *dio_array_data(const dio_arrays *arrays, dio_array array)
{
    return dio_buffer_data(arrays->buffers[array], DIO_HOST);
}

/* "offsets" and so on, for messages. */
const char *dio_array_name(dio_array array);
bool dio_format_has(dio_format format, dio_array array);
/* The items and the bytes that the shape needs of an array, both saturated. */
int64_t dio_array_length(const dio_arrays *arrays, dio_array array);
int64_t dio_array_bytes(const dio_arrays *arrays, dio_array array);

/* Copies an array's items to a client's, with 64 bits for each integer. */
GrB_Info dio_array_copy_out(void *target, const dio_arrays *arrays, dio_array array);
bool dio_equal_integers(const uint32_t *narrow, const uint64_t *wide, int64_t count);
/* A buffer with the array's items in that width: a share, if they have it. */
GrB_Info dio_array_in_width(dio_buffer **result, const dio_arrays *arrays, dio_array array,
                            bool narrow);

/* ---- Inward ---- */

/* Makes the arrays A's content, with their type, size and format, and sets the entry count of a
 * compressed shape. Their lengths are always checked, and their content unless it is `trusted`.
 * Trusted arrays with 64-bit offsets take O(1) time. The buffers are never written. */
GrB_Info dio_import_arrays(dio_object *A, dio_arrays *arrays, bool trusted);

/* Checks the content of arrays whose lengths are right, all but the order within rows. The
 * error codes, here and below, are those that SuiteSparse's clients expect: GrB_INVALID_OBJECT. */
GrB_Info dio_verify_arrays(const dio_arrays *arrays);
/* Checks that the indices of each row of a compressed T rise strictly:
 * GrB_INDEX_OUT_OF_BOUNDS. */
GrB_Info dio_verify_order(const dio_matrix *T);

/* ---- Outward ---- */

/* What the receiver of arrays can cope with. */
typedef struct {
    int formats; /* a set of dio_format */
    bool by_column;
    bool iso, jumbled, narrow_indices;
} dio_acceptance;

/* A share of A's content, in O(1) time if it is stored in a form that is accepted. */
GrB_Info dio_export_arrays(dio_arrays *arrays, dio_object *A, dio_acceptance accepted);
/* The same, but A is left with no entries and every buffer is isolated. */
GrB_Info dio_remove_arrays(dio_arrays *arrays, dio_object *A, dio_acceptance accepted);

/* Finishes A and gives it client_indices, if it is compressed. Readers may call this at once. */
GrB_Info dio_widen_indices(dio_object *A);

#endif
