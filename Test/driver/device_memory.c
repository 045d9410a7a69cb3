/* The open device's allocator, wrapped so that it counts its blocks and can be made to run dry. */
#include "driver/driver.h"

#include "core/device.h"

static const dio_device_table *device;
static int64_t live_blocks, allowance = INT64_MAX;

static GrB_Info allocate(void **block, size_t bytes)
{
    if (allowance-- <= 0)
        return DIO_FAIL(GrB_OUT_OF_MEMORY, "the test refuses %zu bytes of device memory", bytes);
    DIO_CHECK(device->allocate(block, bytes));
    live_blocks++;
    return GrB_SUCCESS;
}

static void release(void *block)
{
    live_blocks--;
    device->release(block);
}

void count_device_blocks(void)
{
    static dio_device_table wrapped;
    device = dio_device;
    wrapped = *device;
    wrapped.allocate = allocate;
    wrapped.release = release;
    dio_device = &wrapped;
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
