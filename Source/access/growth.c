/* Giving an object a few more rows or columns in amortised constant time. Its log holds as it is.
 */
#include "plan/cut.h"
#include "record/operations.h"
#include "run/steps/steps.h"

#include <string.h>

static bool is_on_host_alone(const dio_buffer *buffer)
{
    return !dio_buffer_data(buffer, DIO_DEVICE);
}

bool dio_grows_in_place(const dio_object *C, dio_size size)
{
    const dio_matrix *A = &C->stored;
    if (size.rows < A->row_count || size.columns < A->column_count || C->client_indices ||
        dio_needs_wide_indices(size.columns) != dio_needs_wide_indices(A->column_count))
        return false;
    if (A->format == DIO_HYPERSPARSE || (A->format == DIO_SPARSE && size.rows == A->row_count))
        return true;
    /* Much growth may call for another format. */
    if (A->format == DIO_SPARSE)
        return dio_touch_work * (double)(size.rows - A->row_count) < (double)A->row_count &&
               is_on_host_alone(A->offsets);
    const bool appends = size.columns == A->column_count || (size.rows == 1 && A->row_count == 1);
    const int64_t added = dio_saturated_product(size.rows, size.columns) - dio_place_count(A);
    return appends && added > 0 && dio_is_worth_cutting(C, (double)added) && !dio_is_constant(A) &&
           C->allowed_formats & DIO_BITMAP && is_on_host_alone(A->present) &&
           is_on_host_alone(A->values);
}

static GrB_Info add_places(dio_matrix *A, int64_t count)
{
    const int64_t before = dio_place_count(A);
    DIO_CHECK(dio_step_convert(&dio_cpu_backend, A, DIO_BITMAP));
    DIO_CHECK(dio_buffer_reserve(&A->present, count, 1));
    if (!A->iso) {
        DIO_CHECK(dio_buffer_reserve(&A->values, count, A->type->size));
        A->values->bytes = (size_t)count * A->type->size;
    }
    A->present->bytes = (size_t)count;
    memset((char *)dio_buffer_data(A->present, DIO_HOST) + before, 0, (size_t)(count - before));
    return GrB_SUCCESS;
}

static GrB_Info add_rows(dio_matrix *A, int64_t count)
{
    DIO_CHECK(dio_buffer_reserve(&A->offsets, count + 1, sizeof(int64_t)));
    A->offsets->bytes = (size_t)(count + 1) * sizeof(int64_t);
    int64_t *offsets = dio_buffer_data(A->offsets, DIO_HOST);
    for (int64_t i = A->row_count + 1; i <= count; i++)
        offsets[i] = A->entry_count;
    return GrB_SUCCESS;
}

GrB_Info dio_grow(dio_object *C, dio_size size)
{
    dio_matrix *A = &C->stored;
    dio_object_touch(C);
    if (dio_is_dense(A))
        DIO_CHECK(add_places(A, size.rows * size.columns));
    else if (A->format == DIO_SPARSE && size.rows > A->row_count)
        DIO_CHECK(add_rows(A, size.rows));
    if (A->format != DIO_HYPERSPARSE)
        A->stored_rows = size.rows;
    A->row_count = size.rows;
    A->column_count = size.columns;
    return GrB_SUCCESS;
}
