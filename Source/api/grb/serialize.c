/* The entry points that write, read and inspect blobs. */
#include "api/descriptor.h"
#include "api/field.h"
#include "core/memory.h"
#include "io/blob.h"
#include "record/operations.h"

#include <inttypes.h>

/* The blob is of the current data arena, as a client that frees it expects. */
static GrB_Info serialize(void **blob, GrB_Index *size, dio_object *A, GrB_Descriptor desc)
{
    const dio_descriptor *descriptor;
    DIO_CHECK(dio_begin_new(blob, "the place for the blob"));
    DIO_CHECK(dio_require_pointer(size, "the place for the blob's size"));
    DIO_CHECK(dio_require(A, DIO_OBJECT, "the matrix or vector"));
    DIO_CHECK(dio_descriptor_read(&descriptor, desc));
    size_t bytes;
    DIO_CHECK(
        dio_blob_write(blob, &bytes, dio_current_arenas().data, A, descriptor->compression, ""));
    *size = bytes;
    return GrB_SUCCESS;
}

GrB_Info GxB_Matrix_serialize(void **blob, GrB_Index *size, GrB_Matrix A, GrB_Descriptor desc)
{
    return dio_report(NULL, __func__, serialize(blob, size, A, desc));
}

GrB_Info GxB_Vector_serialize(void **blob, GrB_Index *size, GrB_Vector v, GrB_Descriptor desc)
{
    return dio_report(NULL, __func__, serialize(blob, size, (dio_object *)v, desc));
}

GrB_Info GrB_Matrix_serialize(void *blob, GrB_Index *size, GrB_Matrix A)
{
    GrB_Info info = GrB_SUCCESS;
    void *written = NULL;
    GrB_Index needed = 0;
    DIO_TRY(dio_require_pointer(blob, "the blob"));
    DIO_TRY(dio_require_pointer(size, "the blob's size"));
    DIO_TRY(serialize(&written, &needed, A, NULL));
    if (needed > *size)
        DIO_TRY(DIO_FAIL(GrB_INSUFFICIENT_SPACE,
                         "the blob has %" PRIu64 " bytes, but needs %" PRIu64, *size, needed));
    dio_copy(blob, written, needed);
    *size = needed;

cleanup:
    dio_free_in(dio_current_arenas().data, written);
    return dio_report(NULL, __func__, info);
}

GrB_Info GrB_Matrix_serializeSize(GrB_Index *size, GrB_Matrix A)
{
    GrB_Info info = GrB_SUCCESS;
    size_t bound;
    DIO_TRY(dio_require_pointer(size, "the place for the blob's size"));
    DIO_TRY(dio_require(A, DIO_OBJECT, "the matrix"));
    DIO_TRY(dio_blob_bound(&bound, A));
    *size = bound;

cleanup:
    return dio_report(NULL, __func__, info);
}

/* Any matrix of one column will do, however it was stored. */
static GrB_Info make_vector(dio_object *A)
{
    if (dio_object_columns(A) != 1)
        return DIO_FAIL(GrB_DIMENSION_MISMATCH,
                        "the blob holds a matrix of %" PRId64 " columns, not a vector",
                        dio_object_columns(A));
    /* Not by the blob's own settings, which could ask for a huge bitmap. */
    dio_matrix T;
    DIO_CHECK(dio_stored_as(&T, A, DIO_SPARSE | DIO_BITMAP | DIO_FULL, true, false));
    dio_object_replace(A, &T, true);
    return GrB_SUCCESS;
}

static GrB_Info deserialize(dio_object **A, GrB_Type type, const void *blob, GrB_Index size,
                            GrB_Descriptor desc, bool vector)
{
    DIO_CHECK(dio_begin_new(A, "the handle"));
    DIO_CHECK(dio_allow(type, DIO_TYPE, "the type"));
    DIO_CHECK(dio_require_pointer(blob, "the blob"));
    DIO_CHECK(dio_allow(desc, DIO_DESCRIPTOR, "the descriptor"));
    DIO_CHECK(dio_blob_read(A, type, blob, size));
    return vector ? dio_end_new(A, make_vector(*A)) : GrB_SUCCESS;
}

GrB_Info GrB_Matrix_deserialize(GrB_Matrix *A, GrB_Type type, const void *blob, GrB_Index size)
{
    return dio_report(NULL, __func__, deserialize(A, type, blob, size, NULL, false));
}

GrB_Info GxB_Matrix_deserialize(GrB_Matrix *A, GrB_Type type, const void *blob, GrB_Index size,
                                GrB_Descriptor desc)
{
    return dio_report(NULL, __func__, deserialize(A, type, blob, size, desc, false));
}

GrB_Info GxB_Vector_deserialize(GrB_Vector *v, GrB_Type type, const void *blob, GrB_Index size,
                                GrB_Descriptor desc)
{
    return dio_report(NULL, __func__, deserialize((dio_object **)v, type, blob, size, desc, true));
}

static GrB_Info get_field(dio_field *value, const dio_blob_summary *blob, int field)
{
    switch (field) {
    case GrB_NAME:
        return dio_give_string(value, blob->name);
    case GrB_EL_TYPE_STRING:
        return dio_give_string(value, blob->type_name);
    case GxB_JIT_C_NAME:
        return dio_give_string(value, blob->type_c_name);
    case GrB_EL_TYPE_CODE:
        return blob->type ? dio_give_type_code(value, blob->type)
                          : dio_give_integer(value, GrB_UDT_CODE);
    case GrB_STORAGE_ORIENTATION_HINT:
        return dio_give_integer(value, blob->by_column ? GrB_COLMAJOR : GrB_ROWMAJOR);
    case GxB_FORMAT:
        return dio_give_integer(value, blob->by_column ? GxB_BY_COL : GxB_BY_ROW);
    case GxB_SPARSITY_STATUS:
        return dio_give_integer(value, blob->format);
    case GxB_SPARSITY_CONTROL:
        return dio_give_integer(value, blob->allowed_formats);
    case GxB_ISO:
        return dio_give_integer(value, blob->iso);
    case GxB_HYPER_SWITCH:
        return dio_give_real(value, blob->hyper_switch);
    case GxB_BITMAP_SWITCH:
        return dio_give_real(value, blob->bitmap_switch);
    default:
        return dio_no_such_field(field);
    }
}

static GrB_Info get(void *target, dio_field_form form, const void *blob, size_t size, int field)
{
    dio_blob_summary summary;
    dio_field value;
    DIO_CHECK(dio_require_pointer(blob, "the blob"));
    DIO_CHECK(dio_blob_summarize(&summary, blob, size));
    DIO_CHECK(get_field(&value, &summary, field));
    return dio_field_deliver(target, form, &value, field);
}

#define GET_FORM(NAME, Target, form)                                                           \
    GrB_Info GxB_Serialized_get_##NAME(const void *blob, Target value, int field, size_t size) \
    {                                                                                          \
        return dio_report(NULL, __func__, get(value, form, blob, size, field));                \
    }

GET_FORM(Scalar, GrB_Scalar, DIO_AS_SCALAR)
GET_FORM(String, char *, DIO_AS_STRING)
GET_FORM(INT32, int32_t *, DIO_AS_INT32)
GET_FORM(SIZE, size_t *, DIO_AS_SIZE)
GET_FORM(VOID, void *, DIO_AS_VOID)
