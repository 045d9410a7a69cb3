// The sum of all values. The order of its terms depends only on the size of the grid.
using Sum = dio_sum<Add>;
using Value = Source::Value;

// What a thread loads at once: sixteen bytes of values, or one value that does not divide them or
// whose size is not known.
constexpr int PACKED =
    !DIO_GENERAL && sizeof(Value) < 16 && 16 % sizeof(Value) == 0 ? 16 / sizeof(Value) : 1;
struct alignas(PACKED > 1 ? 16 : alignof(Value)) Pack {
    Value values[PACKED];
};
struct alignas(PACKED) PackPresence {
    uint8_t present[PACKED];
};

__device__ inline Sum sum_of_share(const Source &A)
{
    constexpr int BATCH = DIO_GENERAL == 1 ? 8 : sizeof(Value) <= 16 ? 4 : 1;
    const bool aligned = PACKED == 1 || reinterpret_cast<uint64_t>(A.values) % alignof(Pack) == 0;
    const int64_t batches = aligned ? A.slot_count() / (PACKED * BATCH * DIO_THREADS) : 0;
    Sum sum = {};
    for (int64_t batch = blockIdx.x; batch < batches; batch += gridDim.x) {
        const int64_t first = batch * BATCH * DIO_THREADS + threadIdx.x;
        Pack packs[BATCH];
        PackPresence presences[BATCH];
#pragma unroll
        for (int k = 0; k < BATCH; k++) {
            packs[k] = PACKED == 1 ? Pack{dio_load<Value>(A.values, first + k * DIO_THREADS)}
                                   : dio_load<Pack>(A.values, first + k * DIO_THREADS);
            if (Source::is_bitmap())
                presences[k] =
                    reinterpret_cast<const PackPresence *>(A.present)[first + k * DIO_THREADS];
        }
        Sum part = {};
#pragma unroll
        for (int k = 0; k < BATCH * PACKED; k++)
            if (!Source::is_bitmap() || presences[k / PACKED].present[k % PACKED])
                part.add({dio_cast<Add::Z>(packs[k / PACKED].values[k % PACKED]), true});
        sum.add(part);
    }
    for (int64_t slot = batches * PACKED * BATCH * DIO_THREADS + dio_thread();
         slot < A.slot_count(); slot += dio_thread_count())
        if (A.has(slot))
            sum.add({dio_cast<Add::Z>(A.value(slot)), true});
    return sum;
}

// `partials` has a place for each block. The last block to finish adds them up and posts that.
extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    reduce(Source A, Sum *partials, dio_mailbox mailbox)
{
    Sum sum = dio_block_sum(sum_of_share(A));
    if (gridDim.x > 1) {
        if (threadIdx.x == 0)
            partials[blockIdx.x] = sum;
        if (!dio_is_last_block(mailbox.counters))
            return;
        sum = {};
        for (int block = threadIdx.x; block < gridDim.x; block += DIO_THREADS)
            sum.add(partials[block]);
        sum = dio_block_sum(sum);
    }
    if (threadIdx.x == 0)
        dio_post(mailbox, sum.value);
}
