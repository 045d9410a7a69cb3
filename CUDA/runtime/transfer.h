/* Copies between the host's ordinary memory and the device. */
#ifndef DIO_RUNTIME_TRANSFER_H
#define DIO_RUNTIME_TRANSFER_H

#include "runtime/runtime.h"

/* As `upload` and `download` in core/device.h. */
GrB_Info dio_gpu_upload(dio_gpu *gpu, void *target, const void *host, int64_t count,
                        dio_conversion *conversion);
GrB_Info dio_gpu_download(dio_gpu *gpu, void *host, const void *source, int64_t count,
                          dio_conversion *conversion);

/* A large transfer pins the staging blocks if it finds none. Neither needs the device lock. */
void dio_staging_prepare(dio_gpu *gpu);
void dio_staging_release(dio_gpu *gpu);

#endif
