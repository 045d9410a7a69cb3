/* What kernels work out from a buffer once, and keep with its device copy. */
#ifndef DIO_CUDA_CACHES_H
#define DIO_CUDA_CACHES_H

#include "core/buffer.h"

typedef enum {
    DIO_TILE_ROWS,      /* of offsets: the row in which each tile of entries starts */
    DIO_ROW_ENDS,       /* of offsets: a bit for each entry, set at the last of each row */
    DIO_ROW_END_RANKS,  /* of offsets: how many rows end before each tile */
    DIO_FILLED_ROWS,    /* of offsets: the rows that have entries */
    DIO_ROW_PRESENCE,   /* of offsets: the same as a bitmap */
    DIO_COLUMN_RANKS,   /* of indices: a copy with columns numbered by falling degree */
    DIO_RANKED_COLUMNS, /* of indices: the column that has each such number */
    DIO_SHORT_COLUMNS,  /* of indices: each one's distance from its tile's least, in 16 bits */
    DIO_TILE_BASES,     /* of indices: that least, or -1 for a tile that spans too many columns */
    DIO_DERIVED_COUNT
} dio_derived;

typedef struct {
    dio_attachment attachment;
    dio_buffer *derived[DIO_DERIVED_COUNT];
    int64_t uses;        /* by kernels that weigh building one of those */
    int64_t longest_row; /* of offsets, or 0 if nobody has looked */
} dio_caches;

/* The caches of a buffer that this call has read on the device; empty at first. They last until
 * the buffer is written or the call ends. */
GrB_Info dio_caches_of(dio_caches **caches, dio_buffer *buffer);

#endif
