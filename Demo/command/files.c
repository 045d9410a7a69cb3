/* The command's files: matrices with a progress bar, and tables of results. */
#include "report.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BAR_WIDTH = 40 };

typedef struct {
    const char *verb, *unit; /* the unit of a million */
    double due;              /* when to draw next */
    bool drawn;
} progress_bar;

static void draw_progress(void *context, int64_t done, int64_t total)
{
    progress_bar *bar = context;
    if (seconds_now() < bar->due || !isatty(STDERR_FILENO))
        return;
    fprintf(stderr, "\r%s ", bar->verb);
    for (int k = 0; total > 0 && k < BAR_WIDTH; k++)
        fputs(k < (double)done / total * BAR_WIDTH ? "█" : "░", stderr);
    fprintf(stderr, " %.0f %s", done / 1e6, bar->unit);
    bar->due = seconds_now() + 0.1;
    bar->drawn = true;
}

/* Work that ends at once shows no bar. */
static progress_bar start_progress(const char *verb, const char *unit)
{
    return (progress_bar){verb, unit, .due = seconds_now() + 0.3};
}

static void end_progress(const progress_bar *bar)
{
    if (bar->drawn)
        fputs("\r\033[K", stderr);
}

GrB_Matrix read_matrix(DxB_FileFacts *facts, const settings *asked)
{
    GrB_Matrix A = NULL;
    progress_bar bar = start_progress("reading", "MB");
    DxB_FileOptions options = asked->reading;
    options.progress = draw_progress;
    options.progress_context = &bar;

    const GrB_Info info = DxB_Matrix_read(&A, facts, asked->operands[0], &options);
    end_progress(&bar);
    must(info);
    must(GrB_Matrix_wait(A, GrB_MATERIALIZE));
    if (facts->repeats > 0)
        report_note("entries that repeat a position were added to the first: %" PRId64,
                    facts->repeats);
    return A;
}

void write_matrix(const char *path, GrB_Matrix A, DxB_FileFormat format)
{
    progress_bar bar = start_progress("writing", "million entries");
    const DxB_FileOptions options = {format,
                                     .progress = strcmp(path, "-") == 0 ? NULL : draw_progress,
                                     .progress_context = &bar};
    const GrB_Info info = DxB_Matrix_write(path, A, &options);
    end_progress(&bar);
    must(info);
}

/* The one table that is open. `draft` is null unless it is to be renamed to `target`. */
static struct {
    const char *name;
    char *target, *draft;
} table_file;

static void remove_draft(void)
{
    if (table_file.draft)
        unlink(table_file.draft);
}

static void check_table(bool succeeded)
{
    if (!succeeded)
        fail("%s: cannot write: %s", table_file.name, strerror(errno));
}

FILE *open_table(const char *path)
{
    struct stat old;
    table_file.name = path;
    if (strcmp(path, "-") == 0)
        return stdout;
    const bool exists = stat(path, &old) == 0;
    if (!exists || S_ISREG(old.st_mode)) {
        table_file.target = exists ? realpath(path, NULL) : strdup(path);
        check_table(table_file.target && (!exists || access(path, W_OK) == 0) &&
                    asprintf(&table_file.draft, "%s.%d.part", table_file.target, (int)getpid()) >=
                        0);
    }
    FILE *table = table_file.draft ? fopen(table_file.draft, "wx") : fopen(path, "w");
    check_table(table);
    atexit(remove_draft);
    if (exists && table_file.draft)
        (void)fchmod(fileno(table), old.st_mode & 0777);
    return table;
}

void close_table(FILE *table)
{
    check_table(fflush(table) == 0 && !ferror(table) && (table == stdout || fclose(table) == 0));
    check_table(!table_file.draft || rename(table_file.draft, table_file.target) == 0);
    free(table_file.target);
    free(table_file.draft);
    table_file.draft = NULL;
}
