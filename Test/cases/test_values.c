/* Faults in values that users have met in other libraries. Like all the cases in this folder, these
 * run wherever DIOID_DEVICE sends them. */
#include "support/support.h"

#include <math.h>

LIBRARY_SUITE(values);

Test(values, a_constant_result_in_place_can_be_changed_entry_by_entry)
{
    for (GrB_Index n = 4; n <= 40000; n *= 100) {
        GrB_Matrix A, copy;
        OK(GrB_Matrix_new(&A, GrB_INT64, 2, n));
        for (int j = 3; j >= 0; j--)
            OK(GrB_Matrix_setElement_INT64(A, 10 * j - 17, j % 2, j));
        OK(GrB_wait(A, GrB_MATERIALIZE));
        OK(GrB_Matrix_apply_BinaryOp2nd_INT64(A, NULL, NULL, GrB_ONEB_INT64, A, 0, NULL));
        for (int j = 0; j < 4; j++)
            EQUAL(matrix_at(A, j % 2, j), 1);

        OK(GrB_Matrix_apply_BinaryOp2nd_INT64(A, NULL, NULL, GrB_SECOND_INT64, A, 6, NULL));
        OK(GrB_Matrix_dup(&copy, A));
        OK(GrB_Matrix_setElement_INT64(A, 6, 1, 0)); /* a new entry with the common value */
        OK(GrB_Matrix_setElement_INT64(A, 9, 0, 2)); /* an old entry with another value */
        EQUAL(matrix_at(A, 0, 0), 6);
        EQUAL(matrix_at(A, 1, 0), 6);
        EQUAL(matrix_at(A, 1, 1), 6);
        EQUAL(matrix_at(A, 0, 2), 9);
        EQUAL(matrix_at(A, 1, 3), 6);
        EQUAL(matrix_count(A), 5);
        EQUAL(matrix_sum(A), 33);
        EQUAL(matrix_at(copy, 0, 2), 6);
        EQUAL(matrix_at(copy, 1, 0), NO_ENTRY);
        EQUAL(matrix_sum(copy), 24);
        OK(GrB_free(&A));
        OK(GrB_free(&copy));
    }
}

Test(values, floats_cast_to_integers_truncate_and_saturate)
{
    enum { KINDS = 9, N = 20000 * KINDS };
    const double given[KINDS] = {NAN, INFINITY, -INFINITY, 1e30, -1e30, 300.7, -2.9, 0.5, -0.0};
    const struct {
        GrB_Type type;
        int64_t want[KINDS];
    } casts[] = {{GrB_INT64, {0, INT64_MAX, INT64_MIN, INT64_MAX, INT64_MIN, 300, -2, 0, 0}},
                 {GrB_INT32, {0, INT32_MAX, INT32_MIN, INT32_MAX, INT32_MIN, 300, -2, 0, 0}},
                 {GrB_INT8, {0, 127, -128, 127, -128, 127, -2, 0, 0}},
                 {GrB_UINT8, {0, 255, 0, 255, 0, 255, 0, 0, 0}},
                 {GrB_BOOL, {1, 1, 1, 1, 1, 1, 1, 1, 0}}};
    GrB_Vector u, w;
    OK(GrB_Vector_new(&u, GrB_FP64, N));
    for (int i = 0; i < N; i++)
        OK(GrB_Vector_setElement_FP64(u, given[i % KINDS], i));
    for (int i = 0; i < KINDS; i++)
        EQUAL(vector_at(u, i), casts[0].want[i]);

    for (int k = 0; k < 5; k++) {
        OK(GrB_Vector_new(&w, casts[k].type, N));
        OK(GrB_Vector_apply(w, NULL, NULL, GrB_IDENTITY_FP64, u, NULL));
        EQUAL(vector_count(w), N);
        for (int i = 0; i < N; i += 101)
            EQUAL(vector_at(w, i), casts[k].want[i % KINDS]);
        OK(GrB_free(&w));
    }
    OK(GrB_free(&u));
}

