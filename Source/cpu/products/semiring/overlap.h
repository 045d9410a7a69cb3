/* Finding the columns that one held row shares with each of many others.
 *
 * A lopsided pair is searched. Otherwise the held row is marked once in a bit for each column, so
 * that a pair costs a probe for each entry of the other row; where that would not pay, or the
 * columns are too many, the two are merged. */
#ifndef DIO_CPU_PRODUCTS_SEMIRING_OVERLAP_H
#define DIO_CPU_PRODUCTS_SEMIRING_OVERLAP_H

#include "core/workspace.h"
#include "cpu/products/semiring/factors.h"
#include "cpu/support/quad.h"

/* A row this short is searched for positions, so that a mesh never touches their large array. */
enum { DIO_SHORT_HELD_ROW = 8 };

typedef struct {
    const void *held_indices, *other_indices;
    bool wide;
    int64_t held_limit, other_limit; /* quads can be read from a row that begins before these */
    dio_span held;
    bool marked;
    uint64_t *bits;     /* null if rows are never marked */
    int32_t *positions; /* by column: where in the held row; null if that is never asked */
} dio_overlap;

/* The workspace, if any, is as large as dio_overlap_take_workspace makes it. */
dio_overlap dio_overlap_of(const dio_view *held, const dio_view *other,
                           const dio_workspace *workspace, bool positions);
GrB_Info dio_overlap_take_workspace(dio_workspace **workspace, int64_t column_count,
                                    bool positions);

/* Holds another row; an empty one leaves the workspace fit to return. */
static inline void dio_overlap_hold(dio_overlap *overlap, dio_span held)
{
    const uint32_t *columns = overlap->held_indices;
    const dio_span marked = overlap->marked ? overlap->held : (dio_span){0};
    for (int64_t position = marked.begin; position < marked.end; position++)
        overlap->bits[columns[position] / 64] = 0;
    overlap->held = held;
    overlap->marked = false;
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

/* Parts of what follows, which is inlined because most rows of a graph are short. */
void dio_overlap_mark(dio_overlap *overlap);
int dio_overlap_compare(const dio_overlap *overlap, dio_pair *pair, int64_t *held, int64_t *other,
                        int capacity);

DIO_INLINE bool dio_overlap_has(const uint64_t *bits, uint32_t column)
{
    return bits[column / 64] >> column % 64 & 1;
}

/* Chooses the method. `pairs_left`, this one included, tells how much marking would be used. */
DIO_INLINE void dio_overlap_pair(dio_overlap *overlap, dio_pair *pair, dio_span other,
                                 int64_t pairs_left)
{
    /* How much longer a row must be before a search in it beats a probe, or a step of a merge, for
     * each of its entries; and how many entries can be marked in the time of a search. */
    enum { SEARCH_OVER_PROBE = 32, SEARCH_OVER_MERGE = 8, MARKS_PER_SEARCH = 16 };

    const int64_t held_count = overlap->held.end - overlap->held.begin,
                  count = other.end - other.begin;
    pair->held = overlap->held;
    pair->other = other;
    if (count > held_count * (overlap->bits ? SEARCH_OVER_PROBE : SEARCH_OVER_MERGE)) {
        pair->method = DIO_SEARCH_OTHER;
        return;
    }
    if (!overlap->marked && overlap->bits && held_count / MARKS_PER_SEARCH <= count * pairs_left)
        dio_overlap_mark(overlap);
    pair->method = overlap->marked                          ? DIO_PROBE
                   : held_count > count * SEARCH_OVER_MERGE ? DIO_SEARCH_HELD
                                                            : DIO_MERGE;
}

/* Lists the positions of the next shared columns, at most `capacity` and perhaps none. Those in the
 * held row are unset, if they are never asked. */
DIO_INLINE int dio_overlap_list(const dio_overlap *overlap, dio_pair *pair, int64_t *held,
                                int64_t *other, int capacity)
{
    if (pair->method != DIO_PROBE)
        return dio_overlap_compare(overlap, pair, held, other, capacity);
    const uint32_t *columns = overlap->other_indices;
    const uint64_t *bits = overlap->bits;
    const int64_t end = dio_min(pair->other.end, pair->other.begin + capacity);
    int64_t count = 0;
    for (int64_t position = pair->other.begin; position < end; position++) {
        other[count] = position;
        count += dio_overlap_has(bits, columns[position]);
    }
    pair->other.begin = end;
    const dio_span span = pair->held;
    /* The analyser cannot tell that only what was written is counted. */
    // NOLINTBEGIN(clang-analyzer-core.uninitialized.ArraySubscript)
    for (int64_t t = 0; t < count && overlap->positions; t++)
        held[t] = span.end - span.begin > DIO_SHORT_HELD_ROW
                      ? span.begin + overlap->positions[columns[other[t]]]
                      : dio_lower_bound(overlap->held_indices, false, span.begin, span.end,
                                        columns[other[t]]);
    // NOLINTEND(clang-analyzer-core.uninitialized.ArraySubscript)
    return (int)count;
}

DIO_INLINE bool dio_fits_quad(dio_span row, int64_t limit)
{
    return row.end - row.begin <= 4 && row.begin < limit;
}

/* How many columns are shared with a row; or, if `any` will do, whether one is. */
DIO_INLINE int64_t dio_overlap_count(dio_overlap *overlap, dio_span row, int64_t pairs_left,
                                     bool any)
{
    if (dio_fits_quad(overlap->held, overlap->held_limit) &&
        dio_fits_quad(row, overlap->other_limit))
        return -dio_sum_lanes(
            dio_match_quads(&(dio_row_pair){overlap->held_indices, overlap->other_indices,
                                            overlap->held.begin, overlap->held.end, row.begin,
                                            row.end}) != 0);
    int64_t count = 0;
    dio_pair pair;
    dio_overlap_pair(overlap, &pair, row, pairs_left);
    if (pair.method != DIO_PROBE) {
        int64_t held[DIO_BATCH], other[DIO_BATCH];
        while (dio_pair_is_open(&pair) && !(any && count))
            count += dio_overlap_compare(overlap, &pair, held, other, any ? 1 : DIO_BATCH);
        return count;
    }
    const uint32_t *columns = overlap->other_indices;
    for (int64_t position = row.begin; position < row.end && !(any && count); position++)
        count += dio_overlap_has(overlap->bits, columns[position]);
    return count;
}

#endif
