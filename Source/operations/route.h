/* The one place that decides whether work runs on the CPU or the GPU. */
#ifndef DIO_OPERATIONS_ROUTE_H
#define DIO_OPERATIONS_ROUTE_H

#include "matrix/backend.h"
#include "record/operations.h"

enum { DIO_MAX_OPERANDS = 6 };

typedef struct {
    const char *name;
    /* May be called twice: after it fails on the GPU, having changed nothing, it runs on the CPU.
     */
    GrB_Info (*perform)(const dio_backend *backend, void *context);
    void *context;

    double work;       /* in entries streamed, each about 2 ns on one core */
    double host_bytes; /* of client arrays, which cross the bus whenever the GPU does the job */
    int buffer_count;
    dio_buffer *buffers[DIO_MAX_OPERANDS * DIO_ARRAY_COUNT]; /* that it reads; not shares */
    uint32_t written; /* a bit for each of those that it changes in place */
} dio_job;

/* Starts a job with no work and no operands. */
void dio_job_begin(dio_job *job, const char *name, GrB_Info (*perform)(const dio_backend *, void *),
                   void *context);
/* Notes that the job reads A's structure and, if `values`, its values. */
void dio_job_reads(dio_job *job, const dio_matrix *A, bool values);
/* The same for a C that it reads and, if dense, changes in place. */
void dio_job_updates(dio_job *job, const dio_matrix *C);
/* The same for whatever an index list is made of. */
void dio_job_reads_indices(dio_job *job, const dio_indices *indices);

GrB_Info dio_job_run(dio_job *job);

enum { DIO_TRIFLE = 64 }; /* slots: even a product of two takes less than a call on the GPU */

/* Whether A is so small that no job on such operands alone would open the GPU, which is closed. */
static inline bool dio_is_trifle(const dio_matrix *A)
{
    return !dio_device && A->stored_rows <= DIO_TRIFLE && dio_slot_count(A) <= DIO_TRIFLE;
}

/* Whether there is a choice of side at all, so that estimating the work is worth its while. */
bool dio_routing_is_open(void);

/* The work of one pass over A: next to none if it is iso and full. */
static inline double dio_pass_work(const dio_matrix *A)
{
    return dio_is_constant(A) ? 1 : (double)dio_slot_count(A);
}

#endif
