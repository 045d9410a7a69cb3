/* A client's operator gives the host's answer, on the device if its text is self-contained. */
#include "device.h"

#include <math.h>

DEVICE_SUITE(user_operators);

/* Defines a function, and keeps its text as NAME_text. */
#define WITH_TEXT(name, ...) \
    static void name __VA_ARGS__ static const char name##_text[] = "void " #name #__VA_ARGS__;

static double alpha = 3;

/* clang-format off */
WITH_TEXT(scale, (double *z, const float *x) { *z = alpha * *x; })

WITH_TEXT(ordinary, (void *z, const void *x) {
    static const double table[] = {1, 2, 4};
    const struct { float value; int place; } in = {*(const float *)x, (int)*(const float *)x % 3};
    /* As in C, the power is a double, and so finite. */
    // NOLINTNEXTLINE(performance-type-promotion-in-math-fn)
    *(double *)z = table[in.place] + round(log(exp(100 * in.value))) + (in.place != 2);
})

typedef struct { const uint64_t *parent; } forest;
WITH_TEXT(has_parent, (bool *z, const float *x, GrB_Index i, GrB_Index j, const forest *theta) {
    (void)x, (void)j;
    *z = theta->parent[i] != 0;
})
/* clang-format on */

static void assert_apply(GrB_UnaryOp op, const char *want, int declines)
{
    use_device(DxB_DEVICE_CPU);
    GrB_Vector u = vector_of(GrB_FP32, "1 2 3"), w = vector_of(GrB_FP64, ". . .");
    use_device(DxB_DEVICE_GPU);
    const int64_t launches = counter(DxB_KERNEL_LAUNCHES), declined = counter(DxB_DECLINES);
    OK(GrB_Vector_apply(w, NULL, NULL, op, u, NULL));
    OK(GrB_Vector_wait(w, GrB_MATERIALIZE));
    EQUAL(counter(DxB_DECLINES) - declined, declines);
    cr_assert(declines > 0 || counter(DxB_KERNEL_LAUNCHES) > launches);
    use_device(DxB_DEVICE_CPU);
    VECTOR_IS(w, want);
    OK(GrB_Vector_free(&u));
    OK(GrB_Vector_free(&w));
    OK(GrB_UnaryOp_free(&op));
}

Test(user_operators, an_ordinary_definition_runs_on_the_device_with_the_meaning_that_c_gives_it)
{
    GrB_UnaryOp op = NULL;
    OK(GxB_UnaryOp_new(&op, ordinary, GrB_FP64, GrB_FP32, "ordinary", ordinary_text));
    assert_apply(op, "103 204 302", 0);
    OK(GxB_UnaryOp_new(&op, NULL, GrB_FP64, GrB_FP32, "f",
                       "const double half[] = {0.5};\n"
                       "void f(double *z, const float *x) { *z = abs(*half - *x); }"));
    assert_apply(op, "0 1 2", 0);
}

Test(user_operators, text_that_is_set_after_the_operator_is_made_counts_too)
{
    GrB_UnaryOp op = NULL;
    OK(GrB_UnaryOp_new(&op, ordinary, GrB_FP64, GrB_FP32));
    OK(GrB_UnaryOp_set_String(op, "ordinary", GxB_JIT_C_NAME));
    OK(GrB_UnaryOp_set_String(op, (char *)ordinary_text, GxB_JIT_C_DEFINITION));
    assert_apply(op, "103 204 302", 0);
}

Test(user_operators, a_definition_that_reads_a_host_variable_runs_on_the_host)
{
    char text[sizeof scale_text + 32];
    GrB_UnaryOp op = NULL;
    stpcpy(stpcpy(text, "extern double alpha;\n"), scale_text);
    OK(GxB_UnaryOp_new(&op, (GxB_unary_function)scale, GrB_FP64, GrB_FP32, "scale", text));
    assert_apply(op, "3 6 9", 1);
}

Test(user_operators, a_definition_that_follows_a_host_pointer_runs_on_the_host)
{
    const forest theta = {(const uint64_t[]){1, 0, 1}};
    GrB_Type type = NULL;
    GrB_IndexUnaryOp op = NULL;
    OK(GxB_Type_new(&type, sizeof theta, "forest",
                    "typedef struct { const uint64_t *parent; } forest;"));
    OK(GxB_IndexUnaryOp_new(&op, (GxB_index_unary_function)has_parent, GrB_BOOL, GrB_FP32, type,
                            "has_parent", has_parent_text));
    GrB_Vector v = vector_of(GrB_FP32, "1 2 3");
    OK(GrB_Vector_select_UDT(v, NULL, NULL, op, v, &theta, NULL));
    VECTOR_IS(v, "1 . 3");
    EQUAL(counter(DxB_DECLINES), 1);
    OK(GrB_Vector_free(&v));
    OK(GrB_IndexUnaryOp_free(&op));
    OK(GrB_Type_free(&type));
}
