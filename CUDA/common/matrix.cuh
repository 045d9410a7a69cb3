// Matrices and index lists as kernels see them. Every variant begins with this file.
#ifndef DIO_MATRIX_CUH
#define DIO_MATRIX_CUH

#include "common/warp.cuh"

// The first position in [begin, end) whose item is at least `wanted`, or `end`.
template <typename T>
__device__ DIO_LONG int64_t dio_lower_bound(const T *items, int64_t begin, int64_t end, T wanted)
{
    // Counting in 32 bits halves the instructions of the loop that most kernels spend their time
    // in.
    while (end - begin > 0x7fffffff) {
        const int64_t middle = begin + (end - begin) / 2;
        items[middle] < wanted ? begin = middle + 1 : end = middle;
    }
    const T *first = items + begin;
    unsigned low = 0, high = (unsigned)(end - begin);
    while (low < high) {
        const unsigned middle = (low + high) / 2;
        first[middle] < wanted ? low = middle + 1 : high = middle;
    }
    return begin + low;
}

// The segment s for which offsets[s] <= item < offsets[s + 1]. This is what balances work by
// entries: threads take items in equal shares, however those fall into rows. `tile_rows`, which may
// be null, narrows the search to the few segments that meet the item's tile.
__device__ DIO_LONG int64_t dio_segment_at(const int64_t *offsets, int64_t segment_count,
                                           const int64_t *tile_rows, int64_t item)
{
    const int64_t first = tile_rows ? tile_rows[item / DIO_TILE] : 0;
    const int64_t last = tile_rows ? tile_rows[item / DIO_TILE + 1] : segment_count - 1;
    return dio_lower_bound(offsets, first + 1, last + 1, item + 1) - 1;
}

// The same for all of a thread's items in its warp's tile, on a grid with a warp for each tile. The
// searches advance together, and leave no loop between the loads that follow, so those overlap.
struct dio_tile_segments {
    const int64_t *offsets, *tile_rows;
    int64_t segment_count, first = 0;
    unsigned beyond_first[DIO_ITEMS] = {};

    __device__ dio_tile_segments(const int64_t *offsets, int64_t segment_count,
                                 const int64_t *tile_rows, int64_t item_count,
                                 int64_t tile = dio_warp())
        : offsets(offsets), tile_rows(tile_rows), segment_count(segment_count)
    {
        const int64_t start = tile * DIO_TILE;
        if (!offsets || start >= item_count)
            return;
        const int last_item = (int)dio_min<int64_t>(item_count - start, DIO_TILE) - 1;
        first = tile_rows ? tile_rows[tile] : of({start});
        const unsigned span =
            (unsigned)((tile_rows ? tile_rows[tile + 1] : of({start + last_item})) - first);
        for (unsigned step = span ? 1u << (31 - __clz(span)) : 0; step > 0; step /= 2) {
#pragma unroll
            for (int k = 0; k < DIO_ITEMS; k++) {
                const unsigned further = dio_min(beyond_first[k] + step, span);
                const int begins = (int)((unsigned)(offsets + first)[further] - (unsigned)start);
                if (begins <= dio_min(k * DIO_WARP + dio_lane(), last_item))
                    beyond_first[k] = further;
            }
        }
    }

    __device__ int64_t of(dio_item item) const
    {
        if (item.turn < 0)
            return dio_segment_at(offsets, segment_count, tile_rows, item);
        unsigned beyond = 0;
#pragma unroll
        for (int k = 0; k < DIO_ITEMS;
             k++) // an index that varies would cost the array its registers
            beyond = k == item.turn ? beyond_first[k] : beyond;
        return first + beyond;
    }
};

struct dio_place {
    int64_t i, j;
};

__device__ DIO_LONG dio_place dio_place_in_rows(int64_t place, int64_t row_length)
{
    const int64_t i = place / row_length;
    return {i, place - i * row_length};
}

// What a special kernel knows of a matrix.
template <typename V, int FLAGS>
struct dio_layout {
    using Value = V;
    using Index = dio_either<(FLAGS & DIO_LAYOUT_WIDE) != 0, int64_t, int32_t>;
    static constexpr bool is_always_iso = (FLAGS & DIO_LAYOUT_ISO) != 0;

    static __device__ bool has(int flags)
    {
        return FLAGS & flags;
    }
};

// A *slot* is a position in the arrays: an entry if compressed, a place if dense.
template <typename Layout>
struct dio_matrix : dio_gpu_matrix {
    using Value = typename Layout::Value;
    using Index = typename Layout::Index; // holds any index, and may be wider than those stored
    static constexpr bool is_always_iso = Layout::is_always_iso;

    // clang-format off
    static __device__ bool is_iso()      { return Layout::has(DIO_LAYOUT_ISO); }
    static __device__ bool is_wide()     { return Layout::has(DIO_LAYOUT_WIDE); }
    static __device__ bool has_one_row() { return Layout::has(DIO_LAYOUT_ONE_ROW); }
    static __device__ bool is_dense()    { return Layout::has(DIO_BITMAP | DIO_FULL); }
    static __device__ bool is_bitmap()   { return Layout::has(DIO_BITMAP); }
    static __device__ bool is_full()     { return Layout::has(DIO_FULL); }
    // clang-format on

    static __device__ bool is_hypersparse()
    {
        return Layout::has(DIO_HYPERSPARSE) && !has_one_row();
    }

    // In any array of indices as wide as this matrix's.
    static __device__ Index index_in(const void *array, int64_t k)
    {
        return (Index)dio_load_index(array, k, is_wide());
    }

    static __device__ void set_index_in(void *array, int64_t k, int64_t j)
    {
        dio_store_index(array, k, is_wide(), j);
    }

