/* Device memory that is lent to another library.
 *
 * A borrower may still have kernels queued when it ends its loan, on streams that we do not know.
 * Only a wait for the whole device covers those, and that ruins any graph that is being captured;
 * yet a garbage collector ends loans at any moment. So ended loans are set aside, up to a limit,
 * until there is another reason for such a wait. */
#include "core/buffer.h"

enum { MOST_BYTES_SET_ASIDE = 256 << 20 };

GrB_Info dio_buffer_anchor(dio_buffer *buffer)
{
    GrB_Info info = GrB_SUCCESS;
    dio_device_lock();
    DIO_TRY(dio_buffer_read(buffer, DIO_DEVICE));
    DIO_TRY(dio_device_wait());
    buffer->anchors++;
cleanup:
    dio_device_unlock();
    return info;
}

static void free_anchor(dio_buffer *buffer)
{
    buffer->anchors--;
    dio_buffer_release(buffer);
}

void dio_buffer_end_loan(dio_buffer *buffer)
{
    dio_device_lock();
    if (buffer->is_set_aside) {
        free_anchor(buffer); /* an earlier loan's still holds it */
    } else {
        buffer->is_set_aside = true;
        buffer->next_set_aside = dio_device->set_aside;
        dio_device->set_aside = buffer;
        dio_device->bytes_set_aside += buffer->bytes;
        /* Whoever lent it to us is not kept waiting. */
        if (buffer->borrowed || dio_device->bytes_set_aside > MOST_BYTES_SET_ASIDE)
            (void)dio_wait_for_other_libraries();
    }
    dio_device_unlock();
}

GrB_Info dio_wait_for_other_libraries(void)
{
    dio_device_lock();
    const GrB_Info info = dio_device->wait_for_all(dio_device);
    while (info == GrB_SUCCESS && dio_device->set_aside) {
        dio_buffer *buffer = dio_device->set_aside;
        dio_device->set_aside = buffer->next_set_aside;
        dio_device->bytes_set_aside -= buffer->bytes;
        buffer->is_set_aside = false;
        free_anchor(buffer);
    }
    dio_device_unlock();
    return info;
}
