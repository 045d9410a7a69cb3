/* The file of --output: written as a draft beside it, and renamed. */
#include "command.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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
