/* Arithmetic on counts. */
#ifndef DIO_CORE_ARITHMETIC_H
#define DIO_CORE_ARITHMETIC_H

#include <stdint.h>

#define DIO_MAX_DIMENSION ((int64_t)1 << 60)
#define DIO_LENGTH(array) ((int64_t)(sizeof(array) / sizeof((array)[0])))

static inline int64_t dio_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t dio_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int64_t dio_divide_up(int64_t a, int64_t b)
{
    return a / b + (a % b != 0);
}

/* a * b, or INT64_MAX if that is less. */
static inline int64_t dio_saturated_product(int64_t a, int64_t b)
{
    int64_t product;
    return __builtin_mul_overflow(a, b, &product) ? INT64_MAX : product;
}

/* How many bits tell the numbers below `count` apart. */
static inline int dio_bits_below(int64_t count)
{
    return count <= 1 ? 0 : 64 - __builtin_clzll((uint64_t)count - 1);
}

#endif
