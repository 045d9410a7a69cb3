// Taking rows of a compressed A, and of them a rising list of columns.
//
// The *candidates* are the entries of the rows taken that lie in a window of columns.
#ifndef DIO_GATHER_CUH
#define DIO_GATHER_CUH

#include "common/chained_scan.cuh"
#include "common/marks.cuh"
#include "layout/gather_arguments.h"

struct Rows : gather_rows {
    __device__ dio_span candidates(const Source &A, int64_t r) const
    {
        const int64_t i = list[r], first = low + slope * i, end = high + slope * i + 1;
        dio_span row = A.row(i);
        if (first > 0)
            row.begin = A.seek(row, dio_min(first, A.column_count));
        if (end < A.column_count)
            row.end = A.seek(row, dio_max<int64_t>(end, 0));
        return row;
    }
};

struct Columns : gather_columns {
    // The first place in [low, high) where the list has at least j, or `high`.
    __device__ int64_t seek(int64_t low, int64_t high, int64_t j) const
    {
        while (low < high) {
            const int64_t middle = (low + high) / 2;
            list[middle] < j ? low = middle + 1 : high = middle;
        }
        return low;
    }

    // Where the list has column j, or -1.
    __device__ int64_t number(Source::Index j) const
    {
        if (METHOD == CONTIGUOUS)
            return j - list.start;
        if (METHOD == TABULATED) {
            const gather_column_group group = table[j >> 5];
            const unsigned bit = 1u << (j & 31);
            return group.listed & bit
                       ? (int64_t)group.first_number + __popc(group.listed & (bit - 1))
                       : -1;
        }
        if (METHOD == STRIDED) { // or a list of one, whose step may not fit an index
            const Source::Index distance = j - list.start, step = list.count > 1 ? list.step : 1;
            return distance % step ? -1 : distance / step;
        }
        const int64_t begin = directory[(int64_t)j >> shift],
                      end = directory[((int64_t)j >> shift) + 1];
        const int64_t place = seek(begin, end - 1, j);
        return place < end && list[place] == j ? place : -1;
    }
};

#if DIO_GENERAL || METHOD == TABULATED
// For a table that starts cleared. The items of a group are neighbours, so a warp joins them first.
extern "C" __global__ void tabulate(Columns columns)
{
    const dio_list &list = columns.list;
    const int64_t k = dio_min(dio_thread(), list.count - 1), j = list[k];
    unsigned listed = 1u << (j & 31);
    for (int distance = 1; distance < DIO_WARP; distance *= 2) {
        const unsigned further = __shfl_down_sync(DIO_ALL_LANES, listed, distance);
        listed |= __shfl_down_sync(DIO_ALL_LANES, j, distance) >> 5 == j >> 5 ? further : 0;
    }
    const bool begins_group = k == 0 || list[k - 1] >> 5 != j >> 5;
    if (k == dio_thread() && (begins_group || dio_lane() == 0))
        atomicOr(&columns.table[j >> 5].listed, listed);
    if (k == dio_thread() && begins_group)
        columns.table[j >> 5].first_number = (unsigned)k;
}
#endif

#if DIO_GENERAL || METHOD == SEARCHED
extern "C" __global__ void write_directory(Columns columns, int64_t length)
{
    const int64_t k = dio_thread();
    if (k < length)
        columns.directory[k] = columns.seek(0, columns.list.count, k << columns.shift);
}
#endif

// T has A's type.
__device__ inline Target::Value value_at(const Source &A, int64_t slot)
{
    return dio_same_bits<Target::Value>(A.value(slot));
}

__device__ inline dio_entry<Target> entry_at(const Source &A, const Columns &columns, int64_t slot)
{
    return {(Target::Index)columns.number(A.index(slot)), value_at(A, slot)};
}

#endif
