/* Descriptors: their fields, and which operands each field reaches. */
#include "support/support.h"

#include <string.h>

LIBRARY_SUITE(descriptor);

static int32_t setting(GrB_Descriptor d, int field)
{
    int32_t value = -1;
    OK(GrB_Descriptor_get_INT32(d, &value, field));
    return value;
}

#define TRANSPOSES(stem) stem##T0, stem##T1, stem##T0T1
#define FAMILY(stem) stem, TRANSPOSES(stem)

Test(descriptor, predefined_ones_do_what_their_names_say)
{
    const GrB_Descriptor all[] = {TRANSPOSES(GrB_DESC_), FAMILY(GrB_DESC_C),  FAMILY(GrB_DESC_S),
                                  FAMILY(GrB_DESC_SC),   FAMILY(GrB_DESC_R),  FAMILY(GrB_DESC_RC),
                                  FAMILY(GrB_DESC_RS),   FAMILY(GrB_DESC_RSC)};
    for (size_t k = 0; k < sizeof all / sizeof(GrB_Descriptor); k++) {
        char name[32];
        OK(GrB_get(all[k], name, GrB_NAME));
        const char *letters = name + strlen("GrB_DESC_");
        EQUAL(setting(all[k], GrB_OUTP), strchr(letters, 'R') ? GrB_REPLACE : 0);
        EQUAL(setting(all[k], GrB_MASK) & GrB_COMP, strchr(letters, 'C') ? GrB_COMP : 0);
        EQUAL(setting(all[k], GrB_MASK) & GrB_STRUCTURE, strchr(letters, 'S') ? GrB_STRUCTURE : 0);
        EQUAL(setting(all[k], GrB_INP0), strchr(letters, '0') ? GrB_TRAN : 0);
        EQUAL(setting(all[k], GrB_INP1), strchr(letters, '1') ? GrB_TRAN : 0);
    }
}

Test(descriptor, predefined_ones_cannot_change_or_be_freed)
{
    GrB_Descriptor d = GrB_DESC_R;
    FAILS_SAYING(GrB_INVALID_VALUE, "GrB_DESC_R is predefined",
                 GrB_Descriptor_set(d, GrB_OUTP, GrB_DEFAULT));
    OK(GrB_free(&d));
    EQUAL(setting(GrB_DESC_R, GrB_OUTP), GrB_REPLACE);
    EQUAL(setting(NULL, GrB_OUTP), GrB_DEFAULT);
}

Test(descriptor, mask_settings_add_up_until_reset)
{
    GrB_Descriptor d = NULL;
    OK(GrB_Descriptor_new(&d));
    OK(GrB_Descriptor_set(d, GrB_MASK, GrB_COMP));
    OK(GrB_set(d, GrB_STRUCTURE, GrB_MASK_FIELD));
    EQUAL(setting(d, GrB_MASK), GrB_COMP_STRUCTURE);
    FAILS_SAYING(GrB_INVALID_VALUE, "GrB_MASK cannot be 3",
                 GrB_Descriptor_set(d, GrB_MASK, GrB_TRAN));
    EQUAL(setting(d, GrB_MASK), GrB_COMP_STRUCTURE);
    OK(GxB_Desc_set(d, GrB_MASK, GrB_DEFAULT));
    EQUAL(setting(d, GrB_MASK), GrB_DEFAULT);
    OK(GrB_free(&d));
    cr_assert_null(d);
}

Test(descriptor, every_field_is_read_back_in_every_form)
{
    static const int32_t fields[][2] = {{GrB_OUTP, GrB_REPLACE},
                                        {GrB_INP0, GrB_TRAN},
                                        {GrB_INP1, GrB_TRAN},
                                        {GxB_AxB_METHOD, GxB_AxB_HASH},
                                        {GxB_SORT, 1},
                                        {GxB_COMPRESSION, GxB_COMPRESSION_ZSTD + 9},
                                        {GxB_IMPORT, GxB_SECURE_IMPORT},
                                        {GxB_ROWINDEX_LIST, GxB_USE_INDICES},
                                        {GxB_COLINDEX_LIST, GxB_IS_STRIDE},
                                        {GxB_VALUE_LIST, GxB_USE_INDICES}};
    GrB_Descriptor d = NULL;
    OK(GrB_Descriptor_new(&d));
    for (size_t k = 0; k < sizeof fields / sizeof fields[0]; k++) {
        const int32_t field = fields[k][0], value = fields[k][1];
        int32_t variadic = -1;
        GrB_Desc_Value older = GrB_DEFAULT;
        EQUAL(setting(d, field), GrB_DEFAULT);
        OK(GxB_Desc_set_INT32(d, field, value));
        OK(GxB_Desc_get(d, field, &variadic));
        OK(GxB_Descriptor_get(&older, d, field));
        EQUAL(setting(d, field), value);
        EQUAL(variadic, value);
        EQUAL(older, value);
    }
    FAILS_SAYING(GrB_INVALID_VALUE, "the field 7086", GxB_Desc_set_INT32(d, GxB_NTHREADS, 2));
    OK(GrB_free(&d));
}

Test(descriptor, vectors_are_never_transposed)
{
    GrB_Matrix A = matrix_of(GrB_INT32, "1 2; . 3");
    GrB_Vector u = vector_of(GrB_INT32, "1 10"), w = vector_of(GrB_INT32, ". .");
    OK(GrB_vxm(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, u, A, GrB_DESC_T0));
    VECTOR_IS(w, "1 32");
    OK(GrB_mxv(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, u, GrB_DESC_T1));
    VECTOR_IS(w, "21 30");
    OK(GrB_eWiseAdd(w, NULL, NULL, GrB_PLUS_INT32, u, u, GrB_DESC_T0T1));
    VECTOR_IS(w, "2 20");
    OK(GrB_Row_assign(A, NULL, NULL, u, 1, GrB_ALL, 2, GrB_DESC_T0));
    MATRIX_IS(A, "1 2; 1 10");
    OK(GrB_free(&A));
    OK(GrB_free(&u));
    OK(GrB_free(&w));
}

Test(descriptor, a_total_ignores_the_mask_settings)
{
    GrB_Matrix A = matrix_of(GrB_INT32, "1 2; . 3");
    GrB_Scalar s = NULL;
    int32_t total = 0;
    OK(GrB_Scalar_new(&s, GrB_INT32));
    OK(GrB_reduce(s, NULL, GrB_PLUS_INT32, A, GrB_DESC_RCT0));
    OK(GrB_Scalar_extractElement(&total, s));
    OK(GrB_reduce(&total, GrB_PLUS_INT32, GrB_PLUS_MONOID_INT32, A, GrB_DESC_RC));
    EQUAL(total, 12);
    OK(GrB_free(&s));
    OK(GrB_free(&A));
}
