// The sum of several sparse matrices, in one pass over their entries.
//
// An entry's key is its row and then its column. Every stride-th key of each term is a sample, and
// evenly spaced ones among the sorted samples cut all terms into tiles that fit a block (Shi and
// Schaeffer, "Parallel sorting by regular sampling", 1992). A block merges its tile in shared
// memory, pair by pair along merge paths, and learns where its sums go by looking back at the
// tiles before it (Merrill and Garland, "Single-pass parallel prefix scan with decoupled
// look-back", 2016).
#include "toolbox/sum_arguments.h"

using Value = Add::Z; // the terms and the target have this type
using Index = Target::Index;

constexpr int SLOT_BITS = 12;
constexpr uint64_t NO_ENTRY = UINT64_MAX;
static_assert(MOST_THREADS * ITEMS <= 1 << SLOT_BITS);

// Keys leave the top bit clear.
__device__ inline bool is_entry(uint64_t item)
{
    return (int64_t)item >= 0;
}

struct Plan : sum_plan {
    __device__ uint64_t first_key(int64_t tile) const
    {
        return tile == 0           ? 0
               : tile < tile_count ? samples[tile * samples_per_tile]
                                   : (uint64_t)row_count << column_bits;
    }

    __device__ Index column_of(uint64_t key) const
    {
        return (Index)(key & (((uint64_t)1 << column_bits) - 1));
    }

    // The first row that starts at that key or later.
    __device__ int64_t row_from(uint64_t key) const
    {
        return (int64_t)(key >> column_bits) + (column_of(key) != 0);
    }
};

extern "C" __global__ void sample(Plan plan)
{
    const int64_t k = dio_thread();
    if (k >= plan.sample_count)
        return;
    int q = plan.count - 1;
    while (plan.terms[q].first_sample > k)
        q--;
    const sum_term term = plan.terms[q];
    const int64_t slot = (k - term.first_sample) * plan.stride;
    const uint64_t i = dio_segment_at(term.offsets, plan.row_count, nullptr, slot);
    plan.samples[k] = i << plan.column_bits | Target::index_in(term.indices, slot);
}

extern "C" __global__ void cut(Plan plan)
{
    const int64_t k = dio_thread(), tile = k / plan.count;
    if (tile > plan.tile_count)
        return;
    const sum_term term = plan.terms[k % plan.count];
    const uint64_t key = plan.first_key(tile);
    const int64_t i = key >> plan.column_bits;
    plan.bounds[k] = i == plan.row_count
                         ? term.offsets[i]
                         : Target::seek_in(term.indices, term.offsets[i], term.offsets[i + 1],
                                           plan.column_of(key));
}

// In dynamic shared memory.
struct Slots {
    uint64_t *items; // a key and then the slot that it was loaded to
    char *values;
    uint16_t *heads; // once sorted: where each key first occurs, and then where they end

    __device__ Slots()
        : items(dio_dynamic_shared<uint64_t>()), values((char *)(items + THREADS * ITEMS)),
          heads((uint16_t *)(values + THREADS * ITEMS * dio_size<Value>()))
    {
    }

    __device__ Value value_at(int position) const
    {
        return dio_load<Value>(values, (unsigned)items[position] % (1 << SLOT_BITS));
    }
};

struct Tile {
    int64_t number, sums_before;
    dio_span spans[DIO_WARP]; // of each term's entries
    int starts[DIO_WARP + 1]; // of each term's slots: whole threads, that end in NO_ENTRY
};

// By the first warp. Tiles go by ticket, so each that a block waits for has begun.
__device__ inline void claim(Tile &tile, const Plan &plan)
{
    const int q = dio_lane();
    const int64_t number = dio_from_lane(
        q == 0 ? dio_counter_add((int64_t *)plan.progress + plan.tile_count, 1) : 0, 0);
    const int64_t *bounds = plan.bounds + number * plan.count + q;
    const dio_span span = q < plan.count ? dio_span{bounds[0], bounds[plan.count]} : dio_span{};
    const int threads = q < plan.count ? (int)(span.end - span.begin) / ITEMS + 1 : 0;
    tile.spans[q] = span;
    tile.starts[q + 1] = dio_warp_scan(threads * ITEMS);
    if (q == 0) {
        tile.starts[0] = 0;
        tile.number = number;
    }
}

