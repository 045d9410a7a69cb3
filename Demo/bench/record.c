/* Writing figures: in a table's column, and as CSV and JSON, which the same named fields serve. */
#include "bench/record.h"

#include "bench/options.h"

#include <errno.h>
#include <math.h>
#include <string.h>

void print_figure(FILE *file, int width, double figure, const char *unit)
{
    const int decimals = figure == 0 || figure >= 100 ? 0 : figure >= 10 ? 1 : figure >= 1 ? 2 : 3;
    if (isnan(figure))
        fprintf(file, " %*s", width, "-");
    else
        fprintf(file, " %*.*f%s", width - (int)strlen(unit), decimals, figure, unit);
}

struct record {
    FILE *file;
    enum { CSV_HEADER, CSV_ROW, JSON } style;
    int written;
};

/* True if the field's value is to follow. */
static bool begin_field(record *r, const char *prefix, const char *name)
{
    if (r->written++)
        fputs(r->style == JSON ? ", " : ",", r->file);
    if (r->style != CSV_ROW)
        fprintf(r->file, r->style == JSON ? "\"%s%s\": " : "%s%s", prefix, name);
    return r->style != CSV_HEADER;
}

static void put_absent(record *r)
{
    fputs(r->style == JSON ? "null" : "", r->file);
}

void put_number(record *r, const char *prefix, const char *name, double number)
{
    if (!begin_field(r, prefix, name))
        return;
    if (isfinite(number))
        fprintf(r->file, "%.*g", number == floor(number) ? 17 : 6, number);
    else
        put_absent(r);
}

void put_text(record *r, const char *name, const char *text)
{
    if (!begin_field(r, "", name))
        return;
    if (!text) {
        put_absent(r);
        return;
    }
    fputc('"', r->file);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        if (r->style == JSON && (*c < ' ' || *c == '"' || *c == '\\'))
            fprintf(r->file, "\\u%04x", *c);
        else
            fprintf(r->file, *c == '"' ? "\"%c" : "%c", *c);
    fputc('"', r->file);
}

static void write_csv(FILE *file, const record_source *source)
{
    for (int row = -1; row < source->row_count; row++) {
        record r = {file, row < 0 ? CSV_HEADER : CSV_ROW, 0};
        source->put_row(&r, source->context, row);
        source->put_setting(&r, source->context);
        fputc('\n', file);
    }
}

static void write_json(FILE *file, const record_source *source)
{
    fputc('{', file);
    source->put_setting(&(record){file, JSON, 0}, source->context);
    fputs(",\n \"results\": [", file);
    for (int row = 0; row < source->row_count; row++) {
        fputs(row ? ",\n  {" : "\n  {", file);
        source->put_row(&(record){file, JSON, 0}, source->context, row);
        fputc('}', file);
    }
    fputs("\n]}\n", file);
}

bool is_standard_output(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

/* Appending nothing leaves an old file as it is. */
bool can_write(const char *path)
{
    if (!path || is_standard_output(path))
        return true;
    FILE *file = fopen(path, "a");
    return file ? fclose(file) == 0 : refuse(strerror(errno), path);
}

static bool save(const char *path, void (*write)(FILE *, const record_source *),
                 const record_source *source)
{
    if (!path)
        return true;
    FILE *file = is_standard_output(path) ? stdout : fopen(path, "w");
    if (file)
        write(file, source);
    return (file && (file == stdout ? fflush(file) : fclose(file)) == 0) ||
           refuse(strerror(errno), path);
}

bool save_records(const char *csv, const char *json, const record_source *source)
{
    const bool saved = save(csv, write_csv, source);
    return save(json, write_json, source) && saved;
}
