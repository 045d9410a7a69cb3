/* The steps that operations are composed of.
 *
 * Each replaces the matrix A with its result, or leaves A as it was and fails. It settles what
 * needs no kernel (empty operands, iso results, shared structure) and calls the back end for the
 * rest. */
#ifndef DIO_RUN_STEPS_STEPS_H
#define DIO_RUN_STEPS_STEPS_H

#include "matrix/backend.h"

/* Ends a step: moves T into A if `info` is success, and releases it otherwise. Returns `info`. */
GrB_Info dio_step_end(dio_matrix *A, dio_matrix *T, GrB_Info info);

/* ---- layout.c: moving entries ---- */

GrB_Info dio_step_clear(dio_matrix *A, const dio_type *type, int64_t row_count,
                        int64_t column_count);
GrB_Info dio_step_convert(const dio_backend *backend, dio_matrix *A, dio_format format);
/* To a compressed format, or to a dense one, unless A has one. */
GrB_Info dio_step_compress(const dio_backend *backend, dio_matrix *A);
GrB_Info dio_step_densify(const dio_backend *backend, dio_matrix *A);
GrB_Info dio_step_transpose(const dio_backend *backend, dio_matrix *A);
/* A(rows, columns), for lists that are in bounds. */
GrB_Info dio_step_gather(const dio_backend *backend, dio_matrix *A, const dio_list *rows,
                         const dio_list *columns);
/* A larger matrix that has A at (rows, columns), for strictly rising lists. */
GrB_Info dio_step_scatter(const dio_backend *backend, dio_matrix *A, int64_t row_count,
                          int64_t column_count, const dio_list *rows, const dio_list *columns);
/* A is a full row of values, and becomes the matrix that has them at (rows, columns). Errors are
 * those of the kernel. */
GrB_Info dio_step_build(const dio_backend *backend, dio_matrix *A, int64_t row_count,
                        int64_t column_count, const dio_list *rows, const dio_list *columns,
                        dio_function combine);
/* Sorts the values of each row, and sets *P, which is zeroed, to the columns that they came from.
 */
GrB_Info dio_step_sort(const dio_backend *backend, dio_matrix *A, dio_matrix *P, dio_function less);

/* ---- entrywise.c: computing entry by entry. `type` is the result's. ---- */

/* A itself if `read` is set, and otherwise its pattern. Holds no shares. */
dio_matrix dio_as_read(const dio_matrix *A, const dio_type *read);
/* Makes a shaped T iso if f has one result on all entries of A and B. */
GrB_Info dio_settle_iso(dio_matrix *T, dio_function f, const dio_matrix *A, const dio_matrix *B);

GrB_Info dio_step_map(const dio_backend *backend, dio_matrix *A, const dio_type *type,
                      dio_function f, dio_value y);
GrB_Info dio_step_cast(const dio_backend *backend, dio_matrix *A, const dio_type *type);
/* Gives each entry of an iso A a value of its own. */
GrB_Info dio_step_expand(const dio_backend *backend, dio_matrix *A);
/* Drops A's values, leaving true at every entry. */
void dio_step_pattern(dio_matrix *A);
/* Keeps the entries that pass the test and, for a mask that admits something, the mask too. */
GrB_Info dio_step_select_admitted(const dio_backend *backend, dio_matrix *A, dio_function keep,
                                  dio_value y, dio_mask mask);

static inline GrB_Info dio_step_select(const dio_backend *backend, dio_matrix *A, dio_function keep,
                                       dio_value y)
{
    return dio_step_select_admitted(backend, A, keep, y, (dio_mask){0});
}

GrB_Info dio_step_intersect(const dio_backend *backend, dio_matrix *A, const dio_type *type,
                            const dio_matrix *B, dio_function f);
/* `fills` is null, or the two values that stand in for absent entries of A and of B. */
GrB_Info dio_step_unite(const dio_backend *backend, dio_matrix *A, const dio_type *type,
                        const dio_matrix *B, dio_function f, const dio_value *fills);
/* The union, with B's value wherever it has one, in A's type. */
GrB_Info dio_step_overlay(const dio_backend *backend, dio_matrix *A, const dio_matrix *B);

/* Replaces a value of the monoid's type by the sum of `count` copies of it, at least one. */
GrB_Info dio_sum_copies(void *sum, const dio_monoid *add, int64_t count);

/* ---- mask.c ---- */

/* Brings a mask whose values count to the form that dio_mask describes. */
GrB_Info dio_step_prepare_mask(const dio_backend *backend, dio_matrix *M);
/* The mask of a prepared M, which may be zeroed. One that admits everything has no matrix, and one
 * that admits nothing has none and is complemented; kernels are never handed the latter. */
dio_mask dio_mask_of(const dio_matrix *M, bool complemented);

static inline bool dio_admits_nothing(dio_mask mask)
{
    return !mask.matrix && mask.complemented;
}

static inline bool dio_admits_all(dio_mask mask)
{
    return !mask.matrix && !mask.complemented;
}

/* Whether the mask's entries list exactly the places that it admits, and so can drive a kernel. */
static inline bool dio_mask_drives(dio_mask mask)
{
    return mask.matrix && !mask.complemented && !dio_is_dense(mask.matrix);
}

static inline dio_mask dio_mask_opposite(dio_mask mask)
{
    return (dio_mask){mask.matrix, !mask.complemented};
}

/* The select kernel as a step, for an A that has entries. */
GrB_Info dio_select_by_kernel(const dio_backend *backend, dio_matrix *A, dio_function keep,
                              const void *y, dio_mask mask);
/* Keeps the entries that the mask admits. */
GrB_Info dio_step_restrict(const dio_backend *backend, dio_matrix *A, dio_mask mask);

#endif
