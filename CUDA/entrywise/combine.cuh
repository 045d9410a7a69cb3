// The value of a place in a union or an intersection.
#ifndef DIO_COMBINE_CUH
#define DIO_COMBINE_CUH

// What becomes of an entry that only one operand has.
enum { LONE_DROPPED, LONE_CAST, LONE_FILLED };

struct Operands {
    Left A;
    Right B;
    LeftFill left_fill;
    RightFill right_fill;

    // `a` and `b` are slots, of which one may be -1; `place` is only asked if Function needs it.
    template <typename Value, typename F = Function, typename Place>
    __device__ Value combine(int64_t a, int64_t b, Place place) const
    {
        const dio_place at = F::reads_positions ? place() : dio_place{};
        if constexpr (LONE == LONE_CAST) {
            if (a < 0 || b < 0)
                return a < 0 ? dio_cast<Value>(B.value(b)) : dio_cast<Value>(A.value(a));
        } else if constexpr (LONE == LONE_FILLED) {
            if (a < 0)
                return dio_cast<Value>(dio_call<F>(left_fill.value(0), B.value(b), at, at));
            if (b < 0)
                return dio_cast<Value>(dio_call<F>(A.value(a), right_fill.value(0), at, at));
        }
        return dio_cast<Value>(dio_call<F>(A.value(a), B.value(b), at, at));
    }
};

#endif
