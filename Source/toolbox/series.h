/* Arithmetic on whole arrays, on either back end.
 *
 * A *series* is a full matrix of one row, perhaps iso, or an empty one with no columns. Each
 * function uses up the series that it is passed by value, so calls nest; pass dio_matrix_share of
 * one that is needed again. The first failure is kept in the calculator. Later calls then compute
 * nothing, and return what is only fit to be passed on or released. */
#ifndef DIO_TOOLBOX_SERIES_H
#define DIO_TOOLBOX_SERIES_H

#include "record/check.h"
#include "run/execute.h"
#include "run/steps/indices.h"

typedef struct {
    const dio_backend *backend;
    GrB_Info info;
} dio_calculator;

/* Makes the call, unless an earlier one failed. */
#define DIO_STEP(c, call) ((void)((c)->info == GrB_SUCCESS && ((c)->info = (call))))
/* Fails with that code and text unless the condition holds, or an earlier call failed. */
#define DIO_DEMAND(c, condition, ...) DIO_STEP(c, (condition) ? GrB_SUCCESS : DIO_FAIL(__VA_ARGS__))

typedef struct {
    const char *name;
    void (*body)(dio_calculator *c, void *context); /* may run twice, as a method may */
    void *context;
    double work;
    dio_object *inputs[8]; /* any may be null */
} dio_calculation;

/* Finishes the inputs, and runs the body on the side that routing picks. */
GrB_Info dio_calculate(dio_calculation calculation);

/* ---- Making series ---- */

/* The values of a finished vector, which must have every entry. */
dio_matrix dio_series_of(dio_calculator *c, const dio_object *array, const char *role);
/* The same for a vector of any integer type, as int32 or int64. */
dio_matrix dio_index_series_of(dio_calculator *c, const dio_object *array, const char *role);
/* The values, the rows or the columns of the entries of any matrix, in order. */
dio_matrix dio_values_of(dio_calculator *c, dio_matrix A);
dio_matrix dio_rows_of(dio_calculator *c, dio_matrix A);
dio_matrix dio_columns_of(dio_calculator *c, dio_matrix A);
/* 0, 1, ..., length - 1. */
dio_matrix dio_counting(dio_calculator *c, int64_t length);
dio_matrix dio_repeated(dio_calculator *c, const dio_type *type, int64_t number, int64_t length);

/* ---- Item by item. Operators are those on int64. ---- */

dio_matrix dio_as(dio_calculator *c, dio_matrix x, const dio_type *type);
dio_matrix dio_with(dio_calculator *c, dio_matrix x, dio_opcode opcode, int64_t y);
dio_matrix dio_zip(dio_calculator *c, dio_matrix x, dio_opcode opcode, dio_matrix y);
dio_matrix dio_modulo(dio_calculator *c, dio_matrix x, int64_t y);
/* op(x[k + 1], x[k]) for each k. */
dio_matrix dio_neighbours(dio_calculator *c, dio_matrix x, dio_opcode opcode);

/* ---- Whole series ---- */

/* The greatest item, taken as unsigned; 0 if there is none. */
uint64_t dio_greatest(dio_calculator *c, dio_matrix x);
/* GrB_INDEX_OUT_OF_BOUNDS unless every item is from 0 up to, but without, `limit`. */
void dio_demand_below(dio_calculator *c, const dio_matrix *x, int64_t limit, const char *role);
/* The positions of the items that are not zero. */
dio_matrix dio_where(dio_calculator *c, dio_matrix x);
/* x[positions[k]] for each k. x may be any row that has those entries. */
dio_matrix dio_take(dio_calculator *c, dio_matrix x, dio_matrix positions);
/* `length` items: x[k] at positions[k], which are distinct, and `padding` elsewhere. */
dio_matrix dio_spread(dio_calculator *c, dio_matrix x, dio_matrix positions, int64_t length,
                      int64_t padding);
/* x, and then y in x's type. */
dio_matrix dio_join(dio_calculator *c, dio_matrix x, dio_matrix y);
/* The items of an index series, for a kernel. */
dio_list dio_series_list(dio_calculator *c, dio_matrix x);

/* ---- Tuples: three series of one length ---- */

typedef struct {
    dio_matrix rows, columns, values;
} dio_coo;

dio_coo dio_coo_share(const dio_coo *tuples);
void dio_coo_release(dio_coo *tuples);
/* Those for which `keep` is not zero. */
dio_coo dio_coo_where(dio_calculator *c, dio_coo tuples, dio_matrix keep);
/* The matrix of tuples, or its transpose. As in dio_build, `dup` combines those at one place, or
 * is null if there must be none such. */
dio_matrix dio_tabulate(dio_calculator *c, dio_coo tuples, dio_size size, bool transposed,
                        const dio_operator *dup);

/* Sets *array, which is null, to a new vector that holds x. */
void dio_array_of(dio_calculator *c, dio_object **array, dio_matrix x);

#endif
