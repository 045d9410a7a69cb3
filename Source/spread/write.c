/* Writing a file: rank 0 takes one block after another, and gives it to the ordinary writer. */
#include "spread/calls.h"

#include "io/files.h"

static GrB_Info fetch_block(dio_object **block, dio_object *A, int r)
{
    return dio_pass(block, dio_job.rank == 0 ? r : -1, dio_local(A), dio_job.rank == r ? 0 : -1);
}

GrB_Info dio_spread_write(const char *path, const DxB_Graph *graph, const DxB_FileOptions *options,
                          bool is_graph)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_row_blocks blocks = {dio_job.size, fetch_block};
    if (dio_job.rank == 0)
        info = dio_file_write(path, graph, options, is_graph, &blocks);
    for (int k = 0;
         dio_job.rank > 0 && k < DIO_WRITING_PASSES * dio_job.size && info == GrB_SUCCESS; k++)
        info = fetch_block(NULL, graph->A, k % dio_job.size);
    return dio_conclude(info, 0);
}
