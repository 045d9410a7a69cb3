/* Stream compaction: a bit for each slot of a matrix says whether it is kept, and counting the bits
 * before a slot gives its place in the result. */
#ifndef DIO_CPU_ENTRYWISE_KEEP_H
#define DIO_CPU_ENTRYWISE_KEEP_H

#include "cpu/support/flags.h"

/* It points into itself when small, so it is never copied. */
typedef struct {
    int64_t word_count, kept_count;
    uint64_t *bits;
    int64_t *ranks; /* how many bits are set before each word */
    int64_t room[2 * (DIO_FLAG_WORDS + 1)];
} dio_keep;

/* The bits start unset. After a failure it can still be released. */
GrB_Info dio_keep_open(dio_keep *keep, int64_t slot_count);
/* Once all bits are set: counts them. */
void dio_keep_count(dio_keep *keep);
void dio_keep_release(dio_keep *keep);

/* The bits of the batch that starts at `begin`, a multiple of DIO_BATCH. */
static inline dio_flags *dio_keep_batch(const dio_keep *keep, int64_t begin)
{
    return (dio_flags *)(keep->bits + begin / 64);
}

static inline bool dio_is_kept(const dio_keep *keep, uint64_t slot)
{
    return keep->bits[slot / 64] >> slot % 64 & 1;
}

/* How many slots are kept before this one, which may be the one past the last. */
static inline int64_t dio_kept_before(const dio_keep *keep, uint64_t slot)
{
    return keep->ranks[slot / 64] +
           dio_count_bits(keep->bits[slot / 64] & (((uint64_t)1 << slot % 64) - 1));
}

/* Sets T's offsets for rows of slots that start at `offsets`, which may be T's, or if that is null
 * are `width` apart. */
void dio_keep_offsets(const dio_view *T, const dio_keep *keep, const int64_t *offsets,
                      int64_t width);

/* Gives T the kept slots of A, which has been read on the host, in compressed form. T gets their
 * values too, unless it has values already. */
GrB_Info dio_keep_compress(dio_matrix *T, const dio_matrix *A, const dio_keep *keep);
/* The same, but a dense A that keeps many gives a bitmap. */
GrB_Info dio_keep_entries(dio_matrix *T, const dio_matrix *A, const dio_keep *keep);

#endif
