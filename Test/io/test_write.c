/* Written files read back bit for bit, and a failed write changes nothing. */
#include "reading.h"
#include "record/operations.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

FILE_SUITE(write);

static const char *const names[] = {"a.mtx", "a.mtx.gz", "a.blob",  "a.blob.gz",
                                    "a.csv", "a.tsv",    "a.txt.gz"};

/* Entries with random bits as their values. */
static GrB_Matrix random_matrix(GrB_Type type, GrB_Index rows, GrB_Index columns, int count)
{
    GrB_Matrix A = NULL;
    OK(GrB_Matrix_new(&A, type, rows, columns));
    for (int k = 0; k < count; k++) {
        union {
            int32_t words[4];
            GxB_FC64_t widest;
        } value = {
            {(int32_t)mrand48(), (int32_t)mrand48(), (int32_t)mrand48(), (int32_t)mrand48()}};
        const GrB_Index i = (GrB_Index)lrand48() * lrand48() % rows,
                        j = (GrB_Index)lrand48() * lrand48() % columns;
        value.words[0] &= type == GrB_BOOL ? 1 : -1;
        if (dio_set_element(A, (dio_value){type, &value}, i, j) != GrB_SUCCESS)
            cr_assert_fail();
    }
    return A;
}

/* Rows, columns and values, one array after the other. */
static char *tuples_of(GrB_Matrix A, GrB_Type type, GrB_Index count)
{
    char *tuples = calloc(count + 1, 32);
    GrB_Index *rows = (GrB_Index *)tuples;
    OK(GxB_Matrix_Option_set_INT32(A, GxB_FORMAT, GxB_BY_ROW));
    OK(dio_extract_tuples(rows, rows + count, rows + 2 * count, type, &count, A));
    return tuples;
}

static void check_round_trip(const char *name, GrB_Matrix A)
{
    GrB_Matrix B = NULL;
    OK(DxB_Matrix_write(name, A, NULL));
    OK(DxB_Matrix_read(&B, NULL, name, NULL));
    GrB_Type type = (GrB_Type)A->stored.type;
    const int64_t count = matrix_count(A);
    cr_assert(B->stored.type == type, "%s of %s", name, type->c_name);
    EQUAL(dio_object_rows(B), dio_object_rows(A));
    EQUAL(dio_object_columns(B), dio_object_columns(A));
    EQUAL(matrix_count(B), count);
    char *want = tuples_of(A, type, count), *got = tuples_of(B, type, count);
    cr_assert(memcmp(got, want, 32 * count) == 0, "%s of %s", name, type->c_name);
    free(want);
    free(got);
    OK(GrB_Matrix_free(&B));
}

Test(write, every_type_and_shape_reads_back_bit_for_bit)
{
    const GrB_Index shapes[][3] = {
        {30, 40, 200}, {3, 3, 100}, {50, 50, 2}, {9, 1, 4}, {1ull << 60, 1ull << 60, 20},
        {4, 4, 0},     {0, 0, 0}};
    for (int type = 0; type < DIO_USER_TYPE; type++)
        for (int shape = 0; shape < DIO_LENGTH(shapes); shape++) {
            GrB_Matrix A = random_matrix(&dio_types[type], shapes[shape][0], shapes[shape][1],
                                         (int)shapes[shape][2]);
            /* An edge list has no place for an imaginary part. */
            check_round_trip(names[0], A);
            check_round_trip(names[1 + (type + shape) % (type < DIO_FC32 ? 6 : 3)], A);
            OK(GrB_Matrix_free(&A));
        }
}

Test(write, a_matrix_of_several_batches_reads_back)
{
    OK(GxB_Global_Option_set_INT32(GxB_GLOBAL_NTHREADS, 2));
    GrB_Matrix A = random_matrix(GrB_FP64, 100000, 1ull << 40, 300000);
    check_round_trip("a.mtx", A);
    check_round_trip("a.blob", A);
    OK(GrB_Matrix_free(&A));
}

Test(write, the_text_is_what_other_programs_expect)
{
    GrB_Matrix A = matrix_of(GrB_FP64, ". 0.1; -2 ."), ones = matrix_of(GrB_BOOL, ". 1 .; 1 . .");
    OK(DxB_Matrix_write("a.mtx", A, NULL));
    cr_assert_str_eq(text_of("a.mtx"),
                     "%%MatrixMarket matrix coordinate real general\n2 2 2\n1 2 0.1\n2 1 -2\n");
    OK(DxB_Matrix_write("a.dat", A, &(DxB_FileOptions){.format = DxB_FILE_CSV}));
    cr_assert_str_eq(text_of("a.dat"), "source,target,weight\n0,1,0.1\n1,0,-2\n");
    OK(DxB_Matrix_write("a.mtx", ones, NULL));
    cr_assert_str_eq(text_of("a.mtx"), "%%MatrixMarket matrix coordinate pattern "
                                       "general\n%%GraphBLAS type bool\n2 3 2\n1 2\n2 1\n");
    OK(DxB_Matrix_write("a.tsv", ones, NULL));
    cr_assert_str_eq(text_of("a.tsv"),
                     "# GraphBLAS type bool\n# GraphBLAS size 2 3\nsource\ttarget\n0\t1\n1\t0\n");
    OK(GrB_Matrix_free(&A));
    OK(GrB_Matrix_free(&ones));
}

