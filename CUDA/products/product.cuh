// What the kernels of the row-by-row product share.
#ifndef DIO_PRODUCT_CUH
#define DIO_PRODUCT_CUH

#include "products/factors.cuh"
#include "products/product_arguments.h"

// The sum over the threads before this one, as dio_block_scan in half the instructions. Two calls
// must have a barrier between them.
__device__ inline int scan_counts(int count, int &total)
{
    __shared__ int of_warp[DIO_WARP];
    const int within = dio_warp_scan(count), warp = threadIdx.x / DIO_WARP;
    if (blockDim.x == DIO_WARP) {
        total = dio_from_lane(within, DIO_WARP - 1);
        return within - count;
    }
    if (dio_lane() == DIO_WARP - 1)
        of_warp[warp] = within;
    __syncthreads();
    const int own = dio_lane() < blockDim.x / DIO_WARP ? of_warp[dio_lane()] : 0;
    const int up_to = dio_warp_scan(own);
    total = dio_from_lane(up_to, DIO_WARP - 1);
    return dio_from_lane(up_to - own, warp) + within - count;
}

// Looking first spares a banded row, whose terms crowd into few words, most of its conflicts.
__device__ inline bool is_first_to_set(unsigned *word, unsigned bit)
{
    return !(*(volatile unsigned *)word & bit) && !(atomicOr(word, bit) & bit);
}

// The terms of some entries of one row of A, numbered so that a block can share them evenly. It
// takes the first 12 bytes a thread of dynamic shared memory.
struct Terms {
    int64_t *origins; // for each entry, the slot in B of term 0, had its row begun that early
    int *starts;
    int count, first_step;

    // Each thread gives the partners of an entry, or none if it is beyond `entry_count`.
    __device__ Terms(dio_span partners, int entry_count)
        : origins(dio_dynamic_shared<int64_t>()), starts((int *)(origins + blockDim.x)),
          first_step(entry_count > 1 ? 1 << (31 - __clz(entry_count - 1)) : 0)
    {
        const int start = scan_counts((int)length_of(partners), count);
        starts[threadIdx.x] = start;
        origins[threadIdx.x] = partners.begin - start;
        __syncthreads();
    }

    // The entries of A and slots of B of the terms from `first` on, a block apart. Their searches
    // overlap. A term beyond the last counts as the last.
    template <int COUNT>
    __device__ void locate(int (&entries)[COUNT], int64_t (&slots)[COUNT], int first) const
    {
        int terms[COUNT];
#pragma unroll
        for (int s = 0; s < COUNT; s++) {
            terms[s] = dio_min<int>(first + s * blockDim.x, count - 1);
            entries[s] = 0;
        }
#pragma unroll 1
        for (int step = first_step; step > 0; step /= 2) {
#pragma unroll
            for (int s = 0; s < COUNT; s++)
                entries[s] += starts[entries[s] + step] <= terms[s] ? step : 0;
        }
#pragma unroll
        for (int s = 0; s < COUNT; s++)
            slots[s] = origins[entries[s]] + terms[s];
    }
};

#endif
