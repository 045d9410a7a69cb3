/* Reading a file in blocks. zlib passes one that is not gzipped through. */
#include "io/input.h"

#include "core/memory.h"
#include "core/options.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BYTES_PER_THREAD = 1 << 20, LARGEST_READ = 1 << 26, SNIFFED_BYTES = 4096 };

void dio_input_blame(const dio_input *input, int64_t line, const char *format, ...)
{
    char cause[DIO_ERROR_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    /* The cause quotes the file, whose control characters are not for a terminal. */
    for (char *c = cause; *c; c++)
        *c = (unsigned char)*c < ' ' && *c != '\t' ? '?' : *c;
    if (line > 0)
        dio_error_set("%s, line %lld: %s", input->name, (long long)line, cause);
    else
        dio_error_set("%s: %s", input->name, cause);
}

/* Moves what is unread to the buffer's start, and reads on behind it. */
static GrB_Info refill(dio_input *input)
{
    int64_t length = dio_span_length(input->unread);
    if (input->unread.begin != input->buffer)
        memmove(input->buffer, input->unread.begin, length);

    /* One byte is kept for a missing last newline. */
    const int wanted = (int)dio_min(input->capacity - 1 - length, LARGEST_READ);
    const int got = gzread(input->file, input->buffer + length, wanted);
    int status;
    gzerror(input->file, &status);
    if (status == Z_MEM_ERROR)
        return DIO_FAIL(GrB_OUT_OF_MEMORY, "%s: out of memory", input->name);
    if (status != Z_OK)
        return DIO_REFUSE(input, 0, "%s",
                          status == Z_ERRNO       ? strerror(errno)
                          : status == Z_BUF_ERROR ? "the gzip data is cut short"
                                                  : "the gzip data is damaged");
    input->drained = got < wanted;
    input->unread = (dio_span){input->buffer, input->buffer + length + got};

    const DxB_FileOptions *options = input->options;
    if (options->progress) {
        const int64_t done = input->file_size ? gzoffset(input->file) : gztell(input->file);
        options->progress(options->progress_context, done, input->file_size);
    }
    return GrB_SUCCESS;
}

GrB_Info dio_input_open(dio_input *input, const char *path, const DxB_FileOptions *options)
{
    const bool standard = strcmp(path, "-") == 0;
    input->name = standard ? "standard input" : path;
    input->options = options;

    const int descriptor =
        standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return DIO_REFUSE(input, 0, "%s", strerror(errno));
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode))
        input->file_size = status.st_size;
    input->file = gzdopen(descriptor, "rb");
    if (!input->file) {
        close(descriptor);
        return DIO_FAIL(GrB_OUT_OF_MEMORY, "%s: out of memory", input->name);
    }

    input->capacity = DIO_LONGEST_LINE + dio_min(dio_threads_for(1e12), 64) * BYTES_PER_THREAD;
    DIO_CHECK(DIO_NEW(input->buffer, input->capacity));
    input->unread = (dio_span){input->buffer, input->buffer};
    return refill(input);
}

void dio_input_close(dio_input *input)
{
    if (input->file)
        gzclose(input->file);
    dio_free(input->buffer);
}

double dio_input_scale(const dio_input *input)
{
    const int64_t done = gzoffset(input->file);
    return done > 0 && done < input->file_size ? (double)input->file_size / done : 1;
}

GrB_Info dio_input_read_all(dio_input *input)
{
    while (!input->drained) {
        const int64_t length = dio_span_length(input->unread);
        if (length == input->capacity - 1) {
            const int64_t capacity = dio_max(2 * length, input->file_size + 2);
            char *buffer = dio_realloc(input->buffer, length, capacity, 1);
            DIO_CHECK(dio_allocated(buffer));
            input->buffer = buffer;
            input->capacity = capacity;
            input->unread = (dio_span){buffer, buffer + length};
        }
        DIO_CHECK(refill(input));
    }
    return GrB_SUCCESS;
}

/* What the file is instead of text, or null. */
static const char *describe_binary(dio_span start)
{
    static const struct {
        int offset;
        const char *signature, *description;
    } kinds[] = {{0, "\xff\xfe", "UTF-16 text: save it as UTF-8"},
                 {0, "\xfe\xff", "UTF-16 text: save it as UTF-8"},
                 {0, "PK\3\4", "a zip archive or a workbook: unpack it, or save it as CSV"},
                 {0, "BZh9", "compressed with bzip2: decompress it first"},
                 {1, "7zXZ", "compressed with xz: decompress it first"},
                 {0, "\x28\xb5\x2f\xfd", "compressed with zstd: decompress it first"}};
    const int64_t length = dio_min(dio_span_length(start), SNIFFED_BYTES);
    for (int k = 0; k < DIO_LENGTH(kinds); k++) {
        const int64_t size = (int64_t)strlen(kinds[k].signature);
        if (kinds[k].offset + size <= length &&
            memcmp(start.begin + kinds[k].offset, kinds[k].signature, size) == 0)
            return kinds[k].description;
    }
    if (!memchr(start.begin, 0, length))
        return NULL;
    return memmem(start.begin, length, "ustar", 5) ? "a tar archive: unpack it"
                                                   : "neither text nor a serialized matrix";
}

GrB_Info dio_input_begin_text(dio_input *input)
{
    const char *description = describe_binary(input->unread);
    if (description)
        return DIO_REFUSE(input, 0, "the file is %s", description);
    dio_take_prefix(&input->unread, "\xef\xbb\xbf");

    const char *text = input->unread.begin;
    const int64_t length = dio_span_length(input->unread);
    input->newline = !memchr(text, '\n', length) && memchr(text, '\r', length) ? '\r' : '\n';
    return GrB_SUCCESS;
}

/* Makes `unread` start with a whole line, unless the file has no more. */
static GrB_Info complete_line(dio_input *input)
{
    dio_span *unread = &input->unread;
    while (!memchr(unread->begin, input->newline, dio_span_length(*unread))) {
        const int64_t length = dio_span_length(*unread);
        if (length > DIO_LONGEST_LINE)
            return dio_refuse_long_line(input, input->line + 1);
        if (!input->drained) {
            DIO_CHECK(refill(input));
        } else if (length > 0) {
            input->buffer[unread->end - input->buffer] = input->newline;
            input->cut = unread->end++;
        } else {
            break;
        }
    }
    return GrB_SUCCESS;
}

static const char *line_end(const dio_input *input)
{
    return memchr(input->unread.begin, input->newline, dio_span_length(input->unread));
}

GrB_Info dio_input_peek_line(dio_input *input, dio_span *line)
{
    for (;; dio_input_take_line(input)) {
        DIO_CHECK(complete_line(input));
        if (dio_span_length(input->unread) == 0)
            return GrB_NO_VALUE;
        *line = (dio_span){input->unread.begin, line_end(input)};
        if (dio_span_length(*line) > DIO_LONGEST_LINE)
            return dio_refuse_long_line(input, input->line + 1);
        if (dio_span_length(dio_trim(*line)) > 0)
            return GrB_SUCCESS;
    }
}

void dio_input_take_line(dio_input *input)
{
    input->unread.begin = line_end(input) + 1;
    input->line++;
}

GrB_Info dio_input_take_block(dio_input *input, dio_span *block)
{
    DIO_CHECK(complete_line(input));
    const char *last = memrchr(input->unread.begin, input->newline, dio_span_length(input->unread));
    *block = (dio_span){input->unread.begin, last ? last + 1 : input->unread.begin};
    input->unread.begin = block->end;
    return GrB_SUCCESS;
}
