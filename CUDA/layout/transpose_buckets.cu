// The first pass of a transposition's radix sort, straight from the matrix: puts the entries, in
// order, into a pile for each value of their columns' low bits. Counts go by pile and then by
// block.
#include "layout/transpose_arguments.h"
#include "tuples/tuples.cuh"

constexpr int WARPS = DIO_THREADS / DIO_WARP;
constexpr int MOST_PILES = 1 << MOST_BUCKET_BITS; // a thread looks after each

// The slot of a thread's entry at that turn, which may be past the end.
__device__ inline int64_t slot_at(int turn)
{
    return dio_warp() * DIO_TILE + turn * DIO_WARP + dio_lane();
}

__device__ inline int64_t own_count_at()
{
    return (int64_t)threadIdx.x * gridDim.x + blockIdx.x;
}

extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    count_digits(int64_t *counts, Source A, int bits)
{
    __shared__ unsigned piles[DIO_THREADS];
    int digits[DIO_ITEMS];
#pragma unroll
    for (int s = 0; s < DIO_ITEMS; s++)
        digits[s] = slot_at(s) < A.entry_count ? A.index(slot_at(s)) & ((1 << bits) - 1) : -1;
    piles[threadIdx.x] = 0;
    __syncthreads();
#pragma unroll
    for (int s = 0; s < DIO_ITEMS; s++) {
        if (digits[s] >= 0)
            atomicAdd(piles + digits[s], 1u);
    }
    __syncthreads();
    if (threadIdx.x >> bits == 0)
        counts[own_count_at()] = piles[threadIdx.x];
}

// How many of the warp's entries so far have this digit. A vote for each bit finds the lanes that
// share it sooner than the hardware's match does.
__device__ inline int take_rank(uint16_t *piles, int digit)
{
    unsigned peers = DIO_ALL_LANES;
#pragma unroll
    for (int bit = 0; bit < MOST_BUCKET_BITS; bit++) {
        const bool is_set = digit & 1 << bit;
        const unsigned set = __ballot_sync(DIO_ALL_LANES, is_set);
        peers &= is_set ? set : ~set;
    }
    const int rank = piles[digit] + __popc(peers & dio_lanes_before());
    __syncwarp();
    if (peers >> dio_lane() == 1)
        piles[digit] = (uint16_t)(rank + 1);
    __syncwarp();
    return rank;
}

// A block orders its entries in shared memory, so that it writes each pile's side by side. Turns
// past the end join the last pile, behind all entries.
extern "C" __global__ void __launch_bounds__(DIO_THREADS, 4)
    fill_buckets(dio_tuples tuples, const int64_t *starts, Source A, int bits)
{
    using Value = Source::Value;
    __shared__ uint64_t staged_keys[DIO_BLOCK_ITEMS];
    constexpr int VALUE_SIZE = DIO_AT_MOST(sizeof(Value), MOST_BUCKET_VALUE_SIZE);
    __shared__ __align__(
        8) char staged_values[Source::is_always_iso ? 1 : DIO_BLOCK_ITEMS * VALUE_SIZE];
    __shared__ uint16_t piles[WARPS][MOST_PILES];
    __shared__ int64_t displacements[MOST_PILES]; // from a place in the block to one in the tuples

    const int last_pile = (1 << bits) - 1;
    Source::Index columns[DIO_ITEMS];
    Value values[DIO_ITEMS];
    int ranks[DIO_ITEMS];
    uint16_t *own_piles = piles[threadIdx.x / DIO_WARP];
#pragma unroll
    for (int s = 0; s < DIO_ITEMS; s++) {
        const bool exists = slot_at(s) < A.entry_count;
        columns[s] = exists ? A.index(slot_at(s)) : last_pile;
        values[s] = exists ? A.value(slot_at(s)) : Value{};
    }
    for (int pile = dio_lane(); pile < MOST_PILES; pile += DIO_WARP)
        own_piles[pile] = 0;
    const bool has_pile = threadIdx.x <= last_pile;
    const int64_t pile_start = has_pile ? starts[own_count_at()] : 0;
    const dio_tile_segments rows = A.rows_of_tile(true);
    __syncwarp();
#pragma unroll
    for (int s = 0; s < DIO_ITEMS; s++)
        ranks[s] = take_rank(own_piles, columns[s] & last_pile);
    __syncthreads();

    int64_t count = 0, total;
    for (int warp = 0; has_pile && warp < WARPS; warp++)
        count += piles[warp][threadIdx.x];
    int place = (int)dio_block_scan(count, &total);
    if (has_pile)
        displacements[threadIdx.x] = pile_start - place;
    for (int warp = 0; has_pile && warp < WARPS; warp++) {
        const int of_warp = piles[warp][threadIdx.x];
        piles[warp][threadIdx.x] = (uint16_t)place;
        place += of_warp;
    }
    __syncthreads();

#pragma unroll
    for (int s = 0; s < DIO_ITEMS; s++) {
        const int to = own_piles[columns[s] & last_pile] + ranks[s];
        staged_keys[to] =
            (uint64_t)columns[s] << tuples.shift | A.row_name(rows.of({slot_at(s), s}));
        if (!Source::is_iso())
            dio_store(staged_values, to, values[s]);
    }
    __syncthreads();

#pragma unroll
    for (int s = 0; s < DIO_ITEMS; s++) {
        const int from = s * DIO_THREADS + threadIdx.x;
        if ((int64_t)blockIdx.x * DIO_BLOCK_ITEMS + from >= A.entry_count)
            return;
        const uint64_t key = staged_keys[from];
        const int64_t to = displacements[key >> tuples.shift & last_pile] + from;
        tuples.keys[to] = key;
        if (!Source::is_iso())
            tuples.set_value(to, dio_load<Value>(staged_values, from));
    }
}
