/* GrB_get and GrB_set: every typed form, for any kind of object, from one getter and one setter. */
#ifndef DIO_API_FIELD_H
#define DIO_API_FIELD_H

#include "algebra/type.h"
#include "api/entry.h"

/* The content of a field. It owns nothing. */
typedef struct {
    enum {
        DIO_FIELD_INTEGER, /* `integer`; `type`, if any, is what variadic forms pass for an int */
        DIO_FIELD_REAL,    /* `real` */
        DIO_FIELD_STRING,  /* `data` */
        DIO_FIELD_VALUE,   /* `data`, of `type`, read only into a GrB_Scalar; null clears that */
        DIO_FIELD_POINTER, /* `data` itself: a handle or a function */
        DIO_FIELD_BYTES    /* `size` bytes at `data`, perhaps null; an array if `type` is set */
    } kind;
    int64_t integer;
    double real;
    const void *data;
    size_t size;
    const dio_type *type;
} dio_field;

/* ---- For getters, as in `return dio_give_integer(value, 3)`. None can fail. ---- */

GrB_Info dio_give_integer(dio_field *value, int64_t integer);
/* An integer that the older, variadic forms return as a bool. */
GrB_Info dio_give_flag(dio_field *value, bool flag);
GrB_Info dio_give_real(dio_field *value, double real);
/* Null gives the empty string. */
GrB_Info dio_give_string(dio_field *value, const char *string);
GrB_Info dio_give_value(dio_field *value, const dio_type *type, const void *bytes);
GrB_Info dio_give_pointer(dio_field *value, const void *pointer);
GrB_Info dio_give_bytes(dio_field *value, const void *bytes, size_t size);
/* A GrB_Type_Code, and the type's GrB_NAME. A null type gives GrB_NO_VALUE from both. */
GrB_Info dio_give_type_code(dio_field *value, const dio_type *type);
GrB_Info dio_give_type_name(dio_field *value, const dio_type *type);

/* ---- For setters. GrB_INVALID_VALUE if the client passed another kind of value. ---- */

GrB_Info dio_take_integer(int32_t *integer, const dio_field *value);
GrB_Info dio_take_real(double *real, const dio_field *value);
GrB_Info dio_take_flag(bool *flag, const dio_field *value);
/* GxB_HYPER_SWITCH or GxB_BITMAP_SWITCH. */
GrB_Info dio_take_switch(float *threshold, const dio_field *value);
/* A GrB_Orientation or, for GxB_FORMAT, a GxB_Format_Value. */
GrB_Info dio_take_orientation(bool *by_column, const dio_field *value, int field);
GrB_Info dio_take_string(const char **string, const dio_field *value);
/* Makes a copy of the string the handle's GrB_NAME, whether or not it has one. */
GrB_Info dio_take_name(dio_handle *handle, const dio_field *value);

/* GrB_INVALID_VALUE, for a field that this object lacks or that cannot be set. */
GrB_Info dio_no_such_field(int field);

/* ---- For entry points ---- */

typedef struct {
    dio_kind kind;
    const char *role; /* for messages: "the monoid" */
    /* Both are handed a live object of that kind. */
    GrB_Info (*get)(dio_field *value, void *object, int field);
    GrB_Info (*set)(void *object, int field, const dio_field *value);
    void *defaults; /* what a null handle stands for, if it may be null */
} dio_fields;

/* What a client's pointer points at. */
typedef enum {
    DIO_AS_SCALAR, /* it is a GrB_Scalar */
    DIO_AS_STRING,
    DIO_AS_INT32,
    DIO_AS_INT64,
    DIO_AS_FP64,
    DIO_AS_SIZE, /* a size_t: the bytes that the _String or _VOID form would write */
    DIO_AS_VOID
} dio_field_form;

