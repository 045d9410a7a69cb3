/* Running a masked operation. */
#include "operations/frame.h"

#include <math.h>

/* A look-up for each of the mask's entries beats a pass over an operand with this many times more.
 */
enum { SPARSER = 4 };

GrB_Info dio_frame_load(dio_frame *frame, dio_matrix *target, dio_object *A, bool transposed)
{
    return dio_operand(target, frame->backend, A, transposed != frame->method->transposed);
}

GrB_Info dio_frame_load_admitted(dio_frame *frame, dio_matrix *target, dio_object *A,
                                 bool transposed)
{
    DIO_CHECK(dio_frame_load(frame, target, A, transposed));
    frame->masked = dio_mask_drives(frame->mask) &&
                    frame->mask.matrix->entry_count < dio_slot_count(target) / SPARSER;
    return frame->masked ? dio_step_restrict(frame->backend, target, frame->mask) : GrB_SUCCESS;
}

double dio_masked_pass_work(const dio_call *call, const dio_object *A)
{
    const double work = (double)dio_slot_count(&A->stored);
    if (!call->mask || call->complemented || dio_is_dense(&call->mask->stored))
        return work;
    return fmin(work, SPARSER * (double)call->mask->stored.entry_count);
}

void dio_job_writes_back(dio_job *job, const dio_call *call)
{
    const dio_matrix *C = &call->C->stored;
    if (call->mask)
        dio_job_reads(job, &call->mask->stored, !call->structural);
    if (call->accumulator || (call->mask && !call->replace)) {
        dio_job_updates(job, C);
        /* A dense C changes in place, unless it has yet to be given values of its own. */
        if (!dio_is_dense(C) || C->iso || C->entry_count == 0)
            job->work += (double)dio_slot_count(C);
    }
}

static GrB_Info load_mask(dio_frame *frame, bool transposed)
{
    dio_matrix_release(&frame->M);
    DIO_CHECK(dio_operand_mask(&frame->M, frame->backend, frame->call, transposed));
    frame->mask = dio_mask_of(&frame->M, frame->call->complemented);
    return GrB_SUCCESS;
}

static GrB_Info write_back(dio_frame *frame)
{
    const dio_call *call = frame->call;
    const bool transposed = dio_output_is_transposed(call);
    if (transposed != frame->method->transposed && frame->T.type) {
        DIO_CHECK(dio_step_transpose(frame->backend, &frame->T));
        DIO_CHECK(load_mask(frame, transposed));
    }
    const dio_write how = {frame->mask, call->replace, call->accumulator, frame->masked};
    return dio_write_back(frame->backend, &call->C->stored, &frame->T, how);
}

static GrB_Info perform(const dio_backend *backend, void *context)
{
    GrB_Info info = GrB_SUCCESS;
    dio_frame *frame = context;
    frame->backend = backend;
    frame->masked = frame->written = false;

    DIO_TRY(load_mask(frame, frame->method->transposed));
    if (!dio_admits_nothing(frame->mask))
        DIO_TRY(frame->method->compute(frame));
    dio_matrix_release(&frame->B); /* it may share C's arrays, which would then be copied */
    if (!frame->written)
        DIO_TRY(write_back(frame));

cleanup:
    dio_matrix_release(&frame->M);
    dio_matrix_release(&frame->B);
    dio_matrix_release(&frame->T);
    return info == GrB_SUCCESS ? dio_object_written(backend, frame->call->C) : info;
}

GrB_Info dio_frame_run(const dio_call *call, const dio_method *method)
{
    DIO_CHECK(dio_finish(call->C));
    dio_frame frame = {.call = call, .method = method};
    dio_job job;
    dio_job_begin(&job, call->name, perform, &frame);
    job.work = method->work;
    if (call->A)
        dio_job_reads(&job, &call->A->stored, !method->ignores_A);
    if (call->B)
        dio_job_reads(&job, &call->B->stored, !method->ignores_B);
    dio_job_reads_indices(&job, &call->rows);
    dio_job_reads_indices(&job, &call->columns);
    dio_job_writes_back(&job, call);
    return dio_job_run(&job);
}
