/* Making, sharing and releasing storage. */
#include "matrix/matrix.h"

#include <string.h>

/* Never freed: the one share that it starts with is never given up. */
static const bool true_value = true;
static dio_buffer true_buffer = {
    .copies = {(void *)&true_value}, .bytes = sizeof true_value, .references = 1, .borrowed = true};

dio_matrix dio_shape_like(const dio_matrix *A, int64_t row_count, int64_t column_count)
{
    dio_matrix T = dio_matrix_shape(A->type, row_count, column_count);
    T.iso = A->iso;
    T.values = A->iso ? dio_buffer_share(A->values) : NULL;
    return T;
}

dio_matrix dio_row_of_values(const dio_type *type, dio_buffer *values, int64_t count)
{
    dio_matrix row = dio_matrix_shape(type, 1, count);
    row.format = DIO_FULL;
    row.entry_count = count;
    row.values = values;
    return row;
}

dio_matrix dio_matrix_share(const dio_matrix *A)
{
    dio_buffer_share(A->offsets);
    dio_buffer_share(A->row_names);
    dio_buffer_share(A->indices);
    dio_buffer_share(A->present);
    dio_buffer_share(A->values);
    return *A;
}

void dio_matrix_release(dio_matrix *A)
{
    if (!A->type)
        return;
    dio_buffer_release(A->offsets);
    dio_buffer_release(A->row_names);
    dio_buffer_release(A->indices);
    dio_buffer_release(A->present);
    dio_buffer_release(A->values);
    *A = (dio_matrix){0};
}

GrB_Info dio_matrix_copy_views(dio_matrix *T)
{
    dio_buffer **const buffers[] = {&T->offsets, &T->row_names, &T->present, &T->indices,
                                    &T->values};
    for (int k = 0; k < DIO_ARRAY_COUNT; k++)
        if (dio_buffer_is_view(*buffers[k]))
            DIO_CHECK(dio_buffer_write(buffers[k], DIO_HOST));
    return GrB_SUCCESS;
}

void dio_matrix_move(dio_matrix *target, dio_matrix *source)
{
    dio_matrix_release(target);
    *target = *source;
    *source = (dio_matrix){0};
}

dio_matrix *dio_matrix_copy(dio_matrix *target, const dio_matrix *source)
{
    dio_matrix share = dio_matrix_share(source);
    dio_matrix_move(target, &share);
    return target;
}

GrB_Info dio_matrix_allocate_rows(dio_matrix *T, dio_side side, dio_format format,
                                  int64_t stored_rows)
{
    T->format = format;
    T->stored_rows = stored_rows;
    if (format == DIO_HYPERSPARSE)
        DIO_CHECK(dio_buffer_new(&T->row_names, side, stored_rows, sizeof(int64_t)));
    return dio_buffer_new(&T->offsets, side, stored_rows + 1, sizeof(int64_t));
}

GrB_Info dio_matrix_allocate_entries(dio_matrix *T, dio_side side, int64_t entry_count)
{
    T->entry_count = entry_count;
    DIO_CHECK(dio_buffer_new(&T->indices, side, entry_count, dio_index_size(T)));
    return T->iso ? GrB_SUCCESS : dio_buffer_new(&T->values, side, entry_count, T->type->size);
}

GrB_Info dio_matrix_allocate_dense(dio_matrix *T, dio_side side, dio_format format)
{
    T->format = format;
    T->stored_rows = T->row_count;
    T->entry_count = format == DIO_FULL ? dio_place_count(T) : 0;
    if (format == DIO_BITMAP)
        DIO_CHECK(dio_buffer_new(&T->present, side, dio_place_count(T), 1));
    return dio_matrix_allocate_values(T, side);
}

GrB_Info dio_matrix_allocate_values(dio_matrix *T, dio_side side)
{
    return T->iso ? GrB_SUCCESS
                  : dio_buffer_new(&T->values, side, dio_slot_count(T), T->type->size);
}

void dio_matrix_trim(dio_matrix *T, int64_t entry_count)
{
    T->entry_count = entry_count;
    dio_buffer_trim(T->indices, entry_count, dio_index_size(T));
    if (!T->iso)
        dio_buffer_trim(T->values, entry_count, T->type->size);
}

