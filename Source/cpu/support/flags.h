/* A bit for each entry of a batch, and the *selection vector* that lists the set bits.
 *
 * Kernels combine these bits 64 at a time and then list the set ones, so that no branch depends on
 * a single entry. Bits past the end of a short batch are always clear. */
#ifndef DIO_CPU_SUPPORT_FLAGS_H
#define DIO_CPU_SUPPORT_FLAGS_H

#include "cpu/support/move.h"

enum { DIO_FLAG_WORDS = DIO_BATCH / 64 };

typedef struct {
    uint64_t words[DIO_FLAG_WORDS];
} dio_flags;

static inline uint64_t dio_count_bits_by_byte(uint64_t word)
{
    word -= word >> 1 & 0x5555555555555555;
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    return (word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f;
}

/* Population count. Baseline x86-64 has no instruction for it, and __builtin_popcountll would call
 * a function there. For a target that has one, the compiler recognises this code and uses it. */
static inline int64_t dio_count_bits(uint64_t word)
{
    return (int64_t)(dio_count_bits_by_byte(word) * 0x0101010101010101 >> 56);
}

/* A word with its lowest `count` bits set; any count will do. */
static inline uint64_t dio_low_bits(int64_t count)
{
    return count >= 64 ? UINT64_MAX : ((uint64_t)1 << dio_max(count, 0)) - 1;
}

/* Flags are copied two words at a time, and such a load stalls if the words were stored singly. */
static inline dio_flags dio_flags_from(uint64_t a, uint64_t b, uint64_t c, uint64_t d)
{
    typedef uint64_t pair __attribute__((vector_size(16)));
    const union {
        pair pairs[2];
        dio_flags flags;
    } both = {{{a, b}, {c, d}}};
    _Static_assert(sizeof both.pairs == sizeof both.flags, "a batch has four words");
    return both.flags;
}

static inline dio_flags dio_first_flags(int64_t count)
{
    if (count >= DIO_BATCH)
        return dio_flags_from(UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX);
    return dio_flags_from(dio_low_bits(count), dio_low_bits(count - 64), dio_low_bits(count - 128),
                          dio_low_bits(count - 192));
}

static inline dio_flags dio_flags_and(dio_flags a, dio_flags b)
{
    for (int w = 0; w < DIO_FLAG_WORDS; w++)
        a.words[w] &= b.words[w];
    return a;
}

static inline dio_flags dio_flags_or(dio_flags a, dio_flags b)
{
    for (int w = 0; w < DIO_FLAG_WORDS; w++)
        a.words[w] |= b.words[w];
    return a;
}

/* Those of a that are not in b. */
static inline dio_flags dio_flags_and_not(dio_flags a, dio_flags b)
{
    for (int w = 0; w < DIO_FLAG_WORDS; w++)
        a.words[w] &= ~b.words[w];
    return a;
}

static inline int64_t dio_count_flags(dio_flags flags)
{
    int64_t count = 0;
    for (int w = 0; w < DIO_FLAG_WORDS; w++)
        count += dio_count_bits(flags.words[w]);
    return count;
}

/* The lowest bit of the byte at each place. Null stands for ones, as in a full matrix's view. */
dio_flags dio_flags_of(const uint8_t *bytes, dio_places places, int64_t count);
/* Writes a byte, 0 or 1, for each flag. */
void dio_flags_store(uint8_t *bytes, dio_flags flags, int64_t count);

/* The entries of a batch whose flags are set. */
typedef struct {
    int64_t count;
    bool leading; /* they are the batch's first `count`, and `ranks` is unset */
    int32_t ranks[DIO_BATCH];
} dio_selection;

/* Returns whether there are any. */
bool dio_select_flagged(dio_selection *selection, dio_flags flags);

/* Their places in a batch that lies at `base` onwards. */
static inline dio_places dio_selected_from(const dio_selection *selection, int64_t base)
{
    return (dio_places){base, selection->leading ? NULL : selection->ranks, false};
}

/* Their places in a batch that lies at `places`. A new list goes in `room`, a batch long. */
dio_places dio_selected_among(const dio_selection *selection, dio_places places, int64_t *room);

#endif
