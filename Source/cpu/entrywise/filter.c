/* Keeping the entries that a mask admits. */
#include "core/trace.h"
#include "cpu/entrywise/keep.h"
#include "cpu/kernels.h"
#include "cpu/support/locate.h"
#include "cpu/support/mask.h"

typedef struct {
    dio_view A;
    dio_mask_view mask;
    dio_keep *keep;
} filter_job;

static void mark_admitted(void *context, dio_task task)
{
    const filter_job *job = context;
    for (int64_t begin = task.begin; begin < task.end; begin += DIO_BATCH) {
        const int64_t count = dio_batch_from(begin, task);
        dio_match match;
        dio_look_up(&match, &job->mask.matrix, &job->A, begin, count);
        *dio_keep_batch(job->keep, begin) =
            dio_flags_and(dio_flags_of(job->A.present, dio_run_from(begin), count),
                          dio_mask_flags(&job->mask, match.positions, match.present, count));
    }
}

/* Looks each slot of A up in the mask, which is dense if A is. */
static GrB_Info filter_by_entries(dio_matrix *T, const dio_matrix *A, dio_mask mask)
{
    GrB_Info info = GrB_SUCCESS;
    const int64_t slot_count = dio_slot_count(A);
    dio_keep keep;
    filter_job job = {.keep = &keep};

    DIO_TRY(dio_keep_open(&keep, slot_count));
    DIO_TRY(dio_view_read(&job.A, A, DIO_HOST));
    DIO_TRY(dio_mask_read(&job.mask, mask));
    dio_run_tasks(dio_tasks_in_batches(slot_count, (double)slot_count), mark_admitted, &job);
    dio_keep_count(&keep);
    DIO_TRY(dio_keep_entries(T, A, &keep));

cleanup:
    dio_keep_release(&keep);
    return info;
}

GrB_Info dio_cpu_filter(DIO_UNUSED const dio_backend *cpu, dio_matrix *T, const dio_matrix *A,
                        dio_mask mask)
{
    const dio_matrix *M = mask.matrix;
    if (!dio_is_dense(M) && !mask.complemented && M->entry_count < dio_slot_count(A)) {
        DIO_TRACE("the mask drives");
        const dio_operator second = dio_copying_operator(DIO_SECOND, A->type);
        return dio_cpu_intersect(&dio_cpu_backend, T, M, A, (dio_function){.op = &second});
    }
    if (dio_is_dense(M) || !dio_is_dense(A))
        return filter_by_entries(T, A, mask);

    dio_matrix bitmap;
    GrB_Info info = dio_cpu_converted(&bitmap, M, DIO_BITMAP);
    if (info == GrB_SUCCESS)
        info = filter_by_entries(T, A, (dio_mask){&bitmap, mask.complemented});
    dio_matrix_release(&bitmap);
    return info;
}
