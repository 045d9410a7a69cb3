/* Sorting the columns that an accumulator has gathered, with no branch on their order. */
#include "cpu/products/semiring/sort_columns.h"

#include "cpu/support/simd.h"

#include <string.h>

enum { MOST_RANKED = 64, MOST_DIGIT_BITS = 11 };

/* A rank sort: the place of an index is the number of smaller ones. Eight are placed at a time. */
static void rank_narrow(const int32_t *columns, int32_t *sorted, int count)
{
    for (int first = 0; first < count; first += 8) {
        const dio_int32x4 low = dio_load_four(columns + first),
                          high = dio_load_four(columns + first + 4);
        dio_int32x4 ranks[2] = {{0}};
        for (int other = 0; other < count; other++) {
            ranks[0] -= low > columns[other];
            ranks[1] -= high > columns[other];
        }
        for (int t = 0; t < dio_min(8, count - first); t++)
            sorted[((const int32_t *)ranks)[t]] = columns[first + t];
    }
}

static void rank_wide(const int64_t *columns, int64_t *sorted, int count)
{
    for (int t = 0; t < count; t++) {
        int rank = 0;
        for (int other = 0; other < count; other++)
            rank += columns[other] < columns[t];
        sorted[rank] = columns[t];
    }
}

/* counts[digit]++ */
DIO_INLINE int64_t advance(void *counts, bool wide, int64_t digit)
{
    return wide ? ((int64_t *)counts)[digit]++ : ((int32_t *)counts)[digit]++;
}

/* Least significant digit first. A digit has about as many values as there are indices. */
DIO_INLINE void *radix_sort(void *from, void *to, bool wide, int64_t count, int bits)
{
    /* The counts have the width of the indices, so wide ones leave room for half as many. */
    union {
        int32_t narrow[1 << MOST_DIGIT_BITS];
        int64_t wide[1 << (MOST_DIGIT_BITS - 1)];
    } starts;
    const int most_bits = (int)dio_min(dio_bits_below(count), MOST_DIGIT_BITS - wide);
    int passes = 1;
    while (passes * most_bits < bits)
        passes++;
    const int digit_bits = (int)dio_divide_up(bits, passes), last_digit = (1 << digit_bits) - 1;
    for (int shift = 0; shift < bits; shift += digit_bits) {
        memset(&starts, 0, (size_t)(wide ? 8 : 4) << digit_bits);
        for (int64_t t = 0; t < count; t++)
            advance(&starts, wide, dio_index_load(from, wide, t) >> shift & last_digit);
        for (int64_t digit = 0, start = 0; digit <= last_digit; digit++) {
            const int64_t share = dio_index_load(&starts, wide, digit);
            dio_index_store(&starts, wide, digit, start);
            start += share;
        }
        for (int64_t t = 0; t < count; t++) {
            const int64_t column = dio_index_load(from, wide, t);
            dio_index_store(to, wide, advance(&starts, wide, column >> shift & last_digit), column);
        }
        void *const sorted = to;
        to = from;
        from = sorted;
    }
    return from;
}

void *dio_sort_columns(void *columns, void *spare, bool wide, int64_t count, int64_t limit)
{
    if (count > MOST_RANKED)
        return wide ? radix_sort(columns, spare, true, count, dio_bits_below(limit))
                    : radix_sort(columns, spare, false, count, dio_bits_below(limit));
    if (wide)
        rank_wide(columns, spare, (int)count);
    else
        rank_narrow(columns, spare, (int)count);
    return spare;
}
