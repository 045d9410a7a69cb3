/* Client threads that work on their own objects and read shared ones. */
#include "workers.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum { SIDE = 300 };

/* Finished, and then only read. Reading builds caches on them and moves their arrays. */
static GrB_Matrix graph;
static GrB_Vector weights;

typedef struct {
    GrB_Index source;
    GrB_Info fault; /* the first */
    uint64_t digest;
} worker;

static void note(worker *self, GrB_Info info)
{
    if (info < GrB_SUCCESS && self->fault == GrB_SUCCESS)
        self->fault = info;
}

GrB_Info make_shared_objects(void)
{
    worker maker = {0};
    note(&maker, GrB_Matrix_new(&graph, GrB_UINT64, SIDE, SIDE));
    note(&maker, GrB_Vector_new(&weights, GrB_UINT64, SIDE));
    for (uint64_t i = 0; i < SIDE; i++) {
        note(&maker, GrB_Vector_setElement(weights, i + 1, i));
        for (uint64_t k = 1; k <= 4; k++)
            note(&maker, GrB_Matrix_setElement(graph, k, i, (i * i + 37 * k) % SIDE));
    }
    note(&maker, GrB_wait(graph, GrB_MATERIALIZE));
    note(&maker, GrB_wait(weights, GrB_MATERIALIZE));
    return maker.fault;
}

void free_shared_objects(void)
{
    GrB_free(&graph);
    GrB_free(&weights);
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

uint64_t digest_alone(GrB_Index source)
{
    worker alone = {.source = source};
    work(&alone);
    return alone.fault == GrB_SUCCESS ? alone.digest : 0;
}

int count_agreeing_workers(void)
{
    pthread_t threads[WORKERS];
    worker workers[WORKERS];
    int started = 0, agreeing = 0;
    for (; started < WORKERS; started++) {
        workers[started] = (worker){.source = 7 * started};
        if (pthread_create(&threads[started], NULL, work, &workers[started]) != 0)
            break;
    }
    for (int k = 0; k < started; k++)
        pthread_join(threads[k], NULL);

    DxB_Option_set(DxB_DEVICE, DxB_DEVICE_CPU);
    for (int k = 0; k < started; k++)
        agreeing +=
            workers[k].fault == GrB_SUCCESS && workers[k].digest == digest_alone(workers[k].source);
    return agreeing;
}
