/* The arguments of product_merge.cu, product_warp.cu, product_trie.cu and product_bitmap.cu. */
#ifndef DIO_PRODUCT_ARGUMENTS_H
#define DIO_PRODUCT_ARGUMENTS_H

#include "common/arguments.h"

/* Bin b is for blocks of 32 << b threads, and the last for long rows. */
enum { BIN_COUNT = 7, LONG_BIN = BIN_COUNT - 1, MOST_THREADS = 1024, TERMS_PER_THREAD = 8 };
/* Bin 0 is for warps, of which a block has ROW_WARPS. */
enum {
    WARP_TERMS = DIO_WARP * TERMS_PER_THREAD,
    ROW_WARPS = 4,
    ROW_THREADS = ROW_WARPS * DIO_WARP
};
/* With more columns, the keys that a warp sorts have 64 bits. */
enum { NARROW_KEY_COLUMNS = (1L << 32) / WARP_TERMS };
/* A bitmap ranks its columns in units of four words. */
enum { MERGING_THREADS = 128, WINDOW_UNIT = 4 * 32, MOST_VALUE_SIZE = 8 };

/* What the first kernel reports of the rows that it left. */
typedef struct {
    int64_t rows[BIN_COUNT];
    int64_t terms;
    int64_t most_work;     /* of one long row, in terms */
    int64_t least_entries; /* that they make, unless there is a mask */
} row_census;

#endif
