// Casts and built-in operators that are chosen at run time, for general kernels.
#ifndef DIO_FORMULAS_CUH
#define DIO_FORMULAS_CUH

#include "common/algebra.cuh"

#include "common/general_arguments.h"

// The bytes of a value, followed by zeros.
struct dio_bits {
    uint64_t words[DIO_GENERAL];
};

template <typename T>
__device__ inline T dio_from_bits(dio_bits bits)
{
    const uint64_t word = bits.words[0];
    if constexpr (dio_is_same<T, float>)
        return __uint_as_float((unsigned)word);
    else if constexpr (dio_is_same<T, double>)
        return __longlong_as_double((long long)word);
    else if constexpr (dio_is_same<T, GxB_FC32_t>)
        return {dio_from_bits<float>({word}), dio_from_bits<float>({word >> 32})};
    else if constexpr (dio_is_same<T, GxB_FC64_t>)
        return {dio_from_bits<double>({word}),
                dio_from_bits<double>({bits.words[DIO_GENERAL - 1]})};
    else
        return (T)word;
}

template <typename T>
__device__ inline dio_bits dio_to_bits(T x)
{
    if constexpr (dio_is_same<T, float>) {
        return {__float_as_uint(x)};
    } else if constexpr (dio_is_same<T, double>) {
        return {(uint64_t)__double_as_longlong(x)};
    } else if constexpr (dio_is_same<T, GxB_FC32_t>) {
        return {dio_to_bits(x.real).words[0] | dio_to_bits(x.imaginary).words[0] << 32};
    } else if constexpr (dio_is_same<T, GxB_FC64_t>) {
        dio_bits bits = dio_to_bits(x.real);
        bits.words[DIO_GENERAL - 1] = dio_to_bits(x.imaginary).words[0];
        return bits;
    } else {
        return {(uint64_t)x & UINT64_MAX >> (64 - DIO_BITS(T))};
    }
}

// ---- Casts ----

template <typename T>
constexpr int dio_code_of = DIO_NONE;
#define DIO_CODE_OF(NAME, T, ...) \
    template <>                   \
    constexpr int dio_code_of<T> = DIO_##NAME;
DIO_TYPES(DIO_CODE_OF, )

#if DIO_GENERAL == 1
#define DIO_GENERAL_TYPES DIO_REAL_TYPES
#else
#define DIO_GENERAL_TYPES DIO_TYPES
#endif

template <typename From>
__device__ inline dio_bits dio_convert_to(int to, From x)
{
#define DIO_CASE(NAME, T, ...) \
    case DIO_##NAME:           \
        return dio_to_bits(dio_cast<T>(x));
    switch (to) {
        DIO_GENERAL_TYPES(DIO_CASE, )
    }
#undef DIO_CASE
    return {};
}

// By way of the widest type of its kind, which changes no value and saves most pairs of types.
static __device__ __noinline__ dio_bits dio_convert_between(dio_bits bits, int from, int to)
{
    if (DIO_GENERAL == DIO_COMPLETE && DIO_IS_COMPLEX(from)) {
        const GxB_FC64_t x = from == DIO_FC64
                                 ? dio_from_bits<GxB_FC64_t>(bits)
                                 : dio_cast<GxB_FC64_t>(dio_from_bits<GxB_FC32_t>(bits));
        return dio_convert_to(to, x);
    }
    if (from == DIO_FP32 || from == DIO_FP64)
        return dio_convert_to(to, from == DIO_FP64 ? dio_from_bits<double>(bits)
                                                   : dio_from_bits<float>(bits));
    if (from < DIO_INT8 || from > DIO_INT64)
        return dio_convert_to(to, bits.words[0]);
    const int spare_bits = 64 - (8 << (from - DIO_INT8));
    return dio_convert_to(to, (int64_t)(bits.words[0] << spare_bits) >> spare_bits);
}

__device__ inline dio_bits dio_convert(dio_bits bits, int from, int to)
{
    return from == to ? bits : dio_convert_between(bits, from, to);
}

// ---- Operators ----

// Only so that the formulas which need the host can be parsed.
__device__ GxB_FC64_t exp(GxB_FC64_t), log(GxB_FC64_t);
#ifndef M_LN2
#define M_LN2 0.693147180559945309417
#define M_LN10 2.30258509299404568402
#endif

template <int KINDS, bool POSITIONAL>
struct dio_formula_set {
    // Naming a type through the template keeps a formula that is left out from being compiled.
    template <typename T>
    using Type = dio_either<KINDS != 0, T, void>;

    static constexpr __device__ bool has(dio_opcode opcode, int code, int z_code, int kinds,
                                         int reads)
    {
        return kinds & KINDS && POSITIONAL == (reads >= DIO_READS_X_POSITION) &&
               (DIO_GENERAL == DIO_COMPLETE ? !DIO_NEEDS_HOST(opcode, z_code)
                                            : !DIO_IS_RARE(opcode, code));
    }

    // A built-in operator reads the position of one operand at most.
    static __device__ dio_bits apply(int number, dio_bits x_bits, dio_bits y_bits, int64_t ix,
                                     int64_t jx)
    {
        const int64_t iy = ix, jy = jx;
#define DIO_CASE(symbol, NAME, T, text, formula, kind, Z_NAME, X_NAME, Y_NAME, reads)     \
    case DIO_FORMULA_##NAME##_##T:                                                        \
        if constexpr (has(DIO_##NAME, DIO_##T, DIO_##Z_NAME, DIO_KINDS(DIO_##NAME, kind), \
                          reads)) {                                                       \
            using Z = Type<dio_c_##Z_NAME>;                                               \
            const auto x = dio_from_bits<Type<dio_c_##X_NAME>>(x_bits);                   \
            const auto y = dio_from_bits<Type<dio_c_##Y_NAME>>(y_bits);                   \
            return dio_to_bits(dio_converted<Z>(formula));                                \
        }                                                                                 \
        break;
        switch (number) {
            DIO_EACH_OPERATOR(DIO_CASE)
        }
#undef DIO_CASE
        return {};
    }

    static __device__ __noinline__ dio_bits call(int number, dio_bits x, dio_bits y)
    {
        return apply(number, x, y, 0, 0);
    }
};

// In the complete form a monoid and a function share one copy of the binary formulas.
template <int KINDS, bool POSITIONAL>
__device__ inline dio_bits dio_formula(int number, dio_bits x, dio_bits y, int64_t i, int64_t j)
{
    if constexpr (DIO_GENERAL == DIO_COMPLETE && !POSITIONAL)
        return dio_formula_set<KINDS, false>::call(number, x, y);
    else
        return dio_formula_set<KINDS, POSITIONAL>::apply(number, x, y, i, j);
}

#endif
