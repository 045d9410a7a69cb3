/* Faults in products that users have met in other libraries. */
#include "support/support.h"

#include <pthread.h>

LIBRARY_SUITE(products);

enum { SIDE = 70 };

static bool is_in_mask(int i, int j)
{
    return i % 3 == 1 || (i % 3 == 2 && i == j);
}

/* Of the matrix with i + 1 on its diagonal, and 1 on the one above, which wraps round. */
static int64_t square_at(int i, int j)
{
    const int64_t by_distance[] = {(i + 1) * (i + 1), i + j + 2, 1};
    const int distance = (j - i + SIDE) % SIDE;
    return distance < 3 ? by_distance[distance] : NO_ENTRY;
}

static void check_complemented_square(GrB_Matrix A, GrB_Matrix M, bool replace, bool structural)
{
    GrB_Descriptor descriptors[2][2] = {{GrB_DESC_C, GrB_DESC_SC}, {GrB_DESC_RC, GrB_DESC_RSC}};
    GrB_Matrix C;
    OK(GrB_Matrix_new(&C, GrB_INT64, SIDE, SIDE));
    for (int i = 0; i < SIDE; i++)
        for (int j = 0; j < SIDE; j++)
            if ((i + j) % 4 == 0)
                OK(GrB_Matrix_setElement_INT64(C, -1, i, j));

    OK(GrB_mxm(C, M, NULL, GrB_PLUS_TIMES_SEMIRING_INT64, A, A, descriptors[replace][structural]));
    for (int i = 0; i < SIDE; i++)
        for (int j = 0; j < SIDE; j++) {
            const bool shut_out = is_in_mask(i, j) && (structural || j % 2);
            const int64_t kept = !replace && (i + j) % 4 == 0 ? -1 : NO_ENTRY;
            EQUAL(matrix_at(C, i, j), shut_out ? kept : square_at(i, j));
        }
    OK(GrB_free(&C));
}

Test(products, an_empty_row_of_a_complemented_mask_admits_the_whole_row)
{
    GrB_Matrix A, M;
    OK(GrB_Matrix_new(&A, GrB_INT64, SIDE, SIDE));
    OK(GrB_Matrix_new(&M, GrB_BOOL, SIDE, SIDE));
    for (int i = 0; i < SIDE; i++) {
        OK(GrB_Matrix_setElement_INT64(A, i + 1, i, i));
        OK(GrB_Matrix_setElement_INT64(A, 1, i, (i + 1) % SIDE));
        for (int j = 0; j < SIDE; j++)
            if (is_in_mask(i, j))
                OK(GrB_Matrix_setElement_BOOL(M, j % 2, i, j));
    }
    for (int flags = 0; flags < 4; flags++)
        check_complemented_square(A, M, flags & 1, flags & 2);
    OK(GrB_free(&A));
    OK(GrB_free(&M));
}

/* The same entries, spread ever more thinly. Their square is [1 2 6; 12 0 15; 24 8 25]. */
static void check_square_in_place(GrB_Descriptor descriptor, GrB_BinaryOp accumulator,
                                  const char *text)
{
    GrB_Matrix given = matrix_of(GrB_INT64, "1 2 .; . 0 3; 4 . 5"),
               want = matrix_of(GrB_INT64, text), C;
    for (GrB_Index gap = 1; gap <= 10000; gap *= 100) {
        OK(GrB_Matrix_new(&C, GrB_INT64, 3 * gap, 3 * gap));
        for (int k = 0; k < 9; k++)
            if (matrix_at(given, k / 3, k % 3) != NO_ENTRY)
                OK(GrB_Matrix_setElement_INT64(C, matrix_at(given, k / 3, k % 3), k / 3 * gap,
                                               k % 3 * gap));
        OK(GrB_mxm(C, C, accumulator, GrB_PLUS_TIMES_SEMIRING_INT64, C, C, descriptor));
        for (int k = 0; k < 9; k++)
            EQUAL(matrix_at(C, k / 3 * gap, k % 3 * gap), matrix_at(want, k / 3, k % 3));
        EQUAL(matrix_count(C), matrix_count(want));
        OK(GrB_free(&C));
    }
    OK(GrB_free(&given));
    OK(GrB_free(&want));
}

