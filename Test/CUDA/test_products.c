/* Matrix products on inputs that reach each of the GPU's methods, against the CPU. */
#include "device.h"

DEVICE_SUITE(products);

typedef struct {
    GrB_Type type;
    GrB_Semiring semiring;
    GrB_Matrix A, B, mask;
    GrB_Descriptor descriptor;
} product;

static void multiply(GrB_Matrix C, const void *inputs)
{
    const product *p = inputs;
    OK(GrB_mxm(C, p->mask, NULL, p->semiring, p->A, p->B, p->descriptor));
}

static void check(product p)
{
    GrB_Index row_count = 0, column_count = 0;
    OK(GrB_Matrix_nrows(&row_count, p.A));
    OK(p.descriptor == GrB_DESC_ST1 ? GrB_Matrix_nrows(&column_count, p.B)
                                    : GrB_Matrix_ncols(&column_count, p.B));
    assert_sides_agree(p.type, row_count, column_count, multiply, &p);
}

static void free_operands(product p)
{
    OK(GrB_Matrix_free(&p.A));
    OK(GrB_Matrix_free(&p.B));
    OK(GrB_Matrix_free(&p.mask));
}

/* Rows have from no terms to tens of thousands. */
static product skewed_product(GrB_Index column_count, GrB_Index spreading)
{
    return (product){
        GrB_FP32,
        GrB_PLUS_TIMES_SEMIRING_FP32,
        random_matrix(GrB_FP32, (matrix_recipe){100, 4000, 4000, SKEWED, spreading}),
        random_matrix(GrB_FP32, (matrix_recipe){4000, column_count, 50000, SKEWED, spreading}),
        NULL,
        NULL};
}

static void check_semirings(product p)
{
    const struct {
        GrB_Type type;
        GrB_Semiring semiring;
    } algebras[] = {
        {GrB_FP32, GrB_PLUS_TIMES_SEMIRING_FP32}, {GrB_FP64, GrB_MIN_PLUS_SEMIRING_FP64},
        {GrB_INT8, GrB_PLUS_TIMES_SEMIRING_INT8}, {GrB_BOOL, GxB_ANY_PAIR_BOOL},
        {GrB_INT64, GxB_PLUS_SECONDI_INT64},      {GxB_FC64, GxB_PLUS_TIMES_FC64}};
    for (size_t k = 0; k < sizeof algebras / sizeof *algebras; k++) {
        p.type = algebras[k].type;
        p.semiring = algebras[k].semiring;
        check(p);
    }
    free_operands(p);
}

Test(products, rows_of_every_length)
{
    check_semirings(skewed_product(3000, 0));
}

/* Rows have about 100 terms: of few columns, which add up, and of so many that keys are wide. */
Test(products, rows_that_warps_sort)
{
    const GrB_Index widths[] = {90, (GrB_Index)1 << 24, ((GrB_Index)1 << 24) + 1};
    for (int k = 0; k < DIO_LENGTH(widths); k++) {
        product p = {GrB_FP32, GrB_PLUS_TIMES_SEMIRING_FP32,
                     .A = random_matrix(GrB_FP32, (matrix_recipe){150, 200, 1500, SKEWED_ROWS, 0}),
                     .B = random_matrix(GrB_FP32, (matrix_recipe){200, widths[k], 2000, EVEN, 0})};
        for (GrB_Index row = 0; row < 200; row += 3)
            OK(GrB_Matrix_setElement_FP32(p.B, 2, row, widths[k] - 1));
        check(p);
        free_operands(p);
    }
}

Test(products, long_rows_over_several_windows)
{
    const product p = skewed_product(3 << 20, 0);
    check(p);
    free_operands(p);
}

Test(products, hypersparse_factors_with_wide_indices)
{
    const GrB_Index spreading = (GrB_Index)1 << 48;
    const product long_rows = skewed_product(4000, spreading);
    const GrB_Matrix A = random_matrix(GrB_FP32, (matrix_recipe){200, 200, 2000, EVEN, spreading});
    check(long_rows);
    check((product){long_rows.type, long_rows.semiring, A, A, NULL, NULL});
    free_operands(long_rows);
    free_operands((product){.A = A});
}

Test(products, a_complemented_mask_with_and_without_repeatable_sums)
{
    product p = skewed_product(3000, 0);
    p.mask = random_matrix(GrB_BOOL, (matrix_recipe){100, 3000, 100000, EVEN, 0});
    p.descriptor = GrB_DESC_SC;
    check(p);
    OK(DxB_Option_set(DxB_REPEATABLE, 1));
    check(p);
    free_operands(p);
}

Test(products, terms_that_do_not_fit_are_taken_in_batches)
{
    enum { CAP = 2 << 20 }; /* the 360,000 terms would take over 8 MB */
    GrB_Matrix A = random_matrix(GrB_FP32, (matrix_recipe){100, 100, 9000, EVEN, 0});
    OK(DxB_Option_set(DxB_DEVICE_MEMORY, CAP));
    OK(DxB_Option_set(DxB_REPEATABLE, 1));
    check((product){GrB_FP32, GrB_PLUS_TIMES_SEMIRING_FP32, A, A, NULL, NULL});
    cr_assert(counter(DxB_DEVICE_BYTES_PEAK) <= CAP);
    OK(GrB_Matrix_free(&A));
}

