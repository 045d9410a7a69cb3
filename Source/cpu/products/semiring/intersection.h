/* Intersecting one *held* row with each of many other rows.
 *
 * If one row of a pair is much longer, the other's columns are looked up in it by binary search.
 * Otherwise the held row is *marked* once, in an array with a bit for each column, and each entry
 * of the other row is tested against that. The two rows are merged instead if marking would be used
 * too little, or if there are too many columns. */
#ifndef DIO_CPU_PRODUCTS_SEMIRING_INTERSECTION_H
#define DIO_CPU_PRODUCTS_SEMIRING_INTERSECTION_H

#include "core/workspace.h"
#include "cpu/products/semiring/factors.h"
#include "cpu/support/simd.h"

/* In a held row this short, a column's position is found by a search. So the product of a mesh
 * never touches the large array of positions. */
enum { DIO_SHORT_HELD_ROW = 8 };
/* A row this long is worth a call to test it with vector instructions. */
enum { DIO_LONG_PROBE = 16 };

typedef struct {
    const void *held_indices, *other_indices;
    bool wide;
    int64_t held_limit, other_limit; /* a row that begins before these can be loaded four wide */
    dio_span held;
    bool marked;
    uint64_t *bits;     /* null if rows are never marked */
    int32_t *positions; /* by column: where in the held row; null if that is never asked */
} dio_intersection;

/* The workspace, if any, is as large as dio_intersection_take_workspace makes it. */
dio_intersection dio_intersection_of(const dio_view *held, const dio_view *other,
                                     const dio_workspace *workspace, bool positions);
GrB_Info dio_intersection_take_workspace(dio_workspace **workspace, int64_t column_count,
                                         bool positions);

/* Clears the marks of the held row, and holds another. Hold an empty row before returning the
 * workspace. */
static inline void dio_intersection_hold(dio_intersection *intersection, dio_span held)
{
    const uint32_t *columns = intersection->held_indices;
    const dio_span marked = intersection->marked ? intersection->held : (dio_span){0};
    for (int64_t position = marked.begin; position < marked.end; position++)
        intersection->bits[columns[position] / 64] = 0;
    intersection->held = held;
    intersection->marked = false;
}

/* What is left to compare of a pair of rows. */
typedef struct {
    enum { DIO_PROBE, DIO_MERGE, DIO_SEARCH_HELD, DIO_SEARCH_OTHER } method;
    dio_span held, other;
} dio_pair;

static inline bool dio_pair_is_open(const dio_pair *pair)
{
    return pair->held.begin < pair->held.end && pair->other.begin < pair->other.end;
}

/* The slow parts of the functions below. Those are inlined, because most rows of a graph are
 * short. */
void dio_intersection_mark(dio_intersection *intersection);
/* How many columns of a row are marked. */
int64_t dio_intersection_probe(const dio_intersection *intersection, dio_span row);
int dio_intersection_compare(const dio_intersection *intersection, dio_pair *pair, int64_t *held,
                             int64_t *other, int capacity);

DIO_INLINE bool dio_intersection_has(const uint64_t *bits, uint32_t column)
{
    return bits[column / 64] >> column % 64 & 1;
}

/* Chooses the method for a pair of rows. `pairs_left` counts the pairs, this one included, that
 * could use the marks. */
DIO_INLINE void dio_intersection_pair(dio_intersection *intersection, dio_pair *pair,
                                      dio_span other, int64_t pairs_left)
{
    /* How much longer a row must be before a search in it beats a probe, or a step of a merge, for
     * each of its entries; and how many entries can be marked in the time of a search. */
    enum { SEARCH_OVER_PROBE = 32, SEARCH_OVER_MERGE = 8, MARKS_PER_SEARCH = 16 };

    const int64_t held_count = intersection->held.end - intersection->held.begin,
                  count = other.end - other.begin;
    pair->held = intersection->held;
    pair->other = other;
    if (count > held_count * (intersection->bits ? SEARCH_OVER_PROBE : SEARCH_OVER_MERGE)) {
        pair->method = DIO_SEARCH_OTHER;
        return;
    }
    if (!intersection->marked && intersection->bits &&
        held_count / MARKS_PER_SEARCH <= count * pairs_left)
        dio_intersection_mark(intersection);
    pair->method = intersection->marked                     ? DIO_PROBE
                   : held_count > count * SEARCH_OVER_MERGE ? DIO_SEARCH_HELD
                                                            : DIO_MERGE;
}

/* Lists the positions of the next shared columns, at most `capacity` and perhaps none. If the
 * intersection was made without `positions`, those in the held row may be left unset. */
DIO_INLINE int dio_intersection_list(const dio_intersection *intersection, dio_pair *pair,
                                     int64_t *held, int64_t *other, int capacity)
{
    if (pair->method != DIO_PROBE)
        return dio_intersection_compare(intersection, pair, held, other, capacity);
    const uint32_t *columns = intersection->other_indices;
    const uint64_t *bits = intersection->bits;
    const int64_t end = dio_min(pair->other.end, pair->other.begin + capacity);
    int64_t count = 0;
    for (int64_t position = pair->other.begin; position < end; position++) {
        other[count] = position;
        count += dio_intersection_has(bits, columns[position]);
    }
    pair->other.begin = end;
    const dio_span span = pair->held;
    /* The analyser cannot tell that only what was written is counted. */
    // NOLINTBEGIN(clang-analyzer-core.uninitialized.ArraySubscript)
    for (int64_t t = 0; t < count && intersection->positions; t++)
        held[t] = span.end - span.begin > DIO_SHORT_HELD_ROW
                      ? span.begin + intersection->positions[columns[other[t]]]
                      : dio_lower_bound(intersection->held_indices, false, span.begin, span.end,
                                        columns[other[t]]);
    // NOLINTEND(clang-analyzer-core.uninitialized.ArraySubscript)
    return (int)count;
}

DIO_INLINE bool dio_fits_four_lanes(dio_span row, int64_t limit)
{
    return row.end - row.begin <= 4 && row.begin < limit;
}

/* How many columns are shared with a row; or, if `any` will do, whether one is. */
DIO_INLINE int64_t dio_intersection_count(dio_intersection *intersection, dio_span row,
                                          int64_t pairs_left, bool any)
{
    if (dio_fits_four_lanes(intersection->held, intersection->held_limit) &&
        dio_fits_four_lanes(row, intersection->other_limit))
        return -dio_sum_lanes(
            dio_match_four(&(dio_row_pair){intersection->held_indices, intersection->other_indices,
                                           intersection->held.begin, intersection->held.end,
                                           row.begin, row.end}) != 0);
    int64_t count = 0;
    dio_pair pair;
    dio_intersection_pair(intersection, &pair, row, pairs_left);
    if (pair.method != DIO_PROBE) {
        int64_t held[DIO_BATCH], other[DIO_BATCH];
        while (dio_pair_is_open(&pair) && !(any && count))
            count +=
                dio_intersection_compare(intersection, &pair, held, other, any ? 1 : DIO_BATCH);
        return count;
    }
    const uint32_t *columns = intersection->other_indices;
    if (!any && row.end - row.begin >= DIO_LONG_PROBE)
        return dio_intersection_probe(intersection, row);
    for (int64_t position = row.begin; position < row.end && !(any && count); position++)
        count += dio_intersection_has(intersection->bits, columns[position]);
    return count;
}

#endif