Test(write, a_failed_write_leaves_the_old_file_and_no_other)
{
    GrB_Matrix A = random_matrix(GrB_FP64, 100, 100, 3000), Z = random_matrix(GxB_FC64, 2, 2, 1);
    FAILS_SAYING(GrB_DOMAIN_MISMATCH, "cannot hold",
                 DxB_Matrix_write(file_with("a.csv", "old"), Z, NULL));
    FAILS_SAYING(GrB_INVALID_VALUE, "tells no format", DxB_Matrix_write("a.xyz", A, NULL));
    FAILS_SAYING(GrB_INVALID_VALUE, "no/a.mtx: cannot write: No such file",
                 DxB_Matrix_write("no/a.mtx", A, NULL));

    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    for (int k = 0; k < DIO_LENGTH(names); k++) {
        file_with(names[k], "old");
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max});
        const GrB_Info info = DxB_Matrix_write(names[k], A, NULL);
        setrlimit(RLIMIT_FSIZE, &usual);
        FAILS_SAYING(GrB_INVALID_VALUE, "cannot write: File too large", info);
        cr_assert_str_eq(text_of(names[k]), "old");
    }
    EQUAL(file_count(), DIO_LENGTH(names));
    OK(GrB_Matrix_free(&A));
    OK(GrB_Matrix_free(&Z));
}

static void die(void *context, int64_t done, int64_t total)
{
    (void)context, (void)done, (void)total;
    raise(SIGKILL);
}

Test(write, a_writer_that_is_killed_leaves_the_old_file_and_no_other)
{
    const int probe = open(".", O_TMPFILE | O_WRONLY, 0600);
    if (probe < 0)
        cr_skip_test("this file system has no nameless files");
    close(probe);
    int status;
    OK(GxB_Global_Option_set_INT32(GxB_GLOBAL_NTHREADS, 1));
    GrB_Matrix A = matrix_of(GrB_FP64, "1 2");
    file_with("a.csv", "old");
    if (fork() == 0)
        _exit(DxB_Matrix_write("a.csv", A, &(DxB_FileOptions){.progress = die}));
    cr_assert(wait(&status) > 0 && WIFSIGNALED(status));
    cr_assert_str_eq(text_of("a.csv"), "old");
    EQUAL(file_count(), 1);
    OK(GrB_Matrix_free(&A));
}

Test(write, replacing_a_file_keeps_its_permissions_and_links_to_it)
{
    struct stat status;
    GrB_Matrix A = matrix_of(GrB_FP64, "1");
    cr_assert(chmod(file_with("real", "old"), 0640) == 0 && symlink("real", "link.csv") == 0);
    OK(DxB_Matrix_write("link.csv", A, NULL));
    cr_assert_str_eq(text_of("real"), "source,target\n0,0\n");
    cr_assert(stat("real", &status) == 0 && (status.st_mode & 0777) == 0640);
    OK(GrB_Matrix_free(&A));
}

static GrB_Info convert(const char *from, const char *to)
{
    GrB_Matrix A = NULL;
    GrB_Info info = DxB_Matrix_read(&A, NULL, from, NULL);
    cr_assert((info == GrB_SUCCESS) == (A != NULL));
    if (A)
        info = DxB_Matrix_write(to, A, NULL);
    OK(GrB_Matrix_free(&A));
    return info;
}

TestSuite(starved_files, .init = enter_scratch_folder, .fini = leave_scratch_folder);

Test(starved_files, any_allocation_may_fail)
{
    const char *chain[] = {file_with("a.csv", "title\nfrom,to\n0,1\n2,0\n0,1\n"), "b.blob",
                           "c.mtx.gz", "d.csv"};
    start_counted_library();
    for (int step = 0; step < 3; step++)
        for (int limit = 0;; limit++) {
            allow_allocations(limit);
            const GrB_Info info = convert(chain[step], chain[step + 1]);
            allow_all_allocations();
            EQUAL(file_count(), step + 1 + (info == GrB_SUCCESS));
            if (info == GrB_SUCCESS)
                break;
            RETURNS(GrB_OUT_OF_MEMORY, info);
        }
    cr_assert_str_eq(text_of("d.csv"), "source,target,weight\n0,1,2\n2,0,1\n");
    stop_counted_library();
}

Test(write, a_descriptor_given_by_name_is_added_to_and_not_replaced)
{
    GrB_Matrix A = matrix_of(GrB_INT32, ". 7");
    FILE *log = fopen(file_with("log", "before\n"), "a");
    char name[32];
    snprintf(name, sizeof name, "/dev/fd/%d", fileno(log));
    OK(DxB_Matrix_write(name, A, &(DxB_FileOptions){.format = DxB_FILE_MATRIX_MARKET}));
    snprintf(name, sizeof name, "/proc/self/fd/%d", fileno(log));
    OK(DxB_Matrix_write(name, A, &(DxB_FileOptions){.format = DxB_FILE_MATRIX_MARKET}));
    fputs("after\n", log);
    fclose(log);
    const char *text = text_of("log");
    cr_assert(strstr(text, "before\n%%MatrixMarket") == text && strstr(text, "1 2 7\nafter\n"),
              "%s", text);
    GrB_free(&A);
}
