/* How failures travel up, with a text that names their cause. */
#ifndef DIO_CORE_ERROR_H
#define DIO_CORE_ERROR_H

#include "GraphBLAS.h"

#include <inttypes.h>

/* Stores the call's result in `info` and jumps to `cleanup` unless it succeeded. */
#define DIO_TRY(call)            \
    do {                         \
        info = (call);           \
        if (info != GrB_SUCCESS) \
            goto cleanup;        \
    } while (0)

/* The same for a function that has nothing to clean up. */
#define DIO_CHECK(call)                  \
    do {                                 \
        const GrB_Info checked = (call); \
        if (checked != GrB_SUCCESS)      \
            return checked;              \
    } while (0)

/* States what always holds. The undefined-behaviour sanitizer checks it; other builds rely on it.
 */
#define DIO_INVARIANT(condition) ((condition) ? (void)0 : __builtin_unreachable())

/* A GPU kernel cannot do this call, which then runs on the CPU. Never reaches a client. */
#define DIO_DECLINED ((GrB_Info)(-9001))
/* A kernel found more work than its budget allows and did nothing. Never reaches a client. */
#define DIO_OVER_BUDGET ((GrB_Info)(-9002))
/* A CPU kernel stopped part way, since the GPU will finish first. Never reaches a client. */
#define DIO_OVERTAKEN ((GrB_Info)(-9003))

enum { DIO_ERROR_CAPACITY = 1024 };

/* Sets the calling thread's error text. Allocates nothing. */
void dio_error_set(const char *format, ...) __attribute__((format(printf, 1, 2), cold));
const char *dio_error_text(void);

/* Records the cause and yields `info`, as in `return DIO_FAIL(GrB_INVALID_VALUE, "...", ...)`. */
#define DIO_FAIL(info, ...) (dio_error_set(__VA_ARGS__), (info))

/* "GrB_DIMENSION_MISMATCH" and so on. */
const char *dio_info_name(GrB_Info info);

#endif
