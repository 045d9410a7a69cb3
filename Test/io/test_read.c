/* Reading whole files: real ones, large ones, and ones that are not what they should be. */
#include "core/memory.h"
#include "io/input.h"
#include "reading.h"

#include <fcntl.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

FILE_SUITE(read);

typedef struct {
    const char *name;
    int64_t rows, columns, entries;
    double sum, magnitudes;
} figures;

static void check_figures(const char *path, figures want)
{
    GrB_Matrix A = NULL;
    GrB_Index rows, columns;
    double sum;
    OK(DxB_Matrix_read(&A, NULL, path, NULL));
    OK(GrB_Matrix_nrows(&rows, A));
    OK(GrB_Matrix_ncols(&columns, A));
    OK(GrB_Matrix_reduce_FP64(&sum, NULL, GrB_PLUS_MONOID_FP64, A, NULL));
    EQUAL(rows, want.rows);
    EQUAL(columns, want.columns);
    EQUAL(matrix_count(A), want.entries);
    cr_assert(fabs(sum - want.sum) <= 1e-12 * want.magnitudes, "%s sums to %.17g", path, sum);
    OK(GrB_Matrix_free(&A));
}

Test(read, collected_matrices_give_the_figures_of_scipy)
{
    const figures files[] = {{"karate.mtx", 34, 34, 156, 156, 0},
                             {"west0067.mtx", 67, 67, 294, 34.3087486, 191.1},
                             {"jagmesh7.mtx", 1138, 1138, 7450, 7450, 0},
                             {"bcsstk13.mtx.gz", 2003, 2003, 83883, 30220739908119.5, 2.4e14},
                             {"cryg2500.mtx.gz", 2500, 2500, 12349, -13508.4217483713, 1448868},
                             {"zenios.mtx.gz", 2873, 2873, 27191, 250.745117636846, 250.7},
                             {"olm1000.mtx.gz", 1000, 1000, 3996, -48513.3868799921, 50810723},
                             {"complex.mtx", 3, 3, 9, 4.497, 7.2},
                             {"skew_int32.mtx", 6, 6, 20, 0, 0},
                             {"full_symmetric.mtx", 4, 4, 16, 282.204340219498, 282.2}};
    for (int k = 0; k < DIO_LENGTH(files); k++)
        check_figures(data_path(files[k].name), files[k]);
}

Test(read, files_as_typed_give_their_expected_figures)
{
    char *table = strdup(text_of(data_path("as-typed/expected.tsv"))), *rest = table;
    int checked = 0;
    strsep(&rest, "\n");
    for (char *line; (line = strsep(&rest, "\n")) && *line;) {
        char name[200];
        figures want = {0};
        snprintf(name, sizeof name, "as-typed/%s", strsep(&line, "\t"));
        if (strncmp(line, "refuse", 6) == 0)
            continue;
        want.rows = strtoll(line, &line, 10);
        want.columns = strtoll(line, &line, 10);
        want.entries = strtoll(line, &line, 10);
        want.sum = strtod(line, NULL);
        check_figures(data_path(name), want);
        checked++;
    }
    free(table);
    EQUAL(checked, 12);
    FILE_REFUSED(data_path("as-typed/truncated.mtx"),
                 "truncated.mtx, line 6: the file ends after 3 of 6 entries", );
    FILE_REFUSED(data_path("as-typed/index_out_of_range.mtx"),
                 "index_out_of_range.mtx, line 4: column 4 in a matrix of 3 columns", );
    FILE_REFUSED(data_path("as-typed/zero_based_indices.mtx"),
                 "zero_based_indices.mtx, line 3: row index 0 in a 1-based format", );
    FILE_REFUSED(data_path("as-typed/hashed_ids.csv"),
                 "hashed_ids.csv, line 3: the vertex id '-3120984471650021377' is negative", );
}

static size_t largest_block;

static void *measured_malloc(size_t bytes)
{
    largest_block = bytes > largest_block ? bytes : largest_block;
    return malloc(bytes);
}

Test(read, declared_counts_cost_no_memory)
{
    OK(GxB_Global_Option_set_INT32(GxB_GLOBAL_NTHREADS, 1));
    dio_allocators[0] = (dio_allocator){measured_malloc, NULL, NULL, free};
    REFUSED("%%MatrixMarket matrix coordinate real symmetric\n1000000000 1000000000 "
            "1000000000000000\n1 1 1\n",
            "line 3: the file ends after 1 of 1000000000000000 entries", );
    REFUSED("%%MatrixMarket matrix array real general\n1000000000000 1000000000000\n1\n",
            "the file ends after 1 of", );
    check_figures(
        file_with(
            "in",
            "%%MatrixMarket matrix coordinate real general\n1000000000 1000000000 1\n7 7 2\n"),
        (figures){"", 1000000000, 1000000000, 1, 2, 0});
    cr_assert(largest_block <= 2 << 20);
}

