/* The rules of the operations that move entries to other places. */
#include "plan/operations.h"
#include "record/check.h"

GrB_Info dio_copy_matrix(const dio_call *call)
{
    DIO_CHECK(
        dio_check_result(call, call->A->stored.type, dio_size_of(call->A, call->transpose_A)));
    return dio_submit(call, &dio_copy_operation);
}

static GrB_Info check_sorted(const dio_object *output, const char *role, const dio_type *type,
                             const dio_object *A)
{
    if (!output)
        return GrB_SUCCESS;
    if (output->stored.type != type)
        return DIO_FAIL(GrB_DOMAIN_MISMATCH, "%s has type %s, and must have type %s", role,
                        dio_type_name(output->stored.type), dio_type_name(type));
    return dio_check_size(dio_size_of(output, false), role, dio_size_of(A, false), "the input");
}

GrB_Info dio_sort(const dio_call *call, dio_object *P)
{
    const dio_type *type = call->A->stored.type;
    const bool is_unsigned = P && P->stored.type->code == DIO_UINT64;
    DIO_CHECK(dio_check_comparison(call->op, type));
    DIO_CHECK(check_sorted(call->C, "the output", type, call->A));
    DIO_CHECK(check_sorted(P, "the permutation", &dio_types[is_unsigned ? DIO_UINT64 : DIO_INT64],
                           call->A));
    dio_call sorting = *call;
    sorting.details = P;
    return dio_submit(&sorting, &dio_sort_operation);
}

/* The method is handed A, or A' if transpose_A. It hands back C, or C' if transpose_C. */
static GrB_Info rearrange(dio_call call, const dio_operation *operation, dio_rearrangement details)
{
    DIO_CHECK(dio_check_cast(call.A->stored.type, "the input", call.C->stored.type, "the output"));
    call.details = &details;
    return dio_submit(&call, operation);
}

GrB_Info dio_diagonal_matrix(dio_object *C, dio_object *v, int64_t k)
{
    k = dio_max(dio_min(k, 2 * DIO_MAX_DIMENSION), -2 * DIO_MAX_DIMENSION);
    const int64_t order = dio_object_rows(v) + dio_max(k, -k);
    const dio_size size = {order, order};
    DIO_CHECK(dio_check_size(dio_size_of(C, false), "the output", size, "the diagonal matrix"));
    return rearrange(
        (dio_call){"diag", C, .A = v, .transpose_A = true, .transpose_C = C->by_column},
        &dio_diagonal_matrix_operation, (dio_rearrangement){size, C->by_column ? -k : k});
}

GrB_Info dio_diagonal_vector(dio_object *v, dio_object *A, int64_t k)
{
    const dio_size size = dio_size_of(A, false);
    const bool outside = k >= size.columns || k <= -size.rows;
    const int64_t length =
        outside ? 0 : dio_min(size.rows + dio_min(k, 0), size.columns - dio_max(k, 0));
    DIO_CHECK(dio_check_size(dio_size_of(v, false), "the output", (dio_size){length, 1},
                             "that diagonal"));
    return rearrange(
        (dio_call){"diag", v, .A = A, .transpose_A = A->by_column, .transpose_C = true},
        &dio_diagonal_vector_operation,
        (dio_rearrangement){{1, length}, A->by_column && !outside ? -k : k});
}

static dio_size turned(int64_t row_count, int64_t column_count, bool by_column)
{
    return by_column ? (dio_size){column_count, row_count} : (dio_size){row_count, column_count};
}

GrB_Info dio_reshape(dio_object *C, bool by_column, int64_t row_count, int64_t column_count)
{
    DIO_CHECK(dio_check_dimensions(row_count, column_count));
    const int64_t places = dio_place_count(&C->stored);
    const int64_t new_places = dio_saturated_product(row_count, column_count);
    if (places == INT64_MAX || new_places == INT64_MAX)
        return DIO_FAIL(GrB_OUT_OF_MEMORY, "rows times columns must be below 2^63 to reshape");
    if (places != new_places)
        return DIO_FAIL(GrB_DIMENSION_MISMATCH,
                        "the input has %" PRId64 " places but the new size has %" PRId64, places,
                        new_places);
    return rearrange(
        (dio_call){"reshape", C, .A = C, .transpose_A = by_column, .transpose_C = by_column},
        &dio_reshape_operation,
        (dio_rearrangement){.size = turned(row_count, column_count, by_column)});
}

GrB_Info dio_resize(dio_object *C, int64_t row_count, int64_t column_count)
{
    DIO_CHECK(dio_check_dimensions(row_count, column_count));
    const dio_size size = turned(row_count, column_count, C->by_column);
    DIO_CHECK(dio_settle(C));
    if (dio_grows_in_place(C, size))
        return dio_grow(C, size);
    return rearrange(
        (dio_call){"resize", C, .A = C, .transpose_A = C->by_column, .transpose_C = C->by_column},
        &dio_resize_operation, (dio_rearrangement){.size = size});
}
