// The edges of a random graph, a thread to each.
#include "toolbox/edges.h"

extern "C" __global__ void draw(int64_t *rows, int64_t *columns, double *weights, dio_recipe recipe)
{
    if (dio_thread() < recipe.edge_count)
        dio_draw_edge(rows, columns, weights, &recipe, dio_thread());
}
