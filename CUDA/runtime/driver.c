/* The driver table on real CUDA.
 *
 * Memory goes through CUDA's runtime, which is linked in. Modules need the driver's own interface,
 * whose few functions are looked up so that the library loads without it. */
#include "core/memory.h"
#include "runtime/compiler.h"
#include "runtime/kernel_files.h"
#include "runtime/stream.h"

#include <cuda.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#define DRIVER_FUNCTIONS(X) \
    X(cuGetErrorString)     \
    X(cuCtxGetCurrent)      \
    X(cuCtxSetCurrent)      \
    X(cuModuleLoadData)     \
    X(cuModuleUnload)       \
    X(cuModuleGetFunction)  \
    X(cuFuncGetAttribute)   \
    X(cuFuncSetAttribute)   \
    X(cuLaunchKernel)

static struct {
#define DECLARE(name) __typeof__(name) *name;
    DRIVER_FUNCTIONS(DECLARE)
} cuda;

cudaStream_t dio_stream(dio_gpu *gpu)
{
    CUcontext current = NULL;
    cuda.cuCtxGetCurrent(&current);
    if (current != gpu->cuda->context)
        cuda.cuCtxSetCurrent(gpu->cuda->context);
    return gpu->cuda->stream;
}

GrB_Info dio_cuda_check(cudaError_t status, const char *doing)
{
    if (status == cudaSuccess)
        return GrB_SUCCESS;
    (void)cudaGetLastError(); /* CUB would take it for its own. */
    return DIO_FAIL(status == cudaErrorMemoryAllocation ? GrB_OUT_OF_MEMORY : GrB_PANIC,
                    "the GPU failed while %s: %s", doing, cudaGetErrorString(status));
}

static GrB_Info check(CUresult status, const char *doing)
{
    const char *text = "unknown error";
    if (status == CUDA_SUCCESS)
        return GrB_SUCCESS;
    cuda.cuGetErrorString(status, &text);
    return DIO_FAIL(status == CUDA_ERROR_OUT_OF_MEMORY ? GrB_OUT_OF_MEMORY : GrB_PANIC,
                    "the GPU failed while %s: %s", doing, text);
}

/* ---- Opening and closing ---- */

