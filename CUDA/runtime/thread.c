/* Starting threads, and ending them before the libraries that they are in. */
#include "runtime/thread.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_STOPS = 4 };

static void (*_Atomic stops[MOST_STOPS])(void);

bool dio_thread_create(pthread_t *thread, const char *name, void *(*run)(void *), void *argument)
{
    sigset_t all, callers;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &callers);
    const bool created = pthread_create(thread, NULL, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &callers, NULL);
    if (created)
        pthread_setname_np(*thread, name);
    return created;
}

void dio_before_exit(void (*stop)(void))
{
    for (int k = 0; k < MOST_STOPS; k++) {
        void (*found)(void) = NULL;
        if (atomic_compare_exchange_strong(&stops[k], &found, stop) || found == stop)
            break;
    }
    atexit(stop);
}

static void stop_all(void *unused)
{
    (void)unused;
    for (int k = 0; k < MOST_STOPS && stops[k]; k++)
        stops[k]();
}

/* Exit handlers run latest first, so one that CUDA installs while it starts would run before ours.
 * The destructors of the exiting thread's own variables run before them all, and this is how C++
 * registers one with glibc. Its last argument is any address in this library. */
extern int at_thread_exit(void (*destroy)(void *), void *variable,
                          void *library) __asm__("__cxa_thread_atexit_impl");

__attribute__((constructor)) static void watch_main_thread(void)
{
    if (gettid() == getpid())
        at_thread_exit(stop_all, NULL, (void *)stops);
}
