// What the two ways to pull share. T = U * B', where row k of B gives column k of T.
#ifndef DIO_PULL_CUH
#define DIO_PULL_CUH

#include "common/mask.cuh"
#include "vector_products/pull_arguments.h"

using Z = Add::Z;
using Sum = dio_sum<Add>;

struct Output : pull_output {
    // Row r of U gives row r of T, and the row of B with that name is stored k-th.
    __device__ void write(int64_t r, int64_t k, const Z &sum) const
    {
        const int64_t place = r * T.column_count + k;
        set_sum(place, IN_PLACE ? Add::apply(addend_at(place), sum) : sum);
    }

    __device__ Z addend_at(int64_t place) const
    {
        return dio_same_bits<Z>(has_one_addend ? addends.only_value() : addends.value(place));
    }

    // Where T has a new array of values, that also needs those which no sum changes.
    __device__ void keep_addend(int64_t r, int64_t k) const
    {
        const int64_t place = r * T.column_count + k;
        set_sum(place, addend_at(place));
    }

    // T has the monoid's type, so this copies the bits.
    __device__ void set_sum(int64_t place, const Z &sum) const
    {
        T.set_value(place, dio_same_bits<Target::Value>(sum));
    }
};

// U(r, k) times B's entry y, which lies in column k of the row called j.
template <typename X>
__device__ inline Z product_of(const X &x, const Right::Value &y, int64_t r, int64_t k, int64_t j)
{
    return Target::is_iso() ? Z{} : dio_cast<Z>(dio_call<Multiply>(x, y, {r, k}, {k, j}));
}

#endif
