// The types of values, their casts, and what the text of operators uses beyond C++ itself.
// Source/algebra/vocabulary.h has the same for the host.
#ifndef DIO_ALGEBRA_CUH
#define DIO_ALGEBRA_CUH

// NVRTC has no standard headers.
using int8_t = signed char;
using int16_t = short;
using int32_t = int;
using int64_t = long;
using uint8_t = unsigned char;
using uint16_t = unsigned short;
using uint32_t = unsigned;
using uint64_t = unsigned long;
#define INT8_MAX 127
#define INT16_MAX 32767
#define INT32_MAX 2147483647
#define INT64_MAX 9223372036854775807L
#define INT8_MIN (-INT8_MAX - 1)
#define INT16_MIN (-INT16_MAX - 1)
#define INT32_MIN (-INT32_MAX - 1)
#define INT64_MIN (-INT64_MAX - 1)
#define UINT8_MAX 255
#define UINT16_MAX 65535
#define UINT32_MAX 4294967295U
#define UINT64_MAX 18446744073709551615UL
#define INFINITY __int_as_float(0x7f800000)
#define NAN __int_as_float(0x7fc00000)
#define M_PI 3.14159265358979323846

using GrB_Index = uint64_t;

// Zero in a special kernel. See general_arguments.h.
#ifndef DIO_GENERAL
#define DIO_GENERAL 0
#endif

// For a long function, which a general kernel keeps out of line.
#if DIO_GENERAL
#define DIO_LONG static __noinline__
#else
#define DIO_LONG inline
#endif

// ---- Complex numbers ----

template <typename T>
struct dio_complex {
    T real, imaginary;

    dio_complex() = default;
    __device__ constexpr dio_complex(T re, T im = 0) : real(re), imaginary(im) {}

    using C = dio_complex;
    friend __device__ T creal(C x)
    {
        return x.real;
    }
    friend __device__ T cimag(C x)
    {
        return x.imaginary;
    }
    friend __device__ T fabs(C x)
    {
        return hypot(x.real, x.imaginary);
    }
    friend __device__ C conj(C x)
    {
        return {x.real, -x.imaginary};
    }
    friend __device__ bool operator==(C x, C y)
    {
        return x.real == y.real && x.imaginary == y.imaginary;
    }
    friend __device__ bool operator!=(C x, C y)
    {
        return !(x == y);
    }
    friend __device__ C operator-(C x)
    {
        return {-x.real, -x.imaginary};
    }
    friend __device__ C operator+(C x, C y)
    {
        return {x.real + y.real, x.imaginary + y.imaginary};
    }
    friend __device__ C operator-(C x, C y)
    {
        return {x.real - y.real, x.imaginary - y.imaginary};
    }
    friend __device__ C operator*(C x, C y)
    {
        return {x.real * y.real - x.imaginary * y.imaginary,
                x.real * y.imaginary + x.imaginary * y.real};
    }

    // Smith's method, which squares nothing and so seldom overflows.
    friend __device__ C operator/(C x, C y)
    {
        if (y.imaginary == 0)
            return {x.real / y.real, x.imaginary / y.real};
        if (fabs(y.real) < fabs(y.imaginary)) {
            x = {x.imaginary, -x.real};
            y = {y.imaginary, -y.real};
        }
        const T ratio = y.imaginary / y.real, scale = y.real + ratio * y.imaginary;
        return {(x.real + x.imaginary * ratio) / scale, (x.imaginary - x.real * ratio) / scale};
    }
};

using GxB_FC32_t = dio_complex<float>;
using GxB_FC64_t = dio_complex<double>;
#define GxB_CMPLXF(real, imaginary) GxB_FC32_t(real, imaginary)
#define GxB_CMPLX(real, imaginary) GxB_FC64_t(real, imaginary)
#define DIO_COMPLEX(real, imaginary) dio_complex(real, imaginary)

// ---- User types ----

// Kernels only move a user type's values. Its definition is seen by its operators alone.
template <typename Word, int count>
struct dio_opaque {
    Word words[count];
};

// A pointer to whatever type a client's function takes.
struct dio_pointer {
    void *address;

    template <typename T>
    __device__ operator T *() const
    {
        return static_cast<T *>(address);
    }
};

// The value whose bytes begin these little-endian words.
template <typename T, typename... Words>
__device__ inline T dio_from_words(Words... list)
{
    const uint64_t words[] = {list...};
    T value;
    memcpy((void *)&value, words, sizeof value);
    return value;
}

