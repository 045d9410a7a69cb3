/* Extracting a list of columns from segments of rows.
 *
 * There are two ways, and the cheaper is taken. Each entry of the segments may be looked up in the
 * inverse of the list, or each item of the list may be searched for in each segment. Either way,
 * the things tried are the *candidates*. A first pass marks the candidates that are found, and a
 * second one copies only those. */
#include "core/memory.h"
#include "core/trace.h"
#include "cpu/kernels.h"
#include "cpu/layout/segments.h"
#include "cpu/support/locate.h"
#include "cpu/support/simd.h"

/* The cost of a search in a row, and of sorting one item of the list, in units of one look-up in
 * the inverse. */
enum { SEARCH_COST = 8, SORT_COST = 16 };

typedef struct {
    dio_segments segments;
    const dio_list *columns;
    const dio_inverse *inverse;
    bool searches;
    dio_keep *keep;
    dio_view T;
} extract_job;

/* Where the list's item c stands in segment t, or -1. */
DIO_INLINE int64_t search(const extract_job *job, int64_t t, int64_t c)
{
    const dio_segments *segments = &job->segments;
    const int64_t j = dio_list_item(job->columns, c), begin = segments->starts[t];
    const int64_t end = begin + segments->offsets[t + 1] - segments->offsets[t];
    if (begin == end)
        return -1;
    const int64_t p = dio_search_row(&segments->A, begin, end - 1, j);
    return dio_column_at(&segments->A, p) == j ? p : -1;
}

static void search_for_items(uint8_t *found, const extract_job *job, int64_t begin, int64_t count)
{
    const int64_t width = job->columns->count;
    for (int64_t n = 0, t = begin / width, c = begin % width; n < count; n++) {
        found[n] = search(job, t, c) >= 0;
        if (++c == width) {
            c = 0;
            t++;
        }
    }
}

static dio_places entries_from(const dio_segments *segments, int64_t begin, int64_t count,
                               int64_t *room)
{
    return dio_segment_places(segments->offsets, segments->starts, segments->count, begin, count,
                              room);
}

static void look_up_entries(uint8_t *restrict found, const extract_job *job, int64_t begin,
                            int64_t count)
{
    const dio_view A = job->segments.A;
    const dio_inverse *inverse = job->inverse;
    const int64_t low = inverse->low;
    const uint64_t span = inverse->high - low + 1;
    int64_t room[DIO_BATCH];
    const dio_places entries = entries_from(&job->segments, begin, count, room);

    if (inverse->has_table) {
        /* Columns outside the bounds read the clear bit after the last. */
        const dio_keep table = {.bits = inverse->table.bits};
        for (int64_t n = 0; n < count; n++) {
            const uint64_t offset = dio_column_at(&A, dio_place(entries, n)) - low;
            found[n] = dio_is_kept(&table, offset < span ? offset : span);
        }
        return;
    }
    for (int64_t n = 0; n < count; n++) {
        const int64_t j = dio_column_at(&A, dio_place(entries, n));
        found[n] = (uint64_t)(j - low) < span && dio_inverse_find(inverse, j).count > 0;
    }
}

static void mark_found(void *context, dio_task task)
{
    const extract_job *job = context;
    for (int64_t begin = task.begin; begin < task.end; begin += DIO_BATCH) {
        const int64_t count = dio_batch_from(begin, task);
        uint8_t found[DIO_BATCH];
        if (job->searches)
            search_for_items(found, job, begin, count);
        else
            look_up_entries(found, job, begin, count);
        *dio_keep_batch(job->keep, begin) = dio_flags_of(found, dio_run_from(0), count);
    }
}

static void search_again(int64_t *sources, int64_t *columns, const extract_job *job,
                         dio_places candidates, int64_t count)
{
    const int64_t width = job->columns->count;
    for (int64_t n = 0; n < count; n++) {
        columns[n] = dio_place(candidates, n) % width;
        sources[n] = search(job, dio_place(candidates, n) / width, columns[n]);
    }
}

/* Finds each entry's column in T, which is the position of its old column in the list. If the list
 * has repeats, it gives the first slot instead, and repeat_entries finishes the job. Each step is a
 * loop of its own, so that its cache misses overlap. */
static void renumber(int64_t *restrict columns, const extract_job *job, dio_places sources,
                     int64_t count)
{
    const dio_view A = job->segments.A;
    const dio_inverse *inverse = job->inverse;
    const dio_keep table = {.bits = inverse->table.bits, .ranks = inverse->table.ranks};
    for (int64_t n = 0; n < count; n++)
        columns[n] = dio_column_at(&A, dio_place(sources, n));
    if (inverse->has_table && !inverse->repeats)
        for (int64_t n = 0; n < count; n++)
            columns[n] = dio_kept_before(&table, columns[n] - inverse->low);
    else
        for (int64_t n = 0; n < count; n++)
            columns[n] = dio_inverse_find(inverse, columns[n]).first;
    if (!inverse->repeats && !inverse->ordered)
        for (int64_t n = 0; n < count; n++)
            columns[n] = dio_slot_position(inverse, columns[n]);
}

