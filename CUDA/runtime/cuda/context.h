/* The driver table on real CUDA, as its three files share it.
 *
 * Memory goes through CUDA's runtime, which is linked in. Contexts and modules need the driver's
 * own interface, whose few functions are looked up so that the library loads without it. */
#ifndef DIO_RUNTIME_CUDA_CONTEXT_H
#define DIO_RUNTIME_CUDA_CONTEXT_H

#include "runtime/driver.h"

#include <cuda.h>
#include <cuda_runtime_api.h>

/* clang-format off */
#define DIO_LIBCUDA_FUNCTIONS(X) \
    X(cuInit) X(cuGetErrorString) X(cuDriverGetVersion) X(cuDeviceGet) X(cuDeviceGetAttribute) \
    X(cuDeviceGetName) X(cuDeviceTotalMem_v2) X(cuDevicePrimaryCtxRetain) X(cuCtxPushCurrent_v2) \
    X(cuCtxPopCurrent_v2) X(cuThreadExchangeStreamCaptureMode) X(cuModuleLoadData) \
    X(cuModuleUnload) X(cuModuleGetFunction) X(cuModuleGetGlobal_v2) X(cuMemcpyHtoDAsync_v2) \
    X(cuFuncGetAttribute) X(cuFuncSetAttribute) X(cuLaunchKernel)
/* clang-format on */

typedef struct {
#define DIO_DECLARE(name) __typeof__(name) *name;
    DIO_LIBCUDA_FUNCTIONS(DIO_DECLARE)
} dio_libcuda_functions;

extern dio_libcuda_functions dio_libcuda;

typedef struct dio_cuda {
    CUcontext context;
    cudaStream_t stream;
    cudaMemPool_t pool;
    cudaEvent_t timer[2];
    cudaEvent_t crossed[DIO_STAGE_COUNT]; /* the latest copy to or from that stage is over */
    void *mapped;
} dio_cuda;

/* Each turns the status of what was `doing` into a GrB_Info with its text. */
GrB_Info dio_cuda_check(cudaError_t status, const char *doing);
GrB_Info dio_cuda_check_driver(CUresult status, const char *doing);

/* The rest are entries of the table, which runtime/driver.h explains. */
int dio_cuda_enter(dio_gpu *gpu);
void dio_cuda_leave(int callers_state);

void dio_cuda_trim(dio_gpu *gpu, size_t bytes);
GrB_Info dio_cuda_wait(dio_gpu *gpu);
GrB_Info dio_cuda_wait_for_all(dio_gpu *gpu);
GrB_Info dio_cuda_allocate(dio_gpu *gpu, void **block, size_t bytes);
void dio_cuda_release(dio_gpu *gpu, void *block);
GrB_Info dio_cuda_copy(dio_gpu *gpu, void *target, const void *source, size_t bytes);
GrB_Info dio_cuda_fill(dio_gpu *gpu, void *block, int byte, size_t bytes);
GrB_Info dio_cuda_map(dio_gpu *gpu, void **host, void **device, size_t bytes);
GrB_Info dio_cuda_is_idle(dio_gpu *gpu, bool *idle);
GrB_Info dio_cuda_upload(dio_gpu *gpu, void *target, const void *host, size_t bytes);
GrB_Info dio_cuda_download(dio_gpu *gpu, void *host, const void *source, size_t bytes);
bool dio_cuda_pin(dio_gpu *gpu, void *blocks, size_t bytes);
void dio_cuda_unpin(dio_gpu *gpu, void *blocks);
GrB_Info dio_cuda_send_stage(dio_gpu *gpu, int stage, void *target, const void *source,
                             size_t bytes);
GrB_Info dio_cuda_await_stage(dio_gpu *gpu, int stage);

GrB_Info dio_cuda_load(dio_gpu *gpu, void **module, const dio_image *image);
void dio_cuda_unload(dio_gpu *gpu, void *module);
GrB_Info dio_cuda_find_kernel(dio_gpu *gpu, void **kernel, void *module, const char *name);
GrB_Info dio_cuda_set_variable(dio_gpu *gpu, void *module, const char *name, const void *bytes,
                               size_t size);
GrB_Info dio_cuda_launch(dio_gpu *gpu, void *kernel, const dio_launch *launch);
GrB_Info dio_cuda_scan(dio_gpu *gpu, void *scratch, size_t *scratch_bytes, int64_t *numbers,
                       int64_t count);
GrB_Info dio_cuda_sort(dio_gpu *gpu, void *scratch, size_t *scratch_bytes, dio_sort_job *job);
void dio_cuda_start_timer(dio_gpu *gpu);
double dio_cuda_stop_timer(dio_gpu *gpu);

#endif
