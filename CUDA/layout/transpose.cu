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

// A thread reads a strip of one row, which is about a sector, and its neighbours take the same
// strip of the next rows, so that they write side by side. Unlike square tiles, this suits every
// shape.
extern "C" __global__ void copy_strips(Source T, Source A)
{
    const int64_t i = dio_thread() % A.row_count, first = dio_thread() / A.row_count * STRIP;
#pragma unroll
    for (int64_t j = first; j < first + STRIP; j++) {
        if (j >= A.column_count)
            return;
        const int64_t from = i * A.column_count + j, to = j * A.row_count + i;
        T.set_value(to, A.value(from));
        if (Source::is_bitmap())
            T.present[to] = A.present[from];
    }
}

#endif
