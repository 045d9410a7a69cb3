/* Reading Matrix Market files of every kind. */
#include "core/arithmetic.h"
#include "reading.h"

#include <stdio.h>

FILE_SUITE(matrix_market);

#define BANNER "%%MatrixMarket matrix "
#define REAL BANNER "coordinate real general\n"

Test(matrix_market, coordinates_of_every_symmetry)
{
    READS_AS(REAL "2 3 2\n1 3 1.5\n2 1 -2\n", ". . 1.5; -2 . .", );
    READS_AS(BANNER "coordinate pattern symmetric\n2 2 2\n2 1\n2 2\n", ". 1; 1 1", );
    READS_AS(BANNER "coordinate integer skew-symmetric\n2 2 1\n2 1 5\n", ". -5; 5 .", );
    READS_AS(BANNER "coordinate real hermitian\n2 2 1\n2 1 5\n", ". 5; 5 .", );
    READS_AS(BANNER "coordinate unsigned-integer general\n1 1 1\n1 1 7\n", "7", );
    READS_AS(REAL "2 2 0\n", ". .; . .", );
}

Test(matrix_market, arrays_list_their_columns)
{
    READS_AS(BANNER "array real general\n2 3\n1\n2\n3\n0\n5\n6\n", "1 3 5; 2 0 6", );
    READS_AS(BANNER "array integer symmetric\n2 2\n1\n2\n3\n", "1 2; 2 3", );
    READS_AS(BANNER "array real skew-symmetric\n3 3\n1\n2\n3\n", "0 -1 -2; 1 0 -3; 2 3 0", );
    READS_AS(BANNER "array real skew-symmetric\n1 1\n", "0", );
}

Test(matrix_market, a_few_entries_of_a_large_matrix_keep_their_places)
{
    const long long lengths[] = {1000, 5000000000};
    for (int k = 0; k < DIO_LENGTH(lengths); k++)
        for (int tall = 0; tall < 2; tall++) {
            const long long m = tall ? lengths[k] : 100, n = tall ? 100 : lengths[k];
            char text[200];
            GrB_Matrix A = NULL;
            snprintf(text, sizeof text, "%s%lld %lld 3\n%lld 2 5\n7 %lld 6\n7 2 8\n", REAL, m, n, m,
                     n);
            OK(DxB_Matrix_read(&A, NULL, file_with("in", text), NULL));
            EQUAL(matrix_count(A), 3);
            EQUAL(matrix_at(A, m - 1, 1), 5);
            EQUAL(matrix_at(A, 6, n - 1), 6);
            EQUAL(matrix_at(A, 6, 1), 8);
            OK(GrB_Matrix_free(&A));
        }
}

Test(matrix_market, a_vector_is_a_column)
{
    READS_AS("%%MatrixMarket vector coordinate real general\n3 1\n2 4\n", ".; 4; .", );
    READS_AS("%%MatrixMarket vector array real general\n2\n3\n4\n", "3; 4", );
}

Test(matrix_market, complex_mirror_images)
{
    const char *files[] = {BANNER "coordinate complex hermitian\n2 2 1\n2 1 1 2\n",
                           BANNER "coordinate complex symmetric\n2 2 1\n2 1 1 2\n",
                           BANNER "coordinate complex skew-symmetric\n2 2 1\n2 1 1 2\n",
                           BANNER "array complex hermitian\n2 2\n0 0\n1 2\n0 0\n"};
    const double want[][2] = {{1, -2}, {1, 2}, {-1, -2}, {1, -2}};
    for (int k = 0; k < 4; k++) {
        GrB_Matrix A = NULL;
        GxB_FC64_t image = 0;
        DxB_FileFacts facts;
        OK(DxB_Matrix_read(&A, &facts, file_with("in", files[k]), NULL));
        OK(GxB_Matrix_extractElement_FC64(&image, A, 0, 1));
        cr_assert(creal(image) == want[k][0] && cimag(image) == want[k][1], "%s", files[k]);
        EQUAL(facts.symmetric, k == 1);
        OK(GrB_Matrix_free(&A));
    }
}

Test(matrix_market, repeats_are_summed_and_counted)
{
    GrB_Matrix A = NULL;
    DxB_FileFacts facts;
    OK(DxB_Matrix_read(
        &A, &facts,
        file_with("in", BANNER "coordinate pattern general\n2 2 4\n1 2\n2 2\n1 2\n1 2\n"), NULL));
    MATRIX_IS(A, ". 3; . 1");
    cr_assert(facts.format == DxB_FILE_MATRIX_MARKET && !facts.weighted && facts.first_index == 1 &&
              facts.repeats == 2);
    OK(GrB_Matrix_free(&A));
}

