/* Device memory that is lent to another library.
 *
 * A borrower may still have kernels queued when it ends its loan, on streams that we do not know.
 * Only a wait for the whole device covers those, and that ruins any graph that is being captured;
 * yet a garbage collector ends loans at any moment. So ended loans are set aside, up to a limit,
 * until there is another reason for such a wait. */
#include "core/buffer.h"

#include <stdlib.h>

enum { MOST_BYTES_SET_ASIDE = 256 << 20 };

/* From malloc, since a loan may end on a thread that must not call the client's allocator. */
typedef struct dio_ended_loan {
    dio_buffer *buffer;
    struct dio_ended_loan *next;
} ended_loan;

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
    ended_loan *loan = buffer->is_set_aside ? NULL : malloc(sizeof *loan);
    if (!loan) {
        if (!buffer->is_set_aside) /* or an earlier loan's still holds it */
            (void)dio_wait_for_other_libraries();
        free_anchor(buffer);
    } else {
        buffer->is_set_aside = true;
        *loan = (ended_loan){buffer, dio_device->set_aside};
        dio_device->set_aside = loan;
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
        ended_loan *loan = dio_device->set_aside;
        dio_buffer *buffer = loan->buffer;
        dio_device->set_aside = loan->next;
        free(loan);
        dio_device->bytes_set_aside -= buffer->bytes;
        buffer->is_set_aside = false;
        free_anchor(buffer);
    }
    dio_device_unlock();
    return info;
}
