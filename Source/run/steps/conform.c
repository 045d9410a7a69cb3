/* Giving an object's storage the format that its settings choose. */
#include "run/write_back.h"

/* Up to this many rows, counting the filled ones costs the GPU no more than a launch. */
enum { CHEAPLY_COUNTED_ROWS = 1 << 16 };

static GrB_Info count_filled_rows(const dio_backend *backend, dio_matrix *A)
{
    if (A->entry_count == 0 || A->row_count == 1)
        A->filled_rows = A->entry_count > 0;
    else if (A->filled_rows < 0)
        return backend->count_rows(backend, &A->filled_rows, A);
    return GrB_SUCCESS;
}

GrB_Info dio_step_conform(const dio_backend *backend, dio_matrix *A, const dio_object *object)
{
    dio_format format = dio_chosen_format(object, A, dio_is_dense(A) ? -1 : A->filled_rows);
    if (!format) {
        DIO_CHECK(dio_step_compress(backend, A));
        /* A large matrix with entries enough to fill its rows is not worth a wait for the device.
         */
        const int64_t most = dio_min(A->entry_count, A->stored_rows);
        if (backend->side == DIO_DEVICE && A->format == DIO_SPARSE &&
            A->row_count > CHEAPLY_COUNTED_ROWS && dio_chosen_format(object, A, most) == DIO_SPARSE)
            return GrB_SUCCESS;
        DIO_CHECK(count_filled_rows(backend, A));
        format = dio_chosen_format(object, A, A->filled_rows);
    }
    return dio_step_convert(backend, A, format);
}

GrB_Info dio_object_written(const dio_backend *backend, dio_object *C)
{
    dio_object_touch(C);
    DIO_CHECK(dio_matrix_copy_views(&C->stored));
    const GrB_Info info = dio_step_conform(backend, &C->stored, C);
    return info == GrB_PANIC ? info : GrB_SUCCESS;
}

GrB_Info dio_object_take(const dio_backend *backend, dio_object *C, dio_matrix *T, bool transposed)
{
    if (C->by_column != transposed)
        DIO_CHECK(dio_step_transpose(backend, T));
    DIO_CHECK(dio_matrix_copy_views(T));
    dio_object_replace(C, T, C->by_column);
    return dio_object_written(backend, C);
}

GrB_Info dio_objects_take(const dio_backend *backend, dio_object *const outputs[2],
                          dio_matrix *const results[2], bool transposed)
{
    for (int k = 0; k < 2; k++) {
        if (outputs[k])
            DIO_CHECK(dio_step_cast(backend, results[k], outputs[k]->stored.type));
        if (outputs[k] && outputs[k]->by_column != transposed)
            DIO_CHECK(dio_step_transpose(backend, results[k]));
    }
    for (int k = 0; k < 2; k++)
        if (outputs[k])
            DIO_CHECK(dio_object_take(backend, outputs[k], results[k], outputs[k]->by_column));
    return GrB_SUCCESS;
}
