/* Reading and writing single entries. */
#include "plan/route.h"
#include "record/check.h"
#include "run/steps/steps.h"

/* A position in the stored matrix. */
typedef struct {
    int64_t i, j;
} spot;

static inline GrB_Info locate(spot *at, dio_object *A, GrB_Index i, GrB_Index j)
{
    const GrB_Index rows = (GrB_Index)dio_object_rows(A),
                    columns = (GrB_Index)dio_object_columns(A);
    if (i >= rows || j >= columns)
        return DIO_FAIL(
            GrB_INVALID_INDEX, "the %s index %" PRIu64 " is out of range: there are %" PRIu64,
            i >= rows ? "row" : "column", i >= rows ? i : j, i >= rows ? rows : columns);
    *at = A->by_column ? (spot){(int64_t)j, (int64_t)i} : (spot){(int64_t)i, (int64_t)j};
    return A->client_indices && !A->stored.indices ? dio_finish(A) : GrB_SUCCESS;
}

static bool is_on_host(const dio_matrix *A)
{
    return !dio_device || dio_matrix_is_on(A, DIO_HOST);
}

/* An array that A's format has, and that is on the host. */
static inline void *host_array(const dio_buffer *buffer)
{
    DIO_INVARIANT(buffer);
    void *data = dio_buffer_data(buffer, DIO_HOST);
    DIO_INVARIANT(data);
    return data;
}

/* For a matrix whose structure is on the host. A whole view would cost more than the search. */
DIO_INLINE int64_t find(const dio_matrix *A, spot at)
{
    if (A->entry_count == 0)
        return -1;
    dio_view view = {.format = A->format, .iso = A->iso, .column_count = A->column_count};
    if (A->format == DIO_FULL || A->format == DIO_BITMAP) {
        view.present = A->format == DIO_FULL ? NULL : host_array(A->present);
        return dio_find(&view, at.i, at.j);
    }
    view.wide = dio_needs_wide_indices(A->column_count);
    view.stored_rows = A->stored_rows;
    view.row_names = A->format == DIO_HYPERSPARSE ? host_array(A->row_names) : NULL;
    view.offsets = host_array(A->offsets);
    view.indices = host_array(A->indices);
    view.values = host_array(A->values);
    view.value_size = A->type->size;
    return dio_find(&view, at.i, at.j);
}

/* Reads from a dense matrix of a built-in type without downloading it. */
static GrB_Info peek(void *value, const dio_type *type, const dio_matrix *A, spot at)
{
    const size_t place = (size_t)(at.i * A->column_count + at.j), size = A->type->size;
    uint8_t present = 1;
    GxB_FC64_t held;
    if (A->present)
        DIO_CHECK(dio_buffer_peek(&present, A->present, place, 1));
    if (present && value) {
        DIO_CHECK(dio_buffer_peek(&held, A->values, A->iso ? 0 : place * size, size));
        dio_cast(value, type, &held, A->type, 1);
    }
    return present ? GrB_SUCCESS : GrB_NO_VALUE;
}

/* The stored entry's value, or null, in a matrix that is on the host. */
DIO_INLINE const void *stored_value(const dio_matrix *A, spot at)
{
    const int64_t position = find(A, at);
    if (position < 0)
        return NULL;
    return (const char *)host_array(A->values) + (A->iso ? 0 : (size_t)position * A->type->size);
}

/* The same, unless the log overrides it. The log has been indexed. */
static const void *look_up(dio_object *A, spot at)
{
    const int64_t record = A->pending.count ? dio_pending_find(&A->pending, at.i, at.j) : -1;
    if (record < 0)
        return stored_value(&A->stored, at);
    const size_t size = A->stored.type->size;
    return A->pending.removed[record] ? NULL : A->pending.values + (size_t)record * size;
}

DIO_INLINE GrB_Info deliver(void *value, const dio_type *type, dio_value found)
{
    if (found.bytes && value)
        dio_cast_value(value, type, found);
    return found.bytes ? GrB_SUCCESS : GrB_NO_VALUE;
}

static GrB_Info read_entry(void *value, const dio_type *type, dio_object *A, spot at)
{
    const dio_matrix *stored = &A->stored;
    if (!is_on_host(stored)) {
        if (dio_is_dense(stored) && stored->type->code != DIO_USER_TYPE && A->pending.count == 0)
            return peek(value, type, stored, at);
        DIO_CHECK(dio_view_read(&(dio_view){0}, stored, DIO_HOST));
    }
    return deliver(value, type, (dio_value){stored->type, look_up(A, at)});
}

/* Apart, so that the common case saves no registers for its calls. */
__attribute__((noinline)) static GrB_Info get_any_element(void *value, const dio_type *type,
                                                          dio_object *A, GrB_Index i, GrB_Index j)
{
    spot at;
    DIO_CHECK(locate(&at, A, i, j));
    const dio_type *own = A->stored.type;
    if (value && !(type ? dio_castable(type, own) : own->code == DIO_USER_TYPE))
        return DIO_FAIL(GrB_DOMAIN_MISMATCH, "an entry of type %s cannot be read as %s",
                        dio_type_name(own), type ? dio_type_name(type) : "a user type");
    if (A->pending.count == 0)
        return read_entry(value, type ? type : own, A, at);

    dio_lock(&A->lock);
    GrB_Info info = dio_pending_index(&A->pending, 0);
    if (info == GrB_SUCCESS)
        info = read_entry(value, type ? type : own, A, at);
    dio_unlock(&A->lock);
    return info;
}

