/* Sorting the entries within each row: by column, or by value. */
#include "core/memory.h"
#include "cpu/kernels.h"
#include "cpu/support/evaluate.h"
#include "cpu/support/radix.h"
#include "cpu/support/search.h"

typedef struct sort_job sort_job;
struct sort_job {
    dio_view A, T, P;
    /* Make records of the entries from `begin`, and write the sorted records there. */
    void (*load)(const sort_job *job, dio_sort_record *records, int64_t begin, int64_t count);
    void (*store)(const sort_job *job, const dio_sort_record *records, int64_t begin,
                  int64_t count);
    dio_evaluation less; /* if it has an operator, that orders the records rather than their keys */
    const dio_type *key_type;
    uint64_t key_flips; /* all ones for a falling order */

    int64_t too_long; /* rows that all threads sort together */
    dio_sort_record *records;
    int64_t *scratch_starts; /* for each task */
    int64_t row_begin;       /* of the long row in hand */
};

static bool precedes(dio_evaluator *less, int64_t x, int64_t y)
{
    bool result;
    dio_evaluate(less, &result,
                 &(dio_operand_places){.count = 1, .x = {.base = x}, .y = {.base = y}});
    return result;
}

static void merge_sort(dio_evaluator *less, dio_sort_record *records, dio_sort_record *spare,
                       int64_t count)
{
    const int64_t half = count / 2;
    if (half == 0)
        return;
    merge_sort(less, records, spare, half);
    merge_sort(less, records + half, spare, count - half);
    memcpy(spare, records, (size_t)half * sizeof *records);
    for (int64_t a = 0, b = half, n = 0; a < half; n++)
        records[n] =
            b < count && precedes(less, records[b].item, spare[a].item) ? records[b++] : spare[a++];
}

/* The first row from k on that has entries, if any. Tasks share entries, so one may get millions of
 * empty rows. */
static int64_t filled_row_from(const dio_view *A, int64_t k)
{
    return dio_gallop(A->offsets, true, k + 1, A->stored_rows + 1, A->offsets[k] + 1) - 1;
}

static int64_t first_row_of(const dio_view *A, dio_task task)
{
    return filled_row_from(A, dio_first_segment_from(A->offsets, A->stored_rows, task.begin));
}

/* A task has the rows that start in its share of the entries. */
static void sort_short_rows(void *context, dio_task task)
{
    const sort_job *job = context;
    const int64_t *offsets = job->A.offsets;
    dio_sort_record *records = job->records + job->scratch_starts[task.number];
    dio_evaluator less;
    if (job->less.f.op)
        dio_evaluator_open(&less, &job->less, task.thread, dio_source_of(&job->A),
                           dio_source_of(&job->A));

    int64_t k = first_row_of(&job->A, task);
    while (offsets[k] < task.end) {
        if (offsets[k + 1] - offsets[k] >= job->too_long) {
            k = filled_row_from(&job->A, k + 1);
            continue;
        }
        /* Rows are loaded and stored together while they fit in a batch. */
        const int64_t begin = offsets[k], limit = begin + dio_min(DIO_BATCH, job->too_long - 1);
        int64_t end = filled_row_from(&job->A, k + 1);
        while (offsets[end] < task.end && offsets[end + 1] <= limit)
            end = filled_row_from(&job->A, end + 1);
        const int64_t count = offsets[end] - begin;
        job->load(job, records, begin, count);
        for (; k < end; k = filled_row_from(&job->A, k + 1)) {
            dio_sort_record *row = records + (offsets[k] - begin);
            if (job->less.f.op)
                merge_sort(&less, row, records + count, offsets[k + 1] - offsets[k]);
            else
                dio_sort_records_serially(row, records + count, offsets[k + 1] - offsets[k]);
        }
        job->store(job, records, begin, count);
    }
}

/* Notes the scratch that a task's short rows need. */
static void measure_rows(void *context, dio_task task)
{
    const sort_job *job = context;
    const int64_t *offsets = job->A.offsets;
    int64_t longest = dio_min(DIO_BATCH, job->A.entry_count);
    for (int64_t k = first_row_of(&job->A, task); offsets[k] < task.end;
         k = filled_row_from(&job->A, k + 1)) {
        const int64_t count = offsets[k + 1] - offsets[k];
        longest = dio_max(longest, count < job->too_long ? count : 0);
    }
    job->scratch_starts[task.number] = 2 * longest;
}

