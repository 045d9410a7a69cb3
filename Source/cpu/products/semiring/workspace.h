/* Scratch memory that outlives a call, so that thousands of small steps on a large graph do not
 * each pay to clear an array of its size. Any number of threads may take and return it at once. */
#ifndef DIO_CPU_PRODUCTS_SEMIRING_WORKSPACE_H
#define DIO_CPU_PRODUCTS_SEMIRING_WORKSPACE_H

#include "core/error.h"

typedef struct {
    void *zeroed; /* is all zero when taken, and must be so again when returned */
    char *scratch;
    int64_t zeroed_bytes, scratch_bytes;
} dio_workspace;

/* At least that large, and the caller's alone. On failure *workspace is null. */
GrB_Info dio_workspace_take(dio_workspace **workspace, int64_t zeroed_bytes, int64_t scratch_bytes);
/* Frees a large workspace unless it is `lasting`. Accepts null. */
void dio_workspace_return(dio_workspace *workspace, bool lasting);

#endif
