/* Building the caches of a streaming pull. */
#include "vector_products/pull_caches.h"

#include "common/caches.h"
#include "common/marks.h"
#include "core/trace.h"

static GrB_Info build_row_map(dio_gpu *gpu, dio_buffer **derived, const dio_matrix *B)
{
    GrB_Info info = GrB_SUCCESS;
    const int64_t *offsets = dio_on_device(B->offsets);
    const dio_gpu_list starts = {.items = offsets, .count = B->stored_rows + 1, .wide = true};
    dio_module *module;
    dio_marks ends = {0};
    dio_buffer *filled = NULL, *presence = NULL;
    int64_t filled_count = B->filled_rows;
    DIO_TRY(dio_module_load_untyped(gpu, &module));
    DIO_TRY(dio_marks_from_list(gpu, &ends, B->entry_count, starts, -1,
                                filled_count < 0 ? &filled_count : NULL));
    DIO_TRY(dio_buffer_new(&filled, DIO_DEVICE, filled_count, sizeof(int32_t)));
    DIO_TRY(dio_buffer_new(&presence, DIO_DEVICE, B->stored_rows, 1));
    void *rows = dio_on_device(filled), *present = dio_on_device(presence);
    DIO_TRY(DIO_LAUNCH(module, "list_filled_rows", dio_blocks_for_threads(B->stored_rows),
                       DIO_THREADS, 0, &rows, &present, &offsets, &B->stored_rows, &ends.argument));

    derived[DIO_ROW_ENDS] = dio_buffer_share(ends.bits);
    derived[DIO_ROW_END_RANKS] = dio_buffer_share(ends.ranks);
    derived[DIO_FILLED_ROWS] = dio_buffer_share(filled);
    derived[DIO_ROW_PRESENCE] = dio_buffer_share(presence);
cleanup:
    dio_marks_release(&ends);
    dio_buffer_release(filled);
    dio_buffer_release(presence);
    return info;
}

GrB_Info dio_gpu_row_map(dio_gpu *gpu, dio_row_map *map, const dio_matrix *B)
{
    dio_caches *caches;
    DIO_CHECK(dio_buffer_read(B->offsets, DIO_DEVICE));
    DIO_CHECK(dio_caches_of(&caches, B->offsets));
    dio_buffer **derived = caches->derived;
    if (!derived[DIO_ROW_ENDS])
        DIO_CHECK(build_row_map(gpu, derived, B));
    for (int k = DIO_ROW_ENDS; k <= DIO_ROW_PRESENCE; k++)
        DIO_CHECK(dio_buffer_read(derived[k], DIO_DEVICE));
    const int64_t filled_count = (int64_t)(derived[DIO_FILLED_ROWS]->bytes / sizeof(int32_t));
    const pull_row_map argument = {
        dio_on_device(derived[DIO_ROW_ENDS]), dio_on_device(derived[DIO_ROW_END_RANKS]),
        dio_on_device(derived[DIO_FILLED_ROWS]),
        filled_count < B->stored_rows ? dio_on_device(derived[DIO_ROW_PRESENCE]) : NULL};
    *map = (dio_row_map){argument, filled_count, derived[DIO_ROW_PRESENCE]};
    return GrB_SUCCESS;
}

static GrB_Info invert(dio_module *module, dio_buffer *target, const dio_buffer *order,
                       int64_t count)
{
    void *numbers = dio_on_device(target), *items = dio_on_device(order);
    return DIO_LAUNCH(module, "invert", dio_blocks_for_threads(count), DIO_THREADS, 0, &numbers,
                      &items, &count);
}

static GrB_Info rank_columns(dio_gpu *gpu, dio_buffer **derived, const dio_matrix *B,
                             int64_t hot_count)
{
    enum { LEAST_HOT_SHARE = 5 }; /* one entry in so many */
    GrB_Info info = GrB_SUCCESS;
    const int64_t blocks = dio_blocks_for_tiles(B->entry_count);
    const int32_t *indices = dio_on_device(B->indices);
    dio_module *module;
    dio_sortable columns = {B->column_count, .key_size = sizeof(uint32_t),
                            .payload_size = sizeof(int32_t)};
    dio_buffer *renumbered = NULL;
    DIO_TRY(dio_module_load_untyped(gpu, &module));
    DIO_TRY(dio_buffer_new(&columns.keys, DIO_DEVICE, columns.count, columns.key_size));
    DIO_TRY(dio_buffer_new(&columns.payloads, DIO_DEVICE, columns.count, columns.payload_size));
    DIO_TRY(dio_buffer_new(&renumbered, DIO_DEVICE, B->entry_count, sizeof(int32_t)));

    void *keys = dio_on_device(columns.keys);
    DIO_TRY(dio_device_fill(gpu, keys, 0xff, columns.keys->bytes));
    DIO_TRY(
        DIO_LAUNCH(module, "count_down", blocks, DIO_THREADS, 0, &keys, &indices, &B->entry_count));
    DIO_TRY(invert(module, columns.payloads, NULL, columns.count));
    DIO_TRY(dio_radix_sort(gpu, &columns, 0, dio_bits_below(B->stored_rows + 1)));
    const dio_mailbox used_mailbox = dio_mailbox_open(gpu);
    int64_t used;
    keys = dio_on_device(columns.keys);
    DIO_TRY(DIO_LAUNCH(module, "count_used", 1, 1, 0, &keys, &columns.count, &used_mailbox));
    DIO_TRY(dio_mailbox_read(gpu, used_mailbox, &used, sizeof used));
    DIO_TRY(invert(module, columns.keys, columns.payloads, used));
    dio_buffer_trim(columns.payloads, used, columns.payload_size);

    void *target = dio_on_device(renumbered);
    const dio_mailbox mailbox = dio_mailbox_open(gpu);
    int64_t hot_entries;
    DIO_TRY(DIO_LAUNCH(module, "renumber", dio_resident_blocks(gpu, blocks), DIO_THREADS, 0,
                       &target, &indices, &B->entry_count, &keys, &hot_count, &mailbox));
    DIO_TRY(dio_mailbox_read(gpu, mailbox, &hot_entries, sizeof hot_entries));
    DIO_TRACE("ranked columns");
    if (hot_entries >= B->entry_count / LEAST_HOT_SHARE) {
        derived[DIO_COLUMN_RANKS] = dio_buffer_share(renumbered);
        derived[DIO_RANKED_COLUMNS] = dio_buffer_share(columns.payloads);
    }
cleanup:
    dio_sortable_release(&columns);
    dio_buffer_release(renumbered);
    return info;
}

