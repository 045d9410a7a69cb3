/* Carries the content of a field between an object and the form that a client chose. */
#include "api/field.h"

#include "api/spread.h"
#include "core/text.h"
#include "record/operations.h"

#include <string.h>

static const char *const kind_names[] = {
    [DIO_FIELD_INTEGER] = "an integer", [DIO_FIELD_REAL] = "a real number",
    [DIO_FIELD_STRING] = "a string",    [DIO_FIELD_VALUE] = "a value for a GrB_Scalar",
    [DIO_FIELD_POINTER] = "a pointer",  [DIO_FIELD_BYTES] = "a block of bytes"};

GrB_Info dio_give_integer(dio_field *value, int64_t integer)
{
    *value = (dio_field){.kind = DIO_FIELD_INTEGER, .integer = integer, .real = (double)integer};
    return GrB_SUCCESS;
}

GrB_Info dio_give_flag(dio_field *value, bool flag)
{
    dio_give_integer(value, flag);
    value->type = &dio_types[DIO_BOOL];
    return GrB_SUCCESS;
}

GrB_Info dio_give_real(dio_field *value, double real)
{
    *value = (dio_field){.kind = DIO_FIELD_REAL, .real = real};
    dio_cast(&value->integer, &dio_types[DIO_INT64], &real, &dio_types[DIO_FP64], 1);
    return GrB_SUCCESS;
}

GrB_Info dio_give_string(dio_field *value, const char *string)
{
    string = string ? string : "";
    *value = (dio_field){.kind = DIO_FIELD_STRING, .data = string, .size = strlen(string) + 1};
    return GrB_SUCCESS;
}

GrB_Info dio_give_value(dio_field *value, const dio_type *type, const void *bytes)
{
    *value = (dio_field){.kind = DIO_FIELD_VALUE, .data = bytes, .type = type};
    return GrB_SUCCESS;
}

GrB_Info dio_give_pointer(dio_field *value, const void *pointer)
{
    *value = (dio_field){.kind = DIO_FIELD_POINTER, .data = pointer, .size = sizeof pointer};
    return GrB_SUCCESS;
}

GrB_Info dio_give_bytes(dio_field *value, const void *bytes, size_t size)
{
    *value = (dio_field){.kind = DIO_FIELD_BYTES, .data = bytes, .size = size};
    return GrB_SUCCESS;
}

GrB_Info dio_give_type_code(dio_field *value, const dio_type *type)
{
#define CODE(NAME, C_type, prefix) [DIO_##NAME] = prefix##_##NAME##_CODE,
    static const int codes[] = {[DIO_USER_TYPE] = GrB_UDT_CODE,
                                DIO_REAL_TYPES(CODE, GrB) DIO_COMPLEX_TYPES(CODE, GxB)};
#undef CODE
    return type ? dio_give_integer(value, codes[type->code]) : GrB_NO_VALUE;
}

GrB_Info dio_give_type_name(dio_field *value, const dio_type *type)
{
    return type ? dio_give_string(value, type->handle.name) : GrB_NO_VALUE;
}

static bool is_number(const dio_field *value)
{
    return value->kind == DIO_FIELD_INTEGER || value->kind == DIO_FIELD_REAL;
}

static GrB_Info wrong_kind(const char *wanted, const dio_field *value)
{
    return DIO_FAIL(GrB_INVALID_VALUE, "the field takes %s, but was given %s", wanted,
                    kind_names[value->kind]);
}

GrB_Info dio_take_integer(int32_t *integer, const dio_field *value)
{
    if (!is_number(value))
        return wrong_kind("an integer", value);
    *integer = (int32_t)dio_max(INT32_MIN, dio_min(value->integer, INT32_MAX));
    return GrB_SUCCESS;
}

GrB_Info dio_take_real(double *real, const dio_field *value)
{
    if (!is_number(value))
        return wrong_kind("a number", value);
    *real = value->real;
    return GrB_SUCCESS;
}

GrB_Info dio_take_flag(bool *flag, const dio_field *value)
{
    int32_t integer = 0;
    DIO_CHECK(dio_take_integer(&integer, value));
    *flag = integer != 0;
    return GrB_SUCCESS;
}

