/* When memory goes back to the system.
 *
 * The pool keeps what is freed, since mapping device memory takes far longer than the kernel that
 * fills it. A loop therefore finds its memory at hand, and pays nothing for this file: the back
 * end's thread only watches the count of calls. */
#include "runtime/idle.h"

#include "core/trace.h"
#include "kernels.h"
#include "runtime/blocks.h"
#include "runtime/driver.h"
#include "runtime/transfer.h"

enum {
    TICKS_PER_SECOND = 1000 / DIO_IDLE_TICK_MILLISECONDS,
    PAUSE = TICKS_PER_SECOND,      /* without a call: all goes back but the spare bytes */
    SLEEP = 10 * TICKS_PER_SECOND, /* those go too, and so do the staging blocks */
    REVIEW = 5 * TICKS_PER_SECOND, /* a busy program keeps twice what it needed in this time */
    SPARE_BYTES = 512 << 20,
    SMALL_WORKSPACE = 4 << 20
};

/* False if a call has the device, which is then not idle, however long ago it began. */
static bool discard_workspaces(dio_gpu *gpu, dio_idle_watch *watch, size_t least_bytes)
{
    if (!dio_device_try_lock())
        return false;
    dio_gpu_discard_workspaces(gpu, least_bytes);
    watch->turn++;
    dio_device_unlock();
    return true;
}

/* The pool counts them as used. */
static void release_large_blocks(dio_gpu *gpu, dio_idle_watch *watch)
{
    if (!dio_device_try_lock())
        return;
    dio_large_blocks_release(gpu);
    watch->turn++;
    dio_device_unlock();
}

void dio_idle_tick(dio_gpu *gpu, dio_idle_watch *watch)
{
    const uint64_t turn = gpu->device.turn;
    watch->idle_ticks = turn == watch->turn ? watch->idle_ticks + 1 : 0;
    watch->turn = turn;
    release_large_blocks(gpu, watch);

    if (watch->idle_ticks >= PAUSE) {
        const bool sleeps = watch->idle_ticks >= SLEEP;
        if (!discard_workspaces(gpu, watch, sleeps ? SMALL_WORKSPACE : SPARE_BYTES / 2)) {
            watch->idle_ticks = 0;
            return;
        }
        /* At every tick, because kernels that are still running hold on to what they use. */
        dio_driver->trim(gpu, (size_t)dio_counters[DxB_DEVICE_BYTES] + (sleeps ? 0 : SPARE_BYTES));
        if (watch->idle_ticks == SLEEP)
            dio_staging_release(gpu);
    } else if (++watch->ticks % REVIEW == 0) {
        const int64_t peak = atomic_exchange(&gpu->device.recent_peak, 0);
        dio_driver->trim(gpu,
                         2 * (size_t)dio_max(peak, dio_counters[DxB_DEVICE_BYTES]) + SPARE_BYTES);
    }
}
