/* A dense row times a sparse B, added in place to a full row that all threads share. The least or
 * the greatest of some integers is the same in any order, and seldom changes once a few are in. */
#include "core/trace.h"
#include "cpu/products/products.h"
#include "cpu/products/semiring/factors.h"
#include "cpu/support/search.h"

typedef struct {
    dio_factors factors;
    dio_view C;
} push_job;

static void push_share(void *context, dio_task task)
{
    const push_job *job = context;
    const dio_factors *factors = &job->factors;
    const dio_view *B = &factors->B;
    factors->fused->push_in_place(
        &(dio_shared_push){factors->x, factors->y, factors->A.present, B->offsets, B->indices,
                           dio_segment_of(B->offsets, B->stored_rows, task.begin), task.begin,
                           task.end, job->C.values});
}

GrB_Info dio_cpu_push_in_place(dio_matrix *C, const dio_matrix *U, const dio_matrix *B,
                               const dio_product *product)
{
    GrB_Info info = GrB_SUCCESS;
    push_job job = {0};

    DIO_TRY(dio_factors_open(&job.factors, C, U, B, product));
    DIO_TRY(job.factors.fused && !job.factors.B.wide ? GrB_SUCCESS : DIO_OVER_BUDGET);
    DIO_TRY(dio_view_write(&job.C, C, DIO_HOST));
    DIO_TRACE("%s loops", dio_loops_name(job.factors.fused));
    dio_run_tasks(dio_tasks_for(B->entry_count, (double)(B->entry_count + B->stored_rows)),
                  push_share, &job);

cleanup:
    dio_factors_release(&job.factors);
    return info;
}
