/* What the algorithms and their callers in this project share, beyond the installed header. */
#ifndef DEMO_ALGORITHMS_H
#define DEMO_ALGORITHMS_H

#include "dioid_algorithms.h"

/* Stores the call's result in `info` and jumps to `cleanup` unless it succeeded. */
#define TRY(call)                \
    do {                         \
        info = (call);           \
        if (info != GrB_SUCCESS) \
            goto cleanup;        \
    } while (0)

/* Calls the thread's DxB_Progress, if it has one. */
void tell_progress(const char *unit, int64_t done, int64_t total);

#endif