/* Pairs are short, hashed in one piece or several, or lopsided. */
static product dot_products(GrB_Index spreading)
{
    const matrix_recipe rows = {400, 60000, 100000, SKEWED_ROWS, spreading};
    return (product){GrB_FP32,
                     GrB_PLUS_TIMES_SEMIRING_FP32,
                     random_matrix(GrB_FP32, rows),
                     random_matrix(GrB_FP32, rows),
                     random_matrix(GrB_BOOL, (matrix_recipe){400, 400, 400, SKEWED, spreading}),
                     GrB_DESC_ST1};
}

Test(products, dot_products_under_a_sparse_mask)
{
    check_semirings(dot_products(0));
}

Test(products, dot_products_with_wide_indices)
{
    const product p = dot_products((GrB_Index)1 << 44);
    check(p);
    free_operands(p);
}

static GrB_Matrix dense_matrix(GrB_Index row_count, GrB_Index column_count, bool full)
{
    const int64_t places = (int64_t)(row_count * column_count);
    GrB_Matrix A =
        random_matrix(GrB_FP32, (matrix_recipe){row_count, column_count, places, EVEN, 0});
    if (full)
        OK(GrB_Matrix_assign_FP32(A, NULL, GrB_PLUS_FP32, 1, GrB_ALL, row_count, GrB_ALL,
                                  column_count, NULL));
    OK(GxB_Matrix_Option_set(A, GxB_SPARSITY_CONTROL, full ? GxB_FULL : GxB_BITMAP));
    return A;
}

Test(products, dense_right_factors_and_dense_pairs)
{
    for (int full = 0; full <= 1; full++) {
        const product spread = {
            GrB_FP32,
            GrB_PLUS_TIMES_SEMIRING_FP32,
            random_matrix(GrB_FP32, (matrix_recipe){300, 2000, 9000, SKEWED, 0}),
            dense_matrix(2000, 5, full),
            NULL,
            NULL};
        const product sampled = {GrB_FP32,
                                 GrB_PLUS_TIMES_SEMIRING_FP32,
                                 dense_matrix(200, 70, full),
                                 dense_matrix(200, 70, false),
                                 random_matrix(GrB_BOOL, (matrix_recipe){200, 200, 300, EVEN, 0}),
                                 GrB_DESC_ST1};
        check(spread);
        check(sampled);
        free_operands(spread);
        free_operands(sampled);
    }
}

/* Rows of A are empty, short, shared by a warp, or cut into chunks. The widths take one slice or
 * several, with aligned runs and without. */
Test(products, full_factors_of_many_columns_from_either_side)
{
    const GrB_Index widths[] = {16, 47, 132};
    GrB_Matrix A = random_matrix(GrB_FP32, (matrix_recipe){700, 700, 3000, SKEWED, 0});
    OK(GrB_assign(A, NULL, NULL, 5, (GrB_Index[]){7}, 1, GrB_ALL, 700, NULL));
    for (int k = 0; k < DIO_LENGTH(widths); k++) {
        GrB_Matrix X = dense_matrix(700, widths[k], true), Y = dense_matrix(widths[k], 700, true);
        check((product){GrB_FP32, GrB_PLUS_TIMES_SEMIRING_FP32, A, X, NULL, NULL});
        check((product){GrB_FP32, GrB_PLUS_TIMES_SEMIRING_FP32, Y, A, NULL, NULL});
        free_operands((product){.A = X, .B = Y});
    }
    free_operands((product){.A = A});
}

/* Rows have fewer entries than a group has lanes, and every lane needs the one value. */
Test(products, an_iso_factor_times_a_full_one)
{
    const product p = {GrB_FP32, GrB_PLUS_TIMES_SEMIRING_FP32,
                       .A = random_matrix(GrB_FP32, (matrix_recipe){100, 100, 300, EVEN, 0}),
                       .B = dense_matrix(100, 24, true)};
    OK(GrB_assign(p.A, p.A, NULL, 3, GrB_ALL, 100, GrB_ALL, 100, GrB_DESC_S));
    bool iso = false;
    OK(GxB_Matrix_iso(&iso, p.A));
    cr_assert(iso);
    check(p);
    free_operands(p);
}

/* The GPU writes this result by column. Most columns of the hypersparse factor have no entries. */
Test(products, a_full_left_factor_over_every_semiring)
{
    for (int thin = 0; thin <= 1; thin++) {
        GrB_Matrix B = random_matrix(GrB_FP32, (matrix_recipe){90, 150, 1500, SKEWED, 0});
        if (thin)
            OK(GrB_Matrix_resize(B, 90, 1 << 20));
        OK(GrB_set(B, GrB_COLMAJOR, GrB_STORAGE_ORIENTATION_HINT));
        const product p = {GrB_FP32, GrB_PLUS_TIMES_SEMIRING_FP32, .A = dense_matrix(36, 90, true),
                           .B = B};
        if (thin) {
            check(p);
            free_operands(p);
        } else {
            check_semirings(p);
        }
    }
}

/* Each sum has some 40,000 terms. */
Test(products, a_few_very_long_rows)
{
    enum { LENGTH = 100000 };
    product p = {GrB_FP32,
                 GrB_PLUS_TIMES_SEMIRING_FP32,
                 random_matrix(GrB_FP32, (matrix_recipe){2, LENGTH, 2 * LENGTH, EVEN, 0}),
                 random_matrix(GrB_FP32, (matrix_recipe){2, LENGTH, 2 * LENGTH, EVEN, 0}),
                 random_matrix(GrB_BOOL, (matrix_recipe){2, 2, 2, EVEN, 0}),
                 GrB_DESC_ST1};
    check(p);
    free_operands(p);
}