GrB_Info dio_take_switch(float *threshold, const dio_field *value)
{
    double real = 0;
    DIO_CHECK(dio_take_real(&real, value));
    *threshold = (float)real;
    return GrB_SUCCESS;
}

GrB_Info dio_take_orientation(bool *by_column, const dio_field *value, int field)
{
    int32_t orientation = 0;
    DIO_CHECK(dio_take_integer(&orientation, value));
    if (orientation < 0 || orientation > (field == GxB_FORMAT ? GxB_BY_COL : GrB_UNKNOWN))
        return DIO_FAIL(GrB_INVALID_VALUE, "the orientation %d is neither by row nor by column",
                        orientation);
    *by_column = orientation == GrB_COLMAJOR;
    return GrB_SUCCESS;
}

GrB_Info dio_take_string(const char **string, const dio_field *value)
{
    if (value->kind != DIO_FIELD_STRING)
        return wrong_kind("a string", value);
    *string = value->data;
    return GrB_SUCCESS;
}

GrB_Info dio_take_name(dio_handle *handle, const dio_field *value)
{
    const char *name = NULL;
    DIO_CHECK(dio_take_string(&name, value));
    if (handle->built_in)
        return DIO_FAIL(GrB_INVALID_VALUE, "a built-in object cannot be renamed \"%s\"", name);
    return dio_string_set((char **)&handle->name, name);
}

GrB_Info dio_no_such_field(int field)
{
    return DIO_FAIL(GrB_INVALID_VALUE, "the field %d does not apply here", field);
}

static GrB_Info deliver_scalar(dio_object *scalar, const dio_field *value)
{
    dio_value content = {value->type, value->data};
    if (value->kind == DIO_FIELD_INTEGER)
        content = (dio_value){&dio_types[DIO_INT64], &value->integer};
    else if (value->kind == DIO_FIELD_REAL)
        content = (dio_value){&dio_types[DIO_FP64], &value->real};
    return content.bytes ? dio_set_element(scalar, content, 0, 0) : dio_clear(scalar);
}

GrB_Info dio_field_deliver(void *target, dio_field_form form, const dio_field *value, int field)
{
    DIO_CHECK(form == DIO_AS_SCALAR ? dio_require(target, DIO_OBJECT, "the value")
                                    : dio_require_pointer(target, "the value"));

    if (form == DIO_AS_SCALAR && (is_number(value) || value->kind == DIO_FIELD_VALUE))
        return deliver_scalar(target, value);
    if (form == DIO_AS_INT32 && value->kind == DIO_FIELD_INTEGER)
        return dio_take_integer(target, value);
    if (form == DIO_AS_FP64 && is_number(value))
        return dio_take_real(target, value);

    if (form == DIO_AS_INT64 && value->kind == DIO_FIELD_INTEGER)
        *(int64_t *)target = value->integer;
    else if (form == DIO_AS_SIZE && field == GrB_SIZE)
        *(size_t *)target = (size_t)value->integer;
    else if (form == DIO_AS_SIZE && value->size > 0)
        *(size_t *)target = value->size;
    else if (form == DIO_AS_VOID && value->kind == DIO_FIELD_POINTER)
        memcpy(target, (const void *)&value->data, value->size);
    else if ((form == DIO_AS_VOID && value->kind == DIO_FIELD_BYTES) ||
             (form == DIO_AS_STRING && value->kind == DIO_FIELD_STRING))
        memcpy(target, value->data, value->size);
    else
        return DIO_FAIL(GrB_INVALID_VALUE, "the field %d holds %s, which this form cannot return",
                        field, kind_names[value->kind]);
    return GrB_SUCCESS;
}

/* The fields that do not depend on where the entries are. */
static GrB_Info read_of_spread(dio_field *value, const dio_fields *fields, void *object, int field)
{
    if (field == GrB_NAME || field == GrB_EL_TYPE_CODE || field == GrB_EL_TYPE_STRING ||
        field == GxB_JIT_C_NAME || field == GrB_STORAGE_ORIENTATION_HINT || field == GxB_FORMAT)
        return fields->get(value, object, field);
    return dio_report(NULL, "GrB_get", dio_refuse(object, fields->kind, fields->role));
}

