/* Printing summaries. */
#include "report.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { KEY_WIDTH = 18, MOST_NOTES = 16, MOST_PHASES = 3 };

static const struct {
    DxB_Counter counter;
    const char *key;
} counters[] = {{DxB_CPU_CALLS, "cpu_calls"},
                {DxB_GPU_CALLS, "gpu_calls"},
                {DxB_BYTES_UPLOADED, "bytes_uploaded"},
                {DxB_BYTES_DOWNLOADED, "bytes_downloaded"}};

enum { COUNTER_COUNT = sizeof counters / sizeof *counters };

typedef struct {
    const char *name;
    double seconds;
    int64_t counts[COUNTER_COUNT];
} phase;

static struct {
    bool json;
    FILE *stream;
    char *text;
    size_t length;
    char notes[MOST_NOTES][400];
    phase phases[MOST_PHASES], start; /* the readings when the current phase began */
    int key_count, note_count, phase_count;
} report;

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static phase take_readings(void)
{
    phase now = {.seconds = seconds_now()};
    for (int k = 0; k < COUNTER_COUNT; k++)
        must(DxB_Counter_get(&now.counts[k], counters[k].counter));
    return now;
}

void end_phase(const char *name)
{
    end_progress();
    const phase now = take_readings();
    phase *ended = &report.phases[report.phase_count++];
    *ended = (phase){.name = name, .seconds = now.seconds - report.start.seconds};
    for (int k = 0; k < COUNTER_COUNT; k++)
        ended->counts[k] = now.counts[k] - report.start.counts[k];
    report.start = now;
}

void begin_report(bool json)
{
    report.json = json;
    report.stream = open_memstream(&report.text, &report.length);
    if (!report.stream)
        fail("out of memory");
    report.start = take_readings();
}

const char *format_real(char text[REAL_WIDTH], double value)
{
    snprintf(text, REAL_WIDTH, "%.15g", value);
    if (strtod(text, NULL) != value)
        snprintf(text, REAL_WIDTH, "%.17g", value);
    return text;
}

static void put_key(const char *key)
{
    if (report.json) {
        fprintf(report.stream, "%s\"%s\": ", report.key_count++ ? ", " : "{", key);
        return;
    }
    if (report.key_count++)
        fputc('\n', report.stream);
    for (const char *c = key; *c; c++)
        fputc(*c == '_' ? ' ' : *c, report.stream);
    fprintf(report.stream, "%*s", KEY_WIDTH - (int)strlen(key), "");
}

/* The length of the UTF-8 character at the text's start (RFC 3629), or 0 if there is none. */
static int character_length(const unsigned char *c)
{
    const int length = *c < 0x80   ? 1
                       : *c < 0xc2 ? 0
                       : *c < 0xe0 ? 2
                       : *c < 0xf0 ? 3
                       : *c < 0xf5 ? 4
                                   : 0;
    for (int k = 1; k < length; k++)
        if (c[k] < (k == 1 && *c == 0xe0   ? 0xa0
                    : k == 1 && *c == 0xf0 ? 0x90
                                           : 0x80) ||
            c[k] > (k == 1 && *c == 0xed   ? 0x9f
                    : k == 1 && *c == 0xf4 ? 0x8f
                                           : 0xbf))
            return 0;
    return length;
}

/* A file's text may be in any encoding, and may have control characters. JSON gets other bytes than
 * UTF-8's as Latin-1, and a terminal gets no control character. */
static void put_string(const char *text, size_t length)
{
    fputs(report.json ? "\"" : "", report.stream);
    for (size_t at = 0; at < length;) {
        const unsigned char *c = (const unsigned char *)text + at;
        const int bytes = character_length(c);
        if (report.json && (bytes == 0 || *c == '"' || *c == '\\' || *c < ' '))
            fprintf(report.stream, "\\u%04x", *c);
        else
            fwrite(*c < ' ' ? "?" : text + at, 1, bytes + !bytes, report.stream);
        at += bytes + !bytes;
    }
    fputs(report.json ? "\"" : "", report.stream);
}

static void put_label(label vertex)
{
    if (vertex.name)
        put_string(vertex.name, strlen(vertex.name));
    else
        fprintf(report.stream, "%" PRIu64, vertex.number);
}

static int width_of(label vertex)
{
    int width = vertex.name ? 0 : snprintf(NULL, 0, "%" PRIu64, vertex.number);
    for (const char *c = vertex.name; c && *c; c++)
        width += (*c & 0xc0) != 0x80;
    return width;
}

