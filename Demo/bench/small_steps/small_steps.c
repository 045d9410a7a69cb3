/* small_steps ENTRIES STRIDE [WORD]: times every STRIDE-th scenario whose name has WORD, on
 * whichever libgraphblas.so.9 the loader finds. Each line has the name, the microseconds of a step,
 * the most bytes held, and a checksum. */
#include "scenarios.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Fast steps are repeated until their code is in the cache, as in a loop. A library that merges on
 * every step would take too long over so many. */
enum { FIRST_STEPS = 2, STEPS = 5, MOST_STEPS = 100, MICROSECONDS = 5000 };

static _Atomic int64_t held, peak;

static void *take(size_t size)
{
    void *block = malloc(size);
    held += (int64_t)malloc_usable_size(block);
    const int64_t now = held;
    if (now > peak)
        peak = now;
    return block;
}

static void give_back(void *block)
{
    held -= (int64_t)malloc_usable_size(block);
    free(block);
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return 1e6 * (double)time.tv_sec + 1e-3 * (double)time.tv_nsec;
}

static void must(GrB_Info info, const scenario *s)
{
    if (info < 0) {
        fprintf(stderr, "small_steps: error %d in %s\n", (int)info, name_of(s));
        exit(1);
    }
}

static int by_size(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Loading is much faster than building and, unlike a duplicate, shares nothing in either library.
 */
static GrB_Matrix load_large_object(const scenario *s, GrB_Index entries)
{
    static struct {
        void *bytes;
        GrB_Index size;
    } blobs[OBJECT_COUNT];
    const int k = object_number(s);
    GrB_Matrix A = NULL;
    if (!blobs[k].bytes) {
        GrB_Descriptor plain = NULL;
        must(GrB_Descriptor_new(&plain), s);
        must(GxB_Desc_set_INT32(plain, GxB_COMPRESSION, GxB_COMPRESSION_NONE), s);
        must(make_large_object(&A, s, entries), s);
        must(GxB_Matrix_serialize(&blobs[k].bytes, &blobs[k].size, A, plain), s);
        held -= (int64_t)malloc_usable_size(blobs[k].bytes);
        GrB_Matrix_free(&A);
        GrB_Descriptor_free(&plain);
    }
    must(GrB_Matrix_deserialize(&A, NULL, blobs[k].bytes, blobs[k].size), s);
    must(GrB_Matrix_wait(A, GrB_MATERIALIZE), s);
    return A;
}

static double time_step(trial *t)
{
    const double start = now();
    must(take_step(t), &t->s);
    return now() - start;
}

/* Memory includes the large object, but not the making of it. It and the checksum are taken after
 * the steps that every library makes. */
static void measure(const scenario *s, GrB_Index entries)
{
    trial t;
    double times[MOST_STEPS], spent = 0;
    int count = 0;
    GrB_Matrix large = load_large_object(s, entries);
    must(begin_trial(&t, s, large), s);
    GrB_Matrix_free(&large);
    peak = held;
    for (int k = 0; k < FIRST_STEPS; k++)
        time_step(&t);
    while (count < STEPS)
        spent += times[count++] = time_step(&t);
    const int64_t bytes = peak;
    must(read_output(&t), s);
    const int64_t checksum = t.checksum;
    while (count < MOST_STEPS && spent < MICROSECONDS)
        spent += times[count++] = time_step(&t);
    qsort(times, count, sizeof *times, by_size);
    printf("%s %.2f %lld %lld\n", name_of(s), times[count / 2], (long long)bytes,
           (long long)checksum);
    end_trial(&t);
}

/* SuiteSparse 9.4.5 may crash when it accumulates under a mask, with a full mask or input. */
static bool is_wanted(const scenario *s, const char *word)
{
    const bool crashes = s->format == GxB_FULL && s->large != OUTPUT && s->masked && s->accumulates;
    return !crashes && strstr(name_of(s), word);
}

int main(int count, char **arguments)
{
    const long long entries = count > 2 ? strtoll(arguments[1], NULL, 10) : 0;
    const long long stride = count > 2 ? strtoll(arguments[2], NULL, 10) : 0;
    if (entries < 1000 || stride < 1) {
        fputs("usage: small_steps ENTRIES STRIDE [WORD], with at least 1000 entries\n", stderr);
        return 2;
    }
    scenario s = {.format = GxB_SPARSE};
    must(GxB_init(GrB_NONBLOCKING, take, NULL, NULL, give_back), &s);
    must(GxB_Global_Option_set_INT32(GxB_JIT_C_CONTROL, GxB_JIT_OFF), &s);
    int seen = 0;
    for (s = (scenario){0}; next_scenario(&s);)
        if (is_wanted(&s, count > 3 ? arguments[3] : "") && seen++ % stride == 0)
            measure(&s, (GrB_Index)entries);
    return GrB_finalize() != GrB_SUCCESS;
}
