/* The whole GPU back end of a build without CUDA. */
#include "core/device.h"

void dio_gpu_start(void)
{
    dio_gpu_current_phase = DIO_GPU_UNUSABLE;
}

const dio_backend *dio_gpu_ready(void)
{
    return NULL;
}

GrB_Info dio_gpu_await(const dio_backend **backend, const char **description)
{
    static const char reason[] = "this build of Dioid has no CUDA back end";
    dio_gpu_start();
    if (backend)
        *backend = NULL;
    if (description)
        *description = reason;
    return DIO_FAIL(GrB_NOT_IMPLEMENTED, "no usable GPU: %s", reason);
}

void dio_gpu_close(void) {}
