/* Checks the handles of a call and gathers them. */
#include "api/call.h"

#include <inttypes.h>

const dio_collective_calls *dio_collectives;

static bool require_operand(dio_request *request, GrB_Matrix A, const char *role)
{
    if (!dio_is_spread(A) || !request->takes_spread)
        return dio_request_require(request, A, DIO_OBJECT, role);
    request->is_spread = true;
    return request->info == GrB_SUCCESS;
}

void dio_request_begin_unmasked(dio_request *request, const char *name, GrB_Matrix C,
                                GrB_Descriptor descriptor)
{
    *request = (dio_request){.call = {.name = name, .C = C}, .info = dio_require_init()};
    if (request->info == GrB_SUCCESS)
        request->info = dio_descriptor_read(&request->descriptor, descriptor);
    if (C && C->handle.kind == DIO_OBJECT)
        dio_request_writable(request, C);
}

void dio_request_begin(dio_request *request, const char *name, GrB_Matrix C, GrB_Matrix mask,
                       GrB_BinaryOp accumulator, GrB_Descriptor descriptor)
{
    dio_request_begin_unmasked(request, name, C, descriptor);
    request->takes_spread = true;
    require_operand(request, C, "the output");
    if (mask)
        require_operand(request, mask, "the mask");
    if (!dio_request_allow(request, accumulator, DIO_BINARY_OP, "the accumulator"))
        return;

    dio_call *call = &request->call;
    call->mask = mask;
    call->accumulator = accumulator;
    call->replace = request->descriptor->replace;
    call->complemented = request->descriptor->complemented;
    call->structural = request->descriptor->structural;
}

bool dio_request_require(dio_request *request, const void *handle, dio_kind kind, const char *role)
{
    if (request->info == GrB_SUCCESS)
        request->info = dio_require(handle, kind, role);
    if (request->info == GrB_SUCCESS && handle == GxB_IGNORE_DUP)
        request->info =
            DIO_FAIL(GrB_DOMAIN_MISMATCH, "%s is GxB_IGNORE_DUP, which only a build can use", role);
    return request->info == GrB_SUCCESS;
}

bool dio_request_allow(dio_request *request, const void *handle, dio_kind kind, const char *role)
{
    return handle ? dio_request_require(request, handle, kind, role) : request->info == GrB_SUCCESS;
}

bool dio_request_pointer(dio_request *request, const void *pointer, const char *role)
{
    if (request->info == GrB_SUCCESS)
        request->info = dio_require_pointer(pointer, role);
    return request->info == GrB_SUCCESS;
}

void dio_request_A(dio_request *request, GrB_Matrix A, dio_rank rank)
{
    if (!require_operand(request, A, "the first input"))
        return;
    request->call.A = A;
    request->call.transpose_A = rank == DIO_MATRIX && request->descriptor->transpose_first;
}

void dio_request_B(dio_request *request, GrB_Matrix B, dio_rank rank)
{
    if (!require_operand(request, B, "the second input"))
        return;
    request->call.B = B;
    request->call.transpose_B = rank == DIO_MATRIX && request->descriptor->transpose_second;
}

static dio_scalar checked_scalar(dio_request *request, dio_scalar scalar)
{
    if (!scalar.value.bytes)
        dio_request_require(request, scalar.object, DIO_OBJECT, "the scalar");
    return scalar;
}

void dio_request_x(dio_request *request, dio_scalar x)
{
    request->call.x = checked_scalar(request, x);
}

void dio_request_y(dio_request *request, dio_scalar y)
{
    request->call.y = checked_scalar(request, y);
}

void dio_request_algebra(dio_request *request, const void *algebra, dio_kind kind)
{
    dio_call *call = &request->call;
    if (kind == DIO_SEMIRING) {
        if (!dio_request_require(request, algebra, kind, "the semiring"))
            return;
        const dio_semiring *semiring = algebra;
        call->monoid = semiring->add;
        call->op = semiring->multiply;
    } else if (kind == DIO_MONOID) {
        if (!dio_request_require(request, algebra, kind, "the monoid"))
            return;
        call->monoid = algebra;
        call->op = call->monoid->op;
    } else if (dio_request_require(request, algebra, kind, "the operator")) {
        call->op = algebra;
    }
}

