/* Reading a file in blocks. */
#include "io/input.h"

#include "core/memory.h"
#include "core/options.h"
#include "io/fields.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

enum { BYTES_PER_THREAD = 1 << 20, SPARE_BYTES = 4096 };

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

/* Hides the newlines inside quoted cells, and returns the end of the last whole line. */
static char *join_quoted_lines(dio_input *input, char *begin, char *end)
{
    char *last = memrchr(begin, '\n', end - begin);
    end = last ? last + 1 : begin;
    for (char *quote = begin; (quote = memchr(quote, '"', end - quote)); quote++) {
        if (quote > begin && quote[-1] != '\n' && !dio_is_separator(quote[-1]))
            continue;
        const char *closing = dio_closing_quote(quote, end);
        if (closing == end && !input->drained && end - quote < DIO_LONGEST_LINE / 2) {
            last = memrchr(begin, '\n', quote - begin);
            return last ? last + 1 : begin;
        }
        for (; closing && closing < end && quote < closing; quote++)
            if (*quote == '\n') {
                *quote = DIO_QUOTED_NEWLINE;
                input->has_quoted_newlines = true;
            }
    }
    return end;
}

/* Cuts `unread`, which runs to the end of the bytes, back to whole lines. */
static void find_lines(dio_input *input)
{
    char *begin = input->buffer + (input->unread.begin - input->buffer);
    char *end = input->buffer + input->length;
    for (char *c = begin; input->ends_lines_in_cr && c < end; c++)
        *c = *c == '\r' ? '\n' : *c;
    if (input->drained && begin < end && end[-1] != '\n') {
        input->cut = end;
        *end++ = '\n';
        input->length++;
    }
    input->unread.end = join_quoted_lines(input, begin, end);
}

/* Moves what is unread to the buffer's start, and reads on behind it. */
static GrB_Info refill(dio_input *input)
{
    const DxB_FileOptions *options = input->options;
    input->offset = dio_input_offset(input);
    input->length -= input->unread.begin - input->buffer;
    memmove(input->buffer, input->unread.begin, input->length);

    /* One byte is kept for a missing last newline. */
    for (int64_t room; !input->drained && (room = input->capacity - 1 - input->length) > 0;) {
        char *end = input->buffer + input->length;
        const int64_t got = input->file ? dio_gunzip_read(input->file, end, room)
                                        : options->read(options->read_context, end, room);
        if (got < 0)
            return DIO_REFUSE(input, 0, "%s", input->file ? input->file->fault : strerror(errno));
        input->length += got;
        input->drained = got == 0;
    }
    input->unread = (dio_span){input->buffer, input->buffer + input->length};
    if (input->is_text)
        find_lines(input);
    if (options->progress && input->file)
        options->progress(options->progress_context, input->file->done, input->file->size);
    return GrB_SUCCESS;
}

GrB_Info dio_input_open(dio_input *input, const char *path, const DxB_FileOptions *options)
{
    input->name = strcmp(path, "-") == 0 ? "standard input" : path;
    input->options = options;
    if (!options->read) {
        DIO_CHECK(DIO_NEW_ZEROED(input->file, 1));
        if (!dio_gunzip_open(input->file, path))
            return DIO_REFUSE(input, 0, "%s", input->file->fault);
    }
    input->capacity = DIO_LONGEST_LINE + dio_min(dio_threads_for(1e12), 64) * BYTES_PER_THREAD;
    if (input->file && input->file->size > 0 && !input->file->is_gzipped)
        input->capacity = dio_min(input->capacity, input->file->size + SPARE_BYTES);
    DIO_CHECK(DIO_NEW(input->buffer, input->capacity));
    input->unread = (dio_span){input->buffer, input->buffer};
    return refill(input);
}

void dio_input_close(dio_input *input)
{
    if (input->file)
        dio_gunzip_close(input->file);
    dio_free(input->file);
    dio_free(input->buffer);
}

GrB_Info dio_input_read_all(dio_input *input)
{
    while (!input->drained) {
        const int64_t capacity =
            dio_max(2 * input->capacity, input->file ? input->file->size + 2 : 0);
        DIO_CHECK(dio_resize_array((void *)&input->buffer, input->length, capacity, 1));
        input->unread.begin = input->buffer;
        input->capacity = capacity;
        DIO_CHECK(refill(input));
    }
    return GrB_SUCCESS;
}

GrB_Info dio_input_begin_text(dio_input *input)
{
    dio_take_prefix(&input->unread, "\xef\xbb\xbf");
    DIO_CHECK(dio_refuse_foreign(input));
    const char *text = input->unread.begin;
    const int64_t length = dio_span_length(input->unread);
    input->ends_lines_in_cr = !memchr(text, '\n', length) && memchr(text, '\r', length);
    input->is_text = true;
    find_lines(input);
    return GrB_SUCCESS;
}

GrB_Info dio_input_look_ahead(dio_input *input)
{
    if (!input->drained)
        DIO_CHECK(refill(input));
    if (!input->drained && dio_span_length(input->unread) == 0)
        return dio_refuse_long_line(input, input->line + 1);
    return GrB_SUCCESS;
}

GrB_Info dio_input_peek_any_line(dio_input *input, dio_span *line)
{
    if (dio_span_length(input->unread) == 0)
        DIO_CHECK(dio_input_look_ahead(input));
    if (dio_span_length(input->unread) == 0)
        return GrB_NO_VALUE;
    dio_span rest = input->unread;
    *line = dio_take_line(&rest);
    return dio_span_length(*line) > DIO_LONGEST_LINE ? dio_refuse_long_line(input, input->line + 1)
                                                     : GrB_SUCCESS;
}

GrB_Info dio_input_peek_line(dio_input *input, dio_span *line)
{
    for (;; dio_input_take_line(input)) {
        DIO_CHECK(dio_input_peek_any_line(input, line));
        if (dio_span_length(dio_trim(*line)) > 0)
            return GrB_SUCCESS;
    }
}

void dio_input_take_line(dio_input *input)
{
    input->line += dio_lines_in(input, dio_take_line(&input->unread));
}

GrB_Info dio_input_take_block(dio_input *input, dio_span *block)
{
    if (dio_span_length(input->unread) == 0)
        DIO_CHECK(dio_input_look_ahead(input));
    *block = input->unread;
    const int64_t wanted = input->limit - dio_input_offset(input);
    if (input->limit > 0 && wanted < dio_span_length(*block))
        block->end = wanted > 0 ? (const char *)rawmemchr(block->begin + wanted - 1, '\n') + 1
                                : block->begin;
    input->unread.begin = block->end;
    return GrB_SUCCESS;
}
