// Adding to a sum of 1, 2, 4 or 8 bytes that other threads add to as well.
#ifndef DIO_ACCUMULATE_CUH
#define DIO_ACCUMULATE_CUH

template <bool WIDE>
struct dio_word_of {
    using Word = unsigned;
};
template <>
struct dio_word_of<true> {
    using Word = unsigned long long;
};

// The narrowest type that holds a T and has atomic operations.
template <typename T>
using dio_word = typename dio_word_of<(sizeof(T) > 4)>::Word;

// What leaves the first term exactly as it is, which the identity does not do to -0 or to a NaN.
template <typename Add>
__device__ inline typename Add::Z dio_neutral()
{
    using Z = typename Add::Z;
    if constexpr (dio_is_float<Z> && (Add::is_plus || Add::is_min || Add::is_max))
        return Add::is_plus ? Z(-0.0) : Z(NAN);
    else
        return Add::identity();
}

// *sum is aligned to its size. Shared memory has no floating addition of its own.
template <typename Add, bool IN_SHARED = false>
__device__ inline void dio_accumulate(typename Add::Z *sum, typename Add::Z term)
{
    using Z = typename Add::Z;
    using Word = dio_word<Z>;
    if constexpr (Add::is_plus && dio_is_float<Z> && !IN_SHARED) {
        // The hardware's addition of floats flushes tiny numbers to zero.
        if (sizeof(Z) == 8 || fabs(term) > 1e-30f) {
            atomicAdd(sum, term);
            return;
        }
    } else if constexpr (Add::is_plus && !dio_is_float<Z> && sizeof(Z) == sizeof(Word)) {
        atomicAdd((Word *)sum, (Word)term);
        return;
    }
    const int skipped = sizeof(Z) < sizeof(Word) ? (int)((uint64_t)sum % sizeof(Word)) : 0;
    Word *word = (Word *)((char *)sum - skipped);
    for (Word seen = *(volatile Word *)word;;) {
        const Z old = dio_same_bits<Z>(seen >> 8 * skipped);
        const Word change = dio_same_bits<Word>(old) ^ dio_same_bits<Word>(Add::apply(old, term));
        const Word found = change ? atomicCAS(word, seen, seen ^ change << 8 * skipped) : seen;
        if (found == seen)
            return;
        seen = found;
    }
}

#endif
