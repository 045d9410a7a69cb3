/* How long the rows that a product meets are, from a sample of what the host has.
 *
 * Each function gives the mean length of some rows of A. It gives `otherwise` if either matrix is
 * null, or if the sample says nothing. */
#ifndef DIO_PLAN_SAMPLE_H
#define DIO_PLAN_SAMPLE_H

#include "matrix/matrix.h"

/* The rows that M's entries name by their columns, or its absent places if `complemented`. */
double dio_length_at_columns(const dio_matrix *A, const dio_matrix *M, bool complemented,
                             double otherwise);
/* The rows that a compressed M's entries name by their own rows. */
double dio_length_at_rows(const dio_matrix *A, const dio_matrix *M, double otherwise);

#endif
