// As much of CUDA C++ as the kernels use, for a host compiler. Threads run one at a time and change
// over only where they meet, so an atomic operation is a plain one.
#include "machine.h"

// Like NVRTC, this offers no standard header.
#define __CUDACC_RTC__

typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;

// The stand-in looks for these two marks in the preprocessed text.
#define __global__ __attribute__((stand_in_kernel))
#define __launch_bounds__(threads, ...) __attribute__((stand_in_bound(threads)))

#define __device__
#define __host__
#define __constant__ __attribute__((section(".data"), visibility("default")))
#define __grid_constant__
#define __forceinline__ inline
#define __noinline__
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_assume(condition) ((void)0)
// Blocks run one after another. These are a module's only zero-initialised variables, and are
// poisoned before each block.
#define __shared__ static

static machine_state *stand_in_machine = (machine_state *)1;

#define threadIdx (stand_in_machine->thread)
#define blockIdx (stand_in_machine->block)
#define blockDim (stand_in_machine->block_size)
#define gridDim (stand_in_machine->grid_size)
#define dio_shared_bytes (stand_in_machine->shared)
constexpr int warpSize = 32;

// ---- Vectors ----

#define VECTORS(name, T)                                       \
    struct alignas(2 * sizeof(T)) name##2                      \
    {                                                          \
        T x, y;                                                \
    };                                                         \
    struct alignas(sizeof(T) > 4 ? 16 : 4 * sizeof(T)) name##4 \
    {                                                          \
        T x, y, z, w;                                          \
    };                                                         \
    inline name##2 make_##name##2(T x, T y)                    \
    {                                                          \
        return {x, y};                                         \
    }                                                          \
    inline name##4 make_##name##4(T x, T y, T z, T w)          \
    {                                                          \
        return {x, y, z, w};                                   \
    }
VECTORS(uchar, unsigned char)
VECTORS(ushort, unsigned short)
VECTORS(int, int)
VECTORS(uint, unsigned)
VECTORS(longlong, long long)
VECTORS(ulonglong, unsigned long long)
VECTORS(float, float)
VECTORS(double, double)
#undef VECTORS

// ---- Memory ----

extern "C" {
void *memcpy(void *, const void *, size_t) noexcept;
void *memset(void *, int, size_t) noexcept;
int printf(const char *, ...);
}

template <typename T>
struct same_as {
    using type = T;
};

template <typename To, typename From>
inline To same_bits(From from)
{
    To to = To();
    __builtin_memcpy(&to, &from, sizeof from < sizeof to ? sizeof from : sizeof to);
    return to;
}

#define LOAD(name)                  \
    template <typename T>           \
    inline T name(const T *address) \
    {                               \
        return *address;            \
    }
LOAD(__ldg);
LOAD(__ldca);
LOAD(__ldcg);
LOAD(__ldcs);
LOAD(__ldlu);
LOAD(__ldcv);
#undef LOAD

#define STORE(name)                                               \
    template <typename T>                                         \
    inline void name(T *address, typename same_as<T>::type value) \
    {                                                             \
        *address = value;                                         \
    }
STORE(__stwb);
STORE(__stcg);
STORE(__stcs);
STORE(__stwt);
#undef STORE

#define ATOMIC(name, result)                                   \
    template <typename T>                                      \
    inline T name(T *address, typename same_as<T>::type value) \
    {                                                          \
        const T old = *address;                                \
        *address = result;                                     \
        return old;                                            \
    }
ATOMIC(atomicAdd, old + value);
ATOMIC(atomicSub, old - value);
ATOMIC(atomicExch, value);
ATOMIC(atomicMin, value < old ? value : old);
ATOMIC(atomicMax, value > old ? value : old);
ATOMIC(atomicAnd, old &value);
ATOMIC(atomicOr, old | value);
ATOMIC(atomicXor, old ^ value);
ATOMIC(atomicInc, old >= value ? 0 : old + 1);
#undef ATOMIC

template <typename T>
inline T atomicCAS(T *address, typename same_as<T>::type expected, typename same_as<T>::type value)
{
    const T old = *address;
    if (old == expected)
        *address = value;
    return old;
}

inline void __threadfence() {}
inline void __threadfence_block() {}
inline void __threadfence_system() {}
inline void __nanosleep(unsigned) {}
#define __trap __builtin_trap

// ---- Meetings ----

#define LANE ((int)(threadIdx.x % 32))

inline int __syncthreads_count(int predicate)
{
    return (int)stand_in_machine->meet(MEET_BARRIER, 0, predicate, 0);
}

