/* The entry points that read or write one entry. They are called by the million, so a call that
 * succeeds makes its checks inline and reports nothing. An object exists only after GrB_init. */
#include "api/forms.h"

#include "api/entry.h"
#include "api/spread.h"
#include "core/memory.h"

static bool is_object(const dio_object *A)
{
    return A && A->handle.kind == DIO_OBJECT;
}

/* For a call that has a bad object, or else a null value. */
__attribute__((cold)) static GrB_Info diagnose(const dio_object *A, const char *role)
{
    DIO_CHECK(dio_require_init());
    DIO_CHECK(dio_require(A, DIO_OBJECT, role));
    return dio_require_pointer(NULL, "the value");
}

static GrB_Info end_write(dio_object *C, const char *name, GrB_Info info)
{
    return info == GrB_SUCCESS && !C->handle.error ? info : dio_report(C, name, info);
}

static GrB_Info set(const char *name, dio_object *C, dio_value value, GrB_Index i, GrB_Index j)
{
    if (!is_object(C) || !value.bytes)
        return dio_report(C, name, diagnose(C, "the output"));
    return end_write(C, name, dio_set_element(C, value, i, j));
}

static GrB_Info get(void *value, dio_form form, dio_object *A, GrB_Index i, GrB_Index j)
{
    if (is_object(A) && value)
        return dio_get_element(value, dio_form_type(form), A, i, j);
    if (!dio_is_spread(A))
        return diagnose(A, "the input");
    DIO_CHECK(dio_require_pointer(value, "the value"));
    return dio_collectives->get_element(value, dio_form_type(form), A, i, j);
}

#define SET_SCALAR(function, NAME, Value)                                                 \
    GrB_Info function(GrB_Scalar s, Value x)                                              \
    {                                                                                     \
        return set(__func__, s, dio_form_value(DIO_FORM_##NAME, (const void *)&x), 0, 0); \
    }
#define SET_FORMS(NAME, Value, prefix, ...)                                                     \
    GrB_Info prefix##_Matrix_setElement_##NAME(GrB_Matrix C, Value x, GrB_Index i, GrB_Index j) \
    {                                                                                           \
        return set(__func__, C, dio_form_value(DIO_FORM_##NAME, (const void *)&x), i, j);       \
    }                                                                                           \
    GrB_Info prefix##_Vector_setElement_##NAME(GrB_Vector w, Value x, GrB_Index i)              \
    {                                                                                           \
        return set(__func__, w, dio_form_value(DIO_FORM_##NAME, (const void *)&x), i, 0);       \
    }                                                                                           \
    SET_SCALAR(prefix##_Scalar_setElement_##NAME, NAME, Value)
DIO_VALUE_FORMS(SET_FORMS, )

#define GET_SCALAR(function, NAME, Value)        \
    GrB_Info function(Value *x, GrB_Scalar s)    \
    {                                            \
        return get(x, DIO_FORM_##NAME, s, 0, 0); \
    }
#define GET_FORMS(NAME, Value, prefix, ...)                                             \
    GrB_Info prefix##_Matrix_extractElement_##NAME(Value *x, GrB_Matrix A, GrB_Index i, \
                                                   GrB_Index j)                         \
    {                                                                                   \
        return get(x, DIO_FORM_##NAME, A, i, j);                                        \
    }                                                                                   \
    GrB_Info prefix##_Vector_extractElement_##NAME(Value *x, GrB_Vector v, GrB_Index i) \
    {                                                                                   \
        return get(x, DIO_FORM_##NAME, v, i, 0);                                        \
    }                                                                                   \
    GET_SCALAR(prefix##_Scalar_extractElement_##NAME, NAME, Value)
DIO_POINTER_FORMS(GET_FORMS, )

/* In A's own type. */
static GrB_Info look_up(void *value, dio_object *A, GrB_Index i, GrB_Index j)
{
    return (A->spread ? dio_collectives->get_element : dio_get_element)(value, A->stored.type, A, i,
                                                                        j);
}

/* C(i, j) = A(k, l), where an absent entry removes one. */
static GrB_Info copy(const char *name, dio_object *C, GrB_Index i, GrB_Index j, dio_object *A,
                     GrB_Index k, GrB_Index l)
{
    if (!is_object(C))
        return dio_report(C, name, diagnose(C, "the output"));
    if (!is_object(A) && !dio_is_spread(A))
        return dio_report(C, name, diagnose(A, "the input"));

    const dio_type *type = A->stored.type;
    if (!dio_castable(type, C->stored.type))
        return dio_report(C, name,
                          DIO_FAIL(GrB_DOMAIN_MISMATCH,
                                   "the input's type %s cannot be cast to the output's type %s",
                                   dio_type_name(type), dio_type_name(C->stored.type)));

    dio_room room;
    void *value = dio_room_take(&room, type->size);
    GrB_Info info = value ? look_up(value, A, k, l) : GrB_OUT_OF_MEMORY;
    if (info == GrB_SUCCESS)
        info = dio_set_element(C, (dio_value){type, value}, i, j);
    else if (info == GrB_NO_VALUE)
        info = dio_remove_element(C, i, j);
    dio_room_release(&room, value);
    return end_write(C, name, info);
}

GrB_Info GrB_Matrix_setElement_Scalar(GrB_Matrix C, GrB_Scalar x, GrB_Index i, GrB_Index j)
{
    return copy(__func__, C, i, j, x, 0, 0);
}

GrB_Info GrB_Vector_setElement_Scalar(GrB_Vector w, GrB_Scalar x, GrB_Index i)
{
    return copy(__func__, w, i, 0, x, 0, 0);
}

GrB_Info GrB_Matrix_extractElement_Scalar(GrB_Scalar x, GrB_Matrix A, GrB_Index i, GrB_Index j)
{
    return copy(__func__, x, 0, 0, A, i, j);
}

GrB_Info GrB_Vector_extractElement_Scalar(GrB_Scalar x, GrB_Vector v, GrB_Index i)
{
    return copy(__func__, x, 0, 0, v, i, 0);
}

static GrB_Info erase(const char *name, dio_object *C, GrB_Index i, GrB_Index j)
{
    if (!is_object(C))
        return dio_report(C, name, diagnose(C, "the output"));
    return end_write(C, name, dio_remove_element(C, i, j));
}

GrB_Info GrB_Matrix_removeElement(GrB_Matrix C, GrB_Index i, GrB_Index j)
{
    return erase(__func__, C, i, j);
}

GrB_Info GrB_Vector_removeElement(GrB_Vector w, GrB_Index i)
{
    return erase(__func__, w, i, 0);
}

GrB_Info GxB_Matrix_isStoredElement(GrB_Matrix A, GrB_Index i, GrB_Index j)
{
    return is_object(A) || dio_is_spread(A) ? look_up(NULL, A, i, j) : diagnose(A, "the input");
}

GrB_Info GxB_Vector_isStoredElement(GrB_Vector v, GrB_Index i)
{
    return GxB_Matrix_isStoredElement(v, i, 0);
}
