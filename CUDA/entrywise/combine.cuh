// The value of a place in a union or an intersection.
#ifndef DIO_COMBINE_CUH
#define DIO_COMBINE_CUH

#include "common/marks.cuh"
#include "entrywise/combine_arguments.h"

// What the operands hold at one place.
struct Pair {
    Left::Value x;
    Right::Value y;
    bool has_x, has_y;
};

struct Operands : combine_operands {
    // `a` and `b` are slots, or -1.
    __device__ Pair pair_at(int64_t a, int64_t b) const
    {
        return {a < 0 ? Left::Value{} : A.value(a), b < 0 ? Right::Value{} : B.value(b), a >= 0,
                b >= 0};
    }

    // `place` is only asked if F needs it.
    template <typename F, typename Place>
    __device__ Target::Value combine(const Pair &pair, Place place) const
    {
        using Value = Target::Value;
        const dio_place at = F::reads_positions() ? place() : dio_place{};
        if (LONE == LONE_DROPPED || (pair.has_x && pair.has_y))
            return dio_cast<Value>(dio_call<F>(pair.x, pair.y, at, at));
        if (LONE == LONE_CAST)
            return pair.has_x ? dio_cast<Value>(pair.x) : dio_cast<Value>(pair.y);
        // A fill has the type that F takes, if F reads it.
        const auto x =
            pair.has_x && F::reads_x() ? dio_cast<LeftFill::Value>(pair.x) : left_fill.value(0);
        const auto y =
            pair.has_y && F::reads_y() ? dio_cast<RightFill::Value>(pair.y) : right_fill.value(0);
        return dio_cast<Value>(dio_call<F>(x, y, at, at));
    }
};

#endif
