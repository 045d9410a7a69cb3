/* Tables of the typed forms in which a function comes. */
#ifndef DIO_API_FORMS_H
#define DIO_API_FORMS_H

#include "matrix/handles.h"

#include "record/operations.h"

/* Each is X(SUFFIX, C type, name prefix, ...), with the extra arguments passed along. */
#define DIO_BUILT_IN_FORMS(X, ...) \
    DIO_REAL_TYPES(X, GrB, __VA_ARGS__) DIO_COMPLEX_TYPES(X, GxB, __VA_ARGS__)
/* For a function that takes a pointer to values. */
#define DIO_POINTER_FORMS(X, ...) DIO_BUILT_IN_FORMS(X, __VA_ARGS__) X(UDT, void, GrB, __VA_ARGS__)
/* For one that takes a single C value. */
#define DIO_VALUE_FORMS(X, ...) DIO_BUILT_IN_FORMS(X, __VA_ARGS__) X(UDT, void *, GrB, __VA_ARGS__)
/* For one that takes a single C value or a GrB_Scalar. `Pointer` is its type for a user's value. */
#define DIO_SCALAR_FORMS(X, Pointer, ...) \
    DIO_BUILT_IN_FORMS(X, __VA_ARGS__)    \
    X(UDT, Pointer, GrB, __VA_ARGS__) X(Scalar, GrB_Scalar, GrB, __VA_ARGS__)

#define DIO_FORM_CODE(NAME, ...) DIO_FORM_##NAME,
typedef enum { DIO_SCALAR_FORMS(DIO_FORM_CODE, , ) } dio_form;
#undef DIO_FORM_CODE

/* Null for the UDT form, whose type is implied. */
static inline const dio_type *dio_form_type(dio_form form)
{
    return form < DIO_FORM_UDT ? &dio_types[form] : NULL;
}

/* The value that a form was passed, given the address of its parameter. */
static inline dio_value dio_form_value(dio_form form, const void *parameter)
{
    return (dio_value){dio_form_type(form),
                       form == DIO_FORM_UDT ? *(void *const *)parameter : parameter};
}

static inline dio_scalar dio_form_scalar(dio_form form, const void *parameter)
{
    if (form == DIO_FORM_Scalar)
        return (dio_scalar){.object = *(const GrB_Scalar *)parameter};
    return (dio_scalar){.value = dio_form_value(form, parameter)};
}

#endif
