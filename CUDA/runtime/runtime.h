/* The open GPU. Everything under CUDA/ runs with the device lock held, in order on one stream. */
#ifndef DIO_RUNTIME_RUNTIME_H
#define DIO_RUNTIME_RUNTIME_H

#include "core/device.h"

enum { DIO_DEVICE_COUNTER_COUNT = 64, DIO_MAILBOX_BYTES = 1024 };

typedef struct {
    char description[320];
    char compiler[160]; /* what decides, beside its text, how a variant is compiled */
    int number;         /* as CUDA counts devices */
    int architecture;   /* 90 for compute capability 9.0 */
    int multiprocessors;
    size_t shared_bytes; /* the most that one block can have, static and dynamic together */
    /* Device words that are zero between calls: a kernel that counts in one clears it again. The
     * first two belong to dio_is_last_block and dio_post_total. */
    int64_t *counters;
} dio_chip_facts;

extern dio_chip_facts dio_chip;

/* Installs dio_device, or does nothing if that is done. *description names the GPU or, when this
 * fails with GrB_NOT_IMPLEMENTED, says why none is usable. */
GrB_Info dio_runtime_open(const char **description);
/* Frees all that the runtime holds and clears dio_device. No buffer may be left on the device. */
void dio_runtime_close(void);

/* memset on the device. */
GrB_Info dio_device_fill(void *block, int byte, size_t bytes);

/* How a kernel tells the host a few words, in half the time of a copy: it takes a mailbox by value
 * and posts to it exactly once (common/runtime.cuh), and the host spins until it has. */
typedef struct {
    int64_t *words; /* DIO_MAILBOX_BYTES of host memory, as the device addresses them */
    int64_t *flag;
    int64_t ticket;
    int64_t *counters; /* dio_chip.counters */
} dio_mailbox;

/* Valid until seven more have been opened. It need not be read. */
dio_mailbox dio_mailbox_open(void);
/* Waits for the post, though not for the rest of the kernel, and copies its first bytes. */
GrB_Info dio_mailbox_read(dio_mailbox mailbox, void *target, size_t bytes);

#endif
