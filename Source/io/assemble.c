/* From a file's tuples to compressed rows, in little more memory than the tuples have.
 *
 * GrB_Matrix_build must leave its arguments whole, and needs 60 bytes an entry in all. Here the
 * arrays are moved, one at a time, into buckets of neighbouring rows. Each bucket is then sorted in
 * cache and merged in place, and the arrays of columns and values become the matrix's own. With
 * doubles that peaks at 24 bytes an entry. Every step is stable, so repeats add up in file order.
 */
#include "cpu/support/radix.h"
#include "cpu/support/tasks.h"
#include "io/tuples.h"

#include <math.h>

enum { BUCKET_BITS = 11, LEAST_BUCKET_BITS = 10, SORTING_WORK = 16 };

typedef struct {
    int64_t begin, count, merged_count, above_diagonal;
    int64_t overflow; /* the place of a sum that does not fit, or -1 */
} bucket;

typedef struct {
    dio_tuples *tuples;
    const dio_type *type;
    DxB_Weights rule;
    int shift; /* from a row to its bucket */
    int64_t bucket_count;
    bucket *buckets;

    int64_t *starts, *next; /* for each task and bucket: where its tuples go */
    _Atomic bool is_unordered;
    const char *source;
    char *target;
    size_t size;

    char *scratch; /* for each thread, room to sort the largest bucket */
    int64_t largest;
    int64_t *offsets;
} assembly;

static void count_by_bucket(void *context, dio_task task)
{
    assembly *job = context;
    const dio_key *rows = job->tuples->keys[0];
    int64_t *counts = job->starts + task.number * job->bucket_count;
    bool falls = false;
    for (int64_t k = task.begin; k < task.end; k++) {
        counts[rows[k] >> job->shift]++;
        falls |= k > 0 && rows[k] < rows[k - 1];
    }
    if (falls)
        job->is_unordered = true;
}

static void move_to_buckets(void *context, dio_task task)
{
    const assembly *job = context;
    const dio_key *rows = job->tuples->keys[0];
    const int64_t first = task.number * job->bucket_count;
    int64_t *next =
        memcpy(job->next + first, job->starts + first, job->bucket_count * sizeof *next);
    const size_t size = job->size;
    for (int64_t k = task.begin; k < task.end; k++) {
        char *place = job->target + next[rows[k] >> job->shift]++ * size;
        dio_copy_value(place, job->source + k * size, size);
        __builtin_prefetch(place + 64, 1);
    }
}

/* Returns the moved array and frees the old one, or returns null. */
static void *move_array(assembly *job, dio_tasks tasks, void *array, size_t size)
{
    job->source = array;
    job->size = size;
    job->target = dio_malloc(tasks.total, size);
    if (job->target) {
        dio_run_tasks(tasks, move_to_buckets, job);
        dio_free(array);
    }
    return job->target;
}

static GrB_Info fill_buckets(assembly *job)
{
    dio_tuples *tuples = job->tuples;
    const dio_tasks tasks = dio_tasks_per_thread(tuples->count, 4.0 * (double)tuples->count);
    DIO_CHECK(DIO_NEW_ZEROED(job->starts, 2 * job->bucket_count * tasks.count));
    job->next = job->starts + tasks.count * job->bucket_count;
    dio_run_tasks(tasks, count_by_bucket, job);

    for (int64_t b = 0, total = 0; b < job->bucket_count; b++) {
        const int64_t begin = total;
        for (int64_t *start = job->starts + b; start < job->next; start += job->bucket_count)
            total = dio_sum_from(total, start, 1);
        job->buckets[b] = (bucket){.begin = begin, .count = total - begin, .overflow = -1};
        job->largest = dio_max(job->largest, total - begin);
    }
    if (!job->is_unordered)
        return GrB_SUCCESS;
    if (tuples->values) {
        DIO_CHECK(dio_allocated(move_array(job, tasks, tuples->values, job->type->size)));
        tuples->values = job->target;
    }
    for (int axis = 1; axis >= 0; axis--) { /* The rows steer the others, so they go last. */
        DIO_CHECK(dio_allocated(move_array(job, tasks, tuples->keys[axis], sizeof(dio_key))));
        tuples->keys[axis] = (dio_key *)job->target;
    }
    return GrB_SUCCESS;
}

