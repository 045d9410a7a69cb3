/* The checks with which entry points begin. */
#ifndef DIO_API_ENTRY_H
#define DIO_API_ENTRY_H

#include "core/handle.h"
#include "core/memory.h"
#include "core/options.h"

/* Exports a function of the same file under a second name. */
#define DIO_ALIAS(name, function) \
    extern __typeof__(function) name __attribute__((alias(#function)));

/* Sets the error text to why the library is not initialised. */
void dio_explain_missing_init(void) __attribute__((cold));

static inline GrB_Info dio_require_init(void)
{
    return dio_options.initialized ? GrB_SUCCESS : (dio_explain_missing_init(), GrB_PANIC);
}

static inline GrB_Info dio_require_pointer(const void *pointer, const char *role)
{
    return pointer ? GrB_SUCCESS : DIO_FAIL(GrB_NULL_POINTER, "%s is null", role);
}

/* How every constructor begins. `handle` points to the client's handle, of any kind. That is null
 * from here until the constructor succeeds, so a client may free it whatever the outcome. */
static inline GrB_Info dio_begin_new(void *handle, const char *role)
{
    if (handle)
        memset(handle, 0, sizeof(void *));
    DIO_CHECK(dio_require_init());
    return dio_require_pointer(handle, role);
}

static inline GrB_Info dio_require_wait_mode(int mode)
{
    if (mode == GrB_COMPLETE || mode == GrB_MATERIALIZE)
        return GrB_SUCCESS;
    return DIO_FAIL(GrB_INVALID_VALUE, "the mode %d is neither GrB_COMPLETE nor GrB_MATERIALIZE",
                    mode);
}

#endif
