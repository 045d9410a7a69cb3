/* A file being written, which takes the place of any old one only when it is complete. */
#ifndef DIO_IO_OUTPUT_H
#define DIO_IO_OUTPUT_H

#include "core/error.h"

#include <limits.h>
#include <zlib.h>

/* Starts zeroed. */
typedef struct {
    const char *name; /* for messages */
    gzFile file;
    int descriptor; /* of `file`, if that is open */
    char target[PATH_MAX];
    char draft[PATH_MAX]; /* renamed to `target` at the end; empty for a pipe or a device */
} dio_output;

/* "-" is standard output. A name that ends in ".gz" is gzipped. */
GrB_Info dio_output_open(dio_output *output, const char *path);
GrB_Info dio_output_write(dio_output *output, const void *bytes, size_t size);
GrB_Info dio_output_commit(dio_output *output);
/* Removes whatever was not committed. */
void dio_output_close(dio_output *output);

#endif
