/* Which buffers have a device copy, and which of them goes when device memory runs out. For
 * core/ alone; everything here is called with the device lock held. */
#ifndef DIO_CORE_RESIDENCY_H
#define DIO_CORE_RESIDENCY_H

#include "core/buffer.h"

/* Gives the buffer a pinned device copy, filled from `source` unless that is null. Here and below a
 * null conversion is a plain copy. */
GrB_Info dio_residency_admit(dio_buffer *buffer, const void *source, dio_conversion *conversion);
/* Notes a buffer that has come by a device copy in another way. */
void dio_residency_list(dio_buffer *buffer);
/* Keeps the device copy from eviction until the lock is given up. */
void dio_residency_pin(dio_buffer *buffer);
/* Copies part of the device copy to host memory. */
GrB_Info dio_residency_fetch(void *target, const dio_buffer *buffer, size_t offset, size_t bytes,
                             dio_conversion *conversion);
/* Makes sure that a buffer with a device copy has a host copy too. */
GrB_Info dio_residency_download(dio_buffer *buffer);
void dio_residency_drop_attachment(dio_buffer *buffer);
/* Frees the device copy. */
void dio_residency_drop(dio_buffer *buffer);
/* Frees the device copies of views, as a turn ends. */
void dio_residency_drop_views(void);

#endif
