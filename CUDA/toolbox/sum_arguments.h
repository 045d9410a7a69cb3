/* The arguments of sum.cu. */
#ifndef DIO_SUM_ARGUMENTS_H
#define DIO_SUM_ARGUMENTS_H

#include "common/arguments.h"

/* A thread merges ITEMS slots in a row. An odd number keeps a warp's threads in different banks.
 * This is the best of twelve shapes for eight R-MAT graphs on an H100, most within 10% of it. */
enum { ITEMS = 9, MOST_THREADS = 384, BLOCKS = 3 };

typedef struct {
    const int64_t *offsets;
    const void *indices, *values;
    int64_t first_sample;
} sum_term;

typedef struct {
    const sum_term *terms;
    uint64_t *samples;
    int64_t *bounds; /* for each tile and for the end: where it starts in each term */
    uint64_t
        *progress; /* a word for each tile, and then the count of tiles begun; all start at 0 */
    int64_t row_count, sample_count, tile_count;
    int count, column_bits, stride, samples_per_tile;
} sum_plan;

#endif
