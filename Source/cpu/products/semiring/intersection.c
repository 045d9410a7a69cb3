/* Intersecting one held row with each of many other rows. */
#include "cpu/products/semiring/intersection.h"

dio_intersection dio_intersection_of(const dio_view *held, const dio_view *other,
                                     const dio_workspace *workspace, bool positions)
{
    return (dio_intersection){.held_indices = held->indices,
                              .other_indices = other->indices,
                              .wide = held->wide,
                              .held_limit = held->wide ? 0 : held->entry_count - DIO_SIMD_OVERRUN,
                              .other_limit = other->entry_count - DIO_SIMD_OVERRUN,
                              .bits = workspace ? workspace->zeroed : NULL,
                              .positions =
                                  workspace && positions ? (int32_t *)workspace->scratch : NULL};
}

GrB_Info dio_intersection_take_workspace(dio_workspace **workspace, int64_t column_count,
                                         bool positions)
{
    return dio_workspace_take(workspace, column_count / 8 + 64, positions ? 4 * column_count : 0);
}

void dio_intersection_mark(dio_intersection *intersection)
{
    const uint32_t *columns =
        (const uint32_t *)intersection->held_indices + intersection->held.begin;
    const int32_t count = (int32_t)(intersection->held.end - intersection->held.begin);
    for (int32_t t = 0; t < count; t++)
        intersection->bits[columns[t] / 64] |= (uint64_t)1 << columns[t] % 64;
    for (int32_t t = 0; t < count && count > DIO_SHORT_HELD_ROW && intersection->positions; t++)
        intersection->positions[columns[t]] = t;
    intersection->marked = true;
}

/* With words of 32 bits, the compiler tests eight columns at a time. */
DIO_VECTORISED int64_t dio_intersection_probe(const dio_intersection *intersection, dio_span row)
{
    typedef uint32_t half_word __attribute__((may_alias));
    const half_word *bits = (const half_word *)intersection->bits;
    const int32_t *columns = intersection->other_indices;
    uint32_t count = 0;
    for (int64_t position = row.begin; position < row.end; position++)
        count += bits[columns[position] >> 5] >> (columns[position] & 31) & 1;
    return count;
}

DIO_INLINE int merge(const dio_intersection *intersection, bool wide, dio_pair *pair, int64_t *held,
                     int64_t *other, int capacity)
{
    dio_span x = pair->held, y = pair->other;
    int count = 0;
    while (x.begin < x.end && y.begin < y.end && count < capacity) {
        const int64_t j = dio_index_load(intersection->held_indices, wide, x.begin);
        const int64_t k = dio_index_load(intersection->other_indices, wide, y.begin);
        held[count] = x.begin;
        other[count] = y.begin;
        count += j == k;
        x.begin += j <= k;
        y.begin += k <= j;
    }
    pair->held = x;
    pair->other = y;
    return count;
}

/* Looks each of a few columns up among many. The searches start at the same place, so that they do
 * not wait for each other. */
DIO_INLINE int search(bool wide, const void *few_indices, dio_span *few, int64_t *few_positions,
                      const void *many_indices, dio_span many, int64_t *many_positions,
                      int capacity)
{
    const int64_t end = dio_min(few->end, few->begin + capacity);
    int count = 0;
    for (int64_t position = few->begin; position < end; position++) {
        const int64_t j = dio_index_load(few_indices, wide, position);
        const int64_t found = dio_lower_bound(many_indices, wide, many.begin, many.end - 1, j);
        few_positions[count] = position;
        many_positions[count] = found;
        count += dio_index_load(many_indices, wide, found) == j;
    }
    few->begin = end;
    return count;
}

DIO_INLINE int compare(const dio_intersection *intersection, bool wide, dio_pair *pair,
                       int64_t *held, int64_t *other, int capacity)
{
    if (pair->method == DIO_SEARCH_HELD)
        return search(wide, intersection->other_indices, &pair->other, other,
                      intersection->held_indices, pair->held, held, capacity);
    if (pair->method == DIO_SEARCH_OTHER)
        return search(wide, intersection->held_indices, &pair->held, held,
                      intersection->other_indices, pair->other, other, capacity);
    return merge(intersection, wide, pair, held, other, capacity);
}

int dio_intersection_compare(const dio_intersection *intersection, dio_pair *pair, int64_t *held,
                             int64_t *other, int capacity)
{
    return intersection->wide ? compare(intersection, true, pair, held, other, capacity)
                              : compare(intersection, false, pair, held, other, capacity);
}
