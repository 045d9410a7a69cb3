/* The GPU back end's table, in the one device object. */
#include "kernels.h"
#include "runtime/runtime.h"

static void close_backend(const dio_backend *backend)
{
    dio_gpu *gpu = dio_gpu_of(backend);
    dio_gpu_push_close(gpu);
    /* Objects may outlive the library's use. If the host cannot hold them the device stays open. */
    if (dio_buffers_evacuate() == GrB_SUCCESS) {
        dio_runtime_close(gpu);
        dio_device = NULL;
    }
}

static const dio_backend table = {
    .name = "gpu",
    .side = DIO_DEVICE,
    .convert = dio_gpu_convert,
    .count_rows = dio_gpu_count_rows,
    .inspect = dio_gpu_inspect,
    .transpose = dio_gpu_transpose,
    .gather = dio_gpu_gather,
    .scatter = dio_gpu_scatter,
    .select = dio_gpu_select,
    .filter = dio_gpu_filter,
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
    .close = close_backend,
};

GrB_Info dio_gpu_open(const dio_backend **backend, const char **description)
{
    static dio_gpu gpu = {.device.lock = PTHREAD_MUTEX_INITIALIZER};
    GrB_Info info = GrB_SUCCESS;
    *backend = &gpu.backend;
    *description = gpu.chip.description;
    pthread_mutex_lock(&gpu.device.lock);
    if (!dio_device) {
        gpu.backend = table;
        info = dio_runtime_open(&gpu);
        dio_device = info == GrB_SUCCESS ? &gpu.device : NULL;
    }
    pthread_mutex_unlock(&gpu.device.lock);
    return info;
}
