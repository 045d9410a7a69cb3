/* What a streaming pull works out about a matrix once, and keeps with its buffers. */
#ifndef DIO_CUDA_PULL_CACHES_H
#define DIO_CUDA_PULL_CACHES_H

#include "common/launch.h"
#include "vector_products/pull_arguments.h"

typedef struct {
    pull_row_map argument;
    int64_t filled_count;
    dio_buffer *presence; /* a byte for each stored row, 1 if it has entries; not a share */
} dio_row_map;

/* For a compressed B with at most INT32_MAX stored rows. */
GrB_Info dio_gpu_row_map(dio_gpu *gpu, dio_row_map *map, const dio_matrix *B);

typedef struct {
    const int32_t *indices; /* B's, renumbered */
    const int32_t *columns; /* the column that has each number */
    int64_t count;          /* of numbers; a column with no entries has none */
} dio_column_ranks;

/* Counts a use of B, which is on the device and has 32-bit indices. Sets *ranks, or leaves it
 * zeroed if B has not been used enough, if its first `hot_count` columns by degree hold too few of
 * its entries, or if there is no memory to spare. */
GrB_Info dio_gpu_column_ranks(dio_gpu *gpu, dio_column_ranks *ranks, const dio_matrix *B,
                              int64_t hot_count);

#endif
