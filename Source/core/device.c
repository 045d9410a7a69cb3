/* The device lock. */
#include "core/device.h"

#include "core/residency.h"

_Atomic dio_gpu_phase dio_gpu_current_phase;
dio_device_context *_Atomic dio_device;

static _Thread_local int depth;
static _Thread_local dio_device_context *held;

static void begin_turn(void)
{
    atomic_store_explicit(&held->turn, held->turn + 1, memory_order_relaxed);
    held->enter(held);
}

void dio_device_lock(void)
{
    if (depth++ > 0)
        return;
    held = dio_device;
    if (held) {
        dio_lock(&held->lock);
        begin_turn();
    }
}

bool dio_device_try_lock(void)
{
    held = dio_device;
    if (!held || !dio_try_lock(&held->lock))
        return false;
    depth = 1;
    begin_turn();
    return true;
}

void dio_device_unlock(void)
{
    if (depth == 1 && held && held->holds_views)
        dio_residency_drop_views();
    if (--depth == 0 && held) {
        held->leave(held);
        dio_unlock(&held->lock);
    }
}

GrB_Info dio_device_wait(void)
{
    dio_device_lock();
    const GrB_Info info = held ? held->wait(held) : GrB_SUCCESS;
    dio_device_unlock();
    return info;
}
