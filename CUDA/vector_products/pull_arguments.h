/* The arguments of pull_rows.cu and pull_tiles.cu. */
#ifndef DIO_PULL_ARGUMENTS_H
#define DIO_PULL_ARGUMENTS_H

#include "common/arguments.h"

/* A warp streams a chunk of entries. A block that keeps hot columns has HOT_THREADS. */
enum { CHUNK_TILES = 4, CHUNK = CHUNK_TILES * DIO_TILE, HOT_THREADS = 1024 };

/* Where the sums go. */
typedef struct {
    DIO_MATRIX(Target) T;
    DIO_MATRIX(Mask) mask;
    DIO_MATRIX(Target) addends; /* with IN_PLACE, what the sums are added to */
    bool has_one_addend;        /* that is iso, though T is not */
} pull_output;

typedef struct {
    const uint8_t *ends;     /* a bit for each entry, so a lane's eight have one byte */
    const int64_t *ranks;    /* how many rows end before each tile */
    const int32_t *filled;   /* the rows that have entries */
    const uint8_t *presence; /* the same as a byte for each row; null if all have entries */
} pull_row_map;

/* B's columns in half the bytes, or nulls. A tile whose base is negative does not fit. */
typedef struct {
    const uint16_t *distances; /* from the base, padded to whole tiles */
    const int32_t *bases;      /* of each tile */
} pull_short_columns;

#endif
