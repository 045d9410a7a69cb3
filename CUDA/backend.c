/* The GPU back end's table. */
#include "kernels.h"

#include "fused/queue.h"
#include "runtime/blocks.h"

static void discard_push_workspace(dio_gpu *gpu, size_t least_bytes)
{
    dio_push_workspace *push = &gpu->push_workspace;
    dio_buffer *const buffers[] = {push->marks, push->ranks, push->sums};
    size_t bytes = 0;
    for (int k = 0; k < DIO_LENGTH(buffers); k++)
        bytes += buffers[k] ? buffers[k]->bytes : 0;
    if (bytes < least_bytes)
        return;
    for (int k = 0; k < DIO_LENGTH(buffers); k++)
        dio_buffer_discard(buffers[k]);
    push->stretch_count = 0; /* so the next push makes all three anew */
}

void dio_gpu_discard_workspaces(dio_gpu *gpu, size_t least_bytes)
{
    (void)dio_queue_launch(gpu); /* What is refused stays queued, and keeps its blocks. */
    discard_push_workspace(gpu, least_bytes);
    dio_blocks_release(gpu);
}

static void close_backend(const dio_backend *backend)
{
    dio_gpu_push_close(dio_gpu_of(backend));
}

const dio_backend dio_gpu_backend = {
    .name = "gpu",
    .side = DIO_DEVICE,
    .convert = dio_gpu_convert,
    .count_rows = dio_gpu_count_rows,
    .inspect = dio_gpu_inspect,
    .transpose = dio_gpu_transpose,
    .gather = dio_gpu_gather,
    .scatter = dio_gpu_scatter,
    .select = dio_gpu_select,
    .build = dio_gpu_build,
    .sort = dio_gpu_sort,
    .apply = dio_gpu_apply,
    .intersect = dio_gpu_intersect,
    .unite = dio_gpu_unite,
    .update = dio_gpu_update,
    .kronecker = dio_gpu_kronecker,
    .reduce = dio_gpu_reduce,
    .push = dio_gpu_push,
    .pull = dio_gpu_pull,
    .masked_product = dio_gpu_masked_product,
    .product = dio_gpu_product,
    .dense_product = dio_gpu_dense_product,
    .look_up = dio_gpu_look_up,
    .best = dio_gpu_best,
    .sum = dio_gpu_sum,
    .draw = dio_gpu_draw,
    .fuser = &dio_gpu_fuser,
    .close = close_backend,
};
