/* Objects that have every entry, to and from other libraries' memory, by copy or by DLPack. */
#include "matrix/handles.h"

#include "api/create.h"
#include "api/dxb/dlpack.h"

/* Readies a side for memory to change hands. Nothing is known of the other library's streams. */
static GrB_Info meet(dio_side *side, DxB_Memory memory)
{
    if ((unsigned)memory > DxB_GPU_MEMORY)
        return DIO_FAIL(GrB_INVALID_VALUE, "%d is not a DxB_Memory", (int)memory);
    *side = memory == DxB_GPU_MEMORY ? DIO_DEVICE : DIO_HOST;
    if (*side == DIO_HOST)
        return GrB_SUCCESS;
    DIO_CHECK(dio_gpu_await(NULL, NULL));
    return dio_wait_for_other_libraries();
}

/* Sets *values to a share of all values of A, one for each place. */
static GrB_Info share_values(dio_buffer **values, dio_object *A)
{
    if (dio_place_count(&A->stored) == 0)
        return dio_buffer_new(values, DIO_HOST, 0, 1);
    dio_matrix T;
    DIO_CHECK(dio_stored_as(&T, A, DIO_FULL, A->by_column, true));
    *values = dio_buffer_share(T.values);
    dio_matrix_release(&T);
    return GrB_SUCCESS;
}

/* Gives A, which has places, every entry. It takes over the share of the values. */
static void take_values(dio_object *A, dio_buffer *values, bool by_column)
{
    const int64_t m = dio_object_rows(A), n = dio_object_columns(A);
    if (m == 1 || n == 1) /* the values lie the same either way */
        by_column = A->by_column;
    dio_matrix T = dio_matrix_shape(A->stored.type, by_column ? n : m, by_column ? m : n);
    T.format = DIO_FULL;
    T.entry_count = m * n;
    T.values = values;
    dio_object_replace(A, &T, by_column);
}

/* ---- Copies ---- */

/* Copies a buffer's first bytes to `outside` or, with no buffer yet, makes one from there. */
static GrB_Info copy(dio_buffer **buffer, void *outside, int64_t count, size_t size, dio_side side)
{
    GrB_Info info = GrB_SUCCESS;
    const bool inward = !*buffer;
    dio_conversion plain = dio_plain_copy(size);
    if (side == DIO_HOST)
        return inward ? dio_buffer_from(buffer, outside, count, size)
                      : dio_buffer_copy_out(outside, *buffer, count, &plain);
    dio_device_lock();
    DIO_TRY(inward ? dio_buffer_new(buffer, side, count, size) : dio_buffer_read(*buffer, side));
    void *inside = dio_buffer_data(*buffer, side);
    DIO_TRY(dio_device->copy(dio_device, inward ? inside : outside, inward ? outside : inside,
                             count * size));
    DIO_TRY(dio_device_wait());
cleanup:
    dio_device_unlock();
    return info;
}

GrB_Info DxB_Vector_import(GrB_Vector *v, GrB_Type type, const void *data, GrB_Index length,
                           DxB_Memory memory)
{
    GrB_Info info = GrB_SUCCESS;
    dio_buffer *values = NULL;
    dio_side side;
    DIO_CHECK(dio_begin_new(v, "the vector's handle"));
    DIO_CHECK(dio_create(v, type, length, 1));
    DIO_TRY(meet(&side, memory));
    if (length > 0) {
        DIO_TRY(dio_require_pointer(data, "the data's address"));
        DIO_TRY(copy(&values, (void *)data, (int64_t)length, type->size, side));
        take_values(*v, dio_buffer_share(values), true);
    }
cleanup:
    dio_buffer_release(values);
    return dio_end_new(v, info);
}

GrB_Info DxB_Vector_export(void *data, GrB_Index capacity, DxB_Memory memory, GrB_Vector v)
{
    dio_buffer *values;
    dio_side side;
    DIO_CHECK(dio_require_init());
    DIO_CHECK(dio_require(v, DIO_OBJECT, "the vector"));
    DIO_CHECK(meet(&side, memory));
    const GrB_Index length = (GrB_Index)dio_place_count(&v->stored);
    if (capacity < length)
        return DIO_FAIL(GrB_INSUFFICIENT_SPACE,
                        "there is room for %" PRIu64 " values, and the vector has %" PRIu64,
                        capacity, length);
    if (length == 0)
        return GrB_SUCCESS;
    DIO_CHECK(dio_require_pointer(data, "the data's address"));
    DIO_CHECK(share_values(&values, v));
    const GrB_Info info = copy(&values, data, (int64_t)length, v->stored.type->size, side);
    dio_buffer_release(values);
    return info;
}

