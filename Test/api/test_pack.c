/* Pack and unpack, and their import and export forms. */
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

LIBRARY_SUITE(pack);

static const char picture[] = ". 1 . 2; . . . .; 3 . 4 .";

typedef struct {
    GrB_Index *p, *h, *i;
    int8_t *b;
    void *x;
    GrB_Index p_size, h_size, i_size, b_size, x_size, count;
    bool iso, jumbled;
} client;

static void *heap_copy(const void *items, size_t bytes)
{
    return memcpy(malloc(bytes), items, bytes);
}

static void release(client *c)
{
    free(c->p), free(c->h), free(c->i), free(c->b), free(c->x);
}

/* Three rows and four entries. */
static client csr(const GrB_Index p[4], const GrB_Index i[4], const int64_t x[4])
{
    return (client){.p = heap_copy(p, 32),
                    .i = heap_copy(i, 32),
                    .x = heap_copy(x, 32),
                    .p_size = 32,
                    .i_size = 32,
                    .x_size = 32};
}

static client csr_of_picture(void)
{
    return csr((GrB_Index[]){0, 2, 2, 4}, (GrB_Index[]){1, 3, 0, 2}, (int64_t[]){1, 2, 3, 4});
}

static GrB_Info pack_csr(GrB_Matrix A, client *c, GrB_Descriptor descriptor)
{
    return GxB_Matrix_pack_CSR(A, &c->p, &c->i, &c->x, c->p_size, c->i_size, c->x_size, c->iso,
                               c->jumbled, descriptor);
}

static client unpack_csr(GrB_Matrix A, bool may_be_jumbled)
{
    client c = {0};
    OK(GxB_Matrix_unpack_CSR(A, &c.p, &c.i, &c.x, &c.p_size, &c.i_size, &c.x_size, &c.iso,
                             may_be_jumbled ? &c.jumbled : NULL, NULL));
    return c;
}

static GrB_Descriptor secure(void)
{
    GrB_Descriptor descriptor;
    OK(GrB_Descriptor_new(&descriptor));
    OK(GxB_Desc_set(descriptor, GxB_IMPORT, GxB_SECURE_IMPORT));
    return descriptor;
}

Test(pack, the_same_blocks_come_back_with_their_capacity_also_after_use)
{
    GrB_Matrix A = matrix_of(GrB_INT64, picture);
    client in = csr_of_picture();
    in.i = realloc(in.i, in.i_size = 8000);
    const client given = in;
    OK(pack_csr(A, &in, NULL));
    cr_assert(!in.p && !in.i && !in.x);
    MATRIX_IS(A, picture);

    client out = unpack_csr(A, true);
    cr_assert(out.p == given.p && out.i == given.i && out.x == given.x);
    EQUAL(out.i_size, 8000);
    EQUAL(matrix_count(A), 0);
    release(&out);
    GrB_free(&A);
}

Test(pack, jumbled_rows_are_sorted_only_for_those_who_need_it)
{
    GrB_Matrix A = matrix_of(GrB_INT64, picture);
    client c = csr((GrB_Index[]){0, 2, 2, 4}, (GrB_Index[]){3, 1, 2, 0}, (int64_t[]){2, 1, 4, 3});
    c.jumbled = true;
    OK(pack_csr(A, &c, NULL));
    c = unpack_csr(A, true);
    cr_assert(c.jumbled && c.i[0] == 3);

    OK(pack_csr(A, &c, NULL));
    c = unpack_csr(A, false);
    cr_assert_arr_eq(c.i, ((GrB_Index[]){1, 3, 0, 2}), 32);
    cr_assert_arr_eq(c.x, ((int64_t[]){1, 2, 3, 4}), 32);
    release(&c);
    GrB_free(&A);
}

Test(pack, a_write_after_a_pack_is_in_the_next_unpack)
{
    GrB_Matrix A = matrix_of(GrB_INT64, picture);
    client c = csr_of_picture();
    OK(pack_csr(A, &c, NULL));
    OK(GrB_Matrix_setElement_INT64(A, 9, 1, 1));
    OK(GrB_Matrix_removeElement(A, 0, 1));
    c = unpack_csr(A, true);
    cr_assert_arr_eq(c.p, ((GrB_Index[]){0, 1, 2, 4}), 32);
    cr_assert_arr_eq(c.i, ((GrB_Index[]){3, 1, 0, 2}), 32);
    cr_assert_arr_eq(c.x, ((int64_t[]){2, 9, 3, 4}), 32);
    release(&c);
    GrB_free(&A);
}

Test(pack, unpacking_leaves_a_duplicate_alone)
{
    GrB_Matrix A = matrix_of(GrB_INT64, picture), B;
    client c = csr_of_picture();
    OK(pack_csr(A, &c, NULL));
    OK(GrB_Matrix_dup(&B, A));
    c = unpack_csr(A, true);
    memset(c.p, 0, 32), memset(c.i, 0, 32), memset(c.x, 0, 32);
    MATRIX_IS(B, picture);
    release(&c);
    GrB_free(&A), GrB_free(&B);
}