GrB_Info dio_matrix_close_row(dio_matrix *T)
{
    const int64_t offsets[] = {0, T->entry_count};
    T->format = DIO_SPARSE;
    T->stored_rows = 1;
    T->filled_rows = T->entry_count > 0;
    return dio_buffer_from(&T->offsets, offsets, 2, sizeof *offsets);
}

void dio_matrix_share_rows(dio_matrix *T, const dio_matrix *A)
{
    T->format = A->format;
    T->stored_rows = A->stored_rows;
    T->offsets = dio_buffer_share(A->offsets);
    T->row_names = dio_buffer_share(A->row_names);
}

void dio_matrix_share_structure(dio_matrix *T, const dio_matrix *A)
{
    dio_matrix_share_rows(T, A);
    T->filled_rows = A->filled_rows;
    T->entry_count = A->entry_count;
    T->indices = dio_buffer_share(A->indices);
    T->present = dio_buffer_share(A->present);
}

GrB_Info dio_matrix_make_empty(dio_matrix *T)
{
    const bool few_rows = T->row_count <= 1;
    const int64_t stored_rows = few_rows ? T->row_count : 0;
    DIO_CHECK(dio_matrix_allocate_rows(T, DIO_HOST, few_rows ? DIO_SPARSE : DIO_HYPERSPARSE,
                                       stored_rows));
    int64_t *offsets = dio_buffer_data(T->offsets, DIO_HOST);
    offsets[0] = offsets[stored_rows] = 0;
    T->filled_rows = 0;
    return dio_matrix_allocate_entries(T, DIO_HOST, 0);
}

GrB_Info dio_matrix_make_iso(dio_matrix *T, dio_value value)
{
    dio_buffer *values;
    DIO_CHECK(dio_buffer_new(&values, DIO_HOST, 1, T->type->size));
    dio_cast(dio_buffer_data(values, DIO_HOST), T->type, value.bytes, value.type, 1);
    dio_buffer_release(T->values);
    T->values = values;
    T->iso = true;
    return GrB_SUCCESS;
}

bool dio_iso_value_is(const dio_matrix *A, const void *bytes)
{
    DIO_INVARIANT(A->iso && A->values);
    return memcmp(dio_iso_value(A).bytes, bytes, A->type->size) == 0;
}

GrB_Info dio_matrix_make_constant(dio_matrix *T, dio_value value)
{
    if (dio_place_count(T) == 0)
        return dio_matrix_make_empty(T);
    DIO_CHECK(dio_matrix_make_iso(T, value));
    return dio_matrix_allocate_dense(T, DIO_HOST, DIO_FULL);
}

dio_matrix dio_matrix_pattern(const dio_matrix *A)
{
    dio_matrix pattern = *A;
    pattern.type = &dio_types[DIO_BOOL];
    pattern.iso = true;
    pattern.values = &true_buffer;
    return pattern;
}

bool dio_same_structure(const dio_matrix *A, const dio_matrix *B)
{
    return A->format == B->format && A->offsets == B->offsets && A->row_names == B->row_names &&
           A->indices == B->indices && A->present == B->present;
}

int dio_matrix_buffers(dio_buffer *buffers[DIO_ARRAY_COUNT], const dio_matrix *A, dio_side side)
{
    const bool rows = side == DIO_HOST || A->row_count != 1;
    const bool values = side == DIO_HOST || !A->iso || A->type->size > DIO_ARGUMENT_VALUE_SIZE;
    dio_buffer *const all[] = {rows ? A->offsets : NULL, rows ? A->row_names : NULL, A->indices,
                               A->present, values ? A->values : NULL};
    int count = 0;
    for (int k = 0; k < DIO_ARRAY_COUNT; k++)
        if (all[k])
            buffers[count++] = all[k];
    return count;
}

bool dio_matrix_is_on(const dio_matrix *A, dio_side side)
{
    dio_buffer *buffers[DIO_ARRAY_COUNT];
    for (int k = dio_matrix_buffers(buffers, A, side); k-- > 0;)
        if (!dio_buffer_data(buffers[k], side))
            return false;
    return true;
}