/* `end` is included. The distance is unsigned, because the ends may be any two numbers. */
static dio_indices stride(int64_t begin, int64_t end, int64_t step)
{
    dio_indices list = {.kind = DIO_RANGED_INDICES, .step = 1};
    if (step == 0 || (step > 0 ? end < begin : end > begin))
        return list;

    const uint64_t steps = step > 0 ? ((uint64_t)end - (uint64_t)begin) / (uint64_t)step
                                    : ((uint64_t)begin - (uint64_t)end) / -(uint64_t)step;
    list.start = begin;
    list.step = steps > 0 ? step : 1;
    list.count = steps < INT64_MAX ? (int64_t)steps + 1 : INT64_MAX;
    return list;
}

static GrB_Info decode_array(dio_indices *list, const char *role)
{
    DIO_CHECK(dio_require_pointer(list->array, role));
    const int64_t *bounds = (const int64_t *)list->array;

    if (list->array == GrB_ALL)
        *list = dio_all_indices();
    else if (list->count == GxB_RANGE)
        *list = stride(bounds[GxB_BEGIN], bounds[GxB_END], 1);
    else if (list->count == GxB_STRIDE)
        *list = stride(bounds[GxB_BEGIN], bounds[GxB_END], bounds[GxB_INC]);
    else if (list->count == GxB_BACKWARDS)
        *list = stride(bounds[GxB_BEGIN], bounds[GxB_END], -bounds[GxB_INC]);
    else if ((uint64_t)list->count > DIO_MAX_DIMENSION)
        return DIO_FAIL(GrB_INVALID_VALUE, "%s has %" PRIu64 " items, which is more than 2^60",
                        role, (uint64_t)list->count);
    return GrB_SUCCESS;
}

static GrB_Info decode_vector(dio_indices *list, int usage, const char *role)
{
    DIO_CHECK(dio_require(list->vector, DIO_OBJECT, role));
    if (usage == GxB_USE_INDICES)
        list->kind = DIO_VECTOR_INDICES;
    if (usage != GxB_IS_STRIDE)
        return GrB_SUCCESS;

    int64_t bounds[3];
    GrB_Index count = DIO_LENGTH(bounds);
    DIO_CHECK(dio_finish(list->vector));
    if (list->vector->stored.entry_count != DIO_LENGTH(bounds))
        return DIO_FAIL(GrB_INVALID_VALUE, "%s has %" PRId64 " entries, but a stride needs 3", role,
                        list->vector->stored.entry_count);
    DIO_CHECK(dio_extract_tuples(NULL, NULL, bounds, &dio_types[DIO_INT64], &count, list->vector));
    *list = stride(bounds[GxB_BEGIN], bounds[GxB_END], bounds[GxB_INC]);
    return GrB_SUCCESS;
}

static GrB_Info decode(dio_indices *list, int usage, const char *role)
{
    if (list->kind == DIO_LISTED_INDICES)
        return decode_array(list, role);
    return list->kind == DIO_VECTOR_VALUES ? decode_vector(list, usage, role) : GrB_SUCCESS;
}

void dio_request_indices(dio_request *request, dio_indices rows, dio_indices columns)
{
    if (request->info == GrB_SUCCESS)
        request->info = decode(&rows, request->descriptor->row_list, "the list of rows");
    if (request->info == GrB_SUCCESS)
        request->info = decode(&columns, request->descriptor->column_list, "the list of columns");
    request->call.rows = rows;
    request->call.columns = columns;
}

void dio_request_line(dio_request *request, const char *role, dio_indices line, int64_t limit)
{
    const GrB_Index index = (GrB_Index)line.start;
    if (index >= (GrB_Index)limit)
        request->info =
            DIO_FAIL(GrB_INVALID_INDEX, "%s %" PRIu64 " is outside a matrix of %" PRId64 " %ss",
                     role, index, limit, role);
}

GrB_Info dio_request_run(dio_request *request, dio_call_handler *operation)
{
    request->call.fusible = !dio_collectives;
    if (request->info == GrB_SUCCESS)
        request->info = dio_collectives
                            ? dio_collectives->run(&request->call, operation, request->is_spread)
                            : operation(&request->call);
    return dio_request_end(request);
}
