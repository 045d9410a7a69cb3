/* Making code, and the threads that do it while calls go on. */
#include "runtime/code.h"

#include "core/options.h"
#include "core/trace.h"
#include "runtime/cache.h"
#include "runtime/thread.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

static GrB_Info out_of_memory(void)
{
    return DIO_FAIL(GrB_OUT_OF_MEMORY, "no host memory to compile a GPU kernel");
}

static GrB_Info find_or_compile(dio_image *image, dio_gpu *gpu, const dio_code *code,
                                const _Atomic bool *called_off)
{
    char compiler[DIO_COMPILER_NAME_CAPACITY];
    dio_text key = {0};
    DIO_CHECK(dio_driver->open_compiler(compiler, gpu->chip.architecture));
    dio_gpu_guard_exit();
    const int length = asprintf(&key.characters, "// %s\n%s", compiler, code->source);
    if (length < 0)
        return out_of_memory();
    key.length = (size_t)length;

    GrB_Info info = GrB_SUCCESS;
    if (!dio_cache_find(image, &key)) {
        const double start = dio_now();
        DIO_TRY(dio_driver->compile(image, code->source, called_off));
        dio_count(DxB_KERNEL_COMPILES, 1);
        dio_cache_store(image, &key);
        if (!called_off)
            DIO_TRACE("compiled %s in %.0f ms", code->file, 1e3 * (dio_now() - start));
    }
cleanup:
    free(key.characters);
    return info;
}

/* Returns the state that the code is then in. */
static dio_code_state produce(dio_gpu *gpu, dio_code *code, const _Atomic bool *called_off)
{
    dio_image image = {0};
    GrB_Info info = code->fatbin ? GrB_SUCCESS : find_or_compile(&image, gpu, code, called_off);
    if (info == GrB_SUCCESS)
        info = dio_driver->load(gpu, &code->module,
                                code->fatbin ? &(dio_image){(char *)code->fatbin, 0} : &image);
    free(image.bytes);
    if (info == GrB_OUT_OF_MEMORY || (info != GrB_SUCCESS && called_off && *called_off))
        return DIO_CODE_IDLE;

    free(code->source);
    code->source = NULL;
    if (info == GrB_SUCCESS)
        return DIO_CODE_READY;
    code->refusal = strdup(dio_error_text());
    return DIO_CODE_REFUSED;
}

/* ---- With the compilers' lock held ---- */

static void leave_queue(dio_compilers *compilers, dio_code *code, dio_code_state state)
{
    dio_code **link = &compilers->queue;
    while (*link && *link != code)
        link = &(*link)->next;
    if (*link)
        *link = code->next;
    code->next = NULL;
    code->state = state;
}

static void take_in_hand(dio_gpu *gpu, dio_code *code, const _Atomic bool *called_off)
{
    dio_compilers *compilers = &gpu->compilers;
    leave_queue(compilers, code, DIO_CODE_IN_HAND);
    compilers->busy_count++;
    pthread_mutex_unlock(&compilers->lock);
    const dio_code_state state = produce(gpu, code, called_off);
    pthread_mutex_lock(&compilers->lock);
    compilers->busy_count--;
    code->state = state;
    pthread_cond_broadcast(&compilers->changed);
}

static void *serve(void *argument)
{
    dio_gpu *gpu = argument;
    dio_compilers *compilers = &gpu->compilers;
    /* The program's own parallel regions leave no core free. On Linux this is for one thread. */
    enum { NICENESS = 10 };
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
    sched_yield(); /* It may have been started on its caller's core. */
    pthread_mutex_lock(&compilers->lock);
    while (!compilers->stopping) {
        if (!compilers->queue) {
            pthread_cond_wait(&compilers->changed, &compilers->lock);
            continue;
        }
        dio_busy_background_threads++;
        take_in_hand(gpu, compilers->queue, &compilers->stopping);
        dio_busy_background_threads--;
    }
    pthread_mutex_unlock(&compilers->lock);
    return NULL;
}

/* The program keeps most of the cores. */
static int most_threads(void)
{
    enum { CORES_PER_THREAD = 4 };
    const int cores = (int)dio_max(dio_options.cores, 1);
    return (int)dio_min(dio_divide_up(cores, CORES_PER_THREAD), DIO_MOST_COMPILERS);
}

/* ---- Callers ---- */

GrB_Info dio_code_make(dio_gpu *gpu, dio_code *code)
{
    dio_compilers *compilers = &gpu->compilers;
    GrB_Info info = GrB_SUCCESS;
    pthread_mutex_lock(&compilers->lock);
    while (code->state == DIO_CODE_IN_HAND)
        pthread_cond_wait(&compilers->changed, &compilers->lock);
    if (code->state < DIO_CODE_IN_HAND) {
        take_in_hand(gpu, code, NULL);
        info = code->state == DIO_CODE_IDLE ? GrB_OUT_OF_MEMORY : GrB_SUCCESS;
    }
    pthread_mutex_unlock(&compilers->lock);
    return info;
}

void dio_code_request(dio_gpu *gpu, dio_code *code)
{
    dio_compilers *compilers = &gpu->compilers;
    pthread_mutex_lock(&compilers->lock);
    if (code->state == DIO_CODE_IDLE && !compilers->stopping && !gpu->keeper.exiting) {
        const bool all_busy = compilers->queue || compilers->busy_count >= compilers->thread_count;
        if (all_busy && compilers->thread_count < most_threads())
            compilers->thread_count += dio_thread_create(
                &compilers->threads[compilers->thread_count], "dioid-compile", serve, gpu);
        dio_code **link = &compilers->queue;
        while (*link)
            link = &(*link)->next;
        if (compilers->thread_count > 0) {
            *link = code;
            code->state = DIO_CODE_QUEUED;
            pthread_cond_broadcast(&compilers->changed);
        }
    }
    pthread_mutex_unlock(&compilers->lock);
}

void dio_code_release(dio_gpu *gpu, dio_code *code)
{
    if (code->state == DIO_CODE_READY)
        dio_driver->unload(gpu, code->module);
    free(code->source);
    free(code->refusal);
}

void dio_compilers_stop(dio_gpu *gpu)
{
    dio_compilers *compilers = &gpu->compilers;
    pthread_mutex_lock(&compilers->lock);
    while (compilers->stopping) /* another thread is at it */
        pthread_cond_wait(&compilers->changed, &compilers->lock);
    compilers->stopping = true;
    while (compilers->queue)
        leave_queue(compilers, compilers->queue, DIO_CODE_IDLE);
    pthread_cond_broadcast(&compilers->changed);
    pthread_mutex_unlock(&compilers->lock);

    for (int k = 0; k < compilers->thread_count; k++)
        pthread_join(compilers->threads[k], NULL);

    pthread_mutex_lock(&compilers->lock);
    compilers->thread_count = 0;
    compilers->stopping = false;
    pthread_cond_broadcast(&compilers->changed);
    pthread_mutex_unlock(&compilers->lock);
}

void dio_compilers_finish(dio_gpu *gpu)
{
    dio_compilers *compilers = &gpu->compilers;
    pthread_mutex_lock(&compilers->lock);
    while (compilers->queue || compilers->busy_count > 0)
        pthread_cond_wait(&compilers->changed, &compilers->lock);
    pthread_mutex_unlock(&compilers->lock);
}
