/* The loop over seeds, and what each mode does around a call. */
#include "driver/driver.h"
#include "support/support.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum { CPU, GPU, EITHER } side;

static const struct {
    const char *name;
    int64_t cases; /* per operation; a GPU spends most of its time compiling */
    side under_test, otherwise;
    void (*starve)(int64_t allowed);
} modes[] = {[MODE_cpu] = {"cpu", 1000, CPU, CPU, NULL},
             [MODE_starved] = {"starved", 120, CPU, CPU, allow_allocations},
             [MODE_gpu] = {"gpu", 64, GPU, CPU, NULL},
             [MODE_mixed] = {"mixed", 32, EITHER, EITHER, NULL},
             [MODE_capped] = {"capped", 32, GPU, GPU, NULL},
             [MODE_starved_device] = {"starved_device", 32, GPU, EITHER, allow_device_allocations},
             [MODE_starved_host] = {"starved_host", 32, GPU, EITHER, allow_allocations}};

static trial_mode mode;

extern double dio_touch_work; /* of plan/cut.h, whose other names would clash with the model's */
extern int64_t dio_most_fused_items; /* likewise, of plan/fusion.h */

/* ---- Calls ---- */

/* How many allocations a starved call is allowed, and how many calls have wanted more. */
static int64_t allowance, starved_calls;
static int64_t declines_before, launches;

/* Modes that toss for a side all toss as often, so that they need the same kernels. */
static void choose_side(side wanted)
{
    const bool tossed = modes[mode].otherwise == EITHER && toss(2);
    use_device(wanted == GPU || (wanted == EITHER && tossed) ? DxB_DEVICE_GPU : DxB_DEVICE_CPU);
}

void must_succeed(const char *text, GrB_Info info)
{
    if (info != GrB_SUCCESS) {
        const char *cause = "";
        DxB_error(&cause);
        fail("%.200s returned %d: %s", text, info, cause);
    }
    if (modes[mode].otherwise == EITHER)
        choose_side(EITHER);
}

static void begin_attempt(void)
{
    choose_side(modes[mode].under_test);
    declines_before = counter(DxB_DECLINES);
}

void begin_call(const char *text)
{
    say_calling(text);
    begin_attempt();
    launches -= counter(DxB_KERNEL_LAUNCHES);
    if (mode == MODE_starved)
        allowance = 0;
    if (modes[mode].starve)
        modes[mode].starve(allowance);
}

bool must_retry(GrB_Info info)
{
    const bool host_ran_dry = allow_all_allocations();
    const bool ran_dry = allow_all_device_allocations() || host_ran_dry;
    starved_calls += ran_dry;
    if (ran_dry && info == GrB_OUT_OF_MEMORY) {
        /* Looking finishes pending work, so looking every time would leave that untried. */
        if (mode != MODE_starved || toss(8) == 0) {
            say("\n  checking that nothing changed when allocation %" PRId64 " failed", allowance);
            check_operands();
        }
        begin_attempt();
        if (mode == MODE_starved)
            allow_allocations(++allowance);
        return true;
    }
    must_succeed("the call", info);
    launches += counter(DxB_KERNEL_LAUNCHES);
    const bool may_decline = ran_dry || mode == MODE_capped || theme.type == T_OPAQUE;
    if (!may_decline && counter(DxB_DECLINES) != declines_before)
        fail("the GPU declined; DIOID_TRACE=1 says why");
    choose_side(modes[mode].otherwise);
    return false;
}

/* ---- Trials ---- */

static bool starves_on_gpu(void)
{
    return mode == MODE_starved_device || mode == MODE_starved_host;
}

