/* Matrices as the blobs of SuiteSparse:GraphBLAS, so that stored ones move both ways. */
#ifndef DIO_IO_BLOB_H
#define DIO_IO_BLOB_H

#include "matrix/object.h"

/* Whether `size` bytes begin like a blob, whole or not. No text does. */
bool dio_looks_like_blob(const void *bytes, size_t size);

/* A new object from a blob that is not trusted: damage gives GrB_INVALID_OBJECT. `type` may be null
 * if the blob's is built in. */
GrB_Info dio_blob_read(dio_object **A, const dio_type *type, const void *blob, size_t size);

/* A new blob, allocated in that arena. `compression` is a value of GxB_COMPRESSION. The notes are
 * any text, which dio_blob_summarize finds again. */
GrB_Info dio_blob_write(void **blob, size_t *size, int arena, dio_object *A, int compression,
                        const char *notes);
/* The most that dio_blob_write can take with GxB_COMPRESSION_DEFAULT. */
GrB_Info dio_blob_bound(size_t *size, dio_object *A);

/* What a blob tells without being decompressed. The strings are never null, and last as long as the
 * blob. */
typedef struct {
    const dio_type *type; /* null for a user type */
    size_t type_size;
    const char *name, *type_name, *type_c_name, *notes;
    dio_format format;
    bool iso, by_column;
    int allowed_formats;
    float hyper_switch, bitmap_switch;
} dio_blob_summary;

GrB_Info dio_blob_summarize(dio_blob_summary *summary, const void *blob, size_t size);

#endif
