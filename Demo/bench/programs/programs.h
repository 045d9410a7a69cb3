/* `dioid bench --programs`: whole algorithms, each figure from a new process of the client. */
#ifndef DEMO_BENCH_PROGRAMS_H
#define DEMO_BENCH_PROGRAMS_H

#include "bench/library.h"
#include "bench/machine.h"
#include "bench/options.h"

#include <stdio.h>

/* Returns an exit status. */
int time_programs(const options *o, FILE *table);

/* ---- One process (child.c) ---- */

/* Strings are borrowed. Variables are NAME=VALUE, and add to this process's own. */
typedef struct {
    char *arguments[6], *variables[6]; /* each ends with null */
    double time_limit;
    bool announce; /* print the command on stderr */
} launch;

typedef struct {
    double ms;
    activity counts;
    int compiled;
} run_report;

typedef struct {
    char library[TEXT_SIZE], gpu[TEXT_SIZE], lagraph[TEXT_SIZE], failure[TEXT_SIZE];
    bool timed_out;
    int runs, answer_count;
    double build_ms;
    run_report first, best;
    program_answer answers[2]; /* of the first run and the last */
} child_report;

void run_child(child_report *report, const launch *command);

/* ---- Telling (table.c) ---- */

/* The processes of a row, in the order in which they run. The forced one fills the kernel cache for
 * the repeated one, which gives the columns first and warm. */
typedef enum {
    ON_PEER,
    ON_FRESH,
    ON_FORCED,
    ON_REPEATED,
    ON_BASE,
    ON_IGRAPH,
    PROCESS_COUNT
} process;

typedef struct {
    char graph[TEXT_SIZE];
    int64_t vertex_count, tuple_count;
    bool directed;
    program_id program;
    child_report by[PROCESS_COUNT];
} program_row;

typedef struct {
    const options *options;
    bool starts[PROCESS_COUNT];
    child_report dioid, peer, igraph; /* what each says of itself */
    char cpu[TEXT_SIZE];
    program_row *rows;
    int row_count;
} program_table;

/* No process of Dioid failed, and all answers agree. */
bool is_sound_row(const program_row *row);

void print_program_heading(FILE *file, const program_table *t);
void print_program_row(FILE *file, const program_table *t, const program_row *row);
void print_program_summary(FILE *file, const program_table *t);
bool save_program_table(const program_table *t);

#endif
