/* What the formulas use beyond C itself. CUDA/common/algebra.cuh has the same for the GPU. */
#ifndef DIO_ALGEBRA_VOCABULARY_H
#define DIO_ALGEBRA_VOCABULARY_H

#include "GraphBLAS.h"

#include <tgmath.h>

/* Of an integer type. */
#define DIO_BITS(T) ((int)(8 * sizeof(T)))
#define DIO_HIGHEST(T) ((T)(UINT64_MAX >> (64 - DIO_BITS(T) + ((T)-1 < 1))))
#define DIO_LOWEST(T) ((T)~DIO_HIGHEST(T))

/* The integer of type T nearest to a real number on its way to zero; NaN gives zero. */
#define DIO_SATURATE(T, real)                                                \
    ((T)(DIO_LOWEST(T) ? (uint64_t)dio_saturate_signed(real, DIO_HIGHEST(T)) \
                       : dio_saturate_unsigned(real, DIO_HIGHEST(T))))

static inline int64_t dio_saturate_signed(double x, int64_t highest)
{
    return x >= (double)highest   ? highest
           : x > (double)~highest ? (int64_t)x
           : x < 0                ? ~highest
                                  : 0;
}

static inline uint64_t dio_saturate_unsigned(double x, uint64_t highest)
{
    return x >= (double)highest ? highest : x > 0 ? (uint64_t)x : 0;
}

#define DIO_COMPLEX(real, imaginary) __builtin_complex(real, imaginary)

/* pow of two whole numbers, correctly rounded, as neither side's library promises. */
static inline double dio_whole_power(double x, double y)
{
    const double estimate = pow(x, y);
    if (y < 1 || fabs(x) < 2)
        return estimate;
    const uint64_t base = DIO_SATURATE(uint64_t, fabs(x));
    uint64_t power = 1;
    for (int factors = 0; factors < y; factors++) {
        if (__builtin_mul_overflow(power, base, &power))
            return 2 * estimate; /* surely beyond every integer type */
    }
    return copysign((double)power, estimate);
}

/* A real power is taken as one, which makes it exact where it can be. */
static inline GxB_FC64_t dio_complex_power(GxB_FC64_t x, GxB_FC64_t y)
{
    if (x != x || y != y)
        return GxB_CMPLX(NAN, NAN);
    if (cimag(x) == 0 && cimag(y) == 0 && (creal(x) >= 0 || creal(y) == trunc(creal(y))))
        return pow(creal(x), creal(y));
    return y == 0 ? 1 : pow(x, y);
}

#endif
