/* Finding that the arrays of two matrices are equal. */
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

void dio_cpu_share_if_equal(dio_matrix *T, const dio_matrix *A)
{
    if (dio_is_dense(A) || T->row_count != A->row_count || !dio_matrix_is_on(A, DIO_HOST) ||
        !dio_matrix_is_on(T, DIO_HOST))
        return;
    const dio_view left = dio_view_of(T, DIO_HOST), right = dio_view_of(A, DIO_HOST);
    if (!dio_cpu_equal_patterns(&left, &right))
        return;
    dio_matrix shared = dio_matrix_share(A);
    if (!A->iso &&
        !equal_bytes(left.values, right.values, A->entry_count * (int64_t)A->type->size)) {
        dio_buffer_release(shared.values);
        shared.values = dio_buffer_share(T->values);
    }
    dio_matrix_move(T, &shared);
}
