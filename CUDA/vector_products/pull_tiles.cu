// Pull, streaming all of B in equal tiles of entries, for one row r of U.
//
// A bit for each entry tells where rows end, so no offset is read. Each lane adds up eight entries,
// a segmented scan carries the unfinished sums along the warp, and the warp writes the rows that
// ended. The first row to end in a chunk of tiles may have begun before it, and is left to a second
// kernel. A chunk that lies within one row needs no scan. No sum depends on timing.
//
// With HOT_COLUMNS, B's columns are numbered by falling degree, U has been put in that order, and
// its head, which a power-law graph reads most, is kept in shared memory.
// With SHORT_COLUMNS, B's columns are read from a copy in 16 bits.
#include "vector_products/pull.cuh"

#if DIO_GENERAL
constexpr bool SHORT_COLUMNS = false; // a general kernel does not wait for memory
#endif

// A value that can only be missing if U is a bitmap.
template <typename T>
struct Maybe {
    T value;
    bool exists;
};

// An array of them. Each takes the room of one value if U is full, and otherwise of two.
template <typename T>
struct Maybes {
    char *bytes;

    struct alignas(2 * alignof(T)) Aligned : Maybe<T> {
    };

    static __device__ int item_size()
    {
        return dio_size<T>() * (Left::is_bitmap() ? 2 : 1);
    }

    __device__ Maybes operator+(int count) const
    {
        return {bytes + count * item_size()};
    }

    __device__ Maybe<T> operator[](int64_t k) const
    {
        const char *item = bytes + k * item_size();
        if (!Left::is_bitmap())
            return {dio_load<T>(bytes, k), true};
        if (dio_is_general<T>)
            return {dio_load<T>(item, 0), item[dio_size<T>()] != 0};
        return dio_load<Aligned>(item, 0);
    }

    __device__ void set(int64_t k, const Maybe<T> &maybe) const
    {
        char *item = bytes + k * item_size();
        if (!Left::is_bitmap()) {
            dio_store(bytes, k, maybe.value);
        } else if (dio_is_general<T>) {
            dio_store(item, 0, maybe.value);
            item[dio_size<T>()] = maybe.exists;
        } else {
            dio_store(item, 0, Aligned{maybe});
        }
    }
};

using Operand = Maybe<Left::Value>;
using Operands = Maybes<Left::Value>;

struct Carry {
    Sum head, tail; // of a chunk: up to its first row end, and after its last
};

// How many of its entries a lane loads at once.
constexpr int BATCH = !dio_is_general<Z> ? DIO_ITEMS : DIO_GENERAL == 1 ? 4 : 1;

// B's items are read once, and so past the caches' favour.
template <typename T>
__device__ inline T load_once(const T *item)
{
    if constexpr (sizeof(T) == 2 && alignof(T) == 2)
        return dio_same_bits<T>(__ldcs(reinterpret_cast<const unsigned short *>(item)));
    else if constexpr (sizeof(T) == 4 && alignof(T) == 4)
        return dio_same_bits<T>(__ldcs(reinterpret_cast<const unsigned *>(item)));
    else if constexpr (sizeof(T) == 8 && alignof(T) == 8)
        return dio_same_bits<T>(__ldcs(reinterpret_cast<const unsigned long long *>(item)));
    else
        return *item;
}

// Reads a batch of items, which are stored as Stored and lie STRIDE apart. Neighbours take the
// widest loads, and they alone may reach beyond the count.
template <int STRIDE, typename Stored, typename T>
__device__ inline void load_items(T (&items)[BATCH], const void *array, int64_t first,
                                  int64_t count)
{
    struct Run {
        Stored items[BATCH];
    } run;
    const Stored *stored = static_cast<const Stored *>(array);
    if (STRIDE > 1) {
#pragma unroll
        for (int n = 0; n < BATCH; n++)
            run.items[n] = load_once(stored + first + n * STRIDE);
    } else if (sizeof run % sizeof(uint4) == 0 && first + BATCH <= count) {
        uint4 pieces[(sizeof run + sizeof(uint4) - 1) / sizeof(uint4)];
#pragma unroll
        for (int n = 0; n < sizeof pieces / sizeof(uint4); n++)
            pieces[n] = __ldcs(reinterpret_cast<const uint4 *>(stored + first) + n);
        run = dio_same_bits<Run>(pieces);
    } else {
#pragma unroll
        for (int n = 0; n < BATCH; n++)
            run.items[n] = stored[dio_min(first + n, count - 1)];
    }
#pragma unroll
    for (int n = 0; n < BATCH; n++)
        items[n] = dio_same_bits<T>(run.items[n]);
}

