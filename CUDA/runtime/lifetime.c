/* The life of the one device object. A thread opens it beside the program, warms it up, and then
 * looks after its memory, until the GPU is closed or the program exits. */
#include "core/options.h"
#include "kernels.h"
#include "runtime/code.h"
#include "runtime/driver.h"
#include "runtime/idle.h"
#include "runtime/thread.h"

#include <time.h>
#include <unistd.h>

static dio_gpu the_gpu = {
    .device.lock = PTHREAD_MUTEX_INITIALIZER,
    .staging.lock = PTHREAD_MUTEX_INITIALIZER,
    .compilers = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER},
    .keeper = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER}};

static const char in_child[] = "CUDA cannot be used in the child of a fork";

/* With the keeper's lock held: waits for `flag` to have that value, or for the time to pass. */
static void wait_for(dio_keeper *keeper, const _Atomic bool *flag, bool value, long milliseconds)
{
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    const long nanoseconds = deadline.tv_nsec + milliseconds % 1000 * 1000000;
    deadline.tv_sec += milliseconds / 1000 + nanoseconds / 1000000000;
    deadline.tv_nsec = nanoseconds % 1000000000;
    while (*flag != value &&
           pthread_cond_clockwait(&keeper->changed, &keeper->lock, CLOCK_MONOTONIC, &deadline) == 0)
        continue;
}

/* ---- The thread ---- */

static void stop_at_exit(void);

void dio_gpu_guard_exit(void)
{
    dio_before_exit(stop_at_exit);
}

static void take_core(dio_keeper *keeper, bool takes)
{
    dio_busy_background_threads += takes - atomic_exchange(&keeper->takes_core, takes);
}

GrB_Info dio_gpu_keep_starting(dio_gpu *gpu)
{
    take_core(&gpu->keeper, gpu->keeper.busy);
    dio_gpu_guard_exit();
    return gpu->keeper.stopping ? DIO_FAIL(GrB_NOT_IMPLEMENTED, "its start was called off")
                                : GrB_SUCCESS;
}

static dio_gpu_phase open_device(dio_gpu *gpu)
{
    gpu->backend = dio_gpu_backend;
    if (dio_runtime_open(gpu) != GrB_SUCCESS)
        return gpu->keeper.stopping ? DIO_GPU_CLOSED : DIO_GPU_UNUSABLE;
    dio_device = &gpu->device;
    return DIO_GPU_READY;
}

/* What the first calls would otherwise wait for. They may already be running. */
static void warm_up(dio_gpu *gpu)
{
    if (dio_driver->runs_prebuilt_code)
        (void)dio_modules_preload(gpu); /* A call that needs what failed will say so. */
}

/* With the keeper's lock held. */
static void set_busy(dio_keeper *keeper, bool busy)
{
    keeper->busy = busy;
    if (!busy)
        take_core(keeper, false);
    pthread_cond_broadcast(&keeper->changed);
}

static void *keep(void *argument)
{
    dio_gpu *gpu = argument;
    dio_keeper *keeper = &gpu->keeper;
    const dio_gpu_phase outcome = open_device(gpu);

    pthread_mutex_lock(&keeper->lock);
    dio_gpu_current_phase = outcome;
    set_busy(keeper, outcome == DIO_GPU_READY);
    dio_idle_watch watch = {0};
    for (bool warm = false; keeper->busy; warm = true) {
        pthread_mutex_unlock(&keeper->lock);
        if (warm)
            dio_idle_tick(gpu, &watch);
        else
            warm_up(gpu);
        pthread_mutex_lock(&keeper->lock);
        set_busy(keeper, false);
        wait_for(keeper, &keeper->stopping, true, DIO_IDLE_TICK_MILLISECONDS);
        keeper->busy = !keeper->stopping;
    }
    pthread_mutex_unlock(&keeper->lock);
    return NULL;
}

/* Waits for the step that the thread is in, since CUDA cannot be interrupted. */
static void stop_thread(dio_keeper *keeper)
{
    pthread_mutex_lock(&keeper->lock);
    while (keeper->stopping) /* another thread is at it */
        pthread_cond_wait(&keeper->changed, &keeper->lock);
    if (keeper->has_thread) {
        keeper->stopping = true;
        pthread_cond_broadcast(&keeper->changed);
        pthread_mutex_unlock(&keeper->lock);
        pthread_join(keeper->thread, NULL);
        pthread_mutex_lock(&keeper->lock);
        keeper->has_thread = false;
        keeper->stopping = false;
        pthread_cond_broadcast(&keeper->changed);
    }
    pthread_mutex_unlock(&keeper->lock);
}

/* The program's own exit handlers may still call the library, so an open GPU stays open. */
static void stop_at_exit(void)
{
    the_gpu.keeper.exiting = true;
    stop_thread(&the_gpu.keeper);
    dio_compilers_stop(&the_gpu);
}

