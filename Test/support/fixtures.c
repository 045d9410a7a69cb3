/* Starting the library for a test, and choosing where its calls run. */
#include "support/support.h"

void start_library(void)
{
    OK(GrB_init(GrB_NONBLOCKING));
}

void stop_library(void)
{
    OK(GrB_finalize());
}

void use_device(DxB_Device device)
{
    OK(DxB_Option_set(DxB_DEVICE, device));
}

void use_gpu_or_skip(void)
{
    const char *description = NULL;
    if (DxB_Device_describe(&description) != GrB_SUCCESS)
        cr_skip_test("no GPU: %s", description);
    use_device(DxB_DEVICE_GPU);
}

int64_t counter(DxB_Counter which)
{
    int64_t value = 0;
    OK(DxB_Counter_get(&value, which));
    return value;
}
