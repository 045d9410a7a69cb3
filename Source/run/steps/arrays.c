/* Steps on whole arrays. */
#include "run/steps/arrays.h"

static const dio_type *const int64 = &dio_types[DIO_INT64];

GrB_Info dio_step_values(const dio_backend *backend, dio_matrix *A)
{
    if (A->entry_count == 0)
        return dio_step_clear(A, A->type, 1, 0);
    if (A->format == DIO_BITMAP && !A->iso && A->entry_count < dio_place_count(A))
        DIO_CHECK(dio_step_compress(backend, A));
    dio_matrix x = dio_row_of_values(A->type, dio_buffer_share(A->values), A->entry_count);
    x.iso = A->iso;
    return dio_step_end(A, &x, GrB_SUCCESS);
}

GrB_Info dio_step_positions_as(const dio_backend *backend, dio_matrix *A, bool rows,
                               const dio_type *type)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_function position = {.op = dio_built_in(rows ? DIO_ROWINDEX : DIO_COLINDEX, type)};
    const int64_t shift = 0; /* in either width */
    dio_matrix T = dio_matrix_share(A);
    dio_step_pattern(&T);
    if (A->format == DIO_BITMAP)
        DIO_TRY(dio_step_compress(backend, &T));
    DIO_TRY(dio_step_map(backend, &T, type, position, (dio_value){type, &shift}));
    DIO_TRY(dio_step_values(backend, &T));
cleanup:
    return dio_step_end(A, &T, info);
}

GrB_Info dio_step_positions(const dio_backend *backend, dio_matrix *A, bool rows)
{
    if (rows || dio_is_dense(A) || A->entry_count == 0)
        return dio_step_positions_as(backend, A, rows, int64);
    const dio_type *type = dio_needs_wide_indices(A->column_count) ? int64 : &dio_types[DIO_INT32];
    dio_matrix x = dio_row_of_values(type, dio_buffer_share(A->indices), A->entry_count);
    return dio_step_end(A, &x, GrB_SUCCESS);
}

GrB_Info dio_step_repeat(dio_matrix *x, const dio_type *type, int64_t number, int64_t length)
{
    dio_matrix T = dio_matrix_shape(type, 1, length);
    return dio_step_end(x, &T, dio_matrix_make_constant(&T, (dio_value){int64, &number}));
}

GrB_Info dio_step_count(const dio_backend *backend, dio_matrix *x, int64_t length)
{
    DIO_CHECK(dio_step_repeat(x, int64, 0, length));
    return dio_step_positions(backend, x, false);
}

GrB_Info dio_step_arithmetic(const dio_backend *backend, dio_matrix *x, dio_opcode opcode,
                             int64_t y)
{
    if (opcode == DIO_PLUS ? y == 0 : (opcode == DIO_TIMES || opcode == DIO_DIV) && y == 1)
        return dio_step_cast(backend, x, int64);
    const dio_function f = {.op = dio_built_in(opcode, int64)};
    return dio_step_map(backend, x, f.op->z_type, f, (dio_value){int64, &y});
}

GrB_Info dio_step_combine(const dio_backend *backend, dio_matrix *x, dio_opcode opcode,
                          const dio_matrix *y)
{
    const dio_type *type = opcode == DIO_LAND ? &dio_types[DIO_BOOL] : int64;
    const dio_function f = {.op = dio_built_in(opcode, type)};
    return dio_step_intersect(backend, x, f.op->z_type, y, f);
}

GrB_Info dio_step_add_multiple(const dio_backend *backend, dio_matrix *x, const dio_matrix *y,
                               int64_t factor)
{
    GrB_Info info = GrB_SUCCESS;
    dio_matrix T = dio_matrix_share(y);
    DIO_TRY(dio_step_arithmetic(backend, &T, DIO_TIMES, factor));
    DIO_TRY(dio_step_combine(backend, &T, DIO_PLUS, x));
cleanup:
    return dio_step_end(x, &T, info);
}

GrB_Info dio_step_divide(const dio_backend *backend, dio_matrix *x, dio_matrix *quotients,
                         int64_t divisor)
{
    DIO_CHECK(dio_step_arithmetic(backend, dio_matrix_copy(quotients, x), DIO_DIV, divisor));
    return dio_step_add_multiple(backend, x, quotients, -divisor);
}

