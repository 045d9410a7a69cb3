/* Counts the locks that each thread holds. */
#include "core/lock.h"

static _Thread_local int held_count;
static _Thread_local dio_callback *waiting;

void dio_lock(pthread_mutex_t *mutex)
{
    pthread_mutex_lock(mutex);
    held_count++;
}

bool dio_try_lock(pthread_mutex_t *mutex)
{
    const bool taken = pthread_mutex_trylock(mutex) == 0;
    held_count += taken;
    return taken;
}

static void run_waiting(void)
{
    while (held_count == 0 && waiting) {
        dio_callback *callback = waiting;
        waiting = callback->next;
        callback->run(callback);
    }
}

void dio_unlock(pthread_mutex_t *mutex)
{
    pthread_mutex_unlock(mutex);
    held_count--;
    run_waiting();
}

void dio_run_unlocked(dio_callback *callback)
{
    callback->next = waiting;
    waiting = callback;
    run_waiting();
}