static GrB_Info shorten_columns(dio_gpu *gpu, dio_buffer **derived, const dio_matrix *B)
{
    GrB_Info info = GrB_SUCCESS;
    const int64_t tiles = dio_divide_up(B->entry_count, DIO_TILE);
    dio_buffer *distances = NULL, *bases = NULL;
    dio_module *module;
    int64_t fitting;
    DIO_TRY(dio_module_load_untyped(gpu, &module));
    DIO_TRY(dio_buffer_new(&distances, DIO_DEVICE, tiles, DIO_TILE * sizeof(uint16_t)));
    DIO_TRY(dio_buffer_new(&bases, DIO_DEVICE, tiles, sizeof(int32_t)));
    const pull_short_columns target = {dio_on_device(distances), dio_on_device(bases)};
    const int32_t *indices = dio_on_device(B->indices);
    const dio_mailbox mailbox = dio_mailbox_open(gpu);
    DIO_TRY(DIO_LAUNCH(module, "shorten_columns",
                       dio_resident_blocks(gpu, dio_blocks_for_tiles(B->entry_count)), DIO_THREADS,
                       0, &target.distances, &target.bases, &indices, &B->entry_count, &mailbox));
    DIO_TRY(dio_mailbox_read(gpu, mailbox, &fitting, sizeof fitting));
    /* A tile that does not fit is read twice. */
    if (fitting >= tiles - tiles / 4) {
        derived[DIO_SHORT_COLUMNS] = dio_buffer_share(distances);
        derived[DIO_TILE_BASES] = dio_buffer_share(bases);
    }
cleanup:
    dio_buffer_release(distances);
    dio_buffer_release(bases);
    return info;
}

static GrB_Info copy_columns(dio_gpu *gpu, dio_buffer **derived, const dio_matrix *B,
                             int64_t hot_count)
{
    /* A pull of fewer entries is over before memory's speed tells. With fewer for each column,
     * putting the vector in the order of the ranks costs more than it saves. */
    enum { LEAST_ENTRIES = 1 << 20, LEAST_ENTRIES_PER_COLUMN = 8 };
    if (B->entry_count >= LEAST_ENTRIES)
        DIO_CHECK(shorten_columns(gpu, derived, B));
    const bool may_rank = hot_count > 0 && B->column_count >= 2 * hot_count &&
                          B->entry_count / LEAST_ENTRIES_PER_COLUMN >= B->column_count;
    return may_rank && !derived[DIO_SHORT_COLUMNS] ? rank_columns(gpu, derived, B, hot_count)
                                                   : GrB_SUCCESS;
}

/* Whether both are on the device, where they then stay. One that was evicted is not worth its way
 * back. */
static bool hold(dio_buffer *first, dio_buffer *second)
{
    return dio_on_device(first) && dio_on_device(second) &&
           dio_buffer_read(first, DIO_DEVICE) == GrB_SUCCESS &&
           dio_buffer_read(second, DIO_DEVICE) == GrB_SUCCESS;
}

GrB_Info dio_gpu_column_copy(dio_gpu *gpu, dio_column_copy *copy, const dio_matrix *B,
                             int64_t hot_count)
{
    enum { USES_TO_REPAY = 4 }; /* ranking costs about so many pulls */
    dio_caches *caches;
    if (dio_needs_wide_indices(B->column_count))
        return GrB_SUCCESS;
    DIO_CHECK(dio_caches_of(&caches, B->indices));
    dio_buffer **derived = caches->derived;
    if (++caches->uses == USES_TO_REPAY) {
        const GrB_Info info = copy_columns(gpu, derived, B, hot_count);
        DIO_CHECK(info == GrB_OUT_OF_MEMORY ? GrB_SUCCESS : info);
    }
    if (hold(derived[DIO_SHORT_COLUMNS], derived[DIO_TILE_BASES])) {
        copy->shortened = (pull_short_columns){dio_on_device(derived[DIO_SHORT_COLUMNS]),
                                               dio_on_device(derived[DIO_TILE_BASES])};
    } else if (hot_count > 0 && hold(derived[DIO_COLUMN_RANKS], derived[DIO_RANKED_COLUMNS])) {
        copy->ranks = dio_on_device(derived[DIO_COLUMN_RANKS]);
        copy->columns = dio_on_device(derived[DIO_RANKED_COLUMNS]);
        copy->count = (int64_t)(derived[DIO_RANKED_COLUMNS]->bytes / sizeof(int32_t));
    }
    return GrB_SUCCESS;
}
