// Kernels on row offsets and row names, which are the same for every type.
#include "common/marks.cuh"

extern "C" __global__ void find_tile_rows(int64_t *tile_rows, int64_t count, const int64_t *offsets,
                                          int64_t row_count)
{
    const int64_t tile = dio_thread();
    if (tile < count) {
        const int64_t item = dio_min(tile * DIO_TILE, offsets[row_count] - 1);
        tile_rows[tile] = dio_segment_at(offsets, row_count, nullptr, item);
    }
}

extern "C" __global__ void count_filled_rows(const int64_t *offsets, int64_t row_count,
                                             dio_mailbox mailbox)
{
    int64_t count = 0;
    dio_for_each(
        row_count, [&](int64_t k) { return offsets[k] != offsets[k + 1]; },
        [&](int64_t, bool filled) { count += filled; });
    dio_post_sum(mailbox, count);
}

extern "C" __global__ void mark_filled_rows(const int64_t *offsets, dio_marks marks)
{
    dio_mark(marks, [&](int64_t k) { return offsets[k] != offsets[k + 1]; });
}

// No old names mean that every row was stored.
extern "C" __global__ void keep_filled_rows(int64_t *offsets, int64_t *names, int64_t kept,
                                            const int64_t *old_offsets, const int64_t *old_names,
                                            dio_marks marks)
{
    dio_compact(
        marks, [&](int64_t k) { return k; },
        [&](int64_t rank, int64_t k) {
            offsets[rank] = old_offsets[k];
            names[rank] = old_names ? old_names[k] : k;
        });
    if (dio_thread() == 0)
        offsets[kept] = old_offsets[marks.count];
}

// From hypersparse to sparse.
extern "C" __global__ void store_every_row(int64_t *offsets, int64_t row_count,
                                           const int64_t *old_offsets, const int64_t *old_names,
                                           int64_t stored_rows)
{
    const int64_t i = dio_thread();
    if (i <= row_count)
        offsets[i] = old_offsets[dio_lower_bound(old_names, 0, stored_rows, i)];
}

extern "C" __global__ void list_filled_rows(int32_t *filled, uint8_t *present,
                                            const int64_t *offsets, int64_t row_count,
                                            dio_marks ends)
{
    const int64_t k = dio_thread();
    if (k >= row_count)
        return;
    present[k] = offsets[k] != offsets[k + 1];
    if (offsets[k] != offsets[k + 1])
        filled[ends.rank(offsets[k])] = (int32_t)k;
}

extern "C" __global__ void find_longest_row(const int64_t *offsets, int64_t row_count,
                                            dio_mailbox mailbox)
{
    int64_t longest = 0;
    for (int64_t k = dio_thread(); k < row_count; k += dio_thread_count())
        longest = dio_max(longest, offsets[k + 1] - offsets[k]);
    if (longest > *(volatile int64_t *)(mailbox.counters + 1))
        atomicMax((unsigned long long *)mailbox.counters + 1, (unsigned long long)longest);
    if (dio_is_last_block(mailbox.counters) && threadIdx.x == 0)
        dio_post(mailbox, dio_counter_take(mailbox.counters + 1));
}
