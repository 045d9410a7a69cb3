/* What the program around the library may have done: forked early, or given it a small stack. */
#include "support/support.h"

#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

/* Stands for any other library that uses OpenMP. */
static void leave_a_pool_of_threads(void)
{
    _Atomic int threads = 0;
#pragma omp parallel num_threads(2)
    threads++;
    EQUAL(threads, 2);
}

static void assert_true_in_a_child(bool (*holds)(void))
{
    enum { PATIENCE_SECONDS = 120 };
    int status = -1;
    const pid_t child = fork();
    if (child == 0) {
        alarm(PATIENCE_SECONDS);
        _exit(!holds());
    }
    EQUAL(waitpid(child, &status, 0), child);
    EQUAL(status, 0);
}

static _Atomic int threads_seen;

/* Returns only when a second thread has called it too. */
static void negate_in_company(void *z, const void *x)
{
    static _Thread_local bool counted;
    threads_seen += !counted;
    counted = true;
    while (threads_seen < 2)
        usleep(100);
    *(int64_t *)z = -*(const int64_t *)x;
}

/* The functions of the linked library, or of one that was loaded later. */
static void *library;
#define CALL(name, ...) \
    ((library ? (__typeof__(name) *)dlsym(library, #name) : name)(__VA_ARGS__) == GrB_SUCCESS)
#define OBJECT(name) (library ? *(__typeof__(name) *)dlsym(library, #name) : name)

static bool works_on_two_threads(void)
{
    enum { N = 4096 };
    static GrB_Index indices[N];
    GrB_Index count = N;
    GrB_Type type = OBJECT(GrB_INT64);
    GrB_Vector v = NULL;
    GrB_UnaryOp op = NULL;
    int64_t sum = 0;
    for (int k = 0; k < N; k++)
        indices[k] = k;
    return CALL(GrB_init, GrB_NONBLOCKING) && CALL(GxB_Global_Option_set_INT32, GxB_NTHREADS, 2) &&
           CALL(GxB_Global_Option_set_FP64, GxB_CHUNK, 16) &&
           CALL(GrB_Vector_new, &v, type, 2 * N) &&
           CALL(GrB_UnaryOp_new, &op, negate_in_company, type, type) &&
           CALL(GrB_Vector_build_UINT64, v, indices, indices, N, NULL) &&
           CALL(GrB_Vector_apply, v, NULL, NULL, op, v, NULL) &&
           CALL(GrB_Vector_extractTuples_UINT64, indices, NULL, &count, v) &&
           CALL(GrB_Vector_reduce_INT64, &sum, NULL, OBJECT(GrB_PLUS_MONOID_INT64), v, NULL) &&
           sum == -N * (N - 1) / 2 && CALL(GrB_finalize, );
}

Test(host_program, a_child_forked_before_init_has_its_threads)
{
    leave_a_pool_of_threads();
    assert_true_in_a_child(works_on_two_threads);
}

static bool loads_the_library_and_works(void)
{
    library = dlopen(DIOID_LIBRARY, RTLD_NOW);
    return library && works_on_two_threads();
}

Test(host_program, so_has_one_forked_before_the_library_was_loaded)
{
    leave_a_pool_of_threads();
    assert_true_in_a_child(loads_the_library_and_works);
}

/* Each power of two splits a few indices off the rest, so a radix sort goes to its full depth. */
static void build_from_nested_clusters(void)
{
    enum { CLUSTER = 200, N = CLUSTER + 52 };
    GrB_Index indices[N], count = N;
    GrB_Vector v = NULL;
    for (int k = 0; k < N; k++)
        indices[N - 1 - k] = k < CLUSTER ? (GrB_Index)k : (GrB_Index)256 << (k - CLUSTER);
    OK(GrB_Vector_new(&v, GrB_UINT64, GrB_INDEX_MAX + 1));
    OK(GrB_Vector_build_UINT64(v, indices, indices, N, NULL));
    OK(GrB_Vector_extractTuples_UINT64(NULL, indices, &count, v));
    EQUAL(count, N);
    for (int k = 1; k < N; k++)
        cr_assert_lt(indices[k - 1], indices[k]);
    OK(GrB_Vector_free(&v));
}

/* The driver runs every operation on such a stack, but its keys are spread too evenly for this. */
Test(host_program, the_deepest_sort_fits_a_small_stack, .init = start_library, .fini = stop_library)
{
    run_on_small_stack(build_from_nested_clusters);
    OK(GxB_Global_Option_set_INT32(GxB_NTHREADS, 2));
    OK(GxB_Global_Option_set_FP64(GxB_CHUNK, 1));
    run_on_small_stack(build_from_nested_clusters);
}
