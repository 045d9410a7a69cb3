/* What the files of the benchmark's harness share. */
#ifndef DEMO_BENCH_HARNESS_H
#define DEMO_BENCH_HARNESS_H

#include "bench/contest.h"
#include "bench/generate.h"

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

typedef enum { DIOID, SUITESPARSE, VENDOR, ENTRANT_COUNT } entrant;

enum { TEXT_SIZE = 256, MOST_REPEATS = 1000 };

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

/* `library` is a SuiteSparse:GraphBLAS to use, or null to look for one. Says on stderr which peers
 * are absent and why. False if the library that was named cannot be used. */
bool assemble_field(field *f, bool with_peers, const char *library);

/* ---- Timing (measure.c) ---- */

typedef struct {
    int repeats;    /* warm runs, at most */
    double seconds; /* no warm run starts once they have taken this long */
} effort;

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

/* ---- What to run (options.c, workload.c) ---- */

enum { MOST_GRAPHS = 32, GRID_EXTRA_SCALE = 2 };

typedef struct {
    const char *path; /* or null, for a generated graph */
    graph_recipe recipe;
} graph_choice;

typedef struct {
    graph_choice graphs[MOST_GRAPHS];
    int graph_count, scale;
    bool chosen[JOB_COUNT], named[JOB_COUNT], no_peers, help;
    effort limit;
    const char *peer, *csv, *json;
} options;

/* False after saying on stderr what is wrong. */
bool parse_options(options *o, int argc, char **argv);
void print_usage(void);
/* Says that on stderr, and returns false. */
bool refuse(const char *what, const char *text);

/* Has what the chosen jobs need. Returns null, or what went wrong. */
const char *make_workload(workload *work, graph_choice graph, const bool *chosen);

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
void write_csv(FILE *file, const field *f, const outcome *outcomes, int count);
void write_json(FILE *file, const field *f, const outcome *outcomes, int count);

#endif
