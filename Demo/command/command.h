/* What the subcommands of `dioid` share. Any failure ends the program, with its cause. */
#ifndef DEMO_COMMAND_H
#define DEMO_COMMAND_H

#include "bench/generate.h"

#include <dioid.h>
#include <stdio.h>

/* ---- Arguments ---- */

typedef struct {
    const char *input, *output; /* the output is OUTPUT or --output, and may be null */
    bool json;
    DxB_FileOptions reading;
    DxB_FileFormat output_format;
    int64_t device; /* a DxB_Device, or -1 to leave it to the environment */

    bool undirected, weighted, pattern;
    int64_t source; /* as the file numbers it, or -1 for the first vertex */
    int64_t top, max_rounds, k, samples;
    double damping, tolerance;

    graph_kind kind;
    int64_t scale, edge_factor, seed;
} settings;

/* Sets of options that a subcommand may take. */
enum {
    READS = 1 << 0,
    WRITES = 1 << 1,
    SAVES_RESULTS = 1 << 2,
    FOLLOWS_EDGES = 1 << 3,
    HAS_SOURCE = 1 << 4,
    RANKS = 1 << 5,
    FOR_INFO = 1 << 6,
    FOR_PAGERANK = 1 << 7,
    FOR_TRUSS = 1 << 8,
    FOR_BETWEENNESS = 1 << 9,
    FOR_GENERATE = 1 << 10
};

typedef struct {
    const char *name, *operands, *summary;
    const char *details; /* the end of its help */
    int option_sets;
    void (*run)(const settings *asked);
    int (*take_over)(int argc, char **argv); /* in place of `run`, with its own arguments */
} subcommand;

settings parse_arguments(const subcommand *command, int argc, char **argv);

void run_info(const settings *asked);
void run_bfs(const settings *asked);
void run_pagerank(const settings *asked);
void run_shortest_paths(const settings *asked);
void run_components(const settings *asked);
void run_triangles(const settings *asked);
void run_truss(const settings *asked);
void run_betweenness(const settings *asked);
void run_convert(const settings *asked);
void run_generate(const settings *asked);
void run_devices(const settings *asked);
int run_program(int argc, char **argv);

/* ---- Failing ---- */

_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Fails with the library's own words, unless the call succeeded. */
void must(GrB_Info info);
/* Zeroed. */
void *allocate(size_t count, size_t size);

/* ---- Files ---- */

/* Reads the input, with a progress bar if that is slow and on a terminal. */
GrB_Matrix read_matrix(DxB_FileFacts *facts, const settings *asked);
void write_matrix(const char *path, GrB_Matrix A, DxB_FileFormat format);

/* Fails before the work is done, if its output could not be written afterwards. */
void check_writable(const char *path);

/* The one table of results, which takes the place of an old file once it is complete. It is gzipped
 * if the name ends in .gz. */
void open_table(const char *path);
void print_to_table(const char *format, ...) __attribute__((format(printf, 1, 2)));
void close_table(void);

/* ---- Matrices ---- */

static inline GrB_Type type_of(GrB_Matrix A)
{
    GrB_Type type = NULL;
    must(GxB_Matrix_type(&type, A));
    return type;
}

static inline bool is_complex(GrB_Matrix A)
{
    return type_of(A) == GxB_FC32 || type_of(A) == GxB_FC64;
}

static inline GrB_Index entry_count(GrB_Matrix A)
{
    GrB_Index count = 0;
    must(GrB_Matrix_nvals(&count, A));
    return count;
}

#endif
