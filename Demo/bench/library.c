/* Where the timed code tells Dioid from SuiteSparse:GraphBLAS. */
#include "bench/library.h"

#include "algorithms/algorithms.h"

#include <stdio.h>

#ifdef FOR_PEER

#include <sys/resource.h>

/* A packaged build names its packager's compiler, and without this falls back to slow kernels. */
GrB_Info tune_library(void)
{
    GrB_Info info;

    TRY(GrB_Global_set_String(GrB_GLOBAL, "gcc", (int)GxB_JIT_C_COMPILER_NAME));
    TRY(GrB_Global_set_String(GrB_GLOBAL, "-O3 -march=native -fopenmp -fPIC -DNDEBUG",
                              (int)GxB_JIT_C_COMPILER_FLAGS));
    TRY(GrB_Global_set_String(GrB_GLOBAL, "-shared", (int)GxB_JIT_C_LINKER_FLAGS));
    TRY(GrB_Global_set_String(GrB_GLOBAL, "-lm -fopenmp", (int)GxB_JIT_C_LIBRARIES));
    TRY(GrB_Global_set_INT32(GrB_GLOBAL, GxB_JIT_ON, (int)GxB_JIT_C_CONTROL));

cleanup:
    return info;
}

GrB_Info name_library(char *name, size_t capacity)
{
    GrB_Info info;
    int32_t version[3];

    TRY(GrB_Global_get_INT32(GrB_GLOBAL, &version[0], GrB_LIBRARY_VER_MAJOR));
    TRY(GrB_Global_get_INT32(GrB_GLOBAL, &version[1], GrB_LIBRARY_VER_MINOR));
    TRY(GrB_Global_get_INT32(GrB_GLOBAL, &version[2], GrB_LIBRARY_VER_PATCH));
    snprintf(name, capacity, "SuiteSparse %d.%d.%d", version[0], version[1], version[2]);

cleanup:
    return info;
}

const char *name_gpu(void)
{
    return NULL;
}

static const char *cause_of(GrB_Info info)
{
    return info == GrB_OUT_OF_MEMORY ? "out of memory" : "";
}

/* Its compiler is a process, so this is the time that child processes have used. */
int64_t count_compiles(void)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_utime.tv_sec * 1000000 + usage.ru_utime.tv_usec;
}

int64_t count_general_launches(void)
{
    return 0;
}

activity count_activity(void)
{
    return (activity){0};
}

#else

#include <dioid.h>

GrB_Info tune_library(void)
{
    return GrB_SUCCESS;
}

GrB_Info name_library(char *name, size_t capacity)
{
    snprintf(name, capacity, "Dioid %d.%d.%d", DxB_VERSION_MAJOR, DxB_VERSION_MINOR,
             DxB_VERSION_PATCH);
    return GrB_SUCCESS;
}

const char *name_gpu(void)
{
    const char *name = NULL;
    int64_t device = DxB_DEVICE_AUTO;
    DxB_Option_get(&device, DxB_DEVICE);
    return device != DxB_DEVICE_CPU && DxB_Device_describe(&name) == GrB_SUCCESS ? name : NULL;
}

static const char *cause_of(GrB_Info info)
{
    const char *cause = "";
    if (info < 0)
        DxB_error(&cause);
    return cause;
}

static int64_t counter(DxB_Counter which)
{
    int64_t value = 0;
    DxB_Counter_get(&value, which);
    return value;
}

int64_t count_compiles(void)
{
    return counter(DxB_KERNEL_COMPILES);
}

int64_t count_general_launches(void)
{
    return counter(DxB_GENERAL_LAUNCHES);
}

activity count_activity(void)
{
    return (activity){counter(DxB_CPU_CALLS), counter(DxB_GPU_CALLS), counter(DxB_KERNEL_LAUNCHES),
                      counter(DxB_DEVICE_WAITS),
                      counter(DxB_BYTES_UPLOADED) + counter(DxB_BYTES_DOWNLOADED)};
}

#endif

const char *explain(GrB_Info info)
{
    static char text[400];
    if (info == GrB_SUCCESS)
        return NULL;
    snprintf(text, sizeof text, "GrB_Info %d: %s", info, cause_of(info));
    return text;
}