Test(pack, a_matrix_survives_every_format_in_turn)
{
    GrB_Matrix A = matrix_of(GrB_INT64, picture);
    GrB_Descriptor checked = secure();
    client c = {0};
    OK(GxB_Matrix_unpack_HyperCSR(A, &c.p, &c.h, &c.i, &c.x, &c.p_size, &c.h_size, &c.i_size,
                                  &c.x_size, &c.iso, &c.count, &c.jumbled, NULL));
    cr_assert(c.count == 2 && c.h[0] == 0 && c.h[1] == 2);
    OK(GxB_Matrix_pack_HyperCSR(A, &c.p, &c.h, &c.i, &c.x, c.p_size, c.h_size, c.i_size, c.x_size,
                                c.iso, c.count, c.jumbled, checked));

    OK(GxB_Matrix_unpack_CSC(A, &c.p, &c.i, &c.x, &c.p_size, &c.i_size, &c.x_size, NULL, NULL,
                             NULL));
    cr_assert_arr_eq(c.i, ((GrB_Index[]){2, 0, 2, 0}), 32);
    OK(GxB_Matrix_pack_CSC(A, &c.p, &c.i, &c.x, c.p_size, c.i_size, c.x_size, false, false, NULL));

    OK(GxB_Matrix_unpack_BitmapC(A, &c.b, &c.x, &c.b_size, &c.x_size, &c.iso, &c.count, NULL));
    cr_assert_arr_eq(c.b, ((int8_t[]){0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0}), 12);
    OK(GxB_Matrix_pack_BitmapC(A, &c.b, &c.x, c.b_size, c.x_size, c.iso, c.count, checked));

    RETURNS(GrB_INVALID_VALUE, GxB_Matrix_unpack_FullR(A, &c.x, &c.x_size, &c.iso, NULL));
    MATRIX_IS(A, picture);
    GrB_free(&A), GrB_free(&checked);
}

Test(pack, one_value_is_expanded_unless_the_client_asks_about_iso)
{
    GrB_Matrix A;
    GrB_Type type;
    GrB_Index rows, columns;
    client c = {.x = heap_copy((int64_t[]){7}, 8)};
    OK(GxB_Matrix_import_FullC(&A, GrB_INT64, 2, 3, &c.x, 8, true, NULL));
    OK(GxB_Matrix_export_FullR(&A, &type, &rows, &columns, &c.x, &c.x_size, NULL, NULL));
    cr_assert(!A && type == GrB_INT64 && rows == 2 && columns == 3);
    cr_assert_arr_eq(c.x, ((int64_t[]){7, 7, 7, 7, 7, 7}), 48);
    release(&c);
}

Test(pack, a_vector_may_have_indices_beyond_32_bits)
{
    const GrB_Index far = (GrB_Index)1 << 50;
    GrB_Vector v;
    client c = {.i = heap_copy((GrB_Index[]){far, 5}, 16), .x = heap_copy((int64_t[]){1, 2}, 16)};
    OK(GxB_Vector_import_CSC(&v, GrB_INT64, far + 1, &c.i, &c.x, 16, 16, false, 2, true, NULL));
    EQUAL(vector_at(v, far), 1);
    OK(GxB_Vector_unpack_CSC(v, &c.i, &c.x, &c.i_size, &c.x_size, &c.iso, &c.count, NULL, NULL));
    cr_assert(c.count == 2 && c.i[0] == 5 && c.i[1] == far);
    release(&c);
    GrB_free(&v);
}

Test(pack, with_no_entries_the_indices_and_values_may_be_null)
{
    GrB_Matrix A = matrix_of(GrB_INT64, picture);
    client c = {.p = calloc(4, 8), .p_size = 32};
    OK(pack_csr(A, &c, NULL));
    MATRIX_IS(A, ". . . .; . . . .; . . . .");
    GrB_free(&A);
}

static void expect_refusal(client c, GrB_Descriptor descriptor, GrB_Info info, const char *words)
{
    GrB_Matrix A = matrix_of(GrB_INT64, ". . . 5; . . . .; . . . .");
    GrB_Index indices[4];
    memcpy(indices, c.i, sizeof indices);
    FAILS_SAYING(info, words, pack_csr(A, &c, descriptor));
    cr_assert_arr_eq(c.i, indices, sizeof indices);
    MATRIX_IS(A, ". . . 5; . . . .; . . . .");
    release(&c);
    GrB_free(&A);
}

Test(pack, short_arrays_are_refused_and_stay_with_the_client)
{
    client c = csr_of_picture();
    c.p_size = 24;
    expect_refusal(c, NULL, GrB_INVALID_VALUE, "offsets has 24 bytes, but needs 32");
    c = csr_of_picture();
    c.x_size = 31;
    expect_refusal(c, NULL, GrB_INVALID_VALUE, "values has 31 bytes");
    c = csr_of_picture();
    c.p[3] = UINT64_MAX;
    expect_refusal(c, NULL, GrB_INVALID_VALUE, "entries in 12 places");
}

