/* Writing a file as a draft in the same folder, which gets its name last. Until then it has none,
 * so it vanishes however the process ends. */
#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool link_as(int descriptor, const char *path)
{
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    return linkat(AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

/* Gives the draft a name beside the target. With a descriptor of -1 it makes a new draft. */
static int name_draft(dio_output *output, int descriptor, mode_t mode)
{
    char folder[PATH_MAX];
    const char *parent = dirname(memcpy(folder, output->target, PATH_MAX));
    int named = -1;
    errno = EEXIST;
    for (int attempt = 0; named < 0 && errno == EEXIST; attempt++) {
        errno = ENAMETOOLONG;
        if (snprintf(output->draft, PATH_MAX, "%s/dioid-%d-%d.part", parent, (int)getpid(),
                     attempt) >= PATH_MAX)
            break;
        if (descriptor < 0)
            named = open(output->draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        else if (link_as(descriptor, output->draft))
            named = descriptor;
    }
    if (named < 0)
        output->draft[0] = '\0';
    return named;
}

/* `old` is the file to be replaced, or null. Its permissions are kept, and so is a link to it. */
static int open_draft(dio_output *output, const char *path, const struct stat *old)
{
    const mode_t mode = old ? 0600 : 0666;
    char folder[PATH_MAX];
    errno = ENAMETOOLONG;
    if (old ? access(path, W_OK) != 0 || !realpath(path, output->target)
            : snprintf(output->target, PATH_MAX, "%s", path) >= PATH_MAX)
        return -1;

    /* NFS has no nameless files, and without /proc one could not be named later. */
    int descriptor = access("/proc/self/fd", X_OK) != 0
                         ? -1
                         : open(dirname(memcpy(folder, output->target, PATH_MAX)),
                                O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
    if (descriptor < 0)
        descriptor = name_draft(output, -1, mode);
    if (descriptor >= 0 && old) /* Some file systems have no permissions to set. */
        (void)fchmod(descriptor, old->st_mode & 0777);
    return descriptor;
}

/* The descriptor that a path stands for, or -1. Its file must not be replaced or cut short. */
static int descriptor_named(const char *path)
{
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0)
        return STDOUT_FILENO;
    if (strcmp(path, "/dev/stderr") == 0)
        return STDERR_FILENO;
    for (int k = 0; k < 2; k++) {
        if (strncmp(path, folders[k], strlen(folders[k])) != 0)
            continue;
        const char *digits = path + strlen(folders[k]);
        char *end;
        const long number = strtol(digits, &end, 10);
        return end > digits && !*end && number >= 0 && number <= INT_MAX ? (int)number : -1;
    }
    return -1;
}

bool dio_output_open(dio_output *output, const char *path)
{
    const int named = descriptor_named(path);
    struct stat old;
    output->name = named == STDOUT_FILENO ? "standard output" : path;
    if (named == STDOUT_FILENO)
        fflush(stdout);
    if (named >= 0) {
        output->descriptor = fcntl(named, F_DUPFD_CLOEXEC, 0);
    } else if (stat(path, &old) != 0) {
        output->descriptor = open_draft(output, path, NULL);
    } else {
        output->descriptor = S_ISREG(old.st_mode) ? open_draft(output, path, &old)
                                                  : open(path, O_WRONLY | O_CLOEXEC);
    }
    if (output->descriptor < 0)
        return false;

    /* The fastest level: compression runs on one thread, and is what the writing waits for. */
    const char *ending = strrchr(path, '.');
    output->file =
        gzdopen(output->descriptor, ending && strcasecmp(ending, ".gz") == 0 ? "wb1" : "wbT");
    if (output->file)
        return true;
    close(output->descriptor);
    errno = ENOMEM;
    return false;
}

bool dio_output_write(dio_output *output, const void *bytes, size_t size)
{
    return gzfwrite(bytes, 1, size, output->file) == size;
}

/* A link cannot replace a file, so then the draft has a name of its own for an instant. */
static bool publish(dio_output *output, int descriptor)
{
    if (fsync(descriptor) != 0)
        return false;
    if (!output->draft[0] && link_as(descriptor, output->target))
        return true;
    return (output->draft[0] || name_draft(output, descriptor, 0) >= 0) &&
           rename(output->draft, output->target) == 0;
}

bool dio_output_commit(dio_output *output)
{
    /* Closing ends the gzip stream, so the descriptor must outlive that. */
    const int descriptor = fcntl(output->descriptor, F_DUPFD_CLOEXEC, 0);
    if (descriptor < 0)
        return false;
    const bool written =
        gzclose(output->file) == Z_OK && (!output->target[0] || publish(output, descriptor));
    const int cause = errno;
    close(descriptor);
    errno = cause;
    output->file = NULL;
    if (written)
        output->draft[0] = '\0';
    return written;
}

void dio_output_close(dio_output *output)
{
    if (output->file)
        gzclose(output->file);
    if (output->draft[0])
        unlink(output->draft);
    output->file = NULL;
    output->draft[0] = '\0';
}

bool dio_output_would_change(const char *path, const char *input)
{
    struct stat written, read;
    return (strcmp(path, "-") == 0 ? fstat(STDOUT_FILENO, &written) : stat(path, &written)) == 0 &&
           (strcmp(input, "-") == 0 ? fstat(STDIN_FILENO, &read) : stat(input, &read)) == 0 &&
           S_ISREG(read.st_mode) && written.st_dev == read.st_dev && written.st_ino == read.st_ino;
}