static void put_json_real(double value)
{
    fputs(isfinite(value) ? format_real((char[REAL_WIDTH]){0}, value) : "null", report.stream);
}

void report_integer(const char *key, int64_t value)
{
    put_key(key);
    fprintf(report.stream, "%" PRId64, value);
}

void report_real(const char *key, double value)
{
    put_key(key);
    if (report.json)
        put_json_real(value);
    else
        fprintf(report.stream, "%.12g", value);
}

void report_text(const char *key, const char *text)
{
    put_key(key);
    put_string(text, strlen(text));
}

void report_label(const char *key, label vertex)
{
    put_key(key);
    put_label(vertex);
}

void report_flag(const char *key, bool value)
{
    put_key(key);
    fputs(report.json ? (value ? "true" : "false") : (value ? "yes" : "no"), report.stream);
}

void report_ranking(const ranked_vertex *ranking, size_t count)
{
    put_key("top");
    if (report.json) {
        fputc('[', report.stream);
        for (size_t k = 0; k < count; k++) {
            fprintf(report.stream, "%s{\"vertex\": ", k ? ", " : "");
            put_label(ranking[k].vertex);
            fputs(", \"score\": ", report.stream);
            put_json_real(ranking[k].score);
            fputc('}', report.stream);
        }
        fputc(']', report.stream);
        return;
    }
    int width = (int)strlen("vertex");
    for (size_t k = 0; k < count; k++)
        width = (int)fmax(width, width_of(ranking[k].vertex));
    fprintf(report.stream, "%*s  score", width, "vertex");
    for (size_t k = 0; k < count; k++) {
        fprintf(report.stream, "\n%*s", KEY_WIDTH + width - width_of(ranking[k].vertex), "");
        put_label(ranking[k].vertex);
        fprintf(report.stream, "  %.6g", ranking[k].score);
    }
}

void report_picture(const char *key, const char *lines)
{
    put_key(key);
    for (const char *line = lines; *line; line = strchr(line, '\n') + 1) {
        const int length = (int)strcspn(line, "\n");
        if (report.json) {
            fputs(line == lines ? "[" : ", ", report.stream);
            put_string(line, length);
        } else {
            fprintf(report.stream, "\n%.*s", length, line);
        }
    }
    if (report.json)
        fputc(']', report.stream);
}

void report_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (report.note_count < MOST_NOTES)
        vsnprintf(report.notes[report.note_count++], sizeof *report.notes, format, arguments);
    va_end(arguments);
}

static void put_phase(const phase *ended)
{
    const bool computes = strcmp(ended->name, "compute") == 0;
    const int64_t on_cpu = ended->counts[0], on_gpu = ended->counts[1];
    const int side = on_gpu == 0 ? 0 : on_cpu == 0 ? 1 : 2;
    char key[32];
    snprintf(key, sizeof key, report.json ? "%s_seconds" : "%s_time", ended->name);
    put_key(key);
    if (report.json) {
        fprintf(report.stream, "%.6f", ended->seconds);
        if (computes)
            report_text("device", (const char *[]){"cpu", "gpu", "both"}[side]);
        for (int k = 0; computes && k < COUNTER_COUNT; k++)
            report_integer(counters[k].key, ended->counts[k]);
        return;
    }
    if (ended->seconds < 1)
        fprintf(report.stream, "%.1f ms", 1000 * ended->seconds);
    else
        fprintf(report.stream, "%.2f s", ended->seconds);
    if (computes)
        fprintf(report.stream, " on the %s",
                (const char *[]){"CPU", "GPU", "GPU and the CPU"}[side]);
}

void end_report(FILE *stream)
{
    for (int k = 0; k < report.phase_count; k++)
        put_phase(&report.phases[k]);
    if (report.json) {
        put_key("notes");
        fputc('[', report.stream);
        for (int k = 0; k < report.note_count; k++) {
            fputs(k ? ", " : "", report.stream);
            put_string(report.notes[k], strlen(report.notes[k]));
        }
        fputs("]}", report.stream);
    } else {
        for (int k = 0; k < report.note_count; k++)
            report_text("note", report.notes[k]);
    }
    if (fclose(report.stream) != 0 || fprintf(stream, "%s\n", report.text) < 0 ||
        fflush(stream) != 0)
        fail("cannot print the summary: %s", strerror(errno));
    free(report.text);
}
