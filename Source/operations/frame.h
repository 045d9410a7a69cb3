/* The path that every masked operation takes: finish, route, compute T, write back. */
#ifndef DIO_OPERATIONS_FRAME_H
#define DIO_OPERATIONS_FRAME_H

#include "operations/operand.h"
#include "record/check.h"

typedef struct dio_frame dio_frame;

/* What an operation has to say for itself once its call has been checked. */
typedef struct {
    /* Leaves the result in frame->T. Not called if the mask admits nothing. */
    GrB_Info (*compute)(dio_frame *frame);
    bool transposed; /* compute the transposed problem, which suits the operands' storage */
    bool ignores_A, ignores_B; /* their values */
    double work;
    dio_value x, y;
} dio_method;

/* One attempt at a call on one back end. Its matrices are released after it. */
struct dio_frame {
    const dio_backend *backend;
    const dio_call *call;
    const dio_method *method;
    dio_mask mask;
    dio_matrix M, B, T;
    bool masked;  /* T has no entry that the mask shuts out */
    bool written; /* there is no T: C has been updated in place */
};

/* Whether the output is stored as the transpose of the call's result. */
static inline bool dio_output_is_transposed(const dio_call *call)
{
    return call->C->by_column != call->transpose_C;
}

/* The call's operator, turned as the frame is. */
static inline dio_function dio_frame_function(const dio_frame *frame)
{
    return (dio_function){.op = frame->call->op, .transposed = frame->method->transposed};
}

/* Loads an operand, turned as the frame is. */
GrB_Info dio_frame_load(dio_frame *frame, dio_matrix *target, dio_object *A, bool transposed);
/* The same for an operation that works entry by entry, and so can leave out what a mask that is
 * much sparser than the operand shuts out. Sets frame->masked if that was done. */
GrB_Info dio_frame_load_admitted(dio_frame *frame, dio_matrix *target, dio_object *A,
                                 bool transposed);

/* The work of an entry-by-entry pass over A under the call's mask. */
double dio_masked_pass_work(const dio_call *call, const dio_object *A);
/* Notes on a job what writing a result back reads. */
void dio_job_writes_back(dio_job *job, const dio_call *call);

/* For a call whose inputs are finished. */
GrB_Info dio_frame_run(const dio_call *call, const dio_method *method);

#endif
