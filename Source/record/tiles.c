/* The rules of joining a grid of tiles into one matrix, and of cutting one into tiles. */
#include "core/memory.h"
#include "plan/operations.h"
#include "record/check.h"

static GrB_Info begin_tiling(dio_tiling *grid, int64_t rows, int64_t columns)
{
    *grid = (dio_tiling){.rows = rows, .columns = columns};
    if (rows <= 0 || columns <= 0 || dio_saturated_product(rows, columns) > INT32_MAX)
        return DIO_FAIL(GrB_INVALID_VALUE, "a grid cannot have %" PRId64 " by %" PRId64 " tiles",
                        rows, columns);
    DIO_CHECK(DIO_NEW_ZEROED(grid->row_starts, rows + columns + 2));
    grid->column_starts = grid->row_starts + rows + 1;
    return GrB_SUCCESS;
}

/* Any size above the largest stays so, and never overflows. */
static void extend(int64_t *starts, int64_t k, uint64_t length)
{
    const int64_t too_large = DIO_MAX_DIMENSION + 1;
    starts[k + 1] =
        length > DIO_MAX_DIMENSION ? too_large : dio_min(starts[k] + (int64_t)length, too_large);
}

static GrB_Info check_total(const dio_tiling *grid, const dio_object *whole)
{
    const dio_size total = {grid->row_starts[grid->rows], grid->column_starts[grid->columns]};
    return dio_check_size(dio_size_of(whole, false), "the matrix", total, "the grid of tiles");
}

GrB_Info dio_concatenate(dio_object *C, dio_object *const *tiles, int64_t tile_rows,
                         int64_t tile_columns)
{
    GrB_Info info = GrB_SUCCESS;
    dio_tiling grid;
    DIO_TRY(begin_tiling(&grid, tile_rows, tile_columns));
    for (int64_t r = 0; r < tile_rows; r++)
        extend(grid.row_starts, r, (uint64_t)dio_object_rows(tiles[r * tile_columns]));
    for (int64_t c = 0; c < tile_columns; c++)
        extend(grid.column_starts, c, (uint64_t)dio_object_columns(tiles[c]));
    for (int64_t t = 0; t < tile_rows * tile_columns; t++) {
        DIO_TRY(dio_check_cast(tiles[t]->stored.type, "a tile", C->stored.type, "the output"));
        DIO_TRY(dio_check_size(dio_size_of(tiles[t], false), "a tile", dio_tile_size(&grid, t),
                               "its place in the grid"));
    }
    DIO_TRY(check_total(&grid, C));
    DIO_TRY(dio_submit(&(dio_call){"concat", C, .others = tiles,
                                   .other_count = tile_rows * tile_columns, .details = &grid},
                       &dio_concatenate_operation));
cleanup:
    dio_free(grid.row_starts);
    return info;
}

GrB_Info dio_split(dio_object **tiles, int64_t tile_rows, int64_t tile_columns,
                   const GrB_Index *heights, const GrB_Index *widths, dio_object *A)
{
    GrB_Info info = GrB_SUCCESS;
    dio_tiling grid;
    int64_t made = 0;
    DIO_TRY(begin_tiling(&grid, tile_rows, tile_columns));
    for (int64_t r = 0; r < tile_rows; r++)
        extend(grid.row_starts, r, heights[r]);
    for (int64_t c = 0; c < tile_columns; c++)
        extend(grid.column_starts, c, widths[c]);
    DIO_TRY(check_total(&grid, A));

    DIO_TRY(dio_allocated(grid.tiles = dio_malloc(tile_rows * tile_columns, sizeof(dio_object *))));
    for (; made < tile_rows * tile_columns; made++) {
        const dio_size size = dio_tile_size(&grid, made);
        DIO_TRY(dio_object_new_like(&grid.tiles[made], A, size.rows, size.columns));
    }
    DIO_TRY(dio_submit(&(dio_call){"split", .A = A, .details = &grid}, &dio_split_operation));
    for (; made > 0; made--)
        tiles[made - 1] = grid.tiles[made - 1];

cleanup:
    while (made > 0)
        dio_object_free(grid.tiles[--made]);
    dio_free((void *)grid.tiles);
    dio_free(grid.row_starts);
    return info;
}
