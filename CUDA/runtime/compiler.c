/* Finds NVRTC, and compiles kernel text with it. */
#include "runtime/compiler.h"

#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <glob.h>
#include <limits.h>
#include <nvrtc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
    int major, minor;
    _Atomic int architecture;
#define DECLARE(name) __typeof__(name) *name;
    NVRTC_FUNCTIONS(DECLARE)
    /* Null in an older NVRTC, which cannot be interrupted. */
    nvrtcResult (*set_flow_callback)(nvrtcProgram, int (*)(void *, void *), void *);
} nvrtc;

/* A driver loads the code of its own and of earlier major versions. */
enum { TOOLKIT_MAJOR = CUDART_VERSION / 1000, OLDEST_MAJOR = 12 };

/* ---- Finding it ---- */

static void *open_in(const char *root, const char *folders, int major)
{
    char pattern[PATH_MAX];
    glob_t found;
    void *library = NULL;
    if (!root || !root[0])
        return NULL;
    snprintf(pattern, sizeof pattern, "%s%s/libnvrtc.so.%d", root, folders, major);
    if (glob(pattern, GLOB_BRACE, NULL, &found) != 0)
        return NULL;
    for (size_t k = 0; !library && k < found.gl_pathc; k++)
        library = dlopen(found.gl_pathv[k], RTLD_NOW);
    globfree(&found);
    return library;
}

/* The folder of Python's packages that this library is in, or else its own. */
static void name_own_folder(char *folder)
{
    static const char packages[] = "-packages/";
    Dl_info own;
    if (!dladdr(&nvrtc, &own) || own.dli_fname[0] != '/')
        return;
    snprintf(folder, PATH_MAX, "%s", own.dli_fname);
    char *end = strstr(folder, packages);
    *(end ? end + strlen(packages) - 1 : strrchr(folder, '/')) = '\0';
}

