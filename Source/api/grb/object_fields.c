/* The fields of matrices, vectors and scalars. */
#include "api/call.h"

#include "api/gxb/arena.h"
#include "api/gxb/widths.h"
#include "api/library.h"

static bool is_borrowed(const dio_buffer *buffer)
{
    return buffer && buffer->borrowed;
}

static GrB_Info get(dio_field *value, void *object, int field)
{
    dio_object *A = object;
    const dio_matrix *stored = &A->stored;
    DIO_CHECK(dio_settle(A));
    switch (field) {
    case GrB_NAME:
        return dio_give_string(value, A->handle.name);
    case GrB_EL_TYPE_CODE:
        return dio_give_type_code(value, stored->type);
    case GrB_EL_TYPE_STRING:
        return dio_give_type_name(value, stored->type);
    case GxB_JIT_C_NAME:
        return dio_give_string(value, stored->type->c_name);
    case GrB_STORAGE_ORIENTATION_HINT:
    case GxB_FORMAT:
        return dio_give_integer(value, A->by_column ? GrB_COLMAJOR : GrB_ROWMAJOR);
    case GxB_SPARSITY_CONTROL:
        return dio_give_integer(value, A->allowed_formats);
    case GxB_SPARSITY_STATUS:
        /* A full matrix with a removal pending must not pass for full. */
        if (dio_is_dense(stored))
            DIO_CHECK(dio_merge_pending(A));
        return dio_give_integer(value, stored->format);
    case GxB_IS_HYPER:
        return dio_give_flag(value, stored->format == DIO_HYPERSPARSE);
    case GxB_ISO:
        DIO_CHECK(dio_merge_pending(A));
        return dio_give_flag(value, stored->iso);
    case GxB_WILL_WAIT:
        return dio_give_flag(value, !dio_object_is_finished(A));
    case GxB_IS_READONLY:
        return dio_give_flag(value,
                             A->read_only || is_borrowed(stored->offsets) ||
                                 is_borrowed(stored->row_names) || is_borrowed(stored->indices) ||
                                 is_borrowed(stored->present) || is_borrowed(stored->values));
    case GxB_HYPER_SWITCH:
        return dio_give_real(value, A->hyper_switch);
    case GxB_BITMAP_SWITCH:
        return dio_give_real(value, A->bitmap_switch);
    case GxB_ARENA_DATA:
        return dio_give_integer(value, A->data_arena);
    case GxB_HYPER_HASH:
        return dio_give_flag(value, !A->no_hyper_hash);
    case GxB_ROWINDEX_INTEGER_HINT:
    case GxB_COLINDEX_INTEGER_HINT:
    case GxB_OFFSET_INTEGER_HINT:
        return dio_give_integer(value, A->integer_hints[dio_hint_number(field)]);
    case GxB_ROWINDEX_INTEGER_BITS:
    case GxB_COLINDEX_INTEGER_BITS:
    case GxB_OFFSET_INTEGER_BITS:
        return dio_give_integer(value, dio_integer_bits(A, field));
    default:
        return dio_no_such_field(field);
    }
}

/* Changes a setting that chooses the format, and applies it. A failure restores the setting. */
static GrB_Info set_storage(dio_object *A, int field, const dio_field *value)
{
    const int allowed_formats = A->allowed_formats;
    const float hyper_switch = A->hyper_switch, bitmap_switch = A->bitmap_switch;
    bool by_column = A->by_column;
    int32_t formats = 0;

    DIO_CHECK(dio_require_writable(A));
    if (field == GxB_HYPER_SWITCH) {
        DIO_CHECK(dio_take_switch(&A->hyper_switch, value));
    } else if (field == GxB_BITMAP_SWITCH) {
        DIO_CHECK(dio_take_switch(&A->bitmap_switch, value));
    } else if (field == GxB_SPARSITY_CONTROL) {
        DIO_CHECK(dio_take_integer(&formats, value));
        A->allowed_formats = formats & DIO_ANY_FORMAT ? formats & DIO_ANY_FORMAT : DIO_ANY_FORMAT;
    } else {
        DIO_CHECK(dio_take_orientation(&by_column, value, field));
    }

    const GrB_Info info = dio_conform(A, by_column);
    if (info != GrB_SUCCESS) {
        A->allowed_formats = allowed_formats;
        A->hyper_switch = hyper_switch;
        A->bitmap_switch = bitmap_switch;
    }
    return info;
}

static GrB_Info set_matrix(void *object, int field, const dio_field *value)
{
    dio_object *A = object;
    int32_t setting = 0;
    switch (field) {
    case GrB_NAME:
        return dio_take_name(&A->handle, value);
    case GrB_STORAGE_ORIENTATION_HINT:
    case GxB_FORMAT:
    case GxB_SPARSITY_CONTROL:
    case GxB_HYPER_SWITCH:
    case GxB_BITMAP_SWITCH:
        return set_storage(A, field, value);
    case GxB_ARENA_DATA:
        DIO_CHECK(dio_take_integer(&setting, value));
        return dio_move_arrays(A, setting);
    case GxB_HYPER_HASH:
        DIO_CHECK(dio_take_integer(&setting, value));
        A->no_hyper_hash = !setting;
        return GrB_SUCCESS;
    case GxB_ROWINDEX_INTEGER_HINT:
    case GxB_COLINDEX_INTEGER_HINT:
    case GxB_OFFSET_INTEGER_HINT:
        DIO_CHECK(dio_take_integer(&setting, value));
        if (setting != 0 && setting != 32 && setting != 64)
            return DIO_FAIL(GrB_INVALID_VALUE, "an integer hint is 0, 32 or 64, not %d", setting);
        A->integer_hints[dio_hint_number(field)] = (int8_t)setting;
        return GrB_SUCCESS;
    default:
        return dio_no_such_field(field);
    }
}

/* Vectors and scalars are always stored by column, whatever the hint. */
static GrB_Info set_vector(void *object, int field, const dio_field *value)
{
    bool ignored = false;
    if (field == GrB_STORAGE_ORIENTATION_HINT || field == GxB_FORMAT)
        return dio_take_orientation(&ignored, value, field);
    return set_matrix(object, field, value);
}

const dio_fields dio_matrix_fields = {
    .kind = DIO_OBJECT, .role = "the matrix", .get = get, .set = set_matrix};
const dio_fields dio_vector_fields = {
    .kind = DIO_OBJECT, .role = "the vector", .get = get, .set = set_vector};
static const dio_fields scalar_fields = {
    .kind = DIO_OBJECT, .role = "the scalar", .get = get, .set = set_vector};

DIO_FIELD_FORMS(GrB_Matrix, dio_matrix_fields)
DIO_FIELD_FORMS(GrB_Vector, dio_vector_fields)
DIO_FIELD_FORMS(GrB_Scalar, scalar_fields)
