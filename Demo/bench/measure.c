/* Timing one job on one library, and the memory that bounds it. */
#include "bench/harness.h"

#include <dioid.h>
#include <malloc.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

static int64_t counter(DxB_Counter which)
{
    int64_t value = 0;
    DxB_Counter_get(&value, which);
    return value;
}

/* Called before a run with -1 and after it with +1, this leaves the counters' growth. */
static void add_counters(measurement *m, int sign)
{
    m->cpu_calls += sign * counter(DxB_CPU_CALLS);
    m->gpu_calls += sign * counter(DxB_GPU_CALLS);
    m->bus_bytes += sign * (counter(DxB_BYTES_UPLOADED) + counter(DxB_BYTES_DOWNLOADED));
    m->launches += sign * counter(DxB_KERNEL_LAUNCHES);
    m->waits += sign * counter(DxB_DEVICE_WAITS);
    /* Reading the peak restarts it. */
    const int64_t peak = counter(DxB_DEVICE_BYTES_PEAK);
    m->device_bytes += sign < 0 ? -counter(DxB_DEVICE_BYTES) : peak;
}

/* The most memory resident since the last call, by Linux's own count. */
static int64_t take_resident_peak(void)
{
    int64_t bytes = 0;
    char line[TEXT_SIZE];
    FILE *file = fopen("/proc/self/status", "r");
    while (file && fgets(line, sizeof line, file))
        if (strncmp(line, "VmHWM:", 6) == 0)
            bytes = 1024 * strtoll(line + 6, NULL, 10);
    if (file)
        fclose(file);
    file = fopen("/proc/self/clear_refs", "w");
    if (file) {
        fputs("5", file);
        fclose(file);
    }
    return bytes;
}

static int compare_times(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static double median(double *times, int count)
{
    qsort(times, count, sizeof *times, compare_times);
    return (times[(count - 1) / 2] + times[count / 2]) / 2;
}

static const char *run_once(measurement *m, double *seconds, const contestant *library, job_id job,
                            const workload *work)
{
    *m = (measurement){0};
    add_counters(m, -1);
    const double start = omp_get_wtime();
    const char *failure = library->run(job, work);
    *seconds = omp_get_wtime() - start;
    add_counters(m, 1);
    return failure;
}

/* Special kernels are compiled in the background, once general ones have run for a while. */
static double longest_warm_up(void)
{
    const char *kernels = getenv("DIOID_KERNELS");
    return kernels && strcmp(kernels, "general") == 0 ? 0 : 1.5;
}

static int64_t reading_of(int64_t (*count)(void))
{
    return count ? count() : 0;
}

measurement measure(const contestant *library, job_id job, const workload *work, effort limit)
{
    measurement m = {0};
    double cold = 0, times[MOST_REPEATS], spent = 0;
    int runs = 0;

    const char *failure = library->prepare(job, work);
    malloc_trim(0); /* or the run would hide its memory in what earlier ones freed */
    take_resident_peak();
    const int64_t resident = take_resident_peak();
    if (!failure)
        failure = run_once(&m, &cold, library, job, work);
    const int64_t host_bytes = take_resident_peak() - resident;

    const double patient_until = omp_get_wtime() + longest_warm_up();
    while (!failure && runs < limit.repeats && spent < limit.seconds) {
        const double start = omp_get_wtime();
        const int64_t compiles = reading_of(library->compiles);
        const int64_t general = reading_of(library->general_launches);
        failure = library->prepare(job, work);
        if (!failure)
            failure = run_once(&m, &times[runs], library, job, work);
        if (reading_of(library->general_launches) != general && start < patient_until)
            continue;
        /* Caches are built only once reuse has repaid them, and bring kernels of their own. */
        if (reading_of(library->compiles) == compiles) {
            spent += omp_get_wtime() - start;
            runs++;
        }
    }
    if (!failure)
        failure = library->summarize(&m.result);
    if (failure) {
        snprintf(m.failure, sizeof m.failure, "%s", failure);
        return m;
    }
    m.runs = runs;
    m.cold = cold;
    m.warm = median(times, runs);
    m.host_bytes = host_bytes > 0 ? host_bytes : 0;
    return m;
}

double host_copy_speed(void)
{
    enum { BLOCK = 1 << 20, BLOCKS = 256, ROUNDS = 4 };
    char *source = malloc((size_t)2 * BLOCK * BLOCKS);
    if (!source)
        return 0;
    char *target = source + (size_t)BLOCK * BLOCKS;
    double times[ROUNDS];
    for (int round = -1; round < ROUNDS; round++) {
        const double start = omp_get_wtime();
#pragma omp parallel for
        for (size_t block = 0; block < BLOCKS; block++) {
            if (round < 0)
                memset(source + block * BLOCK, 1, BLOCK);
            memcpy(target + block * BLOCK, source + block * BLOCK, BLOCK);
        }
        if (round >= 0)
            times[round] = omp_get_wtime() - start;
    }
    free(source);
    return 2.0 * BLOCK * BLOCKS / median(times, ROUNDS);
}
