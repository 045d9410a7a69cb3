/* Giving an object's storage the format and the orientation that are wanted. */
#include "operations/operand.h"

/* Up to this many rows, counting the filled ones costs the GPU no more than a launch. */
enum { FEW_ROWS = 1 << 16 };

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
        if (backend->side == DIO_DEVICE && A->format == DIO_SPARSE && A->row_count > FEW_ROWS &&
            dio_chosen_format(object, A, most) == DIO_SPARSE)
            return GrB_SUCCESS;
        DIO_CHECK(count_filled_rows(backend, A));
        format = dio_chosen_format(object, A, A->filled_rows);
    }
    return dio_step_convert(backend, A, format);
}

GrB_Info dio_object_written(const dio_backend *backend, dio_object *C)
{
    dio_object_touch(C);
    const GrB_Info info = dio_step_conform(backend, &C->stored, C);
    return info == GrB_PANIC ? info : GrB_SUCCESS;
}

GrB_Info dio_object_take(const dio_backend *backend, dio_object *C, dio_matrix *T, bool transposed)
{
    if (C->by_column != transposed)
        DIO_CHECK(dio_step_transpose(backend, T));
    dio_object_replace(C, T, C->by_column);
    return dio_object_written(backend, C);
}

/* A request for an object's content in another layout. */
typedef struct {
    dio_object *A;
    bool by_column, expand;
    int formats; /* or 0, for the object's own choice */
    dio_matrix T;
} relayout;

static dio_format nearest_format(const dio_matrix *A, int formats)
{
    static const dio_format from_dense[] = {DIO_FULL, DIO_BITMAP, DIO_SPARSE, DIO_HYPERSPARSE};
    static const dio_format from_compressed[] = {DIO_SPARSE, DIO_HYPERSPARSE, DIO_FULL, DIO_BITMAP};
    if (A->entry_count != dio_place_count(A))
        formats &= ~DIO_FULL;
    if (formats & A->format)
        return A->format;
    const dio_format *order = dio_is_dense(A) ? from_dense : from_compressed;
    for (int k = 0; k < DIO_LENGTH(from_dense); k++)
        if (formats & order[k])
            return order[k];
    return 0;
}

static GrB_Info perform(const dio_backend *backend, void *context)
{
    relayout *request = context;
    dio_matrix *T = &request->T;
    dio_matrix_release(T);
    DIO_CHECK(dio_operand(T, backend, request->A, request->by_column));
    if (!request->formats)
        return dio_step_conform(backend, T, request->A);
    if (!(request->formats & T->format))
        DIO_CHECK(dio_step_convert(backend, T, nearest_format(T, request->formats)));
    return request->expand ? dio_step_expand(backend, T) : GrB_SUCCESS;
}

static GrB_Info run(relayout *request, dio_format format)
{
    const dio_matrix *A = &request->A->stored;
    dio_job job;
    dio_job_begin(&job, "convert", perform, request);
    dio_job_reads(&job, A, true);
    job.work = (double)(format >= DIO_BITMAP ? dio_place_count(A) : dio_slot_count(A));
    if (request->by_column != request->A->by_column)
        job.work += dio_transpose_debt(request->A);
    const GrB_Info info = dio_job_run(&job);
    if (info != GrB_SUCCESS)
        dio_matrix_release(&request->T);
    return info;
}

GrB_Info dio_conform(dio_object *A, bool by_column)
{
    DIO_CHECK(dio_finish(A));
    relayout request = {.A = A, .by_column = by_column};
    const dio_matrix *stored = &A->stored;
    const dio_format format = dio_chosen_format(A, stored, stored->filled_rows);
    const bool same_orientation = by_column == A->by_column;
    if (same_orientation && format == stored->format)
        return GrB_SUCCESS;
    DIO_CHECK(run(&request, format));
    if (same_orientation && dio_same_structure(&request.T, stored))
        dio_matrix_move(&A->stored, &request.T); /* only its rows were counted */
    else
        dio_object_replace(A, &request.T, request.by_column);
    return GrB_SUCCESS;
}

GrB_Info dio_stored_as(dio_matrix *T, dio_object *A, int formats, bool by_column, bool expand)
{
    DIO_CHECK(dio_finish(A));
    const dio_matrix *stored = &A->stored;
    const dio_format format = nearest_format(stored, formats);
    if (!format)
        return DIO_FAIL(GrB_INVALID_VALUE,
                        "the full format needs all %" PRId64 " entries, and there are %" PRId64,
                        dio_place_count(stored), stored->entry_count);
    relayout request = {.A = A, .by_column = by_column, .expand = expand, .formats = formats};
    if (by_column == A->by_column && format == stored->format && !(expand && stored->iso))
        request.T = dio_matrix_share(stored);
    else
        DIO_CHECK(run(&request, format));
    *T = request.T;
    return GrB_SUCCESS;
}
