/* The GPU, as far as the library outside its back end knows it. */
#ifndef DIO_CORE_DEVICE_H
#define DIO_CORE_DEVICE_H

#include "core/conversion.h"
#include "core/lock.h"

#include <stdatomic.h>

typedef enum { DIO_HOST, DIO_DEVICE } dio_side;

typedef struct dio_backend dio_backend;
typedef struct dio_buffer dio_buffer;

/* ---- Starting and ending. Any thread may call these at any time, though none may be in a call on
 * the GPU when it closes. ---- */

typedef enum {
    DIO_GPU_CLOSED,
    DIO_GPU_STARTING,
    DIO_GPU_READY,
    DIO_GPU_UNUSABLE /* there is none, it failed to open, or this process is the child of a fork */
} dio_gpu_phase;

extern _Atomic dio_gpu_phase dio_gpu_current_phase;

static inline dio_gpu_phase dio_gpu_state(void)
{
    return atomic_load_explicit(&dio_gpu_current_phase, memory_order_acquire);
}

/* Has a closed GPU opened by a thread of its own, and returns at once. It takes the GPU that is
 * current on the calling thread, or else the first. */
void dio_gpu_start(void);
/* The GPU's back end, or null unless it is ready. */
const dio_backend *dio_gpu_ready(void);
/* Starts the GPU if need be, and waits for the outcome. *description names the GPU or, when this
 * fails with GrB_NOT_IMPLEMENTED, says why none is usable. Either pointer may be null. */
GrB_Info dio_gpu_await(const dio_backend **backend, const char **description);
/* Stops a start, or moves every buffer to the host and frees all that the back end holds. The GPU
 * stays ready if some buffer cannot leave it. */
void dio_gpu_close(void);

/* ---- The open device ---- */

/* A part of the back end's one device object, whose address stays valid after it has closed. */
typedef struct dio_device_context dio_device_context;
struct dio_device_context {
    /* These are ordered on one stream, and are called with the lock held. */
    GrB_Info (*allocate)(dio_device_context *device, void **block, size_t bytes);
    void (*release)(dio_device_context *device, void *block, size_t bytes);
    /* The host bytes may be reused as soon as either of these returns. */
    GrB_Info (*upload)(dio_device_context *device, void *target, const void *host, int64_t count,
                       dio_conversion *conversion);
    GrB_Info (*download)(dio_device_context *device, void *host, const void *source, int64_t count,
                         dio_conversion *conversion);
    GrB_Info (*copy)(dio_device_context *device, void *target, const void *source, size_t bytes);
    GrB_Info (*wait)(dio_device_context *device);
    /* For other libraries' streams too, which ruins a graph that one of them is capturing. */
    GrB_Info (*wait_for_all)(dio_device_context *device);

    /* Just after the lock is taken, and just before it is given up. */
    void (*enter)(dio_device_context *device);
    void (*leave)(dio_device_context *device);

    int number; /* as CUDA counts devices */
    /* Bytes a second, in running averages over this process's large transfers. A download's time
     * includes the page faults of its target. */
    _Atomic float upload_rate, download_rate;

    pthread_mutex_t lock;
    _Atomic uint64_t turn; /* counts the lock's outermost acquisitions, and so names this one */

    dio_buffer *oldest, *newest; /* the buffers with a device copy, by their last use */
    bool holds_views;            /* some that were uploaded in this turn */
    _Atomic int64_t recent_peak; /* of the bytes in use, since the back end last cleared this */
    struct dio_ended_loan *set_aside; /* those whose loans have ended */
    size_t bytes_set_aside;
};

/* Null unless a device is open, or was when this process was forked. */
extern dio_device_context *_Atomic dio_device;

/* One recursive lock covers the stream and every buffer's device copy. A call on the GPU holds it
 * throughout, and the buffers that it touches are pinned until the outermost unlock. With no
 * device open there is nothing to lock. */
void dio_device_lock(void);
void dio_device_unlock(void);
/* For a thread that does not hold it, and would rather not wait. */
bool dio_device_try_lock(void);

/* Returns when all work on the stream has finished; at once if no device is open. */
GrB_Info dio_device_wait(void);

#endif
