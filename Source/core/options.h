/* The settings that steer the whole library. */
#ifndef DIO_CORE_OPTIONS_H
#define DIO_CORE_OPTIONS_H

#include "core/error.h"
#include "dioid.h"

enum { DIO_BITMAP_SWITCH_COUNT = 8 };

typedef struct {
    int threads;
    double chunk; /* the least work that earns a thread */
} dio_parallelism;

/* Which GPU kernels run. By default general ones do until their special ones are compiled. */
typedef enum { DIO_AUTO_KERNELS, DIO_GENERAL_KERNELS, DIO_SPECIAL_KERNELS } dio_kernel_choice;

typedef struct {
    bool initialized;
    bool blocking;
    bool forked; /* this process is a child, in which neither OpenMP nor CUDA can be used */
    dio_parallelism parallelism;
    int cores;

    /* What a new matrix starts with. */
    bool by_column;
    float hyper_switch;
    float bitmap_switch[DIO_BITMAP_SWITCH_COUNT];

    DxB_Device device;
    dio_kernel_choice kernels;
    int64_t device_memory; /* 0 for no cap */
    bool repeatable;

    bool trace;
    int (*print)(const char *format, ...); /* null for the standard streams */
    int (*flush)(void);
} dio_option_set;

extern dio_option_set dio_options;

/* The context that this thread has engaged, or null to follow dio_options. */
extern _Thread_local const dio_parallelism *dio_engaged_parallelism;

/* Sets every option to its default, or to what the environment says. */
GrB_Info dio_options_reset(void);

/* How many of Dioid's own threads are at work beside the program, starting CUDA or compiling. Teams
 * leave a core to each. OpenMP's threads spin, so one that had to share its core would hold up the
 * rest for a time slice in every region: 8 ms, where the region may take 0.1. */
extern _Atomic int dio_busy_background_threads;

/* The count that this thread's call divides its work by. The executor sets it once for a call,
 * since a kernel sizes its workspaces by the number of threads. */
extern _Thread_local int dio_cores_set_aside;

/* How many threads `work` simple steps repay: at least one. */
int dio_threads_for(double work);
/* All the threads that a parallel region may have just now. */
int dio_whole_team(void);
/* Whether one thread would do that work in about a time slice of the scheduler. */
bool dio_is_brief(double work);
/* The size of a parallel region for that work: one thread or all. libgomp ends the threads that a
 * smaller team leaves out, and the next larger one must create them again. */
int dio_team_for(double work);

#endif