Test(matrix_market, a_sum_that_does_not_fit_is_refused)
{
    REFUSED(BANNER
            "coordinate integer general\n2 2 2\n1 2 9000000000000000000\n1 2 9000000000000000000\n",
            "the sum of the entries from 1 to 2 does not fit the type int64_t", );
    REFUSED(REAL "5000000000 9 2\n4000000000 2 1e308\n4000000000 2 1e308\n",
            "from 4000000000 to 2 does not fit", );
    REFUSED(REAL "1 1 2\n1 1 200\n1 1 100\n", "does not fit the type uint8_t", .type = GrB_UINT8);
    READS_AS(REAL "1 1 2\n1 1 200\n1 1 100\n", "100", .type = GrB_UINT8,
             .weights = DxB_WEIGHTS_LEAST);
}

Test(matrix_market, the_type_comes_from_the_option_a_note_or_the_banner)
{
    GrB_Matrix A = NULL;
    READS_AS(REAL "1 1 1\n1 1 16777217\n", "16777217", );
    READS_AS(REAL "%%GraphBLAS type float\n1 1 1\n1 1 16777217\n", "16777216", );
    READS_AS(REAL "%%GraphBLAS type float\n1 1 1\n1 1 16777217\n", "16777217", .type = GrB_INT32);
    READS_AS(REAL "1 1 1\n1 1 2\n", "2", .type = GxB_FC32);
    REFUSED(REAL "1 1 1\n1 1 300\n",
            "line 3: the value '300' is out of range, for the type uint8_t", .type = GrB_UINT8);
    FAILS_SAYING(
        GrB_DOMAIN_MISMATCH, "cannot hold",
        DxB_Matrix_read(&A, NULL, data_path("complex.mtx"), &(DxB_FileOptions){.type = GrB_FP64}));
}

Test(matrix_market, a_bad_head_is_refused)
{
    REFUSED(BANNER "coordinate real\n1 1 0\n",
            "in, line 1: the banner ends before one of: general", );
    REFUSED(BANNER "sparse real general\n",
            "line 1: the banner has 'sparse' in place of one of: coordinate, array", );
    REFUSED(BANNER "array pattern general\n", "an array cannot be a pattern", );
    REFUSED(REAL "% only this\n", "line 2: the file ends before its size", );
    REFUSED(REAL "3 3\n", "line 2: found '3 3' in place of the size: rows columns entries", );
    REFUSED(REAL "3 -3 0\n", "line 2: the number of columns, '-3', is negative", );
    REFUSED(BANNER "coordinate real symmetric\n2 3 0\n", "must be square, not 2 by 3", );
    FILE_REFUSED(file_with("bare.mtx", "3 3 1\n1 2 5\n"),
                 "bare.mtx, line 1: found '3 3 1' in place of the banner", );
    REFUSED("My matrix\n" REAL "1 1 0\n", "line 2: a Matrix Market banner", );
}

Test(matrix_market, a_bad_entry_is_refused)
{
    REFUSED(REAL "2 2 1\n1 1 1\n\n2 2 2\n", "line 5: the file goes on after the 1 entries", );
    REFUSED(REAL "2 2 2\n1 1 1\n", "line 3: the file ends after 1 of 2 entries", );
    REFUSED(REAL "2 2 2\n1 1\n2 2 2\n", "line 3: '1 1' has nothing in field 3", );
    REFUSED(REAL "2 2 1\n1 1 2 3\n", "has 4 fields", );
    REFUSED(REAL "2 2 1\n3 1 1\n", "line 3: row 3 in a matrix of 2 rows", );
    REFUSED(REAL "2 2 1\n1 1 1,5\n", "the value '1,5' is not a number", );
    REFUSED(REAL "2 2 1\n1 1 1e999\n", "is out of range", );
    REFUSED(BANNER "coordinate integer general\n2 2 1\n1 1 1.5\n", "is not a whole number", );
    REFUSED(BANNER "coordinate real skew-symmetric\n2 2 1\n1 1 1\n",
            "line 3: a skew-symmetric matrix has only zeros", );
    REFUSED(BANNER "coordinate integer skew-symmetric\n2 2 1\n2 1 -128\n", "has no negative",
            .type = GrB_INT8);
    REFUSED(BANNER "coordinate unsigned-integer skew-symmetric\n2 2 1\n2 1 1\n",
            "has no negative", );
}
