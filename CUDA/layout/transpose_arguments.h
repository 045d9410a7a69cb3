/* The constants of transpose.cu and transpose_buckets.cu. */
#ifndef DIO_TRANSPOSE_ARGUMENTS_H
#define DIO_TRANSPOSE_ARGUMENTS_H

/* A thread moves a strip of a dense matrix. */
enum { STRIP = 8 };
/* A first pass sorts by at most so many bits, and moves values of at most so many bytes. */
enum { MOST_BUCKET_BITS = 6, MOST_BUCKET_VALUE_SIZE = 8 };

#endif
