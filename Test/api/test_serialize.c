/* Blobs. Test/drop_in exchanges them with SuiteSparse itself. */
#include "io/blob_format.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

LIBRARY_SUITE(serialize);

static const char picture[] = ". 1 . 2; . . . .; 3 . 4 .";
static const int compressions[] = {GxB_COMPRESSION_NONE, GxB_COMPRESSION_DEFAULT,
                                   GxB_COMPRESSION_LZ4, GxB_COMPRESSION_LZ4HC + 4};

typedef struct {
    void *bytes;
    GrB_Index size;
} blob;

static blob blob_of(GrB_Matrix A, int compression)
{
    blob result;
    GrB_Descriptor descriptor;
    OK(GrB_Descriptor_new(&descriptor));
    OK(GxB_Desc_set(descriptor, GxB_COMPRESSION, compression));
    OK(GxB_Matrix_serialize(&result.bytes, &result.size, A, descriptor));
    GrB_free(&descriptor);
    return result;
}

static blob blob_of_picture(int format, int compression)
{
    GrB_Matrix A = matrix_of(GrB_INT16, format == GxB_FULL ? "1 2; 3 4" : picture);
    OK(GrB_set(A, format, GxB_SPARSITY_CONTROL));
    const blob result = blob_of(A, compression);
    GrB_free(&A);
    return result;
}

Test(serialize, every_format_and_method_keeps_the_matrix_and_its_settings)
{
    for (int k = 0; k < 16; k++) {
        const int format = 1 << k / 4;
        const blob b = blob_of_picture(format, compressions[k % 4]);
        GrB_Matrix A;
        int32_t control;
        OK(GrB_Matrix_deserialize(&A, NULL, b.bytes, b.size));
        MATRIX_IS(A, format == GxB_FULL ? "1 2; 3 4" : picture);
        OK(GrB_get(A, &control, GxB_SPARSITY_CONTROL));
        EQUAL(control, format);
        free(b.bytes);
        GrB_free(&A);
    }
}

static void check_stored_blob(const char *version, const char *form, bool full)
{
    char name[64], bytes[1024];
    snprintf(name, sizeof name, "blobs/%s-%s.grb", version, form);
    FILE *file = fopen(data_path(name), "rb");
    cr_assert_not_null(file, "%s", name);
    const size_t size = fread(bytes + 1, 1, sizeof bytes - 1, file); /* not aligned */
    fclose(file);

    GrB_Matrix A;
    OK(GrB_Matrix_deserialize(&A, GrB_INT16, bytes + 1, size));
    for (int i = 0; i < 12; i++)
        for (int j = 0; j < 16; j++)
            EQUAL(matrix_at(A, i, j), full || (i != 5 && i % 2 == j % 2) ? 100 * i + j : NO_ENTRY);
    GrB_free(&A);
}

Test(serialize, blobs_of_three_versions_of_suitesparse_load)
{
    static const char *const versions[] = {"7.4.0", "9.4.5", "10.5.1"};
    static const char *const forms[] = {"full-none", "hypersparse-zstd", "sparse-lz4",
                                        "bitmap-lz4hc"};
    for (int k = 0; k < 12; k++)
        check_stored_blob(versions[k / 4], forms[k % 4], k % 4 == 0);
}

Test(serialize, many_blocks_fit_the_bound_and_come_back)
{
    enum { COUNT = 400001 };
    GrB_Vector v, w;
    uint64_t *values = malloc(COUNT * sizeof *values), state = 1;
    for (int k = 0; k < COUNT; k++) /* random, so that it cannot be compressed */
        state ^= state << 13, state ^= state >> 7, state ^= state << 17, values[k] = state;
    OK(GxB_Vector_import_Full(&v, GrB_UINT64, COUNT, (void **)&values, COUNT * 8, false, NULL));

    GrB_Index size, short_size = COUNT;
    OK(GrB_Matrix_serializeSize(&size, (GrB_Matrix)v));
    void *bytes = malloc(size);
    RETURNS(GrB_INSUFFICIENT_SPACE, GrB_Matrix_serialize(bytes, &short_size, (GrB_Matrix)v));
    OK(GrB_Matrix_serialize(bytes, &size, (GrB_Matrix)v));
    OK(GxB_Vector_deserialize(&w, NULL, bytes, size, NULL));
    EQUAL(vector_sum(w), vector_sum(v));
    free(bytes);
    GrB_free(&v), GrB_free(&w);
}

