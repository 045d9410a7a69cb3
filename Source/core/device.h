/* The open device, as far as the library outside the GPU back end knows it. */
#ifndef DIO_CORE_DEVICE_H
#define DIO_CORE_DEVICE_H

#include "core/error.h"

#include <pthread.h>

typedef enum { DIO_HOST, DIO_DEVICE } dio_side;

typedef struct dio_buffer dio_buffer;
typedef struct dio_device_context dio_device_context;

/* A part of the back end's one device object, whose address stays valid after it has closed. */
struct dio_device_context {
    /* These are ordered on one stream, and are called with the lock held. */
    GrB_Info (*allocate)(dio_device_context *device, void **block, size_t bytes);
    void (*release)(dio_device_context *device, void *block);
    /* The host bytes may be reused as soon as either of these returns. */
    GrB_Info (*upload)(dio_device_context *device, void *target, const void *host, size_t bytes);
    GrB_Info (*download)(dio_device_context *device, void *host, const void *source, size_t bytes);
    GrB_Info (*copy)(dio_device_context *device, void *target, const void *source, size_t bytes);
    GrB_Info (*wait)(dio_device_context *device);
    /* For other libraries' streams too. */
    GrB_Info (*wait_for_all)(dio_device_context *device);

    int number; /* as CUDA counts devices */

    pthread_mutex_t lock;
    uint64_t turn; /* counts the lock's outermost acquisitions, and so names the present one */

    /* The buffers with a device copy, by their last use. Borrowed and anchored ones are left out.
     */
    dio_buffer *oldest, *newest;
    int64_t anchor_count;
};

/* Null unless a device is open. */
extern dio_device_context *_Atomic dio_device;

/* One recursive lock covers the stream and every buffer's device copy. A call on the GPU holds it
 * throughout, and the buffers that it touches are pinned until the outermost unlock. With no
 * device open there is nothing to lock. */
void dio_device_lock(void);
void dio_device_unlock(void);

/* The seconds that automatic routing may still spend on compiling kernels: what the GPU has gained
 * or would have, less what compiling has cost. */
extern _Atomic float dio_compile_allowance;

/* Returns when all work on the stream has finished; at once if no device is open. */
GrB_Info dio_device_wait(void);
/* The same for every stream of the process. */
GrB_Info dio_device_wait_for_all(void);

#endif