static void load_share(void *context, dio_task task)
{
    const sort_job *job = context;
    job->load(job, job->records + task.begin, job->row_begin + task.begin, task.end - task.begin);
}

static void store_share(void *context, dio_task task)
{
    const sort_job *job = context;
    job->store(job, job->records + task.begin, job->row_begin + task.begin, task.end - task.begin);
}

static GrB_Info sort_long_row(sort_job job, int64_t begin, int64_t count)
{
    job.row_begin = begin;
    DIO_CHECK(DIO_NEW(job.records, 2 * count));
    dio_run_items(count, load_share, &job);
    const GrB_Info info = dio_sort_records(job.records, job.records + count, count);
    if (info == GrB_SUCCESS)
        dio_run_items(count, store_share, &job);
    dio_free(job.records);
    return info;
}

static dio_tasks sorting_tasks(int64_t entry_count)
{
    return dio_tasks_for(entry_count, 8 * (double)entry_count);
}

static GrB_Info sort_rows(sort_job job)
{
    const dio_view *A = &job.A;
    const dio_tasks tasks = sorting_tasks(A->entry_count);
    int64_t scratch_starts[DIO_MAX_TASKS + 1];
    job.scratch_starts = scratch_starts;
    job.too_long =
        tasks.count == 1 || job.less.f.op ? INT64_MAX : A->entry_count / (2 * tasks.threads) + 1;

    dio_run_tasks(tasks, measure_rows, &job);
    DIO_CHECK(DIO_NEW(job.records, dio_prefix_sum(scratch_starts, tasks.count)));
    dio_run_tasks(tasks, sort_short_rows, &job);
    dio_free(job.records);

    /* Looking at every too_long-th position is enough to find all the long rows. */
    for (int64_t p = job.too_long - 1; p < A->entry_count;) {
        const int64_t k = dio_row_of(A, p), count = A->offsets[k + 1] - A->offsets[k];
        if (count >= job.too_long)
            DIO_CHECK(sort_long_row(job, A->offsets[k], count));
        p = A->offsets[k + 1] + job.too_long - 1;
    }
    return GrB_SUCCESS;
}

/* ---- By column ---- */

/* A value that fits in a record is carried there, so its row can be sorted in place. Larger ones
 * are moved to a new array. */
static bool fits_in_record(const dio_view *A)
{
    return !A->iso && A->value_size <= sizeof(int64_t);
}

static void load_columns(const sort_job *job, dio_sort_record *records, int64_t begin,
                         int64_t count)
{
    const dio_view A = job->A;
    for (int64_t n = 0; n < count; n++) {
        int64_t item = begin + n;
        if (fits_in_record(&A))
            dio_copy_value(&item, dio_value_at(&A, begin + n), A.value_size);
        records[n] = (dio_sort_record){(uint64_t)dio_column_at(&A, begin + n), item};
    }
}

static void store_columns(const sort_job *job, const dio_sort_record *records, int64_t begin,
                          int64_t count)
{
    const dio_view T = job->T;
    for (int64_t n = 0; n < count; n++) {
        dio_index_store(T.indices, T.wide, begin + n, (int64_t)records[n].key);
        if (!T.iso)
            dio_copy_value(dio_value_at(&T, begin + n),
                           fits_in_record(&T) ? (const char *)&records[n].item
                                              : dio_value_at(&job->A, records[n].item),
                           T.value_size);
    }
}

GrB_Info dio_cpu_order_rows(dio_matrix *A)
{
    GrB_Info info = GrB_SUCCESS;
    sort_job job = {.load = load_columns, .store = store_columns};
    if (A->entry_count == 0)
        return GrB_SUCCESS;
    DIO_CHECK(dio_view_read(&job.A, A, DIO_HOST));
    if (A->iso || fits_in_record(&job.A)) {
        /* A failure leaves each row whole, sorted or not. */
        DIO_CHECK(dio_buffer_write(&A->indices, DIO_HOST));
        if (!A->iso)
            DIO_CHECK(dio_buffer_write(&A->values, DIO_HOST));
        job.A = job.T = dio_view_of(A, DIO_HOST);
        return sort_rows(job);
    }
    dio_matrix T = dio_matrix_shape(A->type, A->row_count, A->column_count);
    dio_matrix_share_rows(&T, A);
    T.filled_rows = A->filled_rows;
    DIO_TRY(dio_matrix_allocate_entries(&T, DIO_HOST, A->entry_count));
    job.T = dio_view_of(&T, DIO_HOST);
    DIO_TRY(sort_rows(job));
    dio_matrix_move(A, &T);

cleanup:
    dio_matrix_release(&T);
    return info;
}

