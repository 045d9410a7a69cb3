/* Drawing the edges of a random graph. */
#include "cpu/kernels.h"
#include "toolbox/edges.h"

typedef struct {
    int64_t *rows, *columns;
    double *weights;
    dio_recipe recipe;
} drawing;

static void draw_share(void *job, dio_task task)
{
    const drawing work = *(drawing *)job;
    for (int64_t number = task.begin; number < task.end; number++)
        dio_draw_edge(work.rows, work.columns, work.weights, &work.recipe, number);
}

GrB_Info dio_cpu_draw(DIO_UNUSED const dio_backend *cpu, int64_t *rows, int64_t *columns,
                      double *weights, const dio_recipe *recipe)
{
    enum { EDGE_WORK = 16 };
    dio_run_tasks(dio_tasks_for(recipe->edge_count, EDGE_WORK * (double)recipe->edge_count),
                  draw_share, &(drawing){rows, columns, weights, *recipe});
    return GrB_SUCCESS;
}
