/* The forms of get and set that came before GrB_get, such as GxB_Matrix_Option_get. */
#include "api/library.h"

#include <stdarg.h>

static GrB_Info deliver(void *target, dio_field_form form, const dio_field *value, int field)
{
    if (value->kind == DIO_FIELD_STRING && form == DIO_AS_STRING) {
        dio_field pointer;
        dio_give_pointer(&pointer, value->data);
        return dio_field_deliver(target, DIO_AS_VOID, &pointer, field);
    }
    const bool is_array = value->kind == DIO_FIELD_BYTES && value->type &&
                          ((form == DIO_AS_INT32 && value->type->code == DIO_INT32) ||
                           (form == DIO_AS_INT64 && value->type->code == DIO_INT64) ||
                           (form == DIO_AS_FP64 && value->type->code == DIO_FP64));
    return dio_field_deliver(target, is_array ? DIO_AS_VOID : form, value, field);
}

/* As dio_get, but an array is written through a pointer to its elements, and a string is lent. */
static GrB_Info option_get(const dio_fields *fields, void *object, int field, void *target,
                           dio_field_form form)
{
    dio_field value = {0};
    DIO_CHECK(dio_field_read(&value, fields, object, field));
    return deliver(target, form, &value, field);
}

static dio_field_form implied_form(const dio_field *value)
{
    switch (value->kind) {
    case DIO_FIELD_INTEGER:
        return value->type == &dio_types[DIO_INT64] ? DIO_AS_INT64 : DIO_AS_INT32;
    case DIO_FIELD_REAL:
        return DIO_AS_FP64;
    case DIO_FIELD_STRING:
        return DIO_AS_STRING;
    default:
        return DIO_AS_VOID;
    }
}

static GrB_Info option_get_variadic(const dio_fields *fields, void *object, int field,
                                    va_list arguments)
{
    dio_field value = {0};
    DIO_CHECK(dio_field_read(&value, fields, object, field));
    void *target = va_arg(arguments, void *);
    if (!target || value.type != &dio_types[DIO_BOOL])
        return deliver(target, implied_form(&value), &value, field);
    *(bool *)target = value.integer;
    return GrB_SUCCESS;
}

/* What the field holds now tells which type the argument has. */
static GrB_Info option_set_variadic(const char *call, const dio_fields *fields, void *object,
                                    int field, va_list arguments)
{
    dio_field present = {0};
    const GrB_Info info = dio_field_read(&present, fields, object, field);
    if (info != GrB_SUCCESS)
        return dio_report(object, call, info);

    const dio_field_form form = implied_form(&present);
    union {
        int32_t narrow;
        int64_t wide;
        double real;
    } number;
    const void *source = &number;
    if (form == DIO_AS_INT32)
        number.narrow = va_arg(arguments, int);
    else if (form == DIO_AS_INT64)
        number.wide = va_arg(arguments, int64_t);
    else if (form == DIO_AS_FP64)
        number.real = va_arg(arguments, double);
    else
        source = va_arg(arguments, const void *);
    return dio_set(call, fields, object, field, source, form, present.size);
}

/* The body of a variadic entry point whose last named parameter is `field`. */
#define VARIADIC(field, function, ...)                             \
    va_list arguments;                                             \
    va_start(arguments, field);                                    \
    const GrB_Info info = function(__VA_ARGS__, field, arguments); \
    va_end(arguments);                                             \
    return info

#define TYPED_OPTION_FORMS(NAME, Value, prefix, Handle, fields)                       \
    GrB_Info prefix##_get_##NAME(Handle object, int field, Value *value)              \
    {                                                                                 \
        return option_get(&(fields), object, field, value, DIO_AS_##NAME);            \
    }                                                                                 \
    GrB_Info prefix##_set_##NAME(Handle object, int field, Value value)               \
    {                                                                                 \
        return dio_set(__func__, &(fields), object, field, &value, DIO_AS_##NAME, 0); \
    }

/* prefix_get and prefix_set, each variadic, _INT32 and _FP64. */
#define OPTION_FORMS(prefix, Handle, fields)                               \
    TYPED_OPTION_FORMS(INT32, int32_t, prefix, Handle, fields)             \
    TYPED_OPTION_FORMS(FP64, double, prefix, Handle, fields)               \
    GrB_Info prefix##_get(Handle object, int field, ...)                   \
    {                                                                      \
        VARIADIC(field, option_get_variadic, &(fields), object);           \
    }                                                                      \
    GrB_Info prefix##_set(Handle object, int field, ...)                   \
    {                                                                      \
        VARIADIC(field, option_set_variadic, __func__, &(fields), object); \
    }

OPTION_FORMS(GxB_Matrix_Option, GrB_Matrix, dio_matrix_fields)
OPTION_FORMS(GxB_Vector_Option, GrB_Vector, dio_vector_fields)
OPTION_FORMS(GxB_Desc, GrB_Descriptor, dio_descriptor_fields)
OPTION_FORMS(GxB_Context, GxB_Context, dio_context_fields)

/* ---- The global forms, which name no object ---- */

GrB_Info GxB_Global_Option_get(int field, ...)
{
    VARIADIC(field, option_get_variadic, &dio_global_fields, &dio_world);
}

GrB_Info GxB_Global_Option_set(int field, ...)
{
    VARIADIC(field, option_set_variadic, __func__, &dio_global_fields, &dio_world);
}

#define GET(NAME, Target, form)                                                        \
    GrB_Info GxB_Global_Option_get_##NAME(int field, Target value)                     \
    {                                                                                  \
        return option_get(&dio_global_fields, &dio_world, field, (void *)value, form); \
    }
GET(INT32, int32_t *, DIO_AS_INT32)
GET(INT64, int64_t *, DIO_AS_INT64)
GET(FP64, double *, DIO_AS_FP64)
GET(CHAR, const char **, DIO_AS_STRING)
GET(FUNCTION, void **, DIO_AS_VOID)

#define SET(NAME, Source, source, form, size)                                                \
    GrB_Info GxB_Global_Option_set_##NAME(int field, Source value)                           \
    {                                                                                        \
        return dio_set(__func__, &dio_global_fields, &dio_world, field, source, form, size); \
    }
SET(INT32, int32_t, &value, DIO_AS_INT32, 0)
SET(FP64, double, &value, DIO_AS_FP64, 0)
SET(CHAR, const char *, value, DIO_AS_STRING, 0)
SET(FP64_ARRAY, double *, value, DIO_AS_VOID, DIO_BITMAP_SWITCH_COUNT * sizeof *value)
SET(INT64_ARRAY, int64_t *, value, DIO_AS_VOID, DIO_POOL_SIZES * sizeof *value)
SET(FUNCTION, void *, value, DIO_AS_VOID, sizeof value)
