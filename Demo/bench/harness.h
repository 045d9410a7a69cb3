/* What the files that time jobs, in this process, share. */
#ifndef DEMO_BENCH_HARNESS_H
#define DEMO_BENCH_HARNESS_H

#include "bench/contest.h"
#include "bench/options.h"

#include <stdio.h>

typedef struct {
    const char *name;
    double tolerance;
    bool usual;
    int bytes_per_input, bytes_per_result, bytes_per_vertex;
    const char *description;
} job_facts;

extern const job_facts jobs[JOB_COUNT];

/* ---- Who takes part (entrants.c) ---- */

typedef enum { DIOID, SUITESPARSE, VENDOR, BASE, ENTRANT_COUNT } entrant;

typedef struct {
    const contestant *entrants[ENTRANT_COUNT]; /* null for those absent */
    char names[ENTRANT_COUNT][TEXT_SIZE];
    char cpu[TEXT_SIZE];
    const char *gpu;     /* null if none is used */
    const char *routing; /* auto, cpu or gpu */
    int threads;
    double gpu_start;                          /* seconds; nearly none if GrB_init has opened it */
    double host_copy_speed, device_copy_speed; /* bytes read and written a second; 0 if unknown */
} field;

/* Says on stderr which peers are absent and why. False if one that was named cannot be used. */
bool assemble_field(field *f, const options *o);

/* ---- Timing (measure.c) ---- */

typedef struct {
    int runs; /* warm ones; 0 if the job was not run or failed */
    char failure[TEXT_SIZE];
    double cold, warm;  /* seconds: the first run, and the median of the others */
    int64_t host_bytes; /* how far resident memory rose in the first run */
    answer result;

    /* Dioid's counters over the last run. */
    int64_t cpu_calls, gpu_calls, bus_bytes, launches, waits;
    int64_t device_bytes; /* the peak, above what was in use before */
} measurement;

measurement measure(const contestant *library, job_id job, const workload *work, effort limit);
double host_copy_speed(void);

/* ---- Telling (report.c) ---- */

typedef struct {
    char graph[TEXT_SIZE];
    int64_t vertex_count;
    job_id job;
    measurement by[ENTRANT_COUNT];
} outcome;

/* Dioid ran the job, and no peer's answer differs. */
bool is_sound(const outcome *o);

void print_heading(FILE *file, const field *f);
/* `previous` is the row above, or null. */
void print_row(FILE *file, const field *f, const outcome *o, const outcome *previous);
void print_summary(FILE *file, const field *f, const outcome *outcomes, int count);
bool save_outcomes(const options *o, const field *f, const outcome *outcomes, int count);

#endif
