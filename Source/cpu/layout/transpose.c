/* Transposing.
 *
 * A compressed matrix is transposed by a counting sort on its columns. Unless the matrix is banded,
 * moving each entry straight to its column would miss the cache every time. So entries are first
 * distributed to buckets of consecutive columns, and each bucket is then sorted in cache. */
#include "core/memory.h"
#include "core/trace.h"
#include "cpu/kernels.h"
#include "cpu/support/locate.h"
#include "cpu/support/search.h"

enum {
    TILE = 16,                /* the side of a block of a dense matrix */
    COLUMNS_PER_ENTRY = 8,    /* with more than this, counting them costs more than a sort */
    CACHED_COLUMNS = 1 << 13, /* how many can be written to in turn and stay in cache */
    BUCKET_ENTRIES = 1 << 15,
    MOST_BUCKETS = 1 << 10,
    SAMPLES = 32
};

typedef struct {
    dio_view A, T;
} dense_job;

/* The rows of a tile, and those of its image, often lie a power of two apart and so evict each
 * other from the cache. Going through a copy, each is visited only once. */
DIO_INLINE void turn_whole_tile(char *target, int64_t height, const char *source, int64_t width,
                                size_t size)
{
    char copy[TILE * TILE * sizeof(uint64_t)];
    for (int64_t i = 0; i < TILE; i++)
        memcpy(copy + i * TILE * size, source + i * width * size, TILE * size);
    for (int64_t j = 0; j < TILE; j++)
#pragma GCC unroll 16
        for (int64_t i = 0; i < TILE; i++)
            memcpy(target + (j * height + i) * size, copy + (i * TILE + j) * size, size);
}

/* Moves the tile of one of A's arrays whose corner is at (i, j). */
static void turn_tile(void *T_items, const void *A_items, size_t size, const dio_view *A, int64_t i,
                      int64_t j)
{
    const int64_t height = A->row_count, width = A->column_count;
    const int64_t rows = dio_min(TILE, height - i), columns = dio_min(TILE, width - j);
    char *target = (char *)T_items + (j * height + i) * size;
    const char *source = (const char *)A_items + (i * width + j) * size;
    const bool whole = rows == TILE && columns == TILE;
    if (whole && size == 1) {
        turn_whole_tile(target, height, source, width, 1);
    } else if (whole && size == 4) {
        turn_whole_tile(target, height, source, width, 4);
    } else if (whole && size == 8) {
        turn_whole_tile(target, height, source, width, 8);
    } else {
        int64_t strided[TILE];
        for (int64_t n = 0; n < TILE; n++)
            strided[n] = n * width;
        for (int64_t n = 0; n < columns; n++)
            dio_move(target, dio_run_from(n * height), source, (dio_places){n, strided, true}, rows,
                     size);
    }
}

/* Tiles are numbered along the shorter side, so that a thin matrix is passed over once. */
static void transpose_tiles(void *context, dio_task task)
{
    const dense_job *job = context;
    const dio_view *A = &job->A, *T = &job->T;
    const bool tall = A->row_count > A->column_count;
    const int64_t across = dio_divide_up(dio_min(A->row_count, A->column_count), TILE);
    for (int64_t tile = task.begin; tile < task.end; tile++) {
        const int64_t slow = tile / across * TILE, fast = tile % across * TILE;
        const int64_t i = tall ? slow : fast, j = tall ? fast : slow;
        if (A->present)
            turn_tile(T->present, A->present, 1, A, i, j);
        if (!T->iso)
            turn_tile(T->values, A->values, A->value_size, A, i, j);
    }
}

static GrB_Info transpose_dense(dio_matrix *T, const dio_view *A)
{
    DIO_CHECK(dio_matrix_allocate_dense(T, DIO_HOST, A->format));
    T->entry_count = A->entry_count;
    if (A->present || !T->iso)
        dio_run_tasks(
            dio_tasks_for(dio_divide_up(A->row_count, TILE) * dio_divide_up(A->column_count, TILE),
                          (double)dio_place_count(T)),
            transpose_tiles, &(dense_job){*A, dio_view_of(T, DIO_HOST)});
    return GrB_SUCCESS;
}

/* The buckets that one task's entries fall in, from `first` to before `end`. */
typedef struct {
    int64_t first, end;
    int64_t *next; /* for each: the task's count, and then where its next entry goes */
} window;

