/* Making a matrix from tuples. */
#include "core/memory.h"
#include "core/trace.h"
#include "cpu/kernels.h"
#include "cpu/support/evaluate.h"
#include "cpu/support/flags.h"
#include "cpu/support/radix.h"

/* Below one filled row in this many, the default settings want a hypersparse matrix. */
enum { ROWS_PER_FILLED_ROW = 16 };

typedef struct {
    const dio_list *rows, *columns;
    dio_source values;
    dio_view T;
    dio_evaluation combine;

    /* The tuples in order, unless they came so. An item is a tuple's number. The key is its row
     * above `column_bits` bits of its column, or its row alone if the two do not fit. */
    dio_sort_record *records;
    bool packed;
    int column_bits;

    _Atomic bool out_of_bounds, unordered;
    int64_t *entries, *filled_rows; /* for each task: its own, and then those before it */
} build_job;

/* A batch of sorted tuples. They start at index 1; index 0 holds the tuple before the batch. */
typedef struct {
    const int64_t *i, *j;
    int64_t room[2][DIO_BATCH + 1];
} tuples;

/* The items from `first`: where they lie, or else copied to `room`. */
static const int64_t *fetch_items(int64_t *room, const dio_list *list, int64_t first, int64_t count)
{
    const int64_t *items = dio_buffer_data(list->items, DIO_HOST);
    if (items && list->wide)
        return items + first;
    dio_list_items(room, list, first, count);
    return room;
}

static void fetch(tuples *batch, const build_job *job, int64_t begin, int64_t count)
{
    if (!job->records && begin > 0) {
        batch->i = fetch_items(batch->room[0], job->rows, begin - 1, count + 1);
        batch->j = fetch_items(batch->room[1], job->columns, begin - 1, count + 1);
        return;
    }
    int64_t *i = batch->room[0], *j = batch->room[1];
    i[0] = j[0] = -1;
    batch->i = i;
    batch->j = j;
    if (!job->records) {
        dio_list_items(i + 1, job->rows, 0, count);
        dio_list_items(j + 1, job->columns, 0, count);
        return;
    }
    const dio_sort_record *records = job->records;
    const int bits = job->column_bits;
    for (int64_t n = begin == 0; n <= count; n++) {
        i[n] = (int64_t)(records[begin - 1 + n].key >> bits);
        j[n] = (int64_t)(records[begin - 1 + n].key & dio_low_bits(bits));
    }
    for (int64_t n = begin == 0; !job->packed && n <= count; n++)
        j[n] = dio_list_item(job->columns, records[begin - 1 + n].item);
}

static bool in_bounds(const dio_view *T, const int64_t *i, const int64_t *j, int64_t count)
{
    /* An index is out of bounds if it or its distance from the last is negative. Testing only signs
     * vectorises without 64-bit comparisons. */
    uint64_t signs = 0;
    for (int64_t n = 0; n < count; n++)
        signs |= i[n] | j[n] | ((uint64_t)T->row_count - 1 - i[n]) |
                 ((uint64_t)T->column_count - 1 - j[n]);
    return signs >> 63 == 0;
}

/* Counts entries and rows, and checks bounds and order. It stops as soon as any task finds the
 * tuples out of order. */
static void count_and_check(void *context, dio_task task)
{
    build_job *job = context;
    int64_t entries = 0, rows = 0;
    for (int64_t begin = task.begin; begin < task.end && !job->unordered; begin += DIO_BATCH) {
        const int64_t count = dio_batch_from(begin, task);
        tuples t;
        fetch(&t, job, begin, count);
        if (!in_bounds(&job->T, t.i + 1, t.j + 1, count))
            job->out_of_bounds = true;
        uint64_t falls = 0;
        for (int64_t n = 0; n < count; n++) {
            const uint64_t row_rises = ((uint64_t)t.i[n] - t.i[n + 1]) >> 63;
            rows += (int64_t)row_rises;
            entries += (int64_t)(row_rises | ((uint64_t)t.j[n] - t.j[n + 1]) >> 63);
            falls |= ((uint64_t)t.i[n + 1] - t.i[n]) >> 63 |
                     (((uint64_t)t.j[n + 1] - t.j[n]) >> 63 & ~row_rises);
        }
        if (falls)
            job->unordered = true;
    }
    job->entries[task.number] = entries;
    job->filled_rows[task.number] = rows;
}

static void make_records(void *context, dio_task task)
{
    build_job *job = context;
    const uint64_t row_weight = job->packed ? (uint64_t)1 << job->column_bits : 0;
    for (int64_t begin = task.begin; begin < task.end; begin += DIO_BATCH) {
        const int64_t count = dio_batch_from(begin, task);
        int64_t room[2][DIO_BATCH];
        const int64_t *i = fetch_items(room[0], job->rows, begin, count);
        const int64_t *j = fetch_items(room[1], job->columns, begin, count);
        if (!in_bounds(&job->T, i, j, count))
            job->out_of_bounds = true;
        dio_sort_record *records = job->records + begin;
        for (int64_t n = 0; n < count; n++)
            records[n] = (dio_sort_record){i[n] * row_weight + j[n], begin + n};
    }
}

