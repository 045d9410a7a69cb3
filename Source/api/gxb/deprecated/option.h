/* The forms of get and set that came before GrB_get, such as GxB_Matrix_Option_get. */
#ifndef DIO_API_OPTION_H
#define DIO_API_OPTION_H

#include "api/field.h"

#include <stdarg.h>

/* As dio_get, but an array is written through a pointer to its elements, and a string is lent. */
GrB_Info dio_option_get(const dio_fields *fields, void *object, int field, void *target,
                        dio_field_form form);

/* The one argument has the C type that the field implies. */
GrB_Info dio_option_get_variadic(const dio_fields *fields, void *object, int field,
                                 va_list arguments);
GrB_Info dio_option_set_variadic(const char *call, const dio_fields *fields, void *object,
                                 int field, va_list arguments);

/* The body of a variadic entry point whose last named parameter is `field`. */
#define DIO_VARIADIC(field, function, ...)                         \
    va_list arguments;                                             \
    va_start(arguments, field);                                    \
    const GrB_Info info = function(__VA_ARGS__, field, arguments); \
    va_end(arguments);                                             \
    return info

#define DIO_TYPED_OPTION_FORMS(NAME, Value, prefix, Handle, fields)                   \
    GrB_Info prefix##_get_##NAME(Handle object, int field, Value *value)              \
    {                                                                                 \
        return dio_option_get(&(fields), object, field, value, DIO_AS_##NAME);        \
    }                                                                                 \
    GrB_Info prefix##_set_##NAME(Handle object, int field, Value value)               \
    {                                                                                 \
        return dio_set(__func__, &(fields), object, field, &value, DIO_AS_##NAME, 0); \
    }

/* prefix_get and prefix_set, each variadic, _INT32 and _FP64. */
#define DIO_OPTION_FORMS(prefix, Handle, fields)                                   \
    DIO_TYPED_OPTION_FORMS(INT32, int32_t, prefix, Handle, fields)                 \
    DIO_TYPED_OPTION_FORMS(FP64, double, prefix, Handle, fields)                   \
    GrB_Info prefix##_get(Handle object, int field, ...)                           \
    {                                                                              \
        DIO_VARIADIC(field, dio_option_get_variadic, &(fields), object);           \
    }                                                                              \
    GrB_Info prefix##_set(Handle object, int field, ...)                           \
    {                                                                              \
        DIO_VARIADIC(field, dio_option_set_variadic, __func__, &(fields), object); \
    }

#endif
