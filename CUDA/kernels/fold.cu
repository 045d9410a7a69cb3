// Folds each run of tuples into one value.
#include "lanes.cuh"
#include "tuples.cuh"

struct Add {
    using Z = Value;

    static __device__ Value apply(const Value &x, const Value &y)
    {
        return dio_cast<Value>(dio_call<Combine>(x, y, {}, {}));
    }
};

// A thread takes a run. Where the order is free, its warp shares a long one.
extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    fold(dio_tuples folded, dio_tuples tuples, const int64_t *starts)
{
    const int64_t number = dio_thread();
    dio_span run =
        number < folded.count ? dio_span{starts[number], starts[number + 1]} : dio_span{};
    if (!Combine::reads_x)
        run.begin = dio_max(run.begin, run.end - 2);
    else if (!Combine::reads_y)
        run.end = dio_min(run.end, run.begin + 2);

    const auto fold_every = [&](int64_t first, int64_t end, int step) {
        Value sum = tuples.value<Value>(first);
#pragma unroll 4
        for (int64_t k = first + step; k < end; k += step)
            sum = Add::apply(sum, tuples.value<Value>(k));
        return sum;
    };
    const bool is_long = IN_ANY_ORDER && run.end - run.begin >= 2 * DIO_WARP;
    if (number < folded.count && !is_long)
        folded.value<Value>(number) = fold_every(run.begin, run.end, 1);
#if IN_ANY_ORDER
    dio_for_each_lane(is_long, [&](int lane) {
        const dio_span shared = dio_from_lane(run, lane);
        const Value part = fold_every(shared.begin + dio_lane(), shared.end, DIO_WARP);
        const Value sum = dio_warp_sum<Add>({part, true}).value;
        if (dio_lane() == lane)
            folded.value<Value>(number) = sum;
    });
#endif
}