static void key_by_row(void *context, dio_task task)
{
    const build_job *job = context;
    for (int64_t k = task.begin; k < task.end; k++)
        job->records[k].key = (uint64_t)dio_list_item(job->rows, job->records[k].item);
}

static GrB_Info sort_tuples(build_job *job, int64_t count)
{
    GrB_Info info = GrB_SUCCESS;
    const int column_bits = dio_bits_below(job->T.column_count);
    dio_sort_record *spare = NULL;

    job->packed = dio_bits_below(job->T.row_count) + column_bits <= 64;
    job->column_bits = job->packed ? column_bits : 0;
    DIO_TRY(DIO_NEW(job->records, count));
    DIO_TRY(DIO_NEW(spare, count));
    dio_run_items(count, make_records, job);
    DIO_TRY(job->out_of_bounds ? GrB_INDEX_OUT_OF_BOUNDS : GrB_SUCCESS);
    DIO_TRY(dio_sort_records(job->records, spare, count));
    if (!job->packed) {
        dio_run_items(count, key_by_row, job);
        DIO_TRY(dio_sort_records(job->records, spare, count));
    }

cleanup:
    dio_free(spare);
    return info;
}

/* The first tuple in [k, end) that does not repeat the one before it, or `end`. */
DIO_OWN_FRAME static int64_t skip_duplicates(const build_job *job, int64_t k, int64_t end)
{
    for (; k < end; k++) {
        tuples t;
        fetch(&t, job, k, 1);
        if (t.i[0] != t.i[1] || t.j[0] != t.j[1])
            break;
    }
    return k;
}

/* Folds a batch's duplicates into their entries; `entry` is the first that the batch adds. */
DIO_OWN_FRAME static void combine_duplicates(const build_job *job, dio_evaluator *evaluator,
                                             dio_flags duplicates, dio_places sources,
                                             int64_t entry)
{
    dio_selection selection;
    int64_t targets[DIO_BATCH], room[DIO_BATCH];
    if (!dio_select_flagged(&selection, duplicates))
        return;
    sources = dio_selected_among(&selection, sources, room);
    for (int64_t n = 0; n < selection.count; n++)
        targets[n] = entry - 1 + dio_place(dio_selected_from(&selection, 0), n) - n;

    /* A step must not hold two duplicates of one entry: the second needs the first's result. */
    for (int64_t first = 0, n = 1; n <= selection.count; n++) {
        if (n < selection.count && targets[n] != targets[n - 1])
            continue;
        const dio_places to = dio_listed(targets + first);
        dio_evaluate(
            evaluator, job->T.values,
            &(dio_operand_places){
                .count = n - first, .z = to, .x = to, .y = dio_places_after(sources, first)});
        first = n;
    }
}

/* Starts the rows of a batch of tuples without duplicates, from stored row *k and from `entry`. */
static void start_rows(const dio_view *T, int64_t *k, const int64_t *i, int64_t count,
                       int64_t entry)
{
    int32_t starts[DIO_BATCH + 1];
    int64_t start_count = 0;
    for (int32_t n = 0; n < count; n++) {
        starts[start_count] = n;
        start_count += i[n + 1] != i[n];
    }
    for (const int32_t *n = starts; n < starts + start_count; n++) {
        if (T->row_names) {
            T->row_names[*k] = i[*n + 1];
            T->offsets[(*k)++] = entry + *n;
        } else {
            for (int64_t row = i[*n] + 1, last = i[*n + 1]; row <= last; row++)
                T->offsets[row] = entry + *n;
        }
    }
}

/* Leaves the first tuple of each entry, and returns which those were. */
static dio_flags drop_duplicates(tuples *t, int64_t count)
{
    uint8_t fresh[DIO_BATCH];
    const int64_t *i = t->i, *j = t->j;
    t->room[0][0] = i[0];
    t->room[1][0] = j[0];
    for (int64_t n = 0, last = 0; n < count; n++) {
        fresh[n] = (i[n + 1] != i[n]) | (j[n + 1] != j[n]);
        last += fresh[n];
        t->room[0][last] = i[n + 1];
        t->room[1][last] = j[n + 1];
    }
    t->i = t->room[0];
    t->j = t->room[1];
    return dio_flags_of(fresh, dio_run_from(0), count);
}

