/* Sorting the columns that an accumulator has gathered, with no branch on their order. */
#include "cpu/products/semiring/sort_columns.h"

#include "cpu/support/quad.h"

#include <string.h>

enum { MOST_RANKED = 64, MOST_DIGIT_BITS = 11 };

/* An index belongs after as many others as are less than it. Eight are placed at a time. */
static void rank_narrow(const int32_t *columns, int32_t *sorted, int count)
{
    for (int first = 0; first < count; first += 8) {
        const dio_quad low = dio_quad_at(columns + first), high = dio_quad_at(columns + first + 4);
        dio_quad ranks[2] = {{0}};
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

/* Least significant digit first. A digit has about as many values as there are indices. */
DIO_INLINE void *radix_sort(void *from, void *to, bool wide, int64_t count, int bits)
{
    const int most_bits = (int)dio_min(dio_bits_below(count), MOST_DIGIT_BITS);
    int passes = 1;
    while (passes * most_bits < bits)
        passes++;
    const int digit_bits = (int)dio_divide_up(bits, passes), last_digit = (1 << digit_bits) - 1;
    int64_t starts[1 << MOST_DIGIT_BITS];
    for (int shift = 0; shift < bits; shift += digit_bits) {
        memset(starts, 0, sizeof *starts << digit_bits);
        for (int64_t t = 0; t < count; t++)
            starts[dio_index_load(from, wide, t) >> shift & last_digit]++;
        int64_t start = 0;
        for (int digit = 0; digit <= last_digit; digit++) {
            const int64_t share = starts[digit];
            starts[digit] = start;
            start += share;
        }
        for (int64_t t = 0; t < count; t++) {
            const int64_t column = dio_index_load(from, wide, t);
            dio_index_store(to, wide, starts[column >> shift & last_digit]++, column);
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
