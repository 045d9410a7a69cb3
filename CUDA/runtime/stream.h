/* What the files of the CUDA driver table share. */
#ifndef DIO_RUNTIME_STREAM_H
#define DIO_RUNTIME_STREAM_H

#include "runtime/driver.h"

#include <cuda_runtime_api.h>

/* The one stream, with its context made current on the calling thread. */
cudaStream_t dio_stream(void);

/* Turns the status of what was `doing` into a GrB_Info with its text. */
GrB_Info dio_cuda_check(cudaError_t status, const char *doing);

GrB_Info dio_cuda_upload(void *device, const void *host, size_t bytes);
GrB_Info dio_cuda_download(void *host, const void *device, size_t bytes);
void dio_cuda_staging_release(void);

#endif
