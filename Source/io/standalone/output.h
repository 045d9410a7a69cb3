/* A file being written, which takes the place of any old one only when it is complete. The calls
 * that return false leave the cause in errno. */
#ifndef DIO_IO_OUTPUT_H
#define DIO_IO_OUTPUT_H

#include <limits.h>
#include <stdbool.h>
#include <zlib.h>

/* Starts zeroed. */
typedef struct {
    const char *name; /* for messages */
    gzFile file;
    int descriptor;        /* of `file`, if that is open */
    char target[PATH_MAX]; /* empty for a pipe or a device, which is written directly */
    char draft[PATH_MAX];  /* empty while the draft has no name */
} dio_output;

/* "-" is standard output. A name that ends in ".gz" is gzipped. */
bool dio_output_open(dio_output *output, const char *path);
bool dio_output_write(dio_output *output, const void *bytes, size_t size);
bool dio_output_commit(dio_output *output);
/* Removes whatever was not committed. */
void dio_output_close(dio_output *output);

/* Whether writing to `path` would change the file that is read from `input`. Either may be "-". */
bool dio_output_would_change(const char *path, const char *input);

#endif
