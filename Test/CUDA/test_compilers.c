/* No call waits for a compiler: general kernels serve until special ones take over, and a
 * compilation that is under way harms neither an exit, a fork nor GrB_finalize. */
#include "device.h"

#include "core/options.h"
#include "runtime/code.h"
#include "runtime/compiler.h"
#include "runtime/driver.h"

#include <sched.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LENGTH = 1000, SUM = LENGTH * (LENGTH - 1) / 2, MANY_CALLS = 600 };

static const dio_driver_table *inner;
static dio_driver_table watching;
static pthread_t caller;
static _Atomic enum { WORKING, ENDLESS, BROKEN } compiler;
static _Atomic int begun, ended, on_caller;

/* An endless compiler stays inside NVRTC until it is called off. */
static GrB_Info compile(dio_image *image, const char *source, const _Atomic bool *called_off)
{
    if (strncmp(source, "#define DIO_GENERAL", 19) == 0) /* the stand-in's prebuilt code */
        return inner->compile(image, source, called_off);
    on_caller += pthread_equal(pthread_self(), caller) != 0;
    begun++;
    while (compiler == ENDLESS && called_off && !*called_off) {
        dio_image unused = {0};
        (void)dio_nvrtc_compile(&unused, source, called_off);
        free(unused.bytes);
    }
    const GrB_Info info = compiler == BROKEN ? DIO_FAIL(GrB_INVALID_VALUE, "a broken compiler")
                                             : inner->compile(image, source, called_off);
    ended++;
    return info;
}

static GrB_Vector counting;

static void assert_sums(void)
{
    int64_t sum = 0;
    OK(GrB_Vector_reduce_INT64(&sum, NULL, GrB_PLUS_MONOID_INT64, counting, NULL));
    EQUAL(sum, SUM);
}

static void start(void)
{
    alarm(600);
    unsetenv("DIOID_KERNELS");
    start_on_any_device();
    OK(GrB_Vector_new(&counting, GrB_INT64, LENGTH));
    use_device(DxB_DEVICE_CPU);
    for (int k = 0; k < LENGTH; k++)
        OK(GrB_Vector_setElement_INT64(counting, k, k));
    OK(GrB_Vector_wait(counting, GrB_MATERIALIZE));
    use_device(DxB_DEVICE_GPU);
    assert_sums();

    setenv("DIOID_CACHE_DIR", "/dev/null", true);
    caller = pthread_self();
    inner = dio_driver;
    watching = *inner;
    watching.compile = compile;
    dio_driver = &watching;
}

static void stop(void)
{
    OK(GrB_Vector_free(&counting));
    stop_library();
}

TestSuite(compilers, .init = start);

/* Returns how many general kernels ran. */
static int64_t sum_on_gpu(int calls)
{
    const int64_t before = counter(DxB_GENERAL_LAUNCHES);
    for (int call = 0; call < calls; call++)
        assert_sums();
    EQUAL(counter(DxB_DECLINES), 0);
    return counter(DxB_GENERAL_LAUNCHES) - before;
}

static void begin_endless_compilation(void)
{
    compiler = ENDLESS;
    EQUAL(sum_on_gpu(MANY_CALLS), MANY_CALLS);
    while (begun == 0)
        sched_yield();
    usleep(30000); /* well into NVRTC */
    EQUAL(ended, 0);
}

Test(compilers, a_special_kernel_takes_over_once_the_general_one_has_run_for_long, .fini = stop)
{
    EQUAL(sum_on_gpu(10), 10);
    dio_compilers_finish(the_gpu());
    EQUAL(begun, 0);

    sum_on_gpu(MANY_CALLS);
    dio_compilers_finish(the_gpu());
    EQUAL(sum_on_gpu(10), 0);
    EQUAL(begun, 1);
    EQUAL(on_caller, 0);
}

Test(compilers, the_general_kernel_stays_if_compiling_fails, .fini = stop)
{
    compiler = BROKEN;
    sum_on_gpu(MANY_CALLS);
    dio_compilers_finish(the_gpu());
    EQUAL(sum_on_gpu(10), 10);
    EQUAL(begun, 1);
}

Test(compilers, either_kind_can_be_forced, .fini = stop)
{
    dio_options.kernels = DIO_GENERAL_KERNELS;
    EQUAL(sum_on_gpu(MANY_CALLS), MANY_CALLS);
    dio_compilers_finish(the_gpu());
    EQUAL(begun, 0);
    dio_options.kernels = DIO_SPECIAL_KERNELS;
    EQUAL(sum_on_gpu(1), 0);
    dio_options.kernels = DIO_GENERAL_KERNELS;
    EQUAL(sum_on_gpu(1), 1);
}

Test(compilers, repeatable_mode_never_changes_kernels_midway, .fini = stop)
{
    dio_options.repeatable = true;
    EQUAL(sum_on_gpu(1), 0);
}

static void add(void *z, const void *x, const void *y)
{
    *(int64_t *)z = *(const int64_t *)x + *(const int64_t *)y;
}

static GrB_Info load(const dio_variant *variant)
{
    dio_module *module;
    dio_device_lock();
    const GrB_Info info = dio_module_load(the_gpu(), &module, variant);
    dio_device_unlock();
    return info;
}

Test(compilers, a_users_operator_is_declined_until_its_kernel_is_ready, .fini = stop)
{
    GrB_BinaryOp op = NULL;
    GrB_Monoid monoid = NULL;
    OK(GxB_BinaryOp_new(
        &op, add, GrB_INT64, GrB_INT64, GrB_INT64, "add",
        "void add(int64_t *z, const int64_t *x, const int64_t *y) { *z = *x + *y; }"));
    OK(GrB_Monoid_new_INT64(&monoid, op, 0));
    dio_variant variant = dio_variant_of("reduce.cu");
    dio_variant_values(&variant, "Source", GrB_INT64);
    dio_variant_monoid(&variant, "Add", monoid);

    use_device(DxB_DEVICE_AUTO);
    FAILS_SAYING(DIO_DECLINED, "in the background", load(&variant));
    dio_compilers_finish(the_gpu());
    OK(load(&variant));
    EQUAL(on_caller, 0);
    OK(GrB_Monoid_free(&monoid));
    OK(GrB_BinaryOp_free(&op));
}

Test(compilers, finalizing_calls_a_compilation_off)
{
    begin_endless_compilation();
    stop();
    EQUAL(ended, 1);
}

/* Installed after all of ours and of NVRTC's so far, so it runs before them. */
static void check_ended(void)
{
    if (ended != 1)
        abort();
}

Test(compilers, exiting_calls_a_compilation_off, .exit_code = 7)
{
    begin_endless_compilation();
    if (gettid() == getpid())
        atexit(check_ended);
    exit(7);
}

Test(compilers, a_fork_calls_a_compilation_off_and_the_parent_begins_it_again, .fini = stop)
{
    int status = -1;
    begin_endless_compilation();
    const pid_t child = fork();
    if (child == 0)
        _exit(ended == 1 ? 0 : 1);
    EQUAL(waitpid(child, &status, 0), child);
    EQUAL(status, 0);

    compiler = WORKING;
    sum_on_gpu(1);
    dio_compilers_finish(the_gpu());
    EQUAL(sum_on_gpu(1), 0);
}
