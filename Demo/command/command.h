/* What the subcommands of `dioid` share. Any failure ends the program, with its cause. */
#ifndef DEMO_COMMAND_H
#define DEMO_COMMAND_H

#include <dioid.h>
#include <stdio.h>

/* ---- Arguments ---- */

/* An option sets the one variable that it points at. That holds its default. */
typedef struct {
    const char *name, *argument, *help;
    char letter; /* of its short form, or 0 */
    bool *flag;
    const char **text;
    int64_t
        *whole; /* from `least` to `most`, or the place of one of `words`, which end with null */
    int64_t least, most;
    const char *const *words;
    double *real; /* from 0 to just under `below` */
    double below;
} option;

/* Groups of options that several subcommands take. */
enum {
    READS = 1 << 0,         /* FILE, --format, --columns and their like */
    WRITES = 1 << 1,        /* OUTPUT, --to */
    SAVES_RESULTS = 1 << 2, /* --output */
    FOLLOWS_EDGES = 1 << 3, /* --undirected */
    HAS_SOURCE = 1 << 4,    /* --source */
    RANKS = 1 << 5,         /* --top */
    DRAWS = 1 << 6          /* --seed */
};

/* What those groups, and the operands, have set. */
typedef struct {
    const char *input, *output; /* the first operand; and OUTPUT or --output, or null */
    bool json, undirected;
    DxB_FileOptions reading;
    DxB_FileFormat output_format;
    int64_t device;     /* a DxB_Device, or -1 to leave it to the environment */
    const char *source; /* a label, or null for the first vertex */
    int64_t top, seed;
} settings;

/* Each is defined in a file of its own, and has a row in main.c. */
typedef struct {
    const char *name, *operands, *summary;
    const char *details; /* the end of its help, with an example */
    int groups;
    const option *options; /* its own, up to one without a name; or null */
    void (*run)(const settings *asked);
    int (*take_over)(int argc, char **argv); /* in place of `run`, with its own arguments */
} subcommand;

settings parse_arguments(const subcommand *command, int argc, char **argv);

int run_program(int argc, char **argv);

/* ---- Failing ---- */

/* The exit status for bad arguments. */
enum { BAD_ARGUMENTS = 2 };

/* Where the cause goes, if not to the standard error stream. */
extern FILE *failure_stream;

_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Fails with the library's own words, unless the call succeeded. */
void must(GrB_Info info);
/* Zeroed. */
void *allocate(size_t count, size_t size);

/* ---- Progress ---- */

/* Draws a bar, as in "reading ███░░░ 120 MB", on a terminal and once the work has been slow. The
 * total is 0 if it is unknown. The bar goes at the end of the phase. */
void show_progress(const char *verb, double done, double total, const char *unit);
void end_progress(void);

/* ---- Files ---- */

/* Reads a file of any format, compression and encoding. */
DxB_Graph read_file(const char *path, DxB_FileOptions options);
/* A paragraph of the help, which says what that takes. */
extern const char readable_files[];
/* Reports how that took the file. `weights` says what becomes of any that it has. */
void report_reading(const DxB_Graph *file, const settings *asked, const char *direction,
                    const char *weights);

static inline bool is_edge_list(DxB_FileFormat format)
{
    return format == DxB_FILE_EDGE_LIST || format == DxB_FILE_CSV || format == DxB_FILE_TSV;
}

/* As a matrix, an edge list of numbers has a row for each number up to its largest. */
static inline bool counts_rows_by_ids(const DxB_Graph *file)
{
    return file->numbers && is_edge_list(file->facts.format);
}

/* Fails before the work is done, if its output could not be written afterwards. */
void check_writable(const char *path);

/* The one table of results, which takes the place of an old file once it is complete. It is gzipped
 * if the name ends in .gz. */
void open_table(const char *path);
void print_to_table(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Quoted if need be, and never as a formula. */
void print_label_to_table(const char *label);
void close_table(void);

/* ---- Matrices and vectors ---- */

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

static inline GrB_Index count_of(GrB_Vector v)
{
    GrB_Index count = 0;
    must(GrB_Vector_nvals(&count, v));
    return count;
}

static inline double total_of(GrB_Vector v, GrB_Monoid monoid)
{
    double total = 0;
    must(GrB_reduce(&total, NULL, monoid, v, NULL));
    return total;
}

#endif
