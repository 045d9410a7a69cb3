/* Where the data files are. */
#include "support/support.h"

#include <limits.h>
#include <stdio.h>

const char *data_path(const char *name)
{
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", TEST_DATA_FOLDER, name);
    return path;
}
