// The device's half of runtime/runtime.h, and dynamic shared memory.
#ifndef DIO_RUNTIME_CUH
#define DIO_RUNTIME_CUH

#include "common/values.cuh"

#include "common/arguments.h"

// The launch's dynamic shared memory, aligned to 16 bytes.
template <typename T>
__device__ inline T *dio_dynamic_shared()
{
#ifdef __CUDACC__
    extern __shared__ __align__(16) unsigned char dio_shared_bytes[];
#endif
    return reinterpret_cast<T *>(dio_shared_bytes);
}

// The counters before this one belong to the functions below.
constexpr int DIO_FIRST_FREE_COUNTER = 2;

// Delivers what this one thread has written to mailbox.words.
__device__ inline void dio_post(dio_mailbox mailbox)
{
    __threadfence_system();
    *(volatile int64_t *)mailbox.flag = mailbox.ticket;
}

template <typename T>
__device__ inline void dio_post(dio_mailbox mailbox, const T &message)
{
    *reinterpret_cast<T *>(mailbox.words) = message;
    dio_post(mailbox);
}

// Returns what the counter held before.
__device__ inline int64_t dio_counter_add(int64_t *counter, int64_t amount)
{
    return (int64_t)atomicAdd((unsigned long long *)counter, (unsigned long long)amount);
}

// Returns what the counter holds, and clears it.
__device__ inline int64_t dio_counter_take(int64_t *counter)
{
    return (int64_t)atomicExch((unsigned long long *)counter, 0ull);
}

// One thread of each of `blocks` calls this. It is true for the last, which then sees what the
// others wrote before they called.
__device__ inline bool dio_is_last_arrival(int64_t *counters, unsigned blocks = gridDim.x)
{
    __threadfence();
    const bool last = atomicInc((unsigned *)counters, blocks - 1) == blocks - 1;
    __threadfence();
    return last;
}

// The same for whole blocks: every thread of the grid calls it, once.
__device__ inline bool dio_is_last_block(int64_t *counters, unsigned blocks = gridDim.x)
{
    __syncthreads();
    return __syncthreads_or(threadIdx.x == 0 && dio_is_last_arrival(counters, blocks));
}

// One thread of each block calls this, and the last posts the sum of their amounts.
__device__ inline void dio_post_total(dio_mailbox mailbox, int64_t amount)
{
    if (amount != 0)
        dio_counter_add(mailbox.counters + 1, amount);
    if (dio_is_last_arrival(mailbox.counters))
        dio_post(mailbox, dio_counter_take(mailbox.counters + 1));
}

#endif
