/* Merging an object's deferred work into its storage. */
#include "access/arrays.h"
#include "core/options.h"
#include "plan/operations.h"
#include "record/operations.h"
#include "run/fuse.h"

/* Comparing takes half the time of narrowing into fresh memory. */
static bool indices_have_returned(const dio_object *A)
{
    const uint32_t *former = dio_buffer_data(A->former_indices, DIO_HOST);
    const int64_t count = A->stored.entry_count;
    return former && !A->jumbled && A->former_indices->bytes == (size_t)count * sizeof *former &&
           dio_equal_integers(former, dio_buffer_data(A->client_indices, DIO_HOST), count);
}

/* Whether the indices that A had before it was unpacked were last wanted on the GPU. New ones then
 * go straight there, which takes no longer than narrowing them on the host. */
static bool was_on_gpu(const dio_object *A)
{
    const dio_buffer *former = A->former_indices;
    if (A->jumbled || !dio_gpu_ready() || dio_options.device == DxB_DEVICE_CPU ||
        A->stored.entry_count < DIO_DIRECT_BYTES / (int64_t)sizeof(uint32_t))
        return false;
    return dio_options.device == DxB_DEVICE_GPU ||
           (dio_buffer_data(former, DIO_DEVICE) && former->last_moved_to == DIO_DEVICE);
}

/* Gives a packed matrix its own indices, from the client's. */
static GrB_Info adopt_indices(dio_object *A)
{
    const bool upward = was_on_gpu(A);
    if (indices_have_returned(A))
        A->stored.indices = dio_buffer_share(A->former_indices);
    dio_buffer_release(A->former_indices);
    A->former_indices = NULL;
    if (A->stored.indices)
        return GrB_SUCCESS;

    GrB_Info info = GrB_SUCCESS;
    dio_matrix T = dio_matrix_share(&A->stored);
    const bool narrow = !dio_needs_wide_indices(T.column_count);
    const void *wide = dio_buffer_data(A->client_indices, DIO_HOST);
    dio_conversion inward = dio_integer_conversion(narrow, false);
    if (!upward ||
        dio_buffer_copy_in(&T.indices, DIO_DEVICE, wide, T.entry_count, &inward) != GrB_SUCCESS)
        DIO_TRY(dio_buffer_copy_in(&T.indices, DIO_HOST, wide, T.entry_count, &inward));
    if (A->jumbled && T.entry_count > 0) {
        dio_conversion outward = dio_integer_conversion(false, narrow);
        DIO_TRY(dio_cpu_order_rows(&T));
        DIO_TRY(dio_buffer_write(&A->client_indices, DIO_HOST));
        DIO_TRY(dio_buffer_copy_out(dio_buffer_data(A->client_indices, DIO_HOST), T.indices,
                                    T.entry_count, &outward));
    }
    A->jumbled = false;
cleanup:
    return dio_step_end(&A->stored, &T, info);
}

static GrB_Info finish_locked(dio_object *A)
{
    if (A->tally)
        return dio_settle_count(A);
    if (A->client_indices && !A->stored.indices)
        DIO_CHECK(adopt_indices(A));
    if (A->pending.count == 0)
        return GrB_SUCCESS;
    DIO_CHECK(dio_submit(&(dio_call){"pending writes", .C = A}, &dio_merge_log_operation));
    dio_pending_release(&A->pending);
    return GrB_SUCCESS;
}

GrB_Info dio_merge_deferred(dio_object *A)
{
    dio_lock(&A->lock);
    const GrB_Info info = finish_locked(A);
    dio_unlock(&A->lock);
    return info;
}

GrB_Info dio_wait(dio_object *A)
{
    /* Single writes to a bitmap may have changed which format suits it. */
    DIO_CHECK(A->stored.format == DIO_BITMAP ? dio_conform(A, A->by_column) : dio_finish(A));
    if (!dio_device)
        return GrB_SUCCESS;
    dio_buffer *buffers[DIO_ARRAY_COUNT];
    for (int k = dio_matrix_buffers(buffers, &A->stored, DIO_DEVICE); k-- > 0;)
        if (dio_buffer_data(buffers[k], DIO_DEVICE))
            return dio_device_wait();
    return GrB_SUCCESS;
}
