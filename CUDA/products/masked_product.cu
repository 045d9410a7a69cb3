// T(i, j) = A(i, :) * B(j, :)' at the entries of the mask, at a cost that follows the shorter row.
// A thread takes a pair of rows if one is short, and lists it for other kernels if not.
#include "common/lanes.cuh"
#include "common/marks.cuh"
#include "products/dots.cuh"

constexpr int LONGEST_SHORT_ROW = 16, LONGEST_FOR_A_WARP = 1 << 15;
// Beyond this ratio of lengths, searching the longer row is cheaper than hashing it.
constexpr int LOPSIDED = 512;

constexpr int NO_LIST = -1;

// Posts the lengths of the two lists.
extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    multiply_short_rows(Dots dots, dio_tuples pairs, Factors f, dio_mailbox mailbox)
{
    int64_t *lengths = mailbox.counters + DIO_FIRST_FREE_COUNTER;
    const int64_t slot = dio_thread();
    int64_t owner = NO_OWNER;
    int list = NO_LIST;
    if (slot < f.mask.entry_count) {
        const Pair pair(f, slot);
        const int64_t length = length_of(pair.walked());
        if (length <= LONGEST_SHORT_ROW)
            dots.store(slot, search_pair(f, pair, 0, 1));
        else
            list = length <= LONGEST_FOR_A_WARP ? FOR_WARPS : FOR_BLOCKS;
        if (hashes() && length * LOPSIDED >= length_of(pair.searched()))
            owner = pair.walks_left() ? 2 + 2 * pair.at.j : 1 + 2 * pair.at.i;
    }
    const int64_t position = dio_append(lengths, list);
    if (list != NO_LIST)
        pairs.put(list == FOR_WARPS ? position : pairs.count - 1 - position, owner, slot);
    if (dio_is_last_block(mailbox.counters) && threadIdx.x == 0) {
        mailbox.words[FOR_WARPS] = dio_counter_take(lengths + FOR_WARPS);
        mailbox.words[FOR_BLOCKS] = dio_counter_take(lengths + FOR_BLOCKS);
        dio_post(mailbox);
    }
}

extern "C" __global__ void mark_found(Dots dots, dio_marks marks)
{
    dio_mark(marks, [&](int64_t slot) { return dots.found[slot] != 0; });
}

extern "C" __global__ void compact_found(Target T, Dots dots, const void *columns, dio_marks marks)
{
    dio_compact(
        marks,
        [&](int64_t slot) {
            return dio_entry<Target>{Target::index_in(columns, slot),
                                     Target::is_iso() ? Target::Value{}
                                                      : dio_load<Target::Value>(dots.sums, slot)};
        },
        [&](int64_t slot, const dio_entry<Target> &entry) { entry.store(T, slot); });
}
