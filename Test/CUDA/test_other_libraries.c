/* Beside another library that uses the same GPU. These need a real one. */
#include "device.h"

#include "api/dxb/dlpack.h"
#include "dioid_toolbox.h"
#include "runtime/driver.h"
#include "runtime/transfer.h"

#include <cuda.h>
#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <unistd.h>

static void start_on_real_gpu(void)
{
    if (dio_driver != &dio_cuda_driver)
        cr_skip_test("the stand-in has no other users");
    start_library();
    use_gpu_or_skip();
}

TestSuite(other_libraries, .init = start_on_real_gpu, .fini = stop_library);

#define CUDA_OK(call) EQUAL(call, cudaSuccess)
#define DRIVER(name) ((__typeof__(name) *)dlsym(dlopen("libcuda.so.1", RTLD_NOW), #name))

/* Allocates, launches, waits, transfers both ways, and frees. */
static void work(void)
{
    enum { LENGTH = 1 << 21 };
    static int64_t values[LENGTH];
    GrB_Vector v = NULL;
    const int64_t launches = counter(DxB_KERNEL_LAUNCHES), last = ++values[LENGTH - 1];
    OK(DxB_Vector_import(&v, GrB_INT64, values, LENGTH, DxB_HOST_MEMORY));
    OK(GrB_apply(v, NULL, NULL, GrB_AINV_INT64, v, NULL));
    EQUAL(vector_sum(v), -last);
    OK(DxB_Vector_export(values, LENGTH, DxB_HOST_MEMORY, v));
    EQUAL(values[LENGTH - 1], -last);
    OK(GrB_free(&v));
    cr_assert_gt(counter(DxB_KERNEL_LAUNCHES), launches);
}

static CUcontext current_context(void)
{
    CUcontext context = NULL;
    CUDA_OK(DRIVER(cuCtxGetCurrent)(&context));
    return context;
}

Test(other_libraries, the_callers_context_stays_current)
{
    CUresult (*create)(CUcontext *, unsigned, CUdevice) =
        (CUresult(*)(CUcontext *, unsigned, CUdevice))dlsym(dlopen("libcuda.so.1", RTLD_NOW),
                                                            "cuCtxCreate_v2");
    CUcontext own = NULL;
    work();
    cr_assert_null(current_context());
    CUDA_OK(create(&own, 0, 0));
    work();
    OK(GrB_finalize());
    cr_assert_eq(current_context(), own);
}

Test(other_libraries, a_graph_capture_survives_our_calls)
{
    void *block = NULL;
    CUDA_OK(cudaMalloc(&block, 8));
    for (unsigned flags = cudaStreamDefault; flags <= cudaStreamNonBlocking; flags++) {
        cudaStream_t stream = NULL;
        cudaGraph_t graph = NULL;
        size_t nodes = 0;
        dio_tensor *tensor = NULL;
        GrB_Vector lent = vector_of(GrB_FP64, "1 2 3");
        OK(DxB_Vector_toDLPack(&tensor, lent, DxB_GPU_MEMORY));
        OK(GrB_free(&lent));
        CUDA_OK(cudaStreamCreateWithFlags(&stream, flags));
        CUDA_OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
        CUDA_OK(cudaMemsetAsync(block, 0, 8, stream));
        work();
        tensor->deleter(tensor);
        dio_staging_release(the_gpu());
        dio_driver->trim(the_gpu(), 0);
        CUDA_OK(cudaStreamEndCapture(stream, &graph));
        CUDA_OK(cudaGraphGetNodes(graph, NULL, &nodes));
        EQUAL(nodes, 1);
    }
    work();
}

static void dawdle(void *unused)
{
    (void)unused;
    usleep(200000);
}

Test(other_libraries, memory_changes_hands_only_when_every_stream_is_done)
{
    cudaStream_t stream = NULL;
    void *block = NULL;
    CUDA_OK(cudaMalloc(&block, 8));
    CUDA_OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    for (int round = 0; round < 2; round++) {
        CUDA_OK(cudaLaunchHostFunc(stream, dawdle, NULL));
        CUDA_OK(cudaMemsetAsync(block, 0, 8, stream));
        OK(dio_wait_for_other_libraries());
        CUDA_OK(cudaStreamQuery(stream));
    }
}
