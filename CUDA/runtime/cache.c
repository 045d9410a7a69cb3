/* A file per variant: a header, the key, and the image. The key is compared in full, so its hash
 * only has to spread the names. */
#include "runtime/cache.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>
#include <zlib.h>

typedef struct {
    uint64_t key_size, image_size, image_checksum;
} file_header;

enum { FOLDER_CAPACITY = PATH_MAX - 64 };

static uint64_t checksum(const char *bytes, size_t size)
{
    return crc32_z(0, (const Bytef *)bytes, size) << 32 | adler32_z(1, (const Bytef *)bytes, size);
}

static bool name_folder(char *path)
{
    const char *const choices[][2] = {
        {"DIOID_CACHE_DIR", ""}, {"XDG_CACHE_HOME", "/dioid"}, {"HOME", "/.cache/dioid"}};
    for (int k = 0; k < DIO_LENGTH(choices); k++) {
        const char *root = secure_getenv(choices[k][0]);
        if (root && root[0])
            return snprintf(path, FOLDER_CAPACITY, "%s%s", root, choices[k][1]) < FOLDER_CAPACITY;
    }
    return false;
}

static void make_folders(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
}

static bool name_file(char *path, const dio_text *key)
{
    if (!name_folder(path))
        return false;
    sprintf(path + strlen(path), "/%016llx.kernel",
            (unsigned long long)checksum(key->characters, key->length));
    return true;
}

/* The file holds code that will run, so nobody else may have been able to write it. */
static bool is_private(const struct stat *status)
{
    return status->st_uid == geteuid() && !(status->st_mode & (S_IWGRP | S_IWOTH));
}

static bool read_all(int file, void *bytes, size_t size)
{
    return read(file, bytes, size) == (ssize_t)size;
}

static bool reads_as(int file, const dio_text *key)
{
    char piece[4096];
    for (size_t done = 0; done < key->length; done += sizeof piece) {
        const size_t size = (size_t)dio_min(sizeof piece, (int64_t)(key->length - done));
        if (!read_all(file, piece, size) || memcmp(piece, key->characters + done, size) != 0)
            return false;
    }
    return true;
}

bool dio_cache_find(dio_image *image, const dio_text *key)
{
    char path[PATH_MAX];
    /* Without O_NONBLOCK, a pipe of that name would be waited on for ever. */
    const int file = name_file(path, key) ? open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;
    if (file < 0)
        return false;

    struct stat status;
    file_header header;
    char *bytes = NULL;
    const bool found = fstat(file, &status) == 0 && is_private(&status) &&
                       read_all(file, &header, sizeof header) && header.key_size == key->length &&
                       header.image_size == status.st_size - sizeof header - key->length &&
                       reads_as(file, key) && (bytes = malloc(header.image_size)) != NULL &&
                       read_all(file, bytes, header.image_size) &&
                       checksum(bytes, header.image_size) == header.image_checksum;
    if (found)
        futimens(file, NULL); /* its time is that of its last use */
    close(file);
    if (found)
        *image = (dio_image){bytes, header.image_size};
    else
        free(bytes);
    return found;
}

/* A write that crosses the process's limit on file sizes is cut short, but one that starts at the
 * limit raises SIGXFSZ. So there is one write, and none if the limit is zero. */
static bool write_whole(int file, const dio_image *image, const dio_text *key)
{
    file_header header = {key->length, image->size, checksum(image->bytes, image->size)};
    const struct iovec parts[] = {
        {&header, sizeof header}, {key->characters, key->length}, {image->bytes, image->size}};
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur > 0 &&
           writev(file, parts, DIO_LENGTH(parts)) ==
               (ssize_t)(sizeof header + key->length + image->size);
}

/* ---- The bound ---- */

typedef struct {
    char name[32];
    int64_t bytes;
    struct timespec used;
} cached_file;

/* The folder may hold the user's own files too. A draft's name goes on for seven letters. */
static int is_ours(const struct dirent *entry)
{
    int length = 0;
    sscanf(entry->d_name, "%*16[0-9a-f].kernel%n", &length);
    return length == 23 && (!entry->d_name[length] ||
                            (entry->d_name[length] == '.' && strlen(entry->d_name) == 30));
}

static int latest_first(const void *left, const void *right)
{
    const struct timespec a = ((const cached_file *)left)->used,
                          b = ((const cached_file *)right)->used;
    return a.tv_sec != b.tv_sec ? (a.tv_sec < b.tv_sec) - (a.tv_sec > b.tv_sec)
                                : (a.tv_nsec < b.tv_nsec) - (a.tv_nsec > b.tv_nsec);
}

static void keep_within_bound(void)
{
    char path[PATH_MAX];
    struct dirent **entries = NULL;
    const int folder = name_folder(path) ? open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (folder < 0)
        return;
    const int count = scandirat(folder, ".", &entries, is_ours, NULL);
    cached_file *files = count > 0 ? calloc((size_t)count, sizeof *files) : NULL;
    for (int k = 0; k < count; k++) {
        struct stat status;
        if (files && fstatat(folder, entries[k]->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0) {
            files[k] = (cached_file){.bytes = status.st_size, .used = status.st_mtim};
            memcpy(files[k].name, entries[k]->d_name, strlen(entries[k]->d_name));
        }
        free(entries[k]);
    }
    if (files) {
        int64_t bytes = 0;
        qsort(files, (size_t)count, sizeof *files, latest_first);
        for (int k = 0; k < count; k++) {
            bytes += files[k].bytes;
            if (bytes > DIO_CACHE_BYTES)
                unlinkat(folder, files[k].name, 0);
        }
    }
    free(files);
    free((void *)entries);
    close(folder);
}

/* Written under another name and then renamed, so that no reader sees half a file. */
void dio_cache_store(const dio_image *image, const dio_text *key)
{
    char path[PATH_MAX], draft[PATH_MAX + 8];
    if (!name_file(path, key))
        return;
    make_folders(path);
    snprintf(draft, sizeof draft, "%s.XXXXXX", path);
    const int file = mkostemp(draft, O_CLOEXEC);
    if (file < 0)
        return;

    const bool written = write_whole(file, image, key);
    if (close(file) != 0 || !written || rename(draft, path) != 0)
        unlink(draft);
    keep_within_bound();
}
