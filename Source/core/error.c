/* The calling thread's error text. */
#include "core/error.h"

#include "core/version.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char text[DIO_ERROR_CAPACITY];

void dio_error_set(const char *format, ...)
{
    /* Formatted aside, since an argument may be the present text. */
    char fresh[DIO_ERROR_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh, sizeof fresh, format, arguments);
    va_end(arguments);
    memcpy(text, fresh, strlen(fresh) + 1);
}

const char *dio_error_text(void)
{
    return text;
}

/* clang-format off */
#define INFO_NAMES(X)                                                     \
    X(GrB_SUCCESS) X(GrB_NO_VALUE) X(GxB_EXHAUSTED)                       \
    X(GrB_UNINITIALIZED_OBJECT) X(GrB_NULL_POINTER) X(GrB_INVALID_VALUE)  \
    X(GrB_INVALID_INDEX) X(GrB_DOMAIN_MISMATCH) X(GrB_DIMENSION_MISMATCH) \
    X(GrB_OUTPUT_NOT_EMPTY) X(GrB_NOT_IMPLEMENTED) X(GrB_ALREADY_SET)     \
    X(GrB_PANIC) X(GrB_OUT_OF_MEMORY) X(GrB_INSUFFICIENT_SPACE)           \
    X(GrB_INVALID_OBJECT) X(GrB_INDEX_OUT_OF_BOUNDS) X(GrB_EMPTY_OBJECT)  \
    X(GxB_GPU_ERROR) X(GxB_OUTPUT_IS_READONLY)
/* clang-format on */
#define INFO_CASE(name) \
    case name:          \
        return #name;

const char *dio_info_name(GrB_Info info)
{
    switch (info) {
        INFO_NAMES(INFO_CASE)
    default:
        return info == dio_version.jit_error ? "GxB_JIT_ERROR" : "unknown error";
    }
}
