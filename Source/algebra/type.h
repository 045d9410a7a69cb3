/* The types of values. */
#ifndef DIO_ALGEBRA_TYPE_H
#define DIO_ALGEBRA_TYPE_H

#include "core/handle.h"
#include "core/memory.h"

/* X(NAME, C type, ...), with the extra arguments passed along. */
#define DIO_SIGNED_TYPES(X, ...)   \
    X(INT8, int8_t, __VA_ARGS__)   \
    X(INT16, int16_t, __VA_ARGS__) \
    X(INT32, int32_t, __VA_ARGS__) \
    X(INT64, int64_t, __VA_ARGS__)
#define DIO_UNSIGNED_TYPES(X, ...)   \
    X(UINT8, uint8_t, __VA_ARGS__)   \
    X(UINT16, uint16_t, __VA_ARGS__) \
    X(UINT32, uint32_t, __VA_ARGS__) \
    X(UINT64, uint64_t, __VA_ARGS__)
#define DIO_FLOAT_TYPES(X, ...) X(FP32, float, __VA_ARGS__) X(FP64, double, __VA_ARGS__)
#define DIO_COMPLEX_TYPES(X, ...) X(FC32, GxB_FC32_t, __VA_ARGS__) X(FC64, GxB_FC64_t, __VA_ARGS__)
#define DIO_INTEGER_TYPES(X, ...) \
    DIO_SIGNED_TYPES(X, __VA_ARGS__) DIO_UNSIGNED_TYPES(X, __VA_ARGS__)
#define DIO_REAL_TYPES(X, ...) \
    X(BOOL, bool, __VA_ARGS__) DIO_INTEGER_TYPES(X, __VA_ARGS__) DIO_FLOAT_TYPES(X, __VA_ARGS__)
#define DIO_TYPES(X, ...) DIO_REAL_TYPES(X, __VA_ARGS__) DIO_COMPLEX_TYPES(X, __VA_ARGS__)

#define DIO_TYPE_CODE(NAME, ...) DIO_##NAME,
typedef enum { DIO_TYPES(DIO_TYPE_CODE, ) DIO_USER_TYPE } dio_type_code;
#undef DIO_TYPE_CODE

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
