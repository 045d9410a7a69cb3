// The candidates are numbered by a scan of the rows' lengths, and threads take equal shares of
// them.
#include "layout/gather.cuh"

struct Candidates : gather_candidates {
    __device__ dio_tile_segments rows_of_tile(int64_t count, int64_t tile) const
    {
        return {offsets, row_count, tile_rows, count, tile};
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

#if DIO_GENERAL || METHOD == CONTIGUOUS

extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    copy(Target T, Source A, Candidates candidates, Columns columns)
{
    const dio_tile_segments rows = candidates.rows_of_tile(T.entry_count, dio_warp());
    dio_for_each(
        T.entry_count,
        [&](dio_item candidate) {
            return entry_at(A, columns, candidates.slot_in_A(candidate, rows));
        },
        [&](int64_t candidate, const dio_entry<Target> &entry) { entry.store(T, candidate); });
}

#endif
#if DIO_GENERAL || METHOD != CONTIGUOUS

// Moves the candidates whose columns are listed, and leaves them marked and ranked. What is read
// streams past the caches, which are left to the table.
extern "C" __global__ void __launch_bounds__(CHAINED_THREADS, 2)
    copy_listed(Target T, Source A, Candidates candidates, Columns columns, dio_marks marks,
                dio_chain chain)
{
    constexpr bool SMALL_VALUES = sizeof(Target::Value) <= 16 && !DIO_GENERAL;
    const int64_t turn = chain.take_turn(),
                  tile = (turn * CHAINED_THREADS + threadIdx.x) / DIO_WARP;
    const int64_t first = tile * DIO_TILE + dio_lane();
    const dio_tile_segments rows = candidates.rows_of_tile(marks.count, tile);

    int64_t slots[DIO_ITEMS];
    Target::Index numbers[DIO_ITEMS];
    Target::Value values[SMALL_VALUES ? DIO_ITEMS : 1];
    unsigned listed = 0;
    if (tile * DIO_TILE < marks.count) {
#pragma unroll
        for (int k = 0; k < DIO_ITEMS; k++) // clamped, not guarded, so that the loads overlap
            slots[k] =
                candidates.slot_in_A({dio_min(first + k * DIO_WARP, marks.count - 1), k}, rows);
#pragma unroll
        for (int k = 0; k < DIO_ITEMS; k++) {
            const Source::Index j =
                Source::is_wide() ? __ldcs(static_cast<const int64_t *>(A.indices) + slots[k])
                                  : __ldcs(static_cast<const int32_t *>(A.indices) + slots[k]);
            numbers[k] = (Target::Index)columns.number(j);
            listed |= (unsigned)(numbers[k] >= 0 && first + k * DIO_WARP < marks.count) << k;
            if constexpr (SMALL_VALUES)
                values[k] = value_at(A, slots[k]);
        }
    }
    int count;
    const int before = dio_block_scan(__popc(listed), &count);
    chain.offer(turn, count);
    int64_t rank = chain.sum_before(turn, count) + dio_from_lane(before, 0);
    if (tile * DIO_TILE > marks.count)
        return;

    if (dio_lane() == 0)
        marks.ranks[tile] = rank;
#pragma unroll
    for (int k = 0; k < DIO_ITEMS; k++) {
        const unsigned word = __ballot_sync(DIO_ALL_LANES, listed >> k & 1);
        if (dio_lane() == 0)
            marks.bits_of(tile).word[k] = word;
        if (listed >> k & 1)
            dio_entry<Target>{numbers[k],
                              SMALL_VALUES ? values[k * SMALL_VALUES] : value_at(A, slots[k])}
                .store(T, rank + __popc(word & dio_lanes_before()));
        rank += __popc(word);
    }
    if (dio_lane() == 0 && tile == marks.count / DIO_TILE)
        marks.ranks[tile + 1] = rank;
}

#endif
