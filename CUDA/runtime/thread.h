/* The back end's own threads. They never call the client's allocator, which may not expect them. */
#ifndef DIO_RUNTIME_THREAD_H
#define DIO_RUNTIME_THREAD_H

#include <pthread.h>
#include <stdbool.h>

/* Starts a thread that takes none of the program's signals. The name has at most 15 letters. */
bool dio_thread_create(pthread_t *thread, const char *name, void *(*run)(void *), void *argument);

/* Has `stop` called when the program exits, before the exit handlers of CUDA and NVRTC, which must
 * not run while a thread is inside either. It may be called more than once. If the main thread is
 * not the one that exits, only handlers installed before the latest call of this are sure to come
 * later: so call it again once such a library has started. */
void dio_before_exit(void (*stop)(void));

#endif
