/* Copies between the host's ordinary memory and the device. */
#ifndef DIO_RUNTIME_TRANSFER_H
#define DIO_RUNTIME_TRANSFER_H

#include "runtime/runtime.h"

/* As `upload` and `download` in core/device.h. */
GrB_Info dio_gpu_upload(dio_gpu *gpu, void *target, const void *host, int64_t count,
                        dio_conversion *conversion);
GrB_Info dio_gpu_download(dio_gpu *gpu, void *host, const void *source, int64_t count,
                          dio_conversion *conversion);

/* The next large transfer pins new staging blocks. This does not need the device lock. */
void dio_staging_release(dio_gpu *gpu);

#endif
