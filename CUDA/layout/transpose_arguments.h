/* The constants of transpose.cu and transpose_buckets.cu. */
#ifndef DIO_TRANSPOSE_ARGUMENTS_H
#define DIO_TRANSPOSE_ARGUMENTS_H

/* A block turns a tile of a dense matrix: of 2 to the power of so many places. */
#define TILE_BITS(value_size) ((value_size) <= 16 ? 11 : 8)
/* A first pass sorts by at most so many bits, and moves values of at most so many bytes. */
enum { MOST_BUCKET_BITS = 6, MOST_BUCKET_VALUE_SIZE = 8 };

#endif
