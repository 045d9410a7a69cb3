/* Storage: the arrays of one matrix, always seen by row.
 *
 * A dio_matrix is a plain value that holds a share of each of its buffers. A zeroed one is safe to
 * release. A matrix stored by column is the dio_matrix of its transpose, and a vector is one row.
 */
#ifndef DIO_MATRIX_MATRIX_H
#define DIO_MATRIX_MATRIX_H

#include "algebra/type.h"
#include "core/arithmetic.h"
#include "core/buffer.h"
#include "matrix/format.h"

typedef struct {
    const dio_type *type;
    dio_format format;
    bool iso; /* `values` holds one value, for all entries, and has a host copy */
    int64_t row_count, column_count;
    int64_t stored_rows; /* row_count, unless hypersparse */
    int64_t filled_rows; /* compressed: how many rows have entries, or -1 if nobody has counted */
    int64_t entry_count; /* saturates at INT64_MAX, which only an iso full matrix can reach */

    dio_buffer *offsets;   /* compressed: int64_t[stored_rows + 1], from 0 */
    dio_buffer *row_names; /* hypersparse: int64_t[stored_rows], rising; a row may be empty */
    dio_buffer *indices;   /* compressed: a column per entry, rising within each row */
    dio_buffer *present;   /* bitmap: a byte per place, 0 or 1 */
    dio_buffer *values;    /* per entry or place; those of absent places may hold any bits */
} dio_matrix;

static inline bool dio_is_dense(const dio_matrix *A)
{
    return A->format >= DIO_BITMAP;
}

/* One value at every place, which takes no memory for its size. */
static inline bool dio_is_constant(const dio_matrix *A)
{
    return A->format == DIO_FULL && A->iso;
}

/* Indices are int64_t if so, and int32_t otherwise. */
static inline bool dio_needs_wide_indices(int64_t column_count)
{
    return column_count > INT32_MAX;
}

static inline size_t dio_index_size(const dio_matrix *A)
{
    return dio_needs_wide_indices(A->column_count) ? sizeof(int64_t) : sizeof(int32_t);
}

/* Rows times columns, saturated. */
static inline int64_t dio_place_count(const dio_matrix *A)
{
    return dio_saturated_product(A->row_count, A->column_count);
}

/* How many positions the arrays have: places if dense, else entries. */
static inline int64_t dio_slot_count(const dio_matrix *A)
{
    return dio_is_dense(A) ? dio_place_count(A) : A->entry_count;
}

/* Whether A's transpose has the same arrays, if any. */
static inline bool dio_transposes_freely(const dio_matrix *A)
{
    const bool one_line = A->row_count == 1 || A->column_count == 1;
    return A->entry_count == 0 || (dio_is_dense(A) && one_line) || dio_is_constant(A);
}

static inline dio_value dio_iso_value(const dio_matrix *A)
{
    return (dio_value){A->type, dio_buffer_data(A->values, DIO_HOST)};
}

/* Whether an iso matrix's value is, bit for bit, this value of its type. */
bool dio_iso_value_is(const dio_matrix *A, const void *bytes);

/* A type and a size with no arrays yet: what a kernel is handed to fill. */
static inline dio_matrix dio_matrix_shape(const dio_type *type, int64_t row_count,
                                          int64_t column_count)
{
    return (dio_matrix){.type = type,
                        .row_count = row_count,
                        .column_count = column_count,
                        .stored_rows = row_count,
                        .filled_rows = -1};
}

/* The shape of a result that takes its values from A, and so shares an iso one. */
dio_matrix dio_shape_like(const dio_matrix *A, int64_t row_count, int64_t column_count);
/* A full row over `count` values in a buffer, of which it takes over the caller's share. */
dio_matrix dio_row_of_values(const dio_type *type, dio_buffer *values, int64_t count);

dio_matrix dio_matrix_share(const dio_matrix *A);
void dio_matrix_release(dio_matrix *A);
/* Releases *target, moves *source there, and leaves *source zeroed. */
void dio_matrix_move(dio_matrix *target, dio_matrix *source);
/* Releases *target, makes it a share of another matrix, and returns it. */
dio_matrix *dio_matrix_copy(dio_matrix *target, const dio_matrix *source);

/* Gives T copies of those arrays that are views, so that it may outlast the call. */
GrB_Info dio_matrix_copy_views(dio_matrix *T);

/* The rest of this group fill in a shaped T, with uninitialised arrays on the side given. After a
 * failure T is only fit to release. */

/* Format, offsets and, if hypersparse, row names. */
GrB_Info dio_matrix_allocate_rows(dio_matrix *T, dio_side side, dio_format format,
                                  int64_t stored_rows);
/* Entry count, indices and, unless T is iso, values. */
GrB_Info dio_matrix_allocate_entries(dio_matrix *T, dio_side side, int64_t entry_count);
/* Format, presence bytes if a bitmap and, unless T is iso, values. A bitmap's count is left 0. */
GrB_Info dio_matrix_allocate_dense(dio_matrix *T, dio_side side, dio_format format);
/* Values alone, for a T that has its structure. Does nothing if T is iso. */
GrB_Info dio_matrix_allocate_values(dio_matrix *T, dio_side side);
/* Sets the entry count of a compressed T that was allocated by a bound. Its arrays may move. */
void dio_matrix_trim(dio_matrix *T, int64_t entry_count);
/* Gives a T of one row, whose entry count is set, its sparse format and offsets, on the host. */
GrB_Info dio_matrix_close_row(dio_matrix *T);
/* Gives T a share of A's format, counts and every array but the values. */
void dio_matrix_share_structure(dio_matrix *T, const dio_matrix *A);
/* Gives T a share of A's row format, offsets and row names alone. */
void dio_matrix_share_rows(dio_matrix *T, const dio_matrix *A);
/* Gives T no entries, at a cost that does not depend on its size. */
GrB_Info dio_matrix_make_empty(dio_matrix *T);
/* Makes `value`, cast to T's type, the value of all entries. Any other values are released. */
GrB_Info dio_matrix_make_iso(dio_matrix *T, dio_value value);
/* Gives T the same value at every place, at a cost that does not depend on its size. */
GrB_Info dio_matrix_make_constant(dio_matrix *T, dio_value value);

/* A's structure with the one value true, for a kernel that reads no values. It holds no shares, so
 * it lasts as long as A and is not released. */
dio_matrix dio_matrix_pattern(const dio_matrix *A);

/* Whether A and B are known, without a look at their arrays, to have entries at the same places. */
bool dio_same_structure(const dio_matrix *A, const dio_matrix *B);

enum { DIO_ARRAY_COUNT = 5 };

/* Lists the buffers that a kernel on that side reads, and returns how many they are. The device
 * needs neither the offsets of a single row nor a small iso value. */
int dio_matrix_buffers(dio_buffer *buffers[DIO_ARRAY_COUNT], const dio_matrix *A, dio_side side);
/* Whether all of them are there already. */
bool dio_matrix_is_on(const dio_matrix *A, dio_side side);

#endif
