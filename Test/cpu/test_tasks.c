/* Dividing work among threads. */
#include "support/support.h"

#include "core/team.h"
#include "cpu/support/tasks.h"

#include <omp.h>

LIBRARY_SUITE(tasks);

typedef struct {
    _Atomic int64_t items, in_teams;
} tally;

static void count_items(void *context, dio_task task)
{
    tally *job = context;
    job->items += task.end - task.begin;
    job->in_teams += omp_in_parallel();
}

Test(tasks, a_team_that_has_lost_time_leaves_only_brief_work_to_the_caller)
{
    enum { ITEMS = 1000 };
    const double brief = 1e6, lengthy = 1e9;
    OK(GxB_Global_Option_set_INT32(GxB_NTHREADS, 4));
    const dio_tasks before = dio_tasks_for(ITEMS, brief);
    dio_team_credit(1);
    dio_team_credit(-1);
    cr_assert_not(dio_team_rests(), "the credit covers one stall, however long");

    tally alone, together = {0};
    bool rested = false;
    for (int turn = 0; turn < 10 && !rested; turn++) { /* the rest may end while this waits */
        alone.items = alone.in_teams = 0;
        dio_team_credit(-1);
        cr_assert(dio_team_for(brief) == 1 || !dio_team_rests());
        dio_run_tasks(dio_tasks_for(ITEMS, brief), count_items, &alone);
        rested = dio_team_rests();
    }
    EQUAL(alone.items, ITEMS);
    EQUAL(alone.in_teams, 0);
    EQUAL(dio_tasks_for(ITEMS, brief).count, before.count);

    const dio_tasks tasks = dio_tasks_for(ITEMS, lengthy);
    dio_run_tasks(tasks, count_items, &together);
    EQUAL(together.items, ITEMS);
    EQUAL(together.in_teams, tasks.count);
}
