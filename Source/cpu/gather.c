/* Extracting a submatrix of a compressed matrix.
 *
 * Each stored row of T has a *segment*: the entries of its row of A that lie between the least and
 * the greatest column wanted. Tasks share the segments' entries, laid end to end. */
#include "core/memory.h"
#include "core/trace.h"
#include "cpu/inverse.h"
#include "cpu/kernels.h"

/* What a search in a row costs, in look-ups of an entry in the inverse of the list. */
enum { SEARCH_COST = 8 };

typedef struct {
    dio_view A, T;
    const dio_list *rows, *columns;
    dio_inverse inverse;
    int64_t *starts; /* of each segment in A; at first, the stored row of A if T is hypersparse */
    int64_t *ends;   /* if the list drives, as `work` no longer tells then */
    int64_t *work;   /* offsets of the segments laid end to end */
    int64_t *counts; /* for each task: its entries of T, and then those before it */
    bool filling;
} gather_job;

/* A range may be far longer than a hypersparse A has rows; then those rows are visited instead. */
static GrB_Info choose_rows(dio_matrix *T, gather_job *job)
{
    const dio_list *rows = job->rows;
    const dio_view *A = &job->A;
    if (A->format == DIO_SPARSE || rows->items || rows->count <= A->stored_rows / SEARCH_COST + 1) {
        DIO_CHECK(dio_matrix_allocate_rows(T, DIO_HOST, DIO_SPARSE, rows->count));
        return DIO_NEW(job->starts, rows->count);
    }
    const int64_t last = dio_list_item(rows, rows->count - 1);
    const int64_t begin =
        dio_bisect(A->row_names, true, 0, A->stored_rows, dio_min(rows->start, last));
    const int64_t end =
        dio_bisect(A->row_names, true, begin, A->stored_rows, dio_max(rows->start, last) + 1);
    DIO_CHECK(dio_matrix_allocate_rows(T, DIO_HOST, DIO_HYPERSPARSE, end - begin));
    DIO_CHECK(DIO_NEW(job->starts, end - begin));

    int64_t *names = dio_buffer_data(T->row_names, DIO_HOST), count = 0;
    for (int64_t n = 0; n < end - begin; n++) {
        const int64_t k = rows->step > 0 ? begin + n : end - 1 - n;
        const int64_t distance = A->row_names[k] - rows->start;
        names[count] = rows->step == 1 ? distance : distance / rows->step;
        job->starts[count] = k;
        count += names[count] * rows->step == distance;
    }
    T->stored_rows = count;
    dio_buffer_trim(T->row_names, count, sizeof(int64_t));
    dio_buffer_trim(T->offsets, count + 1, sizeof(int64_t));
    return GrB_SUCCESS;
}

static void find_segments(void *context, dio_task task)
{
    const gather_job *job = context;
    const dio_view A = job->A;
    const int64_t low = job->inverse.low, high = job->inverse.high;
    for (int64_t t = task.begin; t < task.end; t++) {
        const int64_t k =
            job->T.row_names ? job->starts[t] : dio_find_row(&A, dio_list_item(job->rows, t));
        int64_t begin = k < 0 ? 0 : A.offsets[k], end = k < 0 ? 0 : A.offsets[k + 1];
        if (low > 0 && begin < end && dio_column_at(&A, begin) < low)
            begin = dio_bisect(A.indices, A.wide, begin, end, low);
        if (high < A.column_count - 1 && begin < end && dio_column_at(&A, end - 1) > high)
            end = dio_bisect(A.indices, A.wide, begin, end, high + 1);
        job->starts[t] = begin;
        job->T.offsets[t] = end - begin;
    }
}

/* Entries of T that have been found, and wait to be written as a batch. */
typedef struct {
    int64_t target, count;
    int64_t sources[2 * DIO_BATCH], columns[2 * DIO_BATCH];
} findings;

static void write_found(const gather_job *job, findings *found)
{
    const dio_view T = job->T;
    const int64_t target = found->target, count = found->count;
    if (job->filling) {
        for (int64_t n = 0; n < count; n++)
            dio_index_store(T.indices, T.wide, target + n, found->columns[n]);
        if (!T.iso)
            dio_move(T.values, dio_run_from(target), job->A.values, dio_listed(found->sources),
                     count, T.value_size);
    }
    found->target += count;
    found->count = 0;
}

DIO_INLINE void add_found(const gather_job *job, findings *found, int64_t source, int64_t column)
{
    found->sources[found->count] = source;
    found->columns[found->count] = column;
    if (++found->count >= DIO_BATCH)
        write_found(job, found);
}

/* The four ways to take items [begin, end) of segment t. */

