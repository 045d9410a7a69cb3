/* Writing a file as a draft beside it, and renaming that. */
#include "io/output.h"

#include "io/span.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static GrB_Info fail(const dio_output *output)
{
    return DIO_FAIL(errno == ENOMEM ? GrB_OUT_OF_MEMORY : GrB_INVALID_VALUE, "%s: cannot write: %s",
                    output->name, strerror(errno));
}

/* `old` is the file to be replaced, or null. Its permissions are kept, and so is a link to it. */
static int open_draft(dio_output *output, const char *path, const struct stat *old)
{
    if (old && (access(path, W_OK) != 0 || !realpath(path, output->target)))
        return -1;
    if (!old)
        snprintf(output->target, PATH_MAX, "%s", path);

    const char *slash = strrchr(output->target, '/');
    const int folder_length = slash ? (int)(slash + 1 - output->target) : 0;
    char draft[PATH_MAX];
    int descriptor = -1;
    errno = EEXIST;
    for (int attempt = 0; descriptor < 0 && errno == EEXIST; attempt++) {
        errno = ENAMETOOLONG;
        if (strlen(path) < PATH_MAX && snprintf(draft, PATH_MAX, "%.*s.dioid-%d-%d", folder_length,
                                                output->target, (int)getpid(), attempt) < PATH_MAX)
            descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old ? 0600 : 0666);
    }
    if (descriptor >= 0)
        memcpy(output->draft, draft, PATH_MAX);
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

GrB_Info dio_output_open(dio_output *output, const char *path)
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
        return fail(output);

    /* The fastest level: compression runs on one thread, and is what the writing waits for. */
    dio_span name = dio_span_of(path);
    output->file = gzdopen(output->descriptor, dio_take_suffix(&name, ".gz") ? "wb1" : "wbT");
    if (output->file)
        return GrB_SUCCESS;
    close(output->descriptor);
    errno = ENOMEM;
    return fail(output);
}

GrB_Info dio_output_write(dio_output *output, const void *bytes, size_t size)
{
    return gzfwrite(bytes, 1, size, output->file) == size ? GrB_SUCCESS : fail(output);
}

GrB_Info dio_output_commit(dio_output *output)
{
    /* Closing ends the gzip stream, so the descriptor must outlive that to be synchronised. */
    const int descriptor = fcntl(output->descriptor, F_DUPFD_CLOEXEC, 0);
    if (descriptor < 0)
        return fail(output);
    const bool written = gzclose(output->file) == Z_OK &&
                         (!output->draft[0] ||
                          (fsync(descriptor) == 0 && rename(output->draft, output->target) == 0));
    const GrB_Info info = written ? GrB_SUCCESS : fail(output);
    close(descriptor);
    output->file = NULL;
    if (written)
        output->draft[0] = '\0';
    return info;
}

void dio_output_close(dio_output *output)
{
    if (output->file)
        gzclose(output->file);
    if (output->draft[0])
        unlink(output->draft);
}
