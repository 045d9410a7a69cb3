/* Counts that do not fit 32 bits.
 *
 * A Kronecker product P (x) Q of two small factors has billions of entries, is made on the device,
 * and has known products: (P (x) Q)(x (x) y) = Px (x) Qy. Each result here has that form too, so
 * one product with a vector tests all of its entries against plain loops over the factors. */
#include "large.h"

#include "algorithms/algorithms.h"

#include <stdlib.h>

LIBRARY_SUITE(counts);

enum { LARGEST_SIDE = 4096, GIBIBYTES_NEEDED = 70 };

static int side;

/* A factor has a run of slots in each row. A slot's column is its own, and it may hold a zero. */
typedef struct {
    int first_slot, slot_count, salt;
} factor;

static const factor P = {0, 12, 1}, Q = {0, 11, 2}, OVERLAPPING = {11, 2, 3};

static int column_at(int i, int slot)
{
    return (i * 37 + slot * (1 + 2 * (i % 5))) % side;
}

static int value_at(factor F, int i, int slot)
{
    return F.salt == P.salt && (i + slot) % 64 == 0 ? 0 : 1 + (i * F.salt + slot * slot) % 7;
}

#define FOR_EACH_SLOT(F, i, slot)  \
    for (int i = 0; i < side; i++) \
        for (int slot = (F).first_slot; slot < (F).first_slot + (F).slot_count; slot++)

static GrB_Matrix matrix_of_factor(factor F)
{
    GrB_Matrix A;
    OK(GrB_Matrix_new(&A, GrB_UINT8, side, side));
    FOR_EACH_SLOT (F, i, slot)
        OK(GrB_Matrix_setElement_UINT8(A, value_at(F, i, slot), i, column_at(i, slot)));
    return A;
}

static GrB_Matrix empty_product(void)
{
    GrB_Matrix C;
    OK(GrB_Matrix_new(&C, GrB_UINT8, side * side, side * side));
    return C;
}

static GrB_Matrix times_Q(factor F)
{
    GrB_Matrix left = matrix_of_factor(F), right = matrix_of_factor(Q), C = empty_product();
    OK(GrB_kronecker(C, NULL, NULL, GrB_TIMES_UINT8, left, right, NULL));
    OK(GrB_free(&left));
    OK(GrB_free(&right));
    return C;
}

typedef struct {
    int64_t items[LARGEST_SIDE];
} short_vector;

static short_vector probe(void)
{
    short_vector x = {0};
    for (int i = 0; i < side; i++)
        x.items[i] = 1 + (int64_t)i * i % 1009;
    return x;
}

static short_vector ones(void)
{
    short_vector x = {0};
    for (int i = 0; i < side; i++)
        x.items[i] = 1;
    return x;
}

/* sum + F x, or sum + F' x. */
static short_vector add_product(short_vector sum, factor F, bool transposed, short_vector x)
{
    FOR_EACH_SLOT (F, i, slot) {
        const int j = column_at(i, slot);
        sum.items[transposed ? j : i] += value_at(F, i, slot) * x.items[transposed ? i : j];
    }
    return sum;
}

static short_vector product(factor F, bool transposed, short_vector x)
{
    return add_product((short_vector){0}, F, transposed, x);
}

static int64_t total(short_vector x)
{
    int64_t sum = 0;
    for (int i = 0; i < side; i++)
        sum += x.items[i];
    return sum;
}

/* The host's side of a long vector. */
static GrB_Index *indices;
static int64_t *values;

/* w is a (x) b wherever that is not zero. It is freed. */
static void check_vector_product(GrB_Vector w, short_vector a, short_vector b)
{
    GrB_Index count = (GrB_Index)side * side;
    int64_t sum = 0;
    OK(GrB_Vector_extractTuples_INT64(indices, values, &count, w));
    for (GrB_Index k = 0; k < count; k++) {
        EQUAL(values[k], a.items[indices[k] / side] * b.items[indices[k] % side]);
        sum += values[k];
    }
    EQUAL(sum, total(a) * total(b));
    OK(GrB_free(&w));
}

/* C, with that many entries, takes x to a (x) b. */
static void check_matrix_product(GrB_Matrix C, int64_t entries, GrB_Vector x, short_vector a,
                                 short_vector b)
{
    GrB_Vector w;
    EQUAL(matrix_count(C), entries);
    OK(GrB_Vector_new(&w, GrB_INT64, side * side));
    OK(GrB_mxv(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT64, C, x, NULL));
    check_vector_product(w, a, b);
}