DIO_INLINE void take_range(const gather_job *job, findings *found, int64_t t, int64_t begin,
                           int64_t end)
{
    const int64_t low = job->inverse.low, first = job->starts[t] + begin, count = end - begin;
    const int64_t target = found->target;
    const dio_view *A = &job->A, *T = &job->T;
    if (low == 0 && A->wide == T->wide) {
        const size_t size = A->wide ? 8 : 4;
        memcpy((char *)T->indices + target * size, (char *)A->indices + first * size, count * size);
    } else {
        for (int64_t n = 0; n < count; n++)
            dio_index_store(T->indices, T->wide, target + n, dio_column_at(A, first + n) - low);
    }
    if (!T->iso)
        memcpy(dio_value_at(T, target), dio_value_at(A, first), count * T->value_size);
    found->target += count;
}

DIO_INLINE void take_by_table(const gather_job *job, findings *found, int64_t t, int64_t begin,
                              int64_t end)
{
    const dio_keep table = {.bits = job->inverse.table.bits, .ranks = job->inverse.table.ranks};
    const dio_view A = job->A;
    const int64_t low = job->inverse.low, start = job->starts[t];
    if (!job->filling) {
        int64_t count = 0;
        for (int64_t p = start + begin; p < start + end; p++)
            count += dio_is_kept(&table, dio_column_at(&A, p) - low);
        found->target += count;
        return;
    }
    for (int64_t p = start + begin; p < start + end;) {
        int64_t count = found->count;
        for (const int64_t stop = dio_min(p + DIO_BATCH, start + end); p < stop; p++) {
            found->sources[count] = p;
            count += dio_is_kept(&table, dio_column_at(&A, p) - low);
        }
        for (int64_t n = found->count; n < count; n++)
            found->columns[n] = dio_slot_position(
                &job->inverse, dio_kept_before(&table, dio_column_at(&A, found->sources[n]) - low));
        found->count = count;
        if (count >= DIO_BATCH)
            write_found(job, found);
    }
}

DIO_INLINE void take_by_inverse(const gather_job *job, findings *found, int64_t t, int64_t begin,
                                int64_t end)
{
    for (int64_t p = job->starts[t] + begin; p < job->starts[t] + end; p++) {
        const dio_slots slots = dio_inverse_find(&job->inverse, dio_column_at(&job->A, p));
        if (!job->filling)
            found->target += slots.end - slots.first;
        for (int64_t slot = slots.first; job->filling && slot < slots.end; slot++)
            add_found(job, found, p, dio_slot_position(&job->inverse, slot));
    }
}

/* Here the items are the list's. */
DIO_INLINE void take_by_search(const gather_job *job, findings *found, int64_t t, int64_t begin,
                               int64_t end)
{
    for (int64_t c = begin; c < end; c++) {
        const int64_t j = dio_list_item(job->columns, c);
        const int64_t p =
            dio_bisect(job->A.indices, job->A.wide, job->starts[t], job->ends[t] - 1, j);
        if (dio_column_at(&job->A, p) == j)
            add_found(job, found, p, c);
    }
}

typedef enum { BY_RANGE, BY_TABLE, BY_INVERSE, BY_SEARCH } method;

/* Counts a task's entries or, if `filling`, writes them and the offsets that end its rows. */
DIO_INLINE void take_segments(const gather_job *job, dio_task task, method how)
{
    const int64_t *work = how == BY_RANGE ? job->T.offsets : job->work;
    const int64_t row_count = job->T.stored_rows;
    const bool ends_rows = job->filling && how != BY_RANGE;
    findings found;
    found.target = how == BY_RANGE ? task.begin : job->filling ? job->counts[task.number] : 0;
    found.count = 0;

    int64_t t = task.begin == 0 ? 0 : dio_segment_of(work, row_count, task.begin);
    for (int64_t item = task.begin; t < row_count; t++) {
        const int64_t stop = dio_min(work[t + 1], task.end);
        if (item < stop) {
            const int64_t begin = item - work[t], end = stop - work[t];
            if (how == BY_RANGE)
                take_range(job, &found, t, begin, end);
            else if (how == BY_TABLE)
                take_by_table(job, &found, t, begin, end);
            else if (how == BY_INVERSE)
                take_by_inverse(job, &found, t, begin, end);
            else
                take_by_search(job, &found, t, begin, end);
        }
        if (work[t + 1] > task.end)
            break;
        if (ends_rows)
            job->T.offsets[t + 1] = found.target + found.count;
        item = stop;
    }
    write_found(job, &found);
    if (!job->filling)
        job->counts[task.number] = found.target;
}

static void copy_segments(void *job, dio_task task)
{
    take_segments(job, task, BY_RANGE);
}

