// Folds each run of tuples into one value.
#include "common/lanes.cuh"
#include "tuples/tuples.cuh"

using Value = Source::Value;

struct Fold {
    using Z = Value;

    static __device__ Value apply(const Value &x, const Value &y)
    {
        return dio_cast<Value>(dio_call<Combine>(x, y, {}, {}));
    }
};

constexpr int CHUNK = DIO_FOLD_CHUNK;

// The sum of the values at `place(n)`, for n from `first` up to `end` by `step`.
template <typename Place>
__device__ inline dio_sum<Fold> fold(const dio_tuples &tuples, int64_t first, int64_t end, int step,
                                     Place place)
{
    dio_sum<Fold> sum = {};
#pragma unroll dio_special_unroll < 4>
    for (int64_t n = first; n < end; n += step)
        sum.add({tuples.value<Value>(place(n)), true});
    return sum;
}

#if DIO_GENERAL || IN_ANY_ORDER
// A warp takes a chunk of tuples. If they are all of one run, it leaves their sum in the first.
extern "C" __global__ void fold_chunks(dio_tuples tuples)
{
    const int64_t first = dio_warp() * CHUNK, last = first + CHUNK - 1;
    if (last >= tuples.count || tuples.row(first) != tuples.row(last) ||
        tuples.column(first) != tuples.column(last))
        return;
    const dio_sum<Fold> sum = dio_warp_sum(
        fold(tuples, dio_lane(), CHUNK, DIO_WARP, [&](int64_t n) { return first + n; }));
    if (dio_lane() == 0)
        tuples.set_value(first, sum.value);
}

// Adds the tuples before the run's whole chunks, the sums of those, and the tuples after them.
__device__ inline Value fold_with_warp(const dio_tuples &tuples, dio_span run)
{
    const int64_t head = dio_min(-run.begin & (CHUNK - 1), run.end - run.begin);
    const int64_t chunks = (run.end - run.begin - head) / CHUNK;
    const int64_t count = run.end - run.begin - chunks * (CHUNK - 1);
    return dio_warp_sum(fold(tuples, dio_lane(), count, DIO_WARP,
                             [&](int64_t n) {
                                 return run.begin + n +
                                        (CHUNK - 1) *
                                            dio_min(dio_max<int64_t>(n - head, 0), chunks);
                             }))
        .value;
}
#endif

// A thread takes a run. Where the order is free, its warp shares a long one.
extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    fold_runs(dio_tuples folded, dio_tuples tuples, const int64_t *starts)
{
    const int64_t number = dio_thread();
    dio_span run =
        number < folded.count ? dio_span{starts[number], starts[number + 1]} : dio_span{};
    if (!Combine::reads_x())
        run.begin = dio_max(run.begin, run.end - 2);
    else if (!Combine::reads_y())
        run.end = dio_min(run.end, run.begin + 2);

    const bool is_long = IN_ANY_ORDER && run.end - run.begin >= 2 * DIO_WARP;
    if (number < folded.count && !is_long)
        folded.set_value(number,
                         fold(tuples, run.begin, run.end, 1, [](int64_t n) { return n; }).value);
#if DIO_GENERAL || IN_ANY_ORDER
    dio_for_each_lane(is_long, [&](int lane) {
        const Value sum = fold_with_warp(tuples, dio_from_lane(run, lane));
        if (dio_lane() == lane)
            folded.set_value(number, sum);
    });
#endif
}
