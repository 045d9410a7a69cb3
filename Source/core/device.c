/* The device lock. */
#include "core/device.h"

#include "core/options.h"

#include <pthread.h>

const dio_device_table *_Atomic dio_device;
_Atomic float dio_compile_allowance;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static uint64_t turn;
static _Thread_local int depth;

/* A child of fork may have inherited the lock from a thread that it does not have. It needs none,
 * since it never reaches the device. */
void dio_device_lock(void)
{
    if (depth++ == 0 && !dio_options.forked) {
        pthread_mutex_lock(&lock);
        turn++;
    }
}

void dio_device_unlock(void)
{
    if (--depth == 0 && !dio_options.forked)
        pthread_mutex_unlock(&lock);
}

uint64_t dio_device_turn(void)
{
    return turn;
}

static GrB_Info wait_for(bool all)
{
    if (!dio_device || dio_options.forked)
        return GrB_SUCCESS;
    dio_device_lock();
    const GrB_Info info = all ? dio_device->wait_for_all() : dio_device->wait();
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
