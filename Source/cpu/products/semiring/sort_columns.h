/* Sorting the columns that an accumulator has gathered. */
#ifndef DIO_CPU_PRODUCTS_SEMIRING_SORT_COLUMNS_H
#define DIO_CPU_PRODUCTS_SEMIRING_SORT_COLUMNS_H

#include <stdbool.h>
#include <stdint.h>

/* Sorts `count` distinct indices below `limit`, and returns where they are: in `columns` or in
 * `spare`, which has as much room. Both have room for DIO_SORT_PADDING more. */
void *dio_sort_columns(void *columns, void *spare, bool wide, int64_t count, int64_t limit);

enum { DIO_SORT_PADDING = 8 };

#endif
