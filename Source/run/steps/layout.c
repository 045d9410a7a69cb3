/* Steps that move entries without computing on them. */
#include "run/steps/steps.h"

GrB_Info dio_step_end(dio_matrix *A, dio_matrix *T, GrB_Info info)
{
    if (info == GrB_SUCCESS)
        dio_matrix_move(A, T);
    else
        dio_matrix_release(T);
    return info;
}

/* A kernel may hand an input array on as part of T, but a client's array does not outlive the call.
 */
static GrB_Info own_arrays(const dio_backend *backend, dio_matrix *T, const dio_buffer *input)
{
    dio_buffer **const arrays[] = {&T->row_names, &T->indices, &T->values};
    for (int k = 0; input && input->borrowed && k < DIO_LENGTH(arrays); k++)
        if (*arrays[k] == input && !(T->iso && arrays[k] == &T->values))
            DIO_CHECK(dio_buffer_write(arrays[k], backend->side));
    return GrB_SUCCESS;
}

static GrB_Info own_lists(const dio_backend *backend, dio_matrix *T, const dio_list *rows,
                          const dio_list *columns)
{
    DIO_CHECK(own_arrays(backend, T, rows->items));
    return own_arrays(backend, T, columns->items);
}

GrB_Info dio_step_clear(dio_matrix *A, const dio_type *type, int64_t row_count,
                        int64_t column_count)
{
    dio_matrix T = dio_matrix_shape(type, row_count, column_count);
    return dio_step_end(A, &T, dio_matrix_make_empty(&T));
}

GrB_Info dio_step_convert(const dio_backend *backend, dio_matrix *A, dio_format format)
{
    if (A->format == format && (format != DIO_HYPERSPARSE || A->filled_rows == A->stored_rows))
        return GrB_SUCCESS;
    if (format == DIO_FULL) {
        /* With every entry present, the values already lie in the order of their places. */
        dio_matrix T = dio_row_of_values(A->type, dio_buffer_share(A->values), A->entry_count);
        T.row_count = T.stored_rows = A->row_count;
        T.column_count = A->column_count;
        T.iso = A->iso;
        return dio_step_end(A, &T, GrB_SUCCESS);
    }
    if (A->entry_count == 0 && format == (A->row_count > 1 ? DIO_HYPERSPARSE : DIO_SPARSE))
        return dio_step_clear(A, A->type, A->row_count, A->column_count);

    dio_matrix T = dio_shape_like(A, A->row_count, A->column_count);
    const dio_backend *worker = dio_place_count(A) == 0 ? &dio_cpu_backend : backend;
    DIO_CHECK(dio_step_end(A, &T, worker->convert(worker, &T, A, format)));
    if (format == DIO_HYPERSPARSE)
        A->filled_rows = A->stored_rows;
    return GrB_SUCCESS;
}

GrB_Info dio_step_compress(const dio_backend *backend, dio_matrix *A)
{
    if (!dio_is_dense(A))
        return GrB_SUCCESS;
    if (A->entry_count == 0)
        return dio_step_clear(A, A->type, A->row_count, A->column_count);
    return dio_step_convert(backend, A, DIO_SPARSE);
}

GrB_Info dio_step_densify(const dio_backend *backend, dio_matrix *A)
{
    if (dio_is_dense(A))
        return GrB_SUCCESS;
    const bool complete = A->entry_count > 0 && A->entry_count == dio_place_count(A);
    return dio_step_convert(backend, A, complete ? DIO_FULL : DIO_BITMAP);
}

GrB_Info dio_step_transpose(const dio_backend *backend, dio_matrix *A)
{
    if (A->entry_count == 0)
        return dio_step_clear(A, A->type, A->column_count, A->row_count);
    if (dio_transposes_freely(A)) {
        const int64_t row_count = A->column_count;
        A->column_count = A->row_count;
        A->row_count = A->stored_rows = row_count;
        return GrB_SUCCESS;
    }
    dio_matrix T = dio_shape_like(A, A->column_count, A->row_count);
    return dio_step_end(A, &T, backend->transpose(backend, &T, A));
}