static void draw_settings(void)
{
    static const int thread_counts[] = {1, 1, 1, 2, 2, 3, 4, 7};
    static const double chunks[] = {1, 1, 16, 256, 65536};
    const int threads = DRAW_FROM(thread_counts);
    const double chunk = DRAW_FROM(chunks);
    MUST(GrB_Global_set_INT32(GrB_GLOBAL, threads, (int)GxB_NTHREADS));
    MUST(GxB_Global_Option_set_FP64(GxB_CHUNK, chunk));
    say("\n  %d threads, chunk %g", threads, chunk);

    const bool repeatable = draw(6) == 0;
    MUST(DxB_Option_set(DxB_REPEATABLE, repeatable));
    say("%s", repeatable ? ", repeatable" : "");

    /* Matrices this small are cut into parts only if that seems to cost nothing. */
    static const double touch_works[] = {32, 0.5, 0.02, 0.02};
    dio_touch_work = DRAW_FROM(touch_works);
    say(", touching an entry costs %g", dio_touch_work);

    /* Large vectors take other kernels than fused ones, so small ones must reach those too. */
    /* A run that asks for special kernels is there to test them, and a fused call uses none. */
    const char *kernels = getenv("DIOID_KERNELS");
    dio_most_fused_items = draw(2) && !(kernels && strcmp(kernels, "special") == 0) ? 1 << 16 : 0;
    say("%s", dio_most_fused_items ? "" : ", never fused");
    if (mode == MODE_capped) {
        const int64_t cap = (int64_t)1024 << toss(12);
        MUST(DxB_Option_set(DxB_DEVICE_MEMORY, cap));
        say(", %" PRId64 " bytes on the device", cap);
    }
    if (starves_on_gpu() && allowance < INT64_MAX)
        say(", %" PRId64 " allocations allowed to each call", allowance);
}

static void run_trial(const char *operation, void (*run_case)(void), int64_t seed, bool verbose)
{
    char name[100];
    snprintf(name, sizeof name, "%s/%s/%" PRId64, modes[mode].name, operation, seed);
    begin_report(name, verbose);
    seed_random(operation, seed);
    choose_side(modes[mode].otherwise);
    draw_settings();
    pick_theme();
    if (modes[mode].under_test == CPU)
        run_on_small_stack(run_case);
    else
        run_case();
    check_operands();
    free_operands();
    free_descriptors();
    model_release();
}

/* The CPU finishes a call that starves on the GPU, so to fail the next allocation takes the whole
 * trial again. The first run starves nothing, and loads the kernels. */
static void run_seed(const char *operation, void (*run_case)(void), int64_t seed, bool verbose)
{
    allowance = INT64_MAX;
    run_trial(operation, run_case, seed, verbose);
    if (!starves_on_gpu())
        return;
    allowance = 0;
    for (int64_t before = -1; starved_calls > before; allowance++) {
        before = starved_calls;
        run_trial(operation, run_case, seed, verbose);
    }
}

static int64_t number_from(const char *variable, int64_t fallback)
{
    const char *text = getenv(variable);
    return text ? strtoll(text, NULL, 10) : fallback;
}

/* Whether the variable is unset, or has `word` in its comma-separated list. */
static bool is_chosen(const char *variable, const char *word)
{
    const char *list = getenv(variable);
    const size_t length = strlen(word);
    for (const char *item = list; item && *item; item += strspn(item, ",")) {
        const size_t item_length = strcspn(item, ",");
        if (item_length == length && strncmp(item, word, length) == 0)
            return true;
        item += item_length;
    }
    return !list;
}

/* The number of cases that the environment asks of this test, and the seed of the first. */
static int64_t cases_wanted(int64_t *first_seed, const char *operation)
{
    const char *only = getenv("DRIVER_CASE");
    if (only) {
        char prefix[100];
        const int length = snprintf(prefix, sizeof prefix, "%s/%s/", modes[mode].name, operation);
        if (strncmp(only, prefix, length) != 0)
            return 0;
        *first_seed = strtoll(only + length, NULL, 10);
        return 1;
    }
    *first_seed = number_from("DRIVER_FIRST_SEED", 0);
    if (!is_chosen("DRIVER_MODES", modes[mode].name) || !is_chosen("DRIVER_OPERATIONS", operation))
        return 0;
    return number_from("DRIVER_CASES", modes[mode].cases);
}

void run_trials(trial_mode chosen_mode, const char *operation, void (*run_case)(void))
{
    mode = chosen_mode;
    int64_t first_seed = 0;
    const int64_t count = cases_wanted(&first_seed, operation);
    if (count == 0)
        cr_skip_test("not chosen");

    start_counted_library();
    if (modes[mode].under_test != CPU) {
        use_gpu_or_skip();
        count_device_blocks();
    }
    create_user_algebra();
    for (int64_t seed = first_seed; seed < first_seed + count; seed++)
        run_seed(operation, run_case, seed, count == 1);
    if (count == 1)
        print_report();
    free_user_algebra();

    /* A handful of cases may all be empty, and need no kernel. */
    if (mode == MODE_gpu && count >= 32)
        cr_assert_gt(launches, 0, "no call under test launched a kernel");
    if (modes[mode].starve && (count >= 32 || (count > 1 && launches > 0)))
        cr_assert_gt(starved_calls, 0, "no allocation failed");
    stop_counted_library();
    EQUAL(live_device_blocks(), 0);
}
