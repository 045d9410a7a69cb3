/* Host scratch memory that outlives a call. */
#include "core/workspace.h"

#include "core/memory.h"

#include <pthread.h>

/* A workspace this small needs no owner. It saves products of a few entries three allocations. */
enum { TINY_WORKSPACE = 8 << 10 };

/* The client's allocator is never called under the lock. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static dio_workspace *all;

/* Another thread of the parent may have been changing the list, which is then abandoned. */
static void recover_in_child(void)
{
    if (pthread_mutex_trylock(&lock) != 0)
        all = NULL;
    pthread_mutex_init(&lock, NULL);
}

__attribute__((constructor)) static void watch_for_fork(void)
{
    pthread_atfork(NULL, NULL, recover_in_child);
}

static bool is_tiny(const dio_workspace *workspace)
{
    return workspace->zeroed_bytes + workspace->scratch_bytes <= TINY_WORKSPACE;
}

/* Gives up the lock, and frees every idle workspace that has no owner and is not tiny. */
static void unlock_and_free_unowned(bool tiny_too)
{
    dio_workspace *unowned = NULL;
    for (dio_workspace **link = &all, *workspace; (workspace = *link);) {
        if (workspace->taken || workspace->owner || (is_tiny(workspace) && !tiny_too)) {
            link = &workspace->next;
        } else {
            *link = workspace->next;
            workspace->next = unowned;
            unowned = workspace;
        }
    }
    pthread_mutex_unlock(&lock);
    for (dio_workspace *next; unowned; unowned = next) {
        next = unowned->next;
        dio_free(unowned->zeroed);
        dio_free(unowned->scratch);
        dio_free(unowned);
    }
}

/* One that must grow gets a new owner when it is returned. */
static dio_workspace *take_idle(int64_t zeroed_bytes, int64_t scratch_bytes)
{
    pthread_mutex_lock(&lock);
    dio_workspace *workspace = all;
    while (workspace && workspace->taken)
        workspace = workspace->next;
    if (workspace) {
        workspace->taken = true;
        if (workspace->zeroed_bytes < zeroed_bytes || workspace->scratch_bytes < scratch_bytes)
            workspace->owner = NULL;
    }
    pthread_mutex_unlock(&lock);
    return workspace;
}

static GrB_Info take_new(dio_workspace **workspace)
{
    DIO_CHECK(DIO_NEW_ZEROED(*workspace, 1));
    pthread_mutex_lock(&lock);
    (*workspace)->taken = true;
    (*workspace)->next = all;
    all = *workspace;
    pthread_mutex_unlock(&lock);
    return GrB_SUCCESS;
}

/* A graph that gains a vertex between products must not need a new workspace for each. */
static int64_t grown(int64_t bytes, int64_t wanted)
{
    return wanted > bytes && wanted - bytes < bytes / 8 ? bytes + bytes / 8 : wanted;
}

GrB_Info dio_workspace_take(dio_workspace **workspace, int64_t zeroed_bytes, int64_t scratch_bytes)
{
    GrB_Info info = GrB_SUCCESS;
    dio_workspace *taken = take_idle(zeroed_bytes, scratch_bytes);
    *workspace = NULL;

    if (!taken)
        DIO_TRY(take_new(&taken));
    if (!taken->zeroed || taken->zeroed_bytes < zeroed_bytes) {
        dio_free(taken->zeroed);
        taken->zeroed_bytes = grown(taken->zeroed_bytes, zeroed_bytes);
        DIO_TRY(dio_allocated(taken->zeroed = dio_calloc(taken->zeroed_bytes, 1)));
    }
    if (!taken->scratch || taken->scratch_bytes < scratch_bytes) {
        dio_free(taken->scratch);
        taken->scratch_bytes = grown(taken->scratch_bytes, scratch_bytes);
        DIO_TRY(DIO_NEW(taken->scratch, taken->scratch_bytes));
    }
    *workspace = taken;
    taken = NULL;

cleanup:
    dio_workspace_return(taken, NULL);
    return info;
}

void dio_workspace_return(dio_workspace *workspace, dio_buffer *owner)
{
    if (!workspace)
        return;
    pthread_mutex_lock(&lock);
    workspace->taken = false;
    if (owner && !workspace->owner && !is_tiny(workspace)) {
        workspace->owner = owner;
        owner->owns_workspaces = true;
    }
    unlock_and_free_unowned(false);
}

void dio_workspaces_disown(const dio_buffer *owner)
{
    pthread_mutex_lock(&lock);
    for (dio_workspace *workspace = all; workspace; workspace = workspace->next)
        if (workspace->owner == owner)
            workspace->owner = NULL;
    unlock_and_free_unowned(false);
}

void dio_workspaces_free(void)
{
    pthread_mutex_lock(&lock);
    for (dio_workspace *workspace = all; workspace; workspace = workspace->next)
        workspace->owner = NULL;
    unlock_and_free_unowned(true);
}