typedef struct {
    dio_view A, T;
    int task_count;
    window *windows;
    int shift; /* a column's bucket is column >> shift; with 0, each is its own */
    int64_t bucket_count;
    int64_t *starts;    /* of the buckets */
    uint16_t *low_bits; /* of the column of each entry in the buckets, if there is a shift */
    char *scratch;
    int64_t *scratch_starts; /* for each task, in bytes */
} transpose_job;

static void find_window(void *context, dio_task task)
{
    const transpose_job *job = context;
    const dio_view A = job->A;
    int64_t low = A.column_count, high = 0;
    for (int64_t k = dio_row_of(&A, task.begin); A.offsets[k] < task.end; k++) {
        const int64_t begin = dio_max(A.offsets[k], task.begin);
        const int64_t end = dio_min(A.offsets[k + 1], task.end);
        if (begin < end) {
            low = dio_min(low, dio_column_at(&A, begin));
            high = dio_max(high, dio_column_at(&A, end - 1));
        }
    }
    job->windows[task.number] = (window){low, high + 1, NULL};
}

/* Whether runs of consecutive entries mostly keep to a few columns. */
static bool is_banded(const dio_view *A)
{
    int narrow = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
        const int64_t begin = A->entry_count / SAMPLES * sample;
        int64_t low = A->column_count, high = 0;
        for (int64_t p = begin; p < dio_min(begin + DIO_BATCH, A->entry_count); p++) {
            low = dio_min(low, dio_column_at(A, p));
            high = dio_max(high, dio_column_at(A, p));
        }
        narrow += high - low < dio_max(CACHED_COLUMNS, A->column_count / 64);
    }
    return narrow > SAMPLES / 2;
}

/* Chooses the buckets, and returns how many counters the tasks need for them. */
static int64_t choose_buckets(transpose_job *job, dio_tasks tasks)
{
    const dio_view *A = &job->A;
    if (A->column_count <= CACHED_COLUMNS || A->entry_count <= BUCKET_ENTRIES || is_banded(A)) {
        int64_t counters = 0;
        if (tasks.count > 1)
            dio_run_tasks(tasks, find_window, job);
        else
            job->windows[0] = (window){0, A->column_count, NULL};
        for (int t = 0; t < tasks.count; t++)
            counters += job->windows[t].end - job->windows[t].first;
        job->bucket_count = A->column_count;
        if (counters <= 2 * A->column_count + A->entry_count / 8)
            return counters;
    }
    const int64_t wanted =
        dio_min(dio_max(A->entry_count / BUCKET_ENTRIES, 8 * tasks.count), MOST_BUCKETS);
    job->shift = (int)dio_min(dio_bits_below(A->column_count / wanted + 2), 16);
    job->bucket_count = ((A->column_count - 1) >> job->shift) + 1;
    for (int t = 0; t < tasks.count; t++)
        job->windows[t] = (window){0, job->bucket_count, NULL};
    return tasks.count * job->bucket_count;
}

static void count_entries(void *context, dio_task task)
{
    const transpose_job *job = context;
    const dio_view A = job->A;
    const window w = job->windows[task.number];
    const int shift = job->shift;
    memset(w.next, 0, (size_t)(w.end - w.first) * sizeof *w.next);
    for (int64_t p = task.begin; p < task.end; p++)
        w.next[(dio_column_at(&A, p) >> shift) - w.first]++;
}

/* Sums the tasks' counts of each bucket, and leaves each with the sum of those before it. */
static void total_buckets(void *context, dio_task task)
{
    const transpose_job *job = context;
    int64_t *totals = job->starts;
    memset(totals + task.begin, 0, (size_t)(task.end - task.begin) * sizeof *totals);
    for (int t = 0; t < job->task_count; t++) {
        const window w = job->windows[t];
        for (int64_t b = dio_max(w.first, task.begin); b < dio_min(w.end, task.end); b++) {
            const int64_t count = w.next[b - w.first];
            w.next[b - w.first] = totals[b];
            totals[b] += count;
        }
    }
}

/* There are too many buckets for the hardware's prefetcher to follow, so the next cache line of
 * each is prefetched here. */