template <int STRIDE>
__device__ inline void load_values(Right::Value (&values)[BATCH], const Right &B, int64_t first)
{
    if (!dio_is_general<Right::Value> && !Right::is_iso()) {
        load_items<STRIDE, Right::Value>(values, B.values, first, B.entry_count);
    } else if (dio_size<Right::Value>() == 4 && !Right::is_iso()) {
        load_items<STRIDE, uint32_t>(values, B.values, first, B.entry_count);
    } else if (dio_size<Right::Value>() == 8 && !Right::is_iso()) {
        load_items<STRIDE, uint64_t>(values, B.values, first, B.entry_count);
    } else {
#pragma unroll
        for (int n = 0; n < BATCH; n++)
            values[n] = B.value(dio_min(first + n * STRIDE, B.entry_count - 1));
    }
}

template <int STRIDE>
__device__ inline void load_columns(Right::Index (&columns)[BATCH], const Right &B,
                                    pull_short_columns shortened, int64_t first)
{
    if (SHORT_COLUMNS) {
        uint16_t distances[BATCH];
        load_items<STRIDE, uint16_t>(distances, shortened.distances, first, INT64_MAX);
        const int32_t base = shortened.bases[(uint64_t)first / DIO_TILE];
#pragma unroll
        for (int n = 0; n < BATCH; n++)
            columns[n] = base + distances[n];
        if (base >= 0)
            return;
    }
    if (Right::is_wide())
        load_items<STRIDE, int64_t>(columns, B.indices, first, B.entry_count);
    else
        load_items<STRIDE, uint32_t>(columns, B.indices, first, B.entry_count);
}

