/* Finding that two matrices have equal arrays but for their values. */
#include "cpu/kernels.h"

typedef struct {
    const char *left, *right;
    _Atomic bool differ;
} compare_job;

static void compare_share(void *context, dio_task task)
{
    compare_job *job = context;
    if (!job->differ && memcmp(job->left + task.begin, job->right + task.begin,
                               (size_t)(task.end - task.begin)) != 0)
        job->differ = true;
}

static bool equal_bytes(const void *left, const void *right, int64_t count)
{
    compare_job job = {left, right, false};
    if (left != right)
        dio_run_tasks(dio_tasks_for(count, (double)count / 16), compare_share, &job);
    return !job.differ;
}

bool dio_cpu_equal_patterns(const dio_view *A, const dio_view *B)
{
    const int64_t row_bytes = A->stored_rows * (int64_t)sizeof(int64_t);
    return A->format == B->format && A->entry_count == B->entry_count &&
           A->stored_rows == B->stored_rows && A->present == B->present &&
           (!A->indices ||
            (equal_bytes(A->indices, B->indices, A->entry_count * (A->wide ? 8 : 4)) &&
             equal_bytes(A->offsets, B->offsets, row_bytes) &&
             equal_bytes(A->row_names, B->row_names, row_bytes)));
}

bool dio_cpu_has_pattern_of(const dio_matrix *T, const dio_matrix *A)
{
    if (T->row_count != A->row_count || T->column_count != A->column_count ||
        !dio_matrix_is_on(T, DIO_HOST) || !dio_matrix_is_on(A, DIO_HOST))
        return false;
    const dio_view left = dio_view_of(T, DIO_HOST), right = dio_view_of(A, DIO_HOST);
    return dio_cpu_equal_patterns(&left, &right);
}
