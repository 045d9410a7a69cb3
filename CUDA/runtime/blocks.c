/* Spare blocks, whose sizes are powers of two. */
#include "runtime/blocks.h"

#include "fused/queue.h"
#include "runtime/driver.h"

static dio_spare_blocks *spares_for(dio_gpu *gpu, size_t *bytes)
{
    if (!gpu->keeps_spare_blocks || *bytes > DIO_LARGEST_SPARE_BLOCK)
        return NULL;
    const int size = dio_bits_below(dio_divide_up((int64_t)*bytes, DIO_SMALLEST_SPARE_BLOCK));
    *bytes = (size_t)DIO_SMALLEST_SPARE_BLOCK << size;
    return &gpu->spare_blocks[size];
}

GrB_Info dio_block_allocate(dio_gpu *gpu, void **block, size_t bytes)
{
    dio_spare_blocks *spares = spares_for(gpu, &bytes);
    if (spares && spares->count > 0 && !gpu->fault[0]) {
        *block = spares->blocks[--spares->count];
        return GrB_SUCCESS;
    }
    const GrB_Info info = DIO_DRIVE(gpu, allocate(gpu, block, bytes));
    if (info != GrB_OUT_OF_MEMORY)
        return info;
    DIO_CHECK(dio_queue_launch(gpu));
    dio_blocks_release(gpu);
    return DIO_DRIVE(gpu, allocate(gpu, block, bytes));
}

void dio_block_free(dio_gpu *gpu, void *block, size_t bytes)
{
    dio_spare_blocks *spares = spares_for(gpu, &bytes);
    if (spares && spares->count < DIO_LENGTH(spares->blocks))
        spares->blocks[spares->count++] = block;
    else
        dio_driver->release(gpu, block);
}

void dio_blocks_release(dio_gpu *gpu)
{
    for (int k = 0; k < DIO_LENGTH(gpu->spare_blocks); k++)
        for (dio_spare_blocks *spares = &gpu->spare_blocks[k]; spares->count > 0;)
            dio_driver->release(gpu, spares->blocks[--spares->count]);
}
