/* The library that `dioid exec` names in LD_AUDIT (see rtld-audit(7)).
 *
 * The loader asks it about every library that a program needs or opens. A request for
 * SuiteSparse:GraphBLAS is answered with Dioid's library of the same major version, which lies
 * beside this one. So Dioid is loaded when and where SuiteSparse would have been, and a process
 * that never asks gets nothing. */
#include "GraphBLAS.h"

#include <dlfcn.h>
#include <link.h>

/* What follows ".so" in the name of a SuiteSparse library, such as ".9" or ".10.5.1", or null for
 * any other. Wheels put a hash in the name: libgraphblas-f0d93efa.so.10.5.1. */
static const char *version_of(const char *path)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    if (strncmp(name, "libgraphblas", strlen("libgraphblas")) != 0)
        return NULL;
    name += strlen("libgraphblas");
    if (*name == '-')
        name += strspn(name, "-0123456789abcdef");
    return strncmp(name, ".so", strlen(".so")) == 0 ? name + strlen(".so") : NULL;
}

/* A later minor version may have functions that Dioid lacks. */
static bool is_offered(long major, long minor)
{
    return major == 9 || (major == GxB_IMPLEMENTATION_MAJOR && minor <= GxB_IMPLEMENTATION_MINOR);
}

/* The loader holds its lock while it asks, and copies the answer. */
static char *library_for(long major)
{
    static char path[PATH_MAX];
    Dl_info self;
    dladdr(path, &self);
    const char *slash = strrchr(self.dli_fname, '/');
    snprintf(path, sizeof path, "%.*slibgraphblas.so.%ld",
             slash ? (int)(slash + 1 - self.dli_fname) : 0, self.dli_fname, major);
    return path;
}

unsigned int la_version(unsigned int version)
{
    return version < LAV_CURRENT ? version : LAV_CURRENT;
}

/* Called with the name that was asked for, and then with each path at which the loader looks. */
char *la_objsearch(const char *name, uintptr_t *cookie, unsigned int flag)
{
    (void)cookie;
    char target[PATH_MAX];
    const char *version = version_of(name);
    if (!version || (*version && flag != LA_SER_ORIG))
        return (char *)name;
    if (!*version) { /* libgraphblas.so, which is a link to a name with a version */
        if (!strchr(name, '/') || !realpath(name, target))
            return (char *)name;
        version = version_of(target);
    }

    char *rest = NULL;
    const long major = version && *version == '.' ? strtol(version + 1, &rest, 10) : 0;
    const long minor = rest && *rest == '.' ? strtol(rest + 1, NULL, 10) : 0;
    if (is_offered(major, minor))
        return library_for(major);
    fprintf(stderr,
            "dioid: the program keeps its own %s: Dioid stands in for versions 9 to %d.%d of "
            "SuiteSparse:GraphBLAS\n",
            name, GxB_IMPLEMENTATION_MAJOR, GxB_IMPLEMENTATION_MINOR);
    return (char *)name;
}
