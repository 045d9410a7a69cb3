// The entries of a matrix, with rows and columns exchanged.
#include "layout/transpose_arguments.h"
#include "tuples/tuples.cuh"

#if DIO_GENERAL || !DENSE

extern "C" __global__ void __launch_bounds__(DIO_THREADS) pack(dio_tuples tuples, Source A)
{
    constexpr bool loads_early = sizeof(Source::Value) <= 16;
    const int64_t first = dio_warp() * DIO_TILE + dio_lane();
    Source::Index columns[DIO_ITEMS];
    Source::Value values[loads_early ? DIO_ITEMS : 1];
#pragma unroll
    for (int s = 0; s < DIO_ITEMS; s++) {
        const int64_t slot = dio_min(first + s * DIO_WARP, tuples.count - 1);
        columns[s] = A.index(slot);
        if constexpr (loads_early)
            values[s] = A.value(slot);
    }
    const dio_tile_segments rows = A.rows_of_tile(true);
#pragma unroll
    for (int s = 0; s < DIO_ITEMS; s++) {
        const int64_t slot = first + s * DIO_WARP;
        if (slot >= tuples.count)
            return;
        tuples.put(slot, columns[s], A.row_name(rows.of({slot, s})));
        if (!Source::is_iso())
            tuples.set_value(slot, loads_early ? values[s] : A.value(slot));
    }
}

#endif
#if DIO_GENERAL || DENSE

// A block reads a tile along its rows into shared memory, and writes it along its columns. Blocks
// go along the matrix's shorter side first, so that its short lines are read or written whole.
extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    turn_tiles(Source T, Source A, int column_bits, int64_t across, int64_t down)
{
    constexpr int BITS = TILE_BITS(sizeof(Source::Value)), ITEMS = (1 << BITS) / DIO_THREADS;
    constexpr int ROOM = (1 << BITS) + (1 << BITS) / DIO_WARP;
    __shared__ Source::Value values[ROOM];
    __shared__ uint8_t present[ROOM];
    const int row_bits = BITS - column_bits;
    const unsigned shorter = (unsigned)dio_min(across, down);
    const int64_t along = blockIdx.x / shorter, beside = blockIdx.x % shorter;
    const dio_place corner = {(across < down ? along : beside) << row_bits,
                              (across < down ? beside : along) << column_bits};
    const int rows = (int)dio_min<int64_t>(A.row_count - corner.i, 1 << row_bits);
    const int columns = (int)dio_min<int64_t>(A.column_count - corner.j, 1 << column_bits);
    // A gap after every 32 places keeps the lanes that read a column in different banks.
    const auto shelf = [](unsigned place) { return place + place / DIO_WARP; };

#pragma unroll dio_special_unroll < ITEMS>
    for (int n = 0; n < ITEMS; n++) { // clamped, not guarded, so that the loads overlap
        const int place = n * DIO_THREADS + threadIdx.x;
        const int i = dio_min(place >> column_bits, rows - 1);
        const int j = dio_min(place & ((1 << column_bits) - 1), columns - 1);
        const int64_t from = (corner.i + i) * A.column_count + corner.j + j;
        values[shelf(place)] = A.value(from);
        if (Source::is_bitmap())
            present[shelf(place)] = A.present[from];
    }
    __syncthreads();
#pragma unroll dio_special_unroll < ITEMS>
    for (int n = 0; n < ITEMS; n++) {
        const int place = n * DIO_THREADS + threadIdx.x;
        const int i = place & ((1 << row_bits) - 1), j = place >> row_bits;
        const int64_t to = (corner.j + j) * A.row_count + corner.i + i;
        if (i >= rows || j >= columns)
            continue;
        T.set_value(to, values[shelf(i << column_bits | j)]);
        if (Source::is_bitmap())
            T.present[to] = present[shelf(i << column_bits | j)];
    }
}

#endif
