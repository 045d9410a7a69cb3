/* Reading and writing matrices, with a progress bar. */
#include "report.h"

#include <inttypes.h>
#include <string.h>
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

    const GrB_Info info = DxB_Matrix_read(&A, facts, asked->input, &options);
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
