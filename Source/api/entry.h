/* The checks with which entry points begin. */
#ifndef DIO_API_ENTRY_H
#define DIO_API_ENTRY_H

#include "core/handle.h"
#include "core/options.h"

static inline GrB_Info dio_require_init(void)
{
    return dio_options.initialized ? GrB_SUCCESS
                                   : DIO_FAIL(GrB_PANIC, "GrB_init has not been called");
}

static inline GrB_Info dio_require_pointer(const void *pointer, const char *role)
{
    return pointer ? GrB_SUCCESS : DIO_FAIL(GrB_NULL_POINTER, "%s is null", role);
}

static inline GrB_Info dio_require_wait_mode(int mode)
{
    if (mode == GrB_COMPLETE || mode == GrB_MATERIALIZE)
        return GrB_SUCCESS;
    return DIO_FAIL(GrB_INVALID_VALUE, "the mode %d is neither GrB_COMPLETE nor GrB_MATERIALIZE",
                    mode);
}

#endif
