/* Faults in indexing and in cost that users have met in other libraries. The large cases are sized
 * so that work that grows with a dimension, or with the square of the entries, cannot finish. */
#include "support/support.h"

LIBRARY_SUITE(indexing);

static const GrB_Index LARGEST = (GrB_Index)1 << 60;

Test(indexing, a_long_list_is_extracted_from_a_huge_matrix)
{
    enum { COUNT = 1000000 };
    static GrB_Index vertices[COUNT];
    for (GrB_Index k = 0; k < COUNT; k++)
        vertices[k] = k * 0x9e3779b97f4a7c15u % LARGEST; /* distinct, and in no order */
    GrB_Matrix ring, path;
    OK(GrB_Matrix_new(&ring, GrB_INT64, LARGEST, LARGEST));
    OK(GrB_Matrix_new(&path, GrB_INT64, COUNT - 1, COUNT - 1));
    for (int k = 0; k < COUNT; k++)
        OK(GrB_Matrix_setElement_INT64(ring, k, vertices[k], vertices[(k + 1) % COUNT]));

    OK(GrB_extract(path, NULL, NULL, ring, vertices, COUNT - 1, vertices, COUNT - 1, NULL));
    EQUAL(matrix_count(path), COUNT - 2);
    EQUAL(matrix_sum(path), (int64_t)(COUNT - 2) * (COUNT - 3) / 2);
    for (int k = 0; k < COUNT - 2; k += 499)
        EQUAL(matrix_at(path, k, k + 1), k);
    OK(GrB_free(&ring));
    OK(GrB_free(&path));
}

static int64_t pattern_at(GrB_Index i, GrB_Index j)
{
    return (i + 2 * j) % 3 ? (int64_t)(10 * i + j) : NO_ENTRY;
}

Test(indexing, extracted_indices_may_repeat_in_any_order)
{
    const GrB_Index rows[] = {4, 0, 4, 4, 2}, columns[] = {5, 1, 1, 0, 5, 3, 1};
    GrB_Matrix A, C;
    OK(GrB_Matrix_new(&A, GrB_INT64, 6, 6));
    OK(GrB_Matrix_new(&C, GrB_INT64, 5, 7));
    for (int k = 0; k < 36; k++)
        if (pattern_at(k / 6, k % 6) != NO_ENTRY)
            OK(GrB_Matrix_setElement_INT64(A, pattern_at(k / 6, k % 6), k / 6, k % 6));

    OK(GrB_extract(C, NULL, NULL, A, rows, 5, columns, 7, NULL));
    for (int k = 0; k < 35; k++)
        EQUAL(matrix_at(C, k / 7, k % 7), pattern_at(rows[k / 7], columns[k % 7]));
    OK(GrB_extract(C, NULL, NULL, A, rows, 5, columns, 7, GrB_DESC_T0));
    for (int k = 0; k < 35; k++)
        EQUAL(matrix_at(C, k / 7, k % 7), pattern_at(columns[k % 7], rows[k / 7]));
    OK(GrB_free(&A));
    OK(GrB_free(&C));
}

Test(indexing, an_extract_may_hold_far_more_than_its_source)
{
    enum { COPIES = 1500, WIDTH = 100000 };
    GrB_Index same_row[COPIES];
    for (int k = 0; k < COPIES; k++)
        same_row[k] = 2;
    GrB_Matrix A, C;
    OK(GrB_Matrix_new(&A, GrB_INT64, 3, WIDTH));
    OK(GrB_Matrix_new(&C, GrB_INT64, COPIES, WIDTH));
    for (int k = 0; k < 1000; k++)
        OK(GrB_Matrix_setElement_INT64(A, k + 1, 2, 100 * k));

    OK(GrB_extract(C, NULL, NULL, A, same_row, COPIES, GrB_ALL, WIDTH, NULL));
    EQUAL(matrix_count(C), COPIES * 1000);
    EQUAL(matrix_sum(C), (int64_t)COPIES * 500500);
    EQUAL(matrix_at(C, COPIES - 1, 99900), 1000);
    OK(GrB_free(&A));
    OK(GrB_free(&C));
}

enum { INSERTS = 1 << 20, SIDE = 1 << 16 };

/* The row and the column of insert k; no two are the same place. */
#define SPOT(k) (uint32_t)((k)*2654435761u) / SIDE, (uint32_t)((k)*2654435761u) % SIDE

Test(indexing, a_million_single_inserts)
{
    GrB_Matrix A;
    OK(GrB_Matrix_new(&A, GrB_INT64, SIDE, SIDE));
    for (uint32_t k = 0; k < INSERTS; k++) {
        OK(GrB_Matrix_setElement_INT64(A, k, SPOT(k)));
        if (k == INSERTS / 2)
            EQUAL(matrix_count(A), INSERTS / 2 + 1);
    }
    for (uint32_t k = 0; k < INSERTS; k += 4)
        OK(GrB_Matrix_setElement_INT64(A, k + 3, SPOT(k)));
    EQUAL(matrix_count(A), INSERTS);
    EQUAL(matrix_sum(A), (int64_t)INSERTS * (INSERTS - 1) / 2 + 3 * (INSERTS / 4));
    for (uint32_t k = 0; k < INSERTS; k += 997)
        EQUAL(matrix_at(A, SPOT(k)), k % 4 ? k : k + 3);
    OK(GrB_free(&A));
}

