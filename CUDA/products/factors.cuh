// The operands of a matrix product, as factors.h describes them.
#ifndef DIO_FACTORS_CUH
#define DIO_FACTORS_CUH

#include "common/mask.cuh"
#include "products/factors_arguments.h"

using Value = Add::Z;
using Index = Right::Index;
using Sum = dio_sum<Add>;

// Above every index.
constexpr Index NO_INDEX = DIO_HIGHEST(Index);

struct Factors : dio_gpu_factors {
    // A(i, k) * B(k, j), which lie at the slots a and b.
    __device__ Value term(int64_t a, int64_t b, int64_t i, int64_t k, int64_t j) const
    {
        return dio_cast<Value>(dio_call<Multiply>(A.value(a), B.value(b), {i, k}, {k, j}));
    }

    __device__ bool admits(int64_t i, int64_t j) const
    {
        return mask.admits(i, j);
    }

    // The entries of B that the entry of A at that slot multiplies.
    __device__ dio_span partners(int64_t a) const
    {
        return B.row(A.index(a));
    }
};

// The target has the monoid's type.
__device__ inline Target::Value for_target(const Value &sum)
{
    return dio_same_bits<Target::Value>(sum);
}

__device__ inline int64_t length_of(dio_span span)
{
    return span.end - span.begin;
}

#endif
