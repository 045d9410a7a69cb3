// T = U * B for a few sparse rows U: each of U's entries scatters a row of B into a dense
// workspace.
//
// The workspace outlasts the call. Between calls no place is touched and every sum is neutral, so a
// call costs its multiplications, and a glance at one counter for each stretch of places.
#include "common/accumulate.cuh"
#include "common/mask.cuh"
#include "vector_products/push_arguments.h"

using Z = Add::Z;

struct Frontier : push_frontier {
    // Finds the entry of U and the slot of B, or returns false.
    __device__ bool locate(int64_t &entry, int64_t &slot, const Left &U, const Right &B,
                           int64_t number) const
    {
        if (stride) {
            entry = number / stride;
            const dio_span row = B.row(U.index(entry));
            slot = row.begin + number % stride;
            return slot < row.end;
        }
        const int64_t group = dio_segment_at(group_offsets, group_count, nullptr, number);
        const int64_t first = group * DIO_THREADS, within = number - group_offsets[group];
        entry = first + dio_segment_at(offsets + first, DIO_THREADS, nullptr, within);
        slot = starts[entry] + within - offsets[entry];
        return true;
    }
};

extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    measure(Frontier frontier, Left U, Right B, int64_t *counters)
{
    const int64_t entry = dio_thread();
    const dio_span row = entry < U.entry_count ? B.row(U.index(entry)) : dio_span{};
    int64_t total;
    const int64_t offset = dio_block_scan(row.end - row.begin, &total);
    frontier.offsets[entry] = offset;
    frontier.starts[entry] = row.begin;
    if (threadIdx.x == 0)
        frontier.group_offsets[blockIdx.x] = total;
    if (dio_is_last_block(counters))
        dio_block_scan_all(frontier.group_offsets, gridDim.x,
                           [&](int64_t group) { return frontier.group_offsets[group]; });
}

__device__ inline void multiply(const push_space &work, const Frontier &frontier, const Left &U,
                                const Right &B, const Mask &mask, int64_t number)
{
    int64_t entry, slot;
    if (!frontier.locate(entry, slot, U, B, number))
        return;
    const int64_t r = U.row_at(entry), i = U.row_name(r), j = B.index(slot);
    if (!mask.admits(i, j))
        return;

    const int64_t place = r * work.stretches_per_row * STRETCH + j;
    unsigned *word = work.touched + place / 32;
    const unsigned bit = 1u << place % 32;
    const bool first = !(__ldcg(word) & bit) && !(atomicOr(word, bit) & bit);
    if (first)
        atomicAdd(work.counts + place / STRETCH, 1u);
    if (Target::is_iso() || (Add::is_any() && !first))
        return;
    const int64_t k = U.index(entry);
    const Z term = dio_cast<Z>(dio_call<Multiply>(U.value(entry), B.value(slot), {i, k}, {k, j}));
    if (Add::is_any())
        dio_store(work.sums, place, term);
    else
        dio_accumulate<Add>(work.sums, place, term);
}

// The host does not know how much work there is, so blocks that find none leave at once.
extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    expand(push_space work, Frontier frontier, Left U, Right B, Mask mask, int64_t budget,
           dio_mailbox mailbox)
{
    const int64_t total = frontier.stride ? frontier.stride * U.entry_count
                                          : frontier.group_offsets[frontier.group_count];
    if (total == 0 || total > budget) {
        if (dio_thread() == 0)
            dio_post(mailbox, push_report{total, 0});
        return;
    }
    const unsigned busy =
        (unsigned)dio_min<int64_t>((total + DIO_THREADS - 1) / DIO_THREADS, gridDim.x);
    if (blockIdx.x >= busy)
        return;
    for (int64_t number = dio_thread(); number < total; number += dio_thread_count())
        multiply(work, frontier, U, B, mask, number);

    if (!dio_is_last_block(mailbox.counters, busy))
        return;
    const int64_t entries =
        dio_block_scan_all(work.ranks, U.stored_rows * work.stretches_per_row,
                           [&](int64_t stretch) { return work.counts[stretch]; });
    if (threadIdx.x == 0)
        dio_post(mailbox, push_report{total, entries});
}

// A warp lists the places touched in a stretch, in order, and clears them.
extern "C" __global__ void __launch_bounds__(DIO_THREADS) collect(Target T, push_space work)
{
    const int64_t stretch = dio_warp(), stretch_count = T.stored_rows * work.stretches_per_row;
    if (!Target::has_one_row() && dio_thread() <= T.stored_rows)
        T.offsets[dio_thread()] = work.ranks[dio_thread() * work.stretches_per_row];
    if (stretch >= stretch_count)
        return;
    const dio_span slots = {work.ranks[stretch], work.ranks[stretch + 1]};
    if (slots.begin == slots.end)
        return;

    uint4 *own = reinterpret_cast<uint4 *>(work.touched) + stretch * DIO_WARP + dio_lane();
    const uint4 loaded = *own;
    *own = uint4{};
    if (dio_lane() == 0)
        work.counts[stretch] = 0;
    const unsigned words[] = {loaded.x, loaded.y, loaded.z, loaded.w};
    const int count = __popc(loaded.x) + __popc(loaded.y) + __popc(loaded.z) + __popc(loaded.w);
    int64_t slot = slots.begin + dio_warp_scan(count) - count;
    const int64_t first_column = stretch % work.stretches_per_row * STRETCH;
#pragma unroll
    for (int k = 0; k < 4; k++)
        for (unsigned bits = words[k]; bits; bits &= bits - 1)
            T.set_index(slot++, first_column + (4 * dio_lane() + k) * 32 + __ffs(bits) - 1);
    if (Target::is_iso())
        return;

    __syncwarp(); // the values follow in a pass of their own, whose loads are independent

#pragma unroll dio_special_unroll < 4>
    for (slot = slots.begin + dio_lane(); slot < slots.end; slot += DIO_WARP) {
        const int64_t place = stretch * STRETCH - first_column + T.index(slot);
        T.set_value(slot, dio_load<Target::Value>(work.sums, place));
        if (!Add::is_any())
            dio_store(work.sums, place, Add::neutral());
    }
}
