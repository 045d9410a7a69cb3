/* A progress bar on the terminal. */
#include "report.h"

#include <unistd.h>

enum { BAR_WIDTH = 40 };

static double due; /* when to draw next; 0 before the work has begun */
static bool drawn;

void show_progress(const char *verb, double done, double total, const char *unit)
{
    if (due == 0) /* Work that ends at once shows no bar. */
        due = seconds_now() + 0.3;
    if (seconds_now() < due || !isatty(STDERR_FILENO))
        return;
    fprintf(stderr, "\r%s ", verb);
    for (int k = 0; total > 0 && k < BAR_WIDTH; k++)
        fputs(k < done / total * BAR_WIDTH ? "█" : "░", stderr);
    fprintf(stderr, " %.0f %s", done, unit);
    due = seconds_now() + 0.1;
    drawn = true;
}

void end_progress(void)
{
    if (drawn)
        fputs("\r\033[K", stderr);
    drawn = false;
    due = 0;
}
