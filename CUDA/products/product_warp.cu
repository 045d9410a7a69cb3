// Rows of a product with up to WARP_TERMS terms, a warp to each.
//
// To count a row, the warp puts its columns in a hash table. To fill it, the warp lists the terms
// in shared memory. A term's key is its column followed by its number, and a bitonic network sorts
// the keys in registers (Batcher, "Sorting networks and their applications", 1968). The terms of a
// column then lie together, in the order of A's entries, so every sum has a fixed order.
#include "products/product.cuh"

#if DIO_GENERAL
using WidestKey = uint64_t;
#else
using WidestKey = dio_either<WIDE_KEYS, uint64_t, uint32_t>;
#endif

// ---- Sorting ----

template <typename Key>
__device__ inline void order(Key &low, Key &high)
{
    const Key least = dio_min(low, high);
    high = dio_max(low, high);
    low = least;
}

// Each key meets one of the lane whose number differs in the bits `flipped`: the one at the same
// place or, if `mirrored`, at the opposite place. The lower lane keeps the lesser.
template <int COUNT, typename Key>
__device__ inline void exchange(Key (&keys)[COUNT], int flipped, bool mirrored)
{
    const bool is_lower = (dio_lane() ^ flipped) > dio_lane();
    Key others[COUNT];
#pragma unroll
    for (int s = 0; s < COUNT; s++)
        others[s] = __shfl_xor_sync(DIO_ALL_LANES, keys[mirrored ? COUNT - 1 - s : s], flipped);
#pragma unroll
    for (int s = 0; s < COUNT; s++)
        keys[s] = is_lower ? dio_min(keys[s], others[s]) : dio_max(keys[s], others[s]);
}

// The same among one lane's keys.
template <int COUNT, typename Key>
__device__ inline void exchange_within(Key (&keys)[COUNT], int flipped)
{
#pragma unroll
    for (int s = 0; s < COUNT; s++)
        if ((s ^ flipped) > s)
            order(keys[s], keys[s ^ flipped]);
}

// Each lane holds COUNT keys. A round merges pairs of sorted runs.
template <int COUNT, typename Key>
__device__ inline void sort_keys(Key *listed, int count)
{
    Key keys[COUNT];
#pragma unroll
    for (int s = 0; s < COUNT; s++)
        keys[s] = s * DIO_WARP + dio_lane() < count ? listed[s * DIO_WARP + dio_lane()] : ~Key(0);
#pragma unroll
    for (int run = 1; run < COUNT; run *= 2) {
        exchange_within(keys, 2 * run - 1);
#pragma unroll
        for (int distance = run / 2; distance > 0; distance /= 2)
            exchange_within(keys, distance);
    }
#pragma unroll dio_special_unroll < 5>
    for (int lanes = 1; lanes < DIO_WARP; lanes *= 2) {
        exchange(keys, 2 * lanes - 1, true);
#pragma unroll dio_special_unroll < 4>
        for (int distance = lanes / 2; distance > 0; distance /= 2)
            exchange(keys, distance, false);
#pragma unroll
        for (int distance = COUNT / 2; distance > 0; distance /= 2)
            exchange_within(keys, distance);
    }
    __syncwarp();
#pragma unroll
    for (int s = 0; s < COUNT; s++)
        listed[dio_lane() * COUNT + s] = keys[s];
    __syncwarp();
}

template <typename Key>
__device__ inline void sort(Key *keys, int count)
{
    if (count <= WARP_TERMS / 4)
        sort_keys<WARP_TERMS / 4 / DIO_WARP>(keys, count);
    else if (count <= WARP_TERMS / 2)
        sort_keys<WARP_TERMS / 2 / DIO_WARP>(keys, count);
    else
        sort_keys<WARP_TERMS / DIO_WARP>(keys, count);
}

// ---- One row ----

// Where the terms of a row come from.
struct Sources {
    // For each entry of A that has terms: the slot in B of term 0, had its row begun that early.
    int64_t origins[DIO_WARP];
    uint8_t entries[DIO_WARP];              // and which entry it is
    unsigned starts[WARP_TERMS / DIO_WARP]; // a bit for each term that is its entry's first