// This thread's slots, which lie in term q.
__device__ inline void load(uint64_t (&items)[ITEMS], void *values, const Tile &tile,
                            const Plan &plan, int q)
{
    const sum_term term = plan.terms[q];
    const int slot = threadIdx.x * ITEMS;
    const int64_t first = tile.spans[q].begin + slot - tile.starts[q];
    const int count = (int)dio_min<int64_t>(tile.spans[q].end - first, ITEMS);
    const int64_t end = plan.row_from(plan.first_key(tile.number + 1));
    int64_t i = (int64_t)(plan.first_key(tile.number) >> plan.column_bits) - 1;
    Index columns[ITEMS];
    Value loaded[ITEMS];
#pragma unroll
    for (int n = 0; n < ITEMS; n++) {
        if (n < count) {
            columns[n] = Target::index_in(term.indices, first + n);
            loaded[n] = dio_load<Value>(term.values, first + n);
        }
    }

    int in_row = 0; // how many of the slots lie in the rows up to i
    uint64_t row_bits = 0;
#pragma unroll
    for (int n = 0; n < ITEMS; n++) {
        if (n >= count)
            break;
        if (n == in_row) {
            i = dio_lower_bound(term.offsets, i + 2, end, first + n + 1) - 1;
            in_row = (int)dio_min<int64_t>(term.offsets[i + 1] - first, ITEMS);
            row_bits = (uint64_t)i << plan.column_bits << SLOT_BITS | slot;
        }
        items[n] = row_bits + ((uint64_t)columns[n] << SLOT_BITS) + n;
        dio_store(values, slot + n, loaded[n]);
    }
}

// This thread's slots in the merge of the sorted runs [begin, middle) and [middle, end).
__device__ inline void merge(uint64_t (&items)[ITEMS], const uint64_t *runs, int begin, int middle,
                             int end)
{
    const int both = (int)threadIdx.x * ITEMS + middle; // a + b, once the slots before are taken
    int a = dio_max(begin, both - end);
    for (int high = dio_min(middle, both - middle); a < high;) {
        const int guess = (unsigned)(a + high) / 2;
        runs[guess] <= runs[both - 1 - guess] ? a = guess + 1 : high = guess;
    }
    // From here on, a is in the run that was last taken from. A run stays at its NO_ENTRY.
    int b = dio_min(both - a, end - 1);
    a = dio_min(a, middle - 1);
    uint64_t y = runs[b];
#pragma unroll
    for (int n = 0; n < ITEMS; n++) {
        const uint64_t x = runs[a];
        const bool swaps = y < x;
        const int taken = swaps ? b : a;
        items[n] = swaps ? y : x;
        y = swaps ? x : y;
        b = swaps ? a : b;
        a = taken + is_entry(items[n]);
    }
}

// Leaves the tile's items in order, and this thread's among them in `items` too.
__device__ inline void sort(uint64_t (&items)[ITEMS], Slots &slots, const Tile &tile,
                            const Plan &plan)
{
    const int first = threadIdx.x * ITEMS;
    const bool busy = first < tile.starts[plan.count];
    const int q = (int)dio_lower_bound(tile.starts, 1, plan.count, first + 1) - 1;
    for (uint64_t &item : items)
        item = NO_ENTRY;
    if (busy)
        load(items, slots.values, tile, plan, q);
    for (int width = 1;; width *= 2) {
#pragma unroll
        for (int n = 0; n < ITEMS; n++)
            slots.items[first + n] = items[n];
        __syncthreads();
        if (width >= plan.count)
            return;
        const int left = q & -2 * width;
        if (busy)
            merge(items, slots.items, tile.starts[left], tile.starts[left + width],
                  tile.starts[left + 2 * width]);
        __syncthreads();
    }
}