/* Checks the object and asks its getter. */
GrB_Info dio_field_read(dio_field *value, const dio_fields *fields, void *object, int field);
/* Writes the content of `field` to the client's `target`. */
GrB_Info dio_field_deliver(void *target, dio_field_form form, const dio_field *value, int field);

/* Whole entry points. `size` is read for DIO_AS_VOID alone. */
GrB_Info dio_get(const dio_fields *fields, void *object, int field, void *target,
                 dio_field_form form);
GrB_Info dio_set(const char *call, const dio_fields *fields, void *object, int field,
                 const void *source, dio_field_form form, size_t size);
GrB_Info dio_error_of(const char **error, const dio_fields *fields, const void *object);
GrB_Info dio_wait_for_nothing(const dio_fields *fields, const void *object, int mode);

#define DIO_GET_FORM(function, Handle, Target, form, fields)   \
    GrB_Info function(Handle object, Target value, int field)  \
    {                                                          \
        return dio_get(&(fields), object, field, value, form); \
    }
#define DIO_SET_FORM(function, Handle, Source, source, form, fields)         \
    GrB_Info function(Handle object, Source value, int field)                \
    {                                                                        \
        return dio_set(__func__, &(fields), object, field, source, form, 0); \
    }

/* The nine forms of prefix_get and prefix_set. INT is the suffix of those that take an int32_t. */
#define DIO_GET_SET_FORMS(prefix, Handle, INT, fields)                                  \
    DIO_GET_FORM(prefix##_get_Scalar, Handle, GrB_Scalar, DIO_AS_SCALAR, fields)        \
    DIO_GET_FORM(prefix##_get_String, Handle, char *, DIO_AS_STRING, fields)            \
    DIO_GET_FORM(prefix##_get_##INT, Handle, int32_t *, DIO_AS_INT32, fields)           \
    DIO_GET_FORM(prefix##_get_SIZE, Handle, size_t *, DIO_AS_SIZE, fields)              \
    DIO_GET_FORM(prefix##_get_VOID, Handle, void *, DIO_AS_VOID, fields)                \
    DIO_SET_FORM(prefix##_set_Scalar, Handle, GrB_Scalar, value, DIO_AS_SCALAR, fields) \
    DIO_SET_FORM(prefix##_set_String, Handle, char *, value, DIO_AS_STRING, fields)     \
    DIO_SET_FORM(prefix##_set_##INT, Handle, int32_t, &value, DIO_AS_INT32, fields)     \
    GrB_Info prefix##_set_VOID(Handle object, void *value, int field, size_t size)      \
    {                                                                                   \
        return dio_set(__func__, &(fields), object, field, value, DIO_AS_VOID, size);   \
    }

#define DIO_ERROR_FORM(prefix, Handle, fields)                 \
    GrB_Info prefix##_error(const char **error, Handle object) \
    {                                                          \
        return dio_error_of(error, &(fields), object);         \
    }

/* All ten for a handle type, as in DIO_FIELD_FORMS(GrB_Monoid, monoid_fields). */
#define DIO_FIELD_FORMS(Handle, fields) \
    DIO_GET_SET_FORMS(Handle, Handle, INT32, fields) DIO_ERROR_FORM(Handle, Handle, fields)

/* wait and free for a kind of object that has no deferred work. `destroy` frees a client's. */
#define DIO_WAIT_AND_FREE(Handle, fields, destroy)                                        \
    GrB_Info Handle##_wait(Handle object, int mode)                                       \
    {                                                                                     \
        return dio_report(NULL, __func__, dio_wait_for_nothing(&(fields), object, mode)); \
    }                                                                                     \
    GrB_Info Handle##_free(Handle *object)                                                \
    {                                                                                     \
        const dio_handle *handle = object ? (const dio_handle *)*object : NULL;           \
        if (handle && handle->kind == (fields).kind && !handle->built_in) {               \
            destroy((void *)*object);                                                     \
            *object = NULL;                                                               \
        }                                                                                 \
        return GrB_SUCCESS;                                                               \
    }

#endif
