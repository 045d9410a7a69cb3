/* Push and pull on inputs that reach each of the GPU's methods, against the CPU. */
#include "device.h"

DEVICE_SUITE(vector_products);

/* U * A or, if `pulls`, U * A'. */
typedef struct {
    GrB_Type type;
    GrB_Semiring semiring;
    GrB_Matrix U, A, mask;
    bool pulls, accumulates;
    bool addends_differ;
} product;

static GrB_Index rows_of(GrB_Matrix A)
{
    GrB_Index count = 0;
    OK(GrB_Matrix_nrows(&count, A));
    return count;
}

static GrB_Index columns_of(GrB_Matrix A)
{
    GrB_Index count = 0;
    OK(GrB_Matrix_ncols(&count, A));
    return count;
}

static void multiply(GrB_Matrix C, const void *inputs)
{
    const product *p = inputs;
    GrB_Descriptor masked = p->pulls ? GrB_DESC_SCT1 : GrB_DESC_SC;
    GrB_Descriptor plain = p->pulls ? GrB_DESC_T1 : NULL;
    if (p->accumulates)
        OK(GrB_assign(C, NULL, NULL, 3, GrB_ALL, rows_of(C), GrB_ALL, columns_of(C), NULL));
    if (p->addends_differ)
        OK(GrB_apply(C, NULL, NULL, GrB_COLINDEX_INT32, C, 1, NULL));
    OK(GrB_mxm(C, p->mask, p->accumulates ? GrB_PLUS_FP32 : NULL, p->semiring, p->U, p->A,
               p->mask ? masked : plain));
}

static void check(product p)
{
    assert_sides_agree(p.type, rows_of(p.U), p.pulls ? rows_of(p.A) : columns_of(p.A), multiply,
                       &p);
}

static GrB_Matrix random_rows(GrB_Index row_count, GrB_Index length, int64_t draws)
{
    return random_matrix(GrB_FP32, (matrix_recipe){row_count, length, draws, EVEN, 0});
}

static GrB_Matrix full_rows(GrB_Index row_count, GrB_Index length)
{
    GrB_Matrix U = random_rows(row_count, length, (int64_t)(row_count * length));
    OK(GrB_assign(U, U, NULL, 2, GrB_ALL, row_count, GrB_ALL, length, GrB_DESC_SC));
    return U;
}

static void check_semirings(product p)
{
    const struct {
        GrB_Type type;
        GrB_Semiring semiring;
    } algebras[] = {{GrB_BOOL, GxB_ANY_PAIR_BOOL},
                    {GrB_FP32, GrB_PLUS_TIMES_SEMIRING_FP32},
                    {GrB_FP64, GrB_MIN_PLUS_SEMIRING_FP64},
                    {GrB_INT64, GxB_PLUS_SECONDI_INT64}};
    for (size_t k = 0; k < sizeof algebras / sizeof *algebras; k++) {
        p.type = algebras[k].type;
        p.semiring = algebras[k].semiring;
        check(p);
    }
    OK(GrB_free(&p.U));
    OK(GrB_free(&p.A));
    OK(GrB_free(&p.mask));
}

/* The first rows span many chunks of tiles, and the last are mostly empty. */
static GrB_Matrix hubs(void)
{
    GrB_Matrix A = random_matrix(GrB_FP32, (matrix_recipe){3000, 30000, 40000, SKEWED_ROWS, 0});
    OK(GrB_assign(A, NULL, NULL, 5, (GrB_Index[]){7}, 1, GrB_ALL, 30000, NULL));
    return A;
}

Test(vector_products, pull_of_a_full_vector_over_hubs_and_empty_rows)
{
    check_semirings((product){.U = full_rows(1, 30000), .A = hubs(), .pulls = true});
}

Test(vector_products, pull_of_several_bitmaps_under_a_mask)
{
    check_semirings((product){.U = random_rows(3, 30000, 60000),
                              .A = hubs(),
                              .mask = random_rows(3, 3000, 4000),
                              .pulls = true});
}

static void check_sums_into_full_output(GrB_Matrix A)
{
    product p = {GrB_FP32, GrB_PLUS_TIMES_SEMIRING_FP32, .A = A, .pulls = true,
                 .accumulates = true};
    const GrB_Index length = columns_of(A);
    for (GrB_Index rows = 1; rows <= 2; rows++) {
        p.U = rows == 1 ? full_rows(rows, length) : random_rows(rows, length, (int64_t)length);
        for (int differ = 0; differ < 2; differ++) {
            p.addends_differ = differ;
            check(p);
        }
        OK(GrB_free(&p.U));
    }
    OK(GrB_free(&p.A));
}

Test(vector_products, pull_into_a_full_output_keeps_the_values_that_get_no_term)
{
    check_sums_into_full_output(hubs());
}

