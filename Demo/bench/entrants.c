/* Bringing the peers into this process. */
#include "bench/harness.h"
#include "bench/machine.h"

#include <dioid.h>
#include <dlfcn.h>
#include <errno.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

extern const contestant bench_contestant;

/* The module asks for a library called `needed` in its own folder. Loading it through a folder of
 * two links lets that be any file, of any version. */
static void *open_jobs_on(const char *library, const char *module_name, const char *needed)
{
    char module[PATH_MAX], folder[PATH_MAX], link[PATH_MAX];
    if (!make_scratch_folder(folder))
        return NULL;
    module_path(module, module_name);
    const bool linked =
        link_as(link, folder, needed, library) && link_as(link, folder, "jobs.so", module);
    void *handle = linked ? open_isolated(link) : NULL;
    remove_folder(folder);
    return handle;
}

/* This and the three below return null, or why the library cannot take part. */
static const char *enter(field *f, entrant who, const contestant *library)
{
    const char *failure = library ? library->open(f->names[who], TEXT_SIZE) : loader_failure();
    f->entrants[who] = failure ? NULL : library;
    return failure;
}

static const char *enter_suitesparse(field *f, const char *named)
{
    char path[PATH_MAX];
    const char *failure = find_suitesparse(path, named);
    if (failure)
        return failure;
    void *module = open_jobs_on(path, "bench_graphblas.so", "libgraphblas.so.9");
    const contestant *peer = module ? dlsym(module, "bench_contestant") : NULL;
    if (peer && (void *)peer->entry_point != dlsym(open_isolated(path), "GrB_init"))
        return "another libgraphblas.so.9 is already loaded";
    return enter(f, SUITESPARSE, peer);
}

/* After SuiteSparse, whose name this library may have too. */
static const char *enter_base(field *f, const char *named)
{
    char path[PATH_MAX];
    if (!realpath(named, path))
        return strerror(errno);
    void *library = open_isolated(path);
    if (library && dlsym(library, "GrB_init") == (void *)GrB_init)
        return "it is the library under test";
    void *module = library ? open_jobs_on(path, "bench_base.so", "libbench_any_dioid.so") : NULL;
    const char *failure = enter(f, BASE, module ? dlsym(module, "bench_contestant") : NULL);
    snprintf(f->names[BASE], TEXT_SIZE, "base %s", named);
    return failure;
}

static const char *enter_vendor(field *f)
{
    char path[PATH_MAX];
    module_path(path, "bench_cuda.so");
    void *module = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    return enter(f, VENDOR, module ? dlsym(module, "bench_contestant") : NULL);
}

bool assemble_field(field *f, const options *o)
{
    static const char *const routings[] = {"auto", "cpu", "gpu"};
    int64_t device = DxB_DEVICE_AUTO;
    DxB_Option_get(&device, DxB_DEVICE);
    *f = (field){.routing = routings[device], .threads = omp_get_max_threads()};
    enter(f, DIOID, &bench_contestant);

    const char *failure = o->no_peers ? NULL : enter_suitesparse(f, o->peer);
    if (failure)
        fprintf(stderr, "dioid bench: no SuiteSparse:GraphBLAS: %s\n", failure);
    if (failure && o->peer)
        return false;
    failure = o->base ? enter_base(f, o->base) : NULL;
    if (failure)
        return refuse(failure, o->base);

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
    if (f->entrants[VENDOR])
        f->device_copy_speed = f->entrants[VENDOR]->copy_speed();
    if (o->no_peers)
        f->entrants[VENDOR] = NULL;
    return true;
}