static GrB_Info find_driver(void)
{
    void *library = dlopen("libcuda.so.1", RTLD_NOW);
    if (!library)
        return DIO_FAIL(GrB_NOT_IMPLEMENTED, "no NVIDIA driver is installed (%s)", dlerror());
#define RESOLVE(name)                                      \
    cuda.name = (__typeof__(name) *)dlsym(library, #name); \
    if (!cuda.name)                                        \
        return DIO_FAIL(GrB_NOT_IMPLEMENTED, "the NVIDIA driver lacks %s", #name);
    DRIVER_FUNCTIONS(RESOLVE)

    int version = 0;
    cudaDriverGetVersion(&version);
    if (version > 0 && version / 1000 < CUDART_VERSION / 1000)
        return DIO_FAIL(GrB_NOT_IMPLEMENTED,
                        "the NVIDIA driver is for CUDA %d.%d, and this build needs CUDA %d",
                        version / 1000, version % 1000 / 10, CUDART_VERSION / 1000);
    return GrB_SUCCESS;
}

static GrB_Info describe(dio_chip_facts *chip, int device)
{
    struct cudaDeviceProp properties;
    DIO_CHECK(dio_cuda_check(cudaGetDeviceProperties(&properties, device), "describing itself"));
    chip->architecture = 10 * properties.major + properties.minor;
    chip->multiprocessors = properties.multiProcessorCount;
    chip->shared_bytes = properties.sharedMemPerBlockOptin;
    snprintf(chip->description, sizeof chip->description,
             "%s (sm_%d, %d multiprocessors, %.0f GiB)", properties.name, chip->architecture,
             chip->multiprocessors, (double)properties.totalGlobalMem / (1 << 30));
    if (chip->architecture < 70 || !properties.memoryPoolsSupported)
        return DIO_FAIL(GrB_NOT_IMPLEMENTED, "%s is too old, or has no memory pools",
                        chip->description);
    return GrB_SUCCESS;
}

/* Takes the GPU that is current on this thread, which is the first unless the client chose one. */
static GrB_Info open_gpu(dio_gpu *gpu)
{
    dio_chip_facts *chip = &gpu->chip;
    int count = 0, device = 0;
    gpu->cuda = calloc(1, sizeof *gpu->cuda);
    DIO_CHECK(dio_allocated(gpu->cuda));
    DIO_CHECK(find_driver());
    const cudaError_t status = cudaGetDeviceCount(&count);
    if (status != cudaSuccess)
        return DIO_FAIL(GrB_NOT_IMPLEMENTED, "CUDA finds no GPU: %s", cudaGetErrorString(status));
    DIO_CHECK(dio_cuda_check(cudaGetDevice(&device), "starting"));
    gpu->device.number = device;
    DIO_CHECK(describe(chip, device));
    DIO_CHECK(dio_nvrtc_open(chip));

    DIO_CHECK(dio_cuda_check(cudaSetDevice(device), "starting"));
    DIO_CHECK(dio_cuda_check(cudaStreamCreateWithFlags(&gpu->cuda->stream, cudaStreamNonBlocking),
                             "starting"));
    DIO_CHECK(check(cuda.cuCtxGetCurrent(&gpu->cuda->context), "starting"));

    size_t scratch_bytes = 0;
    if (dio_cub_scan(NULL, &scratch_bytes, NULL, 1, gpu->cuda->stream) != cudaSuccess)
        return DIO_FAIL(GrB_NOT_IMPLEMENTED,
                        "this build has no code for %s: add %d to CMAKE_CUDA_ARCHITECTURES",
                        chip->description, chip->architecture);

    /* Below its release threshold a pool keeps what is freed; by default every wait empties it. */
    uint64_t threshold = UINT64_MAX;
    const struct cudaMemPoolProps kind = {.allocType = cudaMemAllocationTypePinned,
                                          .location = {cudaMemLocationTypeDevice, device}};
    DIO_CHECK(dio_cuda_check(cudaMemPoolCreate(&gpu->cuda->pool, &kind), "starting"));
    return dio_cuda_check(
        cudaMemPoolSetAttribute(gpu->cuda->pool, cudaMemPoolAttrReleaseThreshold, &threshold),
        "starting");
}

static void release_context(dio_gpu *gpu)
{
    cudaStreamSynchronize(dio_stream(gpu));
    dio_cuda_staging_release(gpu);
    for (int k = 0; k < 2; k++) {
        if (gpu->cuda->timer[k])
            cudaEventDestroy(gpu->cuda->timer[k]);
        gpu->cuda->timer[k] = NULL;
    }
    if (gpu->cuda->mapped)
        cudaFreeHost(gpu->cuda->mapped);
    if (gpu->cuda->pool)
        cudaMemPoolDestroy(gpu->cuda->pool);
    cudaStreamDestroy(gpu->cuda->stream);
    (void)cudaGetLastError();
}

static void close_gpu(dio_gpu *gpu)
{
    if (gpu->cuda && gpu->cuda->context)
        release_context(gpu);
    free(gpu->cuda);
    gpu->cuda = NULL;
}

/* ---- Memory ---- */

static GrB_Info wait_for_all(dio_gpu *gpu)
{
    (void)dio_stream(gpu);
    return dio_cuda_check(cudaDeviceSynchronize(), "working");
}

static GrB_Info wait_for_stream(dio_gpu *gpu)
{
    return dio_cuda_check(cudaStreamSynchronize(dio_stream(gpu)), "working");
}

static GrB_Info allocate(dio_gpu *gpu, void **block, size_t bytes)
{
    cudaError_t status = cudaMallocFromPoolAsync(block, bytes, gpu->cuda->pool, dio_stream(gpu));
    if (status == cudaErrorMemoryAllocation) {
        /* What the pool holds may be enough, but in pieces. */
        (void)cudaGetLastError();
        DIO_CHECK(wait_for_stream(gpu));
        cudaMemPoolTrimTo(gpu->cuda->pool, 0);
        status = cudaMallocFromPoolAsync(block, bytes, gpu->cuda->pool, gpu->cuda->stream);
    }
    return dio_cuda_check(status, "allocating");
}

static void release(dio_gpu *gpu, void *block)
{
    cudaFreeAsync(block, dio_stream(gpu));
}

static GrB_Info copy(dio_gpu *gpu, void *target, const void *source, size_t bytes)
{
    return dio_cuda_check(
        cudaMemcpyAsync(target, source, bytes, cudaMemcpyDeviceToDevice, dio_stream(gpu)),
        "copying");
}

static GrB_Info fill(dio_gpu *gpu, void *block, int byte, size_t bytes)
{
    return dio_cuda_check(cudaMemsetAsync(block, byte, bytes, dio_stream(gpu)), "filling");
}

static GrB_Info map(dio_gpu *gpu, void **host, void **device, size_t bytes)
{
    DIO_CHECK(
        dio_cuda_check(cudaHostAlloc(&gpu->cuda->mapped, bytes, cudaHostAllocMapped), "starting"));
    *host = gpu->cuda->mapped;
    return dio_cuda_check(cudaHostGetDevicePointer(device, gpu->cuda->mapped, 0), "starting");
}

static GrB_Info is_idle(dio_gpu *gpu, bool *idle)
{
    const cudaError_t status = cudaStreamQuery(dio_stream(gpu));
    *idle = status == cudaSuccess;
    return status == cudaErrorNotReady ? GrB_SUCCESS : dio_cuda_check(status, "working");
}

/* ---- Kernels ---- */

static GrB_Info load(dio_gpu *gpu, void **module, const dio_image *image)
{
    (void)dio_stream(gpu);
    return check(cuda.cuModuleLoadData((CUmodule *)module, image->bytes), "loading a kernel");
}

static void unload(dio_gpu *gpu, void *module)
{
    (void)dio_stream(gpu);
    cuda.cuModuleUnload(module);
}

static GrB_Info find_kernel(dio_gpu *gpu, void **kernel, void *module, const char *name)
{
    int static_bytes = 0;
    (void)dio_stream(gpu);
    DIO_CHECK(check(cuda.cuModuleGetFunction((CUfunction *)kernel, module, name), name));
    DIO_CHECK(
        check(cuda.cuFuncGetAttribute(&static_bytes, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, *kernel),
              name));
    return check(cuda.cuFuncSetAttribute(*kernel, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                         (int)gpu->chip.shared_bytes - static_bytes),
                 name);
}

static GrB_Info launch_kernel(dio_gpu *gpu, void *kernel, const dio_launch *launch)
{
    return check(cuda.cuLaunchKernel(kernel, (unsigned)launch->blocks, 1, 1,
                                     (unsigned)launch->threads, 1, 1,
                                     (unsigned)launch->shared_bytes, dio_stream(gpu),
                                     (void **)launch->arguments, NULL),
                 "launching a kernel");
}

static GrB_Info scan(dio_gpu *gpu, void *scratch, size_t *scratch_bytes, int64_t *numbers,
                     int64_t count)
{
    return dio_cuda_check(dio_cub_scan(scratch, scratch_bytes, numbers, count, dio_stream(gpu)),
                          "scanning");
}

static GrB_Info sort(dio_gpu *gpu, void *scratch, size_t *scratch_bytes, dio_sort_job *job)
{
    return dio_cuda_check(dio_cub_sort(scratch, scratch_bytes, job, dio_stream(gpu)), "sorting");
}

static void record(dio_gpu *gpu, cudaEvent_t *event)
{
    (void)dio_stream(gpu);
    if (*event || cudaEventCreate(event) == cudaSuccess)
        cudaEventRecord(*event, gpu->cuda->stream);
}

static void start_timer(dio_gpu *gpu)
{
    record(gpu, &gpu->cuda->timer[0]);
}

static double stop_timer(dio_gpu *gpu)
{
    float milliseconds = 0;
    record(gpu, &gpu->cuda->timer[1]);
    cudaEventSynchronize(gpu->cuda->timer[1]);
    cudaEventElapsedTime(&milliseconds, gpu->cuda->timer[0], gpu->cuda->timer[1]);
    return 1e-3 * milliseconds;
}

const dio_driver_table dio_cuda_driver = {
    .open = open_gpu,
    .close = close_gpu,
    .allocate = allocate,
    .release = release,
    .upload = dio_cuda_upload,
    .download = dio_cuda_download,
    .copy = copy,
    .wait = wait_for_stream,
    .wait_for_all = wait_for_all,
    .fill = fill,
    .map = map,
    .is_idle = is_idle,
    .compile = dio_nvrtc_compile,
    .untyped_code = dio_untyped_code,
    .load = load,
    .unload = unload,
    .find_kernel = find_kernel,
    .launch = launch_kernel,
    .scan = scan,
    .sort = sort,
    .start_timer = start_timer,
    .stop_timer = stop_timer,
};
