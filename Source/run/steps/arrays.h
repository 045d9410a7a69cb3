/* Steps on whole arrays. An *array* is a full matrix of one row, perhaps iso, or an empty one with
 * no columns. Arithmetic is that of int64. */
#ifndef DIO_RUN_STEPS_ARRAYS_H
#define DIO_RUN_STEPS_ARRAYS_H

#include "run/steps/indices.h"

/* Replace any matrix by the array of its entries' values, or of their rows or columns, in order.
 * Where A has that array already, it is shared. */
GrB_Info dio_step_values(const dio_backend *backend, dio_matrix *A);
GrB_Info dio_step_positions(const dio_backend *backend, dio_matrix *A, bool rows);
/* The same positions in a new array of that type, which is int32 or int64. */
GrB_Info dio_step_positions_as(const dio_backend *backend, dio_matrix *A, bool rows,
                               const dio_type *type);
/* Replace x by `length` copies of a number, or by 0, 1, ..., length - 1. */
GrB_Info dio_step_repeat(dio_matrix *x, const dio_type *type, int64_t number, int64_t length);
GrB_Info dio_step_count(const dio_backend *backend, dio_matrix *x, int64_t length);

/* Item by item: op(x, y), for a number or for an array. */
GrB_Info dio_step_arithmetic(const dio_backend *backend, dio_matrix *x, dio_opcode opcode,
                             int64_t y);
GrB_Info dio_step_combine(const dio_backend *backend, dio_matrix *x, dio_opcode opcode,
                          const dio_matrix *y);
/* x + factor * y. */
GrB_Info dio_step_add_multiple(const dio_backend *backend, dio_matrix *x, const dio_matrix *y,
                               int64_t factor);
/* Leaves the remainders in x. */
GrB_Info dio_step_divide(const dio_backend *backend, dio_matrix *x, dio_matrix *quotients,
                         int64_t divisor);
/* op(x[k + 1], x[k]) for each k. */
GrB_Info dio_step_neighbours(const dio_backend *backend, dio_matrix *x, dio_opcode opcode);

/* The positions of the items that are not zero. */
GrB_Info dio_step_where(const dio_backend *backend, dio_matrix *x);
/* x[positions[k]] for each k. x may be any row that has those entries. */
GrB_Info dio_step_take(const dio_backend *backend, dio_matrix *x, const dio_matrix *positions);
/* `length` items: x[k] at positions[k], which are distinct, and `padding` elsewhere. */
GrB_Info dio_step_spread(const dio_backend *backend, dio_matrix *x, const dio_matrix *positions,
                         int64_t length, int64_t padding);
/* x, and then y in x's type. */
GrB_Info dio_step_append(const dio_backend *backend, dio_matrix *x, const dio_matrix *y);
/* Moves A's entries, in order, to the distinct places that two arrays give. Null `rows` are 0. */
GrB_Info dio_step_relocate(const dio_backend *backend, dio_matrix *A, dio_size size,
                           const dio_matrix *rows, const dio_matrix *columns);

/* The greatest item, taken as unsigned; 0 if there is none. */
GrB_Info dio_greatest(uint64_t *greatest, const dio_backend *backend, const dio_matrix *x);
/* Sets *list, which is zeroed, to the items of an array of 32 or 64 bits. */
GrB_Info dio_list_of_array(dio_list *list, const dio_backend *backend, const dio_matrix *x);

#endif