Test(pack, a_secure_pack_refuses_wrong_content)
{
    static const struct {
        GrB_Index p[4], i[4];
        bool jumbled;
        GrB_Info info;
        const char *words;
    } cases[] = {
        {{1, 2, 2, 4}, {1, 3, 0, 2}, false, GrB_INVALID_OBJECT, "start at 1"},
        {{0, 3, 2, 4}, {1, 3, 0, 2}, false, GrB_INVALID_OBJECT, "offsets must rise"},
        {{0, UINT64_MAX, 2, 4}, {1, 3, 0, 2}, false, GrB_INVALID_OBJECT, "item 1 of the offsets"},
        {{0, 2, 2, 4}, {1, 4, 0, 2}, false, GrB_INVALID_OBJECT, "item 1 of the indices is 4"},
        {{0, 2, 2, 4},
         {1, 3, 0, (1ULL << 32) + 2},
         false,
         GrB_INVALID_OBJECT,
         "item 3 of the indices"},
        {{0, 2, 2, 4}, {3, 1, 0, 2}, false, GrB_INDEX_OUT_OF_BOUNDS, "must be sorted"},
        {{0, 3, 3, 4}, {3, 1, 3, 2}, true, GrB_INDEX_OUT_OF_BOUNDS, "3 appears twice"},
    };
    GrB_Descriptor checked = secure();
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        client c = csr(cases[k].p, cases[k].i, (int64_t[]){1, 2, 3, 4});
        c.jumbled = cases[k].jumbled;
        expect_refusal(c, checked, cases[k].info, cases[k].words);
    }

    GrB_Vector v = vector_of(GrB_INT8, ". . .");
    client c = {.b = heap_copy("\1\0\1", 3), .x = heap_copy("abc", 3)};
    FAILS_SAYING(GrB_INVALID_OBJECT, "has 2 entries, but is said to have 1",
                 GxB_Vector_pack_Bitmap(v, &c.b, &c.x, 3, 3, false, 1, checked));
    release(&c);
    GrB_free(&v), GrB_free(&checked);
}

Test(pack, a_bitmap_with_too_few_values_is_refused_even_unchecked)
{
    GrB_Vector v = vector_of(GrB_INT64, ". . .");
    GrB_Descriptor checked = secure();
    client c = {.b = heap_copy("\1\0\1", 3), .x = heap_copy((int64_t[]){5}, 8)};
    FAILS_SAYING(GrB_INVALID_VALUE, "values has 8 bytes, but needs 24",
                 GxB_Vector_pack_Bitmap(v, &c.b, &c.x, 3, 8, false, 2, checked));
    FAILS_SAYING(GrB_INVALID_VALUE, "values has 8 bytes, but needs 24",
                 GxB_Vector_pack_Bitmap(v, &c.b, &c.x, 3, 8, false, 2, NULL));
    VECTOR_IS(v, ". . .");
    free(c.b), free(c.x);
    GrB_free(&v), GrB_free(&checked);
}

Test(pack, there_is_no_hyper_hash_to_take_or_give)
{
    GrB_Matrix A = matrix_of(GrB_INT64, picture), Y = A;
    OK(GxB_pack_HyperHash(A, &Y, NULL));
    cr_assert_eq(Y, A);
    OK(GxB_unpack_HyperHash(A, &Y, NULL));
    cr_assert_null(Y);
    GrB_free(&A);
}

/* No other call stores a single row that way. */
Test(pack, a_single_hypersparse_row_works_in_operations)
{
    for (GrB_Index stored = 0; stored < 2; stored++) {
        GrB_Matrix A, B = matrix_of(GrB_INT64, "1 2; . 3; 4 ."), C = matrix_of(GrB_INT64, "1 . 1");
        GrB_Matrix D = matrix_of(GrB_INT64, ". .");
        client c =
            csr((GrB_Index[]){0, 2, 0, 0}, (GrB_Index[]){0, 1, 0, 0}, (int64_t[]){5, 6, 0, 0});
        c.h = calloc(1, 8);
        OK(GxB_Matrix_import_HyperCSR(&A, GrB_INT64, 1, 3, &c.p, &c.h, &c.i, &c.x, 32, 8, 32, 32,
                                      false, stored, false, NULL));
        OK(GrB_mxm(D, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT64, A, B, NULL));
        MATRIX_IS(D, stored ? "5 28" : ". .");
        OK(GrB_eWiseAdd(C, A, NULL, GrB_PLUS_INT64, A, C, NULL));
        MATRIX_IS(C, stored ? "6 6 1" : "1 . 1");
        OK(GrB_Matrix_setElement_INT64(A, 7, 0, 2));
        EQUAL(matrix_sum(A), stored ? 18 : 7);
        GrB_free(&A), GrB_free(&B), GrB_free(&C), GrB_free(&D);
    }
}
