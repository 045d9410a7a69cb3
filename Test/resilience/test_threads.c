/* A client's own threads and child processes. */
#include "support/support.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

LIBRARY_SUITE(threads);

enum { THREADS = 8, SIDE = 300, ROUNDS = 12 };

/* Finished, and then only read. Reading builds caches on them and moves their arrays. */
static GrB_Matrix graph;
static GrB_Vector weights;

typedef struct {
    GrB_Index source;
    GrB_Info fault; /* the first */
    uint64_t digest;
} worker;

static void make_shared_objects(void)
{
    OK(GrB_Matrix_new(&graph, GrB_UINT64, SIDE, SIDE));
    OK(GrB_Vector_new(&weights, GrB_UINT64, SIDE));
    for (uint64_t i = 0; i < SIDE; i++) {
        OK(GrB_Vector_setElement(weights, i + 1, i));
        for (uint64_t k = 1; k <= 4; k++)
            OK(GrB_Matrix_setElement(graph, k, i, (i * i + 37 * k) % SIDE));
    }
    OK(GrB_wait(graph, GrB_MATERIALIZE));
    OK(GrB_wait(weights, GrB_MATERIALIZE));
}

static void free_shared_objects(void)
{
    OK(GrB_free(&graph));
    OK(GrB_free(&weights));
}

static void note(worker *self, GrB_Info info)
{
    if (info < GrB_SUCCESS && self->fault == GrB_SUCCESS)
        self->fault = info;
}

static void absorb(worker *self, GrB_Matrix A)
{
    uint64_t sum = 0;
    note(self, GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_UINT64, A, NULL));
    self->digest = 31 * self->digest + sum;
}

static void walk_a_row(worker *self)
{
    GxB_Iterator iterator = NULL;
    note(self, GxB_Iterator_new(&iterator));
    note(self, GxB_rowIterator_attach(iterator, graph, NULL));
    if (self->fault == GrB_SUCCESS &&
        GxB_rowIterator_seekRow(iterator, self->source) == GrB_SUCCESS)
        self->digest += GxB_rowIterator_getColIndex(iterator);
    note(self, GrB_free(&iterator));
}

static void fail_and_read_the_cause(worker *self)
{
    const char *cause = "";
    char own[32];
    uint64_t value = 0;
    GrB_Vector_extractElement(&value, weights, SIDE + self->source);
    note(self, DxB_error(&cause));
    snprintf(own, sizeof own, "index %d ", SIDE + (int)self->source);
    note(self, strstr(cause, own) ? GrB_SUCCESS : GrB_PANIC);
}

static void *work(void *argument)
{
    worker *self = argument;
    GrB_Semiring ring = GrB_PLUS_TIMES_SEMIRING_UINT64;
    GrB_Vector frontier = NULL;
    note(self, GrB_Vector_new(&frontier, GrB_UINT64, SIDE));
    note(self, GrB_Vector_setElement(frontier, 1, self->source));

    for (int round = 0; round < ROUNDS; round++) {
        GrB_Matrix own = NULL;
        uint64_t value = 0;
        note(self, GrB_mxv(frontier, NULL, NULL, ring, graph, frontier, NULL));
        note(self, GrB_vxm(frontier, weights, GrB_PLUS_UINT64, ring, frontier, graph, NULL));
        absorb(self, (GrB_Matrix)frontier);

        note(self, GrB_Matrix_dup(&own, graph));
        note(self, GrB_Matrix_setElement(own, round, self->source, round));
        note(self, GrB_mxm(own, graph, GrB_PLUS_UINT64, ring, own, graph, GrB_DESC_ST1));
        note(self, GrB_transpose(own, NULL, GrB_PLUS_UINT64, graph, NULL));
        absorb(self, own);
        note(self, GrB_free(&own));

        note(self, GrB_Vector_extractElement(&value, weights, round));
        self->digest += value;
        note(self, GrB_wait(graph, GrB_COMPLETE));
        walk_a_row(self);
        fail_and_read_the_cause(self);
    }
    note(self, GrB_free(&frontier));
    return NULL;
}

static uint64_t digest_alone(GrB_Index source)
{
    worker alone = {.source = source};
    work(&alone);
    return alone.fault == GrB_SUCCESS ? alone.digest : 0;
}

static void check_that_threads_agree(void)
{
    pthread_t threads[THREADS];
    worker workers[THREADS];
    make_shared_objects();
    for (int k = 0; k < THREADS; k++) {
        workers[k] = (worker){.source = 7 * k};
        EQUAL(pthread_create(&threads[k], NULL, work, &workers[k]), 0);
    }
    for (int k = 0; k < THREADS; k++)
        EQUAL(pthread_join(threads[k], NULL), 0);

    use_device(DxB_DEVICE_CPU);
    for (int k = 0; k < THREADS; k++) {
        OK(workers[k].fault);
        EQUAL(workers[k].digest, digest_alone(workers[k].source));
    }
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
    cr_assert_gt(counter(DxB_GPU_CALLS), THREADS * ROUNDS);
    EQUAL(counter(DxB_DECLINES), 0);
}

static void check_that_a_child_agrees(void)
{
    enum { PATIENCE_SECONDS = 120 };
    int status = -1;
    OK(GrB_set(GrB_GLOBAL, 4, GxB_NTHREADS));
    OK(GxB_Global_Option_set(GxB_CHUNK, 16.0));
    make_shared_objects();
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
