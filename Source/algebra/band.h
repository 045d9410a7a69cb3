/* The tests of position alone, which keep a run of each row or all but one. */
#ifndef DIO_ALGEBRA_BAND_H
#define DIO_ALGEBRA_BAND_H

#include "algebra/operator.h"

/* The places with low <= column_weight * j - row_weight * i <= high or, if `outside`, the others.
 * Each weight is 0 or 1, and no sum of a bound and an index overflows. */
typedef struct {
    int64_t low, high, row_weight, column_weight;
    bool outside;
} dio_band;

/* Whether keep(x, y) is such a test. */
bool dio_band_of(dio_band *band, dio_function keep, const void *y);

#endif
