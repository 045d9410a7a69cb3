// Pull, streaming all of B in equal tiles of entries, for one row r of U.
//
// A bit for each entry tells where rows end, so no offset is read. Each lane adds up eight entries,
// a segmented scan carries the unfinished sums along the warp, and the warp writes the rows that
// ended. The first row to end in a chunk of tiles may have begun before it, and is left to a second
// kernel. No sum depends on timing.
//
// With HOT_COLUMNS, B's columns are numbered by falling degree, U has been put in that order, and
// its head, which a power-law graph reads most, is kept in shared memory.
#include "vector_products/pull.cuh"

constexpr int CHUNK_TILES = 4, CHUNK = CHUNK_TILES * DIO_TILE;

// A value that can only be missing if U is a bitmap.
template <typename T, bool ALWAYS = Left::is_full>
struct alignas(2 * alignof(T)) Maybe {
    T value;
    bool exists;

    __device__ static Maybe of(const T &value, bool exists)
    {
        return {value, exists};
    }
};

template <typename T>
struct Maybe<T, true> {
    T value;
    static constexpr bool exists = true;

    __device__ static Maybe of(const T &value, bool)
    {
        return {value};
    }
};

using Operand = Maybe<Left::Value>;

struct RowMap {
    const uint8_t *ends;   // a lane's eight entries have one byte
    const int64_t *ranks;  // how many rows end before each tile
    const int32_t *filled; // the rows that have entries
};

struct Carry {
    Sum head, tail; // of a chunk: up to its first row end, and after its last
};

// Reads a lane's items with the widest loads, past the caches' favour: they are read once.
template <typename T>
struct Items {
    T item[DIO_ITEMS];

    __device__ static Items at(const T *items, int64_t first, int64_t count)
    {
        Items loaded;
        if (sizeof loaded % sizeof(uint4) == 0 && first + DIO_ITEMS <= count) {
            uint4 pieces[(sizeof loaded + sizeof(uint4) - 1) / sizeof(uint4)];
#pragma unroll
            for (int n = 0; n < sizeof pieces / sizeof(uint4); n++)
                pieces[n] = __ldcs(reinterpret_cast<const uint4 *>(items + first) + n);
            return dio_same_bits<Items>(pieces);
        }
#pragma unroll
        for (int n = 0; n < DIO_ITEMS; n++)
            loaded.item[n] = items[dio_min(first + n, count - 1)];
        return loaded;
    }
};

__device__ inline Operand operand_at(const Left &U, int64_t r, int64_t k)
{
    const int64_t place = U.find(r, k);
    return Operand::of(place >= 0 ? U.value(place) : Left::Value{}, place >= 0);
}

// Returns whether that made an entry which the host has yet to count.
__device__ inline bool deliver(const Output &output, const Right &B, int64_t r, int64_t k,
                               const Sum &sum)
{
    if (!sum.exists || !output.mask.admits(r, B.row_name(k)))
        return false;
    output.write(r, k, sum.value);
    if (COUNTS)
        output.T.present[r * output.T.column_count + k] = 1;
    return COUNTS;
}

extern "C" __global__ void reorder(Operand *reordered, Left U, int64_t r, const int32_t *columns,
                                   int64_t count)
{
    dio_for_each(
        count, [&](int64_t rank) { return operand_at(U, r, columns[rank]); },
        [&](int64_t rank, const Operand &operand) { reordered[rank] = operand; });
}

// The terms of a lane's entries. Those past the end of B repeat its last, and belong to no row.
__device__ inline void load_terms(Sum (&terms)[DIO_ITEMS], const Left &U, const Right &B, int64_t r,
                                  const Operand *hot, const Operand *reordered, int64_t first)
{
    const auto columns = Items<Right::Index>::at(B.indices, first, B.entry_count);
    Items<Right::Value> values;
    if (!Right::is_iso)
        values = Items<Right::Value>::at(B.values, first, B.entry_count);
#pragma unroll
    for (int n = 0; n < DIO_ITEMS; n++) {
        const Right::Index k = columns.item[n];
        const Operand x = !HOT_COLUMNS      ? operand_at(U, r, k)
                          : k < HOT_COLUMNS ? hot[k]
                                            : reordered[k];
        const int64_t j =
            Multiply::reads_positions ? B.place_at(dio_min(first + n, B.entry_count - 1)).i : 0;
        terms[n].exists = x.exists;
        if (x.exists)
            terms[n].value =
                product_of(x.value, Right::is_iso ? B.value(0) : values.item[n], r, k, j);
    }
}

// Leaves the sum of each row that ends in the tile in `sums`, and returns how many they are.
// `carry` is the sum so far of the row that runs into the tile, and then of the one that runs out
// of it.
__device__ inline int sum_rows(Maybe<Z> *sums, Sum &carry, const Sum (&terms)[DIO_ITEMS],
                               unsigned ends)
{
    const int lane = dio_lane(), ended = dio_warp_scan(__popc(ends)), first = ended - __popc(ends);
    Sum tail = lane == 0 ? carry : Sum{};
    int next = first;
#pragma unroll
    for (int n = 0; n < DIO_ITEMS; n++) {
        tail.add(terms[n]);
        if (ends >> n & 1) {
            sums[next++] = Maybe<Z>::of(tail.value, tail.exists);
            tail.exists = false;
        }
    }

    const unsigned enders = __ballot_sync(DIO_ALL_LANES, ends) & (dio_lanes_before() << 1 | 1);
    const int reach = lane - (31 - __clz(enders | 1)); // back to the last lane that ends a row
#pragma unroll
    for (int distance = 1; distance < DIO_WARP; distance *= 2) {
        Sum earlier = dio_from_lane(tail, lane - distance);
        earlier.add(tail);
        if (distance <= reach)
            tail = earlier;
    }
    Sum before = dio_from_lane(tail, lane - 1);
    if (ends && lane > 0) {
        before.add({sums[first].value, sums[first].exists});
        sums[first] = Maybe<Z>::of(before.value, before.exists);
    }
    carry = dio_from_lane(tail, DIO_WARP - 1);
    return __shfl_sync(DIO_ALL_LANES, ended, DIO_WARP - 1);
}

