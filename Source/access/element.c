/* Reading and writing single entries. */
#include "core/memory.h"
#include "plan/cut.h"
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
    return A->client_indices && !A->stored.indices ? dio_finish(A) : dio_settle(A);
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
    if (view.row_names) { /* row i is stored no later than i-th, and earlier only by empty rows */
        const int64_t first = dio_max(at.i - (A->row_count - A->stored_rows), 0);
        view.stored_rows = dio_min(A->stored_rows, at.i + 1) - first;
        view.row_names += first;
        view.offsets += first;
    }
    view.indices = host_array(A->indices);
    view.values = host_array(A->values);
    view.value_size = A->type->size;
    return dio_find(&view, at.i, at.j);
}

/* The first position in [begin, end) of a rising array on either side whose item is `item`, or -1.
 */
static GrB_Info peek_search(int64_t *position, dio_buffer *items, size_t size, int64_t begin,
                            int64_t end, int64_t item)
{
    enum { PIECE = 256 };
    int64_t piece[PIECE] = {0};
    const bool wide = size == sizeof(int64_t);
    while (end - begin > PIECE) {
        const int64_t middle = begin + (end - begin) / 2;
        DIO_CHECK(dio_buffer_peek(piece, items, (size_t)middle * size, size));
        *(dio_index_load(piece, wide, 0) <= item ? &begin : &end) = middle;
    }
    if (begin < end)
        DIO_CHECK(
            dio_buffer_peek(piece, items, (size_t)begin * size, (size_t)(end - begin) * size));
    const int64_t k = dio_lower_bound(piece, wide, 0, end - begin, item);
    *position = k < end - begin && dio_index_load(piece, wide, k) == item ? begin + k : -1;
    return GrB_SUCCESS;
}

/* As `find`, without downloading the matrix. */
static GrB_Info peek_position(int64_t *position, const dio_matrix *A, spot at)
{
    if (dio_is_dense(A)) {
        uint8_t present = 1;
        *position = at.i * A->column_count + at.j;
        if (A->present)
            DIO_CHECK(dio_buffer_peek(&present, A->present, (size_t)*position, 1));
        *position = present ? *position : -1;
        return GrB_SUCCESS;
    }
    int64_t k = at.i, row[2] = {0};
    if (A->row_names)
        DIO_CHECK(peek_search(&k, A->row_names, sizeof k, 0, A->stored_rows, at.i));
    if (k >= 0)
        DIO_CHECK(dio_buffer_peek(row, A->offsets, (size_t)k * sizeof k, sizeof row));
    return peek_search(position, A->indices, dio_index_size(A), row[0], row[1], at.j);
}

/* Reads from a matrix of a built-in type that is not on the host. */
static GrB_Info peek(void *value, const dio_type *type, const dio_matrix *A, spot at)
{
    const size_t size = A->type->size;
    int64_t position;
    GxB_FC64_t held;
    DIO_CHECK(peek_position(&position, A, at));
    if (position >= 0 && value) {
        DIO_CHECK(dio_buffer_peek(&held, A->values, A->iso ? 0 : (size_t)position * size, size));
        dio_cast(value, type, &held, A->type, 1);
    }
    return position >= 0 ? GrB_SUCCESS : GrB_NO_VALUE;
}

/* The stored entry's value, or null, in a matrix that is on the host. */
DIO_INLINE const void *stored_value(const dio_matrix *A, spot at)
{
    const int64_t position = find(A, at);
    if (position < 0)
        return NULL;
    return (const char *)host_array(A->values) + (A->iso ? 0 : (size_t)position * A->type->size);
}

DIO_INLINE GrB_Info deliver(void *value, const dio_type *type, dio_value found)
{
    if (found.bytes && value)
        dio_cast_value(value, type, found);
    return found.bytes ? GrB_SUCCESS : GrB_NO_VALUE;
}