static GrB_Vector long_probe(void)
{
    const short_vector x = probe();
    GrB_Vector v;
    for (int k = 0; k < side * side; k++) {
        indices[k] = k;
        values[k] = x.items[k / side] * x.items[k % side];
    }
    OK(GrB_Vector_new(&v, GrB_INT64, side * side));
    OK(GrB_Vector_build_INT64(v, indices, values, side * side, NULL));
    return v;
}

/* Returns the fewest entries that any of the results had. */
static int64_t check_operations(int factor_side)
{
    side = factor_side;
    indices = malloc((size_t)side * side * sizeof *indices);
    values = malloc((size_t)side * side * sizeof *values);
    if (!indices || !values)
        abort();
    const int64_t per_slot = (int64_t)side * side * Q.slot_count, entries = P.slot_count * per_slot;
    const short_vector Px = product(P, false, probe()), Qx = product(Q, false, probe());
    GrB_Vector x = long_probe(), sums;
    GrB_Matrix A = times_Q(P), C = empty_product();
    check_matrix_product(A, entries, x, Px, Qx);

    const short_vector P_sums = product(P, false, ones()), Q_sums = product(Q, false, ones());
    EQUAL(matrix_sum(A), total(P_sums) * total(Q_sums));
    OK(GrB_Vector_new(&sums, GrB_INT64, side * side));
    OK(GrB_reduce(sums, NULL, NULL, GrB_PLUS_MONOID_INT64, A, NULL));
    check_vector_product(sums, P_sums, Q_sums);

    const int64_t nonzeros = entries - entries / 64;
    OK(GrB_select(C, NULL, NULL, GrB_VALUENE_UINT8, A, 0, NULL));
    check_matrix_product(C, nonzeros, x, Px, Qx);
    OK(GrB_Matrix_clear(C));

    GrB_Matrix B = times_Q(OVERLAPPING);
    OK(GrB_eWiseAdd(C, NULL, NULL, GrB_PLUS_UINT8, A, B, NULL));
    check_matrix_product(C, entries + per_slot, x, add_product(Px, OVERLAPPING, false, probe()),
                         Qx);
    OK(GrB_Matrix_clear(C));
    OK(GrB_free(&B));

    OK(GrB_transpose(C, NULL, NULL, A, NULL));
    OK(GrB_free(&A));
    check_matrix_product(C, entries, x, product(P, true, probe()), product(Q, true, probe()));

    OK(GrB_free(&C));
    OK(GrB_free(&x));
    free(indices);
    free(values);
    return nonzeros;
}

/* `cliques` separate cliques of `size` vertices. */
static int64_t check_triangles(int64_t cliques, int64_t size)
{
    GrB_Vector diagonal;
    GrB_Matrix identity, clique, A;
    OK(GrB_Vector_new(&diagonal, GrB_BOOL, cliques));
    OK(GrB_assign(diagonal, NULL, NULL, true, GrB_ALL, cliques, NULL));
    OK(GrB_Matrix_diag(&identity, diagonal, 0));
    OK(GrB_Matrix_new(&clique, GrB_BOOL, size, size));
    OK(GrB_assign(clique, NULL, NULL, true, GrB_ALL, size, GrB_ALL, size, NULL));
    OK(GrB_select(clique, NULL, NULL, GrB_OFFDIAG, clique, 0, NULL));
    OK(GrB_Matrix_new(&A, GrB_BOOL, cliques * size, cliques * size));
    OK(GrB_kronecker(A, NULL, NULL, GrB_LAND, identity, clique, NULL));

    int64_t count = 0;
    OK(DxB_count_triangles(&count, A));
    EQUAL(count, cliques * size * (size - 1) * (size - 2) / 6);
    OK(GrB_free(&diagonal));
    OK(GrB_free(&identity));
    OK(GrB_free(&clique));
    OK(GrB_free(&A));
    return count;
}

static void require_gibibytes(int needed)
{
    use_gpu_or_skip();
    if (gpu_gibibytes() < needed)
        cr_skip_test("needs a GPU with %d GiB", needed);
}

Test(counts, the_known_answers_hold_at_a_small_size)
{
    check_operations(128);
    check_triangles(1, 40);
    check_triangles(64, 12);
}

Test(counts, operations_are_right_on_more_than_2_to_the_31_entries)
{
    require_gibibytes(GIBIBYTES_NEEDED);
    cr_assert_gt(check_operations(LARGEST_SIDE), INT32_MAX);
    EQUAL(counter(DxB_CPU_CALLS), 0);
}

Test(counts, more_than_2_to_the_32_triangles_are_counted)
{
    require_gibibytes(4);
    cr_assert_gt(check_triangles(1, 3000), UINT32_MAX);
    cr_assert_gt(check_triangles(64, 750), UINT32_MAX);
    EQUAL(counter(DxB_CPU_CALLS), 0);
}
