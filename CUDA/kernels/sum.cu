// The sum of several sparse matrices, in one pass over their entries.
//
// An entry's key is its row and then its column. Every stride-th key of each term is a sample, and
// evenly spaced ones among the sorted samples cut all terms into tiles that fit a block (Shi and
// Schaeffer, "Parallel sorting by regular sampling", 1992). A block merges its tile in shared
// memory, pair by pair along merge paths, and learns where its sums go by looking back at the
// tiles before it (Merrill and Garland, "Single-pass parallel prefix scan with decoupled
// look-back", 2016).
using Value = Target::Value;
using Index = Target::Index;

// A thread merges ITEMS slots in a row. An odd number keeps a warp's threads in different banks.
constexpr int SLOTS = THREADS * ITEMS, WORDS = SLOTS / DIO_WARP, SLOT_BITS = 12;
constexpr uint64_t NO_ENTRY = UINT64_MAX;
static_assert(SLOTS < 1 << SLOT_BITS);

struct Term {
    const int64_t *offsets;
    const Index *indices;
    const Value *values;
    int64_t first_sample;
};

struct Plan {
    const Term *terms;
    uint64_t *samples;
    int64_t *bounds;    // for each tile and for the end: where it starts in each term
    uint64_t *progress; // a word for each tile, and then the count of tiles begun; all start at 0
    int64_t row_count, sample_count, tile_count;
    int count, column_bits, stride, samples_per_tile;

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
    const Term term = plan.terms[q];
    const int64_t slot = (k - term.first_sample) * plan.stride;
    const uint64_t i = dio_segment_at(term.offsets, plan.row_count, nullptr, slot);
    plan.samples[k] = i << plan.column_bits | term.indices[slot];
}

extern "C" __global__ void cut(Plan plan)
{
    const int64_t k = dio_thread(), tile = k / plan.count;
    if (tile > plan.tile_count)
        return;
    const Term term = plan.terms[k % plan.count];
    const uint64_t key = plan.first_key(tile);
    const int64_t i = key >> plan.column_bits;
    plan.bounds[k] = i == plan.row_count
                         ? term.offsets[i]
                         : dio_lower_bound(term.indices, term.offsets[i], term.offsets[i + 1],
                                           plan.column_of(key));
}

struct Tile {
    uint64_t items[SLOTS];         // a key and then the slot that it was loaded to
    const Value *sources[THREADS]; // the values of the slots that each thread loaded
    dio_span spans[DIO_WARP];      // of each term's entries
    int starts[DIO_WARP + 1];      // of each term's slots, padded to whole threads
    unsigned heads[WORDS];         // a bit for the first item of each key
    int heads_before[WORDS + 1];
    int64_t number, sums_before;

    __device__ Value value_of(uint64_t item) const
    {
        const unsigned slot = (unsigned)item % (1 << SLOT_BITS);
        return sources[slot / ITEMS][slot % ITEMS];
    }

    __device__ int rank(int slot) const
    {
        const int word = slot / DIO_WARP;
        return heads_before[word] +
               (word < WORDS ? __popc(heads[word] & ((1u << slot % DIO_WARP) - 1)) : 0);
    }
};

// By the first warp. Tiles go by ticket, so each that a block waits for has begun.
__device__ inline void claim(Tile &tile, const Plan &plan)
{
    const int q = dio_lane();
    const int64_t number = dio_from_lane(
        q == 0 ? dio_counter_add((int64_t *)plan.progress + plan.tile_count, 1) : 0, 0);
    const int64_t *bounds = plan.bounds + number * plan.count + q;
    const dio_span span = q < plan.count ? dio_span{bounds[0], bounds[plan.count]} : dio_span{};
    tile.spans[q] = span;
    tile.starts[q + 1] = dio_warp_scan(((int)(span.end - span.begin) + ITEMS - 1) / ITEMS * ITEMS);
    if (q == 0) {
        tile.starts[0] = 0;
        tile.number = number;
    }
}

// This thread's slots, which lie in term q.
__device__ inline void load(uint64_t (&items)[ITEMS], Tile &tile, const Plan &plan, int q)
{
    const Term term = plan.terms[q];
    const int64_t first = tile.spans[q].begin + (int)threadIdx.x * ITEMS - tile.starts[q];
    const int count = (int)dio_min<int64_t>(tile.spans[q].end - first, ITEMS);
    tile.sources[threadIdx.x] = term.values + first;
#pragma unroll
    for (int n = 0; n < ITEMS; n++)
        items[n] = term.indices[first + dio_min(n, count - 1)];

    const int64_t end = plan.row_from(plan.first_key(tile.number + 1));
    int64_t i = (int64_t)(plan.first_key(tile.number) >> plan.column_bits) - 1;
    int in_row = 0; // how many of the slots lie in the rows up to i
#pragma unroll
    for (int n = 0; n < ITEMS; n++) {
        if (n == in_row && n < count) {
            i = dio_lower_bound(term.offsets, i + 2, end, first + n + 1) - 1;
            in_row = (int)dio_min<int64_t>(term.offsets[i + 1] - first, ITEMS);
        }
        const uint64_t key = (uint64_t)i << plan.column_bits | items[n];
        items[n] = n < count ? key << SLOT_BITS | (threadIdx.x * ITEMS + n) : NO_ENTRY;
    }
}

