/* The open GPU. Everything under CUDA/ runs with the device lock held, in order on one stream. */
#ifndef DIO_RUNTIME_RUNTIME_H
#define DIO_RUNTIME_RUNTIME_H

#include "common/arguments.h"
#include "matrix/backend.h"

enum { DIO_DEVICE_COUNTER_COUNT = 64, DIO_MAILBOX_BYTES = 1024, DIO_VARIANT_BUCKETS = 1024 };

typedef struct {
    char description[320];

    int architecture; /* 90 for compute capability 9.0 */
    int multiprocessors;
    size_t shared_bytes; /* the most that one block can have, static and dynamic together */
} dio_chip_facts;

/* The extern "C" kernels of one variant. It lasts until the runtime closes. */
typedef struct dio_module dio_module;

/* Clean between calls; one that fails half way lets go of it. */
typedef struct {
    dio_buffer *marks, *ranks, *sums;
    int64_t stretch_count;
    uint64_t neutral_for; /* the serial of the monoid for which all sums are neutral */
    bool neutral;
} dio_push_workspace;

/* Freed blocks of one size. See blocks.h. */
enum { DIO_SMALLEST_SPARE_BLOCK = 512, DIO_SPARE_SIZES = 13 };
enum { DIO_LARGEST_SPARE_BLOCK = DIO_SMALLEST_SPARE_BLOCK << (DIO_SPARE_SIZES - 1) };
typedef struct {
    int count;
    void *blocks[12];
} dio_spare_blocks;

typedef struct {
    void *block;
    size_t bytes;
} dio_block;

/* Freed blocks that are larger than those. */
typedef struct {
    int count;
    dio_block blocks[8];
} dio_large_spares;

enum { DIO_STAGE_COUNT = 3 };

typedef struct {
    pthread_mutex_t lock; /* after the device lock, which unpinning need not hold */
    char *blocks;         /* one for each stage, or null */
    bool pinned;
} dio_staging;

/* The thread that opens the GPU and then looks after its memory. */
typedef struct {
    pthread_mutex_t lock; /* over these, and changes of dio_gpu_state; before the device lock */
    pthread_cond_t changed;
    pthread_t thread;
    bool has_thread;
    _Atomic bool busy;       /* it may be inside CUDA */
    _Atomic bool takes_core; /* it is one of dio_busy_background_threads */
    _Atomic bool stopping, exiting;
} dio_keeper;

/* The threads that compile kernels in the background. See code.h. */
enum { DIO_MOST_COMPILERS = 4 };
typedef struct {
    pthread_mutex_t lock; /* over these, and changes of any code's state; after the device lock */
    pthread_cond_t changed;
    struct dio_code *queue;
    pthread_t threads[DIO_MOST_COMPILERS];
    int thread_count, busy_count;
    _Atomic bool stopping;
} dio_compilers;

/* The device object: all that the back end keeps between calls. */
typedef struct {
    dio_backend backend;       /* first, for dio_gpu_of */
    dio_device_context device; /* the lock, the eviction list and the ways to move memory */
    dio_chip_facts chip;
    struct dio_cuda *cuda;          /* the driver's own: context, stream and pool */
    char fault[DIO_ERROR_CAPACITY]; /* once set, every call fails with it */
    bool profiling;
    int callers_state; /* what the driver restores when the device lock is given up */
    dio_keeper keeper;
    dio_staging staging;
    dio_compilers compilers;

    /* Device words that are zero between calls: a kernel that counts in one clears it again. The
     * first two belong to dio_is_last_block and dio_post_total. */
    int64_t *counters;
    struct dio_mail_slot *host_slots, *device_slots; /* the same, as each side addresses them */
    int64_t last_ticket;

    struct dio_queue *queue;       /* of fused steps; null until the first */
    _Atomic int64_t *host_reports; /* DIO_MAILBOX_BYTES to which they report */
    int64_t *device_reports;

    bool keeps_spare_blocks;
    dio_spare_blocks spare_blocks[DIO_SPARE_SIZES];
    dio_large_spares large_spares;

    struct dio_variant_entry *variants[DIO_VARIANT_BUCKETS];
    struct dio_prebuilt *prebuilt; /* the kernels that came with the library */
    dio_push_workspace push_workspace;
} dio_gpu;

/* The device object that a GPU kernel's first argument is a part of. */
static inline dio_gpu *dio_gpu_of(const dio_backend *backend)
{
    return (dio_gpu *)backend;
}

/* Opens the GPU of device.number. chip.description names it or, when this fails with
 * GrB_NOT_IMPLEMENTED, says why none is usable. */
GrB_Info dio_runtime_open(dio_gpu *gpu);
/* Frees all that the runtime holds. No buffer may be left on the device. */
void dio_runtime_close(dio_gpu *gpu);
/* In the child of a fork: cuts the device's functions off from the driver. */
void dio_runtime_abandon(dio_gpu *gpu);

/* For the driver to call after each slow step of opening. Fails if the start has been called off.
 */
GrB_Info dio_gpu_keep_starting(dio_gpu *gpu);
/* Puts the stopping of our threads before the exit handlers that a library has installed so far. */
void dio_gpu_guard_exit(void);

/* memset on the device. */
GrB_Info dio_device_fill(dio_gpu *gpu, void *block, int byte, size_t bytes);

/* Spins until a kernel has changed a word of mapped memory. */
GrB_Info dio_await_change(dio_gpu *gpu, const _Atomic int64_t *word, int64_t former);

/* Valid until seven more have been opened. It need not be read. */
dio_mailbox dio_mailbox_open(dio_gpu *gpu);
/* Waits for the post, though not for the rest of the kernel, and copies its first bytes. */
GrB_Info dio_mailbox_read(dio_gpu *gpu, dio_mailbox mailbox, void *target, size_t bytes);

#endif
