/* Making a matrix from a run of entries in each of some rows of a compressed one. */
#ifndef DIO_CPU_LAYOUT_SEGMENTS_H
#define DIO_CPU_LAYOUT_SEGMENTS_H

#include "cpu/layout/inverse.h"

/* Each stored row of T has a *segment*: consecutive entries of its row of A, among which are all
 * that are wanted. */
typedef struct {
    dio_view A;
    int64_t count;
    int64_t *starts;  /* in A */
    int64_t *offsets; /* of the segments laid end to end */
} dio_segments;

/* For both, T has its rows, and the segments' offsets are T's. */

/* Gives T all entries of the segments, with `first_column` as its column 0. */
GrB_Info dio_copy_segments(dio_matrix *T, const dio_segments *segments, int64_t first_column);
/* Gives T those whose columns are in the list, whose inverse has been scanned. */
GrB_Info dio_extract_columns(dio_matrix *T, const dio_segments *segments, const dio_list *columns,
                             dio_inverse *inverse);

#endif
