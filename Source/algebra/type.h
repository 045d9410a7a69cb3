/* The types of values. */
#ifndef DIO_ALGEBRA_TYPE_H
#define DIO_ALGEBRA_TYPE_H

#include "algebra/codes.h"
#include "core/handle.h"
#include "core/memory.h"

typedef struct GB_Type_opaque {
    dio_handle handle;
    dio_type_code code;
    size_t size;
    const char *c_name;       /* as C spells it; null if a user type was given no name */
    const char *definition;   /* a user type's typedef, or null */
    uint64_t serial;          /* no two types of a process, past or present, have the same */
    GxB_print_function print; /* or null */
} dio_type;

#define DIO_BUILT_IN_SERIAL(code) ((code) + 1)

/* A number that no type, operator or monoid has had. */
uint64_t dio_new_serial(void);

/* By dio_type_code. */
extern dio_type dio_types[DIO_USER_TYPE];

/* For messages: never null. */
const char *dio_type_name(const dio_type *type);

/* Built-in types cast to each other, and a user type only to itself. */
static inline bool dio_castable(const dio_type *a, const dio_type *b)
{
    return a == b || (a->code != DIO_USER_TYPE && b->code != DIO_USER_TYPE);
}

/* Casts `count` values, or copies them if the types are the same. The arrays do not overlap. */
void dio_cast(void *target, const dio_type *to, const void *source, const dio_type *from,
              int64_t count);

/* One value on the host, owned by somebody else. */
typedef struct {
    const dio_type *type;
    const void *bytes;
} dio_value;

/* dio_cast for one value, which mostly needs no call. */
static inline void dio_cast_value(void *target, const dio_type *type, dio_value value)
{
    if (type == value.type)
        dio_copy_value(target, value.bytes, type->size);
    else
        dio_cast(target, type, value.bytes, value.type, 1);
}

#endif
