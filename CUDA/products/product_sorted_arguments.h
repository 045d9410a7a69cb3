/* The arguments of product_sorted.cu. */
#ifndef DIO_PRODUCT_SORTED_ARGUMENTS_H
#define DIO_PRODUCT_SORTED_ARGUMENTS_H

#include "common/arguments.h"

/* Some rows, and the numbers of their terms. */
typedef struct {
    int64_t first_row, end_row, first_term, end_term;
} term_batch;

#endif