    // Each lane gives the partners of one entry. Returns how many terms they make.
    __device__ int number_terms(dio_span partners)
    {
        const int length = (int)length_of(partners), end = dio_warp_scan(length);
        const int rank = __popc(__ballot_sync(DIO_ALL_LANES, length > 0) & dio_lanes_before());
        const unsigned start = end - length;
        if (dio_lane() < WARP_TERMS / DIO_WARP)
            starts[dio_lane()] = 0;
        __syncwarp();
        if (length > 0) {
            origins[rank] = partners.begin - start;
            entries[rank] = (uint8_t)dio_lane();
            atomicOr(starts + start / DIO_WARP, 1u << start % DIO_WARP);
        }
        __syncwarp();
        return dio_from_lane(end, DIO_WARP - 1);
    }
};

struct Row {
    int64_t i;
    int64_t first_entry; // in A
    int64_t first_slot;  // in T
    int term_count;
};

// visit(number, column, value) for each term, by the lane of that number. The numbers are rounded
// up by repeating the last term, so that loads overlap.
template <typename Visit>
__device__ inline void for_each_term(const Factors &f, const Row &row, const Sources &sources,
                                     bool multiplies, Visit visit)
{
    constexpr int BATCH = 2;
    int started = 0;
#pragma unroll 1
    for (int first = 0; first < row.term_count; first += BATCH * DIO_WARP) {
        Index columns[BATCH];
        Left::Index ks[BATCH];
        Left::Value xs[BATCH];
        Right::Value ys[BATCH];
#pragma unroll
        for (int s = 0; s < BATCH; s++) {
            const unsigned starts = sources.starts[(unsigned)first / DIO_WARP + s];
            const int rank = started + __popc(starts & (dio_lanes_before() << 1 | 1)) - 1;
            const int term = dio_min(first + s * DIO_WARP + dio_lane(), row.term_count - 1);
            const int64_t a = row.first_entry + sources.entries[rank];
            const int64_t b = sources.origins[rank] + term;
            started += __popc(starts);
            columns[s] = f.B.index(b);
            if (multiplies) {
                ks[s] = Multiply::reads_positions() ? f.A.index(a) : 0;
                xs[s] = f.A.value(a);
                ys[s] = f.B.value(b);
            }
        }
#pragma unroll
        for (int s = 0; s < BATCH; s++) {
            Value value = {};
            if (multiplies)
                value = dio_cast<Value>(
                    dio_call<Multiply>(xs[s], ys[s], {row.i, ks[s]}, {ks[s], columns[s]}));
            visit(first + s * DIO_WARP + dio_lane(), columns[s], value);
        }
    }
}

// A table is at most half full.
constexpr int TABLE_BITS = 9, TABLE_SIZE = 1 << TABLE_BITS;
static_assert(TABLE_SIZE == 2 * WARP_TERMS);
using Word = dio_either<sizeof(Index) == 8, unsigned long long, unsigned>;

__device__ inline bool is_first_in(Word *table, Word column)
{
    constexpr Word EMPTY = ~Word(0), SCRAMBLER = Word(0x9e3779b97f4a7c15 >> (64 - DIO_BITS(Word)));
    for (unsigned place = column * SCRAMBLER >> (DIO_BITS(Word) - TABLE_BITS);; place++) {
        const Word found = atomicCAS(table + place % TABLE_SIZE, EMPTY, column);
        if (found == EMPTY || found == column)
            return found == EMPTY;
    }
}

__device__ inline int count_row(const Factors &f, const Row &row, const Sources &sources,
                                Word *table)
{
#pragma unroll
    for (int k = 0; k < TABLE_SIZE * sizeof(Word) / sizeof(uint4); k += DIO_WARP)
        reinterpret_cast<uint4 *>(table)[k + dio_lane()] = {~0u, ~0u, ~0u, ~0u};
    __syncwarp();
    int count = 0;
    for_each_term(f, row, sources, false, [&](int term, Index j, Value) DIO_INLINED {
        const bool is_new = term < row.term_count && f.admits(row.i, j) && is_first_in(table, j);
        count += __popc(__ballot_sync(DIO_ALL_LANES, is_new));
    });
    __syncwarp();
    return count;
}

