/* GxB_fprint, caught through GxB_PRINTF. */
#include "support/support.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static char printed[4096];

static int catch_text(const char *format, ...)
{
    const size_t length = strlen(printed);
    va_list arguments;
    va_start(arguments, format);
    const int count = vsnprintf(printed + length, sizeof printed - length, format, arguments);
    va_end(arguments);
    return count;
}

static void set_up(void)
{
    start_library();
    OK(GxB_Global_Option_set(GxB_PRINTF, catch_text));
}

TestSuite(print, .init = set_up, .fini = stop_library);

static void check_printed(GrB_Info info, const char *text)
{
    OK(info);
    cr_assert_str_eq(printed, text);
    printed[0] = '\0';
}

Test(print, entries_appear_in_the_order_of_storage)
{
    GrB_Matrix A = matrix_of(GrB_FP64, ". 0.1; -2 .");
    check_printed(GxB_Matrix_fprint(A, "A", GxB_SILENT, NULL), "");
    check_printed(GxB_Matrix_fprint(A, "A", GxB_COMPLETE, NULL),
                  "GrB_Matrix A: 2-by-2 GrB_FP64, bitmap by row, 2 entries\n"
                  "    (0, 1)  0.1\n    (1, 0)  -2\n");
    OK(GrB_set(A, GxB_HYPERSPARSE, GxB_SPARSITY_CONTROL));
    OK(GrB_set(A, GrB_COLMAJOR, GrB_STORAGE_ORIENTATION_HINT));
    OK(GrB_set(GrB_GLOBAL, true, GxB_PRINT_1BASED));
    check_printed(GxB_Matrix_fprint(A, NULL, GxB_COMPLETE_VERBOSE, NULL),
                  "GrB_Matrix: 2-by-2 GrB_FP64, hypersparse by column, 2 entries\n"
                  "    (2, 1)  -2\n    (1, 2)  0.10000000000000001\n");
    OK(GrB_free(&A));
}

Test(print, the_short_level_stops_early)
{
    GrB_Vector v = NULL;
    OK(GrB_Vector_new(&v, GxB_FC32, GrB_INDEX_MAX));
    OK(GxB_Vector_assign_FC32(v, NULL, NULL, GxB_CMPLXF(1, -2), GrB_ALL, GrB_INDEX_MAX, NULL));
    OK(GxB_Vector_fprint(v, "v", GxB_SHORT, NULL));
    cr_assert_not_null(strstr(printed, "    (29, 0)  1-2i\n    ...\n"));
    OK(GrB_free(&v));
}

static void *copy_of(const void *bytes, size_t size)
{
    return memcpy(malloc(size), bytes, size);
}

Test(print, every_level_checks_what_was_packed)
{
    const struct {
        GrB_Index indices[2];
        bool jumbled;
        const char *fault;
    } cases[] = {{{2, 0}, true, NULL},
                 {{2, 0}, false, "must be sorted"},
                 {{1, 1}, true, "appears twice"},
                 {{0, 1ull << 32}, true, "is 4294967296, but must be below 3"}};
    GrB_Vector v = vector_of(GrB_INT8, ". . .");
    for (int k = 0; k < 4; k++) {
        GrB_Index *indices = copy_of(cases[k].indices, 16);
        void *values = copy_of("ab", 2);
        OK(GxB_Vector_pack_CSC(v, &indices, &values, 16, 2, false, 2, cases[k].jumbled, NULL));
        FAILS_SAYING(cases[k].fault ? GrB_INVALID_OBJECT : GrB_SUCCESS, cases[k].fault,
                     GxB_Vector_fprint(v, "v", (GxB_Print_Level)k, NULL));
    }
    int8_t *present = copy_of("\1\0\1", 3);
    void *values = copy_of("abc", 3);
    OK(GxB_Vector_pack_Bitmap(v, &present, &values, 3, 3, false, 1, NULL));
    FAILS_SAYING(GrB_INVALID_OBJECT, "has 2 entries, but is said to have 1",
                 GxB_Vector_fprint(v, "v", GxB_SILENT, NULL));
    cr_assert_str_empty(printed);
    OK(GrB_free(&v));
}

Test(print, an_imaginary_part_has_one_sign)
{
    GrB_Scalar s = NULL;
    OK(GrB_Scalar_new(&s, GxB_FC64));
    OK(GxB_Scalar_setElement_FC64(s, GxB_CMPLX(1, -0.0)));
    OK(GxB_Scalar_fprint(s, "s", GxB_SHORT, NULL));
    cr_assert_not_null(strstr(printed, "(0, 0)  1-0i\n"));
    OK(GrB_free(&s));
}

static int64_t print_letter(char *text, size_t size, const void *value, int verbose)
{
    return snprintf(text, size, verbose ? "the letter %c" : "%c", *(const char *)value);
}

Test(print, a_user_value_appears_as_bytes_or_through_its_function)
{
    GrB_Type letter = NULL;
    GrB_Scalar s = NULL;
    OK(GrB_Type_new(&letter, 1));
    OK(GrB_Scalar_new(&s, letter));
    OK(GrB_Scalar_setElement_UDT(s, "q"));
    OK(GxB_Scalar_fprint(s, "s", GxB_SHORT, NULL));
    cr_assert_not_null(strstr(printed, "(0, 0)  bytes 71\n"));
    OK(GrB_set(letter, (void *)print_letter, GxB_PRINT_FUNCTION, sizeof(GxB_print_function)));
    OK(GxB_Scalar_fprint(s, "s", GxB_SHORT_VERBOSE, NULL));
    cr_assert_not_null(strstr(printed, "(0, 0)  the letter q\n"));
    OK(GrB_free(&s));
    OK(GrB_free(&letter));
}

Test(print, algebra_and_settings_are_described)
{
    check_printed(GxB_Type_fprint(GrB_INT16, "t", GxB_SHORT, NULL),
                  "GrB_Type t: GrB_INT16, 2 bytes, int16_t in C\n");
    check_printed(
        GxB_Semiring_fprint(GrB_MIN_PLUS_SEMIRING_UINT8, "s", GxB_SHORT, NULL),
        "GrB_Semiring s: adds by GrB_MIN_UINT8 with identity 255 and terminal 0\n"
        "    multiplies by GrB_PLUS_UINT8, z is GrB_UINT8, x is GrB_UINT8, y is GrB_UINT8\n");
    check_printed(GxB_Descriptor_fprint(GrB_DESC_RST1, "d", GxB_SHORT, NULL),
                  "GrB_Descriptor d: replace, mask by structure, first input as is, "
                  "second input transposed\n");
}

Test(print, a_file_that_cannot_be_written_is_reported)
{
    char room[1] = {0};
    FILE *read_only = fmemopen(room, sizeof room, "r");
    FAILS_SAYING(GrB_INVALID_VALUE, "cannot be written",
                 GxB_Type_fprint(GrB_BOOL, "t", GxB_SHORT, read_only));
    EQUAL(fclose(read_only), 0);
    RETURNS(GrB_NULL_POINTER, GxB_Matrix_fprint(NULL, "A", GxB_SILENT, NULL));
}