Test(serialize, the_largest_matrices_take_few_bytes)
{
    const GrB_Index n = GrB_INDEX_MAX + 1;
    GrB_Matrix A, B;
    OK(GrB_Matrix_new(&A, GrB_INT8, n, n));
    for (int full = 0; full < 2; full++) {
        OK(full ? GrB_Matrix_assign_INT8(A, NULL, NULL, 7, GrB_ALL, n, GrB_ALL, n, NULL)
                : GrB_Matrix_setElement_INT8(A, 7, n - 1, n - 2));
        const blob b = blob_of(A, GxB_COMPRESSION_DEFAULT);
        cr_assert_lt(b.size, 400);
        OK(GrB_Matrix_deserialize(&B, NULL, b.bytes, b.size));
        EQUAL(matrix_at(B, n - 1, n - 2), 7);
        EQUAL(matrix_at(B, 0, 0), full ? 7 : NO_ENTRY);
        free(b.bytes);
        GrB_free(&B);
    }
    GrB_free(&A);
}

Test(serialize, the_absent_places_of_a_bitmap_are_not_written)
{
    GrB_Matrix A = matrix_of(GrB_INT64, "1 2");
    OK(GrB_set(A, GxB_BITMAP, GxB_SPARSITY_CONTROL));
    OK(GrB_Matrix_setElement_INT64(A, 0x0101010101010101 * 's', 0, 1));
    OK(GrB_Matrix_removeElement(A, 0, 1));
    const blob b = blob_of(A, GxB_COMPRESSION_NONE);
    cr_assert_null(memmem(b.bytes, b.size, "ssssssss", 8));
    free(b.bytes);
    GrB_free(&A);
}

Test(serialize, a_blob_names_its_type_and_wants_that_one)
{
    GrB_Type pair, other;
    GrB_Matrix A, B;
    GrB_Vector v;
    OK(GxB_Type_new(&pair, 8, "pair", "typedef struct { int a, b; } pair;"));
    OK(GxB_Type_new(&other, 8, "other", "typedef struct { int a, b; } other;"));
    OK(GrB_Matrix_new(&A, pair, 2, 2));
    OK(GrB_Matrix_setElement_UDT(A, (int[]){3, 4}, 1, 0));
    OK(GrB_set(A, "couples", GrB_NAME));
    const blob b = blob_of(A, GxB_COMPRESSION_DEFAULT);

    char text[GxB_MAX_NAME_LEN];
    int32_t code, value[2];
    OK(GxB_deserialize_type_name(text, b.bytes, b.size));
    cr_assert_str_eq(text, "pair");
    OK(GxB_Serialized_get_String(b.bytes, text, GrB_NAME, b.size));
    cr_assert_str_eq(text, "couples");
    OK(GxB_Serialized_get_INT32(b.bytes, &code, GrB_EL_TYPE_CODE, b.size));
    EQUAL(code, GrB_UDT_CODE);

    FAILS_SAYING(GrB_DOMAIN_MISMATCH, "\"pair\"",
                 GrB_Matrix_deserialize(&B, NULL, b.bytes, b.size));
    RETURNS(GrB_DOMAIN_MISMATCH, GrB_Matrix_deserialize(&B, other, b.bytes, b.size));
    RETURNS(GrB_DOMAIN_MISMATCH, GrB_Matrix_deserialize(&B, GrB_INT64, b.bytes, b.size));
    RETURNS(GrB_DIMENSION_MISMATCH, GxB_Vector_deserialize(&v, pair, b.bytes, b.size, NULL));
    OK(GrB_Matrix_deserialize(&B, pair, b.bytes, b.size));
    OK(GrB_Matrix_extractElement_UDT(value, B, 1, 0));
    cr_assert(value[0] == 3 && value[1] == 4);
    free(b.bytes);
    GrB_free(&A), GrB_free(&B), GrB_free(&pair), GrB_free(&other);
}

Test(serialize, any_switch_that_can_be_set_can_be_loaded)
{
    GrB_Matrix A = matrix_of(GrB_INT8, "1 .; . 2"), B = NULL;
    void *bytes = NULL;
    GrB_Index size;
    OK(GxB_set(A, GxB_HYPER_SWITCH, (double)NAN));
    OK(GxB_Matrix_serialize(&bytes, &size, A, NULL));
    OK(GrB_Matrix_deserialize(&B, NULL, bytes, size));
    MATRIX_IS(B, "1 .; . 2");
    free(bytes);
    GrB_free(&A), GrB_free(&B);
}

