/* Types and operators that are given only as C text. */
#include "support/support.h"

#include <unistd.h>

static char folder[] = "/tmp/dioid test XXXXXX";

static void start(void)
{
    cr_assert(mkdtemp(folder));
    setenv("TMPDIR", folder, 1);
    start_library();
}

static void stop(void)
{
    stop_library();
    cr_assert_eq(rmdir(folder), 0, "the compiler's files were left behind");
}

TestSuite(compile, .init = start, .fini = stop);

Test(compile, finds_the_size_of_a_type)
{
    GrB_Type type = NULL;
    size_t size = 0;
    OK(GxB_Type_new(&type, 0, "edge", "typedef struct { double weight; int8_t kind; } edge;"));
    OK(GxB_Type_size(&size, type));
    EQUAL(size, 16);
    OK(GrB_free(&type));
}

Test(compile, a_function_may_share_its_name_with_one_in_libc)
{
    GrB_UnaryOp op = NULL;
    GrB_Vector v = vector_of(GrB_FP64, "4 . 9");
    OK(GrB_set(GrB_GLOBAL, " -DOFFSET=10  -O1", GxB_JIT_C_COMPILER_FLAGS));
    OK(GxB_UnaryOp_new(&op, NULL, GrB_FP64, GrB_FP64, "step",
                       "void step(double *z, const double *x) { *z = sqrt(*x) + OFFSET; }"));
    OK(GrB_apply(v, NULL, NULL, op, v, NULL));
    VECTOR_IS(v, "12 . 13");
    OK(GrB_free(&op));
    OK(GrB_free(&v));
}

Test(compile, a_function_inlined_in_a_loop_never_has_an_operand_as_its_result)
{
    GrB_BinaryOp op = NULL;
    GrB_Vector u = vector_of(GrB_INT64, "1 2 3 4 5 6 7 8 9");
    GrB_Vector v = vector_of(GrB_INT8, "9 8 7 6 5 4 3 2 1");
    OK(GxB_BinaryOp_new(&op, NULL, GrB_INT64, GrB_INT64, GrB_INT8, "digits",
                        "void digits(int64_t *z, const int64_t *x, const int8_t *y)"
                        "{ *z = *y; *z += 10 * *x; }"));
    OK(GrB_assign(u, NULL, op, v, GrB_ALL, 9, NULL));
    OK(GrB_eWiseMult(u, NULL, NULL, op, u, v, NULL));
    VECTOR_IS(u, "199 288 377 466 555 644 733 822 911");
    OK(GrB_free(&op));
    OK(GrB_free(&u));
    OK(GrB_free(&v));
}

Test(compile, a_monoid_given_as_text_sums_rows_and_all)
{
    GrB_BinaryOp op = NULL;
    GrB_Monoid monoid = NULL;
    GrB_Matrix A = matrix_of(GrB_INT16, "1 2 3 4 5; . . 6 . .; 7 . . . 8");
    GrB_Vector sums = vector_of(GrB_INT16, ". . .");
    int16_t total = 0;
    OK(GxB_BinaryOp_new(&op, NULL, GrB_INT16, GrB_INT16, GrB_INT16, "join",
                        "void join(int16_t *z, const int16_t *x, const int16_t *y)"
                        "{ *z = 100; *z += *x + *y; }"));
    OK(GrB_Monoid_new_INT16(&monoid, op, -100));
    OK(GrB_reduce(sums, NULL, NULL, monoid, A, NULL));
    VECTOR_IS(sums, "415 6 115");
    OK(GrB_reduce(&total, NULL, monoid, A, NULL));
    EQUAL(total, 736);
    GrB_free(&monoid), GrB_free(&op), GrB_free(&A), GrB_free(&sums);
}

Test(compile, a_bound_index_binary_operator_outlives_its_sources)
{
    GxB_IndexBinaryOp index_op = NULL;
    GrB_BinaryOp op = NULL;
    GrB_Scalar theta = NULL;
    GrB_Matrix A = matrix_of(GrB_INT32, "1 2; . 3");
    OK(GxB_IndexBinaryOp_new(
        &index_op, NULL, GrB_INT32, GrB_INT32, GrB_INT32, GrB_INT32, "f",
        "void f(int *z, const int *x, GrB_Index ix, GrB_Index jx, const int *y,\n"
        "       GrB_Index iy, GrB_Index jy, const int *theta)\n"
        "{ *z = *theta + 100 * ix + 10 * jy + *x * *y; }"));
    OK(GrB_Scalar_new(&theta, GrB_FP64));
    FAILS_SAYING(GrB_EMPTY_OBJECT, "theta", GxB_BinaryOp_new_IndexOp(&op, index_op, theta));
    OK(GrB_Scalar_setElement(theta, 1000.5));
    OK(GxB_BinaryOp_new_IndexOp(&op, index_op, theta));
    OK(GrB_free(&index_op));
    OK(GrB_free(&theta));

    OK(GrB_eWiseMult(A, NULL, NULL, op, A, A, NULL));
    MATRIX_IS(A, "1001 1014; . 1119");
    OK(GrB_free(&op));
    OK(GrB_free(&A));
}

static GrB_Info define(const char *definition)
{
    GrB_UnaryOp op = NULL;
    const GrB_Info info = GxB_UnaryOp_new(&op, NULL, GrB_INT32, GrB_INT32, "f", definition);
    cr_assert_null(op);
    return info;
}

Test(compile, failures_give_their_cause)
{
    FAILS_SAYING(GxB_JIT_ERROR, "misspelt", define("void f(int *z, int *x) { *z = misspelt; }"));
    FAILS_SAYING(GxB_JIT_ERROR, "absent",
                 define("int absent(void); void f(int *z, int *x) { *z = absent(); }"));
    OK(GrB_set(GrB_GLOBAL, "no-such-compiler", GxB_JIT_C_COMPILER_NAME));
    FAILS_SAYING(GxB_JIT_ERROR, "no-such-compiler", define("void f(int *z, int *x) {}"));
    OK(GrB_set(GrB_GLOBAL, GxB_JIT_OFF, GxB_JIT_C_CONTROL));
    FAILS_SAYING(GxB_JIT_ERROR, "GxB_JIT_C_CONTROL", define("void f(int *z, int *x) {}"));
}
