/* The typed forms of general kernels: which products get one, and their answers. */
#include "device.h"

#include "common/launch.h"
#include "core/options.h"
#include "runtime/facts.h"

DEVICE_SUITE(typed_forms);

static int form_of(dio_type_code code, dio_opcode add, dio_opcode multiply, const dio_matrix *A)
{
    const dio_type *type = &dio_types[code];
    const dio_matrix u = dio_row_of_values(type, NULL, 1);
    dio_variant variant = dio_variant_of("pull_tiles.cu");
    dio_variant_facts facts = {0};
    dio_variant_matrix(&variant, "Target", &u);
    dio_variant_matrix(&variant, "Left", &u);
    dio_variant_matrix(&variant, "Right", A);
    dio_variant_mask(&variant, (dio_mask){0});
    dio_variant_function(&variant, "Multiply", (dio_function){.op = dio_built_in(multiply, type)});
    dio_variant_monoid(&variant, "Add", dio_monoid_of(dio_built_in(add, type)));
    EQUAL(dio_variant_facts_of(&facts, &variant), DIO_COMPACT);
    return dio_typed_form_of(&facts);
}

Test(typed_forms, serve_the_two_classic_semirings_without_casts)
{
    dio_matrix A = dio_row_of_values(&dio_types[DIO_FP32], NULL, 1);
    const dio_matrix pattern = dio_matrix_pattern(&A);
    EQUAL(form_of(DIO_FP32, DIO_PLUS, DIO_TIMES, &A), DIO_PLUS_FORMS + DIO_TYPED_FP32);
    EQUAL(form_of(DIO_FP32, DIO_MIN, DIO_PLUS, &A), DIO_MIN_FORMS + DIO_TYPED_FP32);
    EQUAL(form_of(DIO_INT64, DIO_PLUS, DIO_PAIR, &pattern), DIO_PLUS_FORMS + DIO_TYPED_INT64);
    EQUAL(form_of(DIO_UINT32, DIO_MIN, DIO_FIRST, &pattern), DIO_MIN_FORMS + DIO_TYPED_INT32);

    EQUAL(form_of(DIO_FP64, DIO_PLUS, DIO_TIMES, &A), DIO_COMPACT);
    EQUAL(form_of(DIO_FP32, DIO_PLUS, DIO_TIMES, &pattern), DIO_COMPACT);
    EQUAL(form_of(DIO_FP32, DIO_MIN, DIO_TIMES, &A), DIO_COMPACT);
    EQUAL(form_of(DIO_FP32, DIO_MAX, DIO_PLUS, &A), DIO_COMPACT);
    EQUAL(form_of(DIO_INT16, DIO_PLUS, DIO_PAIR, &pattern), DIO_COMPACT);
    A.format = DIO_BITMAP;
    EQUAL(form_of(DIO_FP32, DIO_PLUS, DIO_TIMES, &A), DIO_COMPACT);
}

typedef struct {
    GrB_Semiring semiring;
    GrB_Matrix A, B;
    GrB_Descriptor descriptor;
} product;

static void multiply(GrB_Matrix C, const void *inputs)
{
    const product *p = inputs;
    OK(GrB_mxm(C, NULL, NULL, p->semiring, p->A, p->B, p->descriptor));
}

/* Values are from -3 to 3, which sets the top bit of some unsigned ones. */
static GrB_Matrix signed_matrix(GrB_Type type, matrix_recipe recipe, bool full)
{
    GrB_Matrix A = random_matrix(type, recipe);
    if (full)
        OK(GrB_assign(A, A, NULL, 2, GrB_ALL, recipe.row_count, GrB_ALL, recipe.column_count,
                      GrB_DESC_SC));
    OK(GrB_apply(A, NULL, NULL, GrB_MINUS_INT64, A, 4, NULL));
    return A;
}

#define SEMIRINGS(T)                                                                        \
    {                                                                                       \
        GrB_##T,                                                                            \
        {                                                                                   \
            GxB_PLUS_TIMES_##T, GxB_PLUS_FIRST_##T, GxB_PLUS_SECOND_##T, GxB_PLUS_PAIR_##T, \
                GxB_MIN_PLUS_##T, GxB_MIN_FIRST_##T, GxB_MIN_SECOND_##T                     \
        }                                                                                   \
    }

/* The first rows of the pulled matrix span several chunks, and most others are short. */
Test(typed_forms, give_the_answers_of_the_cpu)
{
    enum { SEMIRING_COUNT = 7, PLUS_COUNT = 4, FLOAT_COUNT = 2, ROWS = 200, COLUMNS = 4000 };
    const struct {
        GrB_Type type;
        GrB_Semiring semirings[SEMIRING_COUNT];
    } algebras[] = {SEMIRINGS(FP32),   SEMIRINGS(FP64),  SEMIRINGS(INT32),
                    SEMIRINGS(UINT32), SEMIRINGS(INT64), SEMIRINGS(UINT64)};
    dio_options.kernels = DIO_GENERAL_KERNELS;
    for (int t = 0; t < DIO_LENGTH(algebras); t++) {
        GrB_Type type = algebras[t].type;
        GrB_Matrix A =
            signed_matrix(type, (matrix_recipe){ROWS, COLUMNS, 4000, SKEWED_ROWS, 0}, false);
        GrB_Matrix u = signed_matrix(type, (matrix_recipe){1, COLUMNS, COLUMNS, EVEN, 0}, true);
        GrB_Matrix S = signed_matrix(type, (matrix_recipe){ROWS, ROWS, 600, EVEN, 0}, false);
        GrB_Matrix X = signed_matrix(type, (matrix_recipe){ROWS, 8, 1000, EVEN, 0}, true);
        OK(GrB_assign(A, NULL, NULL, u, (GrB_Index[]){7}, 1, GrB_ALL, COLUMNS, NULL));
        for (int s = 0; s < SEMIRING_COUNT; s++) {
            GrB_Semiring semiring = algebras[t].semirings[s];
            assert_sides_agree(type, 1, ROWS, multiply, &(product){semiring, u, A, GrB_DESC_T1});
            if (t < FLOAT_COUNT && s < PLUS_COUNT) {
                assert_sides_agree(type, ROWS, ROWS, multiply, &(product){semiring, S, S, NULL});
                assert_sides_agree(type, ROWS, 8, multiply, &(product){semiring, S, X, NULL});
            }
        }
        OK(GrB_free(&A));
        OK(GrB_free(&u));
        OK(GrB_free(&S));
        OK(GrB_free(&X));
    }
}
