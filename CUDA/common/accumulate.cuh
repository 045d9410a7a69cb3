// Adding to a sum of 1, 2, 4 or 8 bytes that other threads add to as well.
#ifndef DIO_ACCUMULATE_CUH
#define DIO_ACCUMULATE_CUH

// The word that holds *sum is swapped until no other thread has come between.
template <typename Add, typename Word>
__device__ inline void dio_accumulate_by_swapping(char *sum, typename Add::Z term)
{
    using Z = typename Add::Z;
    const bool is_part = dio_size<Z>() < sizeof(Word);
    const int skipped = is_part ? (int)((uint64_t)sum % sizeof(Word)) : 0;
    const Word own_bits = is_part ? (Word(1) << 8 * dio_size<Z>()) - 1 : ~Word(0);
    Word *word = (Word *)(sum - skipped);
    for (Word seen = *(volatile Word *)word;;) {
        const Word old = seen >> 8 * skipped & own_bits;
        const Word change = old ^ dio_same_bits<Word>(Add::apply(dio_same_bits<Z>(old), term));
        const Word found = change ? atomicCAS(word, seen, seen ^ change << 8 * skipped) : seen;
        if (found == seen)
            return;
        seen = found;
    }
}

// sums[k] is aligned to its size. Shared memory has no floating addition of its own.
template <typename Add, bool IN_SHARED = false>
__device__ inline void dio_accumulate(void *sums, int64_t k, typename Add::Z term)
{
    using Z = typename Add::Z;
    using Long = unsigned long long;
    const int size = dio_size<Z>();
    char *sum = static_cast<char *>(sums) + k * size;
    const bool adds_integers = Add::is_plus() && !dio_is_floating<Z>();
    const bool adds_floats = Add::is_plus() && dio_is_floating<Z>() && !IN_SHARED;
    if (adds_integers && size == 4)
        atomicAdd((unsigned *)sum, dio_same_bits<unsigned>(term));
    else if (adds_integers && size == 8)
        atomicAdd((Long *)sum, dio_same_bits<Long>(term));
    else if (adds_floats && size == 8)
        atomicAdd((double *)sum, dio_same_bits<double>(term));
    else if (adds_floats &&
             fabs(dio_same_bits<float>(term)) > 1e-30f) // it flushes tiny ones to zero
        atomicAdd((float *)sum, dio_same_bits<float>(term));
    else if (size == 8)
        dio_accumulate_by_swapping<Add, Long>(sum, term);
    else
        dio_accumulate_by_swapping<Add, unsigned>(sum, term);
}

#endif
