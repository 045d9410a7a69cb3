/* How far the rows that a product meets are from the average, which a few hubs can make misleading.
 */
#ifndef DIO_OPERATIONS_SKEW_H
#define DIO_OPERATIONS_SKEW_H

#include "matrix/matrix.h"

/* The mean length of the rows of A that M's entries name by their columns, or its absent
 * places if `complemented`, over the mean of all rows. It comes from a sample of what the host has,
 * and is 1 where that says nothing or is not worth taking. */
double dio_skew(const dio_matrix *A, const dio_matrix *M, bool complemented);

#endif
