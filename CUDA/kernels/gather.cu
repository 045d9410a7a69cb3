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

    __device__ int64_t slot_in_A(int64_t candidate) const
    {
        const int64_t r = dio_segment_at(offsets, row_count, tile_rows, candidate);
        return starts[r] + candidate - offsets[r];
    }
};

struct Columns {
    dio_list list;
    dio_marks listed; // over A's columns, if the list has items and a bit for each is affordable

    __device__ bool has(int64_t j) const
    {
        return listed.bits ? listed.is_marked(j) : number(j) >= 0;
    }

    // Where the list has the candidate's column j. If it has not: -1, unless there are marks.
    __device__ int64_t number(int64_t j) const
    {
        if (listed.bits)
            return listed.rank(j);
        if (!list.items)
            return (j - list.start) % list.step ? -1 : (j - list.start) / list.step;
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

#if ALL_CANDIDATES

extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    copy(Target T, Source A, Candidates candidates, int64_t first_column)
{
    dio_for_each(
        T.entry_count,
        [&](int64_t candidate) {
            const int64_t slot = candidates.slot_in_A(candidate);
            return dio_entry<Target>{(Target::Index)(A.indices[slot] - first_column),
                                     A.value(slot)};
        },
        [&](int64_t candidate, const dio_entry<Target> &entry) { entry.store(T, candidate); });
}

#else

extern "C" __global__ void keep(Source A, Candidates candidates, Columns columns, dio_marks marks)
{
    dio_mark(marks, [&](int64_t candidate) {
        return columns.has(A.indices[candidates.slot_in_A(candidate)]);
    });
}

extern "C" __global__ void compact(Target T, Source A, Candidates candidates, Columns columns,
                                   dio_marks marks)
{
    dio_compact(
        marks,
        [&](int64_t candidate) {
            const int64_t slot = candidates.slot_in_A(candidate);
            return dio_entry<Source>{A.indices[slot], A.value(slot)};
        },
        [&](int64_t rank, const dio_entry<Source> &entry) {
            dio_entry<Target>{(Target::Index)columns.number(entry.column), entry.value}.store(T,
                                                                                              rank);
        });
}

#endif