Test(products, an_output_that_is_also_mask_and_operands_is_read_as_it_was)
{
    check_square_in_place(GrB_DESC_R, NULL, "1 2 .; . . 15; 24 . 25");
    check_square_in_place(GrB_DESC_RS, NULL, "1 2 .; . 0 15; 24 . 25");
    check_square_in_place(GrB_DESC_RC, NULL, ". . 6; 12 0 .; . 8 .");
    check_square_in_place(GrB_DESC_C, GrB_PLUS_INT64, "1 2 6; 12 0 3; 4 8 5");
    check_square_in_place(NULL, GrB_PLUS_INT64, "2 4 .; . 0 18; 28 . 30");
}

Test(products, accumulating_into_a_full_vector_casts_the_matrix_in_every_format)
{
    const int formats[] = {GxB_HYPERSPARSE, GxB_SPARSE, GxB_BITMAP};
    for (int run = 0; run < 12; run++) {
        GrB_Matrix A = matrix_of(GrB_INT64, ". 3 . . -2; 5 . . . .; . 7 1 . .; . . . . 9");
        GrB_Vector u = vector_of(GrB_FP64, "0.5 0.25 1.5 -0.125"), w;
        OK(GrB_Matrix_set_INT32(A, run & 1 ? GrB_COLMAJOR : GrB_ROWMAJOR,
                                GrB_STORAGE_ORIENTATION_HINT));
        OK(GrB_Matrix_set_INT32(A, formats[run / 4], (int)GxB_SPARSITY_CONTROL));
        OK(GrB_Vector_new(&w, GrB_FP64, 5));
        OK(GrB_Vector_assign_FP64(w, NULL, NULL, 0.75, GrB_ALL, 5, NULL));
        if (run & 2)
            OK(GrB_mxv(w, NULL, GrB_PLUS_FP64, GrB_PLUS_TIMES_SEMIRING_FP64, A, u, GrB_DESC_T0));
        else
            OK(GrB_vxm(w, NULL, GrB_PLUS_FP64, GrB_PLUS_TIMES_SEMIRING_FP64, u, A, NULL));
        VECTOR_IS(w, "2 12.75 2.25 0.75 -1.375");
        OK(GrB_free(&A));
        OK(GrB_free(&u));
        OK(GrB_free(&w));
    }
}

static GrB_Matrix full_of_twos(GrB_Index rows, GrB_Index columns)
{
    GrB_Matrix A;
    OK(GrB_Matrix_new(&A, GrB_INT64, rows, columns));
    OK(GrB_Matrix_assign_INT64(A, NULL, NULL, 2, GrB_ALL, rows, GrB_ALL, columns, NULL));
    return A;
}

