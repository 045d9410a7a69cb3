/* Tuples as kernels take them. */
#ifndef DIO_TUPLES_ARGUMENTS_H
#define DIO_TUPLES_ARGUMENTS_H

#include "common/arguments.h"

/* A value is padded to a multiple of 4 bytes, to travel with its key. */
#define DIO_PADDED_SIZE(size) (((size) + 3) / 4 * 4)

typedef struct {
    uint64_t *keys, *columns;
    char *values;
    int64_t count, shift;
} dio_gpu_tuples_view;

/* What build.cu notices about a client's tuples. */
enum {
    DIO_TUPLES_OUTSIDE = 1,
    DIO_TUPLES_UNORDERED = 2,
    DIO_TUPLES_COLUMNS_FALL = 4,
    DIO_TUPLES_REPEAT = 8
};

/* A warp of fold.cu takes so many tuples of a long run. */
enum { DIO_FOLD_CHUNK = 1024 };

#endif
