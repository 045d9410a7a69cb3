/* The arguments of masked_product.cu, dots_hashed.cu and dots_sliced.cu. */
#ifndef DIO_DOTS_ARGUMENTS_H
#define DIO_DOTS_ARGUMENTS_H

#include "common/arguments.h"

/* A sum, if found, for each entry of the mask. */
typedef struct {
    void *sums;
    uint8_t *found;
} dots_results;

/* The lists of pairs that are too long for a thread. The first grows from the start of the pairs,
 * and the second from their end. */
enum { FOR_WARPS, FOR_BLOCKS, LIST_COUNT };

#endif
