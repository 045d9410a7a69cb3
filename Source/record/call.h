/* A call as the client made it: plain data, which every later layer reads. */
#ifndef DIO_RECORD_CALL_H
#define DIO_RECORD_CALL_H

#include "algebra/monoid.h"
#include "matrix/list.h"
#include "matrix/object.h"

typedef struct {
    int64_t rows, columns;
} dio_size;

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
    dio_value value; /* a null type stands for the output's, which is a user type */
    dio_object *object;
} dio_scalar;

/* How much of C the mask of an assignment covers, and with it `replace`. */
typedef enum {
    DIO_MASK_ALL,    /* GrB_assign */
    DIO_MASK_REGION, /* GxB_subassign */
    DIO_MASK_ROW,    /* GrB_Row_assign */
    DIO_MASK_COLUMN  /* GrB_Col_assign */
} dio_mask_scope;

/* C<mask, replace> accumulator= operation(A, B, ...). What an operation does not use stays zero. */
typedef struct {
    const char *name; /* for the trace */
    dio_object *C, *mask;
    const dio_operator *accumulator;
    bool replace, complemented, structural;
    dio_mask_scope scope;
    bool fusible; /* the output goes straight back to the client, so it may be left with a tally */

    dio_object *A, *B;
    bool transpose_A, transpose_B;
    /* Vectors are columns; these make a row of one. */
    bool transpose_C, transpose_mask;
    const dio_operator *op;
    const dio_monoid *monoid;
    dio_scalar x, y;
    dio_indices rows, columns;

    /* Further inputs, such as the tiles to join. Any may be null. */
    dio_object *const *others;
    int64_t other_count;
    /* Arguments and outputs that only this operation has, in a type that its method declares. */
    void *details;
} dio_call;

static inline dio_size dio_size_of(const dio_object *A, bool transposed)
{
    const dio_matrix *stored = &A->stored;
    return A->by_column != transposed ? (dio_size){stored->column_count, stored->row_count}
                                      : (dio_size){stored->row_count, stored->column_count};
}

/* How long the list is. Its vector, if any, is finished. */
static inline int64_t dio_indices_count(const dio_indices *indices, int64_t dimension)
{
    if (indices->kind == DIO_ALL_INDICES)
        return dimension;
    return indices->vector ? indices->vector->stored.entry_count : indices->count;
}

/* The size of the part of a matrix that the call's two lists pick. */
static inline dio_size dio_region_of(const dio_call *call, dio_size whole)
{
    return (dio_size){dio_indices_count(&call->rows, whole.rows),
                      dio_indices_count(&call->columns, whole.columns)};
}

/* Whether the accumulator or the mask lets old entries of the output survive. */
static inline bool dio_merges_with_output(const dio_call *call)
{
    return call->accumulator || (call->mask && !call->replace);
}

/* Whether the output is stored as the transpose of the call's result. */
static inline bool dio_output_is_transposed(const dio_call *call)
{
    return call->C->by_column != call->transpose_C;
}

#endif
