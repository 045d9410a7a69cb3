/* The built-in types. */
#include "algebra/operator.h"
#include "algebra/tables.h"

#include <stdatomic.h>

#define TYPE(T, type, prefix, ...)                                                       \
    [DIO_##T] = {.handle = {.kind = DIO_TYPE, .built_in = true, .name = #prefix "_" #T}, \
                 .code = DIO_##T,                                                        \
                 .size = sizeof(type),                                                   \
                 .c_name = #type,                                                        \
                 .serial = DIO_BUILT_IN_SERIAL(DIO_##T)},
dio_type dio_types[DIO_USER_TYPE] = {DIO_ON_ALL(TYPE, GrB, )};

#define HANDLE(T, type, prefix, ...) GrB_Type prefix##_##T = &dio_types[DIO_##T];
DIO_ON_ALL(HANDLE, GrB, )

uint64_t dio_new_serial(void)
{
    static _Atomic uint64_t next = DIO_BUILT_IN_SERIAL(DIO_USER_TYPE);
    return next++;
}

const char *dio_type_name(const dio_type *type)
{
    if (!type)
        return "any type";
    if (type->handle.name && type->handle.name[0])
        return type->handle.name;
    return type->c_name ? type->c_name : "a user-defined type";
}
