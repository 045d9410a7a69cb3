/* Checks and fields that types, operators, monoids and semirings have in common. */
#include "api/algebra.h"

GrB_Info dio_take_name_once(dio_handle *handle, const dio_field *value)
{
    if (!handle->built_in && handle->name)
        return DIO_FAIL(GrB_ALREADY_SET, "the name is already \"%s\"", handle->name);
    return dio_take_name(handle, value);
}

/* Clients read names into buffers of a fixed size. */
static GrB_Info keep_c_name(char **name, const char *new_name)
{
    if (strlen(new_name) >= GxB_MAX_NAME_LEN)
        return DIO_FAIL(GrB_INVALID_VALUE, "the C name \"%.20s...\" is longer than %d characters",
                        new_name, GxB_MAX_NAME_LEN - 1);
    return dio_string_set(name, new_name);
}

GrB_Info dio_keep_c_text(char **name, char **definition, const char *new_name,
                         const char *new_definition)
{
    if (new_name && new_name[0])
        DIO_CHECK(keep_c_name(name, new_name));
    return new_definition ? dio_string_set(definition, new_definition) : GrB_SUCCESS;
}

GrB_Info dio_take_c_text(char **name, char **definition, int field, const dio_field *value)
{
    if (field != GxB_JIT_C_NAME && field != GxB_JIT_C_DEFINITION)
        return dio_no_such_field(field);
    const bool is_name = field == GxB_JIT_C_NAME;
    const char *string = NULL;
    DIO_CHECK(dio_take_string(&string, value));
    if (is_name ? *name : *definition)
        return DIO_FAIL(GrB_ALREADY_SET, "the C %s has been set before",
                        is_name ? "name" : "definition");
    if (is_name && !string[0])
        return DIO_FAIL(GrB_INVALID_VALUE, "the C name is empty");
    return is_name ? keep_c_name(name, string) : dio_string_set(definition, string);
}
