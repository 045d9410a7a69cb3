// The primitives that are too small for CUB.
#include "common/runtime.cuh"

extern "C" __global__ void tell(dio_mailbox mailbox, const int64_t *words, int count)
{
#pragma unroll 1
    for (int k = 0; k < count; k++)
        mailbox.words[k] = words[k];
    dio_post(mailbox);
}

// One block. Each warp sums a stretch, learns what precedes it, and goes over the stretch again.
extern "C" __global__ void __launch_bounds__(1024)
    scan(int64_t *numbers, int count, dio_mailbox mailbox)
{
    __shared__ int64_t stretch_sums[32];
    const int lane = threadIdx.x % 32, warp = threadIdx.x / 32, warp_count = blockDim.x / 32;
    const int length = (count + blockDim.x - 1) / blockDim.x * 32;
    const int begin = warp * length, end = min(begin + length, count);

    int64_t sum = 0;
#pragma unroll 4
    for (int k = begin + lane; k < end; k += 32)
        sum += numbers[k];
    sum = dio_warp_scan(sum);
    if (lane == 31)
        stretch_sums[warp] = sum;
    __syncthreads();

    const int64_t own = lane < warp_count ? stretch_sums[lane] : 0;
    const int64_t running = dio_warp_scan(own);
    int64_t before = __shfl_sync(~0u, running - own, warp);
    if (threadIdx.x == 31) {
        numbers[count] = running;
        if (mailbox.words)
            dio_post(mailbox, running);
    }
#pragma unroll 1
    for (int k = begin + lane; k - lane < end; k += 32) {
        const int64_t number = k < end ? numbers[k] : 0;
        const int64_t through = before + dio_warp_scan(number);
        if (k < end)
            numbers[k] = through - number;
        before = __shfl_sync(~0u, through, 31);
    }
}
