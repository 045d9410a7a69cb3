/* What the two halves of a gather from a compressed matrix share. */
#ifndef DIO_CPU_SEGMENTS_H
#define DIO_CPU_SEGMENTS_H

#include "cpu/inverse.h"

/* Each stored row of T has a *segment*: consecutive entries of its row of A, among which are all
 * that are wanted. */
typedef struct {
    dio_view A;
    int64_t count;
    int64_t *starts;  /* in A */
    int64_t *offsets; /* of the segments laid end to end */
} dio_segments;

/* Gives T, which has its rows, the entries of the segments whose columns are in the list. T's
 * offsets may be the segments'. The inverse has been surveyed. */
GrB_Info dio_cpu_sift(dio_matrix *T, const dio_segments *segments, const dio_list *columns,
                      dio_inverse *inverse);

#endif
