/* Merging an object's deferred work into its storage. */
#include "operations/build.h"

#include "access/arrays.h"
#include "core/options.h"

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

/* The matrix of the last item of `values` at each logged position. */
static GrB_Info build_latest(dio_matrix *T, const dio_backend *backend, const dio_object *A,
                             const dio_list *rows, const dio_list *columns, dio_value values)
{
    const dio_operator second = dio_copying_operator(DIO_SECOND, values.type);
    DIO_CHECK(dio_borrow_values(T, values, rows->count));
    return dio_step_build(backend, T, A->stored.row_count, A->stored.column_count, rows, columns,
                          (dio_function){.op = &second});
}

static GrB_Info merge_log(const dio_backend *backend, void *context)
{
    GrB_Info info = GrB_SUCCESS;
    dio_object *A = context;
    const dio_pending *log = &A->pending;
    const size_t bytes = (size_t)log->count * sizeof(int64_t);
    const dio_operator second = dio_copying_operator(DIO_SECOND, A->stored.type);
    dio_list rows = {.count = log->count, .wide = true}, columns = rows;
    dio_matrix T = {0}, removed = {0};
    dio_write how = {.accumulator = &second};

    if (A->stored.row_count > 1)
        DIO_TRY(dio_buffer_borrow(&rows.items, DIO_HOST, log->rows, bytes, NULL, NULL));
    DIO_TRY(dio_buffer_borrow(&columns.items, DIO_HOST, log->columns, bytes, NULL, NULL));
    DIO_TRY(
        build_latest(&T, backend, A, &rows, &columns, (dio_value){A->stored.type, log->values}));
    if (log->removal_count > 0) {
        /* Every logged place is overwritten, by a value or by the lack of one. */
        const dio_value flags = {&dio_types[DIO_BOOL], log->removed};
        DIO_TRY(build_latest(&removed, backend, A, &rows, &columns, flags));
        dio_matrix gone = dio_matrix_share(&removed);
        info = dio_step_prepare_mask(backend, &gone, false);
        if (info == GrB_SUCCESS)
            info = dio_step_restrict(backend, &T, dio_mask_of(&gone, true));
        dio_matrix_release(&gone);
        DIO_TRY(info);
        dio_step_pattern(&removed);
        how = (dio_write){.mask = dio_mask_of(&removed, false), .masked = true};
    }
    DIO_TRY(dio_write_back(backend, &A->stored, &T, how));
    info = dio_object_written(backend, A);

cleanup:
    dio_list_release(&rows);
    dio_list_release(&columns);
    dio_matrix_release(&T);
    dio_matrix_release(&removed);
    return info;
}

static GrB_Info finish_locked(dio_object *A)
{
    if (A->client_indices && !A->stored.indices)
        DIO_CHECK(adopt_indices(A));
    if (A->pending.count == 0)
        return GrB_SUCCESS;
    dio_job job;
    dio_job_begin(&job, "pending writes", merge_log, A);
    dio_job_reads(&job, &A->stored, true);
    job.host_bytes =
        (double)A->pending.count * (double)(2 * sizeof(int64_t) + A->stored.type->size);
    job.work = DIO_BUILD_WORK * (double)A->pending.count +
               (dio_is_dense(&A->stored) ? 0 : (double)A->stored.entry_count);
    DIO_CHECK(dio_job_run(&job));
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
