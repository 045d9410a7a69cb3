/* Searches in rising arrays. */
#ifndef DIO_CPU_SUPPORT_SEARCH_H
#define DIO_CPU_SUPPORT_SEARCH_H

#include "cpu/support/tasks.h"
#include "matrix/view.h"

/* dio_lower_bound, at a cost that follows the logarithm of the answer's distance from `begin`. */
DIO_INLINE int64_t dio_gallop(const void *indices, bool wide, int64_t begin, int64_t end,
                              int64_t index)
{
    int64_t step = 1;
    for (; step <= end - begin && dio_index_load(indices, wide, begin + step - 1) < index;
         step *= 2)
        begin += step;
    return dio_lower_bound(indices, wide, begin, dio_min(begin + step - 1, end), index);
}

/* The k with offsets[k] <= position < offsets[k + 1], among `count` segments; `count` itself for
 * the position after the last. */
static inline int64_t dio_segment_of(const int64_t *offsets, int64_t count, int64_t position)
{
    return dio_lower_bound(offsets, true, 1, count + 1, position + 1) - 1;
}

/* The first segment that starts at `position` or later. */
static inline int64_t dio_first_segment_from(const int64_t *offsets, int64_t count,
                                             int64_t position)
{
    return dio_lower_bound(offsets, true, 0, count, position);
}

/* The stored row of a compressed A that holds the entry at `position`. */
static inline int64_t dio_row_of(const dio_view *A, int64_t position)
{
    return dio_segment_of(A->offsets, A->stored_rows, position);
}

#endif