static void sort_bucket(const assembly *job, bucket *b, dio_sort_record *records)
{
    dio_key *rows = job->tuples->keys[0] + b->begin, *columns = job->tuples->keys[1] + b->begin;
    const size_t size = job->type->size;
    int64_t k = 1;
    while (k < b->count &&
           (rows[k - 1] != rows[k] ? rows[k - 1] < rows[k] : columns[k - 1] <= columns[k]))
        k++;
    if (k < b->count) {
        dio_key all_columns = 0;
        for (k = 0; k < b->count; k++)
            all_columns |= columns[k];
        const int bits = dio_bits_below((int64_t)all_columns + 1);
        for (k = 0; k < b->count; k++)
            records[k] = (dio_sort_record){(uint64_t)rows[k] << bits | columns[k], k};
        dio_sort_records_serially(records, records + b->count, b->count);

        /* No value is larger than a record. */
        char *values = job->tuples->values ? job->tuples->values + b->begin * size : NULL;
        const char *copy = values ? memcpy(records + b->count, values, b->count * size) : NULL;
        for (k = 0; k < b->count; k++) {
            rows[k] = records[k].key >> bits;
            columns[k] = records[k].key & (((uint64_t)1 << bits) - 1);
            if (values)
                dio_copy_value(values + k * size, copy + records[k].item * size, size);
        }
    }
    for (k = 0; k < b->count; k++) {
        const bool is_new = k == 0 || rows[k] != rows[k - 1] || columns[k] != columns[k - 1];
        job->offsets[rows[k]] += is_new;
        b->merged_count += is_new;
        b->above_diagonal += !is_new && rows[k] < columns[k];
    }
}

static void sort_buckets(void *context, dio_task task)
{
    const assembly *job = context;
    for (bucket *b = job->buckets + task.begin; b < job->buckets + task.end; b++) {
        bucket own = *b; /* Neighbours share cache lines. */
        sort_bucket(job, &own, (dio_sort_record *)job->scratch + 2 * job->largest * task.thread);
        *b = own;
    }
}

/* Folds *other into *kept, and returns whether the result fits the type. */
static bool combine(void *kept, const void *other, dio_type_code type, DxB_Weights rule)
{
    switch (type) {
#define COMBINE(NAME, T, is_less, add)         \
    case DIO_##NAME: {                         \
        T *const z = kept;                     \
        const T x = *z, y = *(const T *)other; \
        if (rule == DxB_WEIGHTS_SUM)           \
            return (add);                      \
        *z = (is_less) ? y : x;                \
        return true;                           \
    }
#define FINITE(x) (isfinite(creal(x)) && isfinite(cimag(x)))
        COMBINE(BOOL, bool, y < x, (*z = x || y, true))
        DIO_INTEGER_TYPES(COMBINE, y < x, !__builtin_add_overflow(x, y, z))
        DIO_FLOAT_TYPES(COMBINE, y < x || isnan(y),
                        (*z = x + y, isfinite(*z) || !isfinite(x) || !isfinite(y)))
        DIO_COMPLEX_TYPES(COMBINE, cabs(y) < cabs(x),
                          (*z = x + y, FINITE(*z) || !FINITE(x) || !FINITE(y)))
    default:
        return true;
    }
}

static void merge_buckets(void *context, dio_task task)
{
    const assembly *job = context;
    dio_key *rows = job->tuples->keys[0], *columns = job->tuples->keys[1];
    char *values = job->tuples->values;
    const size_t size = job->type->size;
    for (bucket *b = job->buckets + task.begin; b < job->buckets + task.end; b++)
        for (int64_t last = b->begin, k = last + 1;
             b->merged_count < b->count && k < b->begin + b->count; k++) {
            if (rows[k] != rows[last] || columns[k] != columns[last]) {
                rows[++last] = rows[k];
                columns[last] = columns[k];
                if (values && last < k)
                    dio_copy_value(values + last * size, values + k * size, size);
            } else if (values && !combine(values + last * size, values + k * size, job->type->code,
                                          job->rule)) {
                b->overflow = last;
            }
        }
}

