/* The driver table on real CUDA.
 *
 * Memory goes through CUDA's runtime, which is linked in. Contexts and modules need the driver's
 * own interface, whose few functions are looked up so that the library loads without it. */
#include "core/memory.h"
#include "runtime/compiler.h"

#include <cuda.h>
#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

/* clang-format off */
#define DRIVER_FUNCTIONS(X) \
    X(cuInit) X(cuGetErrorString) X(cuDriverGetVersion) X(cuDeviceGet) X(cuDeviceGetAttribute) \
    X(cuDeviceGetName) X(cuDeviceTotalMem_v2) X(cuDevicePrimaryCtxRetain) X(cuCtxPushCurrent_v2) \
    X(cuCtxPopCurrent_v2) X(cuThreadExchangeStreamCaptureMode) X(cuModuleLoadData) \
    X(cuModuleUnload) X(cuModuleGetFunction) X(cuModuleGetGlobal_v2) X(cuMemcpyHtoDAsync_v2) \
    X(cuFuncGetAttribute) X(cuFuncSetAttribute) X(cuLaunchKernel)
/* clang-format on */

static const char driver_library[] = "libcuda.so.1";

static struct {
#define DECLARE(name) __typeof__(name) *name;
    DRIVER_FUNCTIONS(DECLARE)
} cuda;

typedef struct dio_cuda {
    CUcontext context;
    cudaStream_t stream;
    cudaMemPool_t pool;
    cudaEvent_t timer[2];
    cudaEvent_t crossed[DIO_STAGE_COUNT]; /* the latest copy to or from that stage is over */
    void *mapped;
} dio_cuda;

/* Each turns the status of what was `doing` into a GrB_Info with its text. */
static GrB_Info check(cudaError_t status, const char *doing)
{
    if (status == cudaSuccess)
        return GrB_SUCCESS;
    (void)cudaGetLastError(); /* CUB would take it for its own. */
    return DIO_FAIL(status == cudaErrorMemoryAllocation ? GrB_OUT_OF_MEMORY : GrB_PANIC,
                    "the GPU failed while %s: %s", doing, cudaGetErrorString(status));
}

static GrB_Info check_driver(CUresult status, const char *doing)
{
    const char *text = "unknown error";
    if (status == CUDA_SUCCESS)
        return GrB_SUCCESS;
    cuda.cuGetErrorString(status, &text);
    return DIO_FAIL(status == CUDA_ERROR_OUT_OF_MEMORY ? GrB_OUT_OF_MEMORY : GrB_PANIC,
                    "the GPU failed while %s: %s", doing, text);
}

/* ---- The calling thread ---- */

static int current_device(void)
{
    CUdevice device = 0;
    void *library = dlopen(driver_library, RTLD_LAZY | RTLD_NOLOAD);
    if (!library)
        return 0;
    CUresult (*get)(CUdevice *) = (CUresult(*)(CUdevice *))dlsym(library, "cuCtxGetDevice");
    const bool chosen = get && get(&device) == CUDA_SUCCESS;
    dlclose(library);
    return chosen ? device : 0;
}

enum { NOT_ENTERED = -1 };

/* While another library captures a graph, CUDA takes any wait or allocation in the process for a
 * mistake, and ruins the capture, unless the thread says that its work has no part in it. */
static int enter(dio_gpu *gpu)
{
    CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_RELAXED;
    if (!gpu->cuda || cuda.cuCtxPushCurrent_v2(gpu->cuda->context) != CUDA_SUCCESS)
        return NOT_ENTERED;
    cuda.cuThreadExchangeStreamCaptureMode(&mode);
    return (int)mode;
}

static void leave(int callers_state)
{
    CUstreamCaptureMode mode = (CUstreamCaptureMode)callers_state;
    CUcontext ours;
    if (callers_state == NOT_ENTERED)
        return;
    cuda.cuThreadExchangeStreamCaptureMode(&mode);
    cuda.cuCtxPopCurrent_v2(&ours);
}

/* ---- Opening and closing ---- */

