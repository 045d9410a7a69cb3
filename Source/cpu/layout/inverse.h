/* The inverse of a list: at which of its positions a number stands. */
#ifndef DIO_CPU_LAYOUT_INVERSE_H
#define DIO_CPU_LAYOUT_INVERSE_H

#include "cpu/entrywise/keep.h"
#include "cpu/support/search.h"
#include "matrix/list.h"

/* The list's items in rising order are its *slots*. A zeroed inverse is safe to release. */
typedef struct {
    int64_t count;
    int64_t low, high; /* the least and the greatest item */
    bool ordered;      /* no item is less than the one before, so slots are positions */
    bool repeats;

    int64_t stride;    /* between the items of a range; 0 if the list has a buffer */
    const void *items; /* by slot */
    bool wide;
    int64_t *positions; /* by slot, unless ordered or a range */

    /* Bit j - low tells whether j is an item, and its rank which of the distinct ones. */
    bool has_table;
    dio_keep table;
    int64_t *first_slots; /* of each distinct item, if there is a table and some repeat */
    int64_t *sorted;      /* owns `items`, unless ordered */
} dio_inverse;

/* Finds the list's bounds and order. Its buffer has been read on the host. */
void dio_inverse_scan(dio_inverse *inverse, const dio_list *list);
/* Then makes it ready for about that many look-ups, at a cost that follows those and the list. */
GrB_Info dio_inverse_build(dio_inverse *inverse, int64_t look_ups);
void dio_inverse_release(dio_inverse *inverse);

typedef struct {
    int64_t first, count;
} dio_slots;

/* The slots of a j between the bounds. */
DIO_INLINE dio_slots dio_inverse_find(const dio_inverse *inverse, int64_t j)
{
    const int64_t offset = j - inverse->low;
    if (inverse->has_table) {
        const int64_t rank = dio_kept_before(&inverse->table, offset);
        const int64_t found = dio_is_kept(&inverse->table, offset), *firsts = inverse->first_slots;
        return firsts ? (dio_slots){firsts[rank], firsts[rank + found] - firsts[rank]}
                      : (dio_slots){rank, found};
    }
    if (inverse->stride > 0)
        return (dio_slots){offset / inverse->stride, offset % inverse->stride == 0};
    const int64_t first = dio_lower_bound(inverse->items, inverse->wide, 0, inverse->count, j);
    return (dio_slots){
        first, dio_gallop(inverse->items, inverse->wide, first, inverse->count, j + 1) - first};
}

static inline int64_t dio_slot_item(const dio_inverse *inverse, int64_t slot)
{
    return inverse->items ? dio_index_load(inverse->items, inverse->wide, slot)
                          : inverse->low + slot * inverse->stride;
}

static inline int64_t dio_slot_position(const dio_inverse *inverse, int64_t slot)
{
    if (inverse->ordered)
        return slot;
    return inverse->positions ? inverse->positions[slot] : inverse->count - 1 - slot;
}

#endif
