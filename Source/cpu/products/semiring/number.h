/* Arithmetic on a type that is a constant where the caller is inlined, which leaves one case of
 * each switch and one member of each number. */
#ifndef DIO_CPU_PRODUCTS_SEMIRING_NUMBER_H
#define DIO_CPU_PRODUCTS_SEMIRING_NUMBER_H

#include "algebra/operator.h"
#include "cpu/support/tasks.h"

#include <stdatomic.h>
#include <string.h>

/* X(NAME, C type, unsigned type of that size, least value, greatest value) */
#define DIO_NUMBER_TYPES(X)                                       \
    X(BOOL, uint8_t, uint8_t, 0, 1)                               \
    X(INT32, int32_t, uint32_t, INT32_MIN, INT32_MAX)             \
    X(INT64, int64_t, uint64_t, INT64_MIN, INT64_MAX)             \
    X(UINT32, uint32_t, uint32_t, 0, UINT32_MAX)                  \
    X(UINT64, uint64_t, uint64_t, 0, UINT64_MAX)                  \
    X(FP32, float, uint32_t, -__builtin_inff(), __builtin_inff()) \
    X(FP64, double, uint64_t, -__builtin_inf(), __builtin_inf())

/* A type whose numbers hold nothing, and are neither loaded nor stored. */
#define DIO_NO_NUMBER DIO_USER_TYPE

/* Not a union, which would keep floating-point members in integer registers. */
#define DIO_MEMBER(NAME, T, ...) T NAME;
typedef struct {
    DIO_NUMBER_TYPES(DIO_MEMBER)
} dio_number;

/* A short array of any of them, which a compiler can keep in vector registers. */
enum { DIO_TILE_COLUMNS = 16 };
#define DIO_ARRAY(NAME, T, ...) T NAME[DIO_TILE_COLUMNS];
typedef union {
    DIO_NUMBER_TYPES(DIO_ARRAY)
} dio_tile;

#define DIO_BY_TYPE(type, CASE) \
    switch (type) {             \
        DIO_NUMBER_TYPES(CASE)  \
    default:                    \
        return (dio_number){0}; \
    }

DIO_INLINE int64_t dio_number_size(dio_type_code type)
{
    return type == DIO_BOOL                                              ? 1
           : type == DIO_INT32 || type == DIO_UINT32 || type == DIO_FP32 ? 4
                                                                         : 8;
}

#define DIO_LOAD(NAME, T, ...) \
    case DIO_##NAME:           \
        return (dio_number){.NAME = ((const T *)values)[position]};
DIO_INLINE dio_number dio_number_load(dio_type_code type, const void *values,
                                      int64_t position){DIO_BY_TYPE(type, DIO_LOAD)}

#define DIO_STORE(NAME, T, ...) \
    if (type == DIO_##NAME)     \
        ((T *)values)[position] = a.NAME;
DIO_INLINE void dio_number_store(dio_type_code type, void *values, int64_t position,
                                 dio_number a){DIO_NUMBER_TYPES(DIO_STORE)}

#define DIO_CONVERT(NAME, T, ...) \
    case DIO_##NAME:              \
        return (dio_number){.NAME = (T)integer};
DIO_INLINE dio_number
    dio_number_of(dio_type_code type, int64_t integer){DIO_BY_TYPE(type, DIO_CONVERT)}

/* The identity of PLUS, MIN, MAX or LOR. Its zero is the one that keeps a negative zero. */
#define DIO_IDENTITY_OF(NAME, T, BITS, least, greatest)            \
    case DIO_##NAME:                                               \
        return (dio_number){.NAME = monoid == DIO_PLUS  ? (T)-0.0  \
                                    : monoid == DIO_MIN ? greatest \
                                                        : least};
DIO_INLINE dio_number
    dio_number_identity(dio_type_code type, dio_opcode monoid){DIO_BY_TYPE(type, DIO_IDENTITY_OF)}

DIO_INLINE bool dio_number_is_nan(dio_type_code type, dio_number a)
{
    return type == DIO_FP32 ? __builtin_isnan(a.FP32) : type == DIO_FP64 && __builtin_isnan(a.FP64);
}

/* MIN and MAX yield a if either is a NaN, as the processor's own do. */
#define DIO_OPERATE(NAME, T, ...)                                                           \
    case DIO_##NAME: {                                                                      \
        const T x = a.NAME, y = b.NAME;                                                     \
        if (opcode == DIO_PLUS || opcode == DIO_TIMES)                                      \
            return (dio_number){.NAME = opcode == DIO_PLUS ? x + y : x * y};                \
        return (dio_number){.NAME = opcode == DIO_MIN ? (y < x ? y : x) : (y > x ? y : x)}; \
    }
DIO_INLINE dio_number dio_number_operate(dio_type_code type, dio_opcode opcode, dio_number a,
                                         dio_number b)
{
    if (opcode == DIO_ANY)
        return b;
    if (opcode == DIO_LOR || opcode == DIO_LAND)
        return (dio_number){.BOOL = opcode == DIO_LOR ? a.BOOL | b.BOOL : a.BOOL & b.BOOL};
    DIO_BY_TYPE(type, DIO_OPERATE)
}

/* values[position] = the MIN or MAX of itself and a, atomically. It is written only if it changes.
 */
#define DIO_IMPROVE(NAME, T, ...)                                    \
    if (type == DIO_##NAME) {                                        \
        _Atomic T *place = (_Atomic T *)values + position;           \
        T old = atomic_load_explicit(place, memory_order_relaxed);   \
        while ((opcode == DIO_MIN ? a.NAME < old : a.NAME > old) &&  \
               !atomic_compare_exchange_weak(place, &old, a.NAME)) { \
        }                                                            \
    }
DIO_INLINE void dio_number_improve(dio_type_code type, dio_opcode opcode, void *values,
                                   int64_t position, dio_number a){DIO_NUMBER_TYPES(DIO_IMPROVE)}

/* `first ? a : b` on the bits, which a compiler does not turn into a branch. */
#define DIO_CHOOSE(NAME, T, BITS, ...) \
    case DIO_##NAME: {                 \
        BITS x, y;                     \
        memcpy(&x, &a.NAME, sizeof x); \
        memcpy(&y, &b.NAME, sizeof y); \
        y ^= (x ^ y) & -(BITS)first;   \
        memcpy(&b.NAME, &y, sizeof y); \
        return b;                      \
    }
DIO_INLINE dio_number dio_number_choose(dio_type_code type, bool first, dio_number a,
                                        dio_number b){DIO_BY_TYPE(type, DIO_CHOOSE)}

#define DIO_EQUAL(NAME, ...) \
    if (type == DIO_##NAME)  \
        return a.NAME == b.NAME;
DIO_INLINE bool dio_numbers_equal(dio_type_code type, dio_number a, dio_number b)
{
    DIO_NUMBER_TYPES(DIO_EQUAL)
    return true;
}

#endif
