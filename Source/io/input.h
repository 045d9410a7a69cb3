/* A file being read, gzipped or not, a block of lines at a time. */
#ifndef DIO_IO_INPUT_H
#define DIO_IO_INPUT_H

#include "dioid.h"
#include "io/span.h"

#include <zlib.h>

enum { DIO_LONGEST_LINE = 1 << 20 };

/* Starts zeroed. The spans that it gives out last until the next call. */
typedef struct {
    const char *name; /* for messages */
    const DxB_FileOptions *options;
    gzFile file;
    int64_t file_size; /* 0 if unknown */
    bool drained;      /* the file has no more */

    char *buffer;
    int64_t capacity;
    dio_span unread;

    char newline;    /* '\n', or '\r' in a file that has no other */
    const char *cut; /* the newline that was added to a last line without one, or null */
    int64_t line;    /* how many have been taken */
} dio_input;

/* Opens the file and reads its first block. */
GrB_Info dio_input_open(dio_input *input, const char *path, const DxB_FileOptions *options);
void dio_input_close(dio_input *input);

/* How many times what has been read the whole file is, or 1 if that is unknown. */
double dio_input_scale(const dio_input *input);

/* Makes `unread` all the rest of the file. */
GrB_Info dio_input_read_all(dio_input *input);

/* Checks that the file is text, and prepares for the calls below. */
GrB_Info dio_input_begin_text(dio_input *input);

/* Skips blank lines and shows the next without taking it; GrB_NO_VALUE at the end. */
GrB_Info dio_input_peek_line(dio_input *input, dio_span *line);
/* Takes the line just shown. */
void dio_input_take_line(dio_input *input);
/* Takes a block of whole lines, each with its newline; none at the end. The caller counts them. */
GrB_Info dio_input_take_block(dio_input *input, dio_span *block);

/* Records "FILE, line N: cause", or no line if that is 0, and returns GrB_INVALID_VALUE. */
#define DIO_REFUSE(input, line, ...) (dio_input_blame(input, line, __VA_ARGS__), GrB_INVALID_VALUE)
void dio_input_blame(const dio_input *input, int64_t line, const char *format, ...)
    __attribute__((format(printf, 3, 4), cold));

static inline GrB_Info dio_refuse_long_line(const dio_input *input, int64_t line)
{
    return DIO_REFUSE(input, line, "the line is longer than %d bytes", DIO_LONGEST_LINE);
}

#endif