/* ---- Borrowing ---- */

static uint8_t tensor_code(const dio_type *type)
{
    const dio_type_code code = type->code;
    return code == DIO_BOOL     ? DLPACK_BOOL
           : code <= DIO_INT64  ? DLPACK_INT
           : code <= DIO_UINT64 ? DLPACK_UINT
           : code <= DIO_FP64   ? DLPACK_FLOAT
                                : DLPACK_COMPLEX;
}

static GrB_Info read_type(dio_type **type, const dio_tensor *tensor)
{
    for (*type = dio_types; *type < dio_types + DIO_USER_TYPE; ++*type)
        if (tensor_code(*type) == tensor->type_code && 8 * (*type)->size == tensor->type_bits &&
            tensor->type_lanes == 1)
            return GrB_SUCCESS;
    return DIO_FAIL(GrB_DOMAIN_MISMATCH,
                    "no GraphBLAS type matches DLPack's code %d with %d bits in %d lanes",
                    tensor->type_code, tensor->type_bits, tensor->type_lanes);
}

static GrB_Info read_side(dio_side *side, const dio_tensor *tensor)
{
    const int kind = tensor->device_type;
    if (kind == DLPACK_CPU || kind == DLPACK_CUDA_HOST)
        return meet(side, DxB_HOST_MEMORY);
    if (kind != DLPACK_CUDA && kind != DLPACK_CUDA_MANAGED)
        return DIO_FAIL(GrB_NOT_IMPLEMENTED, "DLPack's device type %d is neither the host nor CUDA",
                        kind);
    DIO_CHECK(meet(side, DxB_GPU_MEMORY));
    if (kind == DLPACK_CUDA && tensor->device_number != dio_device->number)
        return DIO_FAIL(GrB_INVALID_VALUE, "the tensor is on GPU %d, and the library on GPU %d",
                        tensor->device_number, dio_device->number);
    return GrB_SUCCESS;
}

/* The stride of a dimension of one does not matter. */
static bool is_contiguous(const dio_tensor *tensor, bool by_column)
{
    if (!tensor->strides)
        return !by_column;
    int64_t stride = 1;
    for (int k = 0; k < tensor->rank; k++) {
        const int axis = by_column ? k : tensor->rank - 1 - k;
        if (tensor->shape[axis] > 1 && tensor->strides[axis] != stride)
            return false;
        stride = dio_saturated_product(stride, tensor->shape[axis]);
    }
    return true;
}

static void give_back(void *lender)
{
    dio_tensor *tensor = lender;
    if (tensor->deleter)
        tensor->deleter(tensor);
}

static GrB_Info borrow_values(dio_object *A, dio_tensor *tensor, dio_side side)
{
    const dio_type *type = A->stored.type;
    const int64_t bytes = dio_saturated_product(dio_place_count(&A->stored), (int64_t)type->size);
    const size_t alignment = type->code > DIO_FP64 ? type->size / 2 : type->size;
    const bool by_row = is_contiguous(tensor, false);
    DIO_CHECK(dio_require_pointer(tensor->data, "the tensor's data"));
    const char *data = (const char *)tensor->data + tensor->byte_offset;
    if ((size_t)bytes > DIO_LARGEST_BLOCK)
        return DIO_FAIL(GrB_INVALID_VALUE, "the tensor's shape is larger than any memory");
    if (!by_row && !is_contiguous(tensor, true))
        return DIO_FAIL(GrB_INVALID_VALUE, "the tensor is not contiguous, by row or by column");
    if ((uintptr_t)data % alignment != 0)
        return DIO_FAIL(GrB_INVALID_VALUE, "the tensor is not aligned to %zu bytes", alignment);
    dio_buffer *values;
    DIO_CHECK(dio_buffer_borrow(&values, side, data, (size_t)bytes, give_back, tensor));
    take_values(A, values, !by_row);
    return GrB_SUCCESS;
}

static GrB_Info borrow(dio_object **A, dio_tensor *tensor, int rank)
{
    dio_type *type;
    dio_side side;
    DIO_CHECK(dio_begin_new(A, "the output's handle"));
    DIO_CHECK(dio_require_pointer(tensor, "the tensor"));
    if (tensor->major != DLPACK_MAJOR)
        return DIO_FAIL(GrB_NOT_IMPLEMENTED, "the tensor is of DLPack %u, not %d", tensor->major,
                        DLPACK_MAJOR);
    if (tensor->rank != rank)
        return DIO_FAIL(GrB_DIMENSION_MISMATCH, "the tensor has %d dimensions, not %d",
                        tensor->rank, rank);
    DIO_CHECK(dio_require_pointer(tensor->shape, "the tensor's shape"));
    DIO_CHECK(read_type(&type, tensor));
    DIO_CHECK(read_side(&side, tensor));
    DIO_CHECK(dio_create(A, type, tensor->shape[0], rank == 2 ? tensor->shape[1] : 1));
    if (dio_place_count(&(*A)->stored) > 0)
        return dio_end_new(A, borrow_values(*A, tensor, side));
    give_back(tensor);
    return GrB_SUCCESS;
}

