/* All that the back end asks of CUDA, as one table that a test's stand-in can replace. */
#ifndef DIO_RUNTIME_DRIVER_H
#define DIO_RUNTIME_DRIVER_H

#include "fused/queue.h"
#include "primitives/cub.h"
#include "runtime/module.h"

enum { DIO_COMPILER_NAME_CAPACITY = 160 };

/* Compiled code, in a block from malloc. */
typedef struct {
    char *bytes;
    size_t size;
} dio_image;

/* A function fails with GrB_OUT_OF_MEMORY or GrB_PANIC unless it says otherwise. It is called
 * with the device lock held, unless it is marked "any thread". */
typedef struct {
    /* The number of the calling thread's GPU. Starts nothing. Any thread. */
    int (*current_device)(void);
    /* Fills in the chip's facts. GrB_NOT_IMPLEMENTED if there is no usable GPU. Any thread. */
    GrB_Info (*open)(dio_gpu *gpu);
    /* Also undoes an `open` that failed. Any thread. */
    void (*close)(dio_gpu *gpu);
    /* Turns the calling thread to our context, and returns what `leave` needs to turn it back. The
     * device lock does this for its holder. They nest. Any thread. */
    int (*enter)(dio_gpu *gpu);
    void (*leave)(int callers_state);

    /* Gives unused memory back to the system, until the pool holds `bytes`. Any thread. */
    void (*trim)(dio_gpu *gpu, size_t bytes);
    /* Pins the stages' memory, if it can. Unpinning waits for their copies. Any thread. */
    bool (*pin)(dio_gpu *gpu, void *blocks, size_t bytes);
    void (*unpin)(dio_gpu *gpu, void *blocks);

    /* Queues a copy to or from a stage's block, and waits for the latest such copy. */
    GrB_Info (*send_stage)(dio_gpu *gpu, int stage, void *target, const void *source, size_t bytes);
    GrB_Info (*await_stage)(dio_gpu *gpu, int stage);

    /* As in core/device.h, but for plain bytes. */
    GrB_Info (*allocate)(dio_gpu *gpu, void **block, size_t bytes);
    void (*release)(dio_gpu *gpu, void *block);
    GrB_Info (*upload)(dio_gpu *gpu, void *target, const void *host, size_t bytes);
    GrB_Info (*download)(dio_gpu *gpu, void *host, const void *source, size_t bytes);
    GrB_Info (*copy)(dio_gpu *gpu, void *target, const void *source, size_t bytes);
    GrB_Info (*wait)(dio_gpu *gpu);
    GrB_Info (*wait_for_all)(dio_gpu *gpu);

    GrB_Info (*fill)(dio_gpu *gpu, void *block, int byte, size_t bytes);
    /* One block of host memory that kernels can write, which lasts until `close`. */
    GrB_Info (*map)(dio_gpu *gpu, void **host, void **device, size_t bytes);
    /* Fails only if CUDA can no longer be used in this process. */
    GrB_Info (*is_idle)(dio_gpu *gpu, bool *idle);

    /* These five: any thread. */
    /* Names the compiler, with all that decides how it compiles a text. GrB_NOT_IMPLEMENTED if
     * there is none for that architecture. */
    GrB_Info (*open_compiler)(char *name, int architecture);
    /* GrB_INVALID_VALUE, with the compiler's log as the error text, if the source is wrong. It
     * fails early once *called_off is set. A caller that waits passes null, and gets every core. */
    GrB_Info (*compile)(dio_image *image, const char *source, const _Atomic bool *called_off);
    GrB_Info (*load)(dio_gpu *gpu, void **module, const dio_image *image);
    void (*unload)(dio_gpu *gpu, void *module);
    GrB_Info (*find_kernel)(dio_gpu *gpu, void **kernel, void *module, const char *name);
    /* Writes a module's variable, in order with the launches. */
    GrB_Info (*set_variable)(dio_gpu *gpu, void *module, const char *name, const void *bytes,
                             size_t size);
    bool runs_prebuilt_code; /* if not, that is compiled from its text when a call needs it */
    GrB_Info (*launch)(dio_gpu *gpu, void *kernel, const dio_launch *launch);

    int64_t longest_scan;
    /* With null scratch these only tell how much they need. */
    GrB_Info (*scan)(dio_gpu *gpu, void *scratch, size_t *scratch_bytes, int64_t *numbers,
                     int64_t count);
    GrB_Info (*sort)(dio_gpu *gpu, void *scratch, size_t *scratch_bytes, dio_sort_job *job);

    /* Stopping waits, and tells how long the device took over the work since the start. */
    void (*start_timer)(dio_gpu *gpu);
    double (*stop_timer)(dio_gpu *gpu);
} dio_driver_table;

extern const dio_driver_table dio_cuda_driver;

/* CUDA, unless a test has put another here while the runtime was closed. */
extern const dio_driver_table *dio_driver;

/* An error that CUDA goes on reporting, such as a kernel's fault, leaves nothing on the device to
 * be trusted, so every later call fails as that one did. Any other fails only its own call. */
GrB_Info dio_driver_health(dio_gpu *gpu);
GrB_Info dio_driver_outcome(dio_gpu *gpu, GrB_Info info);

#define DIO_DRIVE(gpu, call) \
    (dio_driver_health(gpu) == GrB_SUCCESS ? dio_driver_outcome(gpu, dio_driver->call) : GrB_PANIC)

/* For work on the stream that may touch what fused steps use, and so has to follow them. */
#define DIO_QUEUE(gpu, call) \
    (dio_queue_launch(gpu) == GrB_SUCCESS ? DIO_DRIVE(gpu, call) : GrB_PANIC)

/* With DIOID_PROFILE=1, prints the device time of the work that is queued between these two. */
void dio_profile_begin(dio_gpu *gpu);
void dio_profile_end(dio_gpu *gpu, const char *file, const char *kernel, int64_t size);

#endif
