/* Index lists. */
#include "run/steps/indices.h"

#include "run/steps/arrays.h"

enum { SHORT_LIST = 32 };

static GrB_Info load_vector(dio_list *list, const dio_backend *backend, const dio_indices *indices)
{
    const dio_matrix *vector = &indices->vector->stored;
    const bool positions = indices->kind == DIO_VECTOR_INDICES;
    if (vector->entry_count == 0 || (positions && vector->format == DIO_FULL)) {
        *list = dio_range(0, vector->entry_count);
        return GrB_SUCCESS;
    }
    if (!positions && vector->type->code == DIO_USER_TYPE)
        return DIO_FAIL(GrB_DOMAIN_MISMATCH, "a list of indices has the user type %s",
                        dio_type_name(vector->type));

    GrB_Info info = GrB_SUCCESS;
    dio_matrix row = dio_matrix_share(vector);
    const dio_type_code code = vector->type->code;
    if (positions) {
        DIO_TRY(dio_step_positions(backend, &row, !indices->vector->by_column));
    } else {
        if (code != DIO_INT32 && code != DIO_UINT64)
            DIO_TRY(dio_step_cast(backend, &row, &dio_types[DIO_INT64]));
        DIO_TRY(dio_step_values(backend, &row));
    }
    DIO_TRY(dio_list_of_array(list, backend, &row));
    list->rising = positions;
cleanup:
    dio_matrix_release(&row);
    return info;
}

/* Sends a long list to the device in 32 bits, which halves what crosses the bus and lets the device
 * check it. False if it may be a range, or has an item that does not fit. */
static bool send_narrowed(dio_list *list, const GrB_Index *array, int64_t count, int64_t dimension)
{
    if (count < DIO_DIRECT_BYTES / (int64_t)sizeof(int32_t) || dio_needs_wide_indices(dimension) ||
        array[count - 1] - array[0] == (GrB_Index)count - 1)
        return false;
    dio_narrowing narrowing = dio_checked_narrowing();
    *list = (dio_list){.count = count};
    if (dio_buffer_copy_in(&list->items, DIO_DEVICE, array, count, &narrowing.conversion) ==
            GrB_SUCCESS &&
        narrowing.overflowed)
        dio_list_release(list);
    return list->items;
}

GrB_Info dio_list_load(dio_list *list, const dio_backend *backend, const dio_indices *indices,
                       int64_t dimension)
{
    const int64_t count = dio_indices_count(indices, dimension);
    if (indices->vector)
        return load_vector(list, backend, indices);
    if (indices->kind == DIO_ALL_INDICES || count == 0) {
        *list = dio_range(0, count);
    } else if (indices->kind == DIO_RANGED_INDICES) {
        const int64_t step = count == 1 ? 1 : indices->step;
        *list =
            (dio_list){.count = count, .start = indices->start, .step = step, .rising = step > 0};
    } else if (backend->side == DIO_HOST ||
               !send_narrowed(list, indices->array, count, dimension)) {
        *list = (dio_list){.count = count, .wide = true};
        return dio_buffer_borrow(&list->items, DIO_HOST, indices->array,
                                 (size_t)count * sizeof(GrB_Index), NULL, NULL);
    }
    return GrB_SUCCESS;
}

static GrB_Info out_of_bounds(const char *role, int64_t k, int64_t item, int64_t dimension)
{
    return DIO_FAIL(GrB_INDEX_OUT_OF_BOUNDS,
                    "%s[%" PRId64 "] is %" PRIu64 ", but the dimension is %" PRId64, role, k,
                    (uint64_t)item, dimension);
}