GrB_Info dio_get_element(void *value, const dio_type *type, dio_object *A, GrB_Index i, GrB_Index j)
{
    const dio_matrix *stored = &A->stored;
    DIO_INVARIANT(stored->type);
    const GrB_Index row = A->by_column ? j : i, column = A->by_column ? i : j;
    if (row >= (GrB_Index)stored->row_count || column >= (GrB_Index)stored->column_count ||
        type != stored->type || !dio_object_is_finished(A) || dio_device)
        return get_any_element(value, type, A, i, j);
    const spot at = {(int64_t)row, (int64_t)column};
    return deliver(value, type, (dio_value){type, stored_value(stored, at)});
}

GrB_Info dio_bound_log(dio_object *C)
{
    enum { LONG_LOG = 1 << 22 };
    const int64_t count = C->pending.count;
    return count >= LONG_LOG && count / 4 >= C->stored.entry_count ? dio_finish(C) : GrB_SUCCESS;
}

/* Logs a write, or a removal if `value` is null. */
static GrB_Info log_write(dio_object *C, spot at, const dio_value *value, bool shadows)
{
    const dio_type *type = C->stored.type;
    if (C->pending.count == C->pending.capacity) {
        const int64_t before = C->pending.count;
        DIO_CHECK(dio_bound_log(C));
        dio_expect_entries(before);
        shadows |= C->pending.count != before;
        DIO_CHECK(dio_pending_reserve(&C->pending, 1, type->size));
    }
    void *slot = dio_pending_append(&C->pending, at.i, at.j, !value, type->size);
    if (value)
        dio_cast_value(slot, type, *value);
    C->pending.shadows |= shadows;
    return GrB_SUCCESS;
}

/* Keeps an iso matrix so if `value` is its own, and expands it otherwise. */
static GrB_Info admit_to_iso(dio_matrix *A, dio_value value)
{
    if (A->entry_count == 0)
        return dio_matrix_make_iso(A, value);
    GxB_FC64_t held;
    if (value.type != A->type) {
        dio_cast(&held, A->type, value.bytes, value.type, 1);
        value.bytes = &held;
    }
    return dio_iso_value_is(A, value.bytes) ? GrB_SUCCESS : dio_step_expand(&dio_cpu_backend, A);
}

/* Writes at an entry of A, or at any place of a dense A. */
static GrB_Info write_in_place(dio_matrix *A, spot at, int64_t position, dio_value value)
{
    if (A->iso)
        DIO_CHECK(admit_to_iso(A, value));
    if (!A->iso)
        DIO_CHECK(dio_buffer_write(&A->values, DIO_HOST));
    const int64_t slot = dio_is_dense(A) ? at.i * A->column_count + at.j : position;
    if (position < 0) {
        DIO_CHECK(dio_buffer_write(&A->present, DIO_HOST));
        ((uint8_t *)dio_buffer_data(A->present, DIO_HOST))[slot] = 1;
        A->entry_count++;
    }
    if (!A->iso) {
        char *values = dio_buffer_data(A->values, DIO_HOST);
        dio_cast_value(values + (size_t)slot * A->type->size, A->type, value);
    }
    return GrB_SUCCESS;
}

/* Makes a 1-by-1 object iso and full. One that already is keeps its buffer. */
static GrB_Info write_scalar(dio_object *C, dio_value value)
{
    dio_matrix *stored = &C->stored;
    if (dio_is_constant(stored) && C->pending.count == 0) {
        DIO_CHECK(dio_buffer_write(&stored->values, DIO_HOST));
        dio_cast_value(dio_buffer_data(stored->values, DIO_HOST), stored->type, value);
        return GrB_SUCCESS;
    }
    dio_matrix T = dio_matrix_shape(stored->type, 1, 1);
    DIO_CHECK(dio_matrix_make_constant(&T, value));
    dio_object_replace(C, &T, C->by_column);
    return GrB_SUCCESS;
}

GrB_Info dio_set_element(dio_object *C, dio_value value, GrB_Index i, GrB_Index j)
{
    spot at;
    DIO_CHECK(dio_require_writable(C));
    DIO_CHECK(locate(&at, C, i, j));
    dio_matrix *stored = &C->stored;
    if (value.type != stored->type) {
        DIO_CHECK(dio_check_cast(value.type, "the value", stored->type, "the output"));
        value.type = value.type ? value.type : stored->type;
    }
    dio_forget_transpose(C);
    if (stored->row_count == 1 && stored->column_count == 1 && C->allowed_formats & DIO_FULL)
        return write_scalar(C, value);
    if (C->pending.shadows || !is_on_host(stored))
        return log_write(C, at, &value, true);
    const int64_t position = find(stored, at);
    if (position >= 0 || dio_is_dense(stored))
        return write_in_place(stored, at, position, value);
    return log_write(C, at, &value, false);
}

GrB_Info dio_remove_element(dio_object *C, GrB_Index i, GrB_Index j)
{
    spot at;
    DIO_CHECK(dio_require_writable(C));
    DIO_CHECK(locate(&at, C, i, j));
    dio_matrix *stored = &C->stored;
    dio_forget_transpose(C);
    if (C->pending.shadows || !is_on_host(stored))
        return log_write(C, at, NULL, true);
    const bool is_stored = find(stored, at) >= 0;
    if (!is_stored && C->pending.count == 0)
        return GrB_SUCCESS;
    if (!dio_is_dense(stored))
        return log_write(C, at, NULL, is_stored);

    DIO_CHECK(dio_step_convert(&dio_cpu_backend, stored, DIO_BITMAP));
    DIO_CHECK(dio_buffer_write(&stored->present, DIO_HOST));
    ((uint8_t *)dio_buffer_data(stored->present, DIO_HOST))[at.i * stored->column_count + at.j] = 0;
    stored->entry_count--;
    return GrB_SUCCESS;
}
