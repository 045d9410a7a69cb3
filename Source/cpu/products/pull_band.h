/* Pulling several rows of a dense U in one pass over B.
 *
 * Pulled one by one, each row misses the cache for each entry of B, and twice if U is a bitmap. So
 * a *band* of rows is copied with the values of each column side by side, and an entry of B then
 * reads one cache line for all of them. */
#ifndef DIO_CPU_PRODUCTS_PULL_BAND_H
#define DIO_CPU_PRODUCTS_PULL_BAND_H

#include "cpu/products/semiring/factors.h"

enum { DIO_BAND_ROWS = 8 };

/* Starts zeroed, and is safe to release from then on. */
typedef struct {
    const dio_factors *factors;
    const dio_fused_loops *loops; /* for B on the left; null if U is not taken in bands */
    int64_t first, count;         /* the rows of U */
    int64_t width;                /* the values that a column has, padding included */
    dio_scratch values;           /* the monoid's identity where U has no entry */
    uint8_t *present;             /* for each column, a bit for each row; null if U is full */
} dio_row_band;

/* Leaves the band zeroed if the semiring does not allow it, or if copying U would not pay. */
GrB_Info dio_band_open(dio_row_band *band, const dio_factors *factors);
void dio_band_release(dio_row_band *band);

/* Copies the rows of U from `first` on. */
void dio_band_load(dio_row_band *band, int64_t first);

/* The dot products with the entries `span` of the stored row `row` of B. The sum for the band's row
 * r, and whether there is one, go to place r * stride. Returns how many there are. */
int dio_band_pull(const dio_row_band *band, int64_t row, dio_span span, char *sums, uint8_t *found,
                  int64_t stride);

#endif
