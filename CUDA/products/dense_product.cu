// T = A * B for a dense B.
//
// A group of LANES lanes takes a slice of one row of T, with four columns to a lane, so it reads a
// run of B for each entry of A. The groups of a warp take neighbouring rows, and share those that
// are long. A's entries are also cut into equal chunks. Those that lie within one row are summed
// first, each by a warp, so that a hub does not hold up the rest. Every sum has a fixed order.
//
// With BY_COLUMN, T is the transpose of that product.
#include "common/lanes.cuh"
#include "products/dense_product_arguments.h"
#include "products/factors.cuh"

// How many entries' runs a lane loads at once. A group has at least so many lanes.
constexpr int BATCH = dio_is_general<Value> ? DIO_BATCH : sizeof(Right::Value) <= 16 ? 4 : 1;
constexpr int WIDEST = sizeof(Value) > sizeof(Right::Value) ? sizeof(Value) : sizeof(Right::Value);
// Left to itself, the compiler saves registers by waiting for each load before the next.
constexpr int RESIDENT_BLOCKS = WIDEST <= 4 ? 8 : WIDEST <= 8 ? 6 : 4;

// Whether a lane's columns lie side by side and are aligned, so that one instruction moves them.
__device__ inline bool is_packed()
{
    return !dio_is_general<Value> && ALIGNED_RUNS;
}

// With a full B, a row has all of its sums or none.
__device__ inline bool is_all_or_none()
{
    return !dio_is_general<Value> && !Right::is_bitmap();
}

template <typename T>
struct alignas(sizeof(T) <= 2 ? LANE_COLUMNS * sizeof(T) : 16) Four {
    T items[LANE_COLUMNS];
};

__device__ inline int lane_in_group()
{
    return dio_lane() & (LANES - 1);
}

__device__ inline int group_in_block()
{
    return threadIdx.x >> (__ffs(LANES) - 1);
}

__device__ inline int column_in_slice(int s)
{
    return is_packed() ? lane_in_group() * LANE_COLUMNS + s : lane_in_group() + s * LANES;
}

// A lane's columns. Those beyond the last read the last, and are not written.
struct Columns {
    int64_t first, width;

    __device__ Columns(int64_t slice, int64_t width)
        : first(slice * LANES * LANE_COLUMNS + column_in_slice(0)), width(width)
    {
    }

    __device__ bool has(int s) const
    {
        return first + (is_packed() ? 0 : s * LANES) < width;
    }

    // Whether the group needs it, if the matrix is narrower than a slice.
    __device__ bool is_needed(int s) const
    {
        return !dio_is_general<Value> || s * LANES < width;
    }

    __device__ int64_t operator[](int s) const
    {
        return is_packed() ? dio_min(first, width - LANE_COLUMNS) + s
                           : dio_min(first + s * LANES, width - 1);
    }
};

struct Sums {
    Value values[LANE_COLUMNS];
    unsigned exist; // a bit for each

    static constexpr unsigned ALL = (1 << LANE_COLUMNS) - 1;

    static __device__ Sums empty()
    {
        return {{Add::neutral(), Add::neutral(), Add::neutral(), Add::neutral()}, 0};
    }

    __device__ bool has(int s) const
    {
        return is_all_or_none() ? exist != 0 : exist >> s & 1;
    }

    // Leaves `exist` to the caller. Starting from the neutral value saves a choice for each term.
    __device__ void add(int s, const Value &term)
    {
        const bool is_neutral = !dio_is_general<Value> && Add::is_plus();
        values[s] = is_neutral || has(s) ? Add::apply(values[s], term) : term;
    }

    __device__ void add(const Sums &other)
    {
#pragma unroll
        for (int s = 0; s < LANE_COLUMNS; s++)
            if (other.has(s))
                add(s, other.values[s]);
        exist |= other.exist;
    }

    __device__ bool are_final(const Columns &columns) const
    {
        bool all = Add::is_any() || (Add::has_terminal() && !dio_is_floating<Value>());
#pragma unroll
        for (int s = 0; s < LANE_COLUMNS; s++)
            all = all && (!columns.is_needed(s) || Sum{values[s], has(s)}.is_final());
        return all;
    }

    // Leaves the total of all groups' sums with the first group.
    __device__ void add_groups()
    {
#pragma unroll 1
        for (int distance = DIO_WARP / 2; distance >= LANES; distance /= 2)
            add(dio_from_lane(*this, dio_lane() ^ distance));
    }
};

// An entry of A.
struct Entry {
    Left::Index k; // -1 for none
    Left::Value x;
};

__device__ inline Entry entry_at(const Left &A, int64_t a, int64_t end)
{
    return a < end ? Entry{A.index(a), A.value(a)} : Entry{-1};
}

__device__ inline Entry entry_of_lane(const Left &A, const Entry &own, int lane)
{
    return {dio_from_lane(own.k, lane),
            Left::is_always_iso ? A.value(0) : dio_from_lane(own.x, lane)};
}

