/* Giving an object's content to a client as arrays. */
#include "access/arrays.h"

#include "record/operations.h"

/* The buffers are T's own, not shares. */
static dio_arrays arrays_of(const dio_matrix *T, bool by_column)
{
    dio_arrays arrays = {.shape = *T,
                         .by_column = by_column,
                         .buffers = {T->offsets, T->row_names, T->present, T->indices, T->values},
                         .narrow[DIO_INDEX_ARRAY] = !dio_needs_wide_indices(T->column_count)};
    dio_matrix *shape = &arrays.shape;
    shape->offsets = shape->row_names = shape->present = shape->indices = shape->values = NULL;
    return arrays;
}

/* Whether A holds packed arrays that can go back as they came. */
static bool is_still_packed(const dio_object *A, dio_acceptance accepted)
{
    return A->client_indices && !A->stored.indices && A->pending.count == 0 &&
           (A->stored.format & accepted.formats) && A->by_column == accepted.by_column &&
           (accepted.iso || !A->stored.iso) && (accepted.jumbled || !A->jumbled);
}

GrB_Info dio_export_arrays(dio_arrays *arrays, dio_object *A, dio_acceptance accepted)
{
    dio_lock(&A->lock);
    const bool packed = is_still_packed(A, accepted);
    const bool jumbled = packed && A->jumbled;
    dio_matrix T = packed ? dio_matrix_share(&A->stored) : (dio_matrix){0};
    dio_buffer *wide = packed ? dio_buffer_share(A->client_indices) : NULL;
    dio_unlock(&A->lock);

    if (!packed)
        DIO_CHECK(dio_stored_as(&T, A, accepted.formats, accepted.by_column, !accepted.iso));
    dio_arrays result = arrays_of(&T, accepted.by_column);
    result.jumbled = jumbled;

    if (T.indices && !accepted.narrow_indices) {
        /* The client's own array comes back if it is still right, and with it its capacity. */
        dio_lock(&A->lock);
        wide = T.indices == A->stored.indices ? dio_buffer_share(A->client_indices) : NULL;
        dio_unlock(&A->lock);
        const GrB_Info info =
            wide ? GrB_SUCCESS : dio_array_in_width(&wide, &result, DIO_INDEX_ARRAY, false);
        if (info != GrB_SUCCESS) {
            dio_matrix_release(&T);
            return info;
        }
    }
    if (wide) {
        dio_buffer_release(T.indices);
        result.buffers[DIO_INDEX_ARRAY] = wide;
        result.narrow[DIO_INDEX_ARRAY] = false;
    }
    *arrays = result;
    return GrB_SUCCESS;
}

GrB_Info dio_remove_arrays(dio_arrays *arrays, dio_object *A, dio_acceptance accepted)
{
    GrB_Info info = GrB_SUCCESS;
    dio_arrays result = {0};
    dio_matrix empty = {0};

    DIO_TRY(dio_export_arrays(&result, A, accepted));
    DIO_TRY(dio_arrays_read(&result));
    empty = dio_matrix_shape(result.shape.type, result.shape.row_count, result.shape.column_count);
    DIO_TRY(dio_matrix_make_empty(&empty));

    const bool widened = result.buffers[DIO_INDEX_ARRAY] && !accepted.narrow_indices &&
                         A->by_column == accepted.by_column &&
                         !dio_needs_wide_indices(A->stored.column_count);
    dio_buffer *former = widened ? dio_buffer_share(A->stored.indices) : NULL;

    /* Only once A has let go are the buffers unshared, so that isolating them copies nothing. */
    dio_object_replace(A, &empty, accepted.by_column);
    A->former_indices = former;
    for (int array = 0; array < DIO_ARRAY_COUNT && info == GrB_SUCCESS; array++)
        info = dio_buffer_isolate(&result.buffers[array]);
    if (info != GrB_SUCCESS) {
        /* Whole 64-bit arrays on the host go back without an allocation. */
        (void)dio_import_arrays(A, &result, true);
        goto cleanup;
    }
    *arrays = result;
    result = (dio_arrays){0};

cleanup:
    dio_matrix_release(&empty);
    dio_arrays_release(&result);
    return info;
}

GrB_Info dio_widen_indices(dio_object *A)
{
    DIO_CHECK(dio_finish(A));
    GrB_Info info = GrB_SUCCESS;
    dio_lock(&A->lock);
    if (!A->client_indices) {
        const dio_arrays arrays = arrays_of(&A->stored, A->by_column);
        info = dio_array_in_width(&A->client_indices, &arrays, DIO_INDEX_ARRAY, false);
    }
    if (info == GrB_SUCCESS)
        info = dio_buffer_read(A->client_indices, DIO_HOST);
    dio_unlock(&A->lock);
    return info;
}