template <typename T>
__device__ inline bool dio_same_bytes(T a, T b)
{
    constexpr int count = (sizeof(T) + 7) / 8;
    uint64_t a_words[count] = {}, b_words[count] = {}, difference = 0;
    memcpy(a_words, &a, sizeof a);
    memcpy(b_words, &b, sizeof b);
    for (int k = 0; k < count; k++)
        difference |= a_words[k] ^ b_words[k];
    return difference == 0;
}

// ---- Casts ----

template <typename A, typename B>
constexpr bool dio_is_same = false;
template <typename A>
constexpr bool dio_is_same<A, A> = true;

template <typename T>
constexpr bool dio_is_float = dio_is_same<T, float> || dio_is_same<T, double>;
template <typename T>
constexpr bool dio_is_complex = dio_is_same<T, GxB_FC32_t> || dio_is_same<T, GxB_FC64_t>;

template <bool FIRST, typename A, typename B>
struct dio_choice {
    using Type = A;
};
template <typename A, typename B>
struct dio_choice<false, A, B> {
    using Type = B;
};
template <bool FIRST, typename A, typename B>
using dio_either = typename dio_choice<FIRST, A, B>::Type;

template <typename T>
constexpr bool dio_is_opaque = false;
template <typename Word, int count>
constexpr bool dio_is_opaque<dio_opaque<Word, count>> = true;

// Whether T stands for a type that is known only at run time, as in general.cuh.
template <typename T>
constexpr bool dio_is_general = false;
template <typename To, typename From>
__device__ inline To dio_general_cast(From x);

// Of an integer type.
#define DIO_BITS(T) (int(8 * sizeof(T)))
#define DIO_HIGHEST(T) (T(UINT64_MAX >> (64 - DIO_BITS(T) + (T(-1) < 1))))
#define DIO_LOWEST(T) (T(~DIO_HIGHEST(T)))
#define DIO_SATURATE(T, real) dio_cast<T>(real)

// The same value, by way of a floating addition. Without one, ptxas 13.0 may turn a truth value
// that is converted to float, and then taken as bits, into the integer 1. It does so where another
// branch gives the same variable a reciprocal.
template <typename T>
__device__ inline T dio_kept_floating(T x)
{
    if constexpr (dio_is_same<T, float>)
        return x != x ? x : __fadd_rn(x, -0.0f);
    else if constexpr (dio_is_same<T, GxB_FC32_t>)
        return {dio_kept_floating(x.real), dio_kept_floating(x.imaginary)};
    else
        return x;
}

// C's conversion. Every integer that becomes a float goes through this.
template <typename To, typename From>
__device__ inline To dio_converted(From x)
{
    return dio_is_float<From> || dio_is_complex<From> ? To(x) : dio_kept_floating(To(x));
}

// As C casts, except that a floating value saturates an integer, and NaN gives zero. A user type
// casts only to itself: any other cast of one is in a branch that its variant never takes.
template <typename To, typename From>
__device__ inline To dio_cast(From x)
{
    if constexpr (dio_is_same<To, From>)
        return x;
    else if constexpr (dio_is_general<From>)
        return dio_general_cast<To>(x);
    else if constexpr (dio_is_opaque<To> || dio_is_opaque<From>)
        return __trap(), To{};
    else if constexpr (dio_is_same<To, bool>)
        return x != From(0);
    else if constexpr (dio_is_complex<From> && dio_is_complex<To>)
        return To(x.real, x.imaginary);
    else if constexpr (dio_is_complex<From>)
        return dio_cast<To>(x.real);
    else if constexpr (dio_is_float<From> && !dio_is_float<To> && !dio_is_complex<To>)
        return x >= From(DIO_HIGHEST(To)) ? DIO_HIGHEST(To)
               : x > From(DIO_LOWEST(To)) ? To(x)
               : x < 0                    ? DIO_LOWEST(To)
                                          : To(0);
    else
        return dio_converted<To>(x);
}

// pow of two whole numbers, correctly rounded, as neither side's library promises.
__device__ DIO_LONG double dio_whole_power(double x, double y)
{
    const double estimate = pow(x, y), magnitude = fabs(x);
    if (y < 1 || magnitude < 2)
        return estimate;
    const uint64_t base = dio_cast<uint64_t>(magnitude);
    uint64_t power = 1;
    for (; y > 0; y--) {
        if (power > UINT64_MAX / base)
            return 2 * estimate; // surely beyond every integer type
        power *= base;
    }
    return copysign(double(power), estimate);
}

#endif
