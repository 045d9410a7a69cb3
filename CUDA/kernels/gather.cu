// Takes rows of a compressed A, and of them a rising list of columns.
//
// The *candidates* are the entries of the rows taken that lie between the first and the last
// column. They are numbered by a scan of the rows' lengths, and threads take equal shares of them.
#include "marks.cuh"

struct Candidates {
    int64_t *offsets; // of each row taken, among the candidates
    int64_t *starts;  // the slot in A of each such row's first candidate
    const int64_t *tile_rows;
    int64_t row_count;

    __device__ dio_tile_segments rows_of_tile(int64_t count) const
    {
        return {offsets, row_count, tile_rows, count};
    }

    __device__ int64_t slot_in_A(dio_item candidate, const dio_tile_segments &rows) const
    {
        const int64_t r = rows.of(candidate);
        return starts[r] + candidate - offsets[r];
    }
};

// How a candidate's column is found in the list.
enum { CONTIGUOUS, STRIDED, TABULATED, SEARCHED };

// Thirty-two of A's columns: which of them are listed, and where the list has the first.
struct alignas(8) ColumnGroup {
    unsigned listed, first_number;
};

struct Columns {
    dio_list list;
    ColumnGroup *table;

    // Where the list has column j, or -1.
    __device__ int64_t number(Source::Index j) const
    {
        if (METHOD == TABULATED) {
            const ColumnGroup group = table[j >> 5];
            const unsigned bit = 1u << (j & 31);
            return group.listed & bit
                       ? (int64_t)group.first_number + __popc(group.listed & (bit - 1))
                       : -1;
        }
        if (METHOD == STRIDED) { // or a list of one, whose step may not fit an index
            const Source::Index distance = j - list.start, step = list.count > 1 ? list.step : 1;
            return distance % step ? -1 : distance / step;
        }
        int64_t low = 0, high = list.count - 1;
        while (low < high) {
            const int64_t middle = (low + high) / 2;
            list[middle] < j ? low = middle + 1 : high = middle;
        }
        return list[low] == j ? low : -1;
    }
};

// Leaves each row's length in its offset.
extern "C" __global__ void measure_rows(Candidates candidates, Source A, dio_list rows,
                                        dio_span window)
{
    const int64_t r = dio_thread();
    if (r >= rows.count)
        return;
    dio_span row = A.row(rows[r]);
    if (window.begin > 0)
        row.begin = A.seek(row, window.begin);
    if (window.end < A.column_count)
        row.end = A.seek(row, window.end);
    candidates.starts[r] = row.begin;
    candidates.offsets[r] = row.end - row.begin;
}

#if METHOD == 0

extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    copy(Target T, Source A, Candidates candidates, int64_t first_column)
{
    const dio_tile_segments rows = candidates.rows_of_tile(T.entry_count);
    dio_for_each(
        T.entry_count,
        [&](dio_item candidate) {
            const int64_t slot = candidates.slot_in_A(candidate, rows);
            return dio_entry<Target>{(Target::Index)(A.indices[slot] - first_column),
                                     A.value(slot)};
        },
        [&](int64_t candidate, const dio_entry<Target> &entry) { entry.store(T, candidate); });
}

#else

// For a table that starts cleared. Of the items in one group, the first writes it.
extern "C" __global__ void tabulate(Columns columns)
{
    const int64_t k = dio_thread();
    const dio_list &list = columns.list;
    if (k >= list.count || (k > 0 && list[k - 1] >> 5 == list[k] >> 5))
        return;
    unsigned listed = 0;
#pragma unroll 8
    for (int n = 0; n < 32; n++) {
        const int64_t j = list[dio_min(k + n, list.count - 1)];
        listed |= j >> 5 == list[k] >> 5 ? 1u << (j & 31) : 0;
    }
    columns.table[list[k] >> 5] = {listed, (unsigned)k};
}

extern "C" __global__ void keep(Source A, Candidates candidates, Columns columns, dio_marks marks)
{
    const dio_tile_segments rows = candidates.rows_of_tile(marks.count);
    dio_mark<METHOD != SEARCHED>(marks, [&](dio_item candidate) {
        return columns.number(A.indices[candidates.slot_in_A(candidate, rows)]) >= 0;
    });
}

extern "C" __global__ void compact(Target T, Source A, Candidates candidates, Columns columns,
                                   dio_marks marks)
{
    const dio_tile_segments rows = candidates.rows_of_tile(marks.count);
    dio_compact(
        marks,
        [&](dio_item candidate) {
            const int64_t slot = candidates.slot_in_A(candidate, rows);
            return dio_entry<Target>{(Target::Index)columns.number(A.indices[slot]), A.value(slot)};
        },
        [&](int64_t rank, const dio_entry<Target> &entry) { entry.store(T, rank); });
}

#endif
