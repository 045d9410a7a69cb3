// Where rows are short, as in a mesh, numbering them costs more than moving their entries. Here a
// thread takes two rows, and only the blocks' totals are scanned.
#include "layout/gather.cuh"

constexpr int LONGEST_ROW = 32;
// A general kernel needs more registers.
constexpr int BLOCKS = DIO_GENERAL ? 2 : DIO_RESIDENT_THREADS / CHAINED_THREADS;

// A bit for each of the row's candidates that is kept.
__device__ inline unsigned kept_of(const Source &A, const Columns &columns, dio_span row)
{
    const int length = (int)dio_min<int64_t>(row.end - row.begin, LONGEST_ROW);
    if (METHOD == CONTIGUOUS)
        return (unsigned)((1ull << length) - 1);
    unsigned kept = 0;
    for (int first = 0; first < length; first += 4) {
#pragma unroll
        for (int k = 0; k < 4; k++) { // clamped, not guarded, so that the loads overlap
            const int n = dio_min(first + k, length - 1);
            kept |= (unsigned)(columns.number(A.index(row.begin + n)) >= 0) << n;
        }
    }
    return kept;
}

// Threads list where each entry comes from, and then move them side by side. A block whose rows are
// too long for this method counts `too_many`.
extern "C" __global__ void __launch_bounds__(CHAINED_THREADS, BLOCKS)
    move(Target T, Source A, Rows rows, Columns columns, dio_chain chain, int64_t too_many)
{
    __shared__ int64_t starts[BLOCK_ROWS];
    __shared__ uint16_t sources[MOST_ENTRIES]; // a row of the block, and a place in it
    const int own_row = threadIdx.x * ROWS_PER_THREAD;
    const int64_t turn = chain.take_turn(), r = turn * BLOCK_ROWS + own_row;

    dio_span spans[ROWS_PER_THREAD];
    unsigned kept[ROWS_PER_THREAD];
    int earlier[ROWS_PER_THREAD], own = 0, count;
#pragma unroll
    for (int k = 0; k < ROWS_PER_THREAD; k++)
        spans[k] = r + k < rows.list.count ? rows.candidates(A, r + k) : dio_span{};
#pragma unroll
    for (int k = 0; k < ROWS_PER_THREAD; k++) {
        kept[k] = kept_of(A, columns, spans[k]);
        starts[own_row + k] = spans[k].begin;
        earlier[k] = own;
        own += spans[k].end - spans[k].begin > LONGEST_ROW ? MOST_ENTRIES + 1 : __popc(kept[k]);
    }
    const int before = dio_block_scan(own, &count);
    const int64_t amount = count > MOST_ENTRIES ? too_many : count;
    chain.offer(turn, amount);
    if (amount == too_many)
        count = 0;
#pragma unroll
    for (int k = 0; k < ROWS_PER_THREAD; k++)
        for (int next = before + earlier[k]; count && kept[k]; kept[k] &= kept[k] - 1)
            sources[next++] = (uint16_t)((own_row + k) * LONGEST_ROW + __ffs(kept[k]) - 1);
    __syncthreads();

    constexpr int BATCH = sizeof(dio_entry<Target>) > 16 ? 1 : DIO_BATCH < 4 ? DIO_BATCH : 4;
    dio_entry<Target> entries[BATCH];
    const auto load = [&](int first) {
#pragma unroll
        for (int k = 0, n = first; k < BATCH; k++, n += CHAINED_THREADS)
            if (n < count)
                entries[k] = entry_at(A, columns,
                                      starts[sources[n] / LONGEST_ROW] + sources[n] % LONGEST_ROW);
    };
    load(threadIdx.x); // while the chain is followed
    const int64_t base = chain.sum_before(turn, amount);
    if (base + amount >= too_many)
        return;
#pragma unroll
    for (int k = 0; k < ROWS_PER_THREAD; k++)
        if (r + k <= rows.list.count)
            T.offsets[r + k] = base + before + earlier[k];
    for (int first = threadIdx.x; first < count; load(first += BATCH * CHAINED_THREADS)) {
#pragma unroll
        for (int k = 0, n = first; k < BATCH; k++, n += CHAINED_THREADS)
            if (n < count)
                entries[k].store(T, base + n);
    }
}
