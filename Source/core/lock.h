/* Locks, and the client's callbacks that must not run under one.
 *
 * A callback may take locks of the client's, such as Python's, whose holder may be waiting for one
 * of ours. So it is put off until its thread holds none. */
#ifndef DIO_CORE_LOCK_H
#define DIO_CORE_LOCK_H

#include <pthread.h>
#include <stdbool.h>

void dio_lock(pthread_mutex_t *mutex);
bool dio_try_lock(pthread_mutex_t *mutex);
void dio_unlock(pthread_mutex_t *mutex);

typedef struct dio_callback {
    void (*run)(struct dio_callback *callback);
    struct dio_callback *next;
} dio_callback;

/* Runs it now or, if this thread holds locks, when it gives up the last. */
void dio_run_unlocked(dio_callback *callback);

#endif
