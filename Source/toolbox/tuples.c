/* Tuples as arrays. */
#include "toolbox/tuples.h"

GrB_Info dio_coo_end(dio_coo *tuples, GrB_Info info)
{
    dio_matrix *const all[] = {&tuples->rows, &tuples->columns, &tuples->values, &tuples->x,
                               &tuples->y};
    for (int k = 0; k < DIO_LENGTH(all); k++)
        dio_matrix_release(all[k]);
    return info;
}

GrB_Info dio_coo_keep(dio_coo *tuples)
{
    DIO_CHECK(dio_step_where(tuples->backend, &tuples->x));
    if (tuples->x.column_count == tuples->rows.column_count)
        return GrB_SUCCESS;
    DIO_CHECK(dio_step_take(tuples->backend, &tuples->rows, &tuples->x));
    DIO_CHECK(dio_step_take(tuples->backend, &tuples->columns, &tuples->x));
    return dio_step_take(tuples->backend, &tuples->values, &tuples->x);
}

GrB_Info dio_coo_build(dio_matrix *T, const dio_coo *tuples, dio_size size, bool transposed,
                       const dio_operator *dup)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_backend *backend = tuples->backend;
    const int64_t counts[] = {size.rows, size.columns};
    dio_list lists[2] = {0};
    DIO_TRY(dio_list_of_array(&lists[0], backend, &tuples->rows));
    DIO_TRY(dio_list_of_array(&lists[1], backend, &tuples->columns));
    dio_matrix_copy(T, &tuples->values);
    DIO_TRY(dio_step_cast(backend, T, dup ? dup->z_type : T->type));
    info = dio_step_build(backend, T, counts[transposed], counts[!transposed], &lists[transposed],
                          &lists[!transposed], (dio_function){.op = dup});
    if (info == GrB_INVALID_VALUE)
        dio_error_set("two entries share a place, and dup is null");
    if (info == GrB_INDEX_OUT_OF_BOUNDS) {
        DIO_TRY(dio_list_check(&lists[0], size.rows, "rows"));
        DIO_TRY(dio_list_check(&lists[1], size.columns, "columns"));
    }
cleanup:
    dio_list_release(&lists[0]);
    dio_list_release(&lists[1]);
    return info;
}

GrB_Info dio_load_array(dio_matrix *x, const dio_object *vector, const char *role)
{
    const dio_matrix *stored = &vector->stored;
    if (stored->entry_count != dio_place_count(stored))
        return DIO_FAIL(GrB_INVALID_VALUE, "%s has only %" PRId64 " of its %" PRId64 " entries",
                        role, stored->entry_count, dio_place_count(stored));
    return dio_step_values(&dio_cpu_backend, dio_matrix_copy(x, stored)); /* no kernel runs */
}

GrB_Info dio_load_indices(dio_matrix *x, const dio_backend *backend, const dio_object *vector,
                          int64_t limit, const char *role)
{
    const dio_type_code code = vector->stored.type->code;
    if (code < DIO_INT8 || code > DIO_UINT64)
        return DIO_FAIL(GrB_DOMAIN_MISMATCH, "%s has type %s, and must have an integer type", role,
                        dio_type_name(vector->stored.type));
    DIO_CHECK(dio_load_array(x, vector, role));
    DIO_CHECK(dio_step_cast(backend, x, &dio_types[code == DIO_INT32 ? code : DIO_INT64]));
    return limit < 0 ? GrB_SUCCESS : dio_check_below(backend, x, limit, role);
}

GrB_Info dio_check_below(const dio_backend *backend, const dio_matrix *x, int64_t limit,
                         const char *role)
{
    uint64_t greatest;
    dio_list list = {0};
    DIO_CHECK(dio_greatest(&greatest, backend, x));
    if (greatest < (uint64_t)limit)
        return GrB_SUCCESS;
    DIO_CHECK(dio_list_of_array(&list, backend, x));
    const GrB_Info info = dio_list_check(&list, limit, role);
    dio_list_release(&list);
    return info;
}

GrB_Info dio_give_array(dio_object **vector, const dio_matrix *x)
{
    if (x->column_count > DIO_MAX_DIMENSION)
        return DIO_FAIL(GrB_OUT_OF_MEMORY, "an array would have over 2^60 items");
    DIO_CHECK(dio_object_new(vector, x->type, x->column_count, 1));
    return dio_matrix_copy_views(dio_matrix_copy(&(*vector)->stored, x));
}