enum { LARGE = 400000 };

/* Spans several blocks. Entry k is on line 3 + k + k / 1000, since a blank line ends each thousand.
 */
static const char *large_file(int declared, int spoiled)
{
    FILE *file = fopen("large.mtx", "w");
    cr_assert(file);
    fprintf(file, "%%%%MatrixMarket matrix coordinate real symmetric\n%d %d %d\n", LARGE, LARGE,
            declared);
    for (int k = 0; k < LARGE; k++)
        fprintf(file, "%d %d %d.25%s\n%s", k + 1, k / 2 + 1, k, k >= spoiled ? "?" : "",
                k % 1000 == 999 ? "\n" : "");
    fclose(file);
    return "large.mtx";
}

static void record_progress(void *context, int64_t done, int64_t total)
{
    int64_t *seen = context;
    cr_assert(done >= seen[0] && done <= total);
    seen[0] = done;
    seen[1] = total;
    seen[2]++;
}

Test(read, a_large_file_reads_the_same_on_any_number_of_threads)
{
    large_file(LARGE, LARGE);
    for (int threads = 1; threads <= 3; threads += 2) {
        GrB_Matrix A = NULL;
        int64_t seen[3] = {0};
        OK(GxB_Global_Option_set_INT32(GxB_GLOBAL_NTHREADS, threads));
        OK(DxB_Matrix_read(
            &A, NULL, "large.mtx",
            &(DxB_FileOptions){.progress = record_progress, .progress_context = seen}));
        cr_assert(seen[0] == seen[1] && seen[2] > 1);
        EQUAL(matrix_count(A), 2 * LARGE - 1);
        EQUAL(matrix_sum(A), (int64_t)LARGE * (LARGE - 1));
        for (int k = 0; k < LARGE; k += 997)
            cr_assert(matrix_at(A, k, k / 2) == k && matrix_at(A, k / 2, k) == k);
        OK(GrB_Matrix_free(&A));
    }
}

Test(read, the_first_fault_of_a_large_file_is_the_one_reported)
{
    OK(GxB_Global_Option_set_INT32(GxB_GLOBAL_NTHREADS, 3));
    FILE_REFUSED(large_file(LARGE, 300123), "line 300426: the value '300123.25?'", );
    FILE_REFUSED(large_file(250500, 250600),
                 "line 250753: the file goes on after the 250500 entries", );
}

Test(read, a_line_has_a_stated_limit)
{
    enum { LENGTH = 3 * DIO_LONGEST_LINE };
    char *text = calloc(LENGTH + 1, 1);
    cr_assert(text);
    OK(GxB_Global_Option_set_INT32(GxB_GLOBAL_NTHREADS, 1));
    memset(stpcpy(text, "0 1\n1 0"), ' ', DIO_LONGEST_LINE - 3);
    READS_AS(text, ". 1; 1 .", );
    text[DIO_LONGEST_LINE + 4] = ' ';
    REFUSED(text, "line 2: the line is longer than 1048576 bytes", );
    memset(text, '7', LENGTH);
    REFUSED(text, "line 1: the line is longer than", );
    free(text);
}

Test(read, standard_input_may_be_gzipped_and_stays_open)
{
    EQUAL(dup2(open(data_path("olm1000.mtx.gz"), O_RDONLY), STDIN_FILENO), STDIN_FILENO);
    check_figures("-", (figures){"", 1000, 1000, 3996, -48513.3868799921, 50810723});
    FILE_REFUSED("-", "standard input: the file is empty", );
}

Test(read, a_gzip_file_that_is_cut_short_or_damaged_is_refused)
{
    gzFile packed = gzopen("edges.gz", "wb");
    for (int k = 0; k < 1000; k++)
        gzprintf(packed, "%d %d\n", k, k * k);
    gzclose(packed);
    const int file = open("edges.gz", O_WRONLY);
    const off_t size = lseek(file, 0, SEEK_END);
    cr_assert(pwrite(file, "????", 4, size - 8) == 4);
    FILE_REFUSED("edges.gz", "edges.gz: the gzip data is damaged", );
    cr_assert(ftruncate(file, size / 2) == 0);
    FILE_REFUSED("edges.gz", "edges.gz: the gzip data is cut short", );
    close(file);
}

