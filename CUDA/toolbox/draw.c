/* Drawing the edges of a random graph. */
#include "common/launch.h"
#include "toolbox/edges.h"

GrB_Info dio_gpu_draw(const dio_backend *backend, int64_t *rows, int64_t *columns, double *weights,
                      const dio_recipe *recipe)
{
    dio_module *module;
    DIO_CHECK(dio_module_load_untyped(dio_gpu_of(backend), &module));
    return DIO_LAUNCH(module, "draw", dio_blocks_for_threads(recipe->edge_count), DIO_THREADS, 0,
                      &rows, &columns, &weights, recipe);
}
