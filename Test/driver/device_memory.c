/* The open device's allocator, wrapped so that it counts its blocks and can be made to run dry. */
#include "driver/driver.h"

#include "core/device.h"

static GrB_Info (*inner_allocate)(dio_device_context *, void **, size_t);
static void (*inner_release)(dio_device_context *, void *, size_t);
static int64_t live_blocks, allowance = INT64_MAX;

static GrB_Info allocate(dio_device_context *device, void **block, size_t bytes)
{
    if (allowance-- <= 0)
        return DIO_FAIL(GrB_OUT_OF_MEMORY, "the test refuses %zu bytes of device memory", bytes);
    DIO_CHECK(inner_allocate(device, block, bytes));
    live_blocks++;
    return GrB_SUCCESS;
}

static void release(dio_device_context *device, void *block, size_t bytes)
{
    live_blocks--;
    inner_release(device, block, bytes);
}

void count_device_blocks(void)
{
    inner_allocate = dio_device->allocate;
    inner_release = dio_device->release;
    dio_device->allocate = allocate;
    dio_device->release = release;
}

int64_t live_device_blocks(void)
{
    return live_blocks;
}

void allow_device_allocations(int64_t count)
{
    allowance = count;
}

bool allow_all_device_allocations(void)
{
    const bool ran_dry = allowance < 0;
    allowance = INT64_MAX;
    return ran_dry;
}
