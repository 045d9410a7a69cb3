/* Loading and launching kernels, Dioid's own and CUB's. */
#include "runtime/cuda/context.h"

GrB_Info dio_cuda_load(dio_gpu *gpu, void **module, const dio_image *image)
{
    const int callers_state = dio_cuda_enter(gpu);
    const CUresult status = dio_libcuda.cuModuleLoadData((CUmodule *)module, image->bytes);
    dio_cuda_leave(callers_state);
    return dio_cuda_check_driver(status, "loading a kernel");
}

void dio_cuda_unload(dio_gpu *gpu, void *module)
{
    const int callers_state = dio_cuda_enter(gpu);
    dio_libcuda.cuModuleUnload(module);
    dio_cuda_leave(callers_state);
}

GrB_Info dio_cuda_find_kernel(dio_gpu *gpu, void **kernel, void *module, const char *name)
{
    int static_bytes = 0;
    const int callers_state = dio_cuda_enter(gpu);
    CUresult status = dio_libcuda.cuModuleGetFunction((CUfunction *)kernel, module, name);
    if (status == CUDA_SUCCESS)
        status = dio_libcuda.cuFuncGetAttribute(&static_bytes, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES,
                                                *kernel);
    if (status == CUDA_SUCCESS)
        status =
            dio_libcuda.cuFuncSetAttribute(*kernel, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                           (int)gpu->chip.shared_bytes - static_bytes);
    dio_cuda_leave(callers_state);
    return dio_cuda_check_driver(status, name);
}

/* CUDA has taken its own copy of pageable bytes by the time it returns. */
GrB_Info dio_cuda_set_variable(dio_gpu *gpu, void *module, const char *name, const void *bytes,
                               size_t size)
{
    CUdeviceptr address = 0;
    DIO_CHECK(dio_cuda_check_driver(dio_libcuda.cuModuleGetGlobal_v2(&address, NULL, module, name),
                                    name));
    return dio_cuda_check_driver(
        dio_libcuda.cuMemcpyHtoDAsync_v2(address, bytes, size, gpu->cuda->stream), name);
}

GrB_Info dio_cuda_launch(dio_gpu *gpu, void *kernel, const dio_launch *launch)
{
    return dio_cuda_check_driver(
        dio_libcuda.cuLaunchKernel(kernel, (unsigned)launch->blocks, 1, 1,
                                   (unsigned)launch->threads, 1, 1, (unsigned)launch->shared_bytes,
                                   gpu->cuda->stream, (void **)launch->arguments, NULL),
        "launching a kernel");
}

GrB_Info dio_cuda_scan(dio_gpu *gpu, void *scratch, size_t *scratch_bytes, int64_t *numbers,
                       int64_t count)
{
    return dio_cuda_check(
        dio_cub_scan(scratch, scratch_bytes, numbers, (int)count, gpu->cuda->stream), "scanning");
}

GrB_Info dio_cuda_sort(dio_gpu *gpu, void *scratch, size_t *scratch_bytes, dio_sort_job *job)
{
    return dio_cuda_check(dio_cub_sort(scratch, scratch_bytes, job, gpu->cuda->stream), "sorting");
}

static void record(dio_gpu *gpu, cudaEvent_t *event)
{
    if (*event || cudaEventCreate(event) == cudaSuccess)
        cudaEventRecord(*event, gpu->cuda->stream);
}

void dio_cuda_start_timer(dio_gpu *gpu)
{
    record(gpu, &gpu->cuda->timer[0]);
}

double dio_cuda_stop_timer(dio_gpu *gpu)
{
    float milliseconds = 0;
    record(gpu, &gpu->cuda->timer[1]);
    cudaEventSynchronize(gpu->cuda->timer[1]);
    cudaEventElapsedTime(&milliseconds, gpu->cuda->timer[0], gpu->cuda->timer[1]);
    return 1e-3 * milliseconds;
}
