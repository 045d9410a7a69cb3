/* Matrices too large for the dense model, as plain lists of tuples that qsort keeps in order. */
#ifndef TEST_CPU_TUPLES_H
#define TEST_CPU_TUPLES_H

#include "support/support.h"

typedef struct {
    GrB_Index i, j;
    int64_t value;
} tuple;

typedef struct {
    const char *name;
    GrB_Index rows, columns;
    int64_t count, capacity;
    tuple *items;
} tuples;

/* Each takes another path through the kernels. */
typedef enum {
    SCATTERED,
    BANDED,
    SKEWED,    /* a few rows and columns hold most entries */
    GIANT_ROW, /* a matrix of one row */
    ENORMOUS,  /* 2^60 by 2^60 */
    SHAPE_COUNT
} shape;

/* Runs `check` on every shape, with one thread and then with many small tasks. */
void for_each_shape(void (*check)(shape kind));

uint64_t draw_below(uint64_t limit);

/* In no order, and with duplicates. */
tuples draw_tuples(shape kind, int64_t count);
/* In order, and without. */
tuples draw_entries(shape kind, int64_t count);

tuples no_tuples(const char *name, GrB_Index rows, GrB_Index columns);
void add_tuple(tuples *list, GrB_Index i, GrB_Index j, int64_t value);
/* Sorts, and subtracts the later tuples at a place from the first. */
void settle(tuples *list);
/* In a settled list; null if there is none. */
const tuple *find_tuple(const tuples *list, GrB_Index i, GrB_Index j);
void free_tuples(tuples *list);

/* A compressed int64 matrix stored by row, built with GrB_MINUS_INT64. */
GrB_Matrix build_matrix(const tuples *list);
GrB_Matrix empty_matrix(const tuples *list);

/* Checks that *C holds the settled tuples, stored in order, and frees both. */
void expect_tuples(GrB_Matrix *C, tuples *want);

#endif