// A lane's columns of a row of B.
struct Run {
    Four<Right::Value> values;
    unsigned exist;
};

__device__ inline Run run_at(const Right &B, int64_t k, const Columns &columns)
{
    const int64_t start = Right::is_full() && Right::is_iso() ? 0 : k * columns.width;
    Run run = {};
#pragma unroll
    for (int s = 0; s < LANE_COLUMNS; s++) {
        if (!columns.is_needed(s))
            break;
        run.values.items[s] = B.value(start + columns[s]);
        run.exist |= B.has(start + columns[s]) << s;
    }
    return run;
}

// The runs that some entries multiply. One that is missing reads the first row, so that the loads
// overlap.
__device__ inline void load_runs(Run (&runs)[BATCH], const Right &B, const Entry (&entries)[BATCH],
                                 const Columns &columns)
{
    if (is_packed()) {
        const char *first = (const char *)B.values + columns[0] * sizeof(Right::Value);
        const uint32_t pitch = (uint32_t)columns.width * (uint32_t)sizeof(Right::Value);
#pragma unroll
        for (int n = 0; n < BATCH; n++) {
            const uint32_t k = (uint32_t)dio_max<Left::Index>(entries[n].k, 0);
            runs[n] = {dio_load<Four<Right::Value>>(first + (uint64_t)k * pitch, 0), Sums::ALL};
        }
    } else {
#pragma unroll
        for (int n = 0; n < BATCH; n++)
            runs[n] = run_at(B, dio_max<Left::Index>(entries[n].k, 0), columns);
    }
}

__device__ inline void add_runs(Sums &sums, int64_t i, const Entry (&entries)[BATCH],
                                const Run (&runs)[BATCH], const Columns &columns)
{
#pragma unroll
    for (int n = 0; n < BATCH; n++) {
        const int64_t k = entries[n].k;
        const unsigned exist = k < 0 ? 0 : runs[n].exist;
#pragma unroll
        for (int s = 0; s < LANE_COLUMNS; s++)
            if (is_all_or_none() ? k >= 0 : exist >> s & 1)
                sums.add(s, dio_cast<Value>(dio_call<Multiply>(
                                entries[n].x, runs[n].values.items[s], {i, k}, {k, columns[s]})));
        sums.exist |= exist;
    }
}

// Each group adds LANES entries from its `first` on, and again after each `stride`. Its lanes load
// one each and pass them round. The whole warp calls this.
__device__ inline void add_terms(Sums &sums, const Factors &f, int64_t i, const Columns &columns,
                                 int64_t first, int64_t end, int stride)
{
    Entry next = entry_at(f.A, first + lane_in_group(), end);
#pragma unroll 1
    while (__any_sync(DIO_ALL_LANES, first < end && !sums.are_final(columns))) {
        const Entry own = next;
        first += stride;
        next = entry_at(f.A, first + lane_in_group(), end);
#pragma unroll 1
        for (int turn = 0; __any_sync(DIO_ALL_LANES, own.k >= 0 && lane_in_group() == turn);
             turn += BATCH) {
            Entry entries[BATCH];
            Run runs[BATCH];
#pragma unroll
            for (int n = 0; n < BATCH; n++)
                entries[n] = entry_of_lane(f.A, own, dio_lane() - lane_in_group() + turn + n);
            load_runs(runs, f.B, entries, columns);
            add_runs(sums, i, entries, runs, columns);
        }
    }
}

// The same for entries that all groups share.
__device__ inline void share_terms(Sums &sums, const Factors &f, int64_t i, const Columns &columns,
                                   dio_span entries)
{
    add_terms(sums, f, i, columns, entries.begin + dio_lane() - lane_in_group(), entries.end,
              DIO_WARP);
}

__device__ inline void write_sums(const Target &T, int64_t row, const Columns &columns,
                                  const Sums &sums)
{
    const int64_t start = row * columns.width;
    if (is_packed() && columns.has(0)) {
        if (sums.exist)
            dio_store((Value *)T.values + start + columns[0], 0,
                      dio_same_bits<Four<Value>>(sums.values));
        if (T.present)
            *(uint32_t *)(T.present + start + columns[0]) = sums.exist ? 0x01010101 : 0;
    }
#pragma unroll
    for (int s = 0; s < LANE_COLUMNS && !is_packed(); s++) {
        if (columns.has(s) && sums.has(s))
            T.set_value(start + columns[s], for_target(sums.values[s]));
        if (columns.has(s) && T.present)
            T.present[start + columns[s]] = sums.has(s);
    }
}

