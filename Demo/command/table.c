/* The file of --output: written as a draft beside it, and renamed. */
#include "command.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

/* `draft` is null unless it is to be renamed to `target`. */
static struct {
    const char *name;
    char *target, *draft;
    gzFile file;
} table;

static void remove_draft(void)
{
    if (table.draft)
        unlink(table.draft);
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
    struct stat old;
    const bool standard = strcmp(path, "-") == 0, exists = stat(path, &old) == 0;
    const char *ending = strrchr(path, '.');
    const bool gzipped = ending && strcasecmp(ending, ".gz") == 0;

    table.name = standard ? "standard output" : path;
    if (standard || (exists && !S_ISREG(old.st_mode))) {
        const char *mode = gzipped ? "w1" : "wT";
        table.file = standard ? gzdopen(dup(STDOUT_FILENO), mode) : gzopen(path, mode);
        check(table.name, table.file);
        return;
    }
    table.target = exists ? realpath(path, NULL) : strdup(path);
    check(path,
          table.target && asprintf(&table.draft, "%s.%d.part", table.target, (int)getpid()) >= 0);
    table.file = gzopen(table.draft, gzipped ? "wx1" : "wxT");
    check(path, table.file);
    atexit(remove_draft);
    if (exists)
        (void)chmod(table.draft, old.st_mode & 0777);
}

void print_to_table(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    check(table.name, gzvprintf(table.file, format, arguments) > 0);
    va_end(arguments);
}

void close_table(void)
{
    check(table.name,
          gzclose(table.file) == Z_OK && (!table.draft || rename(table.draft, table.target) == 0));
    free(table.target);
    free(table.draft);
    table.draft = NULL;
}
