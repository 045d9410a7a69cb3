/* Device memory, behind a table that the GPU back end or a test's stand-in fills. */
#ifndef DIO_CORE_DEVICE_H
#define DIO_CORE_DEVICE_H

#include "core/error.h"

typedef enum { DIO_HOST, DIO_DEVICE } dio_side;

/* Everything is ordered on one stream, and is called with the device lock held. */
typedef struct {
    GrB_Info (*allocate)(void **block, size_t bytes);
    void (*release)(void *block);
    /* The host bytes may be reused as soon as either of these returns. */
    GrB_Info (*upload)(void *device, const void *host, size_t bytes);
    GrB_Info (*download)(void *host, const void *device, size_t bytes);
    GrB_Info (*copy)(void *target, const void *source, size_t bytes);
    GrB_Info (*wait)(void);
    /* For other libraries' streams too. */
    GrB_Info (*wait_for_all)(void);
    /* CUDA's number for the device. */
    int (*number)(void);
} dio_device_table;

/* Null until a device has been opened. */
extern const dio_device_table *_Atomic dio_device;

/* One recursive lock covers the stream and every buffer's device copy. A call on the GPU holds it
 * throughout, and the buffers that it touches are pinned until the outermost unlock. */
void dio_device_lock(void);
void dio_device_unlock(void);

/* Counts the lock's outermost acquisitions, and so names the present one. */
uint64_t dio_device_turn(void);

/* The seconds that automatic routing may still spend on compiling kernels: what the GPU has gained
 * or would have, less what compiling has cost. */
extern _Atomic float dio_compile_allowance;

/* Returns when all work on the stream has finished; at once if no device is open. */
GrB_Info dio_device_wait(void);
/* The same for every stream of the process. */
GrB_Info dio_device_wait_for_all(void);

#endif