// Writes sums[first], ..., sums[count - 1], whose rows are listed from `rows` on.
__device__ inline int write_rows(const Output &output, const Right &B, int64_t r,
                                 const int32_t *rows, Maybe<Z> *sums, int first, int count)
{
    constexpr int BATCH = 3; // enough for a tile of a mesh
    int made = 0;
    for (int base = first + dio_lane(); base < count; base += BATCH * DIO_WARP) {
        int32_t row[BATCH];
        Z old[BATCH];
#pragma unroll
        for (int n = 0; n < BATCH; n++)
            row[n] = __ldcs(rows + dio_min(base + n * DIO_WARP, count - 1));
#pragma unroll
        for (int n = 0; n < BATCH; n++)
            if (IN_PLACE && base + n * DIO_WARP < count)
                old[n] = output.T.value(r * output.T.column_count + row[n]);
#pragma unroll
        for (int n = 0; n < BATCH; n++) {
            if (base + n * DIO_WARP >= count)
                break;
            const Maybe<Z> sum = sums[base + n * DIO_WARP];
            if (IN_PLACE && sum.exists)
                output.T.set_value(r * output.T.column_count + row[n],
                                   Add::apply(old[n], sum.value));
            else
                made += deliver(output, B, r, row[n], {sum.value, sum.exists});
        }
    }
    return made;
}

extern "C" __global__ void __launch_bounds__(THREADS)
    pull_tiles(Output output, Left U, Right B, int64_t r, RowMap map, Carry *carries,
               const Operand *reordered, dio_mailbox mailbox)
{
    Maybe<Z> *staging = dio_dynamic_shared<Maybe<Z>>(),
             *sums = staging + threadIdx.x / DIO_WARP * DIO_TILE;
    Operand *hot = reinterpret_cast<Operand *>(staging + THREADS * DIO_ITEMS);
    if (HOT_COLUMNS) {
        for (int k = threadIdx.x; k < HOT_COLUMNS; k += THREADS)
            hot[k] = reordered[k];
        __syncthreads();
    }

    int made = 0;
    for (int64_t chunk = dio_warp(); chunk * CHUNK < B.entry_count;
         chunk += dio_thread_count() / DIO_WARP) {
        const int64_t end = dio_min((chunk + 1) * CHUNK, B.entry_count);
        const int32_t *rows = map.filled + map.ranks[chunk * CHUNK_TILES];
        Sum carry = {};
        bool has_head = false;
        for (int64_t start = chunk * CHUNK; start < end; start += DIO_TILE) {
            const int64_t first = start + dio_lane() * DIO_ITEMS;
            const unsigned ends = map.ends[first / DIO_ITEMS];
            Sum terms[DIO_ITEMS];
            load_terms(terms, U, B, r, hot, reordered, first);
            const int count = sum_rows(sums, carry, terms, ends);
            if (count == 0)
                continue;
            __syncwarp();
            if (!has_head && dio_lane() == 0)
                carries[chunk].head = {sums[0].value, sums[0].exists};
            made += write_rows(output, B, r, rows, sums, !has_head, count);
            __syncwarp();
            has_head = true;
            rows += count;
        }
        if (dio_lane() == 0)
            carries[chunk].tail = carry;
    }
    if (COUNTS) {
        made = dio_warp_scan(made);
        if (dio_lane() == DIO_WARP - 1 && made > 0)
            dio_counter_add(mailbox.counters + 1, made); // which pull_heads posts with its own
    }
}

// A thread finishes the first row that ends in a chunk. Its warp helps with a row of many chunks.
extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    pull_heads(Output output, Right B, int64_t r, RowMap map, const Carry *carries,
               dio_mailbox mailbox)
{
    constexpr int FEW_CHUNKS = 8;
    const int64_t chunk = dio_thread(), tile_count = B.entry_count / DIO_TILE + 1;
    const int64_t rank = map.ranks[dio_min(chunk * CHUNK_TILES, tile_count)];
    const bool has_head = rank < map.ranks[dio_min((chunk + 1) * CHUNK_TILES, tile_count)];
    const int64_t k = has_head ? map.filled[rank] : 0;
    const dio_span earlier = {has_head ? B.offset(k) / CHUNK : chunk, chunk};

    Sum sum = {};
    const bool is_long = earlier.end - earlier.begin > FEW_CHUNKS;
    for (int64_t other = earlier.begin; !is_long && other < earlier.end; other++)
        sum.add(carries[other].tail);
    for (unsigned lanes = __ballot_sync(DIO_ALL_LANES, is_long); lanes; lanes &= lanes - 1) {
        const dio_span span = dio_from_lane(earlier, __ffs(lanes) - 1);
        Sum part = {};
#pragma unroll 8
        for (int64_t other = span.begin + dio_lane(); other < span.end; other += DIO_WARP)
            part.add(carries[other].tail);
        part = dio_warp_sum(part);
        if (dio_lane() == __ffs(lanes) - 1)
            sum = part;
    }
    if (has_head)
        sum.add(carries[chunk].head);
    const bool made = deliver(output, B, r, k, sum);
    if (COUNTS)
        dio_post_sum(mailbox, made);
}
