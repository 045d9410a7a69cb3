/* Finding the driver and the GPU, and the context that all calls on it run in. */
#include "runtime/cuda/context.h"

#include "runtime/compiler.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

static const char driver_library[] = "libcuda.so.1";

dio_libcuda_functions dio_libcuda;

GrB_Info dio_cuda_check(cudaError_t status, const char *doing)
{
    if (status == cudaSuccess)
        return GrB_SUCCESS;
    (void)cudaGetLastError(); /* CUB would take it for its own. */
    return DIO_FAIL(status == cudaErrorMemoryAllocation ? GrB_OUT_OF_MEMORY : GrB_PANIC,
                    "the GPU failed while %s: %s", doing, cudaGetErrorString(status));
}

GrB_Info dio_cuda_check_driver(CUresult status, const char *doing)
{
    const char *text = "unknown error";
    if (status == CUDA_SUCCESS)
        return GrB_SUCCESS;
    dio_libcuda.cuGetErrorString(status, &text);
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
int dio_cuda_enter(dio_gpu *gpu)
{
    CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_RELAXED;
    if (!gpu->cuda || dio_libcuda.cuCtxPushCurrent_v2(gpu->cuda->context) != CUDA_SUCCESS)
        return NOT_ENTERED;
    dio_libcuda.cuThreadExchangeStreamCaptureMode(&mode);
    return (int)mode;
}

void dio_cuda_leave(int callers_state)
{
    CUstreamCaptureMode mode = (CUstreamCaptureMode)callers_state;
    CUcontext ours;
    if (callers_state == NOT_ENTERED)
        return;
    dio_libcuda.cuThreadExchangeStreamCaptureMode(&mode);
    dio_libcuda.cuCtxPopCurrent_v2(&ours);
}

/* ---- Opening and closing ---- */

static GrB_Info find_driver(void)
{
    void *library = dlopen(driver_library, RTLD_NOW);
    if (!library)
        return DIO_FAIL(GrB_NOT_IMPLEMENTED, "no NVIDIA driver is installed (%s)", dlerror());
#define RESOLVE(name)                                             \
    dio_libcuda.name = (__typeof__(name) *)dlsym(library, #name); \
    if (!dio_libcuda.name)                                        \
        return DIO_FAIL(GrB_NOT_IMPLEMENTED, "the NVIDIA driver lacks %s", #name);
    DIO_LIBCUDA_FUNCTIONS(RESOLVE)

    int version = 0;
    dio_libcuda.cuDriverGetVersion(&version);
    if (version > 0 && version / 1000 < CUDART_VERSION / 1000)
        return DIO_FAIL(GrB_NOT_IMPLEMENTED,
                        "the NVIDIA driver is for CUDA %d.%d, and this build needs CUDA %d",
                        version / 1000, version % 1000 / 10, CUDART_VERSION / 1000);
    return GrB_SUCCESS;
}

static GrB_Info find_device(CUdevice *device, int number)
{
    const char *text = "unknown error";
    CUresult status = dio_libcuda.cuInit(0);
    if (status == CUDA_SUCCESS)
        status = dio_libcuda.cuDeviceGet(device, number);
    if (status == CUDA_SUCCESS)
        return GrB_SUCCESS;
    dio_libcuda.cuGetErrorString(status, &text);
    return DIO_FAIL(GrB_NOT_IMPLEMENTED, "CUDA finds no GPU: %s", text);
}

static int attribute(CUdevice device, CUdevice_attribute which)
{
    int value = 0;
    dio_libcuda.cuDeviceGetAttribute(&value, which, device);
    return value;
}

/* Fact by fact, since some of the others in cudaGetDeviceProperties are slow to ask for. */
static GrB_Info describe(dio_chip_facts *chip, CUdevice device)
{
    char name[128];
    size_t bytes = 0;
    DIO_CHECK(dio_cuda_check_driver(dio_libcuda.cuDeviceGetName(name, sizeof name, device),
                                    "describing itself"));
    DIO_CHECK(dio_cuda_check_driver(dio_libcuda.cuDeviceTotalMem_v2(&bytes, device),
                                    "describing itself"));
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
    DIO_CHECK(
        dio_cuda_check(cudaStreamCreateWithFlags(&own->stream, cudaStreamNonBlocking), "starting"));
    DIO_CHECK(dio_gpu_keep_starting(gpu));
    for (int k = 0; k < DIO_STAGE_COUNT; k++)
        DIO_CHECK(dio_cuda_check(cudaEventCreateWithFlags(&own->crossed[k], cudaEventDisableTiming),
                                 "starting"));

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
    DIO_CHECK(dio_cuda_check(cudaMemPoolCreate(&own->pool, &kind), "starting"));
    return dio_cuda_check(
        cudaMemPoolSetAttribute(own->pool, cudaMemPoolAttrReleaseThreshold, &threshold),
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
    DIO_CHECK(
        dio_cuda_check_driver(dio_libcuda.cuDevicePrimaryCtxRetain(&context, device), "starting"));
    DIO_CHECK(dio_gpu_keep_starting(gpu));
    gpu->cuda = malloc(sizeof *gpu->cuda);
    if (!gpu->cuda)
        return DIO_FAIL(GrB_OUT_OF_MEMORY, "no host memory to start the GPU");
    *gpu->cuda = (dio_cuda){.context = context};

    const int callers_state = dio_cuda_enter(gpu);
    const GrB_Info info = make_stream_and_pool(gpu);
    dio_cuda_leave(callers_state);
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
    const int callers_state = dio_cuda_enter(gpu);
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
    dio_cuda_leave(callers_state);
    free(own);
    gpu->cuda = NULL;
}

const dio_driver_table dio_cuda_driver = {
    .current_device = current_device,
    .open = open_gpu,
    .close = close_gpu,
    .enter = dio_cuda_enter,
    .leave = dio_cuda_leave,
    .trim = dio_cuda_trim,
    .pin = dio_cuda_pin,
    .unpin = dio_cuda_unpin,
    .send_stage = dio_cuda_send_stage,
    .await_stage = dio_cuda_await_stage,
    .allocate = dio_cuda_allocate,
    .release = dio_cuda_release,
    .upload = dio_cuda_upload,
    .download = dio_cuda_download,
    .copy = dio_cuda_copy,
    .wait = dio_cuda_wait,
    .wait_for_all = dio_cuda_wait_for_all,
    .fill = dio_cuda_fill,
    .map = dio_cuda_map,
    .is_idle = dio_cuda_is_idle,
    .open_compiler = dio_nvrtc_open,
    .compile = dio_nvrtc_compile,
    .load = dio_cuda_load,
    .unload = dio_cuda_unload,
    .find_kernel = dio_cuda_find_kernel,
    .set_variable = dio_cuda_set_variable,
    .runs_prebuilt_code = true,
    .launch = dio_cuda_launch,
    .longest_scan = 1 << 30, /* up to CUDA 12.6, CUB counts in an int */
    .scan = dio_cuda_scan,
    .sort = dio_cuda_sort,
    .start_timer = dio_cuda_start_timer,
    .stop_timer = dio_cuda_stop_timer,
};
