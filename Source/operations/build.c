/* Building a matrix from tuples. */
#include "operations/build.h"

#include "record/check.h"

#include <string.h>

typedef struct {
    const dio_call *call;
    int64_t count;
    dio_value values; /* an array or, if `constant`, one value; unless they are a vector's */
    bool constant;
} building;

GrB_Info dio_borrow_values(dio_matrix *row, dio_value values, int64_t count)
{
    const size_t size = values.type->size, bytes = (size_t)count * size;
    *row = dio_row_of_values(values.type, NULL, count);
    /* An array equals itself moved by one item only if all its items are the same. */
    if (count > 0 && memcmp(values.bytes, (const char *)values.bytes + size, bytes - size) == 0)
        return dio_matrix_make_iso(row, values);
    return dio_buffer_borrow(&row->values, DIO_HOST, values.bytes, bytes, NULL, NULL);
}

static GrB_Info load_values(dio_matrix *row, const dio_backend *backend, const building *request)
{
    const dio_object *vector = request->call->A;
    if (vector && !vector->stored.iso) {
        *row = dio_matrix_share(&vector->stored);
        return dio_step_list_values(backend, row);
    }
    if (!vector && !request->constant)
        return dio_borrow_values(row, request->values, request->count);
    const dio_value value = vector ? dio_iso_value(&vector->stored) : request->values;
    *row = dio_row_of_values(value.type, NULL, request->count);
    return dio_matrix_make_iso(row, value);
}

/* Names a place that two tuples share, by counting the tuples at each. */
static GrB_Info name_duplicate(dio_size size, const dio_list *rows, const dio_list *columns)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_type *int64 = &dio_types[DIO_INT64];
    const dio_function plus = {.op = dio_built_in(DIO_PLUS, int64)};
    dio_matrix T = dio_row_of_values(int64, NULL, rows->count);
    DIO_TRY(dio_matrix_make_iso(&T, (dio_value){int64, &(int64_t){1}}));
    DIO_TRY(dio_step_build(&dio_cpu_backend, &T, size.rows, size.columns, rows, columns, plus));
    dio_view counts;
    DIO_TRY(dio_view_read(&counts, &T, DIO_HOST));
    int64_t p = 0;
    while (p + 1 < T.entry_count && *(const int64_t *)dio_value_at(&counts, p) == 1)
        p++;
    const int64_t k = dio_lower_bound(counts.offsets, true, 0, T.stored_rows, p + 1) - 1;
    info = DIO_FAIL(GrB_INVALID_VALUE,
                    "there are duplicate tuples at (%" PRId64 ", %" PRId64 ") and dup is null",
                    dio_row_name(&counts, k), dio_column_at(&counts, p));
cleanup:
    dio_matrix_release(&T);
    return info;
}

static GrB_Info perform(const dio_backend *backend, void *context)
{
    GrB_Info info = GrB_SUCCESS;
    const building *request = context;
    const dio_call *call = request->call;
    dio_object *C = call->C;
    const dio_size size = dio_size_of(C, false);
    const dio_operator *combine = call->op;
    const dio_operator first = dio_copying_operator(DIO_FIRST, C->stored.type);
    if (request->constant)
        combine = &first;
    dio_list rows = {0}, columns = {.count = request->count};
    dio_matrix T = {0};

    DIO_TRY(dio_list_load(&rows, backend, &call->rows, size.rows));
    if (call->columns.kind != DIO_ALL_INDICES)
        DIO_TRY(dio_list_load(&columns, backend, &call->columns, size.columns));
    DIO_TRY(load_values(&T, backend, request));
    DIO_TRY(dio_step_cast(backend, &T, combine ? combine->z_type : C->stored.type));
    info = dio_step_build(backend, &T, C->stored.row_count, C->stored.column_count,
                          C->by_column ? &columns : &rows, C->by_column ? &rows : &columns,
                          (dio_function){.op = combine});
    if (info == GrB_INDEX_OUT_OF_BOUNDS || info == GrB_INVALID_VALUE) {
        DIO_TRY(dio_list_check(&rows, size.rows, "I"));
        DIO_TRY(dio_list_check(&columns, size.columns, "J"));
        info = name_duplicate(size, &rows, &columns);
    }
    DIO_TRY(info);
    DIO_TRY(dio_step_cast(backend, &T, C->stored.type));
    DIO_TRY(dio_object_take(backend, C, &T, C->by_column));

cleanup:
    dio_list_release(&rows);
    dio_list_release(&columns);
    dio_matrix_release(&T);
    return info;
}

GrB_Info dio_check_build_types(const dio_operator *dup, const dio_type *type,
                               const dio_type *C_type)
{
    if (dup) {
        if (dup->reads_positions)
            return DIO_FAIL(GrB_DOMAIN_MISMATCH, "dup, %s, depends on positions",
                            dio_operator_name(dup));
        DIO_CHECK(dio_check_operands(dup, dup->z_type, "its result", dup->z_type, "its result"));
        DIO_CHECK(dio_check_cast(type, "the values", dup->z_type, dio_operator_name(dup)));
        DIO_CHECK(dio_check_cast(dup->z_type, "dup", C_type, "the output"));
    }
    return dio_check_cast(type, "the values", C_type, "the output");
}

static GrB_Info check_lengths(const dio_call *call, int64_t count)
{
    const int64_t columns = dio_indices_count(&call->columns, count);
    const int64_t values = call->A ? call->A->stored.entry_count : count;
    if (columns == count && values == count)
        return GrB_SUCCESS;
    return DIO_FAIL(GrB_INVALID_VALUE, "I has %" PRId64 " items, J %" PRId64 " and X %" PRId64,
                    count, columns, values);
}

GrB_Info dio_build(const dio_call *call, int64_t count)
{
    const dio_type *C_type = call->C->stored.type;
    DIO_CHECK(dio_finish_inputs(call));
    DIO_CHECK(dio_finish(call->C));
    building request = {.call = call,
                        .count = dio_indices_count(&call->rows, count),
                        .constant = call->y.object || call->y.value.bytes};
    const dio_scalar *values = request.constant ? &call->y : &call->x;
    if ((uint64_t)request.count > DIO_MAX_DIMENSION)
        return DIO_FAIL(GrB_INVALID_VALUE, "the number of tuples, %" PRIu64 ", is above 2^60",
                        (uint64_t)request.count);
    DIO_CHECK(dio_check_build_types(
        call->op, call->A ? call->A->stored.type : dio_scalar_type(values), C_type));
    DIO_CHECK(check_lengths(call, request.count));
    DIO_CHECK(dio_operand_value(&request.values, values, C_type, "to build from"));
    if (call->C->stored.entry_count > 0)
        return DIO_FAIL(GrB_OUTPUT_NOT_EMPTY, "the output already has %" PRId64 " entries",
                        call->C->stored.entry_count);

    dio_job job;
    dio_job_begin(&job, call->name, perform, &request);
    dio_job_reads_indices(&job, &call->rows);
    dio_job_reads_indices(&job, &call->columns);
    if (call->A)
        dio_job_reads(&job, &call->A->stored, true);
    else if (!request.constant)
        job.host_bytes += (double)request.count * (double)request.values.type->size;
    job.work += DIO_BUILD_WORK * (double)request.count;
    return dio_job_run(&job);
}
