/* Sums that need no kernel. */
#ifndef DIO_OPERATIONS_SUMS_H
#define DIO_OPERATIONS_SUMS_H

#include "operations/steps.h"

/* Replaces the value of an iso T, of the monoid's type and T's alone, by the sum of `count` copies
 * of it, at least one. */
GrB_Info dio_sum_copies(dio_matrix *T, const dio_monoid *add, int64_t count);

#endif