// This thread's slots in the merge of the sorted runs [begin, middle) and [middle, end).
__device__ inline void merge(uint64_t (&items)[ITEMS], const uint64_t *runs, int begin, int middle,
                             int end)
{
    const int both = (int)threadIdx.x * ITEMS + middle; // a + b, once the slots before are taken
    int a = dio_max(begin, both - end);
    for (int high = dio_min(middle, both - middle); a < high;) {
        const int guess = (a + high) / 2;
        runs[guess] <= runs[both - 1 - guess] ? a = guess + 1 : high = guess;
    }
    int b = both - a;
    uint64_t x = a < middle ? runs[a] : NO_ENTRY, y = b < end ? runs[b] : NO_ENTRY;
#pragma unroll
    for (int n = 0; n < ITEMS; n++) {
        const bool left = x <= y;
        items[n] = left ? x : y;
        const int next = left ? ++a : ++b;
        const uint64_t item = next < (left ? middle : end) ? runs[next] : NO_ENTRY;
        x = left ? item : x;
        y = left ? y : item;
    }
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

// By the first warp.
__device__ inline void place(Tile &tile, const Plan &plan)
{
    int total = 0;
    for (int first = 0; first <= WORDS; first += DIO_WARP) {
        const int word = first + dio_lane(), own = word < WORDS ? __popc(tile.heads[word]) : 0;
        const int up_to = total + dio_warp_scan(own);
        if (word <= WORDS)
            tile.heads_before[word] = up_to - own;
        total = dio_from_lane(up_to, DIO_WARP - 1);
    }
    const int64_t before = look_back(plan.progress, tile.number, total);
    if (dio_lane() == 0)
        tile.sums_before = before;
}

__device__ inline void sort(Tile &tile, const Plan &plan)
{
    const int first = threadIdx.x * ITEMS;
    const bool busy = first < tile.starts[plan.count];
    const int q = (int)dio_lower_bound(tile.starts, 1, plan.count, first + 1) - 1;
    uint64_t items[ITEMS];
    if (busy)
        load(items, tile, plan, q);
    for (int width = 1;; width *= 2) {
#pragma unroll
        for (int n = 0; n < ITEMS; n++)
            tile.items[first + n] = busy ? items[n] : NO_ENTRY;
        __syncthreads();
        if (width >= plan.count)
            return;
        const int left = q & -2 * width;
        if (busy)
            merge(items, tile.items, tile.starts[left], tile.starts[left + width],
                  tile.starts[left + 2 * width]);
        __syncthreads();
    }
}

extern "C" __global__ void __launch_bounds__(THREADS, 3)
    sum(Target T, Plan plan, dio_mailbox mailbox)
{
    __shared__ Tile tile;
    if (threadIdx.x < DIO_WARP)
        claim(tile, plan);
    __syncthreads();
    sort(tile, plan);

    Value sums[ITEMS];
#pragma unroll
    for (int n = 0; n < ITEMS; n++) {
        const int slot = n * THREADS + threadIdx.x;
        const uint64_t item = tile.items[slot];
        const bool is_head =
            item != NO_ENTRY && (slot == 0 || (item ^ tile.items[slot - 1]) >> SLOT_BITS);
        if (is_head)
            sums[n] = tile.value_of(item);
        const unsigned heads = __ballot_sync(DIO_ALL_LANES, is_head);
        if (dio_lane() == 0)
            tile.heads[slot / DIO_WARP] = heads;
    }
    __syncthreads();
    if (threadIdx.x < DIO_WARP)
        place(tile, plan);

    const auto is_head = [&](int slot) {
        return tile.heads[slot / DIO_WARP] >> slot % DIO_WARP & 1;
    };
#pragma unroll
    for (int n = 0; n < ITEMS; n++) {
        int slot = n * THREADS + threadIdx.x;
        if (is_head(slot))
            while (++slot < SLOTS && !is_head(slot) && tile.items[slot] != NO_ENTRY)
                sums[n] = Add::apply(sums[n], tile.value_of(tile.items[slot]));
    }
    __syncthreads();

#pragma unroll
    for (int n = 0; n < ITEMS; n++) {
        const int slot = n * THREADS + threadIdx.x;
        if (is_head(slot)) {
            const int64_t entry = tile.sums_before + tile.rank(slot);
            T.indices[entry] = plan.column_of(tile.items[slot] >> SLOT_BITS);
            T.values[entry] = sums[n];
        }
    }
    const int64_t end = plan.row_from(plan.first_key(tile.number + 1));
    for (int64_t i = plan.row_from(plan.first_key(tile.number)) + threadIdx.x; i < end;
         i += THREADS) {
        const uint64_t start = (uint64_t)i << plan.column_bits << SLOT_BITS;
        T.offsets[i] =
            tile.sums_before + tile.rank((int)dio_lower_bound(tile.items, 0, SLOTS, start));
    }
    if (tile.number == plan.tile_count - 1 && threadIdx.x == 0)
        dio_post(mailbox, T.offsets[plan.row_count] = tile.sums_before + tile.rank(SLOTS));
}