Test(products, a_dimension_of_zero_gives_no_entries_and_sums_to_the_identity)
{
    GrB_Semiring ring = GrB_PLUS_TIMES_SEMIRING_INT64;
    GrB_Matrix Z = full_of_twos(0, 0), square = full_of_twos(0, 0), C = full_of_twos(3, 4);
    GrB_Matrix tall = full_of_twos(3, 0), wide = full_of_twos(0, 4);
    GrB_Vector none = vector_of(GrB_INT64, ""), out = vector_of(GrB_INT64, ""),
               w = vector_of(GrB_INT64, ". 8 .");
    OK(GrB_Vector_assign_INT64(none, NULL, NULL, 2, GrB_ALL, 0, NULL));

    OK(GrB_mxv(out, NULL, NULL, ring, Z, none, NULL));
    EQUAL(vector_count(out), 0);
    OK(GrB_mxm(square, NULL, NULL, ring, Z, Z, NULL));
    EQUAL(matrix_count(square), 0);
    OK(GrB_mxm(C, NULL, GrB_TIMES_INT64, ring, tall, wide, NULL));
    MATRIX_IS(C, "2 2 2 2; 2 2 2 2; 2 2 2 2");
    OK(GrB_mxm(C, NULL, NULL, ring, tall, wide, NULL));
    EQUAL(matrix_count(C), 0);
    OK(GrB_mxv(w, NULL, NULL, ring, tall, none, NULL));
    VECTOR_IS(w, ". . .");
    OK(GrB_Vector_setElement_INT64(w, 8, 1));
    OK(GrB_Matrix_reduce_Monoid(w, NULL, NULL, GrB_PLUS_MONOID_INT64, tall, NULL));
    VECTOR_IS(w, ". . .");

    int64_t sum = 5;
    OK(GrB_Matrix_reduce_INT64(&sum, NULL, GrB_MIN_MONOID_INT64, Z, NULL));
    EQUAL(sum, INT64_MAX);
    OK(GrB_Matrix_reduce_INT64(&sum, NULL, GrB_TIMES_MONOID_INT64, wide, NULL));
    EQUAL(sum, 1);
    RETURNS(GrB_DIMENSION_MISMATCH, GrB_mxm(C, NULL, NULL, ring, wide, tall, NULL));

    GrB_Matrix matrices[] = {Z, square, C, tall, wide};
    for (int k = 0; k < 5; k++)
        OK(GrB_free(&matrices[k]));
    OK(GrB_free(&none));
    OK(GrB_free(&out));
    OK(GrB_free(&w));
}

enum { RING = 3000, GAP = 1000, READERS = 6 };

typedef struct {
    GrB_Matrix A; /* vertex k points to vertex k + 1, with the weight k + 1 */
    int id;
    int right_rounds;
} reader;

static void *read_ring(void *argument)
{
    reader *self = argument;
    for (int round = 0; round < 4; round++) {
        const bool back = (self->id + round) % 2;
        const int64_t k = 1 + 400 * self->id + round;
        GrB_Matrix A = self->A, C;
        OK(GrB_Matrix_new(&C, GrB_INT64, RING * GAP, RING * GAP));
        OK(GrB_mxm(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT64, A, A, back ? GrB_DESC_T0 : NULL));
        self->right_rounds +=
            matrix_count(C) == RING &&
            matrix_at(C, k * GAP, (back ? k : k + 2) * GAP) == (back ? k * k : (k + 1) * (k + 2)) &&
            matrix_at(A, k * GAP, (k + 1) * GAP) == k + 1 && matrix_at(A, k * GAP, 7) == NO_ENTRY &&
            matrix_sum(A) == RING * (RING + 1) / 2;
        OK(GrB_free(&C));
    }
    return NULL;
}

Test(products, threads_may_share_a_finished_operand)
{
    for (int trial = 0; trial < 10; trial++) {
        GrB_Matrix A;
        OK(GrB_Matrix_new(&A, GrB_INT64, RING * GAP, RING * GAP));
        for (int k = 0; k < RING; k++)
            OK(GrB_Matrix_setElement_INT64(A, -5, k * GAP, 7));
        OK(GrB_wait(A, GrB_MATERIALIZE));
        for (int k = 0; k < RING; k++)
            OK(GrB_Matrix_removeElement(A, k * GAP, 7));
        for (int k = RING - 1; k >= 0; k--)
            OK(GrB_Matrix_setElement_INT64(A, k + 1, k * GAP, (k + 1) % RING * GAP));
        OK(GrB_wait(A, GrB_MATERIALIZE));

        pthread_t threads[READERS];
        reader readers[READERS];
        for (int t = 0; t < READERS; t++) {
            readers[t] = (reader){A, t, 0};
            EQUAL(pthread_create(&threads[t], NULL, read_ring, &readers[t]), 0);
        }
        for (int t = 0; t < READERS; t++)
            EQUAL(pthread_join(threads[t], NULL), 0);
        for (int t = 0; t < READERS; t++)
            EQUAL(readers[t].right_rounds, 4);
        OK(GrB_free(&A));
    }
}
