/* The least or greatest entry of each row. */
#include "cpu/kernels.h"
#include "cpu/support/search.h"

#include <math.h>
#include <stdatomic.h>

/* The first position of the best of `count` values, at least one; *number is that value. */
#define BEST_OF(NAME, Value, ...)                                                                  \
    static int64_t best_of_##NAME(double *number, const void *values, int64_t count, bool largest) \
    {                                                                                              \
        const Value *x = values;                                                                   \
        int64_t at = 0;                                                                            \
        while (at < count && isnan((double)x[at]))                                                 \
            at++;                                                                                  \
        Value best = x[at = at < count ? at : 0];                                                  \
        for (int64_t p = at + 1; p < count; p++) {                                                 \
            const bool better = largest ? x[p] > best : x[p] < best;                               \
            best = better ? x[p] : best;                                                           \
            at = better ? p : at;                                                                  \
        }                                                                                          \
        *number = (double)best;                                                                    \
        return at;                                                                                 \
    }
DIO_REAL_TYPES(BEST_OF, )

#define BEST_OF_NAME(NAME, ...) best_of_##NAME,
static int64_t (*const best_of[])(double *, const void *, int64_t,
                                  bool) = {DIO_REAL_TYPES(BEST_OF_NAME, )};

typedef struct {
    dio_view T, A;
    int64_t *columns;
    bool largest, zeros;
    _Atomic int64_t filled;
} choosing;

/* The first column that a row lacks. Before it, entry k of the row is in column k. */
static int64_t first_gap(const dio_view *A, int64_t begin, int64_t length)
{
    int64_t low = 0;
    for (int64_t high = length; low < high;) {
        const int64_t middle = low + (high - low) / 2;
        if (dio_column_at(A, begin + middle) == middle)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void choose_in_row(const choosing *work, int64_t k)
{
    const dio_view *A = &work->A;
    const int64_t begin = A->offsets[k], length = A->offsets[k + 1] - begin;
    double number = NAN;
    if (length > 0) {
        const int64_t p = begin + best_of[A->type->code](&number, dio_value_at(A, begin),
                                                         A->iso ? 1 : length, work->largest);
        dio_copy_value(dio_value_at(&work->T, k), dio_value_at(A, p), A->value_size);
        work->columns[k] = dio_column_at(A, p);
    }
    if (!work->zeros || length == A->column_count || (work->largest ? number > 0 : number < 0))
        return;
    const int64_t gap = first_gap(A, begin, length);
    if (number != 0 || gap < work->columns[k]) {
        memset(dio_value_at(&work->T, k), 0, A->value_size);
        work->columns[k] = gap;
    }
}

/* A share is of entries, and takes the rows that start among them. */
static void choose_share(void *job, dio_task task)
{
    choosing *work = job;
    const dio_view *A = &work->A;
    const int64_t end = dio_first_segment_from(A->offsets, A->stored_rows, task.end);
    int64_t filled = 0;
    for (int64_t k = dio_first_segment_from(A->offsets, A->stored_rows, task.begin); k < end; k++) {
        choose_in_row(work, k);
        if (!work->zeros)
            filled += work->T.present[k] = A->offsets[k + 1] > A->offsets[k];
    }
    work->filled += filled;
}

GrB_Info dio_cpu_best(DIO_UNUSED const dio_backend *cpu, dio_matrix *T, dio_matrix *P,
                      const dio_matrix *A, bool largest, bool zeros)
{
    choosing work = {.largest = largest, .zeros = zeros};
    DIO_CHECK(dio_view_read(&work.A, A, DIO_HOST));
    DIO_CHECK(dio_matrix_allocate_dense(T, DIO_HOST, zeros ? DIO_FULL : DIO_BITMAP));
    dio_matrix_share_structure(P, T);
    DIO_CHECK(dio_matrix_allocate_values(P, DIO_HOST));
    work.T = dio_view_of(T, DIO_HOST);
    work.columns = dio_buffer_data(P->values, DIO_HOST);
    /* One more than the entries, for the empty rows that start after the last. */
    dio_run_tasks(dio_tasks_for(A->entry_count + 1, (double)(A->entry_count + A->stored_rows)),
                  choose_share, &work);
    if (!zeros)
        T->entry_count = P->entry_count = work.filled;
    return GrB_SUCCESS;
}
