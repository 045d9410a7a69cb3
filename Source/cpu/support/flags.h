/* A bit for each entry of a batch, and the places that those bits choose.
 *
 * Kernels decide with word-wide logic and then list the set bits, so that no branch depends on a
 * single entry. Bits past the end of a short batch are always clear. */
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

/* The baseline instruction set has no such instruction, and the built-in then calls a function.
 * Where it has one, the compiler recognises this. */
static inline int64_t dio_count_bits(uint64_t word)
{
    return (int64_t)(dio_count_bits_by_byte(word) * 0x0101010101010101 >> 56);
}

/* A word with its lowest `count` bits set; any count will do. */
static inline uint64_t dio_low_bits(int64_t count)
{
    return count >= 64 ? UINT64_MAX : ((uint64_t)1 << dio_max(count, 0)) - 1;
}

static inline dio_flags dio_first_flags(int64_t count)
{
    dio_flags flags;
    for (int w = 0; w < DIO_FLAG_WORDS; w++)
        flags.words[w] = dio_low_bits(count - 64 * w);
    return flags;
}

static inline dio_flags dio_both(dio_flags a, dio_flags b)
{
    for (int w = 0; w < DIO_FLAG_WORDS; w++)
        a.words[w] &= b.words[w];
    return a;
}

static inline dio_flags dio_either(dio_flags a, dio_flags b)
{
    for (int w = 0; w < DIO_FLAG_WORDS; w++)
        a.words[w] |= b.words[w];
    return a;
}

/* Those of a that are not in b. */
static inline dio_flags dio_but(dio_flags a, dio_flags b)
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
} dio_choice;

/* Returns whether there are any. */
bool dio_choose(dio_choice *choice, dio_flags flags);

/* Their places in a batch that lies at `base` onwards. */
static inline dio_places dio_chosen_from(const dio_choice *choice, int64_t base)
{
    return (dio_places){base, choice->leading ? NULL : choice->ranks, false};
}

/* Their places in a batch that lies at `places`. A new list goes in `room`, a batch long. */
dio_places dio_chosen_among(const dio_choice *choice, dio_places places, int64_t *room);

#endif
