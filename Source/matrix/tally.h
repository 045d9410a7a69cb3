/* An entry count that the GPU has yet to report. */
#ifndef DIO_MATRIX_TALLY_H
#define DIO_MATRIX_TALLY_H

#include "core/memory.h"

#include <stdatomic.h>

/* The matrix's holder has a share, and so has each step that is to report. */
typedef struct {
    _Atomic int references;
    _Atomic int outstanding; /* reports; with none, `count` is the matrix's */
    /* Under the device lock. */
    int64_t count;
    int64_t last_report; /* the back end's number for it */
} dio_tally;

/* Each report will be added to `count`. */
static inline GrB_Info dio_tally_new(dio_tally **tally, int64_t count)
{
    DIO_CHECK(dio_allocated(*tally = dio_malloc(1, sizeof **tally)));
    **tally = (dio_tally){.references = 1, .count = count};
    return GrB_SUCCESS;
}

/* Accepts null. */
static inline void dio_tally_release(dio_tally *tally)
{
    if (tally && atomic_fetch_sub(&tally->references, 1) == 1)
        dio_free(tally);
}

#endif