Test(vector_products, so_does_a_pull_that_is_too_small_to_stream)
{
    GrB_Matrix A = random_rows(300, 200, 400);
    OK(GxB_set(A, GxB_SPARSITY_CONTROL, GxB_SPARSE));
    check_sums_into_full_output(A);
}

Test(vector_products, pull_of_the_few_rows_that_a_mask_admits)
{
    GrB_Matrix mask = random_rows(1, 3000, 9000);
    OK(GrB_Matrix_removeElement(mask, 0, 7));
    check_semirings((product){.U = full_rows(1, 30000), .A = hubs(), .mask = mask, .pulls = true});
}

Test(vector_products, pull_keeps_its_answer_once_columns_are_ranked)
{
    enum { COLUMNS = 84000 };
    product p = {GrB_FP32, GrB_PLUS_TIMES_SEMIRING_FP32, full_rows(1, COLUMNS), .pulls = true};
    p.A = random_matrix(GrB_FP32, (matrix_recipe){20000, COLUMNS, 16 * COLUMNS, SKEWED, 0});
    check(p);
    const int64_t before = counter(DxB_DEVICE_BYTES);
    for (int round = 0; round < 4; round++) {
        p.accumulates = round % 2;
        check(p);
    }
    cr_assert_geq(counter(DxB_DEVICE_BYTES) - before, matrix_count(p.A) * (int64_t)sizeof(int32_t),
                  "no renumbered copy of the indices was kept");
    OK(GrB_free(&p.U));
    OK(GrB_free(&p.A));
}

/* Every thousandth row is scattered over all columns, so some tiles do not fit. */
Test(vector_products, pull_keeps_its_answer_once_columns_are_shortened)
{
    enum { ROWS = 90000, BAND = 12, COUNT = ROWS * BAND };
    static GrB_Index rows[COUNT], columns[COUNT];
    static float values[COUNT];
    for (int k = 0; k < COUNT; k++) {
        rows[k] = k / BAND;
        columns[k] = rows[k] % 1000 == 0 ? random_below(ROWS) : (rows[k] + k % BAND) % ROWS;
        values[k] = (float)random_below(7);
    }
    product p = {GrB_FP32, GrB_PLUS_TIMES_SEMIRING_FP32, full_rows(1, ROWS), .pulls = true};
    OK(GrB_Matrix_new(&p.A, GrB_FP32, ROWS, ROWS));
    OK(GrB_Matrix_build_FP32(p.A, rows, columns, values, COUNT, GrB_FIRST_FP32));
    check(p);
    const int64_t before = counter(DxB_DEVICE_BYTES);
    for (int round = 0; round < 3; round++)
        check(p);
    EQUAL((counter(DxB_DEVICE_BYTES) - before) / matrix_count(p.A), sizeof(uint16_t));
    OK(GrB_free(&p.U));
    OK(GrB_free(&p.A));
}

Test(vector_products, pull_at_a_vast_dimension)
{
    const GrB_Index spreading = (GrB_Index)1 << 30;
    const matrix_recipe square = {2000, 2000, 30000, SKEWED, spreading};
    const matrix_recipe row = {1, 2000, 1500, EVEN, spreading};
    for (int masked = 0; masked <= 1; masked++) {
        product p = {.U = random_matrix(GrB_FP32, row),
                     .A = random_matrix(GrB_FP32, square),
                     .mask = masked ? random_matrix(GrB_FP32, row) : NULL,
                     .pulls = true};
        OK(GrB_Matrix_resize(p.U, 1, columns_of(p.U)));
        if (masked)
            OK(GrB_Matrix_resize(p.mask, 1, columns_of(p.mask)));
        check_semirings(p);
    }
}

Test(vector_products, push_of_several_frontiers_with_a_hub_under_a_mask)
{
    GrB_Matrix U = random_rows(3, 3000, 100);
    OK(GrB_Matrix_setElement_FP32(U, 2, 1, 7));
    check_semirings((product){.U = U, .A = hubs(), .mask = random_rows(3, 30000, 40000)});
}

Test(vector_products, push_of_dozens_of_frontiers)
{
    const product p = {.U = random_rows(60, 5000, 150),
                       .A = random_rows(5000, 5000, 12000),
                       .mask = random_rows(60, 5000, 40000)};
    check_semirings(p);
}

Test(vector_products, push_keeps_its_answer_once_rows_are_known_to_be_short)
{
    product p = {GrB_FP32,
                 GrB_PLUS_TIMES_SEMIRING_FP32,
                 random_rows(1, 9000, 80),
                 random_rows(9000, 9000, 50000),
                 NULL,
                 .pulls = false};
    for (int step = 0; step < 20; step++)
        check(p);
    check_semirings(p);
}