static void sift_segments(void *context, dio_task task)
{
    const gather_job *job = context;
    if (job->ends)
        take_segments(job, task, BY_SEARCH);
    else if (job->inverse.has_table && !job->inverse.repeats)
        take_segments(job, task, BY_TABLE);
    else
        take_segments(job, task, BY_INVERSE);
}

static void weigh_by_list(void *context, dio_task task)
{
    const gather_job *job = context;
    for (int64_t t = task.begin; t < task.end; t++)
        job->ends[t] = job->starts[t] + job->T.offsets[t + 1] - job->T.offsets[t];
    for (int64_t t = task.begin; t < task.end; t++)
        job->work[t] = job->ends[t] > job->starts[t] ? job->columns->count : 0;
}

/* For columns that are not a plain range. T's offsets are those of the segments so far. */
static GrB_Info sift(dio_matrix *T, gather_job *job, int64_t item_count)
{
    const int64_t row_count = T->stored_rows;
    const bool list_drives =
        dio_saturated_product(row_count, job->columns->count) < item_count / SEARCH_COST;
    int64_t counts[DIO_MAX_TASKS + 1];

    DIO_TRACE("gather by %s", list_drives ? "searching rows" : "the inverse of the list");
    DIO_CHECK(DIO_NEW(job->work, row_count + 1));
    if (list_drives) {
        DIO_CHECK(DIO_NEW(job->ends, row_count));
        dio_run_items(row_count, weigh_by_list, job);
        item_count = dio_prefix_sum(job->work, row_count);
    } else {
        dio_copy(job->work, job->T.offsets, (size_t)(row_count + 1) * sizeof(int64_t));
        DIO_CHECK(dio_inverse_build(&job->inverse, item_count));
    }
    const dio_tasks tasks =
        dio_tasks_for(item_count, (double)item_count * (list_drives ? SEARCH_COST : 1));
    gather_job pass = *job;
    pass.counts = counts;
    dio_run_tasks(tasks, sift_segments, &pass);
    DIO_CHECK(dio_matrix_allocate_entries(T, DIO_HOST, dio_prefix_sum(counts, tasks.count)));
    pass.T = dio_view_of(T, DIO_HOST);
    pass.filling = true;
    dio_run_tasks(tasks, sift_segments, &pass);
    return list_drives || job->inverse.ordered ? GrB_SUCCESS : dio_cpu_order_rows(T);
}

static GrB_Info gather_compressed(dio_matrix *T, const dio_matrix *A, const dio_list *rows,
                                  const dio_list *columns)
{
    GrB_Info info = GrB_SUCCESS;
    gather_job job = {.rows = rows, .columns = columns};

    DIO_TRY(dio_view_read(&job.A, A, DIO_HOST));
    dio_inverse_survey(&job.inverse, columns);
    DIO_TRY(choose_rows(T, &job));
    job.T = dio_view_of(T, DIO_HOST);
    dio_run_tasks(dio_tasks_for(T->stored_rows, 4 * (double)T->stored_rows), find_segments, &job);
    const int64_t item_count = dio_prefix_sum(job.T.offsets, T->stored_rows);

    const dio_inverse *inverse = &job.inverse;
    if (item_count == 0 || (inverse->ordered && !inverse->repeats &&
                            inverse->high - inverse->low + 1 == columns->count)) {
        DIO_TRY(dio_matrix_allocate_entries(T, DIO_HOST, item_count));
        job.T = dio_view_of(T, DIO_HOST);
        job.filling = true;
        dio_run_items(item_count, copy_segments, &job);
    } else {
        DIO_TRY(sift(T, &job, item_count));
    }

cleanup:
    dio_inverse_release(&job.inverse);
    dio_free(job.starts);
    dio_free(job.ends);
    dio_free(job.work);
    return info;
}

GrB_Info dio_cpu_gather(dio_matrix *T, const dio_matrix *A, const dio_list *rows,
                        const dio_list *columns)
{
    DIO_CHECK(dio_buffer_read(rows->items, DIO_HOST));
    DIO_CHECK(dio_buffer_read(columns->items, DIO_HOST));
    if (dio_is_dense(A))
        return dio_cpu_gather_dense(T, A, rows, columns);
    if (A->row_count > 1 || rows->count > 1 || !columns->items || columns->rising ||
        A->column_count / SEARCH_COST > columns->count)
        return gather_compressed(T, A, rows, columns);

    /* A list nearly as long as a vector reads a bitmap of it, which needs no sort. */
    dio_matrix bitmap;
    GrB_Info info = dio_cpu_converted(&bitmap, A, DIO_BITMAP);
    if (info == GrB_SUCCESS)
        info = dio_cpu_gather_dense(T, &bitmap, rows, columns);
    dio_matrix_release(&bitmap);
    return info;
}