// U is dense.
__device__ inline Operand operand_at(const Left &U, int64_t r, int64_t k)
{
    const int64_t place = Left::has_one_row() ? k : r * U.column_count + k;
    const bool exists = U.has(place);
    return {exists ? U.value(place) : Left::Value{}, exists};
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

extern "C" __global__ void reorder(Operands reordered, Left U, int64_t r, const int32_t *columns,
                                   int64_t count)
{
    dio_for_each(
        count, [&](int64_t rank) { return operand_at(U, r, columns[rank]); },
        [&](int64_t rank, const Operand &operand) { reordered.set(rank, operand); });
}

// A general load branches on the size. Choosing between two of those would make one wait for the
// other, so a general kernel chooses the array.
__device__ inline Operand ranked_operand(Operands hot, Operands reordered, Right::Index k)
{
    if (DIO_GENERAL)
        return Operands{k < HOT_COLUMNS ? hot.bytes : reordered.bytes}[k];
    return k < HOT_COLUMNS ? hot[k] : reordered[k];
}

// The terms of a batch of entries. Those past the end of B repeat its last, and belong to no row.
template <int STRIDE>
__device__ inline void load_terms(Sum (&terms)[BATCH], const Left &U, const Right &B, int64_t r,
                                  Operands hot, Operands reordered, pull_short_columns shortened,
                                  int64_t first)
{
    Right::Index columns[BATCH];
    Right::Value values[BATCH] = {};
    Operand operands[BATCH];
    if (Multiply::reads_y())
        load_values<STRIDE>(values, B, first);
    load_columns<STRIDE>(columns, B, shortened, first);
    if (HOT_COLUMNS) {
#pragma unroll
        for (int n = 0; n < BATCH; n++)
            operands[n] = ranked_operand(hot, reordered, columns[n]);
    } else if (DIO_GENERAL && !Left::is_bitmap() && !Left::is_iso()) { // asked once for the batch
        const char *row = (const char *)U.values + r * U.column_count * dio_size<Left::Value>();
#pragma unroll
        for (int n = 0; n < BATCH; n++)
            operands[n] = {dio_load<Left::Value>(row, columns[n]), true};
    } else {
#pragma unroll
        for (int n = 0; n < BATCH; n++)
            operands[n] = operand_at(U, r, columns[n]);
    }
#pragma unroll
    for (int n = 0; n < BATCH; n++) {
        const int64_t slot = dio_min(first + n * STRIDE, B.entry_count - 1);
        const int64_t j = Multiply::reads_positions() ? B.row_name(B.row_of_entry(slot)) : 0;
        terms[n].exists = operands[n].exists;
        if (terms[n].exists)
            terms[n].value = product_of(operands[n].value, values[n], r, columns[n], j);
    }
}

// Leaves the sum of each row that ends in the tile in `sums`, and returns how many they are.
// `carry` is the sum so far of the row that runs into the tile, and then of the one that runs out
// of it.
template <typename Load>
__device__ inline int sum_rows(Maybes<Z> sums, Sum &carry, unsigned ends, Load load)
{
    Sum terms[BATCH];
    if (BATCH == DIO_ITEMS) // so that the loads need not wait for the scan
        load(terms, 0);
    const int lane = dio_lane(), ended = dio_warp_scan(__popc(ends)), first = ended - __popc(ends);
    Sum tail = lane == 0 ? carry : Sum{};
    int next = first;
#pragma unroll dio_special_unroll < DIO_ITEMS>
    for (int turn = 0; turn < DIO_ITEMS; turn += BATCH) {
        if (BATCH < DIO_ITEMS)
            load(terms, turn);
#pragma unroll
        for (int n = 0; n < BATCH; n++) {
            tail.add(terms[n]);
            if (ends >> (turn + n) & 1) {
                sums.set(next++, {tail.value, tail.exists});
                tail.exists = false;
            }
        }
    }

    const unsigned enders = __ballot_sync(DIO_ALL_LANES, ends) & (dio_lanes_before() << 1 | 1);
    const int reach = lane - (31 - __clz(enders | 1)); // back to the last lane that ends a row
#pragma unroll dio_special_unroll < 5>
    for (int distance = 1; distance < DIO_WARP; distance *= 2) {
        Sum earlier = dio_from_lane(tail, lane - distance);
        earlier.add(tail);
        if (distance <= reach)
            tail = earlier;
    }
    Sum before = dio_from_lane(tail, lane - 1);
    if (ends && lane > 0) {
        before.add({sums[first].value, sums[first].exists});
        sums.set(first, {before.value, before.exists});
    }
    carry = dio_from_lane(tail, DIO_WARP - 1);
    return __shfl_sync(DIO_ALL_LANES, ended, DIO_WARP - 1);
}

// The sum of a whole chunk in which no row ends. Neighbouring lanes take neighbouring entries,
// whose columns are likely to share a line of the cache.
template <typename Load>
__device__ inline Sum sum_within_row(int64_t start, Load load)
{
    Sum sum = {};
#pragma unroll 1
    for (int first = dio_lane(); first < CHUNK; first += BATCH * DIO_WARP) {
        Sum terms[BATCH];
        load(terms, start + first);
#pragma unroll
        for (int n = 0; n < BATCH; n++)
            sum.add(terms[n]);
    }
    return dio_warp_sum(sum);
}

// Writes sums[first], ..., sums[count - 1], whose rows are listed from `rows` on.
__device__ inline int write_rows(const Output &output, const Right &B, int64_t r,
                                 const int32_t *rows, Maybes<Z> sums, int first, int count)
{
    constexpr int ROWS = dio_is_general<Z> ? 1 : 3; // enough for a tile of a mesh
    int made = 0;
    for (int base = first + dio_lane(); base < count; base += ROWS * DIO_WARP) {
        int32_t row[ROWS];
        Z old[ROWS];
#pragma unroll
        for (int n = 0; n < ROWS; n++)
            row[n] = __ldcs(rows + dio_min(base + n * DIO_WARP, count - 1));
#pragma unroll
        for (int n = 0; n < ROWS; n++)
            if (IN_PLACE && base + n * DIO_WARP < count)
                old[n] = output.addend_at(r * output.T.column_count + row[n]);
#pragma unroll
        for (int n = 0; n < ROWS; n++) {
            if (base + n * DIO_WARP >= count)
                break;
            const Maybe<Z> sum = sums[base + n * DIO_WARP];
            if (IN_PLACE)
                output.set_sum(r * output.T.column_count + row[n],
                               sum.exists ? Add::apply(old[n], sum.value) : old[n]);
            else
                made += deliver(output, B, r, row[n], {sum.value, sum.exists});
        }
    }
    return made;
}

extern "C" __global__ void __launch_bounds__(DIO_AT_MOST(THREADS, HOT_THREADS))
    pull_tiles(Output output, Left U, Right B, int64_t r, pull_row_map map, Carry *carries,
               Operands reordered, pull_short_columns shortened, dio_mailbox mailbox)
{
    const Maybes<Z> staging = {dio_dynamic_shared<char>()};
    const Maybes<Z> sums = staging + threadIdx.x / DIO_WARP * DIO_TILE;
    const Operands hot = {(staging + THREADS * DIO_ITEMS).bytes};
    if (HOT_COLUMNS) {
        for (int k = threadIdx.x; k < HOT_COLUMNS; k += THREADS)
            hot.set(k, reordered[k]);
        __syncthreads();
    }

    int made = 0;
    for (int64_t chunk = dio_warp(); chunk * CHUNK < B.entry_count;
         chunk += dio_thread_count() / DIO_WARP) {
        const int64_t end = dio_min((chunk + 1) * CHUNK, B.entry_count);
        const int64_t rank = map.ranks[chunk * CHUNK_TILES];
        // The last chunk has the end of the last row, and a general value's code is too long to
        // have twice.
        if (!dio_is_general<Z> && end < B.entry_count &&
            rank == map.ranks[(chunk + 1) * CHUNK_TILES]) {
            const Sum sum = sum_within_row(chunk * CHUNK, [&](Sum(&terms)[BATCH], int64_t first) {
                load_terms<DIO_WARP>(terms, U, B, r, hot, reordered, shortened, first);
            });
            if (dio_lane() == 0)
                carries[chunk].tail = sum;
            continue;
        }
        const int32_t *rows = map.filled + rank;
        Sum carry = {};
        bool has_head = false;
        for (int64_t start = chunk * CHUNK; start < end; start += DIO_TILE) {
            const int64_t first = start + dio_lane() * DIO_ITEMS;
            const unsigned ends = map.ends[first / DIO_ITEMS];
            const int count = sum_rows(sums, carry, ends, [&](Sum(&terms)[BATCH], int turn) {
                load_terms<1>(terms, U, B, r, hot, reordered, shortened, first + turn);
            });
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
    pull_heads(Output output, Right B, int64_t r, pull_row_map map, const Carry *carries,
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
#pragma unroll dio_special_unroll < 4>
    for (int64_t other = earlier.begin; !is_long && other < earlier.end; other++)
        sum.add(carries[other].tail);
    for (unsigned lanes = __ballot_sync(DIO_ALL_LANES, is_long); lanes; lanes &= lanes - 1) {
        const dio_span span = dio_from_lane(earlier, __ffs(lanes) - 1);
        Sum part = {};
#pragma unroll dio_special_unroll < 8>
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
    if (IN_PLACE && has_head && !sum.exists)
        output.keep_addend(r, k);
    if (IN_PLACE && map.presence) {
        dio_for_each(
            B.stored_rows, [&](int64_t row) { return map.presence[row]; },
            [&](int64_t row, bool is_filled) {
                if (!is_filled)
                    output.keep_addend(r, row);
            });
    }
}
