/* Reading gzip with zlib's inflate. The ready-made readers lose data in silence: gzread takes a
 * member whose start is damaged for the end of the file, and libarchive checks no checksum. */
#include "gunzip.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_READ = 1 << 30, GZIP_ONLY = 16 };

static const char damaged[] = "the gzip data is damaged";

static int64_t fail(dio_gunzip *file, const char *fault)
{
    file->fault = fault;
    return -1;
}

/* Gives less than `size` only at the end. */
static int64_t read_stored(dio_gunzip *file, unsigned char *bytes, int64_t size)
{
    int64_t count = 0;
    for (ssize_t got = -1; got != 0 && count<size; count += got> 0 ? got : 0) {
        got = read(file->descriptor, bytes + count, size - count);
        if (got < 0 && errno != EINTR)
            return fail(file, strerror(errno));
    }
    file->done += count;
    return count;
}

static int64_t refill(dio_gunzip *file)
{
    const int64_t count = read_stored(file, file->stored, sizeof file->stored);
    file->stream.next_in = file->stored;
    file->stream.avail_in = count > 0 ? count : 0;
    return count;
}

bool dio_gunzip_open(dio_gunzip *file, const char *path)
{
    struct stat status;
    file->descriptor = strcmp(path, "-") == 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                              : open(path, O_RDONLY | O_CLOEXEC);
    file->is_open = file->descriptor >= 0;
    if (!file->is_open || fstat(file->descriptor, &status) != 0)
        return fail(file, strerror(errno)) == 0;
    file->size = S_ISREG(status.st_mode) ? status.st_size : 0;
    if (refill(file) < 0)
        return false;
    if (file->stream.avail_in < 3 || memcmp(file->stored, "\x1f\x8b\x08", 3) != 0)
        return true;
    file->is_gzipped = inflateInit2(&file->stream, GZIP_ONLY + MAX_WBITS) == Z_OK;
    return file->is_gzipped || fail(file, strerror(ENOMEM)) == 0;
}

/* After a member comes another, or nothing but the zeros with which tapes and tar pad a file. */
static int64_t inflate_some(dio_gunzip *file, void *bytes, int64_t size)
{
    z_stream *stream = &file->stream;
    stream->next_out = bytes;
    stream->avail_out = size;
    while (stream->avail_out > 0) {
        if (stream->avail_in == 0 && refill(file) < 0)
            return -1;
        if (stream->avail_in == 0 && file->place == DIO_IN_MEMBER)
            return fail(file, "the gzip data is cut short");
        if (stream->avail_in == 0)
            break;
        if (file->place != DIO_IN_MEMBER && *stream->next_in == 0) {
            file->place = DIO_IN_PADDING;
            stream->next_in++;
            stream->avail_in--;
            continue;
        }
        if (file->place == DIO_IN_PADDING)
            return fail(file, damaged);
        if (file->place == DIO_AFTER_MEMBER)
            inflateReset(stream);
        const int status = inflate(stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END)
            return fail(file, status == Z_MEM_ERROR ? strerror(ENOMEM) : damaged);
        file->place = status == Z_OK ? DIO_IN_MEMBER : DIO_AFTER_MEMBER;
    }
    return size - stream->avail_out;
}

int64_t dio_gunzip_read(dio_gunzip *file, void *bytes, int64_t size)
{
    z_stream *stream = &file->stream;
    size = size < LARGEST_READ ? size : LARGEST_READ;
    if (file->is_gzipped)
        return inflate_some(file, bytes, size);
    if (stream->avail_in == 0)
        return read_stored(file, bytes, size);
    size = size < stream->avail_in ? size : stream->avail_in;
    memcpy(bytes, stream->next_in, size);
    stream->next_in += size;
    stream->avail_in -= size;
    return size;
}

void dio_gunzip_close(dio_gunzip *file)
{
    if (file->is_gzipped)
        inflateEnd(&file->stream);
    if (file->is_open)
        close(file->descriptor);
}