/* ---- By value ---- */

/* Keys that rise as the values do, once these have the comparison's type. */
static void make_keys(uint64_t *keys, const dio_type *type, const void *values, int64_t count)
{
    const uint64_t sign = (uint64_t)1 << 63;
    if (type->code == DIO_FP32 || type->code == DIO_FP64) {
        dio_cast(keys, &dio_types[DIO_FP64], values, type, count);
        /* Negating makes the two zeros equal. */
        for (int64_t n = 0; n < count; n++)
            keys[n] = keys[n] & sign ? -keys[n] : keys[n] | sign;
    } else if (type->code == DIO_UINT64) {
        memcpy(keys, values, (size_t)count * sizeof *keys);
    } else {
        dio_cast(keys, &dio_types[DIO_INT64], values, type, count);
        for (int64_t n = 0; n < count; n++)
            keys[n] ^= sign;
    }
}

static void load_positions(const sort_job *job, dio_sort_record *records, int64_t begin,
                           int64_t count)
{
    (void)job;
    for (int64_t n = 0; n < count; n++)
        records[n] = (dio_sort_record){0, begin + n};
}

static void load_values(const sort_job *job, dio_sort_record *records, int64_t begin, int64_t count)
{
    for (int64_t done = 0; done < count; done += DIO_BATCH) {
        const int64_t length = dio_min(DIO_BATCH, count - done);
        uint64_t values[DIO_BATCH], keys[DIO_BATCH];
        dio_transfer(values, job->key_type, dio_run_from(0), dio_source_of(&job->A),
                     dio_run_from(begin + done), length);
        make_keys(keys, job->key_type, values, length);
        for (int64_t n = 0; n < length; n++)
            records[done + n] = (dio_sort_record){keys[n] ^ job->key_flips, begin + done + n};
    }
}

static void store_values(const sort_job *job, const dio_sort_record *records, int64_t begin,
                         int64_t count)
{
    const dio_view A = job->A, T = job->T;
    int64_t *origins = (int64_t *)job->P.values;
    for (int64_t n = 0; n < count; n++) {
        dio_copy_value(dio_value_at(&T, begin + n), dio_value_at(&A, records[n].item),
                       A.value_size);
        origins[begin + n] = dio_column_at(&A, records[n].item);
    }
}

static void pack_left(void *context, dio_task task)
{
    const dio_view T = *(const dio_view *)context;
    for (int64_t k = dio_row_of(&T, task.begin), p = task.begin; p < task.end; k++)
        for (const int64_t first = T.offsets[k], end = dio_min(T.offsets[k + 1], task.end); p < end;
             p++)
            dio_index_store(T.indices, T.wide, p, p - first);
}

GrB_Info dio_cpu_sort(DIO_UNUSED const dio_backend *cpu, dio_matrix *T, dio_matrix *P,
                      const dio_matrix *A, dio_function less)
{
    sort_job job = {.load = load_values, .store = store_values, .key_type = less.op->x_type};
    DIO_CHECK(dio_view_read(&job.A, A, DIO_HOST));
    dio_matrix_share_rows(T, A);
    T->filled_rows = A->filled_rows;
    DIO_CHECK(dio_matrix_allocate_entries(T, DIO_HOST, A->entry_count));
    dio_matrix_share_structure(P, T);
    DIO_CHECK(dio_matrix_allocate_values(P, DIO_HOST));
    job.T = dio_view_of(T, DIO_HOST);
    job.P = dio_view_of(P, DIO_HOST);
    dio_run_items(T->entry_count, pack_left, &job.T);

    if (less.op->opcode == DIO_LT || less.op->opcode == DIO_GT) {
        job.key_flips = (less.op->opcode == DIO_GT) != less.swapped ? UINT64_MAX : 0;
    } else {
        job.load = load_positions;
        DIO_CHECK(dio_evaluation_prepare(&job.less, less, &dio_types[DIO_BOOL],
                                         sorting_tasks(A->entry_count).threads));
    }
    const GrB_Info info = sort_rows(job);
    dio_evaluation_release(&job.less);
    return info;
}
