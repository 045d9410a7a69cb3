/* The file of --output. */
#include "command.h"
#include "standalone/cell.h"
#include "standalone/output.h"

#include <errno.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static dio_output table;

static void discard_table(void)
{
    dio_output_close(&table);
}

static void check(const char *path, bool succeeded)
{
    if (!succeeded)
        fail("%s: cannot write: %s", path, strerror(errno));
}

void check_writable(const char *path)
{
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    check(path, access(path, W_OK) == 0 || (errno == ENOENT && access(dirname(copy), W_OK) == 0));
}

void open_table(const char *path)
{
    atexit(discard_table);
    check(path, dio_output_open(&table, path));
}

void print_to_table(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    check(table.name, gzvprintf(table.file, format, arguments) > 0);
    va_end(arguments);
}

void print_label_to_table(const char *label)
{
    char *cell = allocate(dio_cell_width(strlen(label)), 1);
    check(table.name, dio_output_write(&table, cell, dio_print_cell(cell, label) - cell));
    free(cell);
}

void close_table(void)
{
    check(table.name, dio_output_commit(&table));
}
