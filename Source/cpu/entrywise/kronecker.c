/* The Kronecker product. */
#include "cpu/kernels.h"
#include "cpu/support/evaluate.h"
#include "cpu/support/search.h"

typedef struct {
    dio_view A, B, T;
    dio_evaluation evaluation;
} kronecker_job;

static void lay_out_rows(void *context, dio_task task)
{
    const kronecker_job *job = context;
    const dio_view A = job->A, B = job->B, T = job->T;
    int64_t ka = task.begin / B.stored_rows, kb = task.begin % B.stored_rows;
    for (int64_t k = task.begin; k < task.end; k++) {
        T.row_names[k] = A.row_names[ka] * B.row_count + B.row_names[kb];
        T.offsets[k] =
            A.offsets[ka] * B.entry_count + (A.offsets[ka + 1] - A.offsets[ka]) * B.offsets[kb];
        if (++kb == B.stored_rows) {
            kb = 0;
            ka++;
        }
    }
}

static void multiply_entries(void *context, dio_task task)
{
    const kronecker_job *job = context;
    const dio_view A = job->A, B = job->B, T = job->T;
    dio_evaluator evaluator;
    dio_evaluator_open(&evaluator, &job->evaluation, task.thread, dio_source_of(&A),
                       dio_source_of(&B));

    const int64_t k = dio_row_of(&T, task.begin), rank = task.begin - T.offsets[k];
    int64_t ka = k / B.stored_rows, kb = k % B.stored_rows;
    int64_t a = A.offsets[ka] + rank / (B.offsets[kb + 1] - B.offsets[kb]);
    int64_t b = B.offsets[kb] + rank % (B.offsets[kb + 1] - B.offsets[kb]);

    enum { STEP = DIO_BATCH / 2 }; /* six arrays of this length are on the stack */
    for (int64_t begin = task.begin; begin < task.end; begin += STEP) {
        int64_t x[STEP], ix[STEP], jx[STEP], y[STEP], iy[STEP], jy[STEP];
        const int64_t count = dio_min(STEP, task.end - begin);
        for (int64_t n = 0; n < count; n++, b++) {
            if (b == B.offsets[kb + 1]) {
                if (++a == A.offsets[ka + 1]) {
                    if (++kb == B.stored_rows) {
                        kb = 0;
                        ka++;
                    }
                    a = A.offsets[ka];
                }
                b = B.offsets[kb];
            }
            x[n] = a, ix[n] = A.row_names[ka], jx[n] = dio_column_at(&A, a);
            y[n] = b, iy[n] = B.row_names[kb], jy[n] = dio_column_at(&B, b);
            dio_index_store(T.indices, T.wide, begin + n, jx[n] * B.column_count + jy[n]);
        }
        if (!T.iso)
            dio_evaluate(&evaluator, T.values,
                         &(dio_operand_places){count, dio_run_from(begin), dio_listed(x),
                                               dio_listed(y), ix, jx, iy, jy});
    }
}

GrB_Info dio_cpu_kronecker(DIO_UNUSED const dio_backend *cpu, dio_matrix *T, const dio_matrix *A,
                           const dio_matrix *B, dio_function f)
{
    GrB_Info info = GrB_SUCCESS;
    const int64_t entry_count = dio_saturated_product(A->entry_count, B->entry_count);
    const dio_tasks tasks = dio_tasks_for(entry_count, (double)entry_count);
    dio_matrix left = {0}, right = {0};
    kronecker_job job = {0};

    /* Without empty rows in the factors there are none in T, and so no more rows than entries. */
    DIO_TRY(dio_cpu_converted(&left, A, DIO_HYPERSPARSE));
    DIO_TRY(dio_cpu_converted(&right, B, DIO_HYPERSPARSE));
    DIO_TRY(dio_view_read(&job.A, &left, DIO_HOST));
    DIO_TRY(dio_view_read(&job.B, &right, DIO_HOST));
    DIO_TRY(dio_evaluation_prepare(&job.evaluation, f, T->type, tasks.threads));
    DIO_TRY(dio_matrix_allocate_entries(T, DIO_HOST, entry_count));
    DIO_TRY(dio_matrix_allocate_rows(T, DIO_HOST, DIO_HYPERSPARSE,
                                     left.stored_rows * right.stored_rows));
    T->filled_rows = T->stored_rows;
    job.T = dio_view_of(T, DIO_HOST);

    dio_run_items(T->stored_rows, lay_out_rows, &job);
    job.T.offsets[T->stored_rows] = entry_count;
    dio_run_tasks(tasks, multiply_entries, &job);

cleanup:
    dio_evaluation_release(&job.evaluation);
    dio_matrix_release(&left);
    dio_matrix_release(&right);
    return info;
}
