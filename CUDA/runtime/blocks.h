/* Device memory, with a store of spare blocks in front of the driver's pool.
 *
 * A step of a loop frees about as many small blocks as it takes, and a call of the driver for each
 * would take longer than the rest of the step's work on the host. A large block costs more: where
 * the pool's free memory lies in pieces, it maps them anew, in half a millisecond a gigabyte.
 *
 * A block may be used again at once, because all work is ordered on one stream. */
#ifndef DIO_RUNTIME_BLOCKS_H
#define DIO_RUNTIME_BLOCKS_H

#include "runtime/runtime.h"

GrB_Info dio_block_allocate(dio_gpu *gpu, void **block, size_t bytes);
/* `bytes` is what it was allocated for. */
void dio_block_free(dio_gpu *gpu, void *block, size_t bytes);
/* These give spare blocks back to the pool. */
void dio_large_blocks_release(dio_gpu *gpu);
void dio_blocks_release(dio_gpu *gpu);

#endif
