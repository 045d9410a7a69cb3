/* The table of ids, with linear probing. A look-up misses the cache twice, at the slot and at the
 * text, so mentions go in batches whose misses overlap. */
#include "io/ids.h"

#include "core/memory.h"
#include "io/input.h"

enum { BATCH = 32, FIRST_SLOT_BITS = 8 };

static uint64_t *first_slot(const dio_ids *ids, uint32_t hash)
{
    return &ids->slots[(uint32_t)(hash * 0x9e3779b1U) >> (32 - ids->slot_bits)];
}

static uint64_t *next_slot(const dio_ids *ids, const uint64_t *slot)
{
    return &ids->slots[(slot + 1 - ids->slots) & (((int64_t)1 << ids->slot_bits) - 1)];
}

/* The low half of a slot counts units of 8 bytes, from 1. */
static const dio_id *id_in(const dio_ids *ids, uint64_t slot)
{
    return (const dio_id *)(ids->pool + 8 * ((slot & UINT32_MAX) - 1));
}

static void hash_batch(uint32_t *hashes, const dio_ids *ids, const dio_mention *batch, int count)
{
    for (int k = 0; k < count; k++) {
        hashes[k] = crc32(0, (const Bytef *)batch[k].text, batch[k].length);
        __builtin_prefetch(first_slot(ids, hashes[k]));
    }
    for (int k = 0; k < count; k++) {
        const uint64_t *slot = first_slot(ids, hashes[k]);
        while (*slot && *slot >> 32 != hashes[k])
            slot = next_slot(ids, slot);
        if (!*slot)
            continue;
        __builtin_prefetch(id_in(ids, *slot));
        __builtin_prefetch(id_in(ids, *slot)->text + batch[k].length);
    }
}

/* The id's slot, or the empty one where it belongs. */
static uint64_t *find_slot(const dio_ids *ids, const dio_mention *mention, uint32_t hash)
{
    uint64_t *slot = first_slot(ids, hash);
    for (; *slot; slot = next_slot(ids, slot)) {
        const dio_id *id = id_in(ids, *slot);
        if (*slot >> 32 == hash && id->length == mention->length &&
            memcmp(id->text, mention->text, id->length) == 0)
            break;
    }
    return slot;
}

int64_t dio_ids_find(const dio_ids *ids, dio_mention *mentions, int64_t count)
{
    int64_t unknown = 0;
    if (ids->count == 0)
        return count;
    for (dio_mention *batch = mentions; batch < mentions + count; batch += BATCH) {
        const int length = (int)dio_min(BATCH, mentions + count - batch);
        uint32_t hashes[BATCH];
        hash_batch(hashes, ids, batch, length);
        for (int k = 0; k < length; k++) {
            const uint64_t slot = batch[k].quote ? 0 : *find_slot(ids, &batch[k], hashes[k]);
            if (slot)
                *batch[k].key = DIO_TEXT_KEY + id_in(ids, slot)->number;
            else
                mentions[unknown++] = batch[k];
        }
    }
    return unknown;
}

/* Keeps the table at most half full after another batch. */
static GrB_Info reserve_slots(dio_ids *ids)
{
    const int64_t old_count = ids->slots ? (int64_t)1 << ids->slot_bits : 0;
    if (2 * (ids->count + BATCH) <= old_count)
        return GrB_SUCCESS;
    dio_ids grown = {.slot_bits = ids->slots ? ids->slot_bits + 1 : FIRST_SLOT_BITS};
    DIO_CHECK(DIO_NEW_ZEROED(grown.slots, (int64_t)1 << grown.slot_bits));
    for (int64_t k = 0; k < old_count; k++) {
        uint64_t *slot = first_slot(&grown, ids->slots[k] >> 32);
        while (ids->slots[k] && *slot)
            slot = next_slot(&grown, slot);
        *slot |= ids->slots[k];
    }
    dio_free(ids->slots);
    ids->slots = grown.slots;
    ids->slot_bits = grown.slot_bits;
    return GrB_SUCCESS;
}

static GrB_Info store(dio_ids *ids, uint64_t *slot, const dio_mention *mention, uint32_t hash)
{
    const int64_t size = ids->pool_size + dio_id_size(mention->length);
    if (ids->count == INT32_MAX / 2 || size / 8 >= UINT32_MAX)
        return DIO_FAIL(GrB_OUT_OF_MEMORY,
                        "a file may have 2^30 large or text ids, of 32 GiB in all");
    if (size > ids->pool_capacity) {
        DIO_CHECK(dio_resize_array((void *)&ids->pool, ids->pool_size, 2 * size, 1));
        ids->pool_capacity = 2 * size;
    }
    dio_id *id = (dio_id *)(ids->pool + ids->pool_size);
    id->number = ids->count++;
    id->length = mention->length;
    *(char *)mempcpy(id->text, mention->text, id->length) = '\0';
    *slot = (uint64_t)hash << 32 | (ids->pool_size / 8 + 1);
    ids->pool_size = size;
    return GrB_SUCCESS;
}

static void unquote(dio_mention *mention)
{
    char *const text = (char *)mention->text, *next = text;
    for (const char *c = text; c < text + mention->length; c += 1 + (*c == mention->quote))
        *next++ = *c == DIO_QUOTED_NEWLINE ? '\n' : *c;
    mention->length = next - text;
}

GrB_Info dio_ids_add(dio_ids *ids, dio_mention *mentions, int64_t count)
{
    for (dio_mention *batch = mentions; batch < mentions + count; batch += BATCH) {
        const int length = (int)dio_min(BATCH, mentions + count - batch);
        uint32_t hashes[BATCH];
        DIO_CHECK(reserve_slots(ids));
        for (int k = 0; k < length; k++)
            if (batch[k].quote)
                unquote(&batch[k]);
        hash_batch(hashes, ids, batch, length);
        for (int k = 0; k < length; k++) {
            uint64_t *slot = find_slot(ids, &batch[k], hashes[k]);
            if (!*slot)
                DIO_CHECK(store(ids, slot, &batch[k], hashes[k]));
            *batch[k].key = DIO_TEXT_KEY + id_in(ids, *slot)->number;
        }
    }
    return GrB_SUCCESS;
}

void dio_ids_release(dio_ids *ids)
{
    dio_free(ids->pool);
    dio_free(ids->slots);
    *ids = (dio_ids){0};
}
