/* Paths, libraries and scratch folders. */
#include "bench/machine.h"

#include <dlfcn.h>
#include <errno.h>
#include <ftw.h>
#include <libgen.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void name_cpu(char name[TEXT_SIZE])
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

bool join_path(char path[PATH_MAX], const char *folder, const char *name)
{
    if (snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX)
        return true;
    *path = '\0';
    errno = ENAMETOOLONG;
    return false;
}

void module_path(char path[PATH_MAX], const char *name)
{
    char program[PATH_MAX] = "", modules[PATH_MAX];
    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0)
        strcpy(program, ".");
    join_path(modules, dirname(dirname(program)), "lib/dioid");
    join_path(path, modules, name);
}

void *open_isolated(const char *path)
{
    return dlopen(path, RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
}

const char *loader_failure(void)
{
    const char *cause = dlerror();
    return cause ? cause : "its module cannot be loaded";
}

const char *find_suitesparse(char path[PATH_MAX], const char *named)
{
    static const char *const names[] = {"libgraphblas.so.9", "libgraphblas.so.10"};
    const char *root = getenv("SUITESPARSE_ROOT");
    void *library = named ? open_isolated(named) : NULL;
    for (int k = 0; k < 2 && !library && !named; k++) {
        snprintf(path, PATH_MAX, "%s%s%s", root ? root : "", root ? "/lib/" : "", names[k]);
        library = open_isolated(path);
    }
    if (!library)
        return named || root ? loader_failure() : "set SUITESPARSE_ROOT to where it is installed";
    if (dlsym(library, "DxB_error"))
        return "the library found is Dioid, which --base takes";
    const struct link_map *map = NULL;
    if (dlinfo(library, RTLD_DI_LINKMAP, &map) != 0)
        return loader_failure();
    return realpath(map->l_name, path) ? NULL : strerror(errno);
}

bool make_scratch_folder(char folder[PATH_MAX])
{
    const char *parent = getenv("TMPDIR");
    return join_path(folder, parent && *parent ? parent : "/tmp", "dioid-bench-XXXXXX") &&
           mkdtemp(folder);
}

bool link_as(char link[PATH_MAX], const char *folder, const char *name, const char *target)
{
    return join_path(link, folder, name) && symlink(target, link) == 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void remove_folder(const char *folder)
{
    enum { OPEN_FOLDERS = 8 };
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
