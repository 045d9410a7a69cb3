/* Starting and ending the library. */
#include "api/library.h"
#include "plan/route.h"

#include "core/team.h"
#include "core/version.h"
#include "record/operations.h"

#include <stdlib.h>

static const GrB_Index all_indices = 0;
const GrB_Index *GrB_ALL = &all_indices;

static bool finalized;

/* Why the latest GrB_init failed, or empty. python-graphblas ignores that call's result, so its
 * user learns the cause only from the calls that follow. */
static char init_failure[DIO_ERROR_CAPACITY];

void dio_explain_missing_init(void)
{
    if (init_failure[0])
        dio_error_set("the library did not start: %s", init_failure);
    else
        dio_error_set("GrB_init has not been called");
}

/* Frees all that the library holds on its own account. Objects stay valid. */
static void release_library(void)
{
    dio_close_backends();
    dio_team_stop();
    dio_globals_reset(dio_options.blocking ? GrB_BLOCKING : GrB_NONBLOCKING);
}

static GrB_Info start(int mode, dio_allocator allocator)
{
    DIO_CHECK(dio_require_allocator(allocator));
    if (dio_options.initialized && !(finalized && dio_version.restarts))
        return DIO_FAIL(GrB_INVALID_VALUE, "the library has been initialised before");
    if (mode != GrB_BLOCKING && mode != GrB_NONBLOCKING && mode != GxB_BLOCKING_GPU &&
        mode != GxB_NONBLOCKING_GPU)
        return DIO_FAIL(GrB_INVALID_VALUE,
                        "the mode %d is neither GrB_BLOCKING nor GrB_NONBLOCKING", (int)mode);

    /* An earlier run may not have been finalised, and its blocks are the old allocator's. */
    release_library();
    dio_allocators[0] = allocator;
    dio_arenas_reset();
    DIO_CHECK(dio_options_reset());
    dio_options.blocking = mode == GrB_BLOCKING || mode == GxB_BLOCKING_GPU;
    dio_globals_reset(mode);
    dio_world_reset();

    if (dio_options.device == DxB_DEVICE_GPU)
        DIO_CHECK(dio_gpu_await(NULL, NULL));
    dio_options.initialized = true;
    finalized = false;
    return GrB_SUCCESS;
}

static GrB_Info report_start(const char *call, GrB_Info info)
{
    dio_report(NULL, call, info);
    snprintf(init_failure, sizeof init_failure, "%s",
             dio_options.initialized ? "" : dio_error_text());
    return info;
}

GrB_Info GrB_init(int mode)
{
    return report_start(__func__, start(mode, (dio_allocator){malloc, calloc, realloc, free}));
}

GrB_Info GxB_init(int mode, void *(*allocate)(size_t), void *(*allocate_zeroed)(size_t, size_t),
                  void *(*reallocate)(void *, size_t), void (*release)(void *))
{
    const dio_allocator allocator = {allocate, allocate_zeroed, reallocate, release};
    return report_start(__func__, start(mode, allocator));
}

/* Calls still work afterwards, since language bindings free their objects in any order at exit. */
GrB_Info GrB_finalize(void)
{
    release_library();
    finalized = true;
    return GrB_SUCCESS;
}

GrB_Info GxB_initialized(int *flag)
{
    DIO_CHECK(dio_require_pointer(flag, "the flag"));
    *flag = dio_options.initialized && !finalized;
    return GrB_SUCCESS;
}

GrB_Info GxB_finalized(int *flag)
{
    DIO_CHECK(GxB_initialized(flag));
    *flag = !*flag;
    return GrB_SUCCESS;
}

/* A fork runs the library's own handlers, whether or not the client registers these. */
void GxB_atfork_prepare(void) {}
DIO_ALIAS(GxB_atfork_parent, GxB_atfork_prepare)
DIO_ALIAS(GxB_atfork_child, GxB_atfork_prepare)

GrB_Info GrB_getVersion(unsigned int *version, unsigned int *subversion)
{
    if (version)
        *version = GRB_VERSION;
    if (subversion)
        *subversion = GRB_SUBVERSION;
    return GrB_SUCCESS;
}
