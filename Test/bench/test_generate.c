/* The benchmark's graphs. */
#include "bench/generate.h"
#include "support/support.h"

#include <omp.h>

LIBRARY_SUITE(generate);

static GrB_Matrix generated(graph_kind kind, int scale, uint64_t seed)
{
    GrB_Matrix A = NULL;
    OK(generate_graph(&A, (graph_recipe){kind, scale, USUAL_EDGE_FACTOR, seed}));
    return A;
}

/* The places where A and B, or B', have equal entries. */
static int64_t agreements(GrB_Matrix A, GrB_Matrix B, GrB_Descriptor descriptor)
{
    GrB_Matrix C;
    OK(GrB_Matrix_dup(&C, A));
    OK(GrB_eWiseMult(C, NULL, NULL, GrB_EQ_FP32, A, B, descriptor));
    const int64_t count = matrix_sum(C);
    OK(GrB_free(&C));
    return count;
}

static int64_t count_where(GrB_Matrix A, GrB_IndexUnaryOp test, int64_t y)
{
    GrB_Matrix C;
    OK(GrB_Matrix_dup(&C, A));
    OK(GrB_select(C, NULL, NULL, test, A, y, NULL));
    const int64_t count = matrix_count(C);
    OK(GrB_free(&C));
    return count;
}

Test(generate, graphs_have_their_direction_and_no_loops_and_follow_their_seed)
{
    for (graph_kind kind = 0; kind < GRAPH_KIND_COUNT; kind++) {
        omp_set_num_threads(1);
        GrB_Matrix A = generated(kind, 9, 1), other = generated(kind, 9, 2);
        omp_set_num_threads(3);
        GrB_Matrix again = generated(kind, 9, 1);
        const int64_t entries = matrix_count(A);
        EQUAL(agreements(A, A, GrB_DESC_T1) < entries, is_directed(kind));
        EQUAL(count_where(A, GrB_DIAG, 0), 0);
        EQUAL(count_where(A, GrB_VALUEGE_FP32, 1), entries);
        EQUAL(count_where(A, GrB_VALUELE_FP32, 255), entries);
        EQUAL(matrix_count(again), entries);
        EQUAL(agreements(A, again, NULL), entries);
        cr_assert_lt(agreements(A, other, NULL), entries);
        OK(GrB_free(&A));
        OK(GrB_free(&other));
        OK(GrB_free(&again));
    }
}

Test(generate, each_kind_has_its_degrees)
{
    enum { SCALE = 12, N = 1 << SCALE };
    const struct {
        double least_mean, most_mean;
        int64_t least_largest, most_largest;
    } wanted[GRAPH_KIND_COUNT] = {
        [GRAPH_RMAT] = {22, 26, 1000, 1600},    [GRAPH_GRID] = {3.6, 3.8, 4, 4},
        [GRAPH_UNIFORM] = {31, 32, 45, 70},     [GRAPH_HUB] = {31, 32, N - 1, N - 1},
        [GRAPH_BAND] = {29, 31, 32, 32},        [GRAPH_THIN] = {30, 32, 260, 340},
        [GRAPH_HYPERSPARSE] = {31, 32, 45, 70}, [GRAPH_DIRECTED] = {12, 14, 700, 1200},
        [GRAPH_ROAD] = {3.0, 3.15, 5, 6},       [GRAPH_ONEWAY] = {2.6, 2.8, 5, 6}};
    for (graph_kind kind = 0; kind < GRAPH_KIND_COUNT; kind++) {
        GrB_Matrix A = generated(kind, SCALE, 1);
        GrB_Vector degrees;
        int64_t largest = 0;
        GrB_Index ids;
        OK(GrB_Matrix_nrows(&ids, A));
        EQUAL(ids, kind == GRAPH_HYPERSPARSE ? ((int64_t)1 << 40) - N : N);
        OK(GrB_Vector_new(&degrees, GrB_INT64, ids));
        OK(GrB_apply(A, NULL, NULL, GxB_ONE_FP32, A, NULL));
        OK(GrB_reduce(degrees, NULL, NULL, GrB_PLUS_MONOID_INT64, A, NULL));
        OK(GrB_reduce(&largest, NULL, GrB_MAX_MONOID_INT64, degrees, NULL));
        const double mean = (double)matrix_count(A) / N;
        cr_assert(mean >= wanted[kind].least_mean && mean <= wanted[kind].most_mean, "%s: mean %g",
                  graph_kind_names[kind], mean);
        cr_assert(largest >= wanted[kind].least_largest && largest <= wanted[kind].most_largest,
                  "%s: largest %d", graph_kind_names[kind], (int)largest);
        OK(GrB_free(&A));
        OK(GrB_free(&degrees));
    }
}