// Fills in slots.heads, and returns how many keys there are. NO_ENTRY heads the last run.
__device__ inline int find_heads(Slots &slots, const uint64_t (&items)[ITEMS])
{
    const int first = threadIdx.x * ITEMS;
    uint64_t previous = first > 0 ? slots.items[first - 1] : ~items[0];
    unsigned heads = 0;
#pragma unroll
    for (int n = 0; n < ITEMS; n++) {
        heads |= ((items[n] ^ previous) >> SLOT_BITS != 0) << n;
        previous = items[n];
    }
    int64_t total;
    int rank = (int)dio_block_scan(__popc(heads), &total);
#pragma unroll
    for (int n = 0; n < ITEMS; n++)
        if (heads >> n & 1)
            slots.heads[rank++] = (uint16_t)(first + n);
    return (int)total - 1;
}

// By one warp: publishes a tile's count, and returns the sum of the counts before it.
__device__ inline int64_t look_back(volatile uint64_t *progress, int64_t tile, uint64_t count)
{
    enum : uint64_t { OWN = 1, RUNNING = 2, FLAG_BITS = 2 };
    if (dio_lane() == 0)
        progress[tile] = count << FLAG_BITS | OWN;
    uint64_t before = 0;
    unsigned known = 0;
    for (int64_t other = tile - 1 - dio_lane(); !known; other -= DIO_WARP) {
        uint64_t word = other < 0 ? RUNNING : 0;
        while (word == 0)
            word = progress[other];
        known = __ballot_sync(DIO_ALL_LANES, word & RUNNING);
        const bool counts = (known & dio_lanes_before()) == 0;
        before +=
            dio_from_lane(dio_warp_scan<uint64_t>(counts ? word >> FLAG_BITS : 0), DIO_WARP - 1);
    }
    if (dio_lane() == 0)
        progress[tile] = (before + count) << FLAG_BITS | RUNNING;
    return before;
}

extern "C" __global__ void __launch_bounds__(DIO_AT_MOST(THREADS, MOST_THREADS),
                                             DIO_GENERAL ? 2 : BLOCKS)
    sum(Target T, Plan plan, dio_mailbox mailbox)
{
    __shared__ Tile tile;
    Slots slots;
    uint64_t items[ITEMS];
    if (threadIdx.x < DIO_WARP)
        claim(tile, plan);
    __syncthreads();
    sort(items, slots, tile, plan);
    const int count = find_heads(slots, items);
    if (threadIdx.x < DIO_WARP) {
        const int64_t before = look_back(plan.progress, tile.number, count);
        if (threadIdx.x == 0)
            tile.sums_before = before;
    }
    __syncthreads();

    for (int k = threadIdx.x; k < count; k += THREADS) {
        int position = slots.heads[k];
        T.set_index(tile.sums_before + k, plan.column_of(slots.items[position] >> SLOT_BITS));
        Value sum = slots.value_at(position);
#pragma unroll 1
        for (const int end = slots.heads[k + 1]; ++position < end;)
            sum = Add::apply(sum, slots.value_at(position));
        dio_store(T.values, tile.sums_before + k, sum);
    }

    const int64_t end = plan.row_from(plan.first_key(tile.number + 1));
    for (int64_t i = plan.row_from(plan.first_key(tile.number)) + threadIdx.x; i < end;
         i += THREADS) {
        const uint64_t start = (uint64_t)i << plan.column_bits << SLOT_BITS;
        int low = 0;
        for (int high = count; low < high;) {
            const int middle = (low + high) / 2;
            slots.items[slots.heads[middle]] < start ? low = middle + 1 : high = middle;
        }
        T.offsets[i] = tile.sums_before + low;
    }
    if (tile.number == plan.tile_count - 1 && threadIdx.x == 0)
        dio_post(mailbox, T.offsets[plan.row_count] = tile.sums_before + count);
}
