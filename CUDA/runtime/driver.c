/* The driver table on real CUDA.
 *
 * Memory goes through CUDA's runtime, which is linked in. Modules need the driver's own interface,
 * whose few functions are looked up so that the library loads without it. */
#include "runtime/compiler.h"
#include "runtime/kernel_files.h"
#include "runtime/stream.h"

#include <cuda.h>
#include <dlfcn.h>
#include <stdio.h>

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

static CUcontext context;
static cudaStream_t stream;
static cudaMemPool_t pool;
static cudaEvent_t timer[2];
static void *mapped;

cudaStream_t dio_stream(void)
{
    CUcontext current = NULL;
    cuda.cuCtxGetCurrent(&current);
    if (current != context)
        cuda.cuCtxSetCurrent(context);
    return stream;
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
    chip->number = device;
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
static GrB_Info open_gpu(dio_chip_facts *chip)
{
    int count = 0, device = 0;
    DIO_CHECK(find_driver());
    const cudaError_t status = cudaGetDeviceCount(&count);
    if (status != cudaSuccess)
        return DIO_FAIL(GrB_NOT_IMPLEMENTED, "CUDA finds no GPU: %s", cudaGetErrorString(status));
    DIO_CHECK(dio_cuda_check(cudaGetDevice(&device), "starting"));
    DIO_CHECK(describe(chip, device));
    DIO_CHECK(dio_nvrtc_open(chip));

    DIO_CHECK(dio_cuda_check(cudaSetDevice(device), "starting"));
    DIO_CHECK(
        dio_cuda_check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "starting"));
    DIO_CHECK(check(cuda.cuCtxGetCurrent(&context), "starting"));

    size_t scratch_bytes = 0;
    if (dio_cub_scan(NULL, &scratch_bytes, NULL, 1, stream) != cudaSuccess)
        return DIO_FAIL(GrB_NOT_IMPLEMENTED,
                        "this build has no code for %s: add %d to CMAKE_CUDA_ARCHITECTURES",
                        chip->description, chip->architecture);

    /* Below its release threshold a pool keeps what is freed; by default every wait empties it. */
    uint64_t threshold = UINT64_MAX;
    const struct cudaMemPoolProps kind = {.allocType = cudaMemAllocationTypePinned,
                                          .location = {cudaMemLocationTypeDevice, device}};
    DIO_CHECK(dio_cuda_check(cudaMemPoolCreate(&pool, &kind), "starting"));
    return dio_cuda_check(
        cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold), "starting");
}

static void close_gpu(void)
{
    if (!context)
        return;
    cudaStreamSynchronize(dio_stream());
    dio_cuda_staging_release();
    for (int k = 0; k < 2; k++) {
        if (timer[k])
            cudaEventDestroy(timer[k]);
        timer[k] = NULL;
    }
    if (mapped)
        cudaFreeHost(mapped);
    if (pool)
        cudaMemPoolDestroy(pool);
    cudaStreamDestroy(stream);
    (void)cudaGetLastError();
    mapped = NULL;
    pool = NULL;
    stream = NULL;
    context = NULL;
}

/* ---- Memory ---- */

static GrB_Info wait_for_all(void)
{
    (void)dio_stream();
    return dio_cuda_check(cudaDeviceSynchronize(), "working");
}

static GrB_Info wait_for_stream(void)
{
    return dio_cuda_check(cudaStreamSynchronize(dio_stream()), "working");
}

static GrB_Info allocate(void **block, size_t bytes)
{
    cudaError_t status = cudaMallocFromPoolAsync(block, bytes, pool, dio_stream());
    if (status == cudaErrorMemoryAllocation) {
        /* What the pool holds may be enough, but in pieces. */
        (void)cudaGetLastError();
        DIO_CHECK(wait_for_stream());
        cudaMemPoolTrimTo(pool, 0);
        status = cudaMallocFromPoolAsync(block, bytes, pool, stream);
    }
    return dio_cuda_check(status, "allocating");
}

static void release(void *block)
{
    cudaFreeAsync(block, dio_stream());
}

static GrB_Info copy(void *target, const void *source, size_t bytes)
{
    return dio_cuda_check(
        cudaMemcpyAsync(target, source, bytes, cudaMemcpyDeviceToDevice, dio_stream()), "copying");
}

static GrB_Info fill(void *block, int byte, size_t bytes)
{
    return dio_cuda_check(cudaMemsetAsync(block, byte, bytes, dio_stream()), "filling");
}

static GrB_Info map(void **host, void **device, size_t bytes)
{
    DIO_CHECK(dio_cuda_check(cudaHostAlloc(&mapped, bytes, cudaHostAllocMapped), "starting"));
    *host = mapped;
    return dio_cuda_check(cudaHostGetDevicePointer(device, mapped, 0), "starting");
}

static GrB_Info is_idle(bool *idle)
{
    const cudaError_t status = cudaStreamQuery(dio_stream());
    *idle = status == cudaSuccess;
    return status == cudaErrorNotReady ? GrB_SUCCESS : dio_cuda_check(status, "working");
}

/* ---- Kernels ---- */

static GrB_Info load(void **module, const dio_image *image)
{
    (void)dio_stream();
    return check(cuda.cuModuleLoadData((CUmodule *)module, image->bytes), "loading a kernel");
}

static void unload(void *module)
{
    (void)dio_stream();
    cuda.cuModuleUnload(module);
}

static GrB_Info find_kernel(void **kernel, void *module, const char *name)
{
    int static_bytes = 0;
    (void)dio_stream();
    DIO_CHECK(check(cuda.cuModuleGetFunction((CUfunction *)kernel, module, name), name));
    DIO_CHECK(
        check(cuda.cuFuncGetAttribute(&static_bytes, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, *kernel),
              name));
    return check(cuda.cuFuncSetAttribute(*kernel, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                         (int)dio_chip.shared_bytes - static_bytes),
                 name);
}

static GrB_Info launch_kernel(void *kernel, const dio_launch *launch)
{
    return check(cuda.cuLaunchKernel(kernel, (unsigned)launch->blocks, 1, 1,
                                     (unsigned)launch->threads, 1, 1,
                                     (unsigned)launch->shared_bytes, dio_stream(),
                                     (void **)launch->arguments, NULL),
                 "launching a kernel");
}

static GrB_Info scan(void *scratch, size_t *scratch_bytes, int64_t *numbers, int64_t count)
{
    return dio_cuda_check(dio_cub_scan(scratch, scratch_bytes, numbers, count, dio_stream()),
                          "scanning");
}

static GrB_Info sort(void *scratch, size_t *scratch_bytes, dio_sort_job *job)
{
    return dio_cuda_check(dio_cub_sort(scratch, scratch_bytes, job, dio_stream()), "sorting");
}

static void record(cudaEvent_t *event)
{
    (void)dio_stream();
    if (*event || cudaEventCreate(event) == cudaSuccess)
        cudaEventRecord(*event, stream);
}

static void start_timer(void)
{
    record(&timer[0]);
}

static double stop_timer(void)
{
    float milliseconds = 0;
    record(&timer[1]);
    cudaEventSynchronize(timer[1]);
    cudaEventElapsedTime(&milliseconds, timer[0], timer[1]);
    return 1e-3 * milliseconds;
}

const dio_driver_table dio_cuda_driver = {
    .open = open_gpu,
    .close = close_gpu,
    .memory = {allocate, release, dio_cuda_upload, dio_cuda_download, copy, wait_for_stream,
               wait_for_all, NULL},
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
