/* The device lock. */
#include "core/device.h"

#include "core/options.h"

dio_device_context *_Atomic dio_device;
_Atomic float dio_compile_allowance;

static _Thread_local int depth;
static _Thread_local dio_device_context *held;

/* A child of fork may have inherited the lock from a thread that it does not have. It needs none,
 * since it never reaches the device. */
void dio_device_lock(void)
{
    if (depth++ > 0)
        return;
    held = dio_options.forked ? NULL : dio_device;
    if (held) {
        pthread_mutex_lock(&held->lock);
        held->turn++;
    }
}

void dio_device_unlock(void)
{
    if (--depth == 0 && held)
        pthread_mutex_unlock(&held->lock);
}

static GrB_Info wait_for(bool all)
{
    if (!dio_device || dio_options.forked)
        return GrB_SUCCESS;
    dio_device_lock();
    const GrB_Info info = all ? dio_device->wait_for_all(dio_device) : dio_device->wait(dio_device);
    dio_device_unlock();
    return info;
}

GrB_Info dio_device_wait(void)
{
    return wait_for(false);
}

GrB_Info dio_device_wait_for_all(void)
{
    return wait_for(true);
}
