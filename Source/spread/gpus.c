/* A GPU for each rank. */
#include "spread/gpus.h"

#include "core/compiler.h"

#if DIO_HAVE_CUDA
#include <cuda.h>
#include <stdlib.h>
#include <strings.h>

/* The back end takes the GPU that is current, or else the first. One that the program has made
 * current stays so. */
bool dio_choose_gpu(int place)
{
    CUcontext context = NULL;
    CUdevice device = 0;
    int count = 0;
    const char *wanted = getenv("DIOID_DEVICE");
    if (dio_gpu_state() == DIO_GPU_READY)
        return true;
    void *driver = wanted && strcasecmp(wanted, "cpu") == 0 ? NULL : dio_open_driver();
    if (!driver || place == 0)
        return driver;
    if (DIO_FIND(driver, cuInit)(0) != CUDA_SUCCESS ||
        DIO_FIND(driver, cuDeviceGetCount)(&count) != CUDA_SUCCESS || count == 0)
        return false;
    DIO_FIND(driver, cuCtxGetCurrent)(&context);
    if (!context && place % count > 0 &&
        DIO_FIND(driver, cuDeviceGet)(&device, place % count) == CUDA_SUCCESS &&
        DIO_FIND(driver, cuDevicePrimaryCtxRetain)(&context, device) == CUDA_SUCCESS)
        DIO_FIND(driver, cuCtxSetCurrent)(context);
    return true;
}
#else
bool dio_choose_gpu(DIO_UNUSED int place)
{
    return false;
}
#endif
