/* The GPUs of a job. The driver and NCCL are loaded only if they are there. */
#ifndef DIO_SPREAD_GPUS_H
#define DIO_SPREAD_GPUS_H

#include "spread/job.h"

#include <dlfcn.h>

#define DIO_FIND(library, name) ((__typeof__(name) *)dlsym(library, #name))

/* Null if there is none. It is never closed. */
static inline void *dio_open_driver(void)
{
    return dlopen("libcuda.so.1", RTLD_NOW);
}

/* Gives this rank the GPU of its place on the machine, and tells whether it may have one. */
bool dio_choose_gpu(int place);

extern const dio_carrier dio_nccl;

#endif
