/* Scratch memory that outlives a call. */
#include "cpu/products/semiring/workspace.h"

#include "core/memory.h"
#include "cpu/products/products.h"

enum { SHELF_COUNT = 256, SMALL_WORKSPACE = 1 << 20 };

static dio_workspace *_Atomic shelves[SHELF_COUNT];

static void discard(dio_workspace *workspace)
{
    if (!workspace)
        return;
    dio_free(workspace->zeroed);
    dio_free(workspace->scratch);
    dio_free(workspace);
}

static dio_workspace *take_from_shelf(void)
{
    dio_workspace *workspace = NULL;
    for (int shelf = 0; shelf < SHELF_COUNT && !workspace; shelf++)
        if (atomic_load_explicit(&shelves[shelf], memory_order_relaxed))
            workspace = atomic_exchange(&shelves[shelf], NULL);
    return workspace;
}

GrB_Info dio_workspace_take(dio_workspace **workspace, int64_t zeroed_bytes, int64_t scratch_bytes)
{
    GrB_Info info = GrB_SUCCESS;
    dio_workspace *taken = take_from_shelf();
    *workspace = NULL;

    if (!taken)
        DIO_TRY(DIO_NEW_ZEROED(taken, 1));
    if (!taken->zeroed || taken->zeroed_bytes < zeroed_bytes) {
        dio_free(taken->zeroed);
        taken->zeroed_bytes = zeroed_bytes;
        DIO_TRY(dio_allocated(taken->zeroed = dio_calloc(zeroed_bytes, 1)));
    }
    if (!taken->scratch || taken->scratch_bytes < scratch_bytes) {
        dio_free(taken->scratch);
        taken->scratch_bytes = scratch_bytes;
        DIO_TRY(DIO_NEW(taken->scratch, scratch_bytes));
    }
    *workspace = taken;
    taken = NULL;

cleanup:
    discard(taken);
    return info;
}

void dio_workspace_return(dio_workspace *workspace, bool lasting)
{
    if (!workspace)
        return;
    if (lasting || workspace->zeroed_bytes + workspace->scratch_bytes <= SMALL_WORKSPACE) {
        for (int shelf = 0; shelf < SHELF_COUNT; shelf++) {
            dio_workspace *empty = NULL;
            if (atomic_compare_exchange_strong(&shelves[shelf], &empty, workspace))
                return;
        }
    }
    discard(workspace);
}

void dio_cpu_products_close(DIO_UNUSED const dio_backend *cpu)
{
    for (int shelf = 0; shelf < SHELF_COUNT; shelf++)
        discard(atomic_exchange(&shelves[shelf], NULL));
}
