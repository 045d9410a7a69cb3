// Finds the order of each row's values, and arranges them in it.
#include "tuples/tuples.cuh"

#if DIO_GENERAL || BY_RADIX

// Unsigned numbers, of as many bits as the value, that rise as the values do.
template <typename Number>
__device__ inline uint64_t key_of(Number number)
{
    const uint64_t sign = 1ul << (8 * dio_size<Number>() - 1);
    const uint64_t bits = dio_same_bits<uint64_t>(number);
    if (dio_is_floating<Number>())
        return bits & sign ? -bits : bits | sign; // negating makes the two zeros equal
    else
        return dio_is_signed<Number>() ? bits ^ sign : bits;
}

// Other has the type in which values are compared.
extern "C" __global__ void make_keys(dio_tuples tuples, Source A, bool falling)
{
    const int64_t slot = dio_thread();
    if (slot >= tuples.count)
        return;
    const uint64_t key = key_of(dio_cast<Other::Value>(A.value(slot)));
    tuples.put(slot, A.row_at(slot),
               (falling ? ~key : key) & ~0ul >> (64 - 8 * dio_size<Other::Value>()));
    tuples.set_value(slot, slot);
}

#endif
#if DIO_GENERAL || !BY_RADIX

// Posts the length of the longest row.
extern "C" __global__ void start_order(int64_t *slots, Source A, dio_mailbox mailbox)
{
    int64_t *longest = mailbox.counters + DIO_FIRST_FREE_COUNTER;
    const int64_t slot = dio_thread();
    if (slot < A.entry_count) {
        const int64_t k = A.row_at(slot), length = A.offset(k + 1) - slot;
        slots[slot] = slot;
        if (slot == A.offset(k) && length > *(volatile int64_t *)longest)
            atomicMax((unsigned long long *)longest, (unsigned long long)length);
    }
    if (dio_is_last_block(mailbox.counters) && threadIdx.x == 0)
        dio_post(mailbox, dio_counter_take(longest));
}

// Orders each pair of entries whose ranks in their row differ by the flipped bits.
extern "C" __global__ void exchange(int64_t *slots, Source A, int64_t flipped)
{
    const int64_t own = dio_thread();
    if (own >= A.entry_count)
        return;
    const int64_t k = A.row_at(own), other = A.offset(k) + ((own - A.offset(k)) ^ flipped);
    if (other < own || other >= A.offset(k + 1))
        return;
    const int64_t a = slots[own], b = slots[other];
    // As in a merge, the later of two entries goes first only if it is less.
    const bool later_is_less =
        dio_cast<bool>(dio_call<Compare>(A.value(dio_max(a, b)), A.value(dio_min(a, b)), {}, {}));
    if (later_is_less == (a < b)) {
        slots[own] = b;
        slots[other] = a;
    }
}

#endif

// Also replaces each slot by the column that it had.
extern "C" __global__ void arrange(Source T, int64_t *slots, Source A)
{
    const int64_t slot = dio_thread();
    if (slot >= A.entry_count)
        return;
    const int64_t origin = slots[slot];
    T.set_index(slot, slot - A.offset(A.row_at(slot)));
    T.set_value(slot, A.value(origin));
    slots[slot] = A.index(origin);
}
