/* A folder for each test's files. */
#include "support/scratch.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char folder[PATH_MAX];

void enter_scratch_folder(void)
{
    const char *parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/dioid-test-XXXXXX", parent ? parent : "/tmp");
    cr_assert(mkdtemp(folder) && chdir(folder) == 0);
}

static int visit_files(bool remove_them)
{
    int count = -2; /* . and .. */
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing)); count++)
        if (remove_them)
            unlinkat(dirfd(listing), entry->d_name, 0);
    if (listing)
        closedir(listing);
    return count;
}

void leave_scratch_folder(void)
{
    visit_files(true);
    rmdir(folder);
}

int file_count(void)
{
    return visit_files(false);
}

void start_library_in_scratch_folder(void)
{
    enter_scratch_folder();
    start_library();
}

void stop_library_in_scratch_folder(void)
{
    stop_library();
    leave_scratch_folder();
}

const char *file_with(const char *name, const char *text)
{
    FILE *file = fopen(name, "wb");
    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
    return name;
}

const char *text_of(const char *name)
{
    static char text[1 << 16];
    FILE *file = fopen(name, "rb");
    cr_assert(file, "there is no file %s", name);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}