/* An entry, with all its duplicates, belongs to the task in whose share it starts. */
static void assemble(void *context, dio_task task)
{
    const build_job *job = context;
    const dio_view T = job->T;
    int64_t entry = job->entries[task.number], k = job->filled_rows[task.number];
    if (entry == job->entries[task.number + 1])
        return;
    task.begin = skip_duplicates(job, task.begin, task.end);
    task.end = skip_duplicates(job, task.end, job->rows->count);
    const bool distinct = job->entries[task.number + 1] - entry == task.end - task.begin;
    dio_evaluator evaluator;
    if (!distinct && !T.iso)
        dio_evaluator_open(&evaluator, &job->combine, task.thread, dio_source_of(&T), job->values);

    for (int64_t begin = task.begin; begin < task.end; begin += DIO_BATCH) {
        const int64_t count = dio_batch_from(begin, task);
        tuples t;
        fetch(&t, job, begin, count);
        const dio_flags firsts = distinct ? dio_first_flags(count) : drop_duplicates(&t, count);
        dio_selection selection;
        dio_select_flagged(&selection, firsts);
        start_rows(&T, &k, t.i, selection.count, entry);
        dio_store_columns(&T, entry, t.j + 1, selection.count);

        if (!T.iso) {
            int64_t items[DIO_BATCH], room[DIO_BATCH];
            for (int64_t n = 0; job->records && n < count; n++)
                items[n] = job->records[begin + n].item;
            const dio_places sources = job->records ? dio_listed(items) : dio_run_from(begin);
            dio_transfer(T.values, T.type, dio_run_from(entry), job->values,
                         dio_selected_among(&selection, sources, room), selection.count);
            if (!distinct)
                combine_duplicates(job, &evaluator,
                                   dio_flags_and_not(dio_first_flags(count), firsts), sources,
                                   entry);
        }
        entry += selection.count;
    }
}

GrB_Info dio_cpu_build(DIO_UNUSED const dio_backend *cpu, dio_matrix *T, const dio_list *rows,
                       const dio_list *columns, const dio_matrix *values, dio_function combine)
{
    GrB_Info info = GrB_SUCCESS;
    const int64_t count = rows->count;
    const dio_tasks tasks = dio_tasks_for(count, 2 * (double)count);
    int64_t entries[DIO_MAX_TASKS + 1], filled_rows[DIO_MAX_TASKS + 1];
    build_job job = {.rows = rows,
                     .columns = columns,
                     .T = dio_view_of(T, DIO_HOST),
                     .entries = entries,
                     .filled_rows = filled_rows};

    /* Ranges take no memory, so they may be far too long to go through. Such tuples have no
     * duplicates, so T's entries are allocated first, which fails at once if they cannot fit. */
    const bool ranges = !rows->items && !columns->items && (rows->rising || columns->rising);
    if (ranges)
        DIO_TRY(dio_matrix_allocate_entries(T, DIO_HOST, count));
    DIO_TRY(dio_buffer_read(rows->items, DIO_HOST));
    DIO_TRY(dio_buffer_read(columns->items, DIO_HOST));
    dio_run_tasks(tasks, count_and_check, &job);
    DIO_TRY(job.out_of_bounds ? GrB_INDEX_OUT_OF_BOUNDS : GrB_SUCCESS);
    if (job.unordered) {
        DIO_TRACE("radix sort of tuples");
        DIO_TRY(sort_tuples(&job, count));
        job.unordered = false;
        dio_run_tasks(tasks, count_and_check, &job);
    }
    const int64_t entry_count = dio_prefix_sum(entries, tasks.count);
    const int64_t filled = dio_prefix_sum(filled_rows, tasks.count);
    DIO_TRY(entry_count < count && !combine.op ? GrB_INVALID_VALUE : GrB_SUCCESS);

    if (!T->iso) {
        DIO_TRY(dio_buffer_read(values->values, DIO_HOST));
        job.values =
            (dio_source){values->type, dio_buffer_data(values->values, DIO_HOST), values->iso};
        if (entry_count < count)
            DIO_TRY(dio_evaluation_prepare(&job.combine, combine, T->type, tasks.threads));
    }
    const bool sparse = T->row_count / ROWS_PER_FILLED_ROW < filled;
    DIO_TRY(dio_matrix_allocate_rows(T, DIO_HOST, sparse ? DIO_SPARSE : DIO_HYPERSPARSE,
                                     sparse ? T->row_count : filled));
    if (!ranges)
        DIO_TRY(dio_matrix_allocate_entries(T, DIO_HOST, entry_count));
    T->filled_rows = filled;
    job.T = dio_view_of(T, DIO_HOST);
    dio_run_tasks(tasks, assemble, &job);

    tuples last;
    fetch(&last, &job, count, 0);
    for (int64_t k = sparse ? last.i[0] + 1 : filled; k <= T->stored_rows; k++)
        job.T.offsets[k] = entry_count;

cleanup:
    dio_evaluation_release(&job.combine);
    dio_free(job.records);
    return info;
}