    static __device__ int64_t seek_in(const void *array, int64_t begin, int64_t end, int64_t j)
    {
        return is_wide()
                   ? dio_lower_bound(static_cast<const int64_t *>(array), begin, end, j)
                   : dio_lower_bound(static_cast<const int32_t *>(array), begin, end, (int32_t)j);
    }

    __device__ int64_t slot_count() const
    {
        return is_dense() ? row_count * column_count : entry_count;
    }

    __device__ bool has(int64_t slot) const
    {
        return !is_bitmap() || present[slot];
    }

    __device__ Index index(int64_t slot) const
    {
        return index_in(indices, slot);
    }

    __device__ void set_index(int64_t slot, int64_t j) const
    {
        set_index_in(indices, slot, j);
    }

    // Of a matrix that is known to be iso. A small one came with the arguments.
    __device__ Value only_value() const
    {
        return sizeof(Value) <= sizeof iso_value ? dio_same_bits<Value>(iso_value)
                                                 : dio_load<Value>(values, 0);
    }

    __device__ Value value(int64_t slot) const
    {
        return is_iso() ? only_value() : dio_load<Value>(values, slot);
    }

    // Does nothing to an iso matrix.
    __device__ void set_value(int64_t slot, const Value &value) const
    {
        if (!is_iso())
            dio_store(values, slot, value);
    }

    // The first slot of the row that is stored k-th.
    __device__ int64_t offset(int64_t k) const
    {
        return is_dense() ? k * column_count : has_one_row() ? k * entry_count : offsets[k];
    }

    __device__ int64_t row_name(int64_t k) const
    {
        return is_hypersparse() ? row_names[k] : k;
    }

    // How many stored rows come before row i.
    __device__ int64_t rows_before(int64_t i) const
    {
        return is_hypersparse() ? dio_lower_bound<int64_t>(row_names, 0, stored_rows, i) : i;
    }

    // The slots of row i: none, at the place where they would be, if it is not stored.
    __device__ dio_span row(int64_t i) const
    {
        const int64_t k = rows_before(i);
        const bool stored = !is_hypersparse() || (k < stored_rows && row_names[k] == i);
        return {offset(k), offset(k + stored)};
    }

    // Where the slot's row is stored.
    __device__ int64_t row_at(int64_t slot) const
    {
        return is_dense() && !has_one_row() ? dio_place_in_rows(slot, column_count).i
                                            : row_of_entry(slot);
    }

    // The same for a compressed matrix.
    __device__ int64_t row_of_entry(int64_t slot) const
    {
        return has_one_row() ? 0 : dio_segment_at(offsets, stored_rows, tile_rows, slot);
    }

    __device__ int64_t column_at(int64_t slot) const
    {
        return !is_dense()     ? index(slot)
               : has_one_row() ? slot
                               : dio_place_in_rows(slot, column_count).j;
    }

    __device__ dio_place place_at(int64_t slot) const
    {
        if (is_dense())
            return has_one_row() ? dio_place{0, slot} : dio_place_in_rows(slot, column_count);
        return {row_name(row_of_entry(slot)), index(slot)};
    }

    // For place_at on the slots of this warp's tile, if `asked`.
    __device__ dio_tile_segments rows_of_tile(bool asked) const
    {
        return {asked && !is_dense() && !has_one_row() ? offsets : nullptr, stored_rows, tile_rows,
                entry_count};
    }

    __device__ dio_place place_at(dio_item slot, const dio_tile_segments &rows) const
    {
        if (is_dense())
            return has_one_row() ? dio_place{0, slot} : dio_place_in_rows(slot, column_count);
        return {has_one_row() ? 0 : row_name(rows.of(slot)), index(slot)};
    }

    // The first slot of a compressed row whose column is at least j.
    __device__ int64_t seek(dio_span row, int64_t j) const
    {
        return seek_in(indices, row.begin, row.end, j);
    }

    // The slot of the entry at (i, j), or -1.
    __device__ int64_t find(int64_t i, int64_t j) const
    {
        if (is_full() && is_iso()) {
            return 0;
        } else if (is_dense()) {
            const int64_t slot = has_one_row() ? j : i * column_count + j;
            return has(slot) ? slot : -1;
        } else {
            const dio_span span = row(has_one_row() ? 0 : i);
            const int64_t slot = seek(span, j);
            return slot < span.end && index(slot) == j ? slot : -1;
        }
    }
};

struct dio_list : dio_gpu_list {
    __device__ int64_t operator[](int64_t k) const
    {
        return items ? dio_load_index(items, k, wide) : start + k * step;
    }
};

// Stands for a function that a special variant does without.
struct dio_no_function {
    using X = bool;
    using Y = bool;
    using Z = bool;

    // clang-format off
    static constexpr __device__ bool exists()          { return false; }
    static constexpr __device__ bool reads_x()         { return false; }
    static constexpr __device__ bool reads_y()         { return false; }
    static constexpr __device__ bool reads_positions() { return false; }
    static __device__ Z apply(X, Y, int64_t, int64_t, int64_t, int64_t) { return false; }
    // clang-format on
};

// F(x, y) on values of any type, with x at `at_x` and y at `at_y`.
template <typename F, typename X, typename Y>
__device__ inline typename F::Z dio_call(const X &x, const Y &y, dio_place at_x, dio_place at_y)
{
#if DIO_GENERAL
    return F::call(x, y, at_x, at_y);
#else
    typename F::X left{};
    typename F::Y right{};
    if constexpr (F::reads_x())
        left = dio_cast<typename F::X>(x);
    if constexpr (F::reads_y())
        right = dio_cast<typename F::Y>(y);
    return F::apply(left, right, at_x.i, at_x.j, at_y.i, at_y.j);
#endif
}

#endif