static void *open_version(int major)
{
    /* As a toolkit, conda and pip lay it out. */
    static const char in_prefix[] = "/{lib64,lib,lib/python*/site-packages/nvidia/*/lib}";
    char name[32], own_folder[PATH_MAX] = "";
    name_own_folder(own_folder);
    const char *const places[][2] = {{own_folder, "{,/nvidia/*/lib}"},
                                     {secure_getenv("VIRTUAL_ENV"), in_prefix},
                                     {secure_getenv("CONDA_PREFIX"), in_prefix},
                                     {DIO_TOOLKIT_LIBRARIES, ""},
                                     {"/usr/local/cuda", in_prefix}};
    snprintf(name, sizeof name, "libnvrtc.so.%d", major);
    void *library = dlopen(name, RTLD_NOW | RTLD_NOLOAD);
    library = library ? library : open_in(secure_getenv("CUDA_HOME"), in_prefix, major);
    library = library ? library : open_in(secure_getenv("CUDA_PATH"), in_prefix, major);
    library = library ? library : dlopen(name, RTLD_NOW);
    for (int k = 0; !library && k < DIO_LENGTH(places); k++)
        library = open_in(places[k][0], places[k][1], major);
    return library;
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

static void open_library(void)
{
    void *library = NULL;
    for (int major = TOOLKIT_MAJOR; !library && major >= OLDEST_MAJOR; major--)
        library = open_version(major);
    if (!library)
        return;
#define RESOLVE(name)                                       \
    nvrtc.name = (__typeof__(name) *)dlsym(library, #name); \
    if (!nvrtc.name)                                        \
        return;
    NVRTC_FUNCTIONS(RESOLVE)
    nvrtc.set_flow_callback =
        (__typeof__(nvrtc.set_flow_callback))dlsym(library, "nvrtcSetFlowCallback");
    nvrtc.nvrtcVersion(&nvrtc.major, &nvrtc.minor);
    open_built_ins(library, nvrtc.major, nvrtc.minor);
    nvrtc.library = library;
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

/* ---- Options ---- */

typedef struct {
    char architecture[32];
    const char *items[8];
    int count;
} option_list;

/* They follow the NVRTC that was found, which may be older than the toolkit of the build. */
static void list_options(option_list *options, bool uses_every_core)
{
    const int version = 100 * nvrtc.major + nvrtc.minor;
    const char **next = options->items;
    snprintf(options->architecture, sizeof options->architecture, "-arch=sm_%d",
             nvrtc.architecture);
    *next++ = options->architecture;
    *next++ = "-std=c++17";
    *next++ = "-default-device"; /* a client's C has no __device__ on its functions */
    *next++ = "-w";
    if (version >= 1204)
        *next++ = "-minimal"; /* built-ins that no kernel uses cost 15 ms */
    if (version >= 1300 && uses_every_core) {
        *next++ = "--split-compile=0";         /* a module's kernels are optimised in parallel, */
        *next++ = "-Xptxas=--split-compile=0"; /* and assembled */
    }
    options->count = (int)(next - options->items);
}

GrB_Info dio_nvrtc_open(char *name, int architecture)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_library);
    if (!nvrtc.library)
        return DIO_FAIL(GrB_NOT_IMPLEMENTED,
                        "libnvrtc.so.%d was not found: install the CUDA %d toolkit, or point "
                        "CUDA_HOME at it",
                        TOOLKIT_MAJOR, TOOLKIT_MAJOR);
    if (!knows(architecture))
        return DIO_FAIL(GrB_NOT_IMPLEMENTED, "NVRTC %d.%d cannot compile for this GPU (sm_%d)",
                        nvrtc.major, nvrtc.minor, architecture);
    nvrtc.architecture = architecture;

    option_list options;
    list_options(&options, false);
    int length =
        snprintf(name, DIO_COMPILER_NAME_CAPACITY, "NVRTC %d.%d", nvrtc.major, nvrtc.minor);
    for (int k = 0; k < options.count; k++)
        length +=
            snprintf(name + length, DIO_COMPILER_NAME_CAPACITY - length, " %s", options.items[k]);
    return GrB_SUCCESS;
}

/* ---- Compiling ---- */

static GrB_Info check(nvrtcResult result)
{
    if (result == NVRTC_SUCCESS)
        return GrB_SUCCESS;
    return DIO_FAIL(result == NVRTC_ERROR_OUT_OF_MEMORY ? GrB_OUT_OF_MEMORY : GrB_PANIC,
                    "NVRTC failed: %s", nvrtc.nvrtcGetErrorString(result));
}

static int is_called_off(void *flag, DIO_UNUSED void *reserved)
{
    return *(const _Atomic bool *)flag;
}

GrB_Info dio_nvrtc_compile(dio_image *image, const char *source, const _Atomic bool *called_off)
{
    GrB_Info info = GrB_SUCCESS;
    nvrtcProgram program = NULL;
    char *bytes = NULL;
    size_t size = 0;
    option_list options;

    DIO_TRY(check(nvrtc.nvrtcCreateProgram(&program, source, "variant.cu", 0, NULL, NULL)));
    if (called_off && nvrtc.set_flow_callback)
        DIO_TRY(check(nvrtc.set_flow_callback(program, is_called_off, (void *)called_off)));
    list_options(&options, !called_off);
    const nvrtcResult result = nvrtc.nvrtcCompileProgram(program, options.count, options.items);
    if (result == NVRTC_ERROR_COMPILATION) {
        DIO_TRY(check(nvrtc.nvrtcGetProgramLogSize(program, &size)));
        bytes = malloc(size);
        DIO_TRY(dio_allocated(bytes));
        DIO_TRY(check(nvrtc.nvrtcGetProgramLog(program, bytes)));
        DIO_TRY(DIO_FAIL(GrB_INVALID_VALUE, "%s", bytes));
    }
    DIO_TRY(check(result));
    DIO_TRY(check(nvrtc.nvrtcGetCUBINSize(program, &size)));
    bytes = malloc(size);
    DIO_TRY(dio_allocated(bytes));
    DIO_TRY(check(nvrtc.nvrtcGetCUBIN(program, bytes)));

    *image = (dio_image){bytes, size};
    bytes = NULL;

cleanup:
    free(bytes);
    if (program)
        nvrtc.nvrtcDestroyProgram(&program);
    return info;
}
