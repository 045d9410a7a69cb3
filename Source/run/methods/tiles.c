/* Joining a grid of tiles into one matrix, and cutting one into tiles. */
#include "run/methods/methods.h"

/* The rows and columns of the whole's storage that a tile covers. */
static void tile_lists(dio_list lists[2], const dio_execution *run, int64_t t)
{
    const dio_tiling *grid = run->call->details;
    const dio_size size = dio_tile_size(grid, t);
    const bool by_column = run->plan->transposed;
    lists[by_column] = dio_range(grid->row_starts[t / grid->columns], size.rows);
    lists[!by_column] = dio_range(grid->column_starts[t % grid->columns], size.columns);
}

/* Sets *T, which is zeroed, to the tiles in [begin, end), each at its place. Halving the list moves
 * an entry as often as the logarithm of its length. */
static GrB_Info join(dio_matrix *T, const dio_execution *run, int64_t begin, int64_t end)
{
    const dio_backend *backend = run->backend;
    const dio_matrix *whole = &run->call->C->stored;
    if (end - begin == 1) {
        dio_list lists[2];
        tile_lists(lists, run, begin);
        DIO_CHECK(dio_load(backend, T, run->call->others[begin], run->plan->transposed));
        DIO_CHECK(dio_step_cast(backend, T, whole->type));
        return dio_step_scatter(backend, T, whole->row_count, whole->column_count, lists,
                                lists + 1);
    }
    GrB_Info info = GrB_SUCCESS;
    dio_matrix rest = {0};
    DIO_TRY(join(T, run, begin, (begin + end) / 2));
    DIO_TRY(join(&rest, run, (begin + end) / 2, end));
    DIO_TRY(dio_step_overlay(backend, T, &rest));
cleanup:
    dio_matrix_release(&rest);
    return info;
}

GrB_Info dio_run_concatenate(dio_execution *run)
{
    return join(&run->T, run, 0, run->call->other_count);
}

GrB_Info dio_run_split(dio_execution *run)
{
    const dio_tiling *grid = run->call->details;
    for (int64_t t = 0; t < grid->rows * grid->columns; t++) {
        dio_list lists[2];
        tile_lists(lists, run, t);
        run->T = dio_matrix_share(run->A);
        DIO_CHECK(dio_step_gather(run->backend, &run->T, lists, lists + 1));
        DIO_CHECK(dio_object_take(run->backend, grid->tiles[t], &run->T, run->plan->transposed));
    }
    return GrB_SUCCESS;
}
