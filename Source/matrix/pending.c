/* The log of single writes. */
#include "matrix/pending.h"

#include "core/memory.h"

#include <string.h>

GrB_Info dio_pending_reserve(dio_pending *log, int64_t more, size_t value_size)
{
    if (log->count + more <= log->capacity)
        return GrB_SUCCESS;
    const int64_t capacity = dio_max(2 * log->count + more, 32);
    DIO_CHECK(dio_resize_array((void *)&log->rows, log->count, capacity, sizeof *log->rows));
    DIO_CHECK(dio_resize_array((void *)&log->columns, log->count, capacity, sizeof *log->columns));
    DIO_CHECK(dio_resize_array((void *)&log->values, log->count, capacity, value_size));
    DIO_CHECK(dio_resize_array((void *)&log->removed, log->count, capacity, sizeof *log->removed));
    log->capacity = capacity;
    return GrB_SUCCESS;
}

void *dio_pending_append(dio_pending *log, int64_t i, int64_t j, bool removed, size_t value_size)
{
    const int64_t record = log->count++;
    log->rows[record] = i;
    log->columns[record] = j;
    log->removed[record] = removed;
    log->removes |= removed;
    char *value = log->values + (size_t)record * value_size;
    return removed ? memset(value, 0, value_size) : value;
}

/* ---- The index ---- */

/* A hash table with chaining, over the first `count` records. Links are record numbers plus one. */
typedef struct {
    uint32_t *heads, *next; /* 2^bits of each, in one block */
    int bits;
    int64_t count;
} chains;

struct dio_log_index {
    chains by_place, by_row;
    int64_t counted, gain; /* what the first `counted` records add to the count of entries */
};

void dio_pending_release(dio_pending *log)
{
    if (!log->rows)
        return;
    dio_free(log->rows);
    dio_free(log->columns);
    dio_free(log->values);
    dio_free(log->removed);
    if (log->index) {
        dio_free(log->index->by_place.heads);
        dio_free(log->index->by_row.heads);
        dio_free(log->index);
    }
    *log = (dio_pending){0};
}

/* A table that has to grow starts again with no records. */
static GrB_Info reserve_chains(chains *table, int64_t count)
{
    if (table->heads && count <= (int64_t)1 << table->bits)
        return GrB_SUCCESS;
    const int bits = dio_bits_below(count + 32);
    uint32_t *block;
    DIO_CHECK(DIO_NEW_ZEROED(block, (int64_t)2 << bits));
    dio_free(table->heads);
    *table = (chains){block, block + ((int64_t)1 << bits), bits, 0};
    return GrB_SUCCESS;
}

static uint32_t *head_of(const chains *table, int64_t i, int64_t j)
{
    const uint64_t golden = 0x9e3779b97f4a7c15u, hash = (uint64_t)i * golden;
    return &table->heads[((hash ^ hash >> 29) + (uint64_t)j) * golden >> (64 - table->bits)];
}

static void link_next(chains *table, uint32_t *head)
{
    table->next[table->count] = *head;
    *head = (uint32_t)++table->count;
}

int64_t dio_pending_unindexed(const dio_pending *log)
{
    return log->count - (log->index ? log->index->by_place.count : 0);
}

int64_t dio_pending_find(const dio_pending *log, int64_t i, int64_t j)
{
    const chains *table = &log->index->by_place;
    int64_t record = (int64_t)*head_of(table, i, j) - 1;
    while (record >= 0 && (log->rows[record] != i || log->columns[record] != j))
        record = (int64_t)table->next[record] - 1;
    return record;
}

GrB_Info dio_pending_index(dio_pending *log, size_t value_size)
{
    if (!log->index)
        DIO_CHECK(DIO_NEW_ZEROED(log->index, 1));
    dio_log_index *index = log->index;
    chains *table = &index->by_place;
    DIO_CHECK(reserve_chains(table, log->count));
    for (int64_t record = table->count; record < log->count; record++) {
        const int64_t i = log->rows[record], j = log->columns[record];
        int64_t kept = dio_pending_find(log, i, j);
        if (kept < 0) {
            kept = table->count;
            link_next(table, head_of(table, i, j));
        } else if (kept < index->counted) {
            index->gain += log->removed[kept] - log->removed[record];
        }
        if (kept == record)
            continue;
        log->rows[kept] = i;
        log->columns[kept] = j;
        log->removed[kept] = log->removed[record];
        dio_copy_value(log->values + kept * value_size, log->values + record * value_size,
                       value_size);
    }
    if (log->count != table->count) /* other readers test it without the lock */
        log->count = table->count;
    return GrB_SUCCESS;
}

int64_t dio_pending_gain(dio_pending *log, const dio_view *A)
{
    dio_log_index *index = log->index;
    for (int64_t *r = &index->counted; *r < log->count; ++*r) {
        const bool stored = log->shadows && dio_find(A, log->rows[*r], log->columns[*r]) >= 0;
        index->gain += !log->removed[*r] - stored;
    }
    return index->gain;
}

