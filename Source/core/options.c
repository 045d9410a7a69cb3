/* The settings' defaults, and what the environment says of them. */
#include "core/options.h"

#include "core/arithmetic.h"
#include "core/team.h"

#include <math.h>
#include <omp.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

dio_option_set dio_options;
_Thread_local const dio_parallelism *dio_engaged_parallelism;
_Atomic int dio_busy_background_threads;
_Thread_local int dio_cores_set_aside;

/* An empty variable counts as unset. */
static const char *variable(const char *name)
{
    const char *text = getenv(name);
    return text && *text ? text : NULL;
}

/* The first of the three names is the default. */
static GrB_Info read_choice(int *choice, const char *name, const char *const names[3])
{
    const char *text = variable(name);
    for (*choice = 0; *choice < 3; ++*choice) {
        if (!text || strcasecmp(text, names[*choice]) == 0)
            return GrB_SUCCESS;
    }
    return DIO_FAIL(GrB_INVALID_VALUE, "%s is \"%s\"; it takes %s, %s or %s", name, text, names[0],
                    names[1], names[2]);
}

static GrB_Info read_switch(bool *on, const char *name)
{
    const char *text = variable(name);
    if (text && strcmp(text, "0") != 0 && strcmp(text, "1") != 0)
        return DIO_FAIL(GrB_INVALID_VALUE, "%s is \"%s\"; it takes 0 or 1", name, text);
    *on = text && *text == '1';
    return GrB_SUCCESS;
}

static GrB_Info read_bytes(int64_t *bytes, const char *name)
{
    static const char units[] = "KMGT";
    const char *text = variable(name);
    if (!text)
        return GrB_SUCCESS;
    char *end;
    const int64_t number = strtoll(text, &end, 10);
    const char *unit = *end ? strchr(units, *end) : NULL;
    if (end == text || number < 0 || end[unit != NULL])
        return DIO_FAIL(GrB_INVALID_VALUE,
                        "%s is \"%s\"; it takes a whole number of bytes, then K, M, G or T if any",
                        name, text);
    *bytes = dio_saturated_product(number, unit ? (int64_t)1 << 10 * (unit - units + 1) : 1);
    return GrB_SUCCESS;
}

static void note_fork(void)
{
    dio_options.forked = true;
}

static void watch_for_fork(void)
{
    pthread_atfork(NULL, NULL, note_fork);
}

GrB_Info dio_options_reset(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_for_fork);
    dio_team_start();
    dio_options = (dio_option_set){
        .forked = dio_options.forked,
        .parallelism = {.threads = omp_get_max_threads(), .chunk = 65536},
        .cores = omp_get_num_procs(),
        .hyper_switch = 0.0625f,
        .bitmap_switch = {0.04f, 0.05f, 0.06f, 0.08f, 0.10f, 0.20f, 0.30f, 0.40f},
    };
    int device, kernels;
    DIO_CHECK(read_choice(&device, "DIOID_DEVICE", (const char *[]){"auto", "cpu", "gpu"}));
    DIO_CHECK(
        read_choice(&kernels, "DIOID_KERNELS", (const char *[]){"auto", "general", "special"}));
    dio_options.device = (DxB_Device)device;
    dio_options.kernels = (dio_kernel_choice)kernels;
    DIO_CHECK(read_bytes(&dio_options.device_memory, "DIOID_DEVICE_MEMORY"));
    DIO_CHECK(read_switch(&dio_options.repeatable, "DIOID_REPEATABLE"));
    return read_switch(&dio_options.trace, "DIOID_TRACE");
}

static const dio_parallelism *limits(void)
{
    return dio_engaged_parallelism ? dio_engaged_parallelism : &dio_options.parallelism;
}

/* With more threads than cores, OpenMP's do not spin. */
static int threads_beside(int background_threads)
{
    const int threads = dio_options.forked ? 1 : limits()->threads;
    if (threads > dio_options.cores || dio_options.repeatable)
        return threads;
    return (int)dio_max(dio_min(threads, dio_options.cores - background_threads), 1);
}

int dio_threads_for(double work)
{
    const double chunk = limits()->chunk;
    if (work < 2 * chunk)
        return 1;
    const int threads = threads_beside(dio_cores_set_aside);
    return work >= chunk * threads ? threads : (int)(work / chunk);
}

int dio_whole_team(void)
{
    return threads_beside(dio_busy_background_threads);
}

bool dio_is_brief(double work)
{
    enum { CHUNKS = 128 };
    return work < CHUNKS * limits()->chunk;
}

int dio_team_for(double work)
{
    const bool alone = dio_threads_for(work) == 1 || dio_team_may_hang() ||
                       (dio_is_brief(work) && dio_team_rests());
    return alone ? 1 : dio_whole_team();
}