static GrB_Info find_driver(void)
{
    void *library = dlopen(driver_library, RTLD_NOW);
    if (!library)
        return DIO_FAIL(GrB_NOT_IMPLEMENTED, "no NVIDIA driver is installed (%s)", dlerror());
#define RESOLVE(name)                                      \
    cuda.name = (__typeof__(name) *)dlsym(library, #name); \
    if (!cuda.name)                                        \
        return DIO_FAIL(GrB_NOT_IMPLEMENTED, "the NVIDIA driver lacks %s", #name);
    DRIVER_FUNCTIONS(RESOLVE)

    int version = 0;
    cuda.cuDriverGetVersion(&version);
    if (version > 0 && version / 1000 < CUDART_VERSION / 1000)
        return DIO_FAIL(GrB_NOT_IMPLEMENTED,
                        "the NVIDIA driver is for CUDA %d.%d, and this build needs CUDA %d",
                        version / 1000, version % 1000 / 10, CUDART_VERSION / 1000);
    return GrB_SUCCESS;
}

static GrB_Info find_device(CUdevice *device, int number)
{
    const char *text = "unknown error";
    CUresult status = cuda.cuInit(0);
    if (status == CUDA_SUCCESS)
        status = cuda.cuDeviceGet(device, number);
    if (status == CUDA_SUCCESS)
        return GrB_SUCCESS;
    cuda.cuGetErrorString(status, &text);
    return DIO_FAIL(GrB_NOT_IMPLEMENTED, "CUDA finds no GPU: %s", text);
}

static int attribute(CUdevice device, CUdevice_attribute which)
{
    int value = 0;
    cuda.cuDeviceGetAttribute(&value, which, device);
    return value;
}

/* Fact by fact, since some of the others in cudaGetDeviceProperties are slow to ask for. */
static GrB_Info describe(dio_chip_facts *chip, CUdevice device)
{
    char name[128];
    size_t bytes = 0;
    DIO_CHECK(check_driver(cuda.cuDeviceGetName(name, sizeof name, device), "describing itself"));
    DIO_CHECK(check_driver(cuda.cuDeviceTotalMem_v2(&bytes, device), "describing itself"));
    chip->architecture = 10 * attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
                         attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
    chip->multiprocessors = attribute(device, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
    chip->shared_bytes =
        (size_t)attribute(device, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
    snprintf(chip->description, sizeof chip->description,
             "%s (sm_%d, %d multiprocessors, %.0f GiB)", name, chip->architecture,
             chip->multiprocessors, (double)bytes / (1 << 30));
    if (chip->architecture < 70 || !attribute(device, CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED))
        return DIO_FAIL(GrB_NOT_IMPLEMENTED, "%s is too old, or has no memory pools",
                        chip->description);
    return GrB_SUCCESS;
}

static GrB_Info make_stream_and_pool(dio_gpu *gpu)
{
    dio_cuda *own = gpu->cuda;
    DIO_CHECK(check(cudaStreamCreateWithFlags(&own->stream, cudaStreamNonBlocking), "starting"));
    DIO_CHECK(dio_gpu_keep_starting(gpu));
    for (int k = 0; k < DIO_STAGE_COUNT; k++)
        DIO_CHECK(
            check(cudaEventCreateWithFlags(&own->crossed[k], cudaEventDisableTiming), "starting"));

    size_t scratch_bytes = 0;
    if (dio_cub_scan(NULL, &scratch_bytes, NULL, 1, own->stream) != cudaSuccess)
        return DIO_FAIL(GrB_NOT_IMPLEMENTED,
                        "this build has no code for %s: add %d to CMAKE_CUDA_ARCHITECTURES",
                        gpu->chip.description, gpu->chip.architecture);

    /* Below its release threshold a pool keeps what is freed; by default every wait empties it. */
    uint64_t threshold = UINT64_MAX;
    const struct cudaMemPoolProps kind = {
        .allocType = cudaMemAllocationTypePinned,
        .location = {cudaMemLocationTypeDevice, gpu->device.number}};
    DIO_CHECK(check(cudaMemPoolCreate(&own->pool, &kind), "starting"));
    return check(cudaMemPoolSetAttribute(own->pool, cudaMemPoolAttrReleaseThreshold, &threshold),
                 "starting");
}

static GrB_Info open_gpu(dio_gpu *gpu)
{
    dio_chip_facts *chip = &gpu->chip;
    CUdevice device = 0;
    CUcontext context = NULL;
    DIO_CHECK(find_driver());
    DIO_CHECK(dio_gpu_keep_starting(gpu));
    DIO_CHECK(find_device(&device, gpu->device.number));
    DIO_CHECK(describe(chip, device));
    DIO_CHECK(dio_gpu_keep_starting(gpu));

    /* The context that other libraries use too. It is kept until the process ends. */
    DIO_CHECK(check_driver(cuda.cuDevicePrimaryCtxRetain(&context, device), "starting"));
    DIO_CHECK(dio_gpu_keep_starting(gpu));
    gpu->cuda = malloc(sizeof *gpu->cuda);
    if (!gpu->cuda)
        return DIO_FAIL(GrB_OUT_OF_MEMORY, "no host memory to start the GPU");
    *gpu->cuda = (dio_cuda){.context = context};

    const int callers_state = enter(gpu);
    const GrB_Info info = make_stream_and_pool(gpu);
    leave(callers_state);
    return info;
}

static void destroy_event(cudaEvent_t event)
{
    if (event)
        cudaEventDestroy(event);
}

static void close_gpu(dio_gpu *gpu)
{
    dio_cuda *own = gpu->cuda;
    if (!own)
        return;
    const int callers_state = enter(gpu);
    if (own->stream)
        cudaStreamSynchronize(own->stream);
    for (int k = 0; k < DIO_STAGE_COUNT; k++)
        destroy_event(own->crossed[k]);
    destroy_event(own->timer[0]);
    destroy_event(own->timer[1]);
    if (own->mapped)
        cudaFreeHost(own->mapped);
    if (own->pool)
        cudaMemPoolDestroy(own->pool);
    if (own->stream)
        cudaStreamDestroy(own->stream);
    (void)cudaGetLastError();
    leave(callers_state);
    free(own);
    gpu->cuda = NULL;
}

/* ---- Memory ---- */

static void trim(dio_gpu *gpu, size_t bytes)
{
    const dio_cuda *own = gpu->cuda;
    const int callers_state = enter(gpu);
    uint64_t held = 0;
    cudaMemPoolGetAttribute(own->pool, cudaMemPoolAttrReservedMemCurrent, &held);
    if (held > bytes) {
        /* The pool parts only with what it has seen the stream to be done with. */
        if (cudaStreamQuery(own->stream) == cudaSuccess)
            cudaStreamSynchronize(own->stream);
        cudaMemPoolTrimTo(own->pool, bytes);
    }
    (void)cudaGetLastError();
    leave(callers_state);
}

static GrB_Info wait_for_stream(dio_gpu *gpu)
{
    return check(cudaStreamSynchronize(gpu->cuda->stream), "working");
}

static GrB_Info wait_for_all(DIO_UNUSED dio_gpu *gpu)
{
    return check(cudaDeviceSynchronize(), "working");
}

static GrB_Info allocate(dio_gpu *gpu, void **block, size_t bytes)
{
    cudaError_t status = cudaMallocFromPoolAsync(block, bytes, gpu->cuda->pool, gpu->cuda->stream);
    if (status == cudaErrorMemoryAllocation) {
        /* What the pool holds may be enough, but in pieces. */
        (void)cudaGetLastError();
        DIO_CHECK(wait_for_stream(gpu));
        cudaMemPoolTrimTo(gpu->cuda->pool, 0);
        status = cudaMallocFromPoolAsync(block, bytes, gpu->cuda->pool, gpu->cuda->stream);
    }
    return check(status, "allocating");
}

static void release(dio_gpu *gpu, void *block)
{
    cudaFreeAsync(block, gpu->cuda->stream);
}

static GrB_Info copy(dio_gpu *gpu, void *target, const void *source, size_t bytes)
{
    return check(
        cudaMemcpyAsync(target, source, bytes, cudaMemcpyDeviceToDevice, gpu->cuda->stream),
        "copying");
}

static GrB_Info fill(dio_gpu *gpu, void *block, int byte, size_t bytes)
{
    return check(cudaMemsetAsync(block, byte, bytes, gpu->cuda->stream), "filling");
}

static GrB_Info map(dio_gpu *gpu, void **host, void **device, size_t bytes)
{
    DIO_CHECK(check(cudaHostAlloc(&gpu->cuda->mapped, bytes, cudaHostAllocMapped), "starting"));
    *host = gpu->cuda->mapped;
    return check(cudaHostGetDevicePointer(device, gpu->cuda->mapped, 0), "starting");
}

static GrB_Info is_idle(dio_gpu *gpu, bool *idle)
{
    const cudaError_t status = cudaStreamQuery(gpu->cuda->stream);
    *idle = status == cudaSuccess;
    return status == cudaErrorNotReady ? GrB_SUCCESS : check(status, "working");
}

/* ---- Transfers ---- */

static GrB_Info upload(dio_gpu *gpu, void *target, const void *host, size_t bytes)
{
    /* CUDA has taken pageable bytes when it returns, and up to 64 kB of them travel inside the
     * command, with no wait. An array that the client has pinned is read later. */
    struct cudaPointerAttributes kind;
    DIO_CHECK(check(cudaMemcpyAsync(target, host, bytes, cudaMemcpyHostToDevice, gpu->cuda->stream),
                    "copying"));
    const bool pageable = cudaPointerGetAttributes(&kind, host) == cudaSuccess &&
                          kind.type == cudaMemoryTypeUnregistered;
    return pageable ? GrB_SUCCESS : wait_for_stream(gpu);
}

static GrB_Info download(dio_gpu *gpu, void *host, const void *source, size_t bytes)
{
    DIO_CHECK(check(cudaMemcpyAsync(host, source, bytes, cudaMemcpyDeviceToHost, gpu->cuda->stream),
                    "copying"));
    return wait_for_stream(gpu);
}

static void *pin(dio_gpu *gpu, size_t bytes)
{
    void *blocks = NULL;
    const int callers_state = enter(gpu);
    const GrB_Info info = check(cudaHostAlloc(&blocks, bytes, cudaHostAllocDefault), "pinning");
    leave(callers_state);
    return info == GrB_SUCCESS ? blocks : NULL;
}

static void unpin(dio_gpu *gpu, void *blocks)
{
    const int callers_state = enter(gpu);
    for (int k = 0; k < DIO_STAGE_COUNT; k++)
        cudaEventSynchronize(gpu->cuda->crossed[k]);
    cudaFreeHost(blocks);
    leave(callers_state);
}

static GrB_Info send_stage(dio_gpu *gpu, int stage, void *target, const void *source, size_t bytes)
{
    const dio_cuda *own = gpu->cuda;
    DIO_CHECK(
        check(cudaMemcpyAsync(target, source, bytes, cudaMemcpyDefault, own->stream), "copying"));
    return check(cudaEventRecord(own->crossed[stage], own->stream), "copying");
}

static GrB_Info await_stage(dio_gpu *gpu, int stage)
{
    return check(cudaEventSynchronize(gpu->cuda->crossed[stage]), "working");
}

/* ---- Kernels ---- */

static GrB_Info load(dio_gpu *gpu, void **module, const dio_image *image)
{
    const int callers_state = enter(gpu);
    const CUresult status = cuda.cuModuleLoadData((CUmodule *)module, image->bytes);
    leave(callers_state);
    return check_driver(status, "loading a kernel");
}

static void unload(dio_gpu *gpu, void *module)
{
    const int callers_state = enter(gpu);
    cuda.cuModuleUnload(module);
    leave(callers_state);
}

static GrB_Info find_kernel(dio_gpu *gpu, void **kernel, void *module, const char *name)
{
    int static_bytes = 0;
    const int callers_state = enter(gpu);
    CUresult status = cuda.cuModuleGetFunction((CUfunction *)kernel, module, name);
    if (status == CUDA_SUCCESS)
        status =
            cuda.cuFuncGetAttribute(&static_bytes, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, *kernel);
    if (status == CUDA_SUCCESS)
        status = cuda.cuFuncSetAttribute(*kernel, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                         (int)gpu->chip.shared_bytes - static_bytes);
    leave(callers_state);
    return check_driver(status, name);
}

/* CUDA has taken its own copy of pageable bytes by the time it returns. */
static GrB_Info set_variable(dio_gpu *gpu, void *module, const char *name, const void *bytes,
                             size_t size)
{
    CUdeviceptr address = 0;
    DIO_CHECK(check_driver(cuda.cuModuleGetGlobal_v2(&address, NULL, module, name), name));
    return check_driver(cuda.cuMemcpyHtoDAsync_v2(address, bytes, size, gpu->cuda->stream), name);
}

static GrB_Info launch_kernel(dio_gpu *gpu, void *kernel, const dio_launch *launch)
{
    return check_driver(cuda.cuLaunchKernel(kernel, (unsigned)launch->blocks, 1, 1,
                                            (unsigned)launch->threads, 1, 1,
                                            (unsigned)launch->shared_bytes, gpu->cuda->stream,
                                            (void **)launch->arguments, NULL),
                        "launching a kernel");
}

static GrB_Info scan(dio_gpu *gpu, void *scratch, size_t *scratch_bytes, int64_t *numbers,
                     int64_t count)
{
    return check(dio_cub_scan(scratch, scratch_bytes, numbers, (int)count, gpu->cuda->stream),
                 "scanning");
}

static GrB_Info sort(dio_gpu *gpu, void *scratch, size_t *scratch_bytes, dio_sort_job *job)
{
    return check(dio_cub_sort(scratch, scratch_bytes, job, gpu->cuda->stream), "sorting");
}

static void record(dio_gpu *gpu, cudaEvent_t *event)
{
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
    .current_device = current_device,
    .open = open_gpu,
    .close = close_gpu,
    .enter = enter,
    .leave = leave,
    .trim = trim,
    .pin = pin,
    .unpin = unpin,
    .send_stage = send_stage,
    .await_stage = await_stage,
    .allocate = allocate,
    .release = release,
    .upload = upload,
    .download = download,
    .copy = copy,
    .wait = wait_for_stream,
    .wait_for_all = wait_for_all,
    .fill = fill,
    .map = map,
    .is_idle = is_idle,
    .open_compiler = dio_nvrtc_open,
    .compile = dio_nvrtc_compile,
    .load = load,
    .unload = unload,
    .find_kernel = find_kernel,
    .set_variable = set_variable,
    .runs_prebuilt_code = true,
    .launch = launch_kernel,
    .longest_scan = 1 << 30, /* up to CUDA 12.6, CUB counts in an int */
    .scan = scan,
    .sort = sort,
    .start_timer = start_timer,
    .stop_timer = stop_timer,
};
