/* Code on its way to the device: found on disk or compiled, and then loaded. Either a caller makes
 * it and waits, or threads do so in the background. All memory here is the C library's. */
#ifndef DIO_RUNTIME_CODE_H
#define DIO_RUNTIME_CODE_H

#include "runtime/runtime.h"

/* Work that is called off, or that runs out of memory, leaves its code idle again. */
typedef enum {
    DIO_CODE_IDLE,
    DIO_CODE_QUEUED,
    DIO_CODE_IN_HAND,
    DIO_CODE_READY,
    DIO_CODE_REFUSED
} dio_code_state;

/* Starts zeroed. Its owner sets `fatbin` or `source` while it is idle, and may read the results
 * once it is ready or refused. */
typedef struct dio_code dio_code;
struct dio_code {
    _Atomic dio_code_state state;
    dio_code *next; /* in the queue */
    const char *file, *fatbin;
    char *source;

    void *module;  /* the driver's */
    char *refusal; /* why there is none; null if there was no memory to say */
};

/* Returns when the code is ready or refused, unless memory runs out. */
GrB_Info dio_code_make(dio_gpu *gpu, dio_code *code);
/* Hands idle code to the threads, and returns at once. */
void dio_code_request(dio_gpu *gpu, dio_code *code);
/* For code that no thread has. */
void dio_code_release(dio_gpu *gpu, dio_code *code);

/* Calls off all requests and ends the threads. A later request starts them again. */
void dio_compilers_stop(dio_gpu *gpu);
/* Waits until no request is left. */
void dio_compilers_finish(dio_gpu *gpu);

#endif
