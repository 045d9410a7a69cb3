/* A bit for each entry of a batch, and the selection vector that lists the set bits. */
#include "cpu/support/flags.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "bytes are packed by multiplication");

_Static_assert(DIO_BATCH <= 256, "a rank fits in a byte");

static const uint64_t LOWEST_BITS = 0x0101010101010101;

/* Of the 64 bytes from `first` on, those below `count`. */
DIO_INLINE uint64_t pack_word(const uint8_t *bytes, int64_t first, int64_t count)
{
    uint64_t word = 0;
    if (first + 64 > count) {
        for (int64_t last = count - 1; last >= first; last--)
            word = 2 * word + (bytes[last] & 1);
        return word;
    }
    bytes += first;
#ifdef __SSE2__
    for (int k = 0; k < 64; k += 16) {
        const __m128i sixteen = _mm_loadu_si128((const __m128i_u *)(bytes + k));
        word |= (uint64_t)_mm_movemask_epi8(_mm_slli_epi64(sixteen, 7)) << k;
    }
#else
    for (int k = 0; k < 64; k += 8) {
        uint64_t eight;
        memcpy(&eight, bytes + k, 8);
        word |= ((eight & LOWEST_BITS) * 0x0102040810204080 >> 56) << k;
    }
#endif
    return word;
}

dio_flags dio_flags_of(const uint8_t *bytes, dio_places places, int64_t count)
{
    if (!bytes)
        return dio_first_flags(count);

    uint8_t gathered[DIO_BATCH];
    if (places.list)
        dio_move(gathered, dio_run_from(0), bytes, places, count, 1);
    bytes = places.list ? gathered : bytes + places.base;
    return dio_flags_from(pack_word(bytes, 0, count), pack_word(bytes, 64, count),
                          pack_word(bytes, 128, count), pack_word(bytes, 192, count));
}

void dio_flags_store(uint8_t *bytes, dio_flags flags, int64_t count)
{
    const uint8_t *packed = (const uint8_t *)flags.words;
    int64_t k = 0;
    for (; k + 8 <= count; k += 8) {
        /* Byte b of `spread` keeps bit b, and adding 0x7f carries that to the top of the byte. */
        const uint64_t spread = packed[k / 8] * LOWEST_BITS & 0x8040201008040201;
        const uint64_t eight = (spread + 0x7f * LOWEST_BITS) >> 7 & LOWEST_BITS;
        memcpy(bytes + k, &eight, 8);
    }
    for (; k < count; k++)
        bytes[k] = packed[k / 8] >> k % 8 & 1;
}

/* For each byte, the numbers of its set bits, a byte each. */
#define BIT(byte, k) \
    ((uint64_t)((byte) >> (k)&1) * (k) << 8 * __builtin_popcount((byte) & ((1 << (k)) - 1)))
#define RANKS(b) (BIT(b, 1) | BIT(b, 2) | BIT(b, 3) | BIT(b, 4) | BIT(b, 5) | BIT(b, 6) | BIT(b, 7))
#define RANKS_4(b) RANKS(b), RANKS((b) + 1), RANKS((b) + 2), RANKS((b) + 3)
#define RANKS_16(b) RANKS_4(b), RANKS_4((b) + 4), RANKS_4((b) + 8), RANKS_4((b) + 12)
#define RANKS_64(b) RANKS_16(b), RANKS_16((b) + 16), RANKS_16((b) + 32), RANKS_16((b) + 48)
static const uint64_t byte_ranks[] = {RANKS_64(0), RANKS_64(64), RANKS_64(128), RANKS_64(192)};

/* Lists eight ranks for each byte, of which the next byte overwrites those too many. */
static void list_by_bytes(dio_selection *selection, dio_flags flags)
{
    uint8_t ranks[DIO_BATCH + 8], *next = ranks;
    uint64_t first = 0;
    for (int w = 0; w < DIO_FLAG_WORDS; w++) {
        uint64_t word = flags.words[w], counts = dio_count_bits_by_byte(word);
        for (int byte = 0; byte < 8; byte++, word >>= 8, counts >>= 8, first += 8 * LOWEST_BITS) {
            const uint64_t eight = byte_ranks[word & 0xff] + first;
            memcpy(next, &eight, 8);
            next += counts & 0xff;
        }
    }
    for (int64_t k = 0; k < selection->count; k++)
        selection->ranks[k] = ranks[k];
}

bool dio_select_flagged(dio_selection *selection, dio_flags flags)
{
    selection->count = dio_count_flags(flags);
    const dio_flags leading = dio_first_flags(selection->count);
    selection->leading = memcmp(&flags, &leading, sizeof flags) == 0;
    if (selection->leading)
        return selection->count > 0;
    if (selection->count > DIO_BATCH / 8) {
        list_by_bytes(selection, flags);
        return true;
    }
    int32_t *rank = selection->ranks;
    for (int w = 0; w < DIO_FLAG_WORDS; w++)
        for (uint64_t word = flags.words[w]; word; word &= word - 1)
            *rank++ = 64 * w + __builtin_ctzll(word);
    return true;
}

dio_places dio_selected_among(const dio_selection *selection, dio_places places, int64_t *room)
{
    if (selection->leading)
        return places;
    if (!places.list)
        return dio_selected_from(selection, places.base);
    dio_move(room, dio_run_from(0), places.list, dio_selected_from(selection, 0), selection->count,
             places.wide ? 8 : 4);
    places.list = room;
    return places;
}
