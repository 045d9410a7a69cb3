/* Compiles kernel text with NVRTC. */
#include "runtime/compiler.h"

#include "core/memory.h"

#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <limits.h>
#include <nvrtc.h>
#include <stdio.h>
#include <stdlib.h>

#define NVRTC_FUNCTIONS(X)       \
    X(nvrtcVersion)              \
    X(nvrtcGetNumSupportedArchs) \
    X(nvrtcGetSupportedArchs)    \
    X(nvrtcGetErrorString)       \
    X(nvrtcCreateProgram)        \
    X(nvrtcCompileProgram)       \
    X(nvrtcGetProgramLogSize)    \
    X(nvrtcGetProgramLog)        \
    X(nvrtcGetCUBINSize)         \
    X(nvrtcGetCUBIN)             \
    X(nvrtcDestroyProgram)

static struct {
    void *library; /* never closed */
#define DECLARE(name) __typeof__(name) *name;
    NVRTC_FUNCTIONS(DECLARE)
} nvrtc;

enum { TOOLKIT_MAJOR = CUDART_VERSION / 1000 };

static char architecture_option[32];
/* A client's C has no __device__ on its functions, so that is the default. */
static const char *const options[] = {
    architecture_option,
    "-std=c++17",
    "-default-device",
    "-w",
#if CUDART_VERSION >= 12040
    "-minimal", /* built-ins that no kernel uses cost 15 ms */
#endif
#if CUDART_VERSION >= 13000
    "--split-compile=0",        /* a module's kernels are optimised in parallel, */
    "-Xptxas=--split-compile=0" /* and assembled */
#endif
};

static void *open_in(const char *root, const char *folder)
{
    char path[PATH_MAX];
    if (!root)
        return NULL;
    snprintf(path, sizeof path, "%s%slibnvrtc.so.%d", root, folder, TOOLKIT_MAJOR);
    return dlopen(path, RTLD_NOW);
}

/* NVRTC opens its built-ins by name, which fails off the loader's path unless they are loaded. */
static void open_built_ins(void *library, int major, int minor)
{
    char folder[PATH_MAX], path[PATH_MAX + 64];
    if (dlinfo(library, RTLD_DI_ORIGIN, folder) != 0)
        return;
    snprintf(path, sizeof path, "%s/libnvrtc-builtins.so.%d.%d", folder, major, minor);
    (void)dlopen(path, RTLD_NOW);
}

static GrB_Info open_library(void)
{
    const char *const places[][2] = {{"", ""},
                                     {secure_getenv("CUDA_HOME"), "/lib64/"},
                                     {secure_getenv("CUDA_PATH"), "/lib64/"},
                                     {DIO_TOOLKIT_LIBRARIES, "/"},
                                     {"/usr/local/cuda", "/lib64/"}};
    void *library = NULL;
    for (int k = 0; !library && k < DIO_LENGTH(places); k++)
        library = open_in(places[k][0], places[k][1]);
    if (!library)
        return DIO_FAIL(GrB_NOT_IMPLEMENTED,
                        "libnvrtc.so.%d was not found: install the CUDA %d toolkit, or point "
                        "CUDA_HOME at it",
                        TOOLKIT_MAJOR, TOOLKIT_MAJOR);
#define RESOLVE(name)                                       \
    nvrtc.name = (__typeof__(name) *)dlsym(library, #name); \
    if (!nvrtc.name)                                        \
        return DIO_FAIL(GrB_NOT_IMPLEMENTED, "this NVRTC lacks %s", #name);
    NVRTC_FUNCTIONS(RESOLVE)
    nvrtc.library = library;
    return GrB_SUCCESS;
}

static bool knows(int architecture)
{
    int count = 0, known[128];
    if (nvrtc.nvrtcGetNumSupportedArchs(&count) != NVRTC_SUCCESS || count > DIO_LENGTH(known) ||
        nvrtc.nvrtcGetSupportedArchs(known) != NVRTC_SUCCESS)
        return false;
    while (count > 0 && known[count - 1] != architecture)
        count--;
    return count > 0;
}

GrB_Info dio_nvrtc_open(dio_chip_facts *chip)
{
    int major = 0, minor = 0;
    if (!nvrtc.library)
        DIO_CHECK(open_library());
    nvrtc.nvrtcVersion(&major, &minor);
    open_built_ins(nvrtc.library, major, minor);
    if (!knows(chip->architecture))
        return DIO_FAIL(GrB_NOT_IMPLEMENTED, "NVRTC %d.%d cannot compile for this GPU (sm_%d)",
                        major, minor, chip->architecture);

    snprintf(architecture_option, sizeof architecture_option, "-arch=sm_%d", chip->architecture);
    int length = snprintf(chip->compiler, sizeof chip->compiler, "NVRTC %d.%d", major, minor);
    for (int k = 0; k < DIO_LENGTH(options); k++)
        length +=
            snprintf(chip->compiler + length, sizeof chip->compiler - length, " %s", options[k]);
    return GrB_SUCCESS;
}

static GrB_Info check(nvrtcResult result)
{
    if (result == NVRTC_SUCCESS)
        return GrB_SUCCESS;
    return DIO_FAIL(result == NVRTC_ERROR_OUT_OF_MEMORY ? GrB_OUT_OF_MEMORY : GrB_PANIC,
                    "NVRTC failed: %s", nvrtc.nvrtcGetErrorString(result));
}

GrB_Info dio_nvrtc_compile(dio_image *image, const char *source)
{
    GrB_Info info = GrB_SUCCESS;
    nvrtcProgram program = NULL;
    char *bytes = NULL;
    size_t size = 0;

    DIO_TRY(check(nvrtc.nvrtcCreateProgram(&program, source, "variant.cu", 0, NULL, NULL)));
    const nvrtcResult result = nvrtc.nvrtcCompileProgram(program, DIO_LENGTH(options), options);
    if (result == NVRTC_ERROR_COMPILATION) {
        DIO_TRY(check(nvrtc.nvrtcGetProgramLogSize(program, &size)));
        DIO_TRY(DIO_NEW(bytes, (int64_t)size));
        DIO_TRY(check(nvrtc.nvrtcGetProgramLog(program, bytes)));
        DIO_TRY(DIO_FAIL(GrB_INVALID_VALUE, "%s", bytes));
    }
    DIO_TRY(check(result));
    DIO_TRY(check(nvrtc.nvrtcGetCUBINSize(program, &size)));
    DIO_TRY(DIO_NEW(bytes, (int64_t)size));
    DIO_TRY(check(nvrtc.nvrtcGetCUBIN(program, bytes)));

    *image = (dio_image){bytes, size};
    bytes = NULL;

cleanup:
    dio_free(bytes);
    if (program)
        nvrtc.nvrtcDestroyProgram(&program);
    return info;
}
