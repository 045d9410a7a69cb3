/* The inverse of a list: at which of its positions a number stands. */
#include "cpu/layout/inverse.h"

#include "core/memory.h"
#include "cpu/support/radix.h"

/* The table of bits is made only if there is a look-up for every this many of its bits. Making a
 * word of it costs about as much as it saves in one look-up. */
enum { BITS_PER_LOOK_UP = 64 };

typedef struct {
    int64_t low, high;
    bool falls, repeats;
} item_summary;

typedef struct {
    dio_inverse *inverse;
    item_summary *found; /* for each task */
    dio_sort_record *records;
} inverse_job;

static void scan_items(void *context, dio_task task)
{
    const inverse_job *job = context;
    const void *items = job->inverse->items;
    const bool wide = job->inverse->wide;
    item_summary found = {.low = INT64_MAX};
    int64_t previous = task.begin > 0 ? dio_index_load(items, wide, task.begin - 1) : -1;
    for (int64_t k = task.begin; k < task.end; k++) {
        const int64_t item = dio_index_load(items, wide, k);
        found.low = dio_min(found.low, item);
        found.high = dio_max(found.high, item);
        found.falls |= item < previous;
        found.repeats |= item == previous;
        previous = item;
    }
    job->found[task.number] = found;
}

/* It compares only neighbouring items, so `repeats` is right only once they are sorted. */
static item_summary scan(dio_inverse *inverse)
{
    item_summary found[DIO_MAX_TASKS], all = {.low = INT64_MAX};
    const dio_tasks tasks = dio_tasks_for(inverse->count, (double)inverse->count);
    dio_run_tasks(tasks, scan_items, &(inverse_job){.inverse = inverse, .found = found});
    for (int t = 0; t < tasks.count; t++)
        all = (item_summary){dio_min(all.low, found[t].low), dio_max(all.high, found[t].high),
                             all.falls || found[t].falls, all.repeats || found[t].repeats};
    return all;
}

void dio_inverse_scan(dio_inverse *inverse, const dio_list *list)
{
    const int64_t first = dio_list_item(list, 0), last = dio_list_item(list, list->count - 1);
    item_summary found = {dio_min(first, last), dio_max(first, last), last < first, false};
    inverse->count = list->count;
    inverse->items = dio_buffer_data(list->items, DIO_HOST);
    inverse->wide = list->wide;
    if (!list->items)
        inverse->stride = dio_max(dio_max(list->step, -list->step), 1);
    else if (!list->rising)
        found = scan(inverse);
    inverse->low = found.low;
    inverse->high = found.high;
    inverse->ordered = !found.falls;
    inverse->repeats = found.repeats;
}

static void make_records(void *context, dio_task task)
{
    const inverse_job *job = context;
    for (int64_t k = task.begin; k < task.end; k++)
        job->records[k] = (dio_sort_record){(uint64_t)dio_slot_item(job->inverse, k), k};
}

static void split_records(void *context, dio_task task)
{
    const inverse_job *job = context;
    for (int64_t slot = task.begin; slot < task.end; slot++) {
        job->inverse->sorted[slot] = (int64_t)job->records[slot].key;
        job->inverse->positions[slot] = job->records[slot].item;
    }
}

static GrB_Info sort_items(dio_inverse *inverse)
{
    GrB_Info info = GrB_SUCCESS;
    const int64_t count = inverse->count;
    inverse_job job = {.inverse = inverse};

    DIO_TRY(DIO_NEW(job.records, count));
    /* One block is first the sort's scratch, and then holds `sorted` and `positions`. */
    DIO_TRY(DIO_NEW(inverse->sorted, 2 * count));
    inverse->positions = inverse->sorted + count;
    dio_run_items(count, make_records, &job);
    DIO_TRY(dio_sort_records(job.records, (dio_sort_record *)inverse->sorted, count));
    dio_run_items(count, split_records, &job);
    inverse->items = inverse->sorted;
    inverse->wide = true;
    inverse->repeats = scan(inverse).repeats;

cleanup:
    dio_free(job.records);
    return info;
}

/* A task has whole words of the table, and finds the items that fall in them. */
static void fill_table(void *context, dio_task task)
{
    const dio_inverse *inverse = context;
    uint64_t *bits = inverse->table.bits;
    memset(bits + task.begin, 0, (size_t)(task.end - task.begin) * sizeof *bits);
    int64_t slot = inverse->items ? dio_lower_bound(inverse->items, inverse->wide, 0,
                                                    inverse->count, inverse->low + 64 * task.begin)
                                  : dio_divide_up(64 * task.begin, inverse->stride);
    for (; slot < inverse->count; slot++) {
        const int64_t offset = dio_slot_item(inverse, slot) - inverse->low;
        if (offset >= 64 * task.end)
            break;
        bits[offset / 64] |= (uint64_t)1 << offset % 64;
    }
}

static void find_first_slots(void *context, dio_task task)
{
    const dio_inverse *inverse = context;
    for (int64_t slot = task.begin; slot < task.end; slot++) {
        const int64_t item = dio_slot_item(inverse, slot);
        if (slot == 0 || item != dio_slot_item(inverse, slot - 1))
            inverse->first_slots[dio_kept_before(&inverse->table, item - inverse->low)] = slot;
    }
}

GrB_Info dio_inverse_build(dio_inverse *inverse, int64_t look_ups)
{
    if (inverse->items && !inverse->ordered)
        DIO_CHECK(sort_items(inverse));
    const int64_t span = inverse->high - inverse->low + 1;
    if (span / BITS_PER_LOOK_UP > look_ups || inverse->count / 4 > look_ups)
        return GrB_SUCCESS;

    DIO_CHECK(dio_keep_open(&inverse->table, span));
    const int64_t words = inverse->table.word_count;
    dio_run_tasks(dio_tasks_for(words, (double)(words + inverse->count)), fill_table, inverse);
    dio_keep_count(&inverse->table);
    if (inverse->repeats) {
        DIO_CHECK(DIO_NEW(inverse->first_slots, inverse->table.kept_count + 1));
        dio_run_items(inverse->count, find_first_slots, inverse);
        inverse->first_slots[inverse->table.kept_count] = inverse->count;
    }
    inverse->has_table = true;
    return GrB_SUCCESS;
}

void dio_inverse_release(dio_inverse *inverse)
{
    dio_keep_release(&inverse->table);
    dio_free(inverse->first_slots);
    dio_free(inverse->sorted);
}
