/* The GPU's attachment to a buffer. */
#include "common/caches.h"

#include "core/memory.h"

static void release(dio_attachment *attachment)
{
    dio_caches *caches = (dio_caches *)attachment;
    for (int k = 0; k < DIO_DERIVED_COUNT; k++)
        dio_buffer_release(caches->derived[k]);
    dio_free(caches);
}

GrB_Info dio_caches_of(dio_caches **caches, dio_buffer *buffer)
{
    if (!buffer->attachment) {
        DIO_CHECK(DIO_NEW_ZEROED(*caches, 1));
        (*caches)->attachment.release = release;
        buffer->attachment = &(*caches)->attachment;
    }
    *caches = (dio_caches *)buffer->attachment;
    return GrB_SUCCESS;
}
