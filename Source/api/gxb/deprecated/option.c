/* Carries the content of a field through the older forms of get and set. */
#include "api/gxb/deprecated/option.h"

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

GrB_Info dio_option_get(const dio_fields *fields, void *object, int field, void *target,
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

GrB_Info dio_option_get_variadic(const dio_fields *fields, void *object, int field,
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
GrB_Info dio_option_set_variadic(const char *call, const dio_fields *fields, void *object,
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
