/* Copies between pageable memory and the device.
 *
 * CUDA gpu->cuda->stages such a copy on one thread, at 10 GB/s. Here many threads fill or drain a
 * pinned block while the others cross the bus, which comes close to its 55 GB/s. */
#include "core/memory.h"
#include "core/options.h"
#include "runtime/stream.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* Pinning takes about as long as three plain copies, so small programs never pin. */
enum { STAGE_BYTES = 16 << 20, LEAST_STAGED_BYTES = 8 << 20 };
/* Nothing overlaps the filling of the first piece, so a short upload takes smaller ones. */
enum { LEAST_PIECE_BYTES = 2 << 20, LEAST_PIECE_COUNT = 8 };

/* With the staging lock held. */
static bool prepare_stages(dio_gpu *gpu, size_t bytes)
{
    dio_stage *stages = gpu->cuda->stages;
    char *block = NULL;
    if (stages[0].block || bytes < LEAST_STAGED_BYTES)
        return stages[0].block && bytes >= LEAST_PIECE_BYTES;
    if (cudaHostAlloc((void **)&block, DIO_STAGE_COUNT * STAGE_BYTES, cudaHostAllocDefault)) {
        (void)cudaGetLastError();
        return false;
    }
    for (int k = 0; k < DIO_STAGE_COUNT; k++)
        stages[k].block = block + k * STAGE_BYTES;
    return true;
}

void dio_cuda_staging_prepare(dio_gpu *gpu)
{
    pthread_mutex_lock(&gpu->cuda->staging_lock);
    (void)prepare_stages(gpu, SIZE_MAX);
    pthread_mutex_unlock(&gpu->cuda->staging_lock);
}

void dio_cuda_staging_release(dio_gpu *gpu)
{
    dio_cuda *own = gpu->cuda;
    pthread_mutex_lock(&own->staging_lock);
    char *block = own->stages[0].block;
    for (dio_stage *s = own->stages; block && s < own->stages + DIO_STAGE_COUNT; s++) {
        cudaEventSynchronize(s->crossed);
        s->block = NULL;
    }
    pthread_mutex_unlock(&own->staging_lock);
    if (block)
        cudaFreeHost(block); /* which may wait for other libraries' kernels */
}

static size_t piece_bytes(size_t bytes, int64_t piece)
{
    return (size_t)dio_min(STAGE_BYTES, (int64_t)bytes - piece * STAGE_BYTES);
}

static GrB_Info send(dio_gpu *gpu, void *target, const void *source, size_t bytes,
                     enum cudaMemcpyKind kind)
{
    return dio_cuda_check(cudaMemcpyAsync(target, source, bytes, kind, gpu->cuda->stream),
                          "copying");
}

static GrB_Info mark(dio_gpu *gpu, dio_stage *s)
{
    return dio_cuda_check(cudaEventRecord(s->crossed, gpu->cuda->stream), "copying");
}

static GrB_Info await(dio_stage *s)
{
    return dio_cuda_check(cudaEventSynchronize(s->crossed), "working");
}

/* A piece that stays in the cores' caches crosses the bus from there at half speed, so it is
 * written past them. A whole stage is too large to stay, and a plain copy fills it faster. */
static void fill(char *block, const char *source, size_t bytes)
{
    size_t streamed = 0;
#ifdef __SSE2__
    streamed = bytes < STAGE_BYTES ? bytes - bytes % sizeof(__m128i) : 0;
#pragma omp parallel num_threads(dio_team_for((double)streamed / sizeof(__m128i)))
    {
#pragma omp for nowait
        for (size_t k = 0; k < streamed; k += sizeof(__m128i))
            _mm_stream_si128((void *)(block + k), _mm_loadu_si128((const void *)(source + k)));
        _mm_sfence();
    }
#endif
    dio_copy(block + streamed, source + streamed, bytes - streamed);
}

static GrB_Info upload(dio_gpu *gpu, void *device, const void *host, size_t bytes)
{
    if (!prepare_stages(gpu, bytes)) {
        /* CUDA has taken pageable bytes when it returns, and up to 64 kB of them travel inside
         * the command, with no wait. An array that the client has pinned is read later. */
        struct cudaPointerAttributes kind;
        DIO_CHECK(send(gpu, device, host, bytes, cudaMemcpyHostToDevice));
        if (cudaPointerGetAttributes(&kind, host) == cudaSuccess &&
            kind.type == cudaMemoryTypeUnregistered)
            return GrB_SUCCESS;
        return dio_cuda_check(cudaStreamSynchronize(gpu->cuda->stream), "working");
    }
    const int64_t share = dio_max((int64_t)bytes / LEAST_PIECE_COUNT / LEAST_PIECE_BYTES, 1);
    const int64_t stride = dio_min(STAGE_BYTES, share * LEAST_PIECE_BYTES);
    for (int64_t done = 0; done < (int64_t)bytes; done += stride) {
        dio_stage *s = &gpu->cuda->stages[done / stride % DIO_STAGE_COUNT];
        const size_t length = (size_t)dio_min(stride, (int64_t)bytes - done);
        DIO_CHECK(await(s));
        fill(s->block, (const char *)host + done, length);
        DIO_CHECK(send(gpu, (char *)device + done, s->block, length, cudaMemcpyHostToDevice));
        DIO_CHECK(mark(gpu, s));
    }
    return GrB_SUCCESS;
}

static GrB_Info download(dio_gpu *gpu, void *host, const void *device, size_t bytes)
{
    if (!prepare_stages(gpu, bytes)) {
        DIO_CHECK(send(gpu, host, device, bytes, cudaMemcpyDeviceToHost));
        return dio_cuda_check(cudaStreamSynchronize(gpu->cuda->stream), "working");
    }
    const int64_t piece_count = dio_divide_up((int64_t)bytes, STAGE_BYTES);
    for (int64_t piece = 0, asked = 0; piece < piece_count; piece++) {
        for (; asked < dio_min(piece + DIO_STAGE_COUNT, piece_count); asked++) {
            dio_stage *ahead = &gpu->cuda->stages[asked % DIO_STAGE_COUNT];
            DIO_CHECK(send(gpu, ahead->block, (const char *)device + asked * STAGE_BYTES,
                           piece_bytes(bytes, asked), cudaMemcpyDeviceToHost));
            DIO_CHECK(mark(gpu, ahead));
        }
        dio_stage *s = &gpu->cuda->stages[piece % DIO_STAGE_COUNT];
        DIO_CHECK(await(s));
        dio_copy((char *)host + piece * STAGE_BYTES, s->block, piece_bytes(bytes, piece));
    }
    return GrB_SUCCESS;
}

GrB_Info dio_cuda_upload(dio_gpu *gpu, void *device, const void *host, size_t bytes)
{
    pthread_mutex_lock(&gpu->cuda->staging_lock);
    const GrB_Info info = upload(gpu, device, host, bytes);
    pthread_mutex_unlock(&gpu->cuda->staging_lock);
    return info;
}

GrB_Info dio_cuda_download(dio_gpu *gpu, void *host, const void *device, size_t bytes)
{
    pthread_mutex_lock(&gpu->cuda->staging_lock);
    const GrB_Info info = download(gpu, host, device, bytes);
    pthread_mutex_unlock(&gpu->cuda->staging_lock);
    return info;
}
