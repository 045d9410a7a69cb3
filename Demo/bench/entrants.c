/* Finding the peers and describing the machine.
 *
 * SuiteSparse exports the very names that Dioid does. It and the module of jobs are therefore
 * loaded with RTLD_DEEPBIND, which binds each to its own dependencies before the program's. */
#include "bench/harness.h"

#include <dioid.h>
#include <dlfcn.h>
#include <libgen.h>
#include <limits.h>
#include <link.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern const contestant bench_contestant;

enum { ISOLATED = RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND, PATH_SIZE = 2 * PATH_MAX };

/* Modules lie in lib/dioid, beside the program's folder. */
static void module_path(char path[PATH_SIZE], const char *name)
{
    char program[PATH_MAX] = "";
    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0)
        strcpy(program, ".");
    snprintf(path, PATH_SIZE, "%s/../lib/dioid/%s", dirname(program), name);
}

static void *open_suitesparse(const char *library)
{
    static const char *const names[] = {"libgraphblas.so.9", "libgraphblas.so.10"};
    const char *root = getenv("SUITESPARSE_ROOT");
    if (library)
        return dlopen(library, ISOLATED);
    void *handle = NULL;
    for (int k = 0; k < 2 && !handle; k++) {
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s%s%s", root ? root : "", root ? "/lib/" : "", names[k]);
        handle = dlopen(path, ISOLATED);
    }
    return handle;
}

/* The module asks for libgraphblas.so.9 in its own folder. Loading it through a folder of two links
 * lets that be any file, of any version. */
static void *open_jobs_on(void *suitesparse)
{
    const struct link_map *map = NULL;
    char module[PATH_SIZE], library[PATH_MAX], folder[] = "/tmp/dioid-bench-XXXXXX", links[2][64];
    if (dlinfo(suitesparse, RTLD_DI_LINKMAP, &map) != 0 || !realpath(map->l_name, library) ||
        !mkdtemp(folder))
        return NULL;
    module_path(module, "bench_graphblas.so");
    snprintf(links[0], sizeof links[0], "%s/jobs.so", folder);
    snprintf(links[1], sizeof links[1], "%s/libgraphblas.so.9", folder);
    const bool linked = symlink(module, links[0]) == 0 && symlink(library, links[1]) == 0;
    void *handle = linked ? dlopen(links[0], ISOLATED) : NULL;
    unlink(links[0]);
    unlink(links[1]);
    rmdir(folder);
    return handle;
}

static const char *loader_failure(void)
{
    const char *cause = dlerror();
    return cause ? cause : "its module cannot be loaded";
}

/* This and the two below return null, or why the library cannot take part. */
static const char *enter(field *f, entrant who, const contestant *library)
{
    const char *failure = library ? library->open(f->names[who], TEXT_SIZE) : loader_failure();
    f->entrants[who] = failure ? NULL : library;
    return failure;
}

static const char *enter_suitesparse(field *f, const char *library)
{
    void *suitesparse = open_suitesparse(library);
    if (!suitesparse)
        return library || getenv("SUITESPARSE_ROOT")
                   ? loader_failure()
                   : "set SUITESPARSE_ROOT to where it is installed";
    if (dlsym(suitesparse, "DxB_error"))
        return "the library found is Dioid";
    void *module = open_jobs_on(suitesparse);
    const contestant *peer = module ? dlsym(module, "bench_contestant") : NULL;
    if (peer && (void *)peer->entry_point != dlsym(suitesparse, "GrB_init"))
        return "another libgraphblas.so.9 is already loaded";
    return enter(f, SUITESPARSE, peer);
}

static const char *enter_vendor(field *f)
{
    char path[PATH_SIZE];
    module_path(path, "bench_cuda.so");
    void *module = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    return enter(f, VENDOR, module ? dlsym(module, "bench_contestant") : NULL);
}

static void name_cpu(char name[TEXT_SIZE])
{
    char line[TEXT_SIZE];
    FILE *file = fopen("/proc/cpuinfo", "r");
    snprintf(name, TEXT_SIZE, "unknown");
    while (file && fgets(line, sizeof line, file))
        if (sscanf(line, "model name : %255[^\n]", name) == 1)
            break;
    if (file)
        fclose(file);
}

bool assemble_field(field *f, bool with_peers, const char *library)
{
    static const char *const routings[] = {"auto", "cpu", "gpu"};
    int64_t device = DxB_DEVICE_AUTO;
    DxB_Option_get(&device, DxB_DEVICE);
    *f = (field){.routing = routings[device], .threads = omp_get_max_threads()};
    enter(f, DIOID, &bench_contestant);

    const char *failure = with_peers ? enter_suitesparse(f, library) : NULL;
    if (failure)
        fprintf(stderr, "dioid bench: no SuiteSparse:GraphBLAS: %s\n", failure);
    if (failure && library)
        return false;

    name_cpu(f->cpu);
    f->host_copy_speed = host_copy_speed();
    const double start = omp_get_wtime();
    if (device == DxB_DEVICE_CPU || DxB_Device_describe(&f->gpu) != GrB_SUCCESS) {
        f->gpu = NULL;
        return true;
    }
    f->gpu_start = omp_get_wtime() - start;
    failure = enter_vendor(f);
    if (failure)
        fprintf(stderr, "dioid bench: no cuSPARSE or CUB: %s\n", failure);
    else
        f->device_copy_speed = f->entrants[VENDOR]->copy_speed();
    if (!with_peers)
        f->entrants[VENDOR] = NULL;
    return true;
}
