// The entries of a matrix, with rows and columns exchanged.
#include "tuples.cuh"

#if !DENSE

extern "C" __global__ void pack(dio_tuples tuples, Source A)
{
    const int64_t slot = dio_thread();
    if (slot >= tuples.count)
        return;
    const Source::Index column = A.indices[slot];
    const Source::Value value = A.value(slot);
    tuples.put(slot, column, A.row_name(A.row_at(slot)));
    if (!Source::is_iso)
        tuples.value<Source::Value>(slot) = value;
}

#else

constexpr int STRIP = 8;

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
        if (Source::is_bitmap)
            T.present[to] = A.present[from];
    }
}

#endif
