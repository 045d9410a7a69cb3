/* What one round of a common algorithm costs the device, in launches and in waits by the host. The
 * calls are those that LAGraph makes. */
#include "device.h"

STAND_IN_SUITE(loop_costs);

enum { SIDE = 48, VERTICES = SIDE * SIDE, EARLIER_ROUNDS = 5 };

static GrB_Matrix grid(GrB_Type type)
{
    GrB_Matrix A = NULL;
    use_device(DxB_DEVICE_CPU);
    OK(GrB_Matrix_new(&A, type, VERTICES, VERTICES));
    for (GrB_Index i = 0; i < VERTICES; i++) {
        const GrB_Index neighbours[] = {(i + 1) % SIDE ? i + 1 : VERTICES, i + SIDE};
        for (int k = 0; k < 2; k++) {
            if (neighbours[k] >= VERTICES)
                continue;
            OK(GrB_Matrix_setElement_INT32(A, 1 + (int32_t)(i % 3), i, neighbours[k]));
            OK(GrB_Matrix_setElement_INT32(A, 1 + (int32_t)(i % 3), neighbours[k], i));
        }
    }
    OK(GrB_wait(A, GrB_MATERIALIZE));
    use_device(DxB_DEVICE_GPU);
    return A;
}

static GrB_Vector vector(GrB_Type type, int formats)
{
    GrB_Vector v = NULL;
    OK(GrB_Vector_new(&v, type, VERTICES));
    OK(GxB_Vector_Option_set_INT32(v, GxB_SPARSITY_CONTROL, formats));
    return v;
}

static GrB_Index entries(GrB_Vector v)
{
    GrB_Index count = 0;
    OK(GrB_Vector_nvals(&count, v));
    return count;
}

typedef struct {
    GrB_Matrix A;
    GrB_Vector v[6];
} loop;

typedef struct {
    int64_t launches, waits, cpu_calls, bytes;
} costs;

static costs costs_so_far(void)
{
    return (costs){counter(DxB_KERNEL_LAUNCHES), counter(DxB_DEVICE_WAITS), counter(DxB_CPU_CALLS),
                   counter(DxB_BYTES_UPLOADED) + counter(DxB_BYTES_DOWNLOADED)};
}

/* Counts a round that follows a few others, and frees the loop's objects. */
static void assert_round_costs(void (*round)(loop *), loop state, int64_t launches, int64_t waits)
{
    for (int k = 0; k < EARLIER_ROUNDS; k++)
        round(&state);
    const costs before = costs_so_far();
    round(&state);
    const costs after = costs_so_far();
    EQUAL(after.launches - before.launches, launches);
    EQUAL(after.waits - before.waits, waits);
    EQUAL(after.cpu_calls, before.cpu_calls);
    EQUAL(after.bytes, before.bytes);
    OK(GrB_free(&state.A));
    for (int k = 0; k < 6; k++)
        OK(GrB_free(&state.v[k]));
}

static void search_round(loop *state)
{
    GrB_Vector frontier = state->v[0], parent = state->v[1], level = state->v[2];
    OK(GrB_vxm(frontier, parent, NULL, GxB_ANY_SECONDI_INT32, frontier, state->A, GrB_DESC_RSC));
    const GrB_Index size = entries(frontier);
    cr_assert_gt(size, 0);
    OK(GrB_assign(parent, frontier, NULL, frontier, GrB_ALL, VERTICES, GrB_DESC_S));
    OK(GrB_assign(level, frontier, NULL, (int32_t)size - 1, GrB_ALL, VERTICES, GrB_DESC_S));
}

Test(loop_costs, a_level_of_a_search)
{
    const loop state = {grid(GrB_BOOL),
                        {vector(GrB_INT32, GxB_SPARSE), vector(GrB_INT32, GxB_BITMAP + GxB_FULL),
                         vector(GrB_INT32, GxB_BITMAP + GxB_FULL)}};
    for (int k = 0; k < 3; k++)
        OK(GrB_Vector_setElement_INT32(state.v[k], 0, 0));
    assert_round_costs(search_round, state, 1, 1);
}

static void pagerank_round(loop *state)
{
    GrB_Vector old = state->v[0], rank = state->v[1], share = state->v[2], degree = state->v[3];
    float change = 0;
    OK(GrB_eWiseMult(share, NULL, NULL, GrB_DIV_FP32, old, degree, NULL));
    OK(GrB_assign(rank, NULL, NULL, 0.15f / VERTICES, GrB_ALL, VERTICES, NULL));
    OK(GrB_mxv(rank, NULL, GrB_PLUS_FP32, GxB_PLUS_SECOND_FP32, state->A, share, NULL));
    OK(GrB_assign(old, NULL, GrB_MINUS_FP32, rank, GrB_ALL, VERTICES, NULL));
    OK(GrB_apply(old, NULL, NULL, GrB_ABS_FP32, old, NULL));
    OK(GrB_reduce(&change, NULL, GrB_PLUS_MONOID_FP32, old, NULL));
    cr_assert_gt(change, 0);
    state->v[0] = rank;
    state->v[1] = old;
}