DIO_INLINE void distribute_batch(const transpose_job *job, window w, int64_t begin, int64_t count,
                                 bool narrow, size_t size)
{
    const dio_view A = job->A, T = job->T;
    const bool A_wide = !narrow && A.wide, T_wide = !narrow && T.wide;
    const int shift = job->shift;
    uint16_t *low_bits = job->low_bits;
    int64_t rows[DIO_BATCH];
    dio_entry_rows(rows, &job->A, begin, count);
    for (int64_t n = 0; n < count; n++) {
        const int64_t j = dio_index_load(A.indices, A_wide, begin + n);
        const int64_t target = w.next[(j >> shift) - w.first]++;
        dio_index_store(T.indices, T_wide, target, rows[n]);
        if (size > 0)
            dio_copy_value(T.values + target * size, A.values + (begin + n) * size, size);
        if (low_bits) {
            low_bits[target] = (uint16_t)j;
            dio_prefetch_after(low_bits + target);
            dio_prefetch_after((char *)T.indices + target * (T_wide ? 8 : 4));
            if (size > 0)
                dio_prefetch_after(T.values + target * size);
        }
    }
}

static void distribute_entries(void *context, dio_task task)
{
    const transpose_job *job = context;
    const window w = job->windows[task.number];
    const bool narrow = !job->A.wide && !job->T.wide;
    const size_t size = job->T.iso ? 0 : job->T.value_size;
    if (job->task_count == 1)
        job->starts[0] = 0;
    else
        for (int64_t b = w.first; b < w.end; b++)
            w.next[b - w.first] += job->starts[b];

    for (int64_t begin = task.begin; begin < task.end; begin += DIO_BATCH) {
        const int64_t count = dio_batch_from(begin, task);
        if (narrow && size == 0)
            distribute_batch(job, w, begin, count, true, 0);
        else if (narrow && size == 4)
            distribute_batch(job, w, begin, count, true, 4);
        else if (narrow && size == 8)
            distribute_batch(job, w, begin, count, true, 8);
        else
            distribute_batch(job, w, begin, count, false, size);
    }
}

static size_t entry_size(const dio_view *T)
{
    return (T->wide ? 8 : 4) + (T->iso ? 0 : T->value_size);
}

static void sort_bucket(const transpose_job *job, int64_t bucket, char *scratch)
{
    const dio_view T = job->T;
    const int64_t begin = job->starts[bucket], length = job->starts[bucket + 1] - begin;
    const int64_t first = bucket << job->shift, low_mask = ((int64_t)1 << job->shift) - 1;
    const int64_t width = dio_min(low_mask + 1, T.row_count - first);
    const uint16_t *low_bits = job->low_bits + begin;
    const size_t index_size = T.wide ? 8 : 4;

    /* offsets[k + 1] serves as the cursor of row k. It starts at the row's beginning and ends at
     * the row's end, which is its final value. */
    int64_t *next = T.offsets + first + 1;
    memset(next, 0, (size_t)width * sizeof *next);
    for (int64_t n = 0; n < length; n++)
        next[low_bits[n] & low_mask]++;
    dio_sum_from(begin, next, width);

    char *values = scratch + length * index_size;
    memcpy(scratch, (char *)T.indices + begin * index_size, length * index_size);
    if (!T.iso)
        memcpy(values, dio_value_at(&T, begin), length * T.value_size);
    for (int64_t done = 0; done < length; done += DIO_BATCH) {
        const int64_t count = dio_min(DIO_BATCH, length - done);
        int64_t targets[DIO_BATCH];
        for (int64_t n = 0; n < count; n++)
            targets[n] = next[low_bits[done + n] & low_mask]++;
        dio_move(T.indices, dio_listed(targets), scratch, dio_run_from(done), count, index_size);
        if (!T.iso)
            dio_move(T.values, dio_listed(targets), values, dio_run_from(done), count,
                     T.value_size);
    }
}

/* A task sorts the buckets that start in its share of the entries. The shares have one item beyond
 * the entries, for any empty buckets at the end. */
static void sort_buckets(void *context, dio_task task)
{
    const transpose_job *job = context;
    for (int64_t b = dio_first_segment_from(job->starts, job->bucket_count, task.begin);
         b < job->bucket_count && job->starts[b] < task.end; b++)
        sort_bucket(job, b, job->scratch + job->scratch_starts[task.number]);
}