static GrB_Info merge_repeats(assembly *job, dio_repeats *repeats, const void *one)
{
    dio_tuples *tuples = job->tuples;
    const size_t size = job->type->size;
    if (!tuples->values && job->rule == DxB_WEIGHTS_SUM && job->type->code != DIO_BOOL) {
        DIO_CHECK(dio_allocated(tuples->values = dio_malloc(tuples->count, size)));
        for (int64_t k = 0; k < tuples->count; k++)
            dio_copy_value(tuples->values + k * size, one, size);
    }
    dio_run_tasks(dio_tasks_for(job->bucket_count, (double)tuples->count), merge_buckets, job);

    tuples->count = 0;
    for (const bucket *b = job->buckets; b < job->buckets + job->bucket_count; b++) {
        if (b->overflow >= 0) {
            repeats->overflow[0] = tuples->keys[0][b->overflow];
            repeats->overflow[1] = tuples->keys[1][b->overflow];
            return GrB_INVALID_VALUE;
        }
        memmove(tuples->keys[1] + tuples->count, tuples->keys[1] + b->begin,
                b->merged_count * sizeof(dio_key));
        if (tuples->values)
            memmove(tuples->values + tuples->count * size, tuples->values + b->begin * size,
                    b->merged_count * size);
        tuples->count += b->merged_count;
        repeats->above_diagonal += b->above_diagonal;
    }
    return GrB_SUCCESS;
}

/* Makes a buffer of the array, cut to its count. On failure the array is freed. */
static GrB_Info adopt(dio_buffer **buffer, void *array, int64_t count, size_t size)
{
    void *cut = dio_realloc(array, count, count, size);
    const GrB_Info info =
        cut ? dio_buffer_adopt(buffer, 0, cut, count * size, count * size) : GrB_OUT_OF_MEMORY;
    if (info != GrB_SUCCESS)
        dio_free(cut ? cut : array);
    return info;
}

static GrB_Info hand_over(dio_matrix *T, dio_tuples *tuples, const void *one)
{
    dio_key *columns = tuples->keys[1];
    char *values = tuples->values;
    const size_t size = T->type->size;
    T->entry_count = tuples->count;
    tuples->keys[1] = NULL;
    DIO_CHECK(adopt(&T->indices, columns, tuples->count, sizeof *columns));
    if (!values || dio_items_are_equal(values, tuples->count, size))
        return dio_matrix_make_iso(T, (dio_value){T->type, values ? values : one});
    tuples->values = NULL;
    return adopt(&T->values, values, tuples->count, size);
}

GrB_Info dio_assemble(dio_matrix *T, dio_repeats *repeats, dio_tuples *tuples)
{
    GrB_Info info;
    const int64_t count = tuples->count;
    const int bits =
        (int)dio_max(0, dio_min(BUCKET_BITS, dio_bits_below(count) - LEAST_BUCKET_BITS));
    assembly job = {.tuples = tuples,
                    .type = T->type,
                    .rule = repeats->rule,

                    .shift = (int)dio_max(0, dio_bits_below(T->row_count) - bits)};
    job.bucket_count = ((T->row_count - 1) >> job.shift) + 1;
    GxB_FC64_t one; /* as large as any built-in value */
    dio_cast(&one, T->type, &(bool){true}, &dio_types[DIO_BOOL], 1);

    DIO_TRY(DIO_NEW(job.buckets, job.bucket_count));
    DIO_TRY(fill_buckets(&job));

    /* Where hubs make a bucket large, fewer threads keep the scratch to a share of the tuples. */
    dio_tasks tasks = dio_tasks_for(job.bucket_count, SORTING_WORK * (double)count);
    tasks.threads = (int)dio_max(1, dio_min(tasks.threads, count / dio_max(job.largest, 1) / 3));
    DIO_TRY(dio_allocated(
        job.scratch = dio_malloc(2 * job.largest * tasks.threads, sizeof(dio_sort_record))));
    DIO_TRY(dio_matrix_allocate_rows(T, DIO_HOST, DIO_SPARSE, T->row_count));
    job.offsets = dio_buffer_data(T->offsets, DIO_HOST);
    dio_set_bytes(job.offsets, 0, (T->row_count + 1) * (int64_t)sizeof *job.offsets);
    dio_run_tasks(tasks, sort_buckets, &job);
    dio_free(job.scratch);
    job.scratch = NULL;

    repeats->count = count - dio_prefix_sum(job.offsets, T->row_count);
    if (repeats->count > 0)
        DIO_TRY(merge_repeats(&job, repeats, &one));
    DIO_TRY(hand_over(T, tuples, &one));

cleanup:
    dio_free(job.buckets);
    dio_free(job.starts);
    dio_free(job.scratch);
    return info;
}
