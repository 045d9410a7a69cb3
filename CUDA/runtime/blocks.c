/* Spare blocks. The sizes of small ones are powers of two, and a large one serves only its own. */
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

/* If none fits they all go back, so keeping them never makes the pool grow. */
static void *take_large(dio_gpu *gpu, size_t bytes)
{
    dio_large_spares *spares = &gpu->large_spares;
    for (int k = spares->count; k-- > 0;) {
        const dio_block spare = spares->blocks[k];
        if (spare.bytes == bytes) {
            spares->blocks[k] = spares->blocks[--spares->count];
            return spare.block;
        }
    }
    dio_large_blocks_release(gpu);
    return NULL;
}

GrB_Info dio_block_allocate(dio_gpu *gpu, void **block, size_t bytes)
{
    DIO_CHECK(dio_driver_health(gpu));
    dio_spare_blocks *spares = spares_for(gpu, &bytes);
    *block = !spares             ? take_large(gpu, bytes)
             : spares->count > 0 ? spares->blocks[--spares->count]
                                 : NULL;
    if (*block)
        return GrB_SUCCESS;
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
    dio_large_spares *large = &gpu->large_spares;
    if (spares && spares->count < DIO_LENGTH(spares->blocks))
        spares->blocks[spares->count++] = block;
    else if (!spares && gpu->keeps_spare_blocks && large->count < DIO_LENGTH(large->blocks))
        large->blocks[large->count++] = (dio_block){block, bytes};
    else
        dio_driver->release(gpu, block);
}

void dio_large_blocks_release(dio_gpu *gpu)
{
    for (dio_large_spares *spares = &gpu->large_spares; spares->count > 0;)
        dio_driver->release(gpu, spares->blocks[--spares->count].block);
}

void dio_blocks_release(dio_gpu *gpu)
{
    dio_large_blocks_release(gpu);
    for (int k = 0; k < DIO_LENGTH(gpu->spare_blocks); k++)
        for (dio_spare_blocks *spares = &gpu->spare_blocks[k]; spares->count > 0;)
            dio_driver->release(gpu, spares->blocks[--spares->count]);
}
