/* Sums that need no kernel. */
#ifndef DIO_OPERATIONS_SUMS_H
#define DIO_OPERATIONS_SUMS_H

#include "run/steps/steps.h"

/* Replaces a value of the monoid's type by the sum of `count` copies of it, at least one. */
GrB_Info dio_sum_copies(void *sum, const dio_monoid *add, int64_t count);

#endif
