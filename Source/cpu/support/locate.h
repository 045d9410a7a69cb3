/* Where a batch of entries lies: by row and column, or in another matrix. */
#ifndef DIO_CPU_SUPPORT_LOCATE_H
#define DIO_CPU_SUPPORT_LOCATE_H

#include "cpu/support/flags.h"
#include "cpu/support/simd.h"

/* The row of each entry of a compressed A, from position `begin`. */
void dio_entry_rows(int64_t *rows, const dio_view *A, int64_t begin, int64_t count);

/* The places of items from `begin` of segments that start at `starts` and, laid end to end, at
 * `offsets`. A new list goes in `room`. */
dio_places dio_segment_places(const int64_t *offsets, const int64_t *starts, int64_t segment_count,
                              int64_t begin, int64_t count, int64_t *room);

/* The coordinates of at least one rising position in an A of any format. */
void dio_coordinates(int64_t *rows, int64_t *columns, const dio_view *A, dio_places positions,
                     int64_t count);

/* The places in a dense matrix of the entries of a compressed A, from position `begin`. A new list
 * goes in `room`. */
dio_places dio_entry_places(const dio_view *A, int64_t begin, int64_t count, int64_t *room);

/* What a matrix has at the coordinates of a batch of another's entries. */
typedef struct {
    dio_flags present;
    dio_places positions; /* where present; in a dense matrix, of the absent places too */
    union {
        int64_t wide[DIO_BATCH];
        int32_t narrow[DIO_BATCH + DIO_SIMD_OVERRUN];
    } room;
} dio_match;

/* Looks the driver's slots from `begin` up in X. If the driver is dense, so is X. The cost follows
 * the batch, however many entries X has. */
void dio_look_up(dio_match *match, const dio_view *X, const dio_view *driver, int64_t begin,
                 int64_t count);

#endif
