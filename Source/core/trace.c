/* Counters and the trace. */
#include "core/trace.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

_Atomic int64_t dio_counters[DIO_COUNTER_COUNT];

static _Thread_local struct {
    const char *call;
    char notes[512];
    double start;
    int64_t uploaded, downloaded;
} line;

double dio_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void dio_trace_begin(const char *call)
{
    line.call = call ? call : "call";
    line.notes[0] = '\0';
    line.uploaded = dio_counters[DxB_BYTES_UPLOADED];
    line.downloaded = dio_counters[DxB_BYTES_DOWNLOADED];
    line.start = dio_now();
}

void dio_trace_note(const char *format, ...)
{
    char note[sizeof line.notes / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    const size_t used = strlen(line.notes);
    snprintf(line.notes + used, sizeof line.notes - used, "%s%s", used ? ", " : "", note);
}

void dio_trace_end(const char *side, const char *reason)
{
    char text[sizeof line.notes + DIO_ERROR_CAPACITY + 256];
    snprintf(text, sizeof text,
             "dioid: %s on %s (%s) [%s] %" PRId64 " B up, %" PRId64 " B down, %.3f ms\n", line.call,
             side, reason, line.notes, dio_counters[DxB_BYTES_UPLOADED] - line.uploaded,
             dio_counters[DxB_BYTES_DOWNLOADED] - line.downloaded, 1e3 * (dio_now() - line.start));
    if (dio_options.print)
        dio_options.print("%s", text);
    else
        fputs(text, stderr);
    if (dio_options.flush)
        dio_options.flush();
}
