/* The GPU's start beside the program, and exits, forks and GrB_finalize in the middle of it. */
#include "device.h"

#include "api/dxb/dlpack.h"
#include "core/options.h"
#include "dioid_toolbox.h"

#include <semaphore.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static sem_t reached, allowed;
static _Atomic int openings;
static _Atomic bool is_opening;
static dio_gpu *gpu;

static void pause_until_allowed(void)
{
    openings++;
    sem_post(&reached);
    sem_wait(&allowed);
}

/* Learns where the device object lies, and leaves it closed. */
static void start_closed(void)
{
    stand_in_use(false);
    gpu = the_gpu();
    start_library();
    sem_init(&reached, 0, 0);
    sem_init(&allowed, 0, 0);
}

TestSuite(lifetime, .init = start_closed, .fini = stop_library, .timeout = 120);

static void start_until(void (*step)(void))
{
    stand_in_open_with(step);
    dio_gpu_start();
    sem_wait(&reached);
    EQUAL(dio_gpu_state(), DIO_GPU_STARTING);
}

static bool adds_up(void)
{
    int64_t sum = 0;
    GrB_Vector v = NULL;
    const bool right = GrB_Vector_new(&v, GrB_INT64, 9) == GrB_SUCCESS &&
                       GrB_Vector_setElement_INT64(v, 2, 1) == GrB_SUCCESS &&
                       GrB_Vector_setElement_INT64(v, 5, 7) == GrB_SUCCESS &&
                       GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_INT64, v, NULL) == GrB_SUCCESS;
    GrB_free(&v);
    return right && sum == 7;
}

static int status_of_child(bool (*holds)(void))
{
    int status = -1;
    const pid_t child = fork();
    if (child == 0) {
        alarm(60);
        _exit(!holds() || GrB_finalize() != GrB_SUCCESS);
    }
    EQUAL(waitpid(child, &status, 0), child);
    return status;
}

Test(lifetime, a_small_program_never_starts_it)
{
    cr_assert(adds_up());
    EQUAL(dio_gpu_state(), DIO_GPU_CLOSED);
}

Test(lifetime, calls_run_on_the_cpu_while_it_starts_once)
{
    start_until(pause_until_allowed);
    dio_gpu_start();
    cr_assert_null(dio_gpu_ready());
    cr_assert(adds_up());

    const dio_backend *backend = NULL;
    const char *description = NULL;
    sem_post(&allowed);
    OK(dio_gpu_await(&backend, &description));
    cr_assert(backend && backend == dio_gpu_ready() && strstr(description, "stand-in"));
    EQUAL(openings, 1);
}

static void pause_in_second_step(void)
{
    OK(dio_gpu_keep_starting(gpu));
    pause_until_allowed();
}

Test(lifetime, teams_leave_it_a_core_while_it_starts)
{
    enum { CORES = 4 };
    dio_options.cores = dio_options.parallelism.threads = CORES;
    start_until(pause_in_second_step);
    EQUAL(dio_team_for(1e9), CORES - 1);
    dio_options.parallelism.threads = 2;
    EQUAL(dio_team_for(1e9), 2);

    dio_options.parallelism.threads = CORES;
    sem_post(&allowed);
    OK(dio_gpu_await(NULL, NULL));
    dio_gpu_close();
    EQUAL(dio_team_for(1e9), CORES);
}

Test(lifetime, it_is_the_gpu_of_the_thread_that_asks)
{
    stand_in_choose_device(3);
    EQUAL(the_gpu()->device.number, 3);
}

static void note_blocked_signal(void)
{
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    openings += sigismember(&blocked, SIGINT);
}

Test(lifetime, its_thread_leaves_signals_to_the_program)
{
    note_blocked_signal();
    stand_in_open_with(note_blocked_signal);
    OK(dio_gpu_await(NULL, NULL));
    note_blocked_signal();
    EQUAL(openings, 1);
}

static void last_until_called_off(void)
{
    is_opening = true;
    sem_post(&reached);
    while (!gpu->keeper.stopping)
        usleep(1000);
    is_opening = false;
}

Test(lifetime, finalising_calls_a_start_off)
{
    start_until(last_until_called_off);
    OK(GrB_finalize());
    cr_assert(!is_opening);
    EQUAL(dio_gpu_state(), DIO_GPU_CLOSED);
    EQUAL(stand_in_block_count(), 0);

    stand_in_open_with(NULL);
    OK(dio_gpu_await(NULL, NULL));
}

enum { CLEAN_END = 42 };

/* As CUDA's own, which is installed after any of ours. A program's handler may then want the GPU.
 */
static void exit_handler(void)
{
    const bool had_stopped = !is_opening;
    stand_in_open_with(NULL);
    _exit(had_stopped && dio_gpu_await(NULL, NULL) == GrB_SUCCESS ? CLEAN_END : 1);
}

static void install_exit_handler(void)
{
    atexit(exit_handler);
    last_until_called_off();
}

Test(lifetime, an_exit_stops_the_start_before_any_handler_runs, .exit_code = CLEAN_END)
{
    start_until(install_exit_handler);
    exit(0);
}

static void take_a_while(void)
{
    sem_post(&reached);
    usleep(200000);
}

static bool works_without_a_gpu(void)
{
    const char *reason = NULL;
    return adds_up() && DxB_Device_describe(&reason) == GrB_NO_VALUE && strstr(reason, "fork");
}

Test(lifetime, a_fork_during_the_start_leaves_the_gpu_to_the_parent)
{
    start_until(take_a_while);
    EQUAL(status_of_child(works_without_a_gpu), 0);
    OK(dio_gpu_await(NULL, NULL));
}

/* ---- What a child can read ---- */

TestSuite(fork, .init = start_on_any_device, .fini = stop_library, .timeout = 120);

static GrB_Vector result, lent, borrowed;

static GrB_Vector negated(const char *picture)
{
    GrB_Vector v = vector_of(GrB_FP64, picture);
    OK(GrB_apply(v, NULL, NULL, GrB_AINV_FP64, v, NULL));
    return v;
}

static bool ends_with(GrB_Vector *v, double last)
{
    double value = 0;
    return GrB_Vector_extractElement_FP64(&value, *v, 2) == GrB_SUCCESS && value == last &&
           GrB_apply(*v, NULL, NULL, GrB_AINV_FP64, *v, NULL) == GrB_SUCCESS &&
           GrB_free(v) == GrB_SUCCESS;
}

static bool reads_all(void)
{
    return ends_with(&result, -3) && ends_with(&lent, -6) && ends_with(&borrowed, -6);
}

Test(fork, a_child_reads_results_and_loans_that_were_on_the_gpu_alone)
{
    dio_tensor *tensor = NULL;
    result = negated("1 2 3");
    lent = negated("4 5 6");
    OK(DxB_Vector_toDLPack(&tensor, lent, DxB_GPU_MEMORY));
    OK(DxB_Vector_fromDLPack(&borrowed, tensor));
    EQUAL(counter(DxB_BYTES_DOWNLOADED), 0);

    /* The three vectors and the tensor cross the bus once, however many children there are. */
    for (int child = 0; child < 2; child++) {
        EQUAL(status_of_child(reads_all), 0);
        EQUAL(counter(DxB_BYTES_DOWNLOADED), 4 * sizeof(double[3]));
    }
    cr_assert(reads_all());
}

Test(fork, running_a_command_copies_nothing)
{
    result = negated("1 2 3");
    EQUAL(system("true"), 0);
    EQUAL(counter(DxB_BYTES_DOWNLOADED), 0);
    OK(GrB_free(&result));
}
