/* The choice of method for a product, from the sizes and the storage of its factors. */
#ifndef DIO_OPERATIONS_PRODUCT_PLAN_H
#define DIO_OPERATIONS_PRODUCT_PLAN_H

#include "operations/frame.h"

/* A factor of the product that is computed, which may be the transpose of the one called for. */
typedef struct {
    dio_object *object;
    bool transposed; /* the factor is the object's transpose */
    int64_t row_count, column_count;

    /* For a right factor: the length of the rows that the left one meets, and of the columns that
     * the mask admits, over the mean. Both are 1 unless they were sampled. */
    double row_skew, column_skew;
} dio_factor;

/* The factor is stored by row. */
static inline bool dio_factor_has_rows(const dio_factor *factor)
{
    return factor->transposed == factor->object->by_column;
}

typedef enum {
    DIO_BY_ROWS, /* each entry of the left factor scales a row of the right: push and the products
                  */
    DIO_BY_PULL, /* each column of the right factor is run against the left, made dense */
    DIO_BY_DOTS  /* each entry of the mask is a dot product */
} dio_product_method;

/* All work is in entries streamed. */
typedef struct {
    dio_product_method method;
    dio_product_method by_columns; /* the better of the two that need the right factor's columns */
    bool packs; /* a pull makes the left factor dense by dropping the columns that it lacks */
    double row_work, column_work;
    double row_debt, column_debt; /* for transposing the right factor */
} dio_product_plan;

/* A multiplication in a push or a row-wise product scatters its result. */
enum { DIO_SCATTER_WORK = 3 };

/* `stops_early` if a sum is complete at its first term, or nearly always soon after. */
dio_product_plan dio_plan_product(const dio_factor *left, const dio_factor *right,
                                  const dio_product *product, bool stops_early, dio_side side);

/* Notes what the transpose of the right factor would have saved, once the plan has been followed.
 */
void dio_review_plan(const dio_product_plan *plan, const dio_factor *right);

#endif
