/* A log of single writes and removals, kept on the host until the whole matrix is next needed. */
#ifndef DIO_MATRIX_PENDING_H
#define DIO_MATRIX_PENDING_H

#include "matrix/list.h"

typedef struct dio_log_index dio_log_index;

/* Starts zeroed. Positions are those of the stored matrix, and a later record overrides an earlier.
 */
typedef struct {
    int64_t count, capacity;
    int64_t *rows, *columns;
    char *values;
    bool *removed;
    bool removes; /* some record may be a removal */
    bool shadows; /* some record may lie where the stored matrix has an entry */
    float regret; /* the work that readers have spent on looking through it */
    /* Only a read builds this, so a run of writes costs an append each. */
    dio_log_index *index;
} dio_pending;

/* The most records that can be indexed. */
#define DIO_MOST_RECORDS ((int64_t)1 << 31)

/* Makes room for `more` records. */
GrB_Info dio_pending_reserve(dio_pending *log, int64_t more, size_t value_size);
/* Adds a record, for which there is room, and returns where its value goes. */
void *dio_pending_append(dio_pending *log, int64_t i, int64_t j, bool removed, size_t value_size);
void dio_pending_release(dio_pending *log);

/* ---- Reading a log that has records. Whoever may share the object holds its lock. ---- */

/* How many records dio_pending_index has yet to go through. */
int64_t dio_pending_unindexed(const dio_pending *log);
/* Brings the index up to date, which leaves one record for each place. The rest need this first. */
GrB_Info dio_pending_index(dio_pending *log, size_t value_size);
/* The record at (i, j), or -1. */
int64_t dio_pending_find(const dio_pending *log, int64_t i, int64_t j);
/* How many more entries the matrix has with the log than without. Of A it reads the structure. */
int64_t dio_pending_gain(dio_pending *log, const dio_view *A);

/* Appends to `part` the records at the entries of a compressed matrix, or of its transpose. */
GrB_Info dio_pending_copy_places(dio_pending *part, const dio_pending *log, size_t value_size,
                                 const dio_view *places, bool transposed);
/* Appends those within two rising lists on the host, and perhaps some others. */
GrB_Info dio_pending_copy_region(dio_pending *part, dio_pending *log, const dio_matrix *A,
                                 const dio_list *rows, const dio_list *columns);
/* Makes a short log with one record for each place, and no index, into a log of new entries that
 * gives an empty matrix what it would give the compressed A. */
GrB_Info dio_pending_absorb(dio_pending *log, const dio_view *A);

#endif
