// A block's place in a fused launch, and how it waits for other blocks and tells them of its work.
//
// A block waits only for blocks with lower numbers. A GPU starts blocks in that order, on which
// CUB's scan relies too. So waiting ends however few blocks run at once.
#ifndef DIO_TILE_CUH
#define DIO_TILE_CUH

#include "fused/phase.cuh"

// These two take less time than __threadfence, which also puts all fences in one order.
__device__ inline int64_t load_acquiring(const int64_t *word)
{
#ifdef __CUDACC__
    int64_t value;
    asm volatile("ld.acquire.gpu.b64 %0, [%1];" : "=l"(value) : "l"(word) : "memory");
    return value;
#else
    return *static_cast<const volatile int64_t *>(word);
#endif
}

__device__ inline void fence()
{
#ifdef __CUDACC__
    asm volatile("fence.acq_rel.gpu;" ::: "memory");
#endif
}

// The whole block calls each of these.
struct Tile {
    const fused_program &program;
    int phase_number = 0, number;

    __device__ explicit Tile(const fused_program &launch) : program(launch)
    {
#pragma unroll
        for (int k = 0; k < FUSED_PHASES - 1; k++)
            phase_number += blockIdx.x >= program.ends[k];
        number = blockIdx.x - first_block(phase_number);

        // A warp reads arguments one at a time, so each takes a few.
        constexpr int WORDS = sizeof phase / sizeof(uint64_t), WARPS = DIO_THREADS / DIO_WARP;
        constexpr int SHARE = (WORDS + WARPS - 1) / WARPS;
        const int word = threadIdx.x / DIO_WARP * SHARE + dio_lane();
        if (dio_lane() < SHARE && word < WORDS)
            memcpy(reinterpret_cast<uint64_t *>(&phase) + word,
                   reinterpret_cast<const uint64_t *>(&program.phases[phase_number]) + word,
                   sizeof(uint64_t));
        if (blockIdx.x == 0 && threadIdx.x < FUSED_PHASES) {
            program.board->finished[!set()][threadIdx.x].count = 0;
            program.board->counted[!set()][threadIdx.x].count = 0;
        }
        __syncthreads();
    }

    __device__ int first_item() const
    {
        return number * DIO_THREADS;
    }

    __device__ bool is_last() const
    {
        return number == tile_count(phase_number) - 1;
    }

    // Afterwards the block sees all that this set of phases wrote.
    __device__ void await(unsigned phases) const
    {
        if (!phases)
            return;
        if (threadIdx.x < FUSED_PHASES && phases >> threadIdx.x & 1) {
            const int tiles = tile_count(threadIdx.x);
            while (load_acquiring(&program.board->finished[set()][threadIdx.x].count) != tiles)
                continue;
        }
        __syncthreads();
    }

    // Given each thread's count of entries, returns how many come before its own in the phase.
    // *through is how many there are up to the tile's end. Every earlier tile calls this too.
    __device__ int rank(int count, int *through) const
    {
        volatile uint64_t *links = program.board->links[phase_number];
        const uint64_t tag = (uint64_t)program.number * ONE_LAUNCH;
        int own, earlier = 0, before = 0;
        const int within = dio_block_scan(count, &own);
        if (threadIdx.x == 0)
            links[number] = tag + own;
        for (int other = threadIdx.x; other < number; other += DIO_THREADS) {
            uint64_t link;
            while ((link = links[other] - tag) >= ONE_LAUNCH)
                continue;
            earlier += (int)link;
        }
        if (number > 0)
            dio_block_scan(earlier, &before);
        *through = before + own;
        return before + within;
    }

    // Lets later phases see what the tile has written.
    __device__ void finish() const
    {
        if (!phase.is_awaited)
            return;
        __syncthreads();
        if (threadIdx.x == 0) {
            fence();
            dio_counter_add(&program.board->finished[set()][phase_number].count, 1);
        }
    }

    // By one thread of each tile. It is true for the last, and *total is then the sum of the gains.
    __device__ bool count(int gain, int64_t *total) const
    {
        const int64_t amount = gain * ONE_ENTRY + 1;
        const int64_t sum =
            dio_counter_add(&program.board->counted[set()][phase_number].count, amount) + amount;
        *total = sum >> TILE_BITS;
        return (sum & (ONE_ENTRY - 1)) == tile_count(phase_number);
    }

    // Tells the host the phase's gain in entries, of which this tile has so many. The first warp
    // may be waiting for its fence, so another does it.
    __device__ void report_gain(int gain) const
    {
        int64_t total;
        if (threadIdx.x == DIO_WARP && phase.report && count(gain, &total))
            report(total);
    }

    __device__ void finish_reporting(int gain) const
    {
        finish();
        report_gain(gain);
    }

    // By one thread. The host needs only the number: its later work queues behind this launch.
    static __device__ void report(int64_t number, int word = 0)
    {
        if (phase.report)
            static_cast<volatile int64_t *>(phase.report)[word] = number;
    }

  private:
    // A count of tiles has their gain in its upper bits, and a link has its launch's number there.
    static constexpr int TILE_BITS = 16;
    static constexpr int64_t ONE_ENTRY = 1 << TILE_BITS;
    static constexpr uint64_t ONE_LAUNCH = 2 * DIO_FUSED_ITEMS;

    __device__ int set() const
    {
        return program.number & 1;
    }

    __device__ int first_block(int k) const
    {
        return k == 0 ? 0 : program.ends[k - 1];
    }

    __device__ int tile_count(int k) const
    {
        return program.ends[k] - first_block(k);
    }
};

#endif
