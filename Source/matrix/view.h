/* A matrix's arrays as plain pointers on one side, with the look-ups that host code makes in them.
 */
#ifndef DIO_MATRIX_VIEW_H
#define DIO_MATRIX_VIEW_H

#include "core/compiler.h"
#include "matrix/matrix.h"

typedef struct {
    const dio_type *type;
    dio_format format;
    bool iso, wide;
    size_t value_size;
    int64_t row_count, column_count, stored_rows, entry_count;
    int64_t *offsets, *row_names;
    void *indices;
    uint8_t *present;
    char *values;
} dio_view;

/* The arrays that A has on that side now: for a matrix just allocated there. */
static inline dio_view dio_view_of(const dio_matrix *A, dio_side side)
{
    return (dio_view){.type = A->type,
                      .format = A->format,
                      .iso = A->iso,
                      .wide = dio_needs_wide_indices(A->column_count),
                      .value_size = A->type->size,
                      .row_count = A->row_count,
                      .column_count = A->column_count,
                      .stored_rows = A->stored_rows,
                      .entry_count = A->entry_count,
                      .offsets = dio_buffer_data(A->offsets, side),
                      .row_names = dio_buffer_data(A->row_names, side),
                      .indices = dio_buffer_data(A->indices, side),
                      .present = dio_buffer_data(A->present, side),
                      .values = dio_buffer_data(A->values, side)};
}

/* Brings A's arrays to that side, not to be written. */
GrB_Info dio_view_read(dio_view *view, const dio_matrix *A, dio_side side);
/* Makes the presence bytes and, unless C is iso, the values of a dense C writable on that side. */
GrB_Info dio_view_write(dio_view *view, dio_matrix *C, dio_side side);

static inline int64_t dio_index_load(const void *indices, bool wide, int64_t position)
{
    return wide ? ((const int64_t *)indices)[position] : ((const int32_t *)indices)[position];
}

static inline void dio_index_store(void *indices, bool wide, int64_t position, int64_t index)
{
    if (wide)
        ((int64_t *)indices)[position] = index;
    else
        ((int32_t *)indices)[position] = (int32_t)index;
}

/* The first position in [begin, end) whose index is at least `index`, or `end`. It has no branch on
 * the data, which a bisection would mispredict half the time. */
DIO_INLINE int64_t dio_lower_bound(const void *indices, bool wide, int64_t begin, int64_t end,
                                   int64_t index)
{
    int64_t length = end - begin;
    for (; length > 1; length -= length / 2)
        begin += dio_index_load(indices, wide, begin + length / 2 - 1) < index ? length / 2 : 0;
    return begin + (length == 1 && dio_index_load(indices, wide, begin) < index);
}

static inline int64_t dio_column_at(const dio_view *A, int64_t position)
{
    return dio_index_load(A->indices, A->wide, position);
}

static inline char *dio_value_at(const dio_view *A, int64_t position)
{
    return A->values + (A->iso ? 0 : (size_t)position * A->value_size);
}

/* The row that is stored k-th. */
static inline int64_t dio_row_name(const dio_view *A, int64_t k)
{
    return A->format == DIO_HYPERSPARSE ? A->row_names[k] : k;
}

/* Where row i is stored, or -1. */
static inline int64_t dio_find_row(const dio_view *A, int64_t i)
{
    if (A->format != DIO_HYPERSPARSE)
        return i;
    const int64_t k = dio_lower_bound(A->row_names, true, 0, A->stored_rows, i);
    return k < A->stored_rows && A->row_names[k] == i ? k : -1;
}

/* The position of column j in [begin, end), or -1. Single look-ups mostly miss the cache, so what
 * the next step may read is sent for, and at last the values. */
DIO_INLINE int64_t dio_find_column(const dio_view *A, bool wide, int64_t begin, int64_t end,
                                   int64_t j)
{
    enum { LINE = 16 }; /* narrow indices in a cache line */
    const char *indices = A->indices;
    const int64_t size = wide ? 8 : 4;
    int64_t length = end - begin;
    for (; length > LINE; length -= length / 2) {
        __builtin_prefetch(indices + (begin + length / 4) * size);
        __builtin_prefetch(indices + (begin + length - length / 4) * size);
        begin += dio_index_load(indices, wide, begin + length / 2 - 1) < j ? length / 2 : 0;
    }
    __builtin_prefetch(dio_value_at(A, begin + length / 2));
    for (; length > 1; length -= length / 2)
        begin += dio_index_load(indices, wide, begin + length / 2 - 1) < j ? length / 2 : 0;
    return length == 1 && dio_index_load(indices, wide, begin) == j ? begin : -1;
}

/* The position of the entry at (i, j), or -1. In an iso full matrix, whose places may be too many
 * to number, it is 0. */
DIO_INLINE int64_t dio_find(const dio_view *A, int64_t i, int64_t j)
{
    if (A->format == DIO_FULL)
        return A->iso ? 0 : i * A->column_count + j;
    if (A->format == DIO_BITMAP)
        return A->present[i * A->column_count + j] ? i * A->column_count + j : -1;
    const int64_t k = dio_find_row(A, i);
    if (k < 0)
        return -1;
    return A->wide ? dio_find_column(A, true, A->offsets[k], A->offsets[k + 1], j)
                   : dio_find_column(A, false, A->offsets[k], A->offsets[k + 1], j);
}

#endif
