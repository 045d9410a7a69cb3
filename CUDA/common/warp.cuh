// How threads divide work, and how a warp or a block combines what they find.
#ifndef DIO_WARP_CUH
#define DIO_WARP_CUH

#include "common/runtime.cuh"

constexpr unsigned DIO_ALL_LANES = ~0u;

// A general kernel's steps are long, so it unrolls less: it takes the items of a tile in batches of
// DIO_BATCH.
constexpr int DIO_BATCH = DIO_GENERAL == 0 ? DIO_ITEMS : DIO_GENERAL == 1 ? 2 : 1;

// For a long lambda. Out of line, it would need the kernel's arguments copied to local memory.
#define DIO_INLINED __attribute__((always_inline))
// For `#pragma unroll`.
template <int TIMES>
constexpr int dio_special_unroll = DIO_GENERAL ? 1 : TIMES;

// A constant that is at least the variant's number.
#if DIO_GENERAL
#define DIO_AT_MOST(NUMBER, most) (most)
#else
#define DIO_AT_MOST(NUMBER, most) (NUMBER)
#endif

// How many threads a multiprocessor is sure to hold at once.
#if __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000
constexpr int DIO_RESIDENT_THREADS = 2048;
#else
constexpr int DIO_RESIDENT_THREADS = 1024;
#endif

struct dio_span {
    int64_t begin, end;
};

// An item's number. Where a thread takes its whole share of a tile at once, `turn` tells which of
// them this is.
struct dio_item {
    int64_t number;
    int turn = -1;

    __device__ operator int64_t() const
    {
        return number;
    }
};

template <typename T>
__device__ inline T dio_min(T a, T b)
{
    return b < a ? b : a;
}

template <typename T>
__device__ inline T dio_max(T a, T b)
{
    return b > a ? b : a;
}

// The leading bytes of `from`, followed by zeros if it is the shorter.
template <typename To, typename From>
__device__ inline To dio_same_bits(const From &from)
{
    To to{};
    memcpy(&to, &from, sizeof to < sizeof from ? sizeof to : sizeof from);
    return to;
}

__device__ inline int dio_lane()
{
    return threadIdx.x % DIO_WARP;
}

__device__ inline unsigned dio_lanes_before()
{
    return (1u << dio_lane()) - 1;
}

__device__ inline int64_t dio_thread()
{
    return (int64_t)blockIdx.x * blockDim.x + threadIdx.x;
}

__device__ inline int64_t dio_thread_count()
{
    return (int64_t)gridDim.x * blockDim.x;
}

__device__ inline int64_t dio_warp()
{
    return (int64_t)blockIdx.x * (blockDim.x / DIO_WARP) + threadIdx.x / DIO_WARP;
}

// store(item, load(item)) for every item, on a grid of any size. A thread makes all loads of a
// batch before the first store, so that they overlap; a load has no effects, and may be repeated.
template <typename Load, typename Store>
__device__ inline void dio_for_each(int64_t count, Load load, Store store)
{
    using Loaded = decltype(load(dio_item{}));
    constexpr int ITEMS = DIO_GENERAL || sizeof(Loaded) <= 48 ? DIO_ITEMS : 1;
    constexpr int BATCH = ITEMS > 1 ? DIO_BATCH : 1;
    for (int64_t first = dio_warp() * DIO_WARP * ITEMS + dio_lane(); first < count;
         first += dio_thread_count() * ITEMS) {
        if (first + (ITEMS - 1) * DIO_WARP < count) {
#pragma unroll dio_special_unroll < ITEMS>
            for (int turn = 0; turn < ITEMS; turn += BATCH) {
                Loaded loaded[BATCH];
#pragma unroll
                for (int k = 0; k < BATCH; k++)
                    loaded[k] =
                        load(dio_item{first + (turn + k) * DIO_WARP, ITEMS > 1 ? turn + k : -1});
#pragma unroll
                for (int k = 0; k < BATCH; k++)
                    store(first + (turn + k) * DIO_WARP, loaded[k]);
            }
        } else {
#pragma unroll 1
            for (int64_t item = first; item < count; item += DIO_WARP)
                store(item, load(dio_item{item}));
        }
    }
}

// What another lane holds, of any type.
template <typename T>
__device__ inline T dio_from_lane(const T &value, int lane)
{
    struct Words {
        unsigned word[(sizeof(T) + 3) / 4];
    } words = dio_same_bits<Words>(value);
    for (unsigned &word : words.word)
        word = __shfl_sync(DIO_ALL_LANES, word, lane);
    return dio_same_bits<T>(words);
}