Test(loop_costs, a_round_of_pagerank)
{
    loop state = {grid(GrB_FP32), {NULL}};
    for (int k = 0; k < 4; k++)
        state.v[k] = vector(GrB_FP32, GxB_AUTO_SPARSITY);
    OK(GrB_assign(state.v[0], NULL, NULL, 1.0f / VERTICES, GrB_ALL, VERTICES, NULL));
    OK(GrB_reduce(state.v[3], NULL, NULL, GrB_PLUS_MONOID_FP32, state.A, NULL));
    assert_round_costs(pagerank_round, state, 6, 1);
}

/* The inner loop of delta stepping. */
static void relaxation_round(loop *state)
{
    GrB_Vector distance = state->v[0], bucket = state->v[1], offer = state->v[2];
    GrB_Vector shorter = state->v[3], seen = state->v[4], reached = state->v[5];
    OK(GrB_vxm(offer, NULL, NULL, GrB_MIN_PLUS_SEMIRING_INT32, bucket, state->A, NULL));
    OK(GrB_assign(seen, bucket, NULL, true, GrB_ALL, VERTICES, GrB_DESC_S));
    cr_assert_gt(entries(offer), 0);
    OK(GrB_eWiseMult(shorter, NULL, NULL, GrB_LT_INT32, offer, distance, NULL));
    OK(GrB_select(shorter, NULL, NULL, GrB_VALUENE_BOOL, shorter, false, NULL));
    cr_assert_gt(entries(shorter), 0);
    OK(GrB_assign(reached, shorter, NULL, true, GrB_ALL, VERTICES, GrB_DESC_S));
    OK(GrB_Vector_clear(bucket));
    OK(GrB_select(bucket, shorter, NULL, GrB_VALUELT_INT32, offer, 100, GrB_DESC_S));
    OK(GrB_assign(distance, shorter, NULL, offer, GrB_ALL, VERTICES, GrB_DESC_S));
    cr_assert_gt(entries(bucket), 0);
}

Test(loop_costs, a_round_of_shortest_paths)
{
    const loop state = {grid(GrB_INT32),
                        {vector(GrB_INT32, GxB_BITMAP), vector(GrB_INT32, GxB_SPARSE),
                         vector(GrB_INT32, GxB_SPARSE), vector(GrB_BOOL, GxB_SPARSE),
                         vector(GrB_BOOL, GxB_SPARSE), vector(GrB_BOOL, GxB_BITMAP)}};
    OK(GrB_assign(state.v[0], NULL, NULL, INT32_MAX, GrB_ALL, VERTICES, NULL));
    for (int k = 0; k < 2; k++)
        OK(GrB_Vector_setElement_INT32(state.v[k], 0, 0));
    assert_round_costs(relaxation_round, state, 3, 3);
}

/* A grid has no 3-core, so it is peeled from its corners inward. */
static void peeling_round(loop *state)
{
    GrB_Vector degree = state->v[0], peeled = state->v[1], core = state->v[2], lost = state->v[3];
    OK(GrB_select(peeled, NULL, NULL, GrB_VALUELE_INT32, degree, 2, NULL));
    cr_assert_gt(entries(peeled), 0);
    OK(GrB_assign(core, peeled, NULL, 2, GrB_ALL, VERTICES, GrB_DESC_S));
    OK(GrB_vxm(lost, NULL, NULL, GxB_PLUS_PAIR_INT32, peeled, state->A, NULL));
    OK(GrB_eWiseAdd(degree, core, NULL, GrB_MINUS_INT32, degree, lost, GrB_DESC_RSC));
}

Test(loop_costs, a_round_of_k_core)
{
    loop state = {grid(GrB_INT32), {NULL}};
    for (int k = 0; k < 4; k++)
        state.v[k] = vector(GrB_INT32, GxB_AUTO_SPARSITY);
    OK(GrB_assign(state.v[1], NULL, NULL, 1, GrB_ALL, VERTICES, NULL));
    OK(GrB_mxv(state.v[0], NULL, NULL, GxB_PLUS_PAIR_INT32, state.A, state.v[1], NULL));
    assert_round_costs(peeling_round, state, 8, 5);
}
