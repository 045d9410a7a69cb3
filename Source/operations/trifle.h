/* Short cuts for plain calls on a few entries, whose routing and allocation would cost several
 * times their arithmetic. Each takes a call that has been checked, and returns whether it did the
 * work. */
#ifndef DIO_OPERATIONS_TRIFLE_H
#define DIO_OPERATIONS_TRIFLE_H

#include "record/operations.h"

/* C = op(A), or op(A, B), in place where all have one structure. */
bool dio_rewrite_trifle(const dio_call *call);

/* C<mask> = value over the whole of C, in place where C has all the mask's entries and more. */
bool dio_overwrite_trifle(const dio_call *call, dio_value value);

/* Sets *sum to that of A's entries. */
bool dio_sum_trifle(void *sum, const dio_matrix *A, const dio_monoid *add);

#endif