// The block's sums go through shared memory, so that neighbouring lanes write neighbouring places.
// `corner` is the first of them in T.
__device__ inline void write_by_column(const Target &T, dio_place corner, const Sums &sums)
{
    void *values = dio_dynamic_shared<char>();
    bool *present = (bool *)values + STAGED_PLACES * dio_size<Value>();
    const auto shelf = [](unsigned place) { return place + place / DIO_WARP; };
    const int row_bits = __ffs(DENSE_THREADS) - __ffs(LANES);
#pragma unroll
    for (int s = 0; s < LANE_COLUMNS; s++) {
        const int place = (column_in_slice(s) << row_bits) + group_in_block();
        if (!Target::is_iso())
            dio_store(values, shelf(place), sums.values[s]);
        if (T.present)
            present[shelf(place)] = sums.has(s);
    }
    __syncthreads();
#pragma unroll
    for (int s = 0; s < LANE_COLUMNS; s++) {
        const int place = s * DENSE_THREADS + threadIdx.x;
        const int64_t i = corner.i + (place >> row_bits);
        const int64_t j = corner.j + (threadIdx.x & ((1 << row_bits) - 1));
        if (i >= T.row_count || j >= T.column_count)
            continue;
        if (!Target::is_iso())
            T.set_value(i * T.column_count + j, dio_load<Target::Value>(values, shelf(place)));
        if (T.present)
            T.present[i * T.column_count + j] = present[shelf(place)];
    }
}

// Warps take all of one slice before the next, so that the caches hold more of its rows of B.
extern "C" __global__ void __launch_bounds__(DENSE_THREADS, RESIDENT_BLOCKS)
    sum_chunks(dense_chunks chunks, Factors f)
{
    const int64_t slice = dio_warp() / chunks.count, chunk = dio_warp() - slice * chunks.count;
    const Columns columns(slice, f.B.column_count);
    const int64_t first = chunk * chunks.length, row = f.A.row_at(first);
    if (slice >= chunks.slices || f.A.offset(row + 1) < first + chunks.length)
        return;
    Sums sums = Sums::empty();
    share_terms(sums, f, f.A.row_name(row), columns, {first, first + chunks.length});
    sums.add_groups();
    if (dio_lane() < LANES)
        static_cast<Sums *>(chunks.sums)[dio_warp() * LANES + dio_lane()] = sums;
}

// The whole warp sums one row, and every lane learns the sums of its columns.
__device__ inline Sums sum_long_row(const Factors &f, const dense_chunks &chunks, int64_t slice,
                                    int64_t i, dio_span entries)
{
    const Columns columns(slice, f.B.column_count);
    Sums sums = Sums::empty();
    dio_span whole = {entries.end, entries.end}; // the entries that chunks cover
    if (length_of(entries) >= chunks.length) {
        const int64_t first = (entries.begin + chunks.length - 1) / chunks.length;
        const int64_t end = entries.end / chunks.length;
        const Sums *of_slice =
            static_cast<const Sums *>(chunks.sums) + slice * chunks.count * LANES;
        whole = {first * chunks.length, end * chunks.length};
#pragma unroll dio_special_unroll < 4>
        for (int64_t k = first * LANES + dio_lane(); k < end * LANES; k += DIO_WARP)
            sums.add(Sums(of_slice[k]));
    }
#pragma unroll 1
    for (int side = 0; side < 2; side++)
        share_terms(sums, f, i, columns,
                    side ? dio_span{whole.end, entries.end} : dio_span{entries.begin, whole.begin});
    sums.add_groups();
    return dio_from_lane(sums, lane_in_group());
}

// A block takes one slice of some rows. If B is a bitmap, this posts the count of T's entries.
extern "C" __global__ void __launch_bounds__(DENSE_THREADS, RESIDENT_BLOCKS)
    sum_rows(Target T, dense_chunks chunks, Factors f, unsigned blocks_per_slice,
             dio_mailbox mailbox)
{
    constexpr int GROUP_ENTRIES = 64;
    const unsigned slice = blockIdx.x / blocks_per_slice;
    const int64_t first_row =
        (int64_t)(blockIdx.x - slice * blocks_per_slice) * (DENSE_THREADS >> (__ffs(LANES) - 1));
    const int64_t row = first_row + group_in_block();
    const Columns columns(slice, f.B.column_count);
    const bool has_row = row < f.A.stored_rows;
    const int64_t i = has_row ? f.A.row_name(row) : 0;
    const dio_span entries = has_row ? dio_span{f.A.offset(row), f.A.offset(row + 1)} : dio_span{};
    const bool is_long = length_of(entries) > GROUP_ENTRIES;

    Sums sums = Sums::empty();
    add_terms(sums, f, i, columns, entries.begin, is_long ? 0 : entries.end, LANES);
    dio_for_each_lane(is_long && lane_in_group() == 0, [&](int lane) DIO_INLINED {
        const Sums shared =
            sum_long_row(f, chunks, slice, dio_from_lane(i, lane), dio_from_lane(entries, lane));
        if (dio_lane() - lane_in_group() == lane)
            sums = shared;
    });
    if (BY_COLUMN)
        write_by_column(T, {(int64_t)slice * LANES * LANE_COLUMNS, first_row}, sums);
    else if (has_row)
        write_sums(T, row, columns, sums);
    if (Right::is_bitmap()) {
        int made = 0;
#pragma unroll
        for (int s = 0; s < LANE_COLUMNS; s++)
            made += columns.has(s) && sums.has(s);
        dio_post_sum(mailbox, made);
    }
}
