// Stream compaction with one bit for each item: mark, scan the tiles' counts, compact.
//
// The rank of an item, which is how many marked ones come before it, is its tile's rank plus a
// count of bits. That replaces the usual 64-bit arrays of flags and of their running sum.
#ifndef DIO_MARKS_CUH
#define DIO_MARKS_CUH

// A tile's bits: word k holds those of its items from 32 k on.
struct alignas(16) dio_tile_bits {
    unsigned word[DIO_ITEMS];
};

struct dio_marks : dio_gpu_marks {
    __device__ dio_tile_bits &bits_of(int64_t tile) const
    {
        return reinterpret_cast<dio_tile_bits *>(bits)[tile];
    }

    __device__ bool is_marked(int64_t item) const
    {
        return bits[item / DIO_WARP] >> item % DIO_WARP & 1;
    }

    // For any item up to and including `count`.
    __device__ int64_t rank(int64_t item) const
    {
        const dio_tile_bits tile = bits_of((uint64_t)item / DIO_TILE);
        const int within = (int)((uint64_t)item % DIO_TILE);
        int before = 0;
#pragma unroll
        for (int k = 0; k < DIO_ITEMS; k++) {
            const int taken = dio_min<int>(dio_max(within - k * DIO_WARP, 0), DIO_WARP);
            before += __popc(tile.word[k] & (unsigned)((1ull << taken) - 1));
        }
        return ranks[(uint64_t)item / DIO_TILE] + before;
    }
};

// Marks the items that pass the test, which may be asked of an item twice. A warp takes a tile. A
// test that searches gains nothing by being `batched`, and is slow to compile that way.
template <typename Test>
__device__ inline void dio_mark(dio_marks marks, Test test, bool batched = true)
{
    const int64_t tile = dio_warp(), first = tile * DIO_TILE + dio_lane();
    if (tile * DIO_TILE > marks.count)
        return;
    unsigned passed = 0;
    if (batched && !DIO_GENERAL && tile * DIO_TILE < marks.count) {
#pragma unroll
        for (int k = 0; k < DIO_ITEMS; k++) // clamped, not guarded, so that the loads overlap
            passed |= (unsigned)test(dio_item{dio_min(first + k * DIO_WARP, marks.count - 1), k})
                      << k;
    } else if (!batched || DIO_GENERAL) {
#pragma unroll 1
        for (int k = 0; k < DIO_ITEMS && first + k * DIO_WARP < marks.count; k++)
            passed |= (unsigned)test(dio_item{first + k * DIO_WARP, batched ? k : -1}) << k;
    }
    unsigned own_word = 0;
    int count = 0;
    const int items_left = (int)dio_min<int64_t>(marks.count - first, DIO_TILE);
#pragma unroll
    for (int k = 0; k < DIO_ITEMS; k++) {
        const unsigned word =
            __ballot_sync(DIO_ALL_LANES, passed >> k & 1 && k * DIO_WARP < items_left);
        own_word = dio_lane() == k ? word : own_word;
        count += __popc(word);
    }
    if (dio_lane() < DIO_ITEMS)
        marks.bits_of(tile).word[dio_lane()] = own_word;
    if (dio_lane() == 0)
        marks.ranks[tile] = count;
}

// store(rank, load(item)) for each marked item. A warp takes a tile, and loads before it stores.
template <typename Load, typename Store>
__device__ inline void dio_compact(dio_marks marks, Load load, Store store)
{
    using Loaded = decltype(load(dio_item{}));
    constexpr int BATCH = sizeof(Loaded) <= 48 ? DIO_BATCH : 1;
    const int64_t tile = dio_warp(), first = tile * DIO_TILE + dio_lane();
    if (tile * DIO_TILE >= marks.count)
        return;
    int64_t rank = marks.ranks[tile];
#pragma unroll dio_special_unroll < DIO_ITEMS>
    for (int turn = 0; turn < DIO_ITEMS; turn += BATCH) {
        unsigned words[BATCH];
        Loaded loaded[BATCH];
#pragma unroll
        for (int k = 0; k < BATCH; k++)
            words[k] = marks.bits_of(tile).word[turn + k];
#pragma unroll
        for (int k = 0; k < BATCH; k++)
            if (words[k] >> dio_lane() & 1)
                loaded[k] = load(dio_item{first + (turn + k) * DIO_WARP, turn + k});
#pragma unroll
        for (int k = 0; k < BATCH; k++) {
            if (words[k] >> dio_lane() & 1)
                store(rank + __popc(words[k] & dio_lanes_before()), loaded[k]);
            rank += __popc(words[k]);
        }
    }
}

// An entry on its way to the compressed matrix T.
template <typename Matrix>
struct dio_entry {
    typename Matrix::Index column;
    typename Matrix::Value value;

    __device__ void store(const Matrix &T, int64_t slot) const
    {
        T.set_index(slot, column);
        T.set_value(slot, value);
    }
};

#endif
