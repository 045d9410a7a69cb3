/* A client's own threads and child processes. */
#include "support/support.h"
#include "workers.h"

#include <sys/wait.h>
#include <unistd.h>

LIBRARY_SUITE(threads);

static void check_that_threads_agree(void)
{
    OK(make_shared_objects());
    EQUAL(count_agreeing_workers(), WORKERS);
    free_shared_objects();
}

Test(threads, eight_at_once_get_what_each_gets_alone)
{
    check_that_threads_agree();
}

Test(threads, the_same_holds_when_each_call_has_threads_too)
{
    OK(GrB_set(GrB_GLOBAL, 2, GxB_NTHREADS));
    OK(GxB_Global_Option_set(GxB_CHUNK, 16.0));
    check_that_threads_agree();
}

Test(threads, the_same_holds_on_the_gpu)
{
    use_gpu_or_skip();
    check_that_threads_agree();
    cr_assert_gt(counter(DxB_GPU_CALLS), WORKERS * ROUNDS);
    EQUAL(counter(DxB_DECLINES), 0);
}

static void check_in_a_child(bool (*holds)(void))
{
    enum { PATIENCE_SECONDS = 120 };
    int status = -1;
    const pid_t child = fork();
    if (child == 0) {
        alarm(PATIENCE_SECONDS);
        _exit(!holds() || GrB_finalize() != GrB_SUCCESS);
    }
    EQUAL(waitpid(child, &status, 0), child);
    EQUAL(status, 0);
}

static uint64_t parents_digest;

static bool agrees_with_the_parent(void)
{
    return digest_alone(0) == parents_digest;
}

static void check_that_a_child_agrees(DxB_Device device)
{
    OK(GrB_set(GrB_GLOBAL, 4, GxB_NTHREADS));
    OK(GxB_Global_Option_set(GxB_CHUNK, 16.0));
    OK(make_shared_objects());
    use_device(device);
    parents_digest = digest_alone(0);
    cr_assert_neq(parents_digest, 0);
    check_in_a_child(agrees_with_the_parent);
    free_shared_objects();
}

Test(threads, a_child_works_on_after_its_parent_used_openmp)
{
    check_that_a_child_agrees(DxB_DEVICE_CPU);
}

Test(threads, a_child_works_on_after_its_parent_used_the_gpu)
{
    use_gpu_or_skip();
    check_that_a_child_agrees(DxB_DEVICE_GPU);
    cr_assert_gt(counter(DxB_GPU_CALLS), 0);
}