GrB_Info dio_step_gather(const dio_backend *backend, dio_matrix *A, const dio_list *rows,
                         const dio_list *columns)
{
    if (dio_list_is_all(rows, A->row_count) && dio_list_is_all(columns, A->column_count))
        return GrB_SUCCESS;
    if (A->entry_count == 0 || rows->count == 0 || columns->count == 0)
        return dio_step_clear(A, A->type, rows->count, columns->count);

    GrB_Info info = GrB_SUCCESS;
    dio_matrix T = dio_shape_like(A, rows->count, columns->count);
    if (dio_is_constant(A)) {
        DIO_TRY(dio_matrix_allocate_dense(&T, DIO_HOST, DIO_FULL));
    } else {
        DIO_TRY(backend->gather(backend, &T, A, rows, columns));
        DIO_TRY(own_lists(backend, &T, rows, columns));
    }
cleanup:
    return dio_step_end(A, &T, info);
}

GrB_Info dio_step_scatter(const dio_backend *backend, dio_matrix *A, int64_t row_count,
                          int64_t column_count, const dio_list *rows, const dio_list *columns)
{
    if (A->row_count == row_count && A->column_count == column_count)
        return GrB_SUCCESS;
    if (A->entry_count == 0)
        return dio_step_clear(A, A->type, row_count, column_count);

    GrB_Info info = GrB_SUCCESS;
    dio_matrix source = dio_matrix_share(A), T = dio_shape_like(A, row_count, column_count);
    DIO_TRY(dio_step_compress(backend, &source));
    DIO_TRY(backend->scatter(backend, &T, &source, rows, columns));
    DIO_TRY(own_lists(backend, &T, rows, columns));
cleanup:
    dio_matrix_release(&source);
    return dio_step_end(A, &T, info);
}

GrB_Info dio_step_build(const dio_backend *backend, dio_matrix *A, int64_t row_count,
                        int64_t column_count, const dio_list *rows, const dio_list *columns,
                        dio_function combine)
{
    if (rows->count == 0)
        return dio_step_clear(A, A->type, row_count, column_count);
    if (row_count == 0 || column_count == 0)
        return GrB_INDEX_OUT_OF_BOUNDS;

    GrB_Info info = GrB_SUCCESS;
    const dio_opcode opcode = combine.op ? combine.op->opcode : DIO_FIRST;
    const bool picks = opcode == DIO_FIRST || opcode == DIO_SECOND || opcode == DIO_ANY;
    dio_matrix T = picks ? dio_shape_like(A, row_count, column_count)
                         : dio_matrix_shape(A->type, row_count, column_count);
    dio_matrix values = dio_matrix_share(A);
    if (!T.iso)
        DIO_TRY(dio_step_expand(backend, &values));
    DIO_TRY(backend->build(backend, &T, rows, columns, &values, combine));
    if (A->iso && !T.iso && T.entry_count == rows->count)
        DIO_TRY(dio_matrix_make_iso(&T, dio_iso_value(A)));
    DIO_TRY(own_lists(backend, &T, rows, columns));
    DIO_TRY(own_arrays(backend, &T, A->values));
cleanup:
    dio_matrix_release(&values);
    return dio_step_end(A, &T, info);
}

GrB_Info dio_step_sort(const dio_backend *backend, dio_matrix *A, dio_matrix *P, dio_function less)
{
    dio_matrix T = dio_matrix_shape(A->type, A->row_count, A->column_count);
    *P = dio_matrix_shape(&dio_types[DIO_INT64], A->row_count, A->column_count);
    if (A->entry_count == 0) {
        DIO_CHECK(dio_matrix_make_empty(P));
        return dio_step_end(A, &T, dio_matrix_make_empty(&T));
    }
    DIO_CHECK(dio_step_compress(backend, A));
    DIO_CHECK(dio_step_expand(backend, A));
    return dio_step_end(A, &T, backend->sort(backend, &T, P, A, less));
}
