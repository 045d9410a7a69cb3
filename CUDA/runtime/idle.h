/* Giving back the memory that the program has stopped using. */
#ifndef DIO_RUNTIME_IDLE_H
#define DIO_RUNTIME_IDLE_H

#include "runtime/runtime.h"

enum { DIO_IDLE_TICK_MILLISECONDS = 250 };

typedef struct {
    uint64_t turn; /* of the device lock, at the last tick */
    int64_t ticks, idle_ticks;
} dio_idle_watch;

/* To be called at that interval, without the device lock. It never waits for a call. */
void dio_idle_tick(dio_gpu *gpu, dio_idle_watch *watch);

#endif
