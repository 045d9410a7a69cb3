/* Which method a product takes on the CPU, as the trace tells. */
#include "matrix/object.h"
#include "plan/pace.h"
#include "support/support.h"

#include <string.h>

enum { SIDE = 1 << 14, DEGREE = 16 };

static const char *line;
static double call_seconds;

static double scripted_clock(void)
{
    static double now;
    return now += call_seconds;
}

static void start(void)
{
    dio_pace_clock = scripted_clock;
    start_library();
    use_device(DxB_DEVICE_CPU);
    OK(GxB_Global_Option_set_INT32(GxB_NTHREADS, 1));
    line = capture_trace();
}

TestSuite(product_plan, .init = start, .fini = stop_library);

static bool took(const char *method)
{
    return strstr(line, method);
}

/* Directed, with DEGREE edges from each vertex and as many to it. */
static GrB_Matrix circulant(void)
{
    GrB_Matrix A = NULL;
    OK(GrB_Matrix_new(&A, GrB_FP64, SIDE, SIDE));
    for (GrB_Index i = 0; i < SIDE; i++)
        for (GrB_Index edge = 1; edge <= DEGREE; edge++)
            OK(GrB_Matrix_setElement_FP64(A, (double)edge, i, (i + 97 * edge) % SIDE));
    OK(GrB_wait(A, GrB_MATERIALIZE));
    return A;
}

/* Ones from the start of the vector. */
static GrB_Vector ones(GrB_Index count)
{
    GrB_Vector v = NULL;
    OK(GrB_Vector_new(&v, GrB_FP64, SIDE));
    for (GrB_Index i = 0; i < count; i++)
        OK(GrB_Vector_setElement_FP64(v, 1, i));
    OK(GrB_wait(v, GrB_MATERIALIZE));
    return v;
}

Test(product_plan, a_pull_that_proves_slower_gives_way_to_the_push_again)
{
    GrB_Matrix A = circulant();
    GrB_Vector x = ones(SIDE - 1), y = ones(SIDE);
    int pulls = 0, calls = 0;
    for (; calls < 20; calls++) {
        call_seconds = A->transpose && pulls < 2 ? 0.05 : 0.025;
        OK(GrB_vxm(y, NULL, GrB_PLUS_FP64, GxB_PLUS_FIRST_FP64, x, A, NULL));
        pulls += took("pull");
    }
    cr_assert(took("push"), "%s", line);
    EQUAL(pulls, 2); /* one that makes the transpose, and one that is timed */
    EQUAL(vector_sum(y), SIDE + calls * (SIDE - 1) * DEGREE);
    OK(GrB_free(&A));
    OK(GrB_free(&x));
    OK(GrB_free(&y));
}

Test(product_plan, a_product_that_reads_no_values_transposes_none)
{
    GrB_Matrix A = circulant();
    GrB_Vector x = ones(SIDE), y = ones(0);
    for (int call = 0; call < 8; call++)
        OK(GrB_vxm(y, NULL, NULL, GxB_PLUS_FIRST_FP64, x, A, NULL));
    cr_assert(took("cached transpose, pull"), "%s", line);
    cr_assert(A->transpose->iso);

    OK(GrB_vxm(y, NULL, NULL, GxB_PLUS_SECOND_FP64, x, A, NULL));
    EQUAL(vector_sum(y), SIDE * DEGREE * (DEGREE + 1) / 2);
    cr_assert_not(A->transpose->iso);
    OK(GrB_free(&A));
    OK(GrB_free(&x));
    OK(GrB_free(&y));
}

/* Few entries of the left factor meet one of the few rows that have entries. */
Test(product_plan, the_masked_square_of_a_few_hubs_is_not_pulled)
{
    enum { HUBS = 11 };
    GrB_Matrix U = NULL, C = NULL;
    OK(GrB_Matrix_new(&U, GrB_BOOL, SIDE, SIDE));
    OK(GrB_Matrix_new(&C, GrB_INT64, SIDE, SIDE));
    for (GrB_Index i = 0; i < HUBS; i++)
        for (GrB_Index j = i + 1; j < SIDE; j++)
            OK(GrB_Matrix_setElement_BOOL(U, true, i, j));
    OK(GrB_mxm(C, U, NULL, GxB_PLUS_PAIR_INT64, U, U, GrB_DESC_S));
    cr_assert_not(took("pull"), "%s", line);
    int64_t triangles = 0;
    for (int64_t middle = 1; middle < HUBS; middle++)
        triangles += middle * (SIDE - 1 - middle);
    EQUAL(matrix_sum(C), triangles);
    OK(GrB_free(&U));
    OK(GrB_free(&C));
}