/* ---- Forks. Launches by posix_spawn, vfork, system and popen run none of this. ---- */

/* A child cannot use CUDA, so all that it may read has to be on the host by then. */
static void before_fork(void)
{
    /* The thread may hold locks of CUDA's or the loader's, which the child would inherit. The wait
     * has a limit since, before glibc 2.36, CUDA cannot finish starting while a fork is begun. */
    enum { PATIENCE_MILLISECONDS = 2000 };
    dio_gpu *gpu = &the_gpu;
    pthread_mutex_lock(&gpu->keeper.lock);
    wait_for(&gpu->keeper, &gpu->keeper.busy, false, PATIENCE_MILLISECONDS);
    dio_device_lock();
    dio_compilers_stop(gpu); /* likewise for the locks of NVRTC */
    if (dio_gpu_state() == DIO_GPU_READY) {
        dio_gpu_discard_workspaces(gpu, 0);
        dio_buffers_copy_to_host();
    }
}

static void after_fork_in_parent(void)
{
    dio_device_unlock();
    pthread_mutex_unlock(&the_gpu.keeper.lock);
}

static void after_fork_in_child(void)
{
    dio_keeper *keeper = &the_gpu.keeper;
    dio_runtime_abandon(&the_gpu);
    dio_gpu_current_phase = DIO_GPU_UNUSABLE;
    keeper->has_thread = false;
    keeper->stopping = false;
    keeper->busy = false;
    keeper->takes_core = false;
    dio_busy_background_threads = 0;
    keeper->changed = (pthread_cond_t)PTHREAD_COND_INITIALIZER; /* its waiters are gone */
    the_gpu.compilers =
        (dio_compilers){.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    after_fork_in_parent();
}

static void watch_for_forks(void)
{
    pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}

/* ---- Starting and closing ---- */

/* With no thread to be had, or none allowed any more, a caller that waits does the work itself. */
static void start(dio_gpu *gpu, bool waits)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    dio_keeper *keeper = &gpu->keeper;
    if (dio_options.forked) {
        dio_gpu_current_phase = DIO_GPU_UNUSABLE;
        return;
    }
    pthread_once(&once, watch_for_forks);
    dio_before_exit(stop_at_exit);
    const int number = dio_driver->current_device();

    pthread_mutex_lock(&keeper->lock);
    while (waits && keeper->stopping)
        pthread_cond_wait(&keeper->changed, &keeper->lock);
    if (dio_gpu_state() == DIO_GPU_CLOSED && !keeper->has_thread) {
        gpu->device.number = number;
        keeper->busy = keeper->has_thread =
            !keeper->exiting && dio_thread_create(&keeper->thread, "dioid-gpu", keep, gpu);
        /* With no driver the thread ends at once, and the call that started it keeps its cores. */
        if (keeper->has_thread && access("/dev/nvidiactl", F_OK) == 0)
            take_core(keeper, true);
        if (keeper->has_thread)
            dio_gpu_current_phase = DIO_GPU_STARTING;
        else if (waits)
            dio_gpu_current_phase = open_device(gpu);
    }
    while (waits && dio_gpu_state() == DIO_GPU_STARTING)
        pthread_cond_wait(&keeper->changed, &keeper->lock);
    pthread_mutex_unlock(&keeper->lock);
}

void dio_gpu_start(void)
{
    if (dio_gpu_state() == DIO_GPU_CLOSED)
        start(&the_gpu, false);
}

const dio_backend *dio_gpu_ready(void)
{
    return dio_gpu_state() == DIO_GPU_READY ? &the_gpu.backend : NULL;
}

GrB_Info dio_gpu_await(const dio_backend **backend, const char **description)
{
    while (dio_gpu_state() == DIO_GPU_CLOSED || dio_gpu_state() == DIO_GPU_STARTING)
        start(&the_gpu, true);
    const char *text = dio_options.forked ? in_child : the_gpu.chip.description;
    if (backend)
        *backend = dio_gpu_ready();
    if (description)
        *description = text;
    return dio_gpu_ready() ? GrB_SUCCESS : DIO_FAIL(GrB_NOT_IMPLEMENTED, "no usable GPU: %s", text);
}

void dio_gpu_close(void)
{
    dio_gpu *gpu = &the_gpu;
    if (dio_options.forked)
        return;
    stop_thread(&gpu->keeper);
    if (dio_gpu_state() == DIO_GPU_READY) {
        dio_device_lock();
        gpu->backend.close(&gpu->backend);
        /* Objects may outlive the library's use. */
        const bool empty = dio_buffers_evacuate() == GrB_SUCCESS;
        dio_device_unlock();
        if (!empty)
            return;
        dio_device = NULL;
        dio_runtime_close(gpu);
    }
    dio_gpu_current_phase = DIO_GPU_CLOSED;
}