/* Any log has been indexed. */
static GrB_Info read_entry(void *value, const dio_type *type, const dio_object *A, spot at)
{
    const dio_matrix *stored = &A->stored;
    const dio_pending *log = &A->pending;
    const int64_t record = log->count > 0 ? dio_pending_find(log, at.i, at.j) : -1;
    if (record >= 0) {
        const char *logged = log->values + (size_t)record * stored->type->size;
        return deliver(value, type,
                       (dio_value){stored->type, log->removed[record] ? NULL : logged});
    }
    if (!is_on_host(stored)) {
        if (stored->type->code != DIO_USER_TYPE)
            return peek(value, type, stored, at);
        DIO_CHECK(dio_view_read(&(dio_view){0}, stored, DIO_HOST));
    }
    return deliver(value, type, (dio_value){stored->type, stored_value(stored, at)});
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
    GrB_Info info = A->pending.count > 0 ? dio_pending_index(&A->pending, own->size) : GrB_SUCCESS;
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

GrB_Info dio_count_entries(int64_t *count, dio_object *A)
{
    DIO_CHECK(dio_settle(A));
    if (A->pending.count > 0) {
        dio_lock(&A->lock);
        const dio_matrix pattern = dio_matrix_pattern(&A->stored);
        const bool looks = A->pending.count > 0 && dio_is_worth_cutting(A, 0) &&
                           dio_looking_pays(A, 0) && is_on_host(&pattern) &&
                           dio_pending_index(&A->pending, A->stored.type->size) == GrB_SUCCESS;
        if (looks) {
            const dio_view view = dio_view_of(&pattern, DIO_HOST);
            *count = view.entry_count + dio_pending_gain(&A->pending, &view);
        }
        dio_unlock(&A->lock);
        if (looks)
            return GrB_SUCCESS;
        DIO_CHECK(dio_finish(A));
    }
    *count = A->stored.entry_count;
    return GrB_SUCCESS;
}

/* A log of new entries may outgrow the matrix, which loads it in a few merges. One that overwrites
 * or removes stays a fraction of it. Under an iterator it only loses its overridden records. */
GrB_Info dio_bound_log(dio_object *C)
{
    enum { SHORT_LOG = 1 << 10, SHORT_LOAD = 1 << 16 };
    const int64_t count = C->pending.count, held = C->stored.entry_count;
    const bool is_long = C->pending.shadows ? count >= SHORT_LOG + held / 8
                                            : count >= SHORT_LOAD && count / 4 >= held;
    if (count >= DIO_MOST_RECORDS / 4 || (is_long && !C->iterated))
        return dio_finish(C);
    return is_long ? dio_pending_index(&C->pending, C->stored.type->size) : GrB_SUCCESS;
}

/* Logs a write, or a removal if `value` is null. */
static GrB_Info log_write(dio_object *C, spot at, const dio_value *value, bool shadows)
{
    const dio_type *type = C->stored.type;
    if (C->pending.count == C->pending.capacity) {
        const bool had_records = C->pending.count > 0;
        DIO_CHECK(dio_bound_log(C));
        dio_expect_entries(C->stored.entry_count + C->pending.count);
        if (had_records && C->pending.count == 0) /* they are stored now */
            shadows =
                dio_is_dense(&C->stored) || !is_on_host(&C->stored) || find(&C->stored, at) >= 0;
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

static bool is_large_on_device(const dio_buffer *buffer)
{
    return dio_buffer_data(buffer, DIO_DEVICE) && buffer->bytes >= DIO_DIRECT_BYTES;
}

/* Whether a write goes to the log with no look at the storage. Writing an array on the host would
 * drop its copy on the device, which would then have to be sent again. */
static bool must_log(const dio_object *C)
{
    const dio_matrix *A = &C->stored;
    return C->pending.shadows ||
           (dio_device &&
            (!dio_matrix_is_on(A, DIO_HOST) || is_large_on_device(A->values) ||
             is_large_on_device(A->present) || (A->iso && is_large_on_device(A->indices))));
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
    if (must_log(C))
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
    if (must_log(C))
        return log_write(C, at, NULL, true);
    const bool is_stored = find(stored, at) >= 0;
    if (!is_stored && C->pending.count == 0)
        return GrB_SUCCESS;
    /* A large full matrix would need a bitmap, and lose it again if the entry came back. */
    if (!dio_is_dense(stored) || (!stored->present && !stored->iso && dio_is_worth_cutting(C, 0)))
        return log_write(C, at, NULL, is_stored);

    DIO_CHECK(dio_step_convert(&dio_cpu_backend, stored, DIO_BITMAP));
    DIO_CHECK(dio_buffer_write(&stored->present, DIO_HOST));
    ((uint8_t *)dio_buffer_data(stored->present, DIO_HOST))[at.i * stored->column_count + at.j] = 0;
    stored->entry_count--;
    return GrB_SUCCESS;
}

GrB_Info dio_update_element(dio_object *C, const dio_operator *accumulator, dio_value value,
                            GrB_Index i, GrB_Index j)
{
    if (!value.bytes)
        return accumulator ? GrB_SUCCESS : dio_remove_element(C, i, j);
    if (!accumulator)
        return dio_set_element(C, value, i, j);

    const dio_type *type = C->stored.type;
    dio_room rooms[2];
    void *old = dio_room_take(&rooms[0], type->size), *sum = dio_room_take(&rooms[1], type->size);
    GrB_Info info = old && sum ? dio_get_element(old, type, C, i, j) : GrB_OUT_OF_MEMORY;
    if (info == GrB_SUCCESS) {
        dio_function_once((dio_function){.op = accumulator}, sum, type, (dio_value){type, old},
                          value, (int64_t)i, (int64_t)j);
        value = (dio_value){type, sum};
    }
    if (info == GrB_SUCCESS || info == GrB_NO_VALUE)
        info = dio_set_element(C, value, i, j);
    dio_room_release(&rooms[0], old);
    dio_room_release(&rooms[1], sum);
    return info;
}
