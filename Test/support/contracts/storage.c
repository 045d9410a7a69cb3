/* Asserting what storage promises. */
#include "support/contracts/storage.h"

#include "core/trace.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 16 << 10 };

_Thread_local const char *checked_kernel;

void broken(const char *function, const char *condition, int line)
{
    fprintf(stderr, "%s: a promise of matrix/backend.h is broken: %s (%s, line %d)\n",
            checked_kernel, condition, function, line);
    abort();
}

/* A copy of a small buffer, for free(). Otherwise null, and *whole is cleared unless it is null. */
static void *copy_of(const dio_buffer *buffer, bool *whole)
{
    char *copy = buffer && buffer->bytes <= MOST_BYTES ? calloc(buffer->bytes + 1, 1) : NULL;
    bool copied = copy && buffer->bytes == 0;
    if (copy && !copied && dio_buffer_data(buffer, DIO_HOST)) {
        copied = memcpy(copy, dio_buffer_data(buffer, DIO_HOST), buffer->bytes);
    } else if (copy && !copied) {
        dio_conversion plain = dio_plain_copy(1);
        dio_device_lock();
        const void *source = dio_buffer_data(buffer, DIO_DEVICE);
        copied = source && dio_device->download(dio_device, copy, source, (int64_t)buffer->bytes,
                                                &plain) == GrB_SUCCESS;
        dio_count(DxB_DEVICE_WAITS, source ? -1 : 0);
        dio_device_unlock();
    }
    *whole &= copied || !buffer;
    return copy;
}

/* Whether the view has all that was asked for. It is closed either way. */
static bool open_view(dio_view *view, const dio_matrix *A, bool values)
{
    bool whole = true;
    *view = dio_view_of(A, DIO_HOST);
    view->offsets = copy_of(A->offsets, &whole);
    view->row_names = copy_of(A->row_names, &whole);
    view->indices = copy_of(A->indices, &whole);
    view->present = copy_of(A->present, &whole);
    view->values = copy_of(values || A->iso ? A->values : NULL, &whole);
    return whole;
}

static void close_view(dio_view *view)
{
    free(view->offsets);
    free(view->row_names);
    free(view->indices);
    free(view->present);
    free(view->values);
}

static bool holds(const dio_buffer *buffer, int64_t count, size_t size)
{
    return buffer && buffer->references > 0 && buffer->bytes >= (size_t)count * size;
}

void check_header(const dio_matrix *A)
{
    const bool dense = dio_is_dense(A), hypersparse = A->format == DIO_HYPERSPARSE;
    PROMISED(A->type && __builtin_popcount(A->format) == 1 && A->format <= DIO_FULL);
    PROMISED(A->format != DIO_FULL || A->entry_count == dio_place_count(A));
    PROMISED(hypersparse ? A->stored_rows <= A->row_count : A->stored_rows == A->row_count);
    PROMISED(dense ? !A->offsets : holds(A->offsets, A->stored_rows + 1, sizeof(int64_t)));
    PROMISED(dense ? !A->indices : holds(A->indices, A->entry_count, dio_index_size(A)));
    PROMISED(hypersparse ? holds(A->row_names, A->stored_rows, sizeof(int64_t)) : !A->row_names);
    PROMISED(A->format == DIO_BITMAP ? holds(A->present, dio_place_count(A), 1) : !A->present);
    PROMISED(holds(A->values, A->iso ? 1 : dio_slot_count(A), A->type->size));
    PROMISED(!A->iso || dio_buffer_data(A->values, DIO_HOST));
}

/* Returns how many rows have entries. */
static int64_t check_rows(const dio_view *A)
{
    int64_t filled = 0;
    PROMISED(A->offsets[0] == 0 && A->offsets[A->stored_rows] == A->entry_count);
    for (int64_t k = 0; k < A->stored_rows; k++) {
        const int64_t begin = A->offsets[k], end = A->offsets[k + 1];
        PROMISED(begin <= end && end <= A->entry_count);
        PROMISED(dio_row_name(A, k) > (k ? dio_row_name(A, k - 1) : -1));
        PROMISED(dio_row_name(A, k) < A->row_count);
        for (int64_t p = begin; p < end; p++)
            PROMISED(dio_column_at(A, p) > (p > begin ? dio_column_at(A, p - 1) : -1));
        PROMISED(begin == end || dio_column_at(A, end - 1) < A->column_count);
        filled += begin < end;
    }
    return filled;
}

int64_t filled_rows_of(const dio_matrix *A)
{
    dio_view view;
    const int64_t filled = open_view(&view, A, false) ? check_rows(&view) : -1;
    close_view(&view);
    return filled;
}

void check_storage(const dio_matrix *A)
{
    check_header(A);
    PROMISED(A->entry_count >= 0 && A->entry_count <= dio_place_count(A));
    if (!dio_is_dense(A)) {
        const int64_t filled = filled_rows_of(A);
        PROMISED(filled < 0 || A->filled_rows < 0 || A->filled_rows == filled);
        return;
    }
    bool whole = true;
    uint8_t *present = copy_of(A->present, &whole);
    int64_t count = 0;
    for (int64_t p = 0; present && whole && p < dio_place_count(A); p++) {
        PROMISED(present[p] <= 1);
        count += present[p];
    }
    PROMISED(!present || !whole || count == A->entry_count);
    free(present);
}

static bool admits(const dio_view *M, bool complemented, int64_t i, int64_t j)
{
    const int64_t position = dio_find(M, i, j);
    bool is_true = position >= 0;
    if (is_true && !M->iso)
        dio_cast(&is_true, &dio_types[DIO_BOOL], dio_value_at(M, position), M->type, 1);
    return is_true != complemented;
}

void check_admitted(const dio_matrix *T, dio_mask mask, const dio_matrix *names)
{
    if (!mask.matrix || dio_slot_count(T) > MOST_BYTES)
        return;
    dio_view view, M;
    bool whole = open_view(&view, T, false);
    whole &= open_view(&M, mask.matrix, true);
    int64_t *columns = copy_of(names ? names->row_names : NULL, &whole);
    const int64_t width = T->column_count;
    for (int64_t p = 0, k = 0; whole && p < dio_slot_count(T); p++) {
        while (view.offsets && view.offsets[k + 1] <= p)
            k++;
        const int64_t i = view.offsets ? dio_row_name(&view, k) : p / width;
        const int64_t j = view.offsets ? dio_column_at(&view, p) : p % width;
        if (!view.present || view.present[p])
            PROMISED(admits(&M, mask.complemented, i, columns ? columns[j] : j));
    }
    free(columns);
    close_view(&view);
    close_view(&M);
}

void check_list(const dio_list *list, int64_t dimension, bool rising)
{
    PROMISED(list->count > 0);
    PROMISED(!list->items || holds(list->items, list->count, list->wide ? 8 : 4));
    if (!list->items) {
        PROMISED((uint64_t)list->start < (uint64_t)dimension);
        PROMISED((uint64_t)dio_list_item(list, list->count - 1) < (uint64_t)dimension);
        PROMISED(!(rising || list->rising) || list->count == 1 || list->step > 0);
        return;
    }
    bool whole = true;
    void *items = copy_of(list->items, &whole);
    for (int64_t k = 0, before = -1; whole && k < list->count; k++) {
        const int64_t item = dio_index_load(items, list->wide, k);
        PROMISED(item >= 0 && item < dimension);
        PROMISED(!(rising || list->rising) || item > before);
        before = item;
    }
    free(items);
}
