/* Descriptors: the predefined ones, and a client's own. */
#include "api/descriptor.h"

#include "api/library.h"
#include "core/memory.h"

#define PREDEFINED(NAME, ...)                                                            \
    static dio_descriptor descriptor_##NAME = {                                          \
        .handle = {.kind = DIO_DESCRIPTOR, .built_in = true, .name = "GrB_DESC_" #NAME}, \
        __VA_ARGS__};                                                                    \
    GrB_Descriptor GrB_DESC_##NAME = &descriptor_##NAME;
#define WITH_TRANSPOSES(NAME, ...)                              \
    PREDEFINED(NAME##T0, .transpose_first = true, __VA_ARGS__)  \
    PREDEFINED(NAME##T1, .transpose_second = true, __VA_ARGS__) \
    PREDEFINED(NAME##T0T1, .transpose_first = true, .transpose_second = true, __VA_ARGS__)
#define FAMILY(NAME, ...) PREDEFINED(NAME, __VA_ARGS__) WITH_TRANSPOSES(NAME, __VA_ARGS__)

WITH_TRANSPOSES(, )
FAMILY(C, .complemented = true)
FAMILY(S, .structural = true)
FAMILY(SC, .structural = true, .complemented = true)
FAMILY(R, .replace = true)
FAMILY(RC, .replace = true, .complemented = true)
FAMILY(RS, .replace = true, .structural = true)
FAMILY(RSC, .replace = true, .structural = true, .complemented = true)

static dio_descriptor defaults = {
    .handle = {.kind = DIO_DESCRIPTOR, .built_in = true, .name = "GrB_NULL"}};

GrB_Info dio_descriptor_read(const dio_descriptor **descriptor, const dio_descriptor *given)
{
    *descriptor = given ? given : &defaults;
    return dio_allow(given, DIO_DESCRIPTOR, "the descriptor");
}

GrB_Info GrB_Descriptor_new(GrB_Descriptor *descriptor)
{
    dio_descriptor *fresh = NULL;
    DIO_CHECK(dio_begin_new(descriptor, "the output"));
    DIO_CHECK(dio_allocated(fresh = dio_handle_allocate(sizeof *fresh)));
    *fresh = (dio_descriptor){.handle = dio_handle_of(DIO_DESCRIPTOR)};
    *descriptor = fresh;
    return GrB_SUCCESS;
}

static GrB_Info get(dio_field *value, void *object, int field)
{
    const dio_descriptor *d = object;
    switch (field) {
    case GrB_NAME:
        return dio_give_string(value, d->handle.name);
    case GrB_OUTP:
        return dio_give_integer(value, d->replace ? GrB_REPLACE : GrB_DEFAULT);
    case GrB_MASK:
        return dio_give_integer(value, d->complemented * GrB_COMP + d->structural * GrB_STRUCTURE);
    case GrB_INP0:
        return dio_give_integer(value, d->transpose_first ? GrB_TRAN : GrB_DEFAULT);
    case GrB_INP1:
        return dio_give_integer(value, d->transpose_second ? GrB_TRAN : GrB_DEFAULT);
    case GxB_AxB_METHOD:
        return dio_give_integer(value, d->product_method);
    case GxB_SORT:
        return dio_give_integer(value, d->sort);
    case GxB_COMPRESSION:
        return dio_give_integer(value, d->compression);
    case GxB_IMPORT:
        return dio_give_integer(value, d->secure_import ? GxB_SECURE_IMPORT : GxB_FAST_IMPORT);
    case GxB_ROWINDEX_LIST:
        return dio_give_integer(value, d->row_list);
    case GxB_COLINDEX_LIST:
        return dio_give_integer(value, d->column_list);
    case GxB_VALUE_LIST:
        return dio_give_integer(value, d->value_list);
    default:
        return dio_no_such_field(field);
    }
}

static GrB_Info refuse(int32_t setting, const char *field, const char *choices)
{
    return DIO_FAIL(GrB_INVALID_VALUE, "%s cannot be %d; it takes GrB_DEFAULT or %s", field,
                    setting, choices);
}

static GrB_Info set_flag(bool *flag, int32_t setting, int on, const char *field, const char *choice)
{
    if (setting != GrB_DEFAULT && setting != on)
        return refuse(setting, field, choice);
    *flag = setting == on;
    return GrB_SUCCESS;
}

/* The two settings add up until GrB_DEFAULT clears both. */
static GrB_Info set_mask(dio_descriptor *d, int32_t setting)
{
    if (setting & ~GrB_COMP_STRUCTURE)
        return refuse(setting, "GrB_MASK", "GrB_COMP, GrB_STRUCTURE or their sum");
    d->complemented = setting && (d->complemented || setting & GrB_COMP);
    d->structural = setting && (d->structural || setting & GrB_STRUCTURE);
    return GrB_SUCCESS;
}

static GrB_Info set_list(int *usage, int32_t setting, const char *field)
{
    if (setting != GxB_USE_VALUES && setting != GxB_USE_INDICES && setting != GxB_IS_STRIDE)
        return refuse(setting, field, "GxB_USE_INDICES or GxB_IS_STRIDE");
    *usage = setting;
    return GrB_SUCCESS;
}

static GrB_Info set(void *object, int field, const dio_field *value)
{
    dio_descriptor *d = object;
    int32_t setting = 0;
    if (d->handle.built_in)
        return DIO_FAIL(GrB_INVALID_VALUE, "%s is predefined, and cannot change", d->handle.name);
    if (field == GrB_NAME)
        return dio_take_name(&d->handle, value);
    DIO_CHECK(dio_take_integer(&setting, value));

    switch (field) {
    case GrB_OUTP:
        return set_flag(&d->replace, setting, GrB_REPLACE, "GrB_OUTP", "GrB_REPLACE");
    case GrB_MASK:
        return set_mask(d, setting);
    case GrB_INP0:
        return set_flag(&d->transpose_first, setting, GrB_TRAN, "GrB_INP0", "GrB_TRAN");
    case GrB_INP1:
        return set_flag(&d->transpose_second, setting, GrB_TRAN, "GrB_INP1", "GrB_TRAN");
    case GxB_ROWINDEX_LIST:
        return set_list(&d->row_list, setting, "GxB_ROWINDEX_LIST");
    case GxB_COLINDEX_LIST:
        return set_list(&d->column_list, setting, "GxB_COLINDEX_LIST");
    case GxB_VALUE_LIST:
        return set_list(&d->value_list, setting, "GxB_VALUE_LIST");
    case GxB_AxB_METHOD:
        if (setting != GrB_DEFAULT && setting != GxB_AxB_GUSTAVSON && setting != GxB_AxB_DOT &&
            setting != GxB_AxB_HASH && setting != GxB_AxB_SAXPY)
            return refuse(setting, "GxB_AxB_METHOD", "one of the GxB_AxB_ methods");
        d->product_method = setting;
        return GrB_SUCCESS;
    case GxB_SORT:
        d->sort = setting != 0;
        return GrB_SUCCESS;
    case GxB_COMPRESSION:
        d->compression = setting;
        return GrB_SUCCESS;
    case GxB_IMPORT:
        d->secure_import = setting != GxB_FAST_IMPORT;
        return GrB_SUCCESS;
    default:
        return dio_no_such_field(field);
    }
}

const dio_fields dio_descriptor_fields = {.kind = DIO_DESCRIPTOR,
                                          .role = "the descriptor",
                                          .get = get,
                                          .set = set,
                                          .defaults = &defaults};

DIO_FIELD_FORMS(GrB_Descriptor, dio_descriptor_fields)
DIO_WAIT_AND_FREE(GrB_Descriptor, dio_descriptor_fields, dio_handle_free)

GrB_Info GrB_Descriptor_set(GrB_Descriptor descriptor, int field, int value)
{
    return dio_set(__func__, &dio_descriptor_fields, descriptor, field, &(int32_t){value},
                   DIO_AS_INT32, 0);
}
