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

static void check_that_a_child_agrees(void)
{
    enum { PATIENCE_SECONDS = 120 };
    int status = -1;
    OK(GrB_set(GrB_GLOBAL, 4, GxB_NTHREADS));
    OK(GxB_Global_Option_set(GxB_CHUNK, 16.0));
    OK(make_shared_objects());
    const uint64_t digest = digest_alone(0); /* which also gives both objects a host copy */
    cr_assert_neq(digest, 0);

    const pid_t child = fork();
    if (child == 0) {
        alarm(PATIENCE_SECONDS);
        _exit(digest_alone(0) != digest || GrB_finalize() != GrB_SUCCESS);
    }
    EQUAL(waitpid(child, &status, 0), child);
    EQUAL(status, 0);
    free_shared_objects();
}

Test(threads, a_child_works_on_after_its_parent_used_openmp)
{
    check_that_a_child_agrees();
}

Test(threads, a_child_works_on_after_its_parent_used_the_gpu)
{
    use_gpu_or_skip();
    check_that_a_child_agrees();
    cr_assert_gt(counter(DxB_GPU_CALLS), 0);
}
