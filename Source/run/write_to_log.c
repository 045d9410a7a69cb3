/* Writing a few entries of a large matrix: where they lie if that is possible, or else to its log.
 */
#include "run/write_back.h"

#include "core/memory.h"

static bool is_writable(const dio_buffer *buffer)
{
    return !buffer || (dio_buffer_is_exclusive(buffer) && !dio_buffer_data(buffer, DIO_DEVICE));
}

/* Writes a value, or a removal if it is null. The log has room. `stored` is null unless the
 * matrix is on the host and no record of the log lies on one of its entries. */
static void write_entry(dio_object *C, const dio_view *stored, int64_t i, int64_t j,
                        const void *value)
{
    dio_matrix *A = &C->stored;
    const size_t size = A->type->size;
    const int64_t position = stored && !C->pending.shadows ? dio_find(stored, i, j) : 0;
    const bool writable =
        stored && !C->pending.shadows && is_writable(A->present) &&
        (!value || (A->iso ? dio_iso_value_is(A, value) : is_writable(A->values)));
    if (writable && (A->present || (value && position >= 0))) {
        const int64_t slot = A->present ? i * A->column_count + j : position;
        if (A->present) {
            A->entry_count += (value != NULL) - stored->present[slot];
            stored->present[slot] = value != NULL;
        }
        if (value && !A->iso)
            dio_copy_value(dio_value_at(stored, slot), value, size);
        return;
    }
    void *room = dio_pending_append(&C->pending, i, j, !value, size);
    if (value)
        dio_copy_value(room, value, size);
    C->pending.shadows |= position >= 0 || dio_is_dense(A);
}

GrB_Info dio_write_changes(dio_object *C, dio_matrix *before, dio_matrix *after)
{
    dio_view old, fresh;
    DIO_CHECK(dio_step_compress(&dio_cpu_backend, before));
    DIO_CHECK(dio_step_compress(&dio_cpu_backend, after));
    DIO_CHECK(dio_view_read(&old, before, DIO_HOST));
    DIO_CHECK(dio_view_read(&fresh, after, DIO_HOST));
    DIO_CHECK(
        dio_pending_reserve(&C->pending, old.entry_count + fresh.entry_count, old.value_size));
    dio_forget_transpose(C);

    const dio_view view = dio_view_of(&C->stored, DIO_HOST);
    const dio_view *stored = !dio_device || dio_matrix_is_on(&C->stored, DIO_HOST) ? &view : NULL;
    for (int64_t k = 0; k < fresh.stored_rows; k++) {
        for (int64_t p = fresh.offsets[k]; p < fresh.offsets[k + 1]; p++) {
            const int64_t i = dio_row_name(&fresh, k), j = dio_column_at(&fresh, p);
            const int64_t q = dio_find(&old, i, j);
            const void *value = dio_value_at(&fresh, p);
            if (q < 0 || memcmp(dio_value_at(&old, q), value, old.value_size) != 0)
                write_entry(C, stored, i, j, value);
        }
    }
    for (int64_t k = 0; k < old.stored_rows; k++)
        for (int64_t p = old.offsets[k]; p < old.offsets[k + 1]; p++)
            if (dio_find(&fresh, dio_row_name(&old, k), dio_column_at(&old, p)) < 0)
                write_entry(C, stored, dio_row_name(&old, k), dio_column_at(&old, p), NULL);
    return GrB_SUCCESS;
}
