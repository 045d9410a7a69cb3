// The candidates are numbered by a scan of the rows' lengths, and threads take equal shares of
// them.
#include "gather.cuh"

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

// Leaves each row's length in its offset.
extern "C" __global__ void measure_rows(Candidates candidates, Source A, Rows rows)
{
    const int64_t r = dio_thread();
    if (r >= candidates.row_count)
        return;
    const dio_span row = rows.candidates(A, r);
    candidates.starts[r] = row.begin;
    candidates.offsets[r] = row.end - row.begin;
}

#if METHOD == 0

extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    copy(Target T, Source A, Candidates candidates, Columns columns)
{
    const dio_tile_segments rows = candidates.rows_of_tile(T.entry_count);
    dio_for_each(
        T.entry_count,
        [&](dio_item candidate) {
            return entry_at(A, columns, candidates.slot_in_A(candidate, rows));
        },
        [&](int64_t candidate, const dio_entry<Target> &entry) { entry.store(T, candidate); });
}

#else

// Looking a column up costs more than writing down what was found. All else streams past the
// caches, which are left to the table.
extern "C" __global__ void keep(Target::Index *numbers, Source A, Candidates candidates,
                                Columns columns, dio_marks marks)
{
    const dio_tile_segments rows = candidates.rows_of_tile(marks.count);
    const int64_t first = dio_warp() * DIO_TILE + dio_lane();
    Target::Index found[DIO_ITEMS];
    dio_mark(marks, [&](dio_item candidate) {
        const Source::Index j = __ldcs(A.indices + candidates.slot_in_A(candidate, rows));
        return (found[candidate.turn] = (Target::Index)columns.number(j)) >= 0;
    });
#pragma unroll
    for (int k = 0; k < DIO_ITEMS; k++)
        if (first + k * DIO_WARP < marks.count)
            __stcs(numbers + first + k * DIO_WARP, found[k]);
}

// All slots are found first: under the test of a mark, one chain of loads would wait for another.
extern "C" __global__ void compact(Target T, const Target::Index *numbers, Source A,
                                   Candidates candidates, dio_marks marks)
{
    const dio_tile_segments rows = candidates.rows_of_tile(Target::is_iso ? 0 : marks.count);
    const int64_t first = dio_warp() * DIO_TILE + dio_lane();
    if (first - dio_lane() >= marks.count)
        return;
    int64_t slots[DIO_ITEMS];
#pragma unroll
    for (int k = 0; k < DIO_ITEMS; k++)
        slots[k] = candidates.slot_in_A({dio_min(first + k * DIO_WARP, marks.count - 1), k}, rows);
    dio_compact(
        marks,
        [&](dio_item candidate) {
            return dio_entry<Target>{numbers[candidate], A.value(slots[candidate.turn])};
        },
        [&](int64_t rank, const dio_entry<Target> &entry) { entry.store(T, rank); });
}

#endif
