/* Finding that a pattern is symmetric, in one pass and with no memory.
 *
 * Each entry above the diagonal adds a 64-bit hash of its place, and its mirror image takes the
 * same away. The hash is keyed afresh on each call, so a pattern that is not symmetric sums to zero
 * about once in 2^64 calls, whatever its entries are. */
#include "cpu/kernels.h"
#include "cpu/support/search.h"

#include <unistd.h>

typedef struct {
    dio_view A;
    uint64_t keys[2];
    _Atomic uint64_t balance;
} symmetry_job;

/* Two rounds of folded multiplication. */
DIO_INLINE uint64_t hash_of(uint64_t place, uint64_t first_key, uint64_t second_key)
{
    __uint128_t product = (__uint128_t)(place ^ first_key) * 0x9e3779b97f4a7c15u;
    const uint64_t folded = (uint64_t)product ^ (uint64_t)(product >> 64);
    product = (__uint128_t)(folded ^ second_key) * 0xd1342543de82ef95u;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static void weigh_share(void *context, dio_task task)
{
    symmetry_job *job = context;
    const int64_t *offsets = job->A.offsets;
    const uint32_t *columns = job->A.indices;
    const uint64_t first_key = job->keys[0], second_key = job->keys[1];
    uint64_t balance = 0;
    int64_t p = task.begin;
    for (uint64_t i = dio_segment_of(offsets, job->A.stored_rows, p); p < task.end; i++) {
        const int64_t end = dio_min(offsets[i + 1], task.end);
        for (; p < end && columns[p] < i; p++)
            balance -= hash_of((uint64_t)columns[p] << 32 | i, first_key, second_key);
        p += p < end && columns[p] == i;
        for (; p < end; p++)
            balance += hash_of(i << 32 | columns[p], first_key, second_key);
    }
    job->balance += balance;
}

bool dio_cpu_is_symmetric(const dio_matrix *A)
{
    symmetry_job job = {.A = dio_view_of(A, DIO_HOST)};
    if (getentropy(job.keys, sizeof job.keys) != 0)
        return false;
    dio_run_tasks(dio_tasks_for(A->entry_count, (double)A->entry_count), weigh_share, &job);
    return job.balance == 0;
}
