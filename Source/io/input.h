/* A file being read, a block of lines at a time. */
#ifndef DIO_IO_INPUT_H
#define DIO_IO_INPUT_H

#include "dioid.h"
#include "io/span.h"
#include "io/standalone/gunzip.h"

enum {
    DIO_LONGEST_LINE = 1 << 20,
    /* Stands for a newline inside a quoted cell, so that every record is one line to its parser. */
    DIO_QUOTED_NEWLINE = 0x1e
};

/* Starts zeroed. The spans that it gives out last until the next call that may read. */
typedef struct {
    const char *name; /* for messages */
    const DxB_FileOptions *options;
    dio_gunzip *file; /* null if the options give the bytes */
    bool drained;     /* the file has no more */

    char *buffer;
    int64_t capacity, length;
    dio_span unread; /* in text, only whole lines, each ended by '\n' */

    bool is_text, ends_lines_in_cr, has_quoted_newlines;
    const char *cut; /* the newline that was added to a last line without one, or null */
    int64_t line;    /* how many have been taken */

    int64_t offset; /* of the buffer's first byte, in the text */
    int64_t limit;  /* unless it is 0, no block has a line that starts at this offset or later */
} dio_input;

/* Opens the file and reads its first block. */
GrB_Info dio_input_open(dio_input *input, const char *path, const DxB_FileOptions *options);
void dio_input_close(dio_input *input);

/* Makes `unread` all the rest of the file. */
GrB_Info dio_input_read_all(dio_input *input);

/* Checks that the file is text, and prepares for the calls below. */
GrB_Info dio_input_begin_text(dio_input *input);
/* Makes `unread` as long as the buffer allows. */
GrB_Info dio_input_look_ahead(dio_input *input);

/* Shows the next line without taking it; GrB_NO_VALUE at the end. */
GrB_Info dio_input_peek_any_line(dio_input *input, dio_span *line);
/* The same, past any blank lines. */
GrB_Info dio_input_peek_line(dio_input *input, dio_span *line);
/* Takes the line just shown. */
void dio_input_take_line(dio_input *input);
/* Takes a block of whole lines, each with its newline; none at the end. The caller counts them. */
GrB_Info dio_input_take_block(dio_input *input, dio_span *block);

/* Where the next line starts. */
static inline int64_t dio_input_offset(const dio_input *input)
{
    return input->offset + (input->unread.begin - input->buffer);
}

/* Takes the first line off a text of whole lines, and returns it without its newline. */
static inline dio_span dio_take_line(dio_span *text)
{
    const dio_span line = {text->begin, rawmemchr(text->begin, '\n')};
    text->begin = line.end + 1;
    return line;
}

/* How many lines of the file this one stands for. */
static inline int64_t dio_lines_in(const dio_input *input, dio_span line)
{
    int64_t count = 1;
    for (const char *c = line.begin; input->has_quoted_newlines && c < line.end; c++)
        count += *c == DIO_QUOTED_NEWLINE;
    return count;
}

/* Refuses a file that starts like one of a format that is not read, and says how to convert it. */
GrB_Info dio_refuse_foreign(const dio_input *input);

/* Records "FILE, line N: cause", or no line if that is 0, and returns GrB_INVALID_VALUE. */
#define DIO_REFUSE(input, line, ...) (dio_input_blame(input, line, __VA_ARGS__), GrB_INVALID_VALUE)
void dio_input_blame(const dio_input *input, int64_t line, const char *format, ...)
    __attribute__((format(printf, 3, 4), cold));

static inline GrB_Info dio_refuse_long_line(const dio_input *input, int64_t line)
{
    return DIO_REFUSE(input, line, "the line is longer than %d bytes", DIO_LONGEST_LINE);
}

#endif
