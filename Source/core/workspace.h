/* Host scratch memory that outlives a call, so that thousands of small steps on a large graph do
 * not each pay to clear an array of its size. Any number of threads may take and return it at once.
 *
 * A workspace is kept only as long as its *owner*: a buffer of the matrix whose size called for it.
 * So freeing a graph frees its workspaces, and a loop over a graph that lives on never loses them.
 */
#ifndef DIO_CORE_WORKSPACE_H
#define DIO_CORE_WORKSPACE_H

#include "core/buffer.h"

typedef struct dio_workspace {
    void *zeroed; /* is all zero when taken, and must be so again when returned */
    char *scratch;
    int64_t zeroed_bytes, scratch_bytes;

    /* Under the lock of the list of all workspaces. */
    bool taken;
    const dio_buffer *owner; /* null if it has none */
    struct dio_workspace *next;
} dio_workspace;

/* At least that large, and the caller's alone. On failure *workspace is null. */
GrB_Info dio_workspace_take(dio_workspace **workspace, int64_t zeroed_bytes, int64_t scratch_bytes);
/* Keeps it for later calls, with `owner` as its owner unless it has one already. If `owner` is
 * null, only a tiny workspace or one that has an owner is kept. Accepts a null workspace. */
void dio_workspace_return(dio_workspace *workspace, dio_buffer *owner);

/* Frees the workspaces of a buffer that is ending. */
void dio_workspaces_disown(const dio_buffer *owner);
/* Frees all that are not taken. */
void dio_workspaces_free(void);

#endif
