/* Build, transpose, sort and the Kronecker product over many tiles, against the CPU. */
#include "device.h"

#include "runtime/runtime.h"

DEVICE_SUITE(tuples);

enum { COUNT = 20000, SIDE = 3000 };

static const GrB_Index spreadings[] = {1, 1000, (GrB_Index)1 << 48};

typedef struct {
    GrB_Index rows[COUNT], columns[COUNT];
    int32_t values[COUNT];
    GrB_BinaryOp combine;
} tuple_list;

static void build(GrB_Matrix C, const void *inputs)
{
    const tuple_list *t = inputs;
    OK(GrB_Matrix_build_INT32(C, t->rows, t->columns, t->values, COUNT, t->combine));
}

Test(tuples, duplicates_combine_in_input_order)
{
    static tuple_list t;
    const GrB_BinaryOp operators[] = {GrB_PLUS_INT32, GrB_MINUS_INT32, GrB_FIRST_INT32,
                                      GrB_SECOND_INT32};
    for (int s = 0; s < 3; s++) {
        for (int k = 0; k < COUNT; k++) {
            const GrB_Index range = k % 2 ? SIDE : k % 20 ? 2 : 4; /* runs of 1, 60 and 2000 */
            t.rows[k] = spreadings[s] * random_below(range);
            t.columns[k] = spreadings[s] * random_below(range);
            t.values[k] = (int32_t)random_below(100);
        }
        for (int o = 0; o < 4; o++) {
            t.combine = operators[o];
            assert_sides_agree(GrB_INT32, SIDE * spreadings[s], SIDE * spreadings[s], build, &t);
        }
    }
}

Test(tuples, input_that_is_in_order_by_row_or_by_column)
{
    static tuple_list t;
    t.combine = GrB_MINUS_INT32;
    for (int by_column = 0; by_column <= 1; by_column++) {
        for (int k = 0; k < COUNT; k++) {
            (by_column ? t.columns : t.rows)[k] = k / 2 / 100 * 29;
            (by_column ? t.rows : t.columns)[k] = k / 2 % 100;
            t.values[k] = k * k % 1001;
        }
        assert_sides_agree(GrB_INT32, SIDE, SIDE, build, &t);
    }
}

/* The client's tuples take 20 bytes each. The peak is when they are packed. */
Test(tuples, a_build_lets_go_of_the_clients_arrays_before_it_sorts)
{
    enum { PACKED_SIZE = sizeof(uint64_t) + sizeof(int32_t), SORT_SCRATCH = 60000 };
    static tuple_list t;
    t.combine = GrB_PLUS_INT32;
    for (int k = 0; k < COUNT; k++) {
        t.rows[k] = random_below(SIDE);
        t.columns[k] = random_below(SIDE);
        t.values[k] = k;
    }
    GrB_Matrix C = NULL;
    OK(GrB_Matrix_new(&C, GrB_INT32, SIDE, SIDE));
    build(C, &t);
    cr_assert_lt(matrix_count(C), COUNT);
    const int64_t peak = counter(DxB_DEVICE_BYTES_PEAK);
    cr_assert_geq(peak, COUNT * PACKED_SIZE);
    cr_assert_leq(peak, COUNT * (20 + PACKED_SIZE) + SORT_SCRATCH);
    OK(GrB_free(&C));
}

static void transpose(GrB_Matrix C, const void *A)
{
    OK(GrB_transpose(C, NULL, NULL, *(const GrB_Matrix *)A, NULL));
}

Test(tuples, transposes_of_dense_matrices_of_every_shape)
{
    const GrB_Index sizes[][2] = {{3, 1500}, {1500, 3}, {70, 130}, {130, 70}};
    for (int k = 0; k < DIO_LENGTH(sizes); k++) {
        GrB_Matrix A =
            random_matrix(GrB_FP32, (matrix_recipe){sizes[k][0], sizes[k][1], 9000, EVEN, 0});
        OK(GxB_Matrix_Option_set(A, GxB_SPARSITY_CONTROL, GxB_BITMAP));
        assert_sides_agree(GrB_FP32, sizes[k][1], sizes[k][0], transpose, &A);
        OK(GrB_Matrix_free(&A));
    }
}

