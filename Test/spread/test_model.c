/* The driver's random cases, with most matrices spread for each call. This takes the place of
 * driver/trial.c. */
#include "driver/driver.h"
#include "spread/carriers.h"
#include "spread/ranks.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool starves, on_gpu, has_spread;
static int starved_rank;
static int64_t allowance, spread_calls, failed_calls;

void must_succeed(const char *text, GrB_Info info)
{
    const char *cause = "";
    DxB_error(&cause);
    if (info != GrB_SUCCESS)
        fail("%.200s returned %d: %s", text, info, cause);
}

static void spread_at_random(operand *A)
{
    if (A->matrix && strcmp(A->name, "an earlier duplicate") != 0 && toss(5) > 0)
        spread_in_place(A->matrix, toss(2) ? 1 + toss(9) : INT64_MAX);
    has_spread |= is_spread(A->matrix);
    if (is_spread(A->matrix))
        say("\n  %s is spread", A->name);
}

/* Where ANY has a choice, all ranks must make the same. */
static void make_whole(operand *A)
{
    if (is_spread(A->matrix)) {
        GrB_Matrix whole = whole_copy(A->matrix);
        MUST(GrB_free(&A->matrix));
        A->matrix = whole;
    } else if (A->matrix || A->vector || A->scalar) {
        const uint32_t digest = digest_of(A->matrix   ? A->matrix
                                          : A->vector ? (GrB_Matrix)A->vector
                                                      : (GrB_Matrix)A->scalar);
        if (!is_same_on_all_ranks(&digest, sizeof digest))
            fail("the ranks differ on %s", A->name);
    }
}

static void check_intact(operand *A)
{
    operand whole = *A;
    whole.matrix = is_spread(A->matrix) ? whole_copy(A->matrix) : A->matrix;
    if (whole.matrix || whole.vector || whole.scalar)
        check_operand(&whole);
    if (whole.matrix != A->matrix)
        MUST(GrB_free(&whole.matrix));
}

/* A call on whole operands fails on its own rank alone. */
static void begin_attempt(void)
{
    use_device(on_gpu ? DxB_DEVICE_GPU : DxB_DEVICE_CPU);
    if (starves && has_spread && rank == starved_rank)
        allow_allocations(allowance);
}

void begin_call(const char *text)
{
    say_calling(text);
    has_spread = false;
    for_each_operand(spread_at_random);
    spread_calls += has_spread;
    starved_rank = (int)toss(rank_count);
    allowance = toss(3);
    begin_attempt();
}

bool must_retry(GrB_Info info)
{
    const char *cause = "";
    allow_all_allocations();
    DxB_error(&cause);
    if (starves && info == GrB_OUT_OF_MEMORY) {
        if (!is_same_on_all_ranks(cause, (int64_t)strlen(cause)))
            fail("the ranks fail in different words: %s", cause);
        if (toss(8) == 0)
            for_each_operand(check_intact);
        failed_calls++;
        allowance += 1 + toss(3);
        begin_attempt();
        return true;
    }
    must_succeed("the call", info);
    use_device(DxB_DEVICE_CPU);
    for_each_operand(make_whole);
    return false;
}

static int64_t number_from(const char *variable, int64_t fallback)
{
    const char *text = getenv(variable);
    return text ? strtoll(text, NULL, 10) : fallback;
}

static void run_cases(int64_t usual_count)
{
#define CASE(name)         \
    {                      \
#name, case_##name \
    }
    static const struct {
        const char *name;
        void (*run)(void);
    } operations[] = {CASE(mxm),
                      CASE(mxv),
                      CASE(vxm),
                      CASE(ewise_add),
                      CASE(ewise_multiply),
                      CASE(ewise_union),
                      CASE(apply),
                      CASE(apply_bound),
                      CASE(apply_index),
                      CASE(select),
                      CASE(reduce_rows),
                      CASE(reduce_all),
                      CASE(extract),
                      CASE(transpose)};
    const int64_t first = number_from("DRIVER_FIRST_SEED", 1000 * (int64_t)rank_count);
    const int64_t count = number_from("DRIVER_CASES", usual_count);
    const char *only = getenv("DRIVER_OPERATIONS");
    spread_calls = failed_calls = 0;
    create_user_algebra();
    for (int k = 0; k < COUNT_OF(operations); k++)
        for (int64_t seed = first;
             seed < first + count && (!only || strstr(only, operations[k].name)); seed++) {
            char name[100];
            snprintf(name, sizeof name, "spread/%s/%" PRId64, operations[k].name, seed);
            begin_report(name, count == 1);
            seed_random(operations[k].name, seed);
            use_device(DxB_DEVICE_CPU);
            pick_theme();
            operations[k].run();
            check_operands();
            free_operands();
            free_descriptors();
            model_release();
        }
    free_user_algebra();
    alarm(0); /* which begin_report set */
    cr_assert(spread_calls > 0);
    cr_assert(!starves || failed_calls > 0);
    starves = on_gpu = false;
}

Test(model, gives_the_answers)
{
    run_cases(40);
}

Test(model, gives_them_without_shortcuts)
{
    shun_shortcuts();
    pretend_gpus();
    run_cases(10);
}

Test(model, one_rank_out_of_memory_fails_all_and_changes_nothing)
{
    starves = true;
    run_cases(3);
}

Test(gpus, give_the_models_answers)
{
    const bool is_direct = use_gpus_or_skip();
    const int64_t launches = counter(DxB_KERNEL_LAUNCHES);
    shun_shortcuts();
    on_gpu = true;
    run_cases(6);
    cr_assert(counter(DxB_KERNEL_LAUNCHES) > launches);
    EQUAL(largest_of_ranks(mpi_counter(DxB_MPI_NCCL_BYTES)) > 0, is_direct);
}
