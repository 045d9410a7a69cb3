// Where rows are short, as in a mesh, numbering them costs more than moving their entries. Here a
// thread takes a row, and only the blocks' totals are scanned.
#include "gather.cuh"

constexpr int LONGEST_ROW = 32, MOST_ENTRIES = DIO_THREADS * DIO_ITEMS;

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
            kept |= (unsigned)(columns.number(A.indices[row.begin + n]) >= 0) << n;
        }
    }
    return kept;
}

// A block whose rows are too long for this method counts `too_many`.
extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    count(int64_t *totals, Source A, Rows rows, Columns columns, int64_t too_many)
{
    __shared__ int total;
    if (threadIdx.x == 0)
        total = 0;
    const int64_t r = dio_thread();
    const dio_span row = r < rows.list.count ? rows.candidates(A, r) : dio_span{};
    const int own =
        row.end - row.begin > LONGEST_ROW ? MOST_ENTRIES + 1 : __popc(kept_of(A, columns, row));
    const int of_warp = dio_warp_scan(own);
    __syncthreads();
    if (dio_lane() == DIO_WARP - 1)
        atomicAdd(&total, of_warp);
    __syncthreads();
    if (threadIdx.x == 0)
        totals[blockIdx.x] = total > MOST_ENTRIES ? too_many : total;
}

// Threads list where each entry comes from, and then move them side by side.
extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    move(Target T, const int64_t *totals, Source A, Rows rows, Columns columns)
{
    __shared__ int64_t starts[DIO_THREADS];
    __shared__ uint16_t sources[MOST_ENTRIES]; // a thread's number, and a place in its row
    const int64_t r = dio_thread(), base = totals[blockIdx.x];
    const dio_span row = r < rows.list.count ? rows.candidates(A, r) : dio_span{};
    unsigned kept = kept_of(A, columns, row);
    int count, next = dio_block_scan(__popc(kept), &count);
    if (r <= rows.list.count)
        T.offsets[r] = base + next;
    starts[threadIdx.x] = row.begin;
    for (; kept; kept &= kept - 1)
        sources[next++] = (uint16_t)(threadIdx.x * LONGEST_ROW + __ffs(kept) - 1);
    __syncthreads();

    constexpr int BATCH = sizeof(dio_entry<Target>) <= 16 ? 4 : 1;
    for (int first = threadIdx.x; first < count; first += BATCH * DIO_THREADS) {
        dio_entry<Target> entries[BATCH];
#pragma unroll
        for (int k = 0; k < BATCH; k++) {
            const int source = sources[dio_min(first + k * DIO_THREADS, count - 1)];
            entries[k] = entry_at(A, columns, starts[source / LONGEST_ROW] + source % LONGEST_ROW);
        }
#pragma unroll
        for (int k = 0; k < BATCH; k++)
            if (first + k * DIO_THREADS < count)
                entries[k].store(T, base + first + k * DIO_THREADS);
    }
}
