/* The arguments of dense_product.cu. */
#ifndef DIO_DENSE_PRODUCT_ARGUMENTS_H
#define DIO_DENSE_PRODUCT_ARGUMENTS_H

#include "common/arguments.h"

/* A block holds its place until its longest row is done, so it is small. */
enum { DENSE_THREADS = 128, LANE_COLUMNS = 4 };
/* The places of T that a block makes. In shared memory they have a gap after every 32. */
enum { BLOCK_PLACES = DENSE_THREADS * LANE_COLUMNS, STAGED_PLACES = BLOCK_PLACES / 32 * 33 };

/* The equal chunks of A's entries. */
typedef struct {
    void *sums; /* by slice of the columns, then chunk, then lane */
    int64_t length, count, slices;
} dense_chunks;

#endif
