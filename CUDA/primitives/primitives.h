/* Device-wide scans and sorts. */
#ifndef DIO_PRIMITIVES_PRIMITIVES_H
#define DIO_PRIMITIVES_PRIMITIVES_H

#include "runtime/runtime.h"

/* Replaces each of `count` device numbers by the sum of those before it, and writes the sum of all
 * to numbers[count]. Waits for that sum only if `total`, on the host, is not null. */
GrB_Info dio_exclusive_sum(dio_gpu *gpu, int64_t *numbers, int64_t count, int64_t *total);

/* Unsigned keys of 4 or 8 bytes, with payloads of 4 or 8 bytes or with none, on the device. */
typedef struct {
    int64_t count;
    dio_buffer *keys, *payloads;
    size_t key_size, payload_size;
} dio_sortable;

/* Sorts stably by the bits from `first_bit` up to, but without, `end_bit`. The buffers may be
 * replaced by others, and one that is shared is never written. */
GrB_Info dio_radix_sort(dio_gpu *gpu, dio_sortable *items, int first_bit, int end_bit);

static inline void dio_sortable_release(dio_sortable *items)
{
    dio_buffer_release(items->keys);
    dio_buffer_release(items->payloads);
    items->keys = items->payloads = NULL;
}

/* Copies a few aligned words from the device through a mailbox. */
GrB_Info dio_device_tell(dio_gpu *gpu, int64_t *host, const int64_t *device, int count);

#endif