GrB_Info dio_field_read(dio_field *value, const dio_fields *fields, void *object, int field)
{
    object = object ? object : fields->defaults;
    DIO_CHECK(dio_require_init());
    if (dio_is_spread(object) && fields->kind == DIO_OBJECT)
        return read_of_spread(value, fields, object, field);
    DIO_CHECK(dio_require(object, fields->kind, fields->role));
    if (field == GxB_ARENA_HEADER && fields->kind != DIO_CONTEXT)
        return dio_give_integer(value, ((const dio_handle *)object)->arena);
    return fields->get(value, object, field);
}

GrB_Info dio_get(const dio_fields *fields, void *object, int field, void *target,
                 dio_field_form form)
{
    DIO_CHECK(dio_require_pointer(target, "the value"));
    dio_field value = {0};
    const GrB_Info info = dio_field_read(&value, fields, object, field);
    if (info == GrB_SUCCESS)
        return dio_field_deliver(target, form, &value, field);
    if (info != GrB_NO_VALUE)
        return info;

    /* A type that is absent reads as an empty scalar, the code -1 or the empty name. */
    if (form == DIO_AS_SCALAR)
        dio_give_value(&value, NULL, NULL);
    else if (form == DIO_AS_INT32)
        dio_give_integer(&value, -1);
    else
        dio_give_string(&value, NULL);
    DIO_CHECK(dio_field_deliver(target, form, &value, field));
    return GrB_NO_VALUE;
}

static GrB_Info receive_scalar(dio_field *value, dio_object *scalar)
{
    DIO_CHECK(dio_require(scalar, DIO_OBJECT, "the value"));
    double real = 0;
    const GrB_Info info = dio_get_element(&real, &dio_types[DIO_FP64], scalar, 0, 0);
    if (info == GrB_NO_VALUE)
        return DIO_FAIL(GrB_EMPTY_OBJECT, "the value is an empty GrB_Scalar");
    return info == GrB_SUCCESS ? dio_give_real(value, real) : info;
}

static GrB_Info receive(dio_field *value, const void *source, dio_field_form form, size_t size)
{
    if (form != DIO_AS_VOID)
        DIO_CHECK(dio_require_pointer(source, "the value"));
    switch (form) {
    case DIO_AS_SCALAR:
        return receive_scalar(value, (dio_object *)source);
    case DIO_AS_STRING:
        return dio_give_string(value, source);
    case DIO_AS_INT32:
        return dio_give_integer(value, *(const int32_t *)source);
    case DIO_AS_INT64:
        return dio_give_integer(value, *(const int64_t *)source);
    case DIO_AS_FP64:
        return dio_give_real(value, *(const double *)source);
    default:
        return dio_give_bytes(value, source, size);
    }
}

GrB_Info dio_set(const char *call, const dio_fields *fields, void *object, int field,
                 const void *source, dio_field_form form, size_t size)
{
    GrB_Info info = GrB_SUCCESS;
    dio_field value = {0};

    DIO_TRY(dio_require_init());
    DIO_TRY(dio_require(object, fields->kind, fields->role));
    DIO_TRY(receive(&value, source, form, size));
    DIO_TRY(fields->set(object, field, &value));

cleanup:
    return dio_report(object, call, info);
}

GrB_Info dio_error_of(const char **error, const dio_fields *fields, const void *object)
{
    object = object ? object : fields->defaults;
    /* Clients ask the null handle that a failed constructor left them, and read the answer whatever
     * this returns. */
    if (error)
        *error = dio_error_text();
    DIO_CHECK(dio_require_init());
    DIO_CHECK(dio_require_pointer(error, "the error"));
    if (!object)
        return GrB_NULL_POINTER;
    if (!dio_is_spread(object))
        DIO_CHECK(dio_require(object, fields->kind, fields->role));
    const dio_handle *handle = object;
    *error = handle->error ? handle->error : "";
    return GrB_SUCCESS;
}

GrB_Info dio_wait_for_nothing(const dio_fields *fields, const void *object, int mode)
{
    DIO_CHECK(dio_require_init());
    DIO_CHECK(dio_require(object ? object : fields->defaults, fields->kind, fields->role));
    return dio_require_wait_mode(mode);
}