// The sum over this lane and those before it.
template <typename T>
__device__ inline T dio_warp_scan(T number)
{
    for (int distance = 1; distance < DIO_WARP; distance *= 2) {
        const T earlier = __shfl_up_sync(DIO_ALL_LANES, number, distance);
        number += dio_lane() >= distance ? earlier : 0;
    }
    return number;
}

// The sum over the threads before this one. The whole block calls this, and learns the total.
template <typename Number, typename T>
__device__ inline T dio_block_scan(Number number, T *total)
{
    __shared__ T of_warp[DIO_WARP];
    const int warp = threadIdx.x / DIO_WARP, warp_count = blockDim.x / DIO_WARP;
    const T within = dio_warp_scan<T>(number);
    __syncthreads(); // an earlier call may still be reading
    if (dio_lane() == DIO_WARP - 1)
        of_warp[warp] = within;
    __syncthreads();
    const T own = dio_lane() < warp_count ? of_warp[dio_lane()] : 0;
    const T up_to = dio_warp_scan(own);
    *total = dio_from_lane(up_to, DIO_WARP - 1);
    return dio_from_lane(up_to - own, warp) + within - number;
}

// sums[k] = number(0) + ... + number(k - 1) for each k up to and including `count`, by one block.
// `sums` may be where the numbers come from. Returns their total.
template <typename Number>
__device__ inline int64_t dio_block_scan_all(int64_t *sums, int64_t count, Number number)
{
    const int64_t share = (count + blockDim.x - 1) / blockDim.x;
    const int64_t begin = dio_min(threadIdx.x * share, count), end = dio_min(begin + share, count);
    int64_t own = 0, total;
#pragma unroll 8
    for (int64_t k = begin; k < end; k++)
        own += number(k);
    int64_t sum = dio_block_scan(own, &total);
#pragma unroll 8
    for (int64_t k = begin; k < end; k++) {
        const int64_t next = sum + number(k);
        sums[k] = sum;
        sum = next;
    }
    if (threadIdx.x == 0)
        sums[count] = total;
    return total;
}

// Every thread of the grid calls this, and the host gets the sum of their amounts.
__device__ inline void dio_post_sum(dio_mailbox mailbox, int64_t amount)
{
    int64_t total;
    dio_block_scan(amount, &total);
    if (threadIdx.x == 0)
        dio_post_total(mailbox, total);
}

// A sum that may have no terms yet. The identity cannot stand for that: ANY has none in truth, and
// a sum with no terms is no entry.
template <typename Add>
struct dio_sum {
    typename Add::Z value;
    bool exists;

    __device__ void add(const dio_sum &other)
    {
        if (other.exists)
            value = exists ? Add::apply(value, other.value) : other.value;
        exists |= other.exists;
    }

    __device__ bool is_final() const
    {
        return exists && (Add::is_any() || (Add::has_terminal() && Add::is_terminal(value)));
    }
};

// The sum over all lanes, in a fixed order, for every lane.
template <typename Add>
__device__ inline dio_sum<Add> dio_warp_sum(dio_sum<Add> sum)
{
#pragma unroll dio_special_unroll < 5>
    for (int distance = DIO_WARP / 2; distance > 0; distance /= 2)
        sum.add(dio_from_lane(sum, dio_lane() ^ distance));
    return dio_from_lane(sum, 0);
}

// The same over a block, for its first thread. Warps take turns, so a sum of any size fits.
template <typename Add>
__device__ inline dio_sum<Add> dio_block_sum(dio_sum<Add> sum)
{
    constexpr int SLOTS = sizeof sum <= 64 ? DIO_WARP : 1;
    __shared__ dio_sum<Add> of_warp[SLOTS];
    const int warp = threadIdx.x / DIO_WARP, warp_count = blockDim.x / DIO_WARP;
    sum = dio_warp_sum(sum);
    for (int first = 1; first < warp_count; first += SLOTS) {
        __syncthreads();
        if (dio_lane() == 0 && warp >= first && warp < first + SLOTS)
            of_warp[warp - first] = sum;
        __syncthreads();
#pragma unroll dio_special_unroll < 4>
        for (int k = 0; threadIdx.x == 0 && k < dio_min(SLOTS, warp_count - first); k++)
            sum.add(of_warp[k]);
    }
    return sum;
}

#endif
