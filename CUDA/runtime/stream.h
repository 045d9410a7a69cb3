/* What the files of the CUDA driver table share. */
#ifndef DIO_RUNTIME_STREAM_H
#define DIO_RUNTIME_STREAM_H

#include "runtime/driver.h"

#include <cuda_runtime_api.h>

enum { DIO_STAGE_COUNT = 3 };

typedef struct {
    char *block;
    cudaEvent_t crossed; /* the latest copy to or from the block is over */
} dio_stage;

typedef struct dio_cuda {
    struct CUctx_st *context;
    cudaStream_t stream;
    cudaMemPool_t pool;
    cudaEvent_t timer[2];
    void *mapped;
    void *small_block; /* see wait_for_all */

    pthread_mutex_t staging_lock;      /* after the device lock, which pinning need not hold */
    dio_stage stages[DIO_STAGE_COUNT]; /* their blocks are parts of one, or null */
} dio_cuda;

/* Turns the status of what was `doing` into a GrB_Info with its text. */
GrB_Info dio_cuda_check(cudaError_t status, const char *doing);

GrB_Info dio_cuda_upload(dio_gpu *gpu, void *device, const void *host, size_t bytes);
GrB_Info dio_cuda_download(dio_gpu *gpu, void *host, const void *device, size_t bytes);
/* For a thread that has entered the context, with or without the device lock. */
void dio_cuda_staging_prepare(dio_gpu *gpu);
void dio_cuda_staging_release(dio_gpu *gpu);

#endif
