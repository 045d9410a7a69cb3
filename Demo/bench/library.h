/* What timed code needs to know of its GraphBLAS library: SuiteSparse if it is compiled with
 * FOR_PEER, and otherwise Dioid. */
#ifndef DEMO_BENCH_LIBRARY_H
#define DEMO_BENCH_LIBRARY_H

#include <GraphBLAS.h>

/* Call after GrB_init. Gives SuiteSparse a working JIT; Dioid keeps its defaults. */
GrB_Info tune_library(void);
GrB_Info name_library(char *name, size_t capacity);
/* Opens the GPU. Null if none is usable. */
const char *name_gpu(void);

/* Null for GrB_SUCCESS. The text lasts until the next call. */
const char *explain(GrB_Info info);

/* Grows when the library compiles a kernel. */
int64_t count_compiles(void);
int64_t count_general_launches(void);

typedef struct {
    int64_t cpu_calls, gpu_calls, launches, waits, bus_bytes;
} activity;

/* Since the process began. SuiteSparse counts nothing. */
activity count_activity(void);

#endif
