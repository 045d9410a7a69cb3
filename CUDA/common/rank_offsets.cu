// A row of the marked entries starts at the rank of its old start. No old offsets mean dense rows.
#include "common/marks.cuh"

// Posts how many entries are marked, first of all.
extern "C" __global__ void rank_offsets(int64_t *offsets, const int64_t *old_offsets, int64_t count,
                                        int64_t column_count, dio_marks marks, dio_mailbox mailbox)
{
    if (dio_thread() == 0)
        dio_post(mailbox, marks.ranks[marks.count / DIO_TILE + 1]);
    dio_for_each(
        count, [&](int64_t k) { return old_offsets ? old_offsets[k] : k * column_count; },
        [&](int64_t k, int64_t start) { offsets[k] = marks.rank(start); });
}
