/* What the entry points call. Handles have been checked to be alive and of the right kind; types,
 * sizes and indices are checked here. A failure leaves every output as it was, and its cause as the
 * thread's error text. */
#ifndef DIO_RECORD_OPERATIONS_H
#define DIO_RECORD_OPERATIONS_H

#include "record/call.h"

/* ---- Operations that write back through a mask and an accumulator ---- */

/* A * B over (monoid, op). mxv is this as it stands. vxm has A = u, with transpose_A,
 * transpose_C and transpose_mask set. */
GrB_Info dio_multiply(const dio_call *call);
GrB_Info dio_ewise_multiply(const dio_call *call);
GrB_Info dio_ewise_add(const dio_call *call);
/* x stands in for an absent entry of A, and y for one of B. */
GrB_Info dio_ewise_union(const dio_call *call);
/* op(A) for a unary operator, op(A, y) for a binary or index-unary one. */
GrB_Info dio_apply(const dio_call *call);
/* op(x, B). */
GrB_Info dio_apply_bound_first(const dio_call *call);
/* The entries where the index-unary op(A, y) is true. */
GrB_Info dio_select(const dio_call *call);
/* The sum of each row of A, into a vector. */
GrB_Info dio_reduce_rows(const dio_call *call);
/* The sum of all of A, into a GrB_Scalar, which an empty A leaves empty. */
GrB_Info dio_reduce_to_scalar(const dio_call *call);
/* The same into a C value, for which an empty A gives the identity. call->C is null. A null type
 * stands for the monoid's. */
GrB_Info dio_reduce_to_value(void *result, const dio_type *type, const dio_call *call);
/* A, or A' if transpose_A: GrB_transpose sets that unless its descriptor does. */
GrB_Info dio_copy_matrix(const dio_call *call);
GrB_Info dio_kronecker(const dio_call *call);
/* A(rows, columns). Vectors have columns = all; a column of a matrix has a list of one. */
GrB_Info dio_extract(const dio_call *call);

/* C(rows, columns) = A, or = x if A is null. To assign a vector to a row, in either scope, set
 * transpose_A and transpose_mask. */
GrB_Info dio_assign(const dio_call *call);

/* ---- Operations that replace their output ---- */

/* Fills the empty C from tuples: call->rows and call->columns (all, for a vector), and as values
 * `count` items of the array call->x.value, or the vector call->A, or one call->y for all of them.
 * call->op combines duplicates; if null, they are an error, except with call->y. */
GrB_Info dio_build(const dio_call *call, int64_t count);
/* Sorts each row of A (each column if transpose_A) by op. C or P may be null. */
GrB_Info dio_sort(const dio_call *call, dio_object *P);
/* C = a square matrix with the vector v on its k-th diagonal. */
GrB_Info dio_diagonal_matrix(dio_object *C, dio_object *v, int64_t k);
/* v = the k-th diagonal of A. */
GrB_Info dio_diagonal_vector(dio_object *v, dio_object *A, int64_t k);
/* Tiles are listed by row. */
GrB_Info dio_concatenate(dio_object *C, dio_object *const *tiles, int64_t tile_rows,
                         int64_t tile_columns);
GrB_Info dio_split(dio_object **tiles, int64_t tile_rows, int64_t tile_columns,
                   const GrB_Index *heights, const GrB_Index *widths, dio_object *A);
/* C takes the new size, and keeps its entries in row-major or column-major order. */
GrB_Info dio_reshape(dio_object *C, bool by_column, int64_t row_count, int64_t column_count);
GrB_Info dio_resize(dio_object *C, int64_t row_count, int64_t column_count);
GrB_Info dio_clear(dio_object *C);
GrB_Info dio_duplicate(dio_object **C, dio_object *A);

/* ---- Entries ---- */

/* A null type stands for the object's own, a user type. */
GrB_Info dio_set_element(dio_object *C, dio_value value, GrB_Index i, GrB_Index j);
GrB_Info dio_remove_element(dio_object *C, GrB_Index i, GrB_Index j);
/* C(i, j) accumulator= value, for types that have been checked. A value with no bytes is no entry.
 */
GrB_Info dio_update_element(dio_object *C, const dio_operator *accumulator, dio_value value,
                            GrB_Index i, GrB_Index j);
/* GrB_NO_VALUE if there is none. `value` may be null, to ask only that. */
GrB_Info dio_get_element(void *value, const dio_type *type, dio_object *A, GrB_Index i,
                         GrB_Index j);
/* Pending writes included, which are merged only if that is cheaper than looking through them. */
GrB_Info dio_count_entries(int64_t *count, dio_object *A);
/* Any of the arrays may be null. *count gives their capacity and returns the number of entries. */
GrB_Info dio_extract_tuples(GrB_Index *rows, GrB_Index *columns, void *values, const dio_type *type,
                            GrB_Index *count, dio_object *A);
/* The same into vectors, any of them null, which become full and stay where A is. Their length and
 * type change: `values` takes A's type and the others uint32, or uint64 for a dimension of 2^31 or
 * more. */
GrB_Info dio_extract_tuples_to_vectors(dio_object *rows, dio_object *columns, dio_object *values,
                                       dio_object *A);

/* ---- Storage ---- */

/* dio_finish, for an object that has such work. */
GrB_Info dio_merge_deferred(dio_object *A);

/* Merges deferred work, so that A->stored is whole. Readers may call this at once. */
static inline GrB_Info dio_finish(dio_object *A)
{
    return dio_object_is_finished(A) ? GrB_SUCCESS : dio_merge_deferred(A);
}

/* Makes A->stored's count true, if fused steps have left it a bound. Accepts null. */
static inline GrB_Info dio_settle(dio_object *A)
{
    return A && A->tally ? dio_merge_deferred(A) : GrB_SUCCESS;
}

/* Before a write: keeps C's log in proportion to the matrix. */
GrB_Info dio_bound_log(dio_object *C);

/* Whether C's storage can take a larger size, given as it is stored, at the cost of what is added.
 */
bool dio_grows_in_place(const dio_object *C, dio_size size);
GrB_Info dio_grow(dio_object *C, dio_size size);

/* GrB_wait: dio_finish, and then the device. */
GrB_Info dio_wait(dio_object *A);
/* Finishes A and gives it that orientation, and the format that its settings choose. */
GrB_Info dio_conform(dio_object *A, bool by_column);
/* A share of A's content in one of the `formats` and that orientation; A itself keeps its own. If
 * `expand`, T is not iso. Full is GrB_INVALID_VALUE unless A has every entry. */
GrB_Info dio_stored_as(dio_matrix *T, dio_object *A, int formats, bool by_column, bool expand);

#endif
