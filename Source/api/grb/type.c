/* The methods of types. */
#include "algebra/compile.h"
#include "api/algebra.h"
#include "core/memory.h"

static void destroy(dio_type *type)
{
    if (!type)
        return;
    dio_free(type->c_name);
    dio_free(type->definition);
    dio_handle_free(&type->handle);
}

static GrB_Info create(GrB_Type *result, size_t size, const char *name, const char *definition)
{
    GrB_Info info = GrB_SUCCESS;
    dio_type *type = NULL;

    DIO_CHECK(dio_begin_new(result, "the type"));
    if (size > INT32_MAX || (size == 0 && !(name && name[0] && definition)))
        return DIO_FAIL(GrB_INVALID_VALUE, "a type cannot have the size %zu", size);
    DIO_TRY(dio_allocated(type = dio_handle_allocate(sizeof *type)));
    *type = (dio_type){.handle = dio_handle_of(DIO_TYPE),
                       .code = DIO_USER_TYPE,
                       .size = size,
                       .serial = dio_new_serial()};
    DIO_TRY(dio_keep_c_text((char **)&type->c_name, (char **)&type->definition, name, definition));
    if (size == 0)
        DIO_TRY(dio_compile_type(type));

    *result = type;
    type = NULL;

cleanup:
    destroy(type);
    return info;
}

GrB_Info GrB_Type_new(GrB_Type *type, size_t size)
{
    return dio_report(NULL, __func__, create(type, size, NULL, NULL));
}

GrB_Info GxB_Type_new(GrB_Type *type, size_t size, const char *name, const char *definition)
{
    return dio_report(NULL, __func__, create(type, size, name, definition));
}

static GrB_Info get(dio_field *value, void *object, int field)
{
    const dio_type *type = object;
    switch (field) {
    case GrB_NAME:
    case GrB_EL_TYPE_STRING:
        return dio_give_type_name(value, type);
    case GrB_EL_TYPE_CODE:
        return dio_give_type_code(value, type);
    case GrB_SIZE:
        return dio_give_integer(value, (int64_t)type->size);
    case GxB_JIT_C_NAME:
        return dio_give_string(value, type->c_name);
    case GxB_JIT_C_DEFINITION:
        return dio_give_string(value, type->definition);
    case GxB_PRINT_FUNCTION:
        return dio_give_bytes(value, (const void *)&type->print, sizeof type->print);
    default:
        return dio_no_such_field(field);
    }
}

static GrB_Info set(void *object, int field, const dio_field *value)
{
    dio_type *type = object;
    if (field == GrB_NAME)
        return dio_take_name_once(&type->handle, value);
    if (type->handle.built_in)
        return dio_no_such_field(field);
    if (field != GxB_PRINT_FUNCTION)
        return dio_take_c_text((char **)&type->c_name, (char **)&type->definition, field, value);

    /* The pointer is the function itself. */
    if (value->kind != DIO_FIELD_BYTES || value->size != sizeof type->print)
        return DIO_FAIL(GrB_INVALID_VALUE, "the field takes a GxB_print_function, with its size");
    type->print = (GxB_print_function)value->data;
    return GrB_SUCCESS;
}

static const dio_fields fields = {.kind = DIO_TYPE, .role = "the type", .get = get, .set = set};
DIO_FIELD_FORMS(GrB_Type, fields)
DIO_WAIT_AND_FREE(GrB_Type, fields, destroy)

static GrB_Info find(GrB_Type *result, const char *name)
{
    DIO_CHECK(dio_begin_new(result, "the type"));
    DIO_CHECK(dio_require_pointer(name, "the name"));
    for (dio_type *type = dio_types; type < dio_types + DIO_USER_TYPE; type++)
        if (strcmp(name, type->c_name) == 0 || strcmp(name, type->handle.name) == 0)
            *result = type;
    if (strcmp(name, "float complex") == 0 || strcmp(name, "float _Complex") == 0)
        *result = GxB_FC32;
    if (strcmp(name, "double complex") == 0 || strcmp(name, "double _Complex") == 0)
        *result = GxB_FC64;
    return GrB_SUCCESS;
}

GrB_Info GxB_Type_from_name(GrB_Type *type, const char *name)
{
    return dio_report(NULL, __func__, find(type, name));
}