#define __syncthreads() ((void)__syncthreads_count(0))
#define __syncthreads_or(predicate) ((int)(__syncthreads_count(predicate) != 0))
#define __syncthreads_and(predicate) ((int)(__syncthreads_count(!(predicate)) == 0))

inline void __syncwarp(unsigned mask = ~0u)
{
    stand_in_machine->meet(MEET_SYNC, mask, 0, 0);
}

// The hardware may let each lane run alone.
#define __activemask() (1u << (threadIdx.x % 32))

// As on the device, narrow integers are promoted, and neither a struct nor a pointer will do.
template <typename T>
using promoted = decltype(T() * T());

template <typename T>
inline promoted<T> __shfl_sync(unsigned mask, T value, int lane, int width = 32)
{
    const int source = (LANE & -width) + (lane & (width - 1));
    return same_bits<promoted<T>>(stand_in_machine->meet(
        MEET_SHUFFLE, mask, same_bits<long long, promoted<T>>(value), source));
}

template <typename T>
inline promoted<T> __shfl_up_sync(unsigned mask, T value, unsigned distance, int width = 32)
{
    return __shfl_sync(mask, value, LANE % width >= (int)distance ? LANE - distance : LANE);
}

template <typename T>
inline promoted<T> __shfl_down_sync(unsigned mask, T value, unsigned distance, int width = 32)
{
    return __shfl_sync(mask, value, LANE % width + (int)distance < width ? LANE + distance : LANE);
}

template <typename T>
inline promoted<T> __shfl_xor_sync(unsigned mask, T value, int flipped, int width = 32)
{
    return __shfl_sync(mask, value,
                       (LANE ^ flipped) / width > LANE / width ? LANE : LANE ^ flipped);
}

inline unsigned __ballot_sync(unsigned mask, int predicate)
{
    return (unsigned)stand_in_machine->meet(MEET_BALLOT, mask, predicate, 0);
}

#define __any_sync(mask, ...) ((int)(__ballot_sync(mask, (__VA_ARGS__)) != 0))
#define __all_sync(mask, ...) ((int)(__ballot_sync(mask, !(__VA_ARGS__)) == 0))

template <typename T>
inline unsigned __match_any_sync(unsigned mask, T value)
{
    return (unsigned)stand_in_machine->meet(MEET_MATCH, mask,
                                            same_bits<long long, promoted<T>>(value), 0);
}

#define REDUCE(name, kind)                                                    \
    template <typename T>                                                     \
    inline promoted<T> name(unsigned mask, T value)                           \
    {                                                                         \
        static_assert(sizeof(promoted<T>) == 4, "only for 32-bit integers");  \
        return (promoted<T>)stand_in_machine->meet(kind, mask, value | 0, 0); \
    }
REDUCE(__reduce_add_sync, MEET_ADD)
REDUCE(__reduce_min_sync, MEET_MIN)
REDUCE(__reduce_max_sync, MEET_MAX)
REDUCE(__reduce_and_sync, MEET_AND)
REDUCE(__reduce_or_sync, MEET_OR)
REDUCE(__reduce_xor_sync, MEET_XOR)
#undef REDUCE
#undef LANE

// ---- Bits ----

#define __popc __builtin_popcount
#define __popcll __builtin_popcountll
#define __ffs __builtin_ffs
#define __ffsll __builtin_ffsll
#define __float_as_int same_bits<int, float>
#define __float_as_uint same_bits<unsigned, float>
#define __int_as_float same_bits<float, int>
#define __uint_as_float same_bits<float, unsigned>
#define __double_as_longlong same_bits<long long, double>
#define __longlong_as_double same_bits<double, long long>

inline int __clz(int x)
{
    return x ? __builtin_clz(x) : 32;
}

inline int __clzll(long long x)
{
    return x ? __builtin_clzll(x) : 64;
}

inline unsigned __brev(unsigned x)
{
    unsigned reversed = 0;
    for (int bit = 0; bit < 32; bit++)
        reversed |= (x >> bit & 1) << (31 - bit);
    return reversed;
}

inline unsigned __fns(unsigned mask, unsigned base, int offset)
{
    if (offset == 0)
        return mask >> base & 1 ? base : ~0u;
    const int step = offset > 0 ? 1 : -1;
    for (unsigned bit = base; bit < 32; bit += step) {
        if (mask >> bit & 1 && (offset -= step) == 0)
            return bit;
    }
    return ~0u;
}

inline unsigned __byte_perm(unsigned x, unsigned y, unsigned choices)
{
    const unsigned long long bytes = (unsigned long long)y << 32 | x;
    unsigned chosen = 0;
    for (int k = 0; k < 4; k++)
        chosen |= (unsigned)(bytes >> 8 * (choices >> 4 * k & 7) & 255) << 8 * k;
    return chosen;
}

inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift)
{
    return (unsigned)(((unsigned long long)high << 32 | low) >> shift % 32);
}

inline unsigned __umulhi(unsigned x, unsigned y)
{
    return (unsigned)((unsigned long long)x * y >> 32);
}

inline unsigned long long __umul64hi(unsigned long long x, unsigned long long y)
{
    return (unsigned long long)((unsigned __int128)x * y >> 64);
}

// ---- Arithmetic ----

#define __fadd_rn(x, y) ((float)(x) + (float)(y))

template <typename X, typename Y>
inline auto min(X x, Y y) -> decltype(x * y)
{
    return y < x || x != x ? y : x;
}

template <typename X, typename Y>
inline auto max(X x, Y y) -> decltype(x * y)
{
    return y > x || x != x ? y : x;
}

#define MATH(name, parameters, arguments)                \
    extern "C" double name parameters(double) noexcept;  \
    extern "C" float name##f parameters(float) noexcept; \
    inline float name parameters(float)                  \
    {                                                    \
        return name##f arguments;                        \
    }
#define ONE(T) (T x)
#define TWO(T) (T x, T y)
#define THREE(T) (T x, T y, T z)
#define SCALED(T) (T x, int y)
#define SPLIT(T) (T x, int *y)
#define UNARY(a, b, c, d) MATH(a, ONE, (x)) MATH(b, ONE, (x)) MATH(c, ONE, (x)) MATH(d, ONE, (x))
#define BINARY(a, b) MATH(a, TWO, (x, y)) MATH(b, TWO, (x, y))
// clang-format off
UNARY(sqrt, cbrt, fabs, rint) UNARY(exp, exp2, expm1, log) UNARY(log2, log10, log1p, logb)
UNARY(sin, cos, tan, asin) UNARY(acos, atan, sinh, cosh) UNARY(tanh, asinh, acosh, atanh)
UNARY(ceil, floor, round, trunc) UNARY(lgamma, tgamma, erf, erfc)
BINARY(fmin, fmax) BINARY(pow, atan2) BINARY(hypot, fmod) BINARY(remainder, copysign)
BINARY(fdim, nextafter)
MATH(fma, THREE, (x, y, z)) MATH(ldexp, SCALED, (x, y)) MATH(scalbn, SCALED, (x, y))
MATH(frexp, SPLIT, (x, y))
#undef MATH
#undef ONE
#undef TWO
#undef THREE
#undef SCALED
#undef SPLIT
#undef UNARY
#undef BINARY

template <typename T> inline T abs(T x) { return x < 0 ? -x : x; }
inline long long llabs(long long x) { return abs(x); }
template <typename T> inline bool isnan(T x) { return __builtin_isnan(x); }
template <typename T> inline bool isinf(T x) { return __builtin_isinf(x); }
template <typename T> inline bool isfinite(T x) { return __builtin_isfinite(x); }
template <typename T> inline bool signbit(T x) { return __builtin_signbit(x); }
// clang-format on

// ---- Entries ----

extern "C" __attribute__((visibility("hidden"))) char __bss_start[], _end[];

template <typename... Parameters>
struct parameter_list {
};

template <typename Kernel, typename... Taken>
inline void stand_in_call(Kernel kernel, const void *const *, parameter_list<>,
                          const Taken &...taken)
{
    kernel(taken...);
}

// A launch copies bytes, so the host's struct need not be aligned as the kernel's is.
template <typename Kernel, typename Next, typename... Rest, typename... Taken>
inline void stand_in_call(Kernel kernel, const void *const *arguments,
                          parameter_list<Next, Rest...>, const Taken &...taken)
{
    alignas(Next) char next[sizeof(Next)];
    __builtin_memcpy(next, *arguments, sizeof next);
    stand_in_call(kernel, arguments + 1, parameter_list<Rest...>(), taken..., *(const Next *)next);
}

template <auto kernel>
struct entry_of;

template <typename... Parameters, void (*kernel)(Parameters...)>
struct entry_of<kernel> {
    static constexpr size_t sizes[] = {sizeof(Parameters)..., 1};

    static void run(machine_state *state, const void *const *arguments)
    {
        stand_in_machine = state;
        stand_in_call(kernel, arguments, parameter_list<Parameters...>());
    }

    static constexpr kernel_entry make(const char *name, int thread_limit)
    {
        return {name, run, thread_limit, sizeof...(Parameters), sizes, __bss_start, _end};
    }
};
