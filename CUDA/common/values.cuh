// What kernels may ask of a value's type, which a general kernel learns only at run time. Arrays of
// values and indices are therefore untyped, and are reached through these functions.
#ifndef DIO_VALUES_CUH
#define DIO_VALUES_CUH

#include "common/algebra.cuh"

// Of a value in an array. One in a variable may be larger.
template <typename T>
__device__ inline int dio_size()
{
    if constexpr (dio_is_general<T>)
        return T::size();
    else
        return sizeof(T);
}

template <typename T>
__device__ inline bool dio_is_floating()
{
    if constexpr (dio_is_general<T>)
        return T::is_floating();
    else
        return dio_is_float<T>;
}

// Of an integer type.
template <typename T>
__device__ inline bool dio_is_signed()
{
    if constexpr (dio_is_general<T>)
        return T::is_signed();
    else
        return T(-1) < T(0);
}

template <typename T>
__device__ inline T dio_load(const void *array, int64_t k)
{
    if constexpr (dio_is_general<T>)
        return T::load(array, k);
    else
        return static_cast<const T *>(array)[k];
}

template <typename T>
__device__ inline void dio_store(void *array, int64_t k, const T &value)
{
    if constexpr (dio_is_general<T>)
        value.store(array, k);
    else
        static_cast<T *>(array)[k] = value;
}

// In an array of 64-bit numbers if `wide`, and otherwise of 32-bit ones.
__device__ inline int64_t dio_load_index(const void *array, int64_t k, bool wide)
{
    return wide ? static_cast<const int64_t *>(array)[k] : static_cast<const int32_t *>(array)[k];
}

__device__ inline void dio_store_index(void *array, int64_t k, bool wide, int64_t index)
{
    if (wide)
        static_cast<int64_t *>(array)[k] = index;
    else
        static_cast<int32_t *>(array)[k] = (int32_t)index;
}

#endif
