/* The summary that a subcommand prints, as aligned text or as JSON. It is held back until the end,
 * so a failure prints none of it. In text, a key's underscores are spaces. */
#ifndef DEMO_REPORT_H
#define DEMO_REPORT_H

#include "command.h"

/* Room for a number from format_real. */
enum { REAL_WIDTH = 32 };

void begin_report(bool json);
void end_report(FILE *stream);

void report_integer(const char *key, int64_t value);
void report_real(const char *key, double value);
void report_text(const char *key, const char *text);
void report_flag(const char *key, bool value);

/* What a file calls a vertex: a name or, if that is null, a number. */
typedef struct {
    const char *name;
    GrB_Index number;
} label;

void report_label(const char *key, label vertex);

typedef struct {
    label vertex;
    double score;
} ranked_vertex;

void report_ranking(const ranked_vertex *ranking, size_t count);
/* Lines of text, each with its newline. */
void report_picture(const char *key, const char *lines);
/* The picture "pattern", of where the file has entries. */
void report_pattern(const DxB_Graph *file, GrB_Index rows, GrB_Index columns);
/* A sentence on what was done to the input, or left out. */
void report_note(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Ends the phase that began with the last one's end, or with the report. The phase "compute" also
 * tells where it ran. */
void end_phase(const char *name);
double seconds_now(void);

/* Text that reads back as the same number. */
const char *format_real(char text[REAL_WIDTH], double value);

#endif
