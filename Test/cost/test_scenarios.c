/* Ten times the size costs no more where a step touches no more, by work and bytes. */
#include "cost/meter.h"
#include "small_steps/scenarios.h"

METERED_SUITE(scenarios);

enum { SMALL = 16000, LARGE = 10 * SMALL, FIRST_STEPS = 2, STEPS = 3 };

/* The first steps may copy what is shared, or change a format. */
static int64_t cost_of_steps(const scenario *s, GrB_Matrix large)
{
    trial t;
    int64_t before = 0;
    OK(begin_trial(&t, s, large));
    for (int k = -FIRST_STEPS; k < STEPS; k++) {
        before = k == 0 ? cost_so_far() : before;
        const GrB_Info info = take_step(&t);
        if (info != GrB_SUCCESS)
            cr_assert_fail("%s returned %d", name_of(s), (int)info);
    }
    const int64_t cost = cost_so_far() - before;
    end_trial(&t);
    return cost;
}

static void check_format(int format)
{
    enum { SLACK = 1000 };
    GrB_Matrix small[OBJECT_COUNT] = {0}, large[OBJECT_COUNT] = {0};
    int count = 0;
    for (scenario s = {0}; next_scenario(&s);) {
        const int k = object_number(&s);
        if (s.format != format)
            continue;
        if (!small[k]) {
            OK(make_large_object(&small[k], &s, SMALL));
            OK(make_large_object(&large[k], &s, LARGE));
        }
        const int64_t costs[] = {cost_of_steps(&s, small[k]), cost_of_steps(&s, large[k])};
        if (costs[1] > costs[0] + SLACK)
            cr_expect_fail("%s costs %ld, and %ld at ten times the size", name_of(&s), costs[0],
                           costs[1]);
        count++;
    }
    cr_assert_gt(count, 1000);
    for (int k = 0; k < OBJECT_COUNT; k++) {
        OK(GrB_free(&small[k]));
        OK(GrB_free(&large[k]));
    }
}

Test(scenarios, a_step_costs_the_same_on_a_larger_hypersparse_object)
{
    check_format(GxB_HYPERSPARSE);
}

Test(scenarios, a_step_costs_the_same_on_a_larger_sparse_object)
{
    check_format(GxB_SPARSE);
}

Test(scenarios, a_step_costs_the_same_on_a_larger_bitmap)
{
    check_format(GxB_BITMAP);
}

Test(scenarios, a_step_costs_the_same_on_a_larger_full_object)
{
    check_format(GxB_FULL);
}

Test(scenarios, the_meter_sees_a_pass_that_allocates_nothing)
{
    GrB_Matrix A = regular_graph(SMALL);
    const int64_t before = cost_so_far();
    EQUAL(matrix_sum(A), SMALL * ROW_SUM);
    cr_assert_geq(cost_so_far() - before, SMALL);
    OK(GrB_free(&A));
}