DIO_OWN_FRAME static GrB_Info finish_buckets(transpose_job job)
{
    const dio_tasks tasks = dio_tasks_per_thread(job.T.entry_count + 1, (double)job.T.entry_count);
    int64_t bytes[DIO_MAX_TASKS + 1];
    int64_t b = 0;
    for (int t = 0; t < tasks.count; t++) {
        const int64_t end = dio_task_begin(tasks, t + 1);
        int64_t longest = 0;
        for (; b < job.bucket_count && job.starts[b] < end; b++)
            longest = dio_max(longest, job.starts[b + 1] - job.starts[b]);
        bytes[t] = longest * (int64_t)entry_size(&job.T);
    }
    DIO_CHECK(DIO_NEW(job.scratch, dio_prefix_sum(bytes, tasks.count)));
    job.scratch_starts = bytes;
    job.T.offsets[0] = 0;
    dio_run_tasks(tasks, sort_buckets, &job);
    dio_free(job.scratch);
    return GrB_SUCCESS;
}

static GrB_Info transpose_by_counting(dio_matrix *T, const dio_view *A)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_tasks tasks = dio_tasks_per_thread(A->entry_count, 2 * (double)A->entry_count);
    window windows[DIO_MAX_TASKS];
    transpose_job job = {.A = *A, .task_count = tasks.count, .windows = windows};
    const int64_t window_sum = choose_buckets(&job, tasks);
    int64_t *counters = NULL;

    DIO_TRACE("transpose by counting, %s", job.shift ? "in buckets" : "directly");
    DIO_TRY(dio_matrix_allocate_rows(T, DIO_HOST, DIO_SPARSE, T->row_count));
    DIO_TRY(dio_matrix_allocate_entries(T, DIO_HOST, A->entry_count));
    job.T = dio_view_of(T, DIO_HOST);
    job.starts = job.T.offsets;
    if (job.shift) {
        DIO_TRY(DIO_NEW(job.low_bits, A->entry_count));
        DIO_TRY(DIO_NEW(job.starts, job.bucket_count + 1));
    }

    if (tasks.count == 1) {
        /* starts[b + 1] serves as the cursor of bucket b. It starts at the bucket's beginning and
         * ends at its end, which is its final value. */
        windows[0].next = job.starts + 1;
        dio_run_tasks(tasks, count_entries, &job);
        dio_prefix_sum(windows[0].next, job.bucket_count - 1);
    } else {
        DIO_TRY(DIO_NEW(counters, window_sum));
        for (int64_t t = 0, used = 0; t < tasks.count; t++) {
            windows[t].next = counters + used;
            used += windows[t].end - windows[t].first;
        }
        dio_run_tasks(tasks, count_entries, &job);
        dio_run_tasks(dio_tasks_for(job.bucket_count, (double)window_sum), total_buckets, &job);
        dio_prefix_sum(job.starts, job.bucket_count);
    }
    dio_run_tasks(tasks, distribute_entries, &job);
    if (job.shift)
        DIO_TRY(finish_buckets(job));

cleanup:
    dio_free(counters);
    dio_free(job.low_bits);
    if (job.starts != job.T.offsets)
        dio_free(job.starts);
    return info;
}

typedef struct {
    const dio_view *A;
    int64_t *rows;
} rows_job;

static void list_rows(void *context, dio_task task)
{
    const rows_job *job = context;
    for (int64_t begin = task.begin; begin < task.end; begin += DIO_BATCH)
        dio_entry_rows(job->rows + begin, job->A, begin, dio_batch_from(begin, task));
}

/* Builds T from the tuples of A with rows and columns exchanged. The cost does not depend on the
 * dimensions. */
static GrB_Info transpose_by_building(dio_matrix *T, const dio_matrix *A, const dio_view *view)
{
    const dio_list columns = {.count = A->entry_count, .items = A->indices, .wide = view->wide};
    dio_list rows = {.count = A->entry_count, .wide = true};
    const dio_matrix values = dio_row_of_values(A->type, A->values, A->entry_count);

    DIO_CHECK(dio_buffer_new(&rows.items, DIO_HOST, rows.count, sizeof(int64_t)));
    dio_run_items(rows.count, list_rows, &(rows_job){view, dio_buffer_data(rows.items, DIO_HOST)});
    const GrB_Info info =
        dio_cpu_build(&dio_cpu_backend, T, &columns, &rows, &values, (dio_function){0});
    dio_list_release(&rows);
    return info;
}

GrB_Info dio_cpu_transpose(DIO_UNUSED const dio_backend *cpu, dio_matrix *T, const dio_matrix *A)
{
    dio_view view;
    DIO_CHECK(dio_view_read(&view, A, DIO_HOST));
    if (dio_is_dense(A))
        return transpose_dense(T, &view);
    if (A->column_count / COLUMNS_PER_ENTRY > A->entry_count)
        return transpose_by_building(T, A, &view);
    return transpose_by_counting(T, &view);
}