/* ---- Copying a part ---- */

static GrB_Info copy_record(dio_pending *part, const dio_pending *log, int64_t record, size_t size)
{
    if (record < 0)
        return GrB_SUCCESS;
    DIO_CHECK(dio_pending_reserve(part, 1, size));
    dio_copy_value(dio_pending_append(part, log->rows[record], log->columns[record],
                                      log->removed[record], size),
                   log->values + record * size, size);
    part->shadows = log->shadows;
    return GrB_SUCCESS;
}

GrB_Info dio_pending_copy_places(dio_pending *part, const dio_pending *log, size_t value_size,
                                 const dio_view *places, bool transposed)
{
    for (int64_t k = 0; k < places->stored_rows; k++) {
        for (int64_t p = places->offsets[k]; p < places->offsets[k + 1]; p++) {
            const int64_t at[] = {dio_row_name(places, k), dio_column_at(places, p)};
            const int64_t record = dio_pending_find(log, at[transposed], at[!transposed]);
            DIO_CHECK(copy_record(part, log, record, value_size));
        }
    }
    return GrB_SUCCESS;
}

static GrB_Info copy_rows(dio_pending *part, dio_pending *log, size_t size, const dio_list *rows)
{
    chains *table = &log->index->by_row;
    DIO_CHECK(reserve_chains(table, log->count));
    while (table->count < log->count)
        link_next(table, head_of(table, log->rows[table->count], 0));
    for (int64_t k = 0; k < rows->count; k++) {
        const int64_t i = dio_list_item(rows, k);
        for (int64_t link = *head_of(table, i, 0); link; link = table->next[link - 1])
            DIO_CHECK(copy_record(part, log, log->rows[link - 1] == i ? link - 1 : -1, size));
    }
    return GrB_SUCCESS;
}

/* Whether an item of a rising list is `index`. */
static bool lists(const dio_list *list, int64_t index)
{
    if (!list->items)
        return index >= list->start && index <= dio_list_item(list, list->count - 1);
    const void *items = dio_buffer_data(list->items, DIO_HOST);
    const int64_t k = dio_lower_bound(items, list->wide, 0, list->count, index);
    return k < list->count && dio_list_item(list, k) == index;
}

GrB_Info dio_pending_copy_region(dio_pending *part, dio_pending *log, const dio_matrix *A,
                                 const dio_list *rows, const dio_list *columns)
{
    enum { FEW_COLUMNS = 4 };
    const size_t size = A->type->size;
    const int64_t chain = FEW_COLUMNS + log->count / A->row_count;
    if (dio_saturated_product(rows->count, dio_min(columns->count, chain)) >
        FEW_COLUMNS * log->count) {
        log->regret += (float)log->count;
        for (int64_t r = 0; r < log->count; r++)
            if (lists(columns, log->columns[r]) && lists(rows, log->rows[r]))
                DIO_CHECK(copy_record(part, log, r, size));
        return GrB_SUCCESS;
    }
    if (columns->count > chain)
        return copy_rows(part, log, size, rows);
    for (int64_t k = 0; k < rows->count * columns->count; k++) {
        const int64_t i = dio_list_item(rows, k / columns->count);
        const int64_t j = dio_list_item(columns, k % columns->count);
        DIO_CHECK(copy_record(part, log, dio_pending_find(log, i, j), size));
    }
    return GrB_SUCCESS;
}

static bool is_logged(const dio_pending *log, int64_t i, int64_t j)
{
    for (int64_t r = 0; r < log->count; r++)
        if (log->rows[r] == i && log->columns[r] == j)
            return true;
    return false;
}

GrB_Info dio_pending_absorb(dio_pending *log, const dio_view *A)
{
    const size_t size = A->type->size;
    dio_pending all = {0};
    DIO_INVARIANT(A->entry_count + log->count > 0);
    const GrB_Info info = dio_pending_reserve(&all, A->entry_count + log->count, size);
    for (int64_t k = 0; k < A->stored_rows && info == GrB_SUCCESS; k++) {
        for (int64_t p = A->offsets[k]; p < A->offsets[k + 1]; p++) {
            const int64_t i = dio_row_name(A, k), j = dio_column_at(A, p);
            if (!is_logged(log, i, j))
                dio_copy_value(dio_pending_append(&all, i, j, false, size), dio_value_at(A, p),
                               size);
        }
    }
    for (int64_t r = 0; r < log->count && info == GrB_SUCCESS; r++)
        if (!log->removed[r])
            dio_copy_value(dio_pending_append(&all, log->rows[r], log->columns[r], false, size),
                           log->values + r * size, size);
    dio_pending_release(log);
    *log = all;
    return info;
}
