/* A file's bytes, inflated if it is gzipped.
 *
 * Like all of this folder it needs nothing else of the library, and the command compiles it too. */
#ifndef DIO_IO_GUNZIP_H
#define DIO_IO_GUNZIP_H

#include <stdbool.h>
#include <stdint.h>
#include <zlib.h>

/* Starts zeroed, and does not move. */
typedef struct {
    const char *fault;  /* why the latest call failed */
    int64_t size, done; /* of the file as it is stored; the size is 0 if unknown */

    int descriptor;
    bool is_open, is_gzipped;
    enum { DIO_IN_MEMBER, DIO_AFTER_MEMBER, DIO_IN_PADDING } place;
    z_stream stream;
    unsigned char stored[1 << 16];
} dio_gunzip;

/* "-" is standard input. */
bool dio_gunzip_open(dio_gunzip *file, const char *path);
/* Returns how many bytes it gave, which is 0 only at the end, or -1. */
int64_t dio_gunzip_read(dio_gunzip *file, void *bytes, int64_t size);
void dio_gunzip_close(dio_gunzip *file);

#endif
