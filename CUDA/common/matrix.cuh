// Matrices and index lists as kernels see them. Every variant begins with this file.
#ifndef DIO_MATRIX_CUH
#define DIO_MATRIX_CUH

#include "common/warp.cuh"

// The first position in [begin, end) whose item is at least `wanted`, or `end`.
template <typename T>
__device__ inline int64_t dio_lower_bound(const T *items, int64_t begin, int64_t end, T wanted)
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
__device__ inline int64_t dio_segment_at(const int64_t *offsets, int64_t segment_count,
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
        return item.turn < 0 ? dio_segment_at(offsets, segment_count, tile_rows, item)
                             : first + beyond_first[item.turn];
    }
};

struct dio_place {
    int64_t i, j;
};

enum { DIO_HYPERSPARSE = 1, DIO_SPARSE = 2, DIO_BITMAP = 4, DIO_FULL = 8 };

// A *slot* is a position in the arrays: an entry if compressed, a place if dense.
template <typename V, typename I, int FORMAT, bool ISO, bool ONE_ROW>
struct dio_matrix {
    using Value = V;
    using Index = I;
    static constexpr bool is_iso = ISO, has_one_row = ONE_ROW, is_dense = FORMAT >= DIO_BITMAP,
                          is_bitmap = FORMAT == DIO_BITMAP, is_full = FORMAT == DIO_FULL,
                          is_hypersparse = FORMAT == DIO_HYPERSPARSE && !ONE_ROW;

    int64_t *offsets, *row_names; // neither is there for one row
    Index *indices;
    uint8_t *present;
    Value *values;
    const int64_t *tile_rows;
    int64_t row_count, column_count, stored_rows, entry_count;
    alignas(16) uint64_t iso_value[2];

    __device__ int64_t slot_count() const
    {
        return is_dense ? row_count * column_count : entry_count;
    }

    __device__ bool has(int64_t slot) const
    {
        return !is_bitmap || present[slot];
    }

    __device__ Value value(int64_t slot) const
    {
        if constexpr (ISO && sizeof(Value) <= sizeof iso_value)
            return dio_same_bits<Value>(iso_value);
        else
            return values[ISO ? 0 : slot];
    }

    // Does nothing to an iso matrix.
    __device__ void set_value(int64_t slot, const Value &value) const
    {
        if constexpr (!ISO)
            values[slot] = value;
    }

    // The first slot of the row that is stored k-th.
    __device__ int64_t offset(int64_t k) const
    {
        return is_dense ? k * column_count : ONE_ROW ? k * entry_count : offsets[k];
    }

    __device__ int64_t row_name(int64_t k) const
    {
        return is_hypersparse ? row_names[k] : k;
    }

    // How many stored rows come before row i.
    __device__ int64_t rows_before(int64_t i) const
    {
        return is_hypersparse ? dio_lower_bound<int64_t>(row_names, 0, stored_rows, i) : i;
    }

    // The slots of row i: none, at the place where they would be, if it is not stored.
    __device__ dio_span row(int64_t i) const
    {
        const int64_t k = rows_before(i);
        const bool stored = !is_hypersparse || (k < stored_rows && row_names[k] == i);
        return {offset(k), offset(k + stored)};
    }

    // Where the slot's row is stored.
    __device__ int64_t row_at(int64_t slot) const
    {
        if constexpr (ONE_ROW)
            return 0;
        else if constexpr (is_dense)
            return slot / column_count;
        else
            return dio_segment_at(offsets, stored_rows, tile_rows, slot);
    }

    __device__ int64_t column_at(int64_t slot) const
    {
        return !is_dense ? indices[slot] : ONE_ROW ? slot : slot % column_count;
    }

    __device__ dio_place place_at(int64_t slot) const
    {
        return {row_name(row_at(slot)), column_at(slot)};
    }

    // For place_at on the slots of this warp's tile, if `asked`.
    __device__ dio_tile_segments rows_of_tile(bool asked) const
    {
        return {asked && !is_dense && !ONE_ROW ? offsets : nullptr, stored_rows, tile_rows,
                entry_count};
    }

    __device__ dio_place place_at(dio_item slot, const dio_tile_segments &rows) const
    {
        return is_dense || ONE_ROW ? place_at(slot)
                                   : dio_place{row_name(rows.of(slot)), column_at(slot)};
    }

    // The first slot of a compressed row whose column is at least j.
    __device__ int64_t seek(dio_span row, int64_t j) const
    {
        return dio_lower_bound<Index>(indices, row.begin, row.end, (Index)j);
    }

    // The slot of the entry at (i, j), or -1.
    __device__ int64_t find(int64_t i, int64_t j) const
    {
        if constexpr (is_full && ISO) {
            return 0;
        } else if constexpr (is_dense) {
            const int64_t slot = ONE_ROW ? j : i * column_count + j;
            return has(slot) ? slot : -1;
        } else {
            const dio_span span = row(ONE_ROW ? 0 : i);
            const int64_t slot = seek(span, j);
            return slot < span.end && indices[slot] == j ? slot : -1;
        }
    }
};

struct dio_list {
    const void *items;
    int64_t count, start, step, wide;

    __device__ int64_t operator[](int64_t k) const
    {
        return !items ? start + k * step
               : wide ? static_cast<const int64_t *>(items)[k]
                      : static_cast<const int32_t *>(items)[k];
    }
};

// F(x, y) on values of any type, with x at `at_x` and y at `at_y`.
template <typename F, typename X, typename Y>
__device__ inline typename F::Z dio_call(const X &x, const Y &y, dio_place at_x, dio_place at_y)
{
    typename F::X left{};
    typename F::Y right{};
    if constexpr (F::reads_x)
        left = dio_cast<typename F::X>(x);
    if constexpr (F::reads_y)
        right = dio_cast<typename F::Y>(y);
    return F::apply(left, right, at_x.i, at_x.j, at_y.i, at_y.j);
}

#endif