GrB_Info dio_step_neighbours(const dio_backend *backend, dio_matrix *x, dio_opcode opcode)
{
    if (x->column_count < 2)
        return dio_step_clear(x, &dio_types[DIO_BOOL], 1, 0);
    DIO_CHECK(dio_step_expand(backend, x));
    DIO_CHECK(dio_buffer_read(x->values, backend->side));

    /* Both operands are x's own memory, one item apart. */
    GrB_Info info = GrB_SUCCESS;
    const char *items = dio_buffer_data(x->values, backend->side);
    const size_t size = x->type->size, bytes = x->values->bytes - size;
    dio_matrix T = dio_row_of_values(x->type, NULL, x->column_count - 1), before = T;
    DIO_TRY(dio_buffer_borrow(&T.values, backend->side, items + size, bytes, NULL, NULL));
    DIO_TRY(dio_buffer_borrow(&before.values, backend->side, items, bytes, NULL, NULL));
    DIO_TRY(dio_step_combine(backend, &T, opcode, &before));
cleanup:
    dio_matrix_release(&before);
    return dio_step_end(x, &T, info);
}

GrB_Info dio_step_where(const dio_backend *backend, dio_matrix *x)
{
    const dio_function is_true = {.op = dio_built_in(DIO_IDENTITY, &dio_types[DIO_BOOL])};
    DIO_CHECK(dio_step_select(backend, x, is_true, (dio_value){0}));
    return dio_step_positions(backend, x, false);
}

GrB_Info dio_step_take(const dio_backend *backend, dio_matrix *x, const dio_matrix *positions)
{
    GrB_Info info = GrB_SUCCESS;
    dio_list first_row = dio_range(0, 1), list = {0};
    DIO_TRY(dio_list_of_array(&list, backend, positions));
    DIO_TRY(dio_step_gather(backend, x, &first_row, &list));
    DIO_TRY(dio_step_values(backend, x));
cleanup:
    dio_list_release(&list);
    return info;
}

GrB_Info dio_step_spread(const dio_backend *backend, dio_matrix *x, const dio_matrix *positions,
                         int64_t length, int64_t padding)
{
    GrB_Info info = GrB_SUCCESS;
    dio_matrix T = {0};
    DIO_TRY(dio_step_repeat(&T, x->type, padding, length));
    DIO_TRY(dio_step_relocate(backend, x, (dio_size){1, length}, NULL, positions));
    DIO_TRY(dio_step_overlay(backend, &T, x));
    DIO_TRY(dio_step_values(backend, &T));
cleanup:
    return dio_step_end(x, &T, info);
}

GrB_Info dio_step_append(const dio_backend *backend, dio_matrix *x, const dio_matrix *y)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_list first_row = dio_range(0, 1), front = dio_range(0, x->column_count);
    const dio_list back = dio_range(front.count, y->column_count);
    dio_matrix rest = dio_matrix_share(y);
    DIO_TRY(dio_step_scatter(backend, x, 1, front.count + back.count, &first_row, &front));
    DIO_TRY(dio_step_scatter(backend, &rest, 1, front.count + back.count, &first_row, &back));
    DIO_TRY(dio_step_overlay(backend, x, &rest));
    DIO_TRY(dio_step_values(backend, x));
cleanup:
    dio_matrix_release(&rest);
    return info;
}

GrB_Info dio_step_relocate(const dio_backend *backend, dio_matrix *A, dio_size size,
                           const dio_matrix *rows, const dio_matrix *columns)
{
    GrB_Info info = GrB_SUCCESS;
    dio_list row_list = {.count = A->entry_count}, column_list = {0};
    dio_matrix T = dio_matrix_share(A);
    if (rows)
        DIO_TRY(dio_list_of_array(&row_list, backend, rows));
    DIO_TRY(dio_list_of_array(&column_list, backend, columns));
    DIO_TRY(dio_step_values(backend, &T));
    DIO_TRY(dio_step_build(backend, &T, size.rows, size.columns, &row_list, &column_list,
                           (dio_function){0}));
cleanup:
    dio_list_release(&row_list);
    dio_list_release(&column_list);
    return dio_step_end(A, &T, info);
}

GrB_Info dio_greatest(uint64_t *greatest, const dio_backend *backend, const dio_matrix *x)
{
    const dio_type *uint64 = &dio_types[DIO_UINT64];
    *greatest = 0;
    if (x->entry_count > 0 && !x->iso)
        return backend->reduce(backend, greatest, x, dio_monoid_of(dio_built_in(DIO_MAX, uint64)));
    if (x->entry_count > 0)
        dio_cast(greatest, uint64, dio_iso_value(x).bytes, x->type, 1);
    return GrB_SUCCESS;
}

GrB_Info dio_list_of_array(dio_list *list, const dio_backend *backend, const dio_matrix *x)
{
    dio_matrix items = dio_matrix_share(x);
    const GrB_Info info = dio_step_expand(backend, &items);
    if (info == GrB_SUCCESS)
        *list = (dio_list){.count = items.column_count,
                           .items = dio_buffer_share(items.values),
                           .wide = items.type->size == sizeof(int64_t)};
    dio_matrix_release(&items);
    return info;
}
