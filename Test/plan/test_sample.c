/* The samples that tell a product whether it meets hubs or leaves, and a build whether it sorts. */
#include "core/options.h"
#include "matrix/object.h"
#include "plan/sample.h"
#include "support/support.h"

LIBRARY_SUITE(sample);

/* The first quarter of the vertices have HUB_DEGREE edges each, and the others one. */
enum { SIDE = 1 << 15, HUBS = SIDE / 4, HUB_DEGREE = 13, MEAN_DEGREE = 4, SOURCES = 4 };

static int degree(GrB_Index i)
{
    return i < HUBS ? HUB_DEGREE : 1;
}

static GrB_Index neighbour(GrB_Index i, int edge)
{
    return (i + 1 + 2477 * (GrB_Index)edge) % SIDE;
}

static GrB_Matrix skewed_graph(void)
{
    GrB_Matrix A = NULL;
    dio_options.device = DxB_DEVICE_CPU;
    OK(GrB_Matrix_new(&A, GrB_INT64, SIDE, SIDE));
    for (GrB_Index i = 0; i < SIDE; i++)
        for (int edge = 0; edge < degree(i); edge++)
            OK(GrB_Matrix_setElement_INT64(A, 1, i, neighbour(i, edge)));
    OK(GrB_wait(A, GrB_MATERIALIZE));
    return A;
}

/* Each source has the vertices from `begin` to before `end`, with their sum as the value. */
static GrB_Matrix level(GrB_Index begin, GrB_Index end, int format)
{
    GrB_Matrix M = NULL;
    OK(GrB_Matrix_new(&M, GrB_INT64, SOURCES, SIDE));
    for (GrB_Index source = 0; source < SOURCES; source++)
        for (GrB_Index j = begin; j < end; j++)
            OK(GrB_Matrix_setElement_INT64(M, (int64_t)(source + j), source, j));
    OK(GxB_Matrix_Option_set_INT32(M, GxB_SPARSITY_CONTROL, format));
    OK(GrB_wait(M, GrB_MATERIALIZE));
    return M;
}

static double degree_met(GrB_Matrix A, GrB_Matrix M, bool complemented)
{
    const double length = dio_length_at_columns(&A->stored, &M->stored, complemented, MEAN_DEGREE);
    OK(GrB_free(&M));
    return length;
}

Test(sample, hubs_and_leaves_are_told_apart)
{
    GrB_Matrix A = skewed_graph();
    for (int format = GxB_SPARSE; format <= GxB_BITMAP; format *= 2) {
        cr_assert_float_eq(degree_met(A, level(0, HUBS, format), false), HUB_DEGREE, 1e-9);
        cr_assert_float_eq(degree_met(A, level(HUBS, SIDE, format), false), 1, 1e-9);
        cr_assert_float_eq(degree_met(A, level(0, SIDE - 1, format), false), MEAN_DEGREE, 0.2);
    }
    cr_assert_float_eq(degree_met(A, level(0, HUBS, GxB_BITMAP), true), 1, 1e-9);
    cr_assert_float_eq(degree_met(A, level(0, 10, GxB_SPARSE), false), HUB_DEGREE, 1e-9);
    OK(GrB_free(&A));
}

Test(sample, the_mean_stands_in_where_no_sample_is_taken)
{
    GrB_Matrix A = skewed_graph();
    cr_assert_float_eq(degree_met(A, level(0, HUBS, GxB_SPARSE), true), MEAN_DEGREE, 1e-9);
    cr_assert_float_eq(degree_met(A, level(0, SIDE - 1, GxB_BITMAP), true), MEAN_DEGREE, 1e-9);
    OK(GrB_free(&A));
}

/* The leaves' rows are short, but not their columns, so a push would not repay a transpose. */
Test(sample, short_rows_are_not_taken_for_short_columns)
{
    GrB_Matrix A = skewed_graph(), S = level(0, 0, GxB_AUTO_SPARSITY);
    GrB_Matrix hubs = level(0, HUBS, GxB_BITMAP), leaves = level(HUBS, SIDE, GxB_BITMAP);
    for (int step = 0; step < 12; step++) {
        OK(GrB_mxm(S, hubs, NULL, GxB_PLUS_FIRST_INT64, leaves, A, GrB_DESC_RST1));
        for (GrB_Index i = step; i < HUBS; i += 97) {
            const GrB_Index source = i % SOURCES;
            int64_t want = 0, got = 0;
            for (int edge = 0; edge < HUB_DEGREE; edge++)
                want += neighbour(i, edge) < HUBS ? 0 : (int64_t)(source + neighbour(i, edge));
            OK(GrB_Matrix_extractElement_INT64(&got, S, source, i));
            EQUAL(got, want);
        }
    }
    cr_assert_null(A->transpose);
    OK(GrB_free(&A));
    OK(GrB_free(&S));
    OK(GrB_free(&hubs));
    OK(GrB_free(&leaves));
}

Test(sample, tuples_look_sorted_only_if_rows_and_columns_rise_throughout)
{
    enum { COUNT = 1 << 16, ROW_LENGTH = 8 };
    static GrB_Index rows[COUNT], columns[COUNT], falling[COUNT], joined[COUNT];
    for (int k = 0; k < COUNT; k++) {
        rows[k] = k / ROW_LENGTH;
        columns[k] = k % ROW_LENGTH;
        falling[k] = ROW_LENGTH - columns[k];
        joined[k] = k % (COUNT / 2) / ROW_LENGTH;
    }
    cr_assert(dio_tuples_look_sorted(rows, columns, COUNT));
    cr_assert(dio_tuples_look_sorted(rows, NULL, COUNT));
    cr_assert(dio_tuples_look_sorted(NULL, rows, COUNT));
    cr_assert_not(dio_tuples_look_sorted(columns, rows, COUNT));
    cr_assert_not(dio_tuples_look_sorted(rows, falling, COUNT));
    cr_assert_not(dio_tuples_look_sorted(joined, columns, COUNT));
}
