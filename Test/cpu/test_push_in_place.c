/* w = min or max(w, u * A) for a dense u and a full w, against a loop over the tuples. */
#include "core/options.h"
#include "tuples.h"

LIBRARY_SUITE(push_in_place);

enum { SIDE = 3000, ENTRIES = 20000 };

typedef struct {
    GrB_Type type;
    GrB_BinaryOp accumulator;
    GrB_Semiring semiring;
    int sign;     /* 1 if the least term wins, and -1 if the greatest */
    int x, y, k;  /* a term is this combination of the two values and the inner index */
    bool aliased; /* u is w */
    int gap;      /* u lacks every entry at a multiple of this, unless it is 0 */
} trial;

static int64_t first_value(GrB_Index i, int seed)
{
    return (int64_t)((i + seed) * 7919 % 1009);
}

static GrB_Vector dense_vector(GrB_Type type, int seed, int gap)
{
    GrB_Vector v = NULL;
    OK(GrB_Vector_new(&v, type, SIDE));
    for (GrB_Index i = 0; i < SIDE; i++)
        if (!gap || i % gap)
            OK(GrB_Vector_setElement_INT64(v, first_value(i, seed), i));
    OK(GrB_wait(v, GrB_MATERIALIZE));
    return v;
}

static void check(trial t)
{
    int64_t want[SIDE];
    GrB_Matrix A = NULL;
    GrB_Vector w = dense_vector(t.type, 0, 0), u = dense_vector(t.type, 5, t.gap);
    OK(GrB_Matrix_new(&A, t.type, SIDE, SIDE));
    for (GrB_Index j = 0; j < SIDE; j++)
        want[j] = first_value(j, 0);
    /* Row 7 is full, a third of the others are empty, and column 3 takes a share of all. */
    for (GrB_Index n = 0; n < ENTRIES; n++) {
        const GrB_Index i = n < SIDE ? 7 : draw_below(SIDE / 3) * 3 + 1 + n % 2;
        const GrB_Index j = n < SIDE ? n : n % 8 ? draw_below(SIDE) : 3;
        const int64_t y = first_value(i * j, 9);
        const int64_t term = t.x * first_value(i, t.aliased ? 0 : 5) + t.y * y + t.k * (int64_t)i;
        OK(GrB_Matrix_setElement_INT64(A, y, i, j));
        if ((!t.gap || i % t.gap) && t.sign * term < t.sign * want[j])
            want[j] = term;
    }
    OK(GrB_vxm(w, NULL, t.accumulator, t.semiring, t.aliased ? w : u, A, NULL));
    for (GrB_Index j = 0; j < SIDE; j++) {
        int64_t got = -1;
        OK(GrB_Vector_extractElement_INT64(&got, w, j));
        EQUAL(got, want[j]);
    }
    OK(GrB_free(&A));
    OK(GrB_free(&u));
    OK(GrB_free(&w));
}

Test(push_in_place, threads_that_share_the_sums_find_the_least_or_the_greatest)
{
    const trial trials[] = {
        {GrB_UINT32, GrB_MIN_UINT32, GrB_MIN_FIRST_SEMIRING_UINT32, 1, .x = 1},
        {GrB_INT64, GrB_MIN_INT64, GrB_MIN_PLUS_SEMIRING_INT64, 1, .x = 1, .y = 1, .aliased = true},
        {GrB_INT32, GrB_MIN_INT32, GxB_MIN_SECONDI_INT32, 1, .k = 1, .gap = 4},
        {GrB_UINT64, GrB_MAX_UINT64, GrB_MAX_SECOND_SEMIRING_UINT64, -1, .y = 1, .gap = 7},
        /* These have no loops of their own, and are pushed. */
        {GrB_INT16, GrB_MAX_INT16, GrB_MAX_PLUS_SEMIRING_INT16, -1, .x = 1, .y = 1},
        {GrB_FP32, GrB_MIN_FP32, GrB_MIN_FIRST_SEMIRING_FP32, 1, .x = 1, .gap = 4}};
    dio_options.device = DxB_DEVICE_CPU;
    for (int threads = 1; threads <= 6; threads += 5) {
        dio_options.parallelism = (dio_parallelism){threads, 1};
        for (size_t n = 0; n < sizeof trials / sizeof *trials; n++)
            check(trials[n]);
    }
}
