/* Device memory, and copies to and from it. */
#include "runtime/cuda/context.h"

void dio_cuda_trim(dio_gpu *gpu, size_t bytes)
{
    const dio_cuda *own = gpu->cuda;
    const int callers_state = dio_cuda_enter(gpu);
    uint64_t held = 0;
    cudaMemPoolGetAttribute(own->pool, cudaMemPoolAttrReservedMemCurrent, &held);
    if (held > bytes) {
        /* The pool parts only with what it has seen the stream to be done with. */
        if (cudaStreamQuery(own->stream) == cudaSuccess)
            cudaStreamSynchronize(own->stream);
        cudaMemPoolTrimTo(own->pool, bytes);
    }
    (void)cudaGetLastError();
    dio_cuda_leave(callers_state);
}

GrB_Info dio_cuda_wait(dio_gpu *gpu)
{
    return dio_cuda_check(cudaStreamSynchronize(gpu->cuda->stream), "working");
}

GrB_Info dio_cuda_wait_for_all(DIO_UNUSED dio_gpu *gpu)
{
    return dio_cuda_check(cudaDeviceSynchronize(), "working");
}

GrB_Info dio_cuda_allocate(dio_gpu *gpu, void **block, size_t bytes)
{
    cudaError_t status = cudaMallocFromPoolAsync(block, bytes, gpu->cuda->pool, gpu->cuda->stream);
    if (status == cudaErrorMemoryAllocation) {
        /* What the pool holds may be enough, but in pieces. */
        (void)cudaGetLastError();
        DIO_CHECK(dio_cuda_wait(gpu));
        cudaMemPoolTrimTo(gpu->cuda->pool, 0);
        status = cudaMallocFromPoolAsync(block, bytes, gpu->cuda->pool, gpu->cuda->stream);
    }
    return dio_cuda_check(status, "allocating");
}

void dio_cuda_release(dio_gpu *gpu, void *block)
{
    cudaFreeAsync(block, gpu->cuda->stream);
}

GrB_Info dio_cuda_copy(dio_gpu *gpu, void *target, const void *source, size_t bytes)
{
    return dio_cuda_check(
        cudaMemcpyAsync(target, source, bytes, cudaMemcpyDeviceToDevice, gpu->cuda->stream),
        "copying");
}

GrB_Info dio_cuda_fill(dio_gpu *gpu, void *block, int byte, size_t bytes)
{
    return dio_cuda_check(cudaMemsetAsync(block, byte, bytes, gpu->cuda->stream), "filling");
}

GrB_Info dio_cuda_map(dio_gpu *gpu, void **host, void **device, size_t bytes)
{
    DIO_CHECK(
        dio_cuda_check(cudaHostAlloc(&gpu->cuda->mapped, bytes, cudaHostAllocMapped), "starting"));
    *host = gpu->cuda->mapped;
    return dio_cuda_check(cudaHostGetDevicePointer(device, gpu->cuda->mapped, 0), "starting");
}

GrB_Info dio_cuda_is_idle(dio_gpu *gpu, bool *idle)
{
    const cudaError_t status = cudaStreamQuery(gpu->cuda->stream);
    *idle = status == cudaSuccess;
    return status == cudaErrorNotReady ? GrB_SUCCESS : dio_cuda_check(status, "working");
}

/* ---- Transfers ---- */

GrB_Info dio_cuda_upload(dio_gpu *gpu, void *target, const void *host, size_t bytes)
{
    /* CUDA has taken pageable bytes when it returns, and up to 64 kB of them travel inside the
     * command, with no wait. An array that the client has pinned is read later. */
    struct cudaPointerAttributes kind;
    DIO_CHECK(dio_cuda_check(
        cudaMemcpyAsync(target, host, bytes, cudaMemcpyHostToDevice, gpu->cuda->stream),
        "copying"));
    const bool pageable = cudaPointerGetAttributes(&kind, host) == cudaSuccess &&
                          kind.type == cudaMemoryTypeUnregistered;
    return pageable ? GrB_SUCCESS : dio_cuda_wait(gpu);
}

GrB_Info dio_cuda_download(dio_gpu *gpu, void *host, const void *source, size_t bytes)
{
    DIO_CHECK(dio_cuda_check(
        cudaMemcpyAsync(host, source, bytes, cudaMemcpyDeviceToHost, gpu->cuda->stream),
        "copying"));
    return dio_cuda_wait(gpu);
}

bool dio_cuda_pin(dio_gpu *gpu, void *blocks, size_t bytes)
{
    const int callers_state = dio_cuda_enter(gpu);
    const GrB_Info info =
        dio_cuda_check(cudaHostRegister(blocks, bytes, cudaHostRegisterDefault), "pinning");
    dio_cuda_leave(callers_state);
    return info == GrB_SUCCESS;
}

void dio_cuda_unpin(dio_gpu *gpu, void *blocks)
{
    const int callers_state = dio_cuda_enter(gpu);
    for (int k = 0; k < DIO_STAGE_COUNT; k++)
        cudaEventSynchronize(gpu->cuda->crossed[k]);
    cudaHostUnregister(blocks);
    dio_cuda_leave(callers_state);
}

GrB_Info dio_cuda_send_stage(dio_gpu *gpu, int stage, void *target, const void *source,
                             size_t bytes)
{
    const dio_cuda *own = gpu->cuda;
    DIO_CHECK(dio_cuda_check(cudaMemcpyAsync(target, source, bytes, cudaMemcpyDefault, own->stream),
                             "copying"));
    return dio_cuda_check(cudaEventRecord(own->crossed[stage], own->stream), "copying");
}

GrB_Info dio_cuda_await_stage(dio_gpu *gpu, int stage)
{
    return dio_cuda_check(cudaEventSynchronize(gpu->cuda->crossed[stage]), "working");
}
