#include "cpu/products/race.h"

typedef struct {
    const dio_referee *referee;
    int share_count;
    dio_task_body *body;
    void *job;
    _Atomic bool called_off;
} race;

static void run_share(void *context, dio_task task)
{
    race *run = context;
    if (run->called_off ||
        run->referee->calls_off(run->referee, (double)task.number / run->share_count))
        run->called_off = true;
    else
        run->body(run->job, task);
}

GrB_Info dio_race_tasks(const dio_referee *referee, dio_tasks tasks, dio_task_body *body, void *job)
{
    race run = {referee, tasks.count, body, job, false};
    dio_run_tasks(tasks, referee ? run_share : body, referee ? &run : job);
    return run.called_off ? DIO_OVERTAKEN : GrB_SUCCESS;
}