template <typename Key>
__device__ inline void fill_row(const Target &T, const Factors &f, const Row &row,
                                const Sources &sources, Key *keys, void *values)
{
    const int count = row.term_count;
    for_each_term(f, row, sources, !Target::is_iso(),
                  [&](int term, Index j, Value value) DIO_INLINED {
                      keys[term] = (Key)j * WARP_TERMS + term;
                      if (!Target::is_iso())
                          dio_store(values, term, value);
                  });
    sort(keys, count);

    int made = 0;
#pragma unroll 1
    for (int place = dio_lane(); place - dio_lane() < count; place += DIO_WARP) {
        const Key key = keys[place], j = key / WARP_TERMS;
        const bool leads = place < count && (place == 0 || keys[place - 1] / WARP_TERMS != j) &&
                           f.admits(row.i, j);
        const unsigned leaders = __ballot_sync(DIO_ALL_LANES, leads);
        const int64_t slot = row.first_slot + (made + __popc(leaders & dio_lanes_before()));
        made += __popc(leaders);
        if (leads)
            T.set_index(slot, j);
        if (leads && !Target::is_iso()) {
            Value sum = dio_load<Value>(values, key % WARP_TERMS);
#pragma unroll 1
            for (int next = place + 1; next < count && keys[next] / WARP_TERMS == j; next++)
                sum = Add::apply(sum, dio_load<Value>(values, keys[next] % WARP_TERMS));
            T.set_value(slot, for_target(sum));
        }
    }
}

// ---- Kernels ----

// A warp takes `share` of the listed rows, at most one for each lane, and calls work(row, sources)
// for each. Each lane looks up its own row, and the partners of the next are loaded while the warp
// works on one. Unless it FILLS, what `work` returns is the row's count.
template <bool FILLS, typename Work>
__device__ inline void for_each_row(const Target &T, const Factors &f, const int64_t *rows,
                                    int64_t row_count, int share, Work work)
{
    __shared__ Sources all_sources[ROW_WARPS];
    Sources &sources = all_sources[threadIdx.x / DIO_WARP];
    // Taking it from one lane shows the compiler that the warp stays together.
    const int turns =
        dio_from_lane((int)dio_min<int64_t>(share, row_count - dio_warp() * share), 0);
    const bool has_row = dio_lane() < turns;
    const int64_t number = has_row ? rows[dio_warp() * share + dio_lane()] : 0;
    const Row own = {f.A.row_name(number), f.A.offset(number), FILLS ? T.offsets[number] : 0};
    const int own_length = has_row ? (int)(f.A.offset(number + 1) - own.first_entry) : 0;
    const auto partners_of = [&](int turn) DIO_INLINED {
        const int64_t a = dio_from_lane(own.first_entry, turn) + dio_lane();
        return dio_lane() < dio_from_lane(own_length, turn) ? f.partners(a) : dio_span{};
    };

    int own_count = 0;
    dio_span partners = partners_of(0);
#pragma unroll 1
    for (int turn = 0; turn < turns; turn++) {
        const bool needs_name = Multiply::reads_positions() || !Mask::admits_all();
        const Row row = {needs_name ? dio_from_lane(own.i, turn) : 0,
                         FILLS ? dio_from_lane(own.first_entry, turn) : 0,
                         FILLS ? dio_from_lane(own.first_slot, turn) : 0,
                         sources.number_terms(partners)};
        partners = partners_of(turn + 1);
        const int count = work(row, sources);
        own_count = dio_lane() == turn ? count : own_count;
    }
    if (!FILLS && has_row)
        T.offsets[number] = own_count;
}

extern "C" __global__ void __launch_bounds__(ROW_THREADS)
    count_rows(Target T, Factors f, const int64_t *rows, int64_t row_count, int share)
{
    __shared__ uint4 tables[ROW_WARPS][TABLE_SIZE * sizeof(Word) / sizeof(uint4)];
    Word *table = reinterpret_cast<Word *>(tables[threadIdx.x / DIO_WARP]);
    for_each_row<false>(T, f, rows, row_count, share,
                        [&](const Row &row, const Sources &sources)
                            DIO_INLINED { return count_row(f, row, sources, table); });
}

extern "C" __global__ void __launch_bounds__(ROW_THREADS)
    fill_rows(Target T, Factors f, const int64_t *rows, int64_t row_count, int share)
{
    struct alignas(16) Workspace {
        WidestKey keys[WARP_TERMS];
        uint64_t values[WARP_TERMS * DIO_AT_MOST(sizeof(Value), MOST_VALUE_SIZE) / 8];
    };
    __shared__ Workspace workspaces[ROW_WARPS];
    Workspace &own = workspaces[threadIdx.x / DIO_WARP];
    const bool narrows = DIO_GENERAL == 1 && T.column_count <= NARROW_KEY_COLUMNS;
    for_each_row<true>(T, f, rows, row_count, share,
                       [&](const Row &row, const Sources &sources) DIO_INLINED {
                           if (narrows)
                               fill_row(T, f, row, sources, (uint32_t *)own.keys, own.values);
                           else
                               fill_row(T, f, row, sources, own.keys, own.values);
                           return 0;
                       });
}