Test(tuples, transposes_of_every_value_size_and_index_width)
{
    const GrB_Type types[] = {GrB_BOOL, GrB_INT16, GrB_FP32, GrB_FP64, GxB_FC64};
    for (int s = 0; s < 3; s++) {
        for (int k = 0; k < 5; k++) {
            GrB_Matrix A = random_matrix(
                types[k], (matrix_recipe){500, SIDE, 2 * COUNT, SKEWED, spreadings[s]});
            assert_sides_agree(types[k], SIDE * spreadings[s], 500 * spreadings[s], transpose, &A);
            OK(GrB_Matrix_free(&A));
        }
    }
}

/* The sample is unlikely to meet the one entry that spoils the symmetry. */
Test(tuples, transposes_of_a_symmetric_pattern_and_of_one_that_nearly_is)
{
    const GrB_Index side = 1000 * (GrB_Index)the_gpu()->chip.multiprocessors;
    GrB_Matrix A = NULL;
    OK(GrB_Matrix_new(&A, GrB_FP32, side, side));
    for (GrB_Index i = 0; i < side; i++) {
        for (GrB_Index j = i > 5 ? i - 5 : 0; j <= i + 5 && j < side; j++)
            OK(GrB_Matrix_setElement_FP32(A, (float)random_below(100), i, j));
    }
    assert_sides_agree(GrB_FP32, side, side, transpose, &A);
    OK(GrB_Matrix_setElement_FP32(A, 1, 3, 500));
    assert_sides_agree(GrB_FP32, side, side, transpose, &A);
    OK(GrB_Matrix_free(&A));
}

typedef struct {
    GrB_Matrix A;
    GrB_BinaryOp less;
} sorting;

static void find_order(GrB_Matrix P, const void *inputs)
{
    const sorting *s = inputs;
    OK(GxB_Matrix_sort(NULL, P, s->less, s->A, NULL));
}

static void is_lower_modulo_three(void *z, const void *x, const void *y)
{
    *(bool *)z = *(const int32_t *)x % 3 < *(const int32_t *)y % 3;
}

Test(tuples, sorting_is_stable_by_radix_and_by_comparison)
{
    GrB_BinaryOp modular = NULL;
    OK(GxB_BinaryOp_new(&modular, is_lower_modulo_three, GrB_BOOL, GrB_INT32, GrB_INT32, "lower",
                        "void lower(bool *z, const int32_t *x, const int32_t *y)"
                        "{ *z = *x % 3 < *y % 3; }"));
    GrB_Matrix A = random_matrix(GrB_INT32, (matrix_recipe){50, SIDE, 3000, SKEWED, 0});
    OK(GrB_Matrix_apply_BinaryOp2nd_INT32(A, NULL, NULL, GrB_MINUS_INT32, A, 4, NULL));
    /* A comparison that is always true reverses each row, which python-graphblas relies on. */
    const GrB_BinaryOp orders[] = {GrB_LT_INT32, GrB_GT_FP32, GrB_LT_FP64, modular, GrB_ONEB_BOOL};
    for (int k = 0; k < 5; k++)
        assert_sides_agree(GrB_INT64, 50, SIDE, find_order, &(sorting){A, orders[k]});
    OK(GrB_Matrix_free(&A));
    OK(GrB_BinaryOp_free(&modular));
}

static void kronecker(GrB_Matrix C, const void *inputs)
{
    const GrB_Matrix *factors = inputs;
    OK(GrB_Matrix_kronecker_BinaryOp(C, NULL, NULL, GrB_MINUS_FP32, factors[0], factors[1], NULL));
}

Test(tuples, kronecker_product_of_factors_with_empty_rows)
{
    GrB_Matrix factors[] = {random_matrix(GrB_FP32, (matrix_recipe){90, 70, 200, SKEWED, 0}),
                            random_matrix(GrB_FP32, (matrix_recipe){60, 1 << 30, 100, SKEWED, 0})};
    assert_sides_agree(GrB_FP32, 90 * 60, (GrB_Index)70 << 30, kronecker, factors);
    OK(GrB_Matrix_free(&factors[0]));
    OK(GrB_Matrix_free(&factors[1]));
}
