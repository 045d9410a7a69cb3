/* What launchers hand to every kind of kernel. Like each NAME_arguments.h, this is read as C by the
 * host and as C++ by the device. */
#ifndef DIO_COMMON_ARGUMENTS_H
#define DIO_COMMON_ARGUMENTS_H

#include "matrix/format.h"

/* A member that the device sees as a type derived from the host's, with functions and no more data.
 */
#ifdef __cplusplus
#define DIO_AS(host_type, device_type) device_type
#else
#define DIO_AS(host_type, device_type) host_type
#include <stdalign.h>
#include <stdbool.h>
#include <stdint.h>
#endif
#define DIO_MATRIX(Item) DIO_AS(dio_gpu_matrix, Item)

/* A warp takes a tile of items, and a block a tile for each of its warps. Eight loads in flight for
 * each thread keep the memory busy. */
enum {
    DIO_WARP = 32,
    DIO_THREADS = 256,
    DIO_ITEMS = 8,
    DIO_TILE = DIO_WARP * DIO_ITEMS,
    DIO_BLOCK_ITEMS = DIO_THREADS * DIO_ITEMS
};

/* How a kernel tells the host a few words, in half the time of a copy: it takes a mailbox by value
 * and posts to it exactly once (common/runtime.cuh), and the host spins until it has. */
typedef struct {
    int64_t *words; /* DIO_MAILBOX_BYTES of host memory, as the device addresses them */
    int64_t *flag;
    int64_t ticket;
    int64_t *counters; /* the GPU's */
} dio_mailbox;

/* A matrix's layout is its dio_format and these. */
enum { DIO_LAYOUT_ISO = 16, DIO_LAYOUT_WIDE = 32, DIO_LAYOUT_ONE_ROW = 64 };

typedef struct {
    int64_t *offsets, *row_names; /* neither is there for one row */
    void *indices;
    uint8_t *present;
    void *values;
    const int64_t *tile_rows;
    int64_t row_count, column_count, stored_rows, entry_count;
    alignas(16) uint64_t iso_value[DIO_ARGUMENT_VALUE_SIZE / 8]; /* padded with zeros */
} dio_gpu_matrix;

typedef struct {
    const void *items;
    int64_t count, start, step, wide;
} dio_gpu_list;

/* A bit for each of `count` items. */
typedef struct {
    uint32_t *bits;
    int64_t *ranks; /* for each tile: its count after dio_mark, and its rank after the scan */
    int64_t count;
} dio_gpu_marks;

/* A scan over the blocks of a running grid. */
typedef struct {
    int64_t *words;      /* cleared: one that hands out the turns, and then a link for each block */
    dio_mailbox mailbox; /* gets the sum of all amounts */
} dio_gpu_chain;

#endif
