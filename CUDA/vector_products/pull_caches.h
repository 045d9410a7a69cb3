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

/* A copy of B's indices that is quicker to use: of one of these kinds, or of neither. */
typedef struct {
    pull_short_columns shortened; /* if the columns of most tiles lie close together */
    const int32_t *ranks;   /* numbered by falling degree, if a few columns have many entries */
    const int32_t *columns; /* the column that has each rank */
    int64_t count;          /* of ranks; a column with no entries has none */
} dio_column_copy;

/* Counts a use of B, which is on the device. Sets *copy, or leaves it zeroed if B has not been used
 * enough, if neither kind suits it, or if there is no memory to spare. The pull can keep the values
 * of `hot_count` columns in shared memory. */
GrB_Info dio_gpu_column_copy(dio_gpu *gpu, dio_column_copy *copy, const dio_matrix *B,
                             int64_t hot_count);

#endif
