/* What the entry points call. Handles have been checked to be alive and of the right kind; types,
 * sizes and indices are checked here. A failure leaves every output as it was, and its cause as the
 * thread's error text. */
#ifndef DIO_RECORD_OPERATIONS_H
#define DIO_RECORD_OPERATIONS_H

#include "algebra/monoid.h"
#include "matrix/list.h"
#include "matrix/object.h"

/* An index list as the client gave it. */
typedef struct {
    enum {
        DIO_ALL_INDICES,    /* the whole dimension */
        DIO_LISTED_INDICES, /* `count` items of `array` */
        DIO_RANGED_INDICES, /* `count` items from `start`, `step` apart */
        DIO_VECTOR_VALUES,  /* the values of `vector`'s entries, in order */
        DIO_VECTOR_INDICES  /* the indices of its entries */
    } kind;
    int64_t count, start, step;
    const GrB_Index *array;
    dio_object *vector;
} dio_indices;

/* A scalar operand: a C value, or a GrB_Scalar if `object` is set. */
typedef struct {
    dio_value value; /* a null type stands for "the user type that is needed here" */
    dio_object *object;
} dio_scalar;

/* One call, as a plain value: C<mask, replace> accumulator= operation(A, B, ...). What an operation
 * does not use stays zero. */
typedef struct {
    const char *name; /* for the trace */
    dio_object *C, *mask;
    const dio_operator *accumulator;
    bool replace, complemented, structural;

    dio_object *A, *B;
    bool transpose_A, transpose_B;
    const dio_operator *op;
    const dio_monoid *monoid;
    dio_scalar x, y;
    dio_indices rows, columns;

    /* Vectors are columns; these make a row of one. */
    bool transpose_C, transpose_mask;
} dio_call;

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

/* How much of C the mask of an assignment covers, and with it `replace`. */
typedef enum {
    DIO_MASK_ALL,    /* GrB_assign */
    DIO_MASK_REGION, /* GxB_subassign */
    DIO_MASK_ROW,    /* GrB_Row_assign */
    DIO_MASK_COLUMN  /* GrB_Col_assign */
} dio_mask_scope;

/* C(rows, columns) = A, or = x if A is null. To assign a vector to a row, in either scope, set
 * transpose_A and transpose_mask. */
GrB_Info dio_assign(const dio_call *call, dio_mask_scope scope);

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
/* C, which may be A, takes the new size and A's entries in row-major or column-major order. */
GrB_Info dio_reshape(dio_object *C, dio_object *A, bool by_column, int64_t row_count,
                     int64_t column_count);
GrB_Info dio_resize(dio_object *C, int64_t row_count, int64_t column_count);
GrB_Info dio_clear(dio_object *C);
GrB_Info dio_duplicate(dio_object **C, dio_object *A);

/* ---- Entries ---- */

/* A null type stands for the object's own, a user type. */
GrB_Info dio_set_element(dio_object *C, dio_value value, GrB_Index i, GrB_Index j);
GrB_Info dio_remove_element(dio_object *C, GrB_Index i, GrB_Index j);
/* GrB_NO_VALUE if there is none. `value` may be null, to ask only that. */
GrB_Info dio_get_element(void *value, const dio_type *type, dio_object *A, GrB_Index i,
                         GrB_Index j);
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

/* GrB_wait: dio_finish, and then the device. */
GrB_Info dio_wait(dio_object *A);
/* Finishes A and gives it that orientation, and the format that its settings choose. */
GrB_Info dio_conform(dio_object *A, bool by_column);
/* A share of A's content in one of the `formats` and that orientation; A itself keeps its own. If
 * `expand`, T is not iso. Full is GrB_INVALID_VALUE unless A has every entry. */
GrB_Info dio_stored_as(dio_matrix *T, dio_object *A, int formats, bool by_column, bool expand);

/* ---- The library ---- */

/* Frees the workspaces of both back ends, and closes the GPU. */
void dio_close_backends(void);

#endif
