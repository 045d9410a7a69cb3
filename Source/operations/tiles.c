/* Joining a grid of tiles into one matrix, and cutting one into tiles. */
#include "operations/operand.h"
#include "record/check.h"

#include "core/memory.h"

typedef struct {
    dio_object *whole;
    dio_object **tiles; /* by row */
    int64_t rows, columns;
    int64_t *row_starts, *column_starts; /* in one block; each ends with the total */
} tiling;

static GrB_Info begin_tiling(tiling *grid, dio_object *whole, int64_t rows, int64_t columns)
{
    *grid = (tiling){.whole = whole, .rows = rows, .columns = columns};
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

static GrB_Info check_total(const tiling *grid)
{
    const dio_size total = {grid->row_starts[grid->rows], grid->column_starts[grid->columns]};
    return dio_check_size(dio_size_of(grid->whole, false), "the matrix", total,
                          "the grid of tiles");
}

static dio_size tile_size(const tiling *grid, int64_t t)
{
    const int64_t *row = grid->row_starts + t / grid->columns;
    const int64_t *column = grid->column_starts + t % grid->columns;
    return (dio_size){row[1] - row[0], column[1] - column[0]};
}

/* The rows and columns of the whole's storage that a tile covers. */
static void tile_lists(dio_list lists[2], const tiling *grid, int64_t t)
{
    const dio_size size = tile_size(grid, t);
    const bool by_column = grid->whole->by_column;
    lists[by_column] = dio_range(grid->row_starts[t / grid->columns], size.rows);
    lists[!by_column] = dio_range(grid->column_starts[t % grid->columns], size.columns);
}

/* Sets *T, which is zeroed, to the tiles in [begin, end), each at its place. Halving the list moves
 * an entry as often as the logarithm of its length. */
static GrB_Info join(dio_matrix *T, const dio_backend *backend, const tiling *grid, int64_t begin,
                     int64_t end)
{
    const dio_matrix *whole = &grid->whole->stored;
    if (end - begin == 1) {
        dio_list lists[2];
        tile_lists(lists, grid, begin);
        DIO_CHECK(dio_operand(T, backend, grid->tiles[begin], grid->whole->by_column));
        DIO_CHECK(dio_step_cast(backend, T, whole->type));
        return dio_step_scatter(backend, T, whole->row_count, whole->column_count, lists,
                                lists + 1);
    }
    GrB_Info info = GrB_SUCCESS;
    dio_matrix rest = {0};
    DIO_TRY(join(T, backend, grid, begin, (begin + end) / 2));
    DIO_TRY(join(&rest, backend, grid, (begin + end) / 2, end));
    DIO_TRY(dio_step_overlay(backend, T, &rest));
cleanup:
    dio_matrix_release(&rest);
    return info;
}

static GrB_Info concatenate(const dio_backend *backend, void *context)
{
    GrB_Info info = GrB_SUCCESS;
    const tiling *grid = context;
    dio_matrix T = {0};
    DIO_TRY(join(&T, backend, grid, 0, grid->rows * grid->columns));
    DIO_TRY(dio_object_take(backend, grid->whole, &T, grid->whole->by_column));
cleanup:
    dio_matrix_release(&T);
    return info;
}

GrB_Info dio_concatenate(dio_object *C, dio_object *const *tiles, int64_t tile_rows,
                         int64_t tile_columns)
{
    GrB_Info info = GrB_SUCCESS;
    tiling grid;
    DIO_TRY(begin_tiling(&grid, C, tile_rows, tile_columns));
    grid.tiles = (dio_object **)tiles;
    for (int64_t r = 0; r < tile_rows; r++)
        extend(grid.row_starts, r, (uint64_t)dio_object_rows(tiles[r * tile_columns]));
    for (int64_t c = 0; c < tile_columns; c++)
        extend(grid.column_starts, c, (uint64_t)dio_object_columns(tiles[c]));

    dio_job job;
    dio_job_begin(&job, "concat", concatenate, &grid);
    for (int64_t t = 0; t < tile_rows * tile_columns; t++) {
        DIO_TRY(dio_check_cast(tiles[t]->stored.type, "a tile", C->stored.type, "the output"));
        DIO_TRY(dio_check_size(dio_size_of(tiles[t], false), "a tile", tile_size(&grid, t),
                               "its place in the grid"));
        DIO_TRY(dio_finish(tiles[t]));
        dio_job_reads(&job, &tiles[t]->stored, true);
        job.work += 4 * (double)dio_slot_count(&tiles[t]->stored);
    }
    DIO_TRY(check_total(&grid));
    DIO_TRY(dio_job_run(&job));
cleanup:
    dio_free(grid.row_starts);
    return info;
}

static GrB_Info split(const dio_backend *backend, void *context)
{
    GrB_Info info = GrB_SUCCESS;
    const tiling *grid = context;
    dio_matrix T = {0};
    for (int64_t t = 0; t < grid->rows * grid->columns; t++) {
        dio_list lists[2];
        tile_lists(lists, grid, t);
        T = dio_matrix_share(&grid->whole->stored);
        DIO_TRY(dio_step_gather(backend, &T, lists, lists + 1));
        DIO_TRY(dio_object_take(backend, grid->tiles[t], &T, grid->whole->by_column));
    }
cleanup:
    dio_matrix_release(&T);
    return info;
}

GrB_Info dio_split(dio_object **tiles, int64_t tile_rows, int64_t tile_columns,
                   const GrB_Index *heights, const GrB_Index *widths, dio_object *A)
{
    GrB_Info info = GrB_SUCCESS;
    tiling grid;
    int64_t made = 0;
    DIO_TRY(begin_tiling(&grid, A, tile_rows, tile_columns));
    for (int64_t r = 0; r < tile_rows; r++)
        extend(grid.row_starts, r, heights[r]);
    for (int64_t c = 0; c < tile_columns; c++)
        extend(grid.column_starts, c, widths[c]);
    DIO_TRY(check_total(&grid));
    DIO_TRY(dio_finish(A));

    DIO_TRY(dio_allocated(grid.tiles = dio_malloc(tile_rows * tile_columns, sizeof(dio_object *))));
    for (; made < tile_rows * tile_columns; made++) {
        const dio_size size = tile_size(&grid, made);
        DIO_TRY(dio_object_new_like(&grid.tiles[made], A, size.rows, size.columns));
    }
    dio_job job;
    dio_job_begin(&job, "split", split, &grid);
    dio_job_reads(&job, &A->stored, true);
    job.work = 2 * dio_pass_work(&A->stored);
    DIO_TRY(dio_job_run(&job));
    for (; made > 0; made--)
        tiles[made - 1] = grid.tiles[made - 1];

cleanup:
    while (made > 0)
        dio_object_free(grid.tiles[--made]);
    dio_free(grid.tiles);
    dio_free(grid.row_starts);
    return info;
}
