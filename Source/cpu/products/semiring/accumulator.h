/* Summing scaled rows of B into one row of a product (Gustavson, "Two fast algorithms for sparse
 * matrices", 1978).
 *
 * A dense accumulator has a bit and a sum for every column. A hashed one numbers the columns as it
 * meets them, so its memory depends only on the row's length. For each row, call expect, add,
 * finish and write, in that order. */
#ifndef DIO_CPU_PRODUCTS_SEMIRING_ACCUMULATOR_H
#define DIO_CPU_PRODUCTS_SEMIRING_ACCUMULATOR_H

#include "core/workspace.h"
#include "cpu/products/semiring/terms.h"

enum { DIO_RUN_BATCH = 64 };

/* A zeroed one is safe to close. The padding at its end keeps two threads' accumulators out of one
 * cache line. */
typedef struct {
    const dio_factors *factors;
    dio_workspace *workspace;
    bool hashed;
    int64_t width, capacity;
    dio_dense_row row; /* if hashed: just the count, and the sums by number */

    int64_t *table;   /* hashed: 0, or one more than the number of a column */
    int table_bits;   /* how much of it this row uses */
    int64_t *columns; /* hashed: by number */

    void *spare[2]; /* for sorting */
    void *finished; /* the sorted columns, counted from row.first_column */
    char separation[64];
} dio_accumulator;

/* Whether a product of `work` terms should hash, if dense ones would have `width` columns in all.
 */
bool dio_accumulator_hashes(const dio_factors *factors, double width, double work);

/* For the `width` columns from `first_column` on, of which no row has more than `capacity`. */
GrB_Info dio_accumulator_open(dio_accumulator *accumulator, const dio_factors *factors, bool hashed,
                              int64_t first_column, int64_t width, int64_t capacity);
/* The last row must have been finished. */
void dio_accumulator_close(dio_accumulator *accumulator);

/* Before a row's first run: tells about how many terms it will have. */
void dio_accumulator_expect(dio_accumulator *accumulator, int64_t term_count, bool with_values);

/* Adds runs to row i, whose columns all lie in the accumulator's range. With null `terms` it notes
 * their pattern only. */
void dio_accumulator_add(dio_accumulator *accumulator, dio_terms *terms, int64_t i,
                         const dio_run *runs, int run_count);

/* Adds to it the row of another dense accumulator with the same range of columns, and empties the
 * other. Both must have been told to expect the same number of terms, and those must have been
 * flushed. */
void dio_accumulator_merge(dio_accumulator *accumulator, dio_accumulator *other, dio_terms *terms);

/* Ends row i, and returns how many of its entries the mask admits. If `kept`, they can be written
 * until the next row is begun. */
int64_t dio_accumulator_finish(dio_accumulator *accumulator, int64_t i, bool kept);
/* Writes them, `count` in all, from that position of T on. The terms have been flushed. */
void dio_accumulator_write(const dio_accumulator *accumulator, int64_t count, const dio_view *T,
                           int64_t position);

#endif
