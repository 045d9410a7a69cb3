/* The log of single writes. */
#include "matrix/pending.h"

#include "core/memory.h"

#include <string.h>

static GrB_Info grow(void *array, int64_t count, int64_t capacity, size_t size)
{
    void *block;
    memcpy(&block, array, sizeof block);
    DIO_CHECK(dio_allocated(block = dio_realloc(block, count, capacity, size)));
    memcpy(array, &block, sizeof block);
    return GrB_SUCCESS;
}

GrB_Info dio_pending_reserve(dio_pending *log, int64_t more, size_t value_size)
{
    if (log->count + more <= log->capacity)
        return GrB_SUCCESS;
    const int64_t capacity = dio_max(2 * log->count + more, 32);
    DIO_CHECK(grow(&log->rows, log->count, capacity, sizeof *log->rows));
    DIO_CHECK(grow(&log->columns, log->count, capacity, sizeof *log->columns));
    DIO_CHECK(grow(&log->values, log->count, capacity, value_size));
    DIO_CHECK(grow(&log->removed, log->count, capacity, sizeof *log->removed));
    log->capacity = capacity;
    return GrB_SUCCESS;
}

void *dio_pending_append(dio_pending *log, int64_t i, int64_t j, bool removed, size_t value_size)
{
    const int64_t record = log->count++;
    log->rows[record] = i;
    log->columns[record] = j;
    log->removed[record] = removed;
    log->removal_count += removed;
    char *value = log->values + (size_t)record * value_size;
    return removed ? memset(value, 0, value_size) : value;
}

GrB_Info dio_pending_index(dio_pending *log, int64_t more)
{
    if (2 * (log->count + more) <= log->table_size)
        return GrB_SUCCESS;
    const int64_t size = (int64_t)4 << dio_bits_below(log->count + more);
    int64_t *table;
    DIO_CHECK(DIO_NEW_ZEROED(table, size));
    dio_free(log->table);
    log->table = table;
    log->table_size = size;
    log->indexed = 0;
    return GrB_SUCCESS;
}

/* The slot that holds (i, j), or the free one where it belongs. */
static int64_t *slot_of(const dio_pending *log, int64_t i, int64_t j)
{
    const uint64_t golden = 0x9e3779b97f4a7c15u;
    uint64_t hash = (uint64_t)i * golden;
    hash = ((hash ^ hash >> 29) + (uint64_t)j) * golden;
    int64_t slot = (int64_t)(hash >> (64 - dio_bits_below(log->table_size)));
    for (;; slot = (slot + 1) & (log->table_size - 1)) {
        const int64_t record = log->table[slot] - 1;
        if (record < 0 || (log->rows[record] == i && log->columns[record] == j))
            return &log->table[slot];
    }
}

int64_t dio_pending_find(dio_pending *log, int64_t i, int64_t j)
{
    if (log->count == 0)
        return -1;
    for (; log->indexed < log->count; log->indexed++)
        *slot_of(log, log->rows[log->indexed], log->columns[log->indexed]) = log->indexed + 1;
    return *slot_of(log, i, j) - 1;
}

void dio_pending_release(dio_pending *log)
{
    dio_free(log->rows);
    dio_free(log->columns);
    dio_free(log->values);
    dio_free(log->removed);
    dio_free(log->table);
    *log = (dio_pending){0};
}
