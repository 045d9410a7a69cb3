/* What a sample of the host's arrays tells of a call's work. */
#ifndef DIO_PLAN_SAMPLE_H
#define DIO_PLAN_SAMPLE_H

#include "matrix/matrix.h"

/* Whether tuples seem to be in order, by row and then by column. Either list may be null. */
bool dio_tuples_look_sorted(const GrB_Index *rows, const GrB_Index *columns, int64_t count);

/* These two give the mean length of some rows of A. They give `otherwise` if either matrix is null,
 * or if the sample says nothing. */

/* The rows that M's entries name by their columns, or its absent places if `complemented`. */
double dio_length_at_columns(const dio_matrix *A, const dio_matrix *M, bool complemented,
                             double otherwise);
/* The rows that a compressed M's entries name by their own rows. */
double dio_length_at_rows(const dio_matrix *A, const dio_matrix *M, double otherwise);

#endif
