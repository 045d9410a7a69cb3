/* The vertex ids of a file as keys of 32 bits. A small number is its own key. Any other id, a large
 * number too, is kept as text in a hash table, and numbered in the order of its first mention. */
#ifndef DIO_IO_IDS_H
#define DIO_IO_IDS_H

#include "core/error.h"
#include "io/span.h"

typedef uint32_t dio_key;

/* Added to the number of an id that is kept as text. */
#define DIO_TEXT_KEY ((dio_key)1 << 31)

typedef struct {
    uint32_t number, length;
    char text[]; /* ended by a null, and padded to a multiple of 8 bytes */
} dio_id;

/* Starts zeroed. */
typedef struct {
    int64_t count;
    char *pool; /* each dio_id in turn */
    int64_t pool_size, pool_capacity;
    uint64_t *slots; /* a hash above a place in the pool, or 0 */
    int slot_bits;
} dio_ids;

/* An id in the text being parsed, and the place for its key. */
typedef struct {
    const char *text;
    dio_key *key;
    uint32_t length;
    char quote; /* if not 0, the text still has this doubled, and its newlines hidden */
} dio_mention;

/* Fills in the keys of the ids that are known, and keeps only the other mentions. Returns how many
 * those are. Threads may do this at once. */
int64_t dio_ids_find(const dio_ids *ids, dio_mention *mentions, int64_t count);
/* Fills in all keys, adding ids as needed. A text that is still quoted is changed in place. */
GrB_Info dio_ids_add(dio_ids *ids, dio_mention *mentions, int64_t count);
void dio_ids_release(dio_ids *ids);

static inline int64_t dio_id_size(int64_t length)
{
    return (int64_t)sizeof(dio_id) + (length + 8) / 8 * 8;
}

/* The id after this one, or the first if that is null. */
static inline const dio_id *dio_next_id(const dio_ids *ids, const dio_id *id)
{
    return (const dio_id *)(id ? (const char *)id + dio_id_size(id->length) : ids->pool);
}

static inline dio_span dio_id_text(const dio_id *id)
{
    return (dio_span){id->text, id->text + id->length};
}

#endif
