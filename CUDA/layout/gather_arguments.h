/* The arguments of gather.cu and gather_short_rows.cu. */
#ifndef DIO_GATHER_ARGUMENTS_H
#define DIO_GATHER_ARGUMENTS_H

#include "common/arguments.h"

/* Of a block. The last three are for short rows. */
enum {
    CHAINED_THREADS = 512,
    ROWS_PER_THREAD = 2,
    BLOCK_ROWS = CHAINED_THREADS * ROWS_PER_THREAD,
    MOST_ENTRIES = BLOCK_ROWS * DIO_ITEMS
};

/* The window of row i runs from low + slope * i to high + slope * i, both included. */
typedef struct {
    DIO_AS(dio_gpu_list, dio_list) list;
    int64_t low, high, slope;
} gather_rows;

/* How a candidate's column is found in the list: METHOD. Kernels test these with #if. */
#define CONTIGUOUS 0
#define STRIDED 1
#define TABULATED 2
#define SEARCHED 3

/* Thirty-two of A's columns: which of them are listed, and where the list has the first. */
typedef struct {
    alignas(8) uint32_t listed;
    uint32_t first_number;
} gather_column_group;

typedef struct {
    DIO_AS(dio_gpu_list, dio_list) list;
    gather_column_group *table; /* if TABULATED */
    int64_t *directory;         /* if SEARCHED: where the list reaches each multiple of 2^shift */
    int64_t shift;
} gather_columns;

typedef struct {
    int64_t *offsets; /* of each row taken, among the candidates */
    int64_t *starts;  /* the slot in A of each such row's first candidate */
    const int64_t *tile_rows;
    int64_t row_count;
} gather_candidates;

#endif
