/* What `dioid bench` was asked for. */
#ifndef DEMO_BENCH_OPTIONS_H
#define DEMO_BENCH_OPTIONS_H

#include "bench/workload.h"

/* Exit statuses. */
enum { UNSOUND = 1, BAD_USAGE = 2 };

enum { MOST_GRAPHS = 32, MOST_REPEATS = 1000, MOST_WIDTH = 1024, MESH_EXTRA_SCALE = 2 };

typedef struct {
    int repeats;    /* warm runs, at most */
    double seconds; /* no warm run starts once they have taken this long */
} effort;

/* The conditions under which Dioid runs a whole program. */
typedef enum { FRESH, FIRST, WARM, FORCED, COLUMN_COUNT } column;

extern const char *const column_names[COLUMN_COUNT];
extern const program_facts programs[PROGRAM_COUNT];

typedef struct {
    graph_choice graphs[MOST_GRAPHS];
    int graph_count, scale, width;
    effort limit;
    const char *peer, *base, *csv, *json;
    bool directed_files, no_peers, help;

    bool has_jobs, chosen[JOB_COUNT], named[JOB_COUNT];

    bool whole_programs, has_program_options, columns[COLUMN_COUNT], unsorted;
    program_choice programs[PROGRAM_COUNT]; /* the latest list */
    double time_limit;
    const char *keep;
} options;

/* False after saying on stderr what is wrong. */
bool parse_options(options *o, int argc, char **argv);
void print_usage(void);
/* Says that on stderr, and returns false. */
bool refuse(const char *what, const char *text);

#endif