static void check_signed_division(GrB_Type type, GrB_BinaryOp divide, int64_t least, int64_t most)
{
    GrB_Vector x = vector_of(type, "5 -5 0 -7 7 ."), y = vector_of(type, "0 0 0 2 -1 -1"), z;
    OK(GrB_Vector_setElement_INT64(x, least, 5));
    OK(GrB_Vector_new(&z, type, 6));

    /* The least value over -1 has no right answer, but it must yield an entry. */
    const int64_t quotients[] = {most, least, 0, -3, -7};
    OK(GrB_eWiseMult(z, NULL, NULL, divide, x, y, NULL));
    EQUAL(vector_count(z), 6);
    for (int i = 0; i < 5; i++)
        EQUAL(vector_at(z, i), quotients[i]);

    const int64_t over_zero[] = {most, least, 0, least, most, least};
    OK(GrB_Vector_apply_BinaryOp2nd_INT64(z, NULL, NULL, divide, x, 0, NULL));
    for (int i = 0; i < 6; i++)
        EQUAL(vector_at(z, i), over_zero[i]);
    OK(GrB_free(&x));
    OK(GrB_free(&y));
    OK(GrB_free(&z));
}

Test(values, integer_division_never_traps)
{
    check_signed_division(GrB_INT8, GrB_DIV_INT8, INT8_MIN, INT8_MAX);
    check_signed_division(GrB_INT32, GrB_DIV_INT32, INT32_MIN, INT32_MAX);
    check_signed_division(GrB_INT64, GrB_DIV_INT64, INT64_MIN, INT64_MAX);

    GrB_Vector x = vector_of(GrB_UINT16, "3 0");
    OK(GrB_Vector_apply_BinaryOp2nd_UINT16(x, NULL, NULL, GrB_DIV_UINT16, x, 0, NULL));
    VECTOR_IS(x, "65535 0");
    OK(GrB_free(&x));
}

enum { BLOCK_LENGTH = 250 };

typedef struct {
    int64_t items[BLOCK_LENGTH];
} block;

static void add_blocks(block *z, const block *x, const block *y)
{
    for (int k = 0; k < BLOCK_LENGTH; k++)
        z->items[k] = x->items[k] + y->items[k];
}

static void subtract_blocks(block *z, const block *x, const block *y)
{
    for (int k = 0; k < BLOCK_LENGTH; k++)
        z->items[k] = x->items[k] - y->items[k];
}

static block ramp(int64_t slope)
{
    block b;
    for (int k = 0; k < BLOCK_LENGTH; k++)
        b.items[k] = slope * (k + 1);
    return b;
}

static void check_ramp(const block *b, int64_t slope)
{
    for (int k = 0; k < BLOCK_LENGTH; k++)
        EQUAL(b->items[k], slope * (k + 1));
}

Test(values, a_type_of_2000_bytes_keeps_every_byte_and_the_order_of_operands)
{
    GrB_Type type;
    GrB_BinaryOp plus, minus;
    GrB_Monoid sum;
    GrB_Semiring plus_minus;
    GrB_Matrix A, C;
    block b = ramp(0);
    OK(GrB_Type_new(&type, sizeof(block)));
    OK(GrB_BinaryOp_new(&plus, (GxB_binary_function)add_blocks, type, type, type));
    OK(GrB_BinaryOp_new(&minus, (GxB_binary_function)subtract_blocks, type, type, type));
    OK(GrB_Monoid_new_UDT(&sum, plus, &b));
    OK(GrB_Semiring_new(&plus_minus, sum, minus));
    OK(GrB_Matrix_new(&A, type, 2, 2));
    OK(GrB_Matrix_new(&C, type, 2, 2));
    const int slopes[4] = {1, 2, 7, 20};
    for (int k = 0; k < 4; k++) {
        b = ramp(slopes[k]);
        OK(GrB_Matrix_setElement_UDT(A, &b, k / 2, k % 2));
    }

    /* The sum of row i less that of column j; transposed, column i less row j. */
    const int want[2][4] = {{-5, -19, 19, 5}, {5, -19, 19, -5}};
    for (int transposed = 0; transposed < 2; transposed++) {
        OK(GrB_mxm(C, NULL, NULL, plus_minus, A, A, transposed ? GrB_DESC_T0T1 : NULL));
        for (int k = 0; k < 4; k++) {
            OK(GrB_Matrix_extractElement_UDT(&b, C, k / 2, k % 2));
            check_ramp(&b, want[transposed][k]);
        }
    }
    OK(GrB_Matrix_reduce_UDT(&b, NULL, sum, A, NULL));
    check_ramp(&b, 30);

    OK(GrB_free(&A));
    OK(GrB_free(&C));
    OK(GrB_free(&plus_minus));
    OK(GrB_free(&sum));
    OK(GrB_free(&plus));
    OK(GrB_free(&minus));
    OK(GrB_free(&type));
}
