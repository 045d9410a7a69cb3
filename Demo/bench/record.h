/* Writing figures. One that does not apply is NaN. */
#ifndef DEMO_BENCH_RECORD_H
#define DEMO_BENCH_RECORD_H

#include <stdbool.h>
#include <stdio.h>

/* A blank, then the figure with three significant digits or more. */
void print_figure(FILE *file, int width, double figure, const char *unit);

/* A line of CSV, or an object of JSON. */
typedef struct record record;

/* The field's name is the prefix and the name together. */
void put_number(record *r, const char *prefix, const char *name, double number);
void put_text(record *r, const char *name, const char *text);

typedef struct {
    /* What holds for every row: versions and hardware. */
    void (*put_setting)(record *r, const void *context);
    /* Row -1 is any row, of which only the names are used. */
    void (*put_row)(record *r, const void *context, int row);
    const void *context;
    int row_count;
} record_source;

/* A path may be null, for no file, or "-". The last two say on stderr why they fail. */
bool is_standard_output(const char *path);
bool can_write(const char *path);
bool save_records(const char *csv, const char *json, const record_source *source);

#endif
