/* Finding the columns that one held row shares with each of many others.
 *
 * A lopsided pair is searched. Otherwise the held row is marked once in a bit for each column, so
 * that a pair costs a probe for each entry of the other row; where that would not pay, or the
 * columns are too many, the two are merged. */
#ifndef DIO_CPU_SEMIRING_OVERLAP_H
#define DIO_CPU_SEMIRING_OVERLAP_H

#include "cpu/semiring/workspace.h"
#include "matrix/view.h"

/* Positions in a compressed matrix, within one row. */
typedef struct {
    int64_t begin, end;
} dio_span;

typedef struct {
    const void *held_indices, *other_indices;
    bool wide;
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
void dio_overlap_hold(dio_overlap *overlap, dio_span held);

/* What is left to compare of a pair of rows. */
typedef struct {
    enum { DIO_PROBE, DIO_MERGE, DIO_SEARCH_HELD, DIO_SEARCH_OTHER } method;
    dio_span held, other;
} dio_pair;

static inline bool dio_pair_is_open(const dio_pair *pair)
{
    return pair->held.begin < pair->held.end && pair->other.begin < pair->other.end;
}

/* `pairs_left`, this one included, tells how much marking would be used. */
dio_pair dio_overlap_pair(dio_overlap *overlap, dio_span other, int64_t pairs_left);

/* Lists the positions of the next shared columns, at most `capacity` and perhaps none. Those in the
 * held row are unset, if they are never asked. */
int dio_overlap_list(const dio_overlap *overlap, dio_pair *pair, int64_t *held, int64_t *other,
                     int capacity);
/* How many columns are shared; or just whether any is. */
int64_t dio_overlap_count(const dio_overlap *overlap, dio_pair *pair, bool any);

#endif
