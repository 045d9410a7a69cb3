// Dot products of rows so long that several blocks share each.
#include "products/dots.cuh"

// These pairs are listed from the far end.
__device__ inline int64_t slot_of(const dio_tuples &pairs, int64_t pair)
{
    return pairs.column(pairs.count - 1 - pair);
}

extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    multiply_slices(Sum *parts, int slices, dio_tuples pairs, Factors f)
{
    const Pair pair(f, slot_of(pairs, blockIdx.x / slices));
    const int first = blockIdx.x % slices * DIO_THREADS + threadIdx.x;
    const Sum sum = dio_block_sum(search_pair(f, pair, first, slices * DIO_THREADS));
    if (threadIdx.x == 0)
        parts[blockIdx.x] = sum;
}

// A block of one warp to each pair.
extern "C" __global__ void add_slices(Dots dots, const Sum *parts, int slices, dio_tuples pairs)
{
    Sum sum = {};
#pragma unroll 1
    for (int slice = dio_lane(); slice < slices; slice += DIO_WARP)
        sum.add(parts[(int64_t)blockIdx.x * slices + slice]);
    sum = dio_warp_sum(sum);
    if (dio_lane() == 0)
        dots.store(slot_of(pairs, blockIdx.x), sum);
}
