/* Bringing a matrix's arrays to one side. */
#include "matrix/view.h"

GrB_Info dio_view_read(dio_view *view, const dio_matrix *A, dio_side side)
{
    if (side == DIO_DEVICE || dio_device) {
        dio_buffer *buffers[DIO_ARRAY_COUNT];
        for (int k = dio_matrix_buffers(buffers, A, side); k-- > 0;)
            DIO_CHECK(dio_buffer_read(buffers[k], side));
    }
    *view = dio_view_of(A, side);
    return GrB_SUCCESS;
}

GrB_Info dio_view_write(dio_view *view, dio_matrix *C, dio_side side)
{
    DIO_CHECK(dio_buffer_write(&C->present, side));
    if (!C->iso)
        DIO_CHECK(dio_buffer_write(&C->values, side));
    return dio_view_read(view, C, side);
}