static void write_found(void *context, dio_task task)
{
    const extract_job *job = context;
    const dio_view T = job->T;
    for (int64_t begin = task.begin; begin < task.end; begin += DIO_BATCH) {
        dio_selection found;
        if (!dio_select_flagged(&found, *dio_keep_batch(job->keep, begin)))
            continue;
        int64_t all[DIO_BATCH], room[DIO_BATCH], columns[DIO_BATCH];
        dio_places sources = dio_listed(room);
        if (job->searches) {
            search_again(room, columns, job, dio_selected_from(&found, begin), found.count);
        } else {
            sources = dio_selected_among(
                &found, entries_from(&job->segments, begin, dio_batch_from(begin, task), all),
                room);
            renumber(columns, job, sources, found.count);
        }
        const int64_t target = dio_kept_before(job->keep, begin);
        dio_store_columns(&T, target, columns, found.count);
        if (!T.iso)
            dio_move(T.values, dio_run_from(target), job->segments.A.values, sources, found.count,
                     T.value_size);
    }
}

typedef struct {
    const dio_inverse *inverse;
    dio_view once, T;
    int64_t *copies; /* for each entry of `once`, and then where those start in T */
} repeat_job;

static void count_copies(void *context, dio_task task)
{
    const repeat_job *job = context;
    for (int64_t p = task.begin; p < task.end; p++) {
        const int64_t j = dio_slot_item(job->inverse, dio_column_at(&job->once, p));
        job->copies[p] = dio_inverse_find(job->inverse, j).count;
    }
}

static void write_copies(void *context, dio_task task)
{
    const repeat_job *job = context;
    const dio_view once = job->once, T = job->T;
    int64_t p = dio_segment_of(job->copies, once.entry_count, task.begin);
    for (int64_t target = task.begin; target < task.end; target++) {
        p += target == job->copies[p + 1];
        const int64_t slot = dio_column_at(&once, p) + target - job->copies[p];
        dio_index_store(T.indices, T.wide, target, dio_slot_position(job->inverse, slot));
        if (!T.iso)
            dio_copy_value(dio_value_at(&T, target), dio_value_at(&once, p), T.value_size);
    }
}

static void move_offsets(void *context, dio_task task)
{
    const repeat_job *job = context;
    for (int64_t k = task.begin; k < task.end; k++)
        job->T.offsets[k] = job->copies[job->T.offsets[k]];
}

/* Replaces each entry of T with one for every slot of its column. */
static GrB_Info repeat_entries(dio_matrix *T, const dio_inverse *inverse)
{
    GrB_Info info = GrB_SUCCESS;
    repeat_job job = {.inverse = inverse, .once = dio_view_of(T, DIO_HOST)};
    dio_buffer *indices = T->indices, *values = T->iso ? NULL : T->values;
    T->indices = NULL;
    T->values = T->iso ? T->values : NULL;

    DIO_TRY(DIO_NEW(job.copies, T->entry_count + 1));
    dio_run_items(T->entry_count, count_copies, &job);
    DIO_TRY(dio_matrix_allocate_entries(T, DIO_HOST, dio_prefix_sum(job.copies, T->entry_count)));
    job.T = dio_view_of(T, DIO_HOST);
    dio_run_items(T->entry_count, write_copies, &job);
    dio_run_items(T->stored_rows + 1, move_offsets, &job);

cleanup:
    dio_free(job.copies);
    dio_buffer_release(indices);
    dio_buffer_release(values);
    return info;
}

GrB_Info dio_extract_columns(dio_matrix *T, const dio_segments *segments, const dio_list *columns,
                             dio_inverse *inverse)
{
    GrB_Info info = GrB_SUCCESS;
    const int64_t entry_count = segments->offsets[segments->count];
    const int64_t search_count = dio_saturated_product(segments->count, columns->count);
    const int64_t sort_cost = columns->items && !inverse->ordered ? SORT_COST * columns->count : 0;
    const bool searches = search_count < (entry_count + sort_cost) / SEARCH_COST;
    const int64_t candidate_count = searches ? search_count : entry_count;
    const dio_tasks tasks = dio_tasks_in_batches(candidate_count, (double)candidate_count *
                                                                      (searches ? SEARCH_COST : 1));
    dio_keep keep;
    extract_job job = {*segments, columns, inverse, searches, &keep, {0}};

    DIO_TRACE("gather by %s", searches ? "searching rows" : "the inverse of the list");
    DIO_TRY(dio_keep_open(&keep, candidate_count));
    if (!searches)
        DIO_TRY(dio_inverse_build(inverse, entry_count));
    dio_run_tasks(tasks, mark_found, &job);
    dio_keep_count(&keep);

    DIO_TRY(dio_matrix_allocate_entries(T, DIO_HOST, keep.kept_count));
    job.T = dio_view_of(T, DIO_HOST);
    dio_run_tasks(tasks, write_found, &job);
    dio_keep_offsets(&job.T, &keep, searches ? NULL : segments->offsets, columns->count);
    if (!searches && inverse->repeats)
        DIO_TRY(repeat_entries(T, inverse));
    if (!searches && !inverse->ordered)
        DIO_TRY(dio_cpu_order_rows(T));

cleanup:
    dio_keep_release(&keep);
    return info;
}