/* The copy has exactly its size, so that a sanitizer sees any read beyond it. */
static GrB_Info load_copy(const void *bytes, size_t size)
{
    GrB_Matrix A = NULL;
    void *copy = memcpy(malloc(size), bytes, size);
    const GrB_Info info = GrB_Matrix_deserialize(&A, NULL, copy, size);
    if (info == GrB_SUCCESS)
        OK(GxB_Matrix_fprint(A, "", GxB_SILENT, NULL));
    free(copy);
    GrB_free(&A);
    return info;
}

/* As SuiteSparse writes it: with no seal and no notes, so that damage reaches the parser. */
static blob unsealed(blob b)
{
    b.size -= sizeof(dio_blob_seal) + 1;
    ((dio_blob_header *)b.bytes)->size = b.size;
    return b;
}

Test(serialize, any_damage_is_refused_or_gives_a_valid_matrix)
{
    for (int k = 0; k < 12; k++) {
        const blob b = unsealed(blob_of_picture(1 << k / 3, compressions[k % 3]));
        uint8_t *bytes = b.bytes;
        for (size_t bit = 0; bit < 8 * b.size; bit++) {
            bytes[bit / 8] ^= 1 << bit % 8;
            const GrB_Info info = load_copy(bytes, b.size);
            if (info != GrB_SUCCESS && info != GrB_DOMAIN_MISMATCH)
                EQUAL(info, GrB_INVALID_OBJECT);
            bytes[bit / 8] ^= 1 << bit % 8;
        }
        for (uint64_t size = b.size - 1; size > 0; size--) {
            memcpy(bytes, &size, sizeof size);
            RETURNS(GrB_INVALID_OBJECT, load_copy(bytes, size));
        }
        free(b.bytes);
    }
}

Test(serialize, no_flipped_bit_gives_another_matrix_under_the_default_compression)
{
    for (int format = GxB_HYPERSPARSE; format <= GxB_FULL; format *= 2) {
        const blob b = blob_of_picture(format, GxB_COMPRESSION_DEFAULT);
        uint8_t *bytes = b.bytes;
        for (size_t bit = 0; bit < 8 * b.size; bit++) {
            GrB_Matrix A = NULL;
            blob again = {0};
            bytes[bit / 8] ^= 1 << bit % 8;
            const GrB_Info info = GrB_Matrix_deserialize(&A, NULL, bytes, b.size);
            bytes[bit / 8] ^= 1 << bit % 8;
            if (info != GrB_SUCCESS)
                continue;
            /* A zstd frame has a few bits that mean nothing. */
            OK(GxB_Matrix_serialize(&again.bytes, &again.size, A, NULL));
            cr_assert(again.size == b.size && memcmp(again.bytes, bytes, b.size) == 0, "bit %zu",
                      bit);
            free(again.bytes);
            OK(GrB_Matrix_free(&A));
        }
        free(b.bytes);
    }
}

Test(serialize, a_changed_value_is_noticed_under_the_default_compression)
{
    const blob b = blob_of_picture(GxB_FULL, GxB_COMPRESSION_DEFAULT);
    char *value = memmem(b.bytes, b.size, (int16_t[]){1, 2, 3, 4}, 8);
    cr_assert_not_null(value);
    *value = 9;
    FAILS_SAYING(GrB_INVALID_OBJECT, "values cannot be decompressed", load_copy(b.bytes, b.size));
    free(b.bytes);
}

Test(serialize, a_small_blob_cannot_claim_a_large_array)
{
    for (int k = 0; k < 4; k++) {
        const blob b = blob_of_picture(GxB_FULL, compressions[k]);
        dio_blob_header *header = b.bytes;
        header->row_count = header->column_count = 20000;
        header->bytes[DIO_VALUE_ARRAY] = 20000 * 20000 * sizeof(int16_t);
        FAILS_SAYING(GrB_INVALID_OBJECT, "block 0 of the values has the wrong size",
                     load_copy(b.bytes, b.size));
        free(b.bytes);
    }
}

Test(serialize, the_settings_in_a_blob_cannot_make_a_huge_vector_dense)
{
    GrB_Matrix A;
    GrB_Vector v;
    OK(GrB_Matrix_new(&A, GrB_INT64, (GrB_Index)1 << 50, 1));
    OK(GrB_set(A, GxB_BY_ROW, GxB_FORMAT));
    OK(GrB_Matrix_setElement_INT64(A, 7, 12345, 0));
    const blob b = unsealed(blob_of(A, GxB_COMPRESSION_NONE));
    ((dio_blob_header *)b.bytes)->allowed_formats = GxB_BITMAP;
    OK(GxB_Vector_deserialize(&v, NULL, b.bytes, b.size, NULL));
    EQUAL(vector_at(v, 12345), 7);
    free(b.bytes);
    GrB_free(&A), GrB_free(&v);
}