Test(indexing, a_million_accumulating_assigns_with_reads_between)
{
    /* Forced onto the GPU, each of these is a round trip to it. */
    int64_t device = DxB_DEVICE_AUTO;
    OK(DxB_Option_get(&device, DxB_DEVICE));
    const uint32_t count = device == DxB_DEVICE_GPU ? INSERTS / 128 : INSERTS;
    GrB_Matrix A;
    OK(GrB_Matrix_new(&A, GrB_INT64, SIDE, SIDE));
    for (uint32_t k = 0; k < count; k++) {
        const GrB_Index place[] = {SPOT(k % (count / 2))};
        OK(GrB_Matrix_assign_INT64(A, NULL, GrB_PLUS_INT64, 5, &place[0], 1, &place[1], 1, NULL));
        EQUAL(matrix_at(A, place[0], place[1]), k < count / 2 ? 5 : 10);
    }
    EQUAL(matrix_count(A), count / 2);
    EQUAL(matrix_sum(A), 5 * count);
    OK(GrB_free(&A));
}

enum { PLACES = 6000 };

#define FAR_PLACE(k) LARGEST - 1 - (k) * (LARGEST / PLACES), (k) * (LARGEST / PLACES - 12345)

static void check_masked_add(bool replace)
{
    GrB_Matrix A, B, M, C;
    OK(GrB_Matrix_new(&A, GrB_INT64, LARGEST, LARGEST));
    OK(GrB_Matrix_new(&B, GrB_INT64, LARGEST, LARGEST));
    OK(GrB_Matrix_new(&M, GrB_BOOL, LARGEST, LARGEST));
    OK(GrB_Matrix_new(&C, GrB_INT64, LARGEST, LARGEST));
    for (int k = 0; k < PLACES; k++) {
        if (k % 2 == 0)
            OK(GrB_Matrix_setElement_INT64(A, k, FAR_PLACE(k)));
        if (k % 3 == 0)
            OK(GrB_Matrix_setElement_INT64(B, 100000, FAR_PLACE(k)));
        if (k % 5 != 0)
            OK(GrB_Matrix_setElement_BOOL(M, k % 7 != 0, FAR_PLACE(k)));
        if (k % 11 == 1)
            OK(GrB_Matrix_setElement_INT64(C, -k, FAR_PLACE(k)));
    }

    OK(GrB_eWiseAdd(C, M, NULL, GrB_PLUS_INT64, A, B, replace ? GrB_DESC_R : NULL));
    int64_t entries = 0;
    for (int k = 0; k < PLACES; k++) {
        const int64_t sum = k % 2 && k % 3 ? NO_ENTRY : (k % 2 ? 0 : k) + (k % 3 ? 0 : 100000);
        const int64_t kept = !replace && k % 11 == 1 ? -k : NO_ENTRY;
        const int64_t want = k % 5 && k % 7 ? sum : kept;
        EQUAL(matrix_at(C, FAR_PLACE(k)), want);
        entries += want != NO_ENTRY;
    }
    EQUAL(matrix_count(C), entries);
    OK(GrB_free(&A));
    OK(GrB_free(&B));
    OK(GrB_free(&M));
    OK(GrB_free(&C));
}

Test(indexing, a_masked_add_at_the_largest_size_matches_up_four_sets_of_rows)
{
    check_masked_add(false);
    check_masked_add(true);
}

/* A pair of indices or sizes, in the other order if `flip`. */
#define PAIR(flip, a, b) (flip) ? (b) : (a), (flip) ? (a) : (b)

/* One column, or if `flip` one row, grows into four. */
static void check_growth(bool flip, bool descending, bool shrink)
{
    GrB_Matrix A;
    OK(GrB_Matrix_new(&A, GrB_INT64, PAIR(flip, 5000, 1)));
    for (int line = 0; line < 4; line++) {
        if (line > 0)
            OK(GrB_Matrix_resize(A, PAIR(flip, 5000, line + 1)));
        for (int step = 0; step < 5; step++) {
            const int k = descending ? 4 - step : step;
            OK(GrB_Matrix_setElement_INT64(A, 10 * line + k, PAIR(flip, 1000 * k + line, line)));
        }
    }
    if (shrink) {
        OK(GrB_Matrix_resize(A, PAIR(flip, 3000, 3)));
        OK(GrB_Matrix_resize(A, PAIR(flip, 5000, 4)));
    }
    EQUAL(matrix_count(A), shrink ? 9 : 20);
    for (int line = 0; line < 4; line++)
        for (int k = 0; k < 5; k++)
            EQUAL(matrix_at(A, PAIR(flip, 1000 * k + line, line)),
                  shrink && (k > 2 || line > 2) ? NO_ENTRY : 10 * line + k);
    OK(GrB_free(&A));
}

Test(indexing, resizing_between_inserts_keeps_each_entry_in_its_place)
{
    for (int flags = 0; flags < 8; flags++)
        check_growth(flags & 1, flags & 2, flags & 4);
}
