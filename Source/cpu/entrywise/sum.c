/* The sum of several matrices. Each row is a k-way merge by a tournament tree. The result is first
 * allocated for the worst case, in which no two terms share a place, and the gaps between the
 * tasks' rows are closed afterwards. */
#include "cpu/kernels.h"

typedef struct {
    dio_view T, roomy, terms[DIO_SUM_TERMS];
    int count, leaves; /* the latter a power of two */
    const dio_monoid *add;
} summing;

/* A key is a column and then the number of its term, so equal columns come in the terms' order. */
static const uint64_t exhausted = UINT64_MAX;

DIO_INLINE uint64_t key_at(const dio_view *term, int number, int64_t position, int64_t end)
{
    return position < end ? (uint64_t)dio_column_at(term, position) * DIO_SUM_TERMS + number
                          : exhausted;
}

DIO_INLINE uint64_t lesser(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/* Writes row i of the sum from position `first` on, and returns its length. */
static int64_t merge_row(const summing *work, int64_t i, int64_t first)
{
    const dio_view T = work->roomy;
    const int leaves = work->leaves;
    int64_t next[DIO_SUM_TERMS], ends[DIO_SUM_TERMS];
    uint64_t tree[2 * DIO_SUM_TERMS]; /* node n holds the lesser of nodes 2 n and 2 n + 1 */
    for (int q = 0; q < leaves; q++) {
        next[q] = q < work->count ? work->terms[q].offsets[i] : 0;
        ends[q] = q < work->count ? work->terms[q].offsets[i + 1] : 0;
        tree[leaves + q] = key_at(&work->terms[q], q, next[q], ends[q]);
    }
    uint64_t least = exhausted;
    for (int child = 2 * leaves - 2; child > 0; child -= 2)
        least = tree[child / 2] = lesser(tree[child], tree[child + 1]);

    int64_t length = 0, previous = -1;
    while (least != exhausted) {
        const int q = (int)(least % DIO_SUM_TERMS);
        const int64_t column = (int64_t)(least / DIO_SUM_TERMS);
        length += column != previous;
        const int64_t p = first + length - 1;
        const char *value = work->terms[q].values + next[q] * T.value_size;
        dio_index_store(T.indices, T.wide, p, column);
        if (column == previous)
            work->add->fold(work->add, T.values + p * T.value_size, value, 1);
        else
            dio_copy_value(T.values + p * T.value_size, value, T.value_size);
        previous = column;
        least = key_at(&work->terms[q], q, ++next[q], ends[q]);
        for (int node = leaves + q; node > 1; node /= 2) {
            tree[node] = least;
            least = lesser(least, tree[node ^ 1]);
        }
    }
    return length;
}

/* The work before row i: a step for each row and for each entry. */
static int64_t work_before(const summing *work, int64_t i)
{
    int64_t steps = i;
    for (int q = 0; q < work->count; q++)
        steps += work->terms[q].offsets[i];
    return steps;
}

static int64_t first_row_from(const summing *work, int64_t steps)
{
    int64_t low = 0;
    for (int64_t high = work->T.row_count; low < high;) {
        const int64_t middle = low + (high - low) / 2;
        if (work_before(work, middle) < steps)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void merge_share(void *job, dio_task task)
{
    const summing *work = job;
    const int64_t begin = first_row_from(work, task.begin), end = first_row_from(work, task.end);
    for (int64_t i = begin, p = work_before(work, begin) - begin; i < end; i++)
        p += work->T.offsets[i] = merge_row(work, i, p);
}

static void close_share(void *job, dio_task task)
{
    const summing *work = job;
    const dio_view *T = &work->T;
    const int64_t begin = first_row_from(work, task.begin), to = T->offsets[begin];
    const int64_t count = T->offsets[first_row_from(work, task.end)] - to;
    const dio_places from = dio_run_from(work_before(work, begin) - begin);
    dio_move(T->indices, dio_run_from(to), work->roomy.indices, from, count, T->wide ? 8 : 4);
    dio_move(T->values, dio_run_from(to), work->roomy.values, from, count, T->value_size);
}

GrB_Info dio_cpu_sum(DIO_UNUSED const dio_backend *cpu, dio_matrix *T, const dio_matrix *terms,
                     int count, const dio_monoid *add)
{
    GrB_Info info = GrB_SUCCESS;
    summing work = {.count = count, .leaves = 1 << dio_bits_below(count), .add = add};
    dio_matrix roomy = dio_matrix_shape(T->type, T->row_count, T->column_count);
    for (int q = 0; q < count; q++)
        DIO_TRY(dio_view_read(&work.terms[q], &terms[q], DIO_HOST));
    const int64_t steps = work_before(&work, T->row_count);
    const dio_tasks tasks = dio_tasks_for(steps, 4 * (double)steps);
    DIO_TRY(dio_matrix_allocate_rows(T, DIO_HOST, DIO_SPARSE, T->row_count));
    DIO_TRY(dio_matrix_allocate_entries(&roomy, DIO_HOST, steps - T->row_count));
    work.T = dio_view_of(T, DIO_HOST);
    work.roomy = dio_view_of(&roomy, DIO_HOST);
    dio_run_tasks(tasks, merge_share, &work);

    DIO_TRY(dio_matrix_allocate_entries(T, DIO_HOST, dio_prefix_sum(work.T.offsets, T->row_count)));
    work.T = dio_view_of(T, DIO_HOST);
    dio_run_tasks(tasks, close_share, &work);
cleanup:
    dio_matrix_release(&roomy);
    return info;
}