/* As in LAGraph's triangle count by Cohen's method. Half of the entries are in hubs' rows. */
Test(product_plan, the_masked_product_of_two_triangles_of_hubs_is_not_pulled)
{
    enum { HUBS = 11 };
    GrB_Matrix A = NULL, L = NULL, U = NULL, C = NULL;
    OK(GrB_Matrix_new(&U, GrB_BOOL, SIDE, SIDE));
    for (GrB_Index i = 0; i < HUBS; i++)
        for (GrB_Index j = i + 1; j < SIDE; j++)
            OK(GrB_Matrix_setElement_BOOL(U, true, i, j));
    OK(GrB_Matrix_new(&A, GrB_BOOL, SIDE, SIDE));
    OK(GrB_Matrix_new(&L, GrB_BOOL, SIDE, SIDE));
    OK(GrB_Matrix_new(&C, GrB_INT64, SIDE, SIDE));
    OK(GrB_eWiseAdd(A, NULL, NULL, GrB_LOR, U, U, GrB_DESC_T1));
    OK(GrB_select(L, NULL, NULL, GrB_TRIL, A, -1, NULL));
    OK(GrB_select(U, NULL, NULL, GrB_TRIU, A, 1, NULL));
    OK(GrB_mxm(C, A, NULL, GxB_PLUS_PAIR_INT64, L, U, GrB_DESC_S));
    cr_assert_not(took("pull"), "%s", line);
    EQUAL(matrix_sum(C), 2 * (165 + 55 * (SIDE - HUBS)));
    OK(GrB_free(&A));
    OK(GrB_free(&L));
    OK(GrB_free(&U));
    OK(GrB_free(&C));
}

/* One row that has entries does not mean one column that has. */
Test(product_plan, scaling_a_star_is_not_pulled)
{
    GrB_Matrix D = NULL, star = NULL;
    GrB_Vector diagonal = ones(SIDE - 1);
    OK(GrB_Matrix_diag(&D, diagonal, 0));
    OK(GrB_Matrix_new(&star, GrB_FP64, SIDE, SIDE));
    for (GrB_Index j = 1; j < SIDE; j++)
        OK(GrB_Matrix_setElement_FP64(star, 2, 0, j));
    OK(GrB_mxm(star, NULL, NULL, GxB_ANY_FIRST_FP64, D, star, NULL));
    cr_assert_not(took("pull"), "%s", line);
    EQUAL(matrix_sum(star), SIDE - 1);
    OK(GrB_free(&D));
    OK(GrB_free(&star));
    OK(GrB_free(&diagonal));
}

/* The sum of the indices of y = x A, for an x of ones. */
static int64_t column_checksum(GrB_Matrix A)
{
    GrB_Vector x = ones(SIDE), y = ones(0);
    OK(GrB_vxm(y, NULL, NULL, GxB_PLUS_FIRST_FP64, x, A, NULL));
    const bool pulled = took("pull");
    OK(GrB_Vector_apply_IndexOp_INT64(x, NULL, NULL, GrB_ROWINDEX_INT64, x, 0, NULL));
    OK(GrB_eWiseMult(y, NULL, NULL, GrB_TIMES_FP64, x, y, NULL));
    const int64_t sum = pulled ? vector_sum(y) : -1;
    OK(GrB_free(&x));
    OK(GrB_free(&y));
    return sum;
}

Test(product_plan, a_symmetric_pattern_is_pulled_with_no_transpose_until_one_entry_differs)
{
    const int64_t whole = 2 * DEGREE * ((int64_t)SIDE * (SIDE - 1) / 2);
    GrB_Matrix A = circulant();
    OK(GrB_eWiseAdd(A, NULL, NULL, GrB_PLUS_FP64, A, A, GrB_DESC_T1));
    OK(GrB_Matrix_setElement_FP64(A, 1, 5, 5));
    EQUAL(column_checksum(A), whole + 5);
    cr_assert_eq(A->transpose->indices, A->stored.indices);

    for (GrB_Index j = 1001; j < SIDE; j += 3001) {
        OK(GrB_Matrix_setElement_FP64(A, 1, 7, j));
        EQUAL(column_checksum(A), whole + 5 + (int64_t)j);
        cr_assert(!A->transpose || A->transpose->indices != A->stored.indices);
        OK(GrB_Matrix_removeElement(A, 7, j));
    }
    OK(GrB_free(&A));
}

/* The dots meet long rows, but so would a product by rows, after a transpose. */
Test(product_plan, triangles_among_hubs_are_counted_by_dots)
{
    enum { CLIQUE = 400 };
    GrB_Matrix L = NULL, C = NULL;
    OK(GrB_Matrix_new(&L, GrB_BOOL, SIDE, SIDE));
    OK(GrB_Matrix_new(&C, GrB_INT64, SIDE, SIDE));
    for (GrB_Index i = 1; i < SIDE; i++)
        for (GrB_Index j = i < CLIQUE ? 0 : i - 1; j < i; j++)
            OK(GrB_Matrix_setElement_BOOL(L, true, i, j));
    OK(GrB_mxm(C, L, NULL, GxB_PLUS_PAIR_INT64, L, L, GrB_DESC_ST1));
    cr_assert(took("dots"), "%s", line);
    EQUAL(matrix_sum(C), CLIQUE * (CLIQUE - 1) * (CLIQUE - 2) / 6);
    OK(GrB_free(&L));
    OK(GrB_free(&C));
}
