/* opener LIBRARY...: opens each as a language binding would, and says what it got. It first sets
 * OMP_NUM_THREADS, as a script may. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAJOR_VERSION = 11, THREADS = 7086, JIT_CONTROL = 7029 };

static int restarts(void *library)
{
    int (*init)(int) = dlsym(library, "GrB_init"),
        (*finalize)(void) = dlsym(library, "GrB_finalize");
    return finalize() == 0 && init(0) == 0;
}

static void describe(void *library)
{
    int (*init)(int) = dlsym(library, "GrB_init");
    int (*get)(int, int *) = dlsym(library, "GxB_Global_Option_get_INT32");
    int (*set)(int, int) = dlsym(library, "GxB_Global_Option_set_INT32");
    int (*new_type)(void **, size_t, const char *, const char *) = dlsym(library, "GxB_Type_new");
    int major = 0, threads = 0;
    void *type = NULL;
    if (!dlsym(library, "DxB_error"))
        puts("its own");
    else if (init(0) || get(MAJOR_VERSION, &major) || get(THREADS, &threads) || set(JIT_CONTROL, 0))
        puts("Dioid fails");
    else {
        const int error = new_type(&type, 0, "name", "typedef int name;");
        printf("Dioid %d, %d threads, error %d, %s\n", major, threads, error,
               restarts(library) ? "restarts" : "ends");
    }
}

int main(int argc, char **argv)
{
    setenv("OMP_NUM_THREADS", "37", 1);
    for (int k = 1; k < argc; k++) {
        void *library = dlopen(argv[k], RTLD_NOW);
        if (library)
            describe(library);
        else
            puts(dlerror());
    }
    return 0;
}
