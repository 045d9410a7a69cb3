/* Writing a few entries to a large matrix by way of its log. */
#include "run/write_back.h"

/* C's value at (i, j), or null. Its log has been indexed. */
static const void *value_at(dio_object *C, const dio_view *stored, int64_t i, int64_t j)
{
    const int64_t record = dio_pending_find(&C->pending, i, j);
    if (record >= 0)
        return C->pending.removed[record] ? NULL
                                          : C->pending.values + (size_t)record * stored->value_size;
    const int64_t position = stored->entry_count > 0 ? dio_find(stored, i, j) : -1;
    return position < 0 ? NULL : dio_value_at(stored, position);
}

/* The values to log, in the order of T's entries, which lie at different places. */
static GrB_Info accumulate_entries(char *values, dio_object *C, const dio_view *T,
                                   const dio_operator *accumulator)
{
    const dio_type *type = C->stored.type;
    dio_view stored = {0};
    if (accumulator) {
        DIO_CHECK(dio_view_read(&stored, &C->stored, DIO_HOST));
        DIO_CHECK(dio_pending_index(&C->pending, 0));
    }
    for (int64_t k = 0; k < T->stored_rows; k++) {
        for (int64_t p = T->offsets[k]; p < T->offsets[k + 1]; p++) {
            const int64_t i = dio_row_name(T, k), j = dio_column_at(T, p);
            const dio_value old = {type, accumulator ? value_at(C, &stored, i, j) : NULL};
            const dio_value fresh = {T->type, dio_value_at(T, p)};
            char *value = values + (size_t)p * type->size;
            if (old.bytes)
                dio_function_once((dio_function){.op = accumulator}, value, type, old, fresh, i, j);
            else
                dio_cast(value, type, fresh.bytes, fresh.type, 1);
        }
    }
    return GrB_SUCCESS;
}

GrB_Info dio_write_to_log(const dio_backend *backend, dio_object *C, dio_matrix *T,
                          const dio_operator *accumulator)
{
    dio_pending *log = &C->pending;
    const size_t size = C->stored.type->size;
    dio_view view;
    if (T->entry_count == 0)
        return GrB_SUCCESS;
    DIO_CHECK(dio_step_compress(backend, T));
    DIO_CHECK(dio_view_read(&view, T, DIO_HOST));
    DIO_CHECK(dio_pending_reserve(log, T->entry_count, size));
    /* The values go where their records will be, which count only once they are appended. */
    DIO_CHECK(accumulate_entries(log->values + (size_t)log->count * size, C, &view, accumulator));
    for (int64_t k = 0; k < view.stored_rows; k++)
        for (int64_t p = view.offsets[k]; p < view.offsets[k + 1]; p++)
            dio_pending_append(log, dio_row_name(&view, k), dio_column_at(&view, p), false, size);
    log->shadows = true;
    dio_forget_transpose(C);
    return GrB_SUCCESS;
}
