/* The methods of monoids, and of the semirings built on them. */
#include "api/forms.h"

#include "api/algebra.h"
#include "core/memory.h"

/* ---- Monoids ---- */

/* A null `type` stands for any user type. */
static GrB_Info check_operator(const dio_operator *op, const dio_type *type)
{
    DIO_CHECK(dio_require(op, DIO_BINARY_OP, "the operator"));
    if (op->reads_positions || !op->loop)
        return DIO_FAIL(GrB_DOMAIN_MISMATCH, "%s is not a function of two values alone",
                        dio_operator_name(op));
    if (op->x_type != op->z_type || op->y_type != op->z_type)
        return DIO_FAIL(GrB_DOMAIN_MISMATCH, "%s takes %s and %s and gives %s, not one type",
                        dio_operator_name(op), dio_type_name(op->x_type), dio_type_name(op->y_type),
                        dio_type_name(op->z_type));
    if (type ? type != op->z_type : op->z_type->code != DIO_USER_TYPE)
        return DIO_FAIL(GrB_DOMAIN_MISMATCH, "the identity is of %s, but %s works on %s",
                        type ? dio_type_name(type) : "a user-defined type", dio_operator_name(op),
                        dio_type_name(op->z_type));
    return GrB_SUCCESS;
}

/* `identity` and `terminal`, if there is one, are the addresses of an entry point's parameters. */
static GrB_Info create_monoid(GrB_Monoid *result, const dio_operator *op, dio_form form,
                              const void *identity, const void *terminal)
{
    DIO_CHECK(dio_begin_new(result, "the monoid"));
    identity = dio_form_value(form, identity).bytes;
    DIO_CHECK(dio_require_pointer(identity, "the identity"));
    if (terminal) {
        terminal = dio_form_value(form, terminal).bytes;
        DIO_CHECK(dio_require_pointer(terminal, "the terminal value"));
    }
    DIO_CHECK(check_operator(op, dio_form_type(form)));

    const size_t size = op->z_type->size;
    /* One block holds the monoid, its identity and its terminal value. */
    dio_monoid *monoid = dio_handle_allocate(DIO_VALUES_AFTER(dio_monoid) + 2 * size);
    DIO_CHECK(dio_allocated(monoid));
    char *values = (char *)monoid + DIO_VALUES_AFTER(dio_monoid);
    *monoid = dio_monoid_on(op, memcpy(values, identity, size),
                            terminal ? memcpy(values + size, terminal, size) : NULL);
    monoid->handle = dio_handle_of(DIO_MONOID);
    *result = monoid;
    return GrB_SUCCESS;
}

#define MONOID_NEW(SUFFIX, T, prefix, ...)                                                     \
    GrB_Info prefix##_Monoid_new_##SUFFIX(GrB_Monoid *monoid, GrB_BinaryOp op, T identity)     \
    {                                                                                          \
        return dio_report(NULL, __func__,                                                      \
                          create_monoid(monoid, op, DIO_FORM_##SUFFIX, &identity, NULL));      \
    }                                                                                          \
    GrB_Info GxB_Monoid_terminal_new_##SUFFIX(GrB_Monoid *monoid, GrB_BinaryOp op, T identity, \
                                              T terminal)                                      \
    {                                                                                          \
        return dio_report(NULL, __func__,                                                      \
                          create_monoid(monoid, op, DIO_FORM_##SUFFIX, &identity, &terminal)); \
    }
DIO_VALUE_FORMS(MONOID_NEW, )

static GrB_Info get_monoid(dio_field *value, void *object, int field)
{
    const dio_monoid *monoid = object;
    switch (field) {
    case GrB_NAME:
        return dio_give_string(value, monoid->handle.name);
    case GxB_MONOID_OPERATOR:
        return dio_give_pointer(value, monoid->op);
    case GxB_MONOID_IDENTITY:
        return dio_give_value(value, monoid->op->z_type, monoid->identity);
    case GxB_MONOID_TERMINAL:
        return dio_give_value(value, monoid->op->z_type, monoid->terminal);
    default:
        return dio_give_operator_types(value, monoid->op, field);
    }
}

static GrB_Info set_name(void *object, int field, const dio_field *value)
{
    return field == GrB_NAME ? dio_take_name_once(object, value) : dio_no_such_field(field);
}

static const dio_fields monoid_fields = {
    .kind = DIO_MONOID, .role = "the monoid", .get = get_monoid, .set = set_name};
DIO_FIELD_FORMS(GrB_Monoid, monoid_fields)
DIO_WAIT_AND_FREE(GrB_Monoid, monoid_fields, dio_handle_free)

/* ---- Semirings ---- */

static GrB_Info create_semiring(GrB_Semiring *result, const dio_monoid *add,
                                const dio_operator *multiply)
{
    DIO_CHECK(dio_begin_new(result, "the semiring"));
    DIO_CHECK(dio_require(add, DIO_MONOID, "the monoid"));
    DIO_CHECK(dio_require(multiply, DIO_BINARY_OP, "the multiplier"));
    if (multiply->z_type != add->op->z_type)
        return DIO_FAIL(GrB_DOMAIN_MISMATCH, "the multiplier %s gives %s, but the monoid adds %s",
                        dio_operator_name(multiply), dio_type_name(multiply->z_type),
                        dio_type_name(add->op->z_type));
    dio_semiring *semiring = NULL;
    DIO_CHECK(dio_allocated(semiring = dio_handle_allocate(sizeof *semiring)));
    *semiring =
        (dio_semiring){.handle = dio_handle_of(DIO_SEMIRING), .add = add, .multiply = multiply};
    *result = semiring;
    return GrB_SUCCESS;
}

GrB_Info GrB_Semiring_new(GrB_Semiring *semiring, GrB_Monoid add, GrB_BinaryOp multiply)
{
    return dio_report(NULL, __func__, create_semiring(semiring, add, multiply));
}

static GrB_Info get_semiring(dio_field *value, void *object, int field)
{
    const dio_semiring *semiring = object;
    switch (field) {
    case GrB_NAME:
        return dio_give_string(value, semiring->handle.name);
    case GxB_SEMIRING_MONOID:
        return dio_give_pointer(value, semiring->add);
    case GxB_SEMIRING_MULTIPLY:
        return dio_give_pointer(value, semiring->multiply);
    case GxB_MONOID_OPERATOR:
    case GxB_MONOID_IDENTITY:
    case GxB_MONOID_TERMINAL:
        return get_monoid(value, (void *)semiring->add, field);
    default:
        return dio_give_operator_types(value, semiring->multiply, field);
    }
}

static const dio_fields semiring_fields = {
    .kind = DIO_SEMIRING, .role = "the semiring", .get = get_semiring, .set = set_name};
DIO_FIELD_FORMS(GrB_Semiring, semiring_fields)
DIO_WAIT_AND_FREE(GrB_Semiring, semiring_fields, dio_handle_free)