GrB_Info dio_list_check(dio_list *list, int64_t dimension, const char *role)
{
    if (list->count == 0)
        return GrB_SUCCESS;
    const int64_t last = list->count - 1;
    if (!list->items) {
        if ((uint64_t)list->start >= (uint64_t)dimension)
            return out_of_bounds(role, 0, list->start, dimension);
        if ((uint64_t)dio_list_item(list, last) >= (uint64_t)dimension)
            return out_of_bounds(role, last, dio_list_item(list, last), dimension);
        return GrB_SUCCESS;
    }

    dio_list_faults faults;
    DIO_CHECK(dio_cpu_backend.inspect(&dio_cpu_backend, &faults, list, dimension));
    for (int64_t k = 0; faults.outside && k <= last; k++)
        if ((uint64_t)dio_list_item(list, k) >= (uint64_t)dimension)
            return out_of_bounds(role, k, dio_list_item(list, k), dimension);
    list->rising = !faults.unordered;
    const int64_t start = dio_list_item(list, 0);
    if (list->rising && dio_list_item(list, last) == start + last) {
        dio_list_release(list);
        *list = dio_range(start, last + 1);
    }
    return GrB_SUCCESS;
}

GrB_Info dio_list_load_checked(dio_list *list, const dio_backend *backend,
                               const dio_indices *indices, int64_t dimension, const char *role)
{
    DIO_CHECK(dio_list_load(list, backend, indices, dimension));
    if (backend->side == DIO_DEVICE && dio_buffer_data(list->items, DIO_DEVICE)) {
        dio_list_faults faults;
        DIO_CHECK(backend->inspect(backend, &faults, list, dimension));
        list->rising = !faults.unordered;
        if (!faults.outside)
            return GrB_SUCCESS;
    }
    return dio_list_check(list, dimension, role);
}

/* dio_list_sort by insertion, for a list that is on the host. */
static GrB_Info sort_short_list(dio_list *list, dio_list *picks, int64_t dimension)
{
    int64_t items[SHORT_LIST], positions[SHORT_LIST], count = 0;
    for (int64_t k = 0; k < list->count; k++) {
        const int64_t item = dio_list_item(list, k),
                      place = dio_lower_bound(items, true, 0, count, item);
        if (place == count || items[place] != item) {
            for (int64_t n = count++; n > place; n--) {
                items[n] = items[n - 1];
                positions[n] = positions[n - 1];
            }
        }
        items[place] = item;
        positions[place] = k;
    }
    const bool wide = dio_needs_wide_indices(dimension);
    dio_conversion conversion = dio_integer_conversion(!wide, false);
    dio_list sorted = {.count = count, .wide = wide, .rising = true};
    *picks = (dio_list){.count = count, .wide = true};
    DIO_CHECK(dio_buffer_from(&picks->items, positions, count, sizeof *positions));
    DIO_CHECK(dio_buffer_copy_in(&sorted.items, DIO_HOST, items, count, &conversion));
    dio_list_release(list);
    *list = sorted;
    return GrB_SUCCESS;
}

GrB_Info dio_list_sort(dio_list *list, dio_list *picks, const dio_backend *backend,
                       int64_t dimension)
{
    const int64_t count = list->count;
    if (list->rising) {
        *picks = dio_range(0, count);
        return GrB_SUCCESS;
    }
    if (!list->items) {
        const int64_t step = -list->step;
        *picks = (dio_list){.count = step ? count : 1, .start = count - 1, .step = step ? -1 : 1};
        *list = (dio_list){.count = picks->count,
                           .start = dio_list_item(list, count - 1),
                           .step = dio_max(step, 1),
                           .rising = true};
        return GrB_SUCCESS;
    }
    if (count <= SHORT_LIST && backend->side == DIO_HOST && dio_buffer_data(list->items, DIO_HOST))
        return sort_short_list(list, picks, dimension);

    /* The vector that has k at list[k] holds both answers: its indices and its values. */
    GrB_Info info = GrB_SUCCESS;
    const dio_list row_zero = {.count = count};
    const dio_function last = {.op = dio_built_in(DIO_SECOND, &dio_types[DIO_INT64])};
    dio_matrix T = {0};
    DIO_TRY(dio_step_count(backend, &T, count));
    DIO_TRY(dio_step_build(backend, &T, 1, dimension, &row_zero, list, last));
    *picks = (dio_list){.count = T.entry_count, .items = dio_buffer_share(T.values), .wide = true};
    dio_list_release(list);
    *list = (dio_list){.count = T.entry_count,
                       .items = dio_buffer_share(T.indices),
                       .wide = dio_needs_wide_indices(dimension),
                       .rising = true};
cleanup:
    dio_matrix_release(&T);
    return info;
}