Test(read, no_damage_to_a_later_gzip_member_loses_its_edges)
{
    unsigned char bytes[200] = {0};
    for (int member = 0; member < 2; member++) {
        gzFile packed = gzopen("edges.gz", "ab");
        gzputs(packed, member ? "1 0\n" : "0 1\n");
        gzclose(packed);
    }
    const int file = open("edges.gz", O_RDWR);
    const int size = (int)read(file, bytes, sizeof bytes);
    for (int at = size / 2; at < size; at++)
        for (int damage = 0; damage < 2; damage++) {
            GrB_Matrix A = NULL;
            cr_assert(pwrite(file, (char[]){damage ? (char)~bytes[at] : '\0'}, 1, at) == 1);
            if (DxB_Matrix_read(&A, NULL, "edges.gz", NULL) == GrB_SUCCESS) /* a time stamp */
                MATRIX_IS(A, ". 1; 1 .");
            cr_assert(pwrite(file, bytes + at, 1, at) == 1);
            OK(GrB_Matrix_free(&A));
        }
    cr_assert(ftruncate(file, size + 1000) == 0); /* Zeros may pad a file. */
    check_figures("edges.gz", (figures){"", 2, 2, 2, 2, 0});
    cr_assert(ftruncate(file, size / 2 + 1) == 0);
    FILE_REFUSED("edges.gz", "edges.gz: the gzip data is cut short", );
    close(file);
}

Test(read, what_the_first_release_stored_opens_whole)
{
    const char *const files[][2] = {{"complex.blob", "complex.mtx"},
                                    {"full_symmetric.blob", "full_symmetric.mtx"},
                                    {"huge_sparse_ids.blob", "as-typed/huge_sparse_ids.txt"},
                                    {"karate.blob", "karate.mtx"},
                                    {"skew_int32.blob", "skew_int32.mtx"},
                                    {"skew_int32.csv", "skew_int32.mtx"},
                                    {"west0067.blob", "west0067.mtx"},
                                    {"west0067.txt.gz", "west0067.mtx"}};
    for (int k = 0; k < DIO_LENGTH(files); k++) {
        char name[100];
        GrB_Matrix stored = NULL, original = NULL;
        snprintf(name, sizeof name, "stored-by-0.1.0/%s", files[k][0]);
        OK(DxB_Matrix_read(&stored, NULL, data_path(name), NULL));
        OK(DxB_Matrix_read(&original, NULL, data_path(files[k][1]), NULL));
        OK(DxB_Matrix_write("stored.mtx", stored, NULL));
        OK(DxB_Matrix_write("original.mtx", original, NULL));
        char *want = strdup(text_of("original.mtx"));
        cr_assert_str_eq(text_of("stored.mtx"), want, "%s", name);
        free(want);
        OK(GrB_Matrix_free(&stored));
        OK(GrB_Matrix_free(&original));
    }
}

Test(read, other_things_than_matrices_are_named)
{
    FILE_REFUSED("missing.mtx", "missing.mtx: No such file", );
    FILE_REFUSED(".", "Is a directory", );
    REFUSED("", "in: the file is empty", );
    REFUSED("\xff\xfe\x30", "UTF-16", );
    REFUSED("PAR1\x15\4", "Parquet: convert it with python", );
    REFUSED("graph [\n node [", "GML", );
    REFUSED("<?xml version", "GraphML", );
    REFUSED("{\n  \"nodes\": [", "JSON", );
    REFUSED("\x93NUMPY", ".npz", );
    REFUSED("PK\3\4", "zip archive", );
    REFUSED("0 1\n", "in: ", .format = DxB_FILE_BLOB);
    REFUSED("0 1\n", "is not a DxB_FileFormat", .format = 99);
    RETURNS(GrB_NULL_POINTER, DxB_Matrix_read(NULL, NULL, "in", NULL));
}

Test(read, the_locale_does_not_matter)
{
    if (!setlocale(LC_ALL, "de_DE.UTF-8") && !setlocale(LC_ALL, "fr_FR.UTF-8"))
        cr_skip_test("no locale with a decimal comma is installed");
    GrB_Matrix A = NULL;
    OK(DxB_Matrix_read(&A, NULL, file_with("in", "0 0 1.5e-100\n"), NULL));
    OK(DxB_Matrix_write("out.txt", A, NULL));
    cr_assert_str_eq(text_of("out.txt"), "# source target weight\n0 0 1.5e-100\n");
    OK(GrB_Matrix_free(&A));
}
