/* A log of single writes and removals, kept on the host until the whole matrix is next needed. */
#ifndef DIO_MATRIX_PENDING_H
#define DIO_MATRIX_PENDING_H

#include "matrix/matrix.h"

/* Starts zeroed. Positions are those of the stored matrix, and a later record overrides an earlier.
 */
typedef struct {
    int64_t count, capacity;
    int64_t *rows, *columns;
    char *values;
    bool *removed;
    int64_t removal_count;
    bool shadows; /* a record may lie where the stored matrix has an entry */

    /* A hash table of record numbers plus one, over the first `indexed` records. Only a read builds
     * it, so a run of writes costs an append each. */
    int64_t *table;
    int64_t table_size, indexed;
} dio_pending;

/* Makes room for `more` records. */
GrB_Info dio_pending_reserve(dio_pending *log, int64_t more, size_t value_size);
/* Adds a record, for which there is room, and returns where its value goes. */
void *dio_pending_append(dio_pending *log, int64_t i, int64_t j, bool removed, size_t value_size);
/* Makes dio_pending_find unable to fail until `more` further records have been added. */
GrB_Info dio_pending_index(dio_pending *log, int64_t more);
/* The latest record at (i, j), or -1. */
int64_t dio_pending_find(dio_pending *log, int64_t i, int64_t j);
void dio_pending_release(dio_pending *log);

#endif
