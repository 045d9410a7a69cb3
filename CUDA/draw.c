/* Drawing the edges of a random graph. */
#include "launch.h"

GrB_Info dio_gpu_draw(int64_t *rows, int64_t *columns, double *weights, const dio_recipe *recipe)
{
    dio_module *module;
    DIO_CHECK(dio_module_load_file(&module, "draw.cu"));
    return DIO_LAUNCH(module, "draw", dio_blocks_for_threads(recipe->edge_count), DIO_THREADS, 0,
                      &rows, &columns, &weights, recipe);
}