GrB_Info DxB_Vector_fromDLPack(GrB_Vector *v, dio_tensor *tensor)
{
    return borrow(v, tensor, 1);
}

GrB_Info DxB_Matrix_fromDLPack(GrB_Matrix *A, dio_tensor *tensor)
{
    return borrow(A, tensor, 2);
}

/* ---- Giving and lending ---- */

typedef struct {
    dio_tensor tensor;
    int64_t shape[2], strides[2];
    dio_buffer *values; /* a share, so that whoever would write them copies them first */
    dio_side side;
} loan;

static void end_loan(dio_tensor *tensor)
{
    loan *lent = tensor->manager;
    if (lent->side == DIO_DEVICE)
        dio_buffer_end_loan(lent->values);
    else
        dio_buffer_release(lent->values);
    dio_free(lent);
}

/* Makes *values the caller's alone. */
static GrB_Info make_private(dio_buffer **values, dio_side side)
{
    if (side == DIO_HOST)
        return dio_buffer_write(values, side);
    dio_device_lock();
    const GrB_Info info = dio_buffer_write(values, side);
    dio_device_unlock();
    return info;
}

/* Consumers such as PyTorch ignore the read-only flag, and any number of objects may share one
 * buffer. So a tensor shares it only if the client has asked for that. */
static GrB_Info hand_out(dio_tensor **tensor, dio_object *A, DxB_Memory memory, int rank,
                         bool shares)
{
    GrB_Info info = GrB_SUCCESS;
    loan *lent = NULL;
    dio_buffer *values = NULL;
    dio_side side;
    DIO_TRY(dio_begin_new(tensor, "the tensor's address"));
    DIO_TRY(dio_require(A, DIO_OBJECT, "the input"));
    const dio_type *type = A->stored.type;
    if (type->code == DIO_USER_TYPE)
        return DIO_FAIL(GrB_DOMAIN_MISMATCH, "DLPack has no type for %s", dio_type_name(type));
    DIO_TRY(meet(&side, memory));
    DIO_TRY(DIO_NEW(lent, 1));
    DIO_TRY(share_values(&values, A));
    if (!shares || values->is_view)
        DIO_TRY(make_private(&values, side));
    DIO_TRY(side == DIO_DEVICE ? dio_buffer_anchor(values) : dio_buffer_read(values, side));

    const int64_t m = dio_object_rows(A), n = dio_object_columns(A);
    *lent = (loan){{.major = DLPACK_MAJOR,
                    .manager = lent,
                    .deleter = end_loan,
                    .flags = shares ? DLPACK_READ_ONLY : DLPACK_IS_COPIED,
                    .data = dio_buffer_data(values, side),
                    .device_type = side == DIO_DEVICE ? DLPACK_CUDA : DLPACK_CPU,
                    .device_number = side == DIO_DEVICE ? dio_device->number : 0,
                    .rank = rank,
                    .type_code = tensor_code(type),
                    .type_bits = (uint8_t)(8 * type->size),
                    .type_lanes = 1,
                    .shape = lent->shape,
                    .strides = lent->strides},
                   {m, n},
                   {A->by_column ? 1 : n, A->by_column ? m : 1},
                   values,
                   side};
    *tensor = &lent->tensor;
    return GrB_SUCCESS;
cleanup:
    dio_buffer_release(values);
    dio_free(lent);
    return info;
}

GrB_Info DxB_Vector_toDLPack(dio_tensor **tensor, GrB_Vector v, DxB_Memory memory)
{
    return hand_out(tensor, v, memory, 1, false);
}

GrB_Info DxB_Matrix_toDLPack(dio_tensor **tensor, GrB_Matrix A, DxB_Memory memory)
{
    return dio_report(NULL, __func__, hand_out(tensor, A, memory, 2, false));
}

GrB_Info DxB_Vector_lendDLPack(dio_tensor **tensor, GrB_Vector v, DxB_Memory memory)
{
    return hand_out(tensor, v, memory, 1, true);
}

GrB_Info DxB_Matrix_lendDLPack(dio_tensor **tensor, GrB_Matrix A, DxB_Memory memory)
{
    return dio_report(NULL, __func__, hand_out(tensor, A, memory, 2, true));
}
