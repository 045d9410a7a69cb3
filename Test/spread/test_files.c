/* Reading by parts gives what the ordinary reader gives, and writing the same bytes. */
#include "spread/ranks.h"
#include "support/scratch.h"

#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

/* All ranks work in the first one's folder. */
static void enter_common_folder(void)
{
    char path[PATH_MAX] = "";
    int64_t length;
    if (rank == 0) {
        enter_scratch_folder();
        cr_assert(getcwd(path, sizeof path));
    }
    char *common = gather_bytes(&length, path, (int64_t)strlen(path));
    EQUAL(chdir(common), 0);
    free(common);
}

static void leave_common_folder(void)
{
    meet_others();
    if (rank == 0)
        leave_scratch_folder();
    EQUAL(chdir("/"), 0);
}

static const char *common_file(const char *name, const char *text)
{
    meet_others();
    gzFile file = rank == 0 ? gzopen(name, strstr(name, ".gz") ? "w" : "wT") : NULL;
    cr_assert(rank > 0 || (file && gzputs(file, text) >= 0 && gzclose(file) == Z_OK));
    meet_others();
    return name;
}

static void compare_graphs(const DxB_Graph *got, const DxB_Graph *want)
{
    GrB_Index n = 0;
    OK(GrB_Matrix_nrows(&n, want->A));
    SAME_OBJECTS(got->A, want->A);
    cr_assert(!got->names == !want->names && !got->numbers == !want->numbers);
    for (GrB_Index v = 0; want->names && v < n; v++)
        cr_assert(strcmp(got->names[v], want->names[v]) == 0);
    cr_assert(!want->numbers || memcmp(got->numbers, want->numbers, n * sizeof n) == 0);
    const DxB_FileFacts *a = &got->facts, *b = &want->facts;
    cr_assert(a->format == b->format && a->weighted == b->weighted &&
              a->symmetric == b->symmetric && a->first_index == b->first_index);
    EQUAL(a->repeats, b->repeats);
    EQUAL(got->skipped_lines, want->skipped_lines);
    EQUAL(got->numbers_in_names, want->numbers_in_names);
    cr_assert(got->undirected_by == want->undirected_by && !strcmp(got->columns, want->columns));
}

/* Returns whether the file could be read. */
static bool compare_readers(const char *path, const DxB_FileOptions *options, bool as_graph)
{
    DxB_Graph want = {0}, got = {0};
    char wanted_cause[1024];
    const char *cause = "";
    const GrB_Info wanted = as_graph ? DxB_Graph_read(&want, path, options)
                                     : DxB_Matrix_read(&want.A, &want.facts, path, options);
    OK(DxB_error(&cause));
    snprintf(wanted_cause, sizeof wanted_cause, "%s", cause);
    const GrB_Info info = as_graph ? DxB_Graph_read_spread(&got, path, options)
                                   : DxB_Matrix_read_spread(&got.A, &got.facts, path, options);
    if (info == GrB_NOT_IMPLEMENTED)
        cr_assert(strstr(cause, "array cannot be read in parts"), "%s", cause);
    else if (info == GrB_SUCCESS && wanted == GrB_SUCCESS)
        compare_graphs(&got, &want);
    else
        cr_assert(info == wanted && strcmp(cause, wanted_cause) == 0,
                  "%s gives %d (%s), not %d (%s)", path, info, cause, wanted, wanted_cause);
    OK(DxB_Graph_free(&want));
    OK(DxB_Graph_free(&got));
    return info == GrB_SUCCESS;
}

Test(files, the_samples_read_as_usual)
{
    glob_t found;
    EQUAL(glob(data_path("{*.mtx*,as-typed/*,packed/*,none.mtx,packed}"), GLOB_BRACE | GLOB_NOMAGIC,
               NULL, &found),
          0);
    int read_count = 0;
    for (size_t k = 0; k < 2 * found.gl_pathc; k++)
        read_count += compare_readers(found.gl_pathv[k / 2], NULL, k % 2);
    cr_assert(read_count > 30);
    globfree(&found);
}

static uint64_t state;

static int draw(int bound)
{
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (int)((state >> 33) % bound);
}

#define ONE_OF(...) \
    ((const char *[]){__VA_ARGS__})[draw(sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))]

static void print_id(FILE *text, int kind, int n, bool quotes)
{
    if (kind == 1 && draw(3) == 0)
        fprintf(text, "%lld", 100000000000LL * (1 + draw(n)));
    else if (kind == 2 && quotes && draw(2))
        fprintf(text, "\"town%s%d\"", ONE_OF("\n", "\n1,2\n", ", ", "\"\"\n"), draw(n));
    else
        fprintf(text, kind == 2 && draw(4) ? "v%d" : "%d", 1 + draw(n));
}

/* A small file of some kind, with repeats and comments, and often with a fault or two. */
static char *draw_text(void)
{
    char *bytes = NULL;
    size_t length;
    FILE *text = open_memstream(&bytes, &length);
    const int format = draw(4), n = 2 + draw(12), count = draw(4) ? draw(60) : draw(4);
    const int declared = count + (draw(6) ? 0 : draw(9) - 4), ids = format < 2 ? 0 : draw(3);
    const bool weighted = format == 1 || draw(2), typed = format == 3 && draw(3) == 0,
               faulty = draw(3) == 0;
    const char *end = ONE_OF("\n", "\n", "\r\n", "\r"), *gap = format == 3 ? "," : " ";
    if (format == 0)
        fprintf(text, "%%%%MatrixMarket matrix coordinate %s %s%s%d %d %d%s",
                weighted ? "real" : "pattern", ONE_OF("general", "symmetric"), end,
                n * (draw(5) ? 1 : 1000), n, declared, end);
    else if (format == 1)
        fprintf(text, "p sp %d %d%s", n, declared, end);
    else if (format == 2 && draw(2))
        fprintf(text, draw(3) ? "%% bip%s" : "# GraphBLAS vertex 77%s", end);
    else if (format == 2 && draw(3) == 0)
        fprintf(text, "%d %d%s", n, count, end);
    else if (format == 3 && (typed || draw(3)))
        fprintf(text, "source,target%s%s%s", weighted ? ",weight" : "", typed ? ",Type" : "", end);
    for (int k = 0; k < count; k++) {
        if (draw(12) == 0)
            fprintf(text, "%s%s",
                    faulty        ? ONE_OF("1", "1 x y z w", "0 0 0", "\"")
                    : format == 1 ? "c"
                                  : ONE_OF("% note", ""),
                    end);
        fputs(format == 1 ? "a " : "", text);
        print_id(text, ids, n, format == 3);
        fputs(gap, text);
        print_id(text, ids, n, format == 3);
        if (weighted)
            fprintf(text, "%s0.%d", gap, draw(1000));
        if (typed)
            fputs(n % 2 && draw(9) == 0 ? ",Directed" : ",Undirected", text);
        fputs(k < count - 1 || draw(4) ? end : "", text);
    }
    fclose(text);
    bytes[faulty && draw(3) == 0 ? length - length / 9 : length] = '\0';
    return bytes;
}

Test(files, random_texts_give_the_same_graphs_and_the_same_errors)
{
    const char *wanted = getenv("DRIVER_CASES");
    const int count = wanted ? (int)strtol(wanted, NULL, 10) : 150;
    int read_count = 0;
    enter_common_folder();
    for (int seed = 0; seed < count; seed++) {
        state = 1000000 * (uint64_t)rank_count + seed;
        char *text = draw_text();
        const bool has_types = strstr(text, "Type"); /* whose repeats may add up in another order */
        const DxB_FileOptions options = {.weights = has_types ? DxB_WEIGHTS_LEAST : draw(3),
                                         .undirected = draw(4) == 0};
        read_count += compare_readers(common_file(draw(4) ? "graph" : "graph.gz", text), &options,
                                      draw(3) > 0);
        free(text);
    }
    cr_assert(read_count > count / 4 && read_count < count - count / 8, "%d were read", read_count);
    leave_common_folder();
}

Test(files, damaged_gzip_is_the_same_error)
{
    enter_common_folder();
    GrB_Matrix A = NULL;
    const DxB_RandomOptions recipe = rmat(14, false);
    OK(DxB_Matrix_random_spread(&A, GrB_FP64, &recipe));
    OK(DxB_Matrix_write("graph.txt.gz", A, NULL));
    cr_assert(compare_readers("graph.txt.gz", NULL, true));
    meet_others();
    if (rank == 0)
        EQUAL(truncate("graph.txt.gz", 850000), 0);
    meet_others();
    cr_assert(!compare_readers("graph.txt.gz", NULL, true));
    OK(GrB_free(&A));
    leave_common_folder();
}

Test(files, what_has_no_parts_is_refused)
{
    GrB_Matrix A = NULL;
    enter_common_folder();
    const char *const paths[] = {
        "-", "/dev/null", data_path("stored-by-0.1.0/karate.blob"),
        common_file("g.metis", "2 1\n2\n1\n"),
        common_file("a.mtx", "%%MatrixMarket matrix array real general\n1 1\n2\n")};
    for (int k = 0; k < 5; k++)
        FAILS_SAYING(GrB_NOT_IMPLEMENTED, "cannot be read in parts",
                     DxB_Matrix_read_spread(&A, NULL, paths[k], NULL));
    leave_common_folder();
}

Test(files, one_rank_out_of_memory_fails_all)
{
    enter_common_folder();
    const char *path = common_file("g.csv", "from,to,weight\na,b,1\nb,c,2\nc,7,3\n7,a,4\na,b,5\n");
    DxB_Graph graph = {0};
    for (int writes = 0; writes < 2; writes++) {
        int64_t allowance = 0;
        for (GrB_Info info = GrB_OUT_OF_MEMORY; info != GrB_SUCCESS; allowance++) {
            if (rank == (writes ? 0 : rank_count - 1))
                allow_allocations(allowance);
            info = writes ? DxB_Graph_write("out.csv", &graph, NULL)
                          : DxB_Graph_read_spread(&graph, path, NULL);
            allow_all_allocations();
            cr_assert(is_same_on_all_ranks(&info, sizeof info));
            cr_assert(info == GrB_SUCCESS ||
                      (info == GrB_OUT_OF_MEMORY && access("out.csv", F_OK) != 0));
        }
        cr_assert(allowance > 5);
    }
    EQUAL(matrix_sum(graph.A), 15);
    OK(DxB_Graph_free(&graph));
    leave_common_folder();
}

Test(files, writing_gives_the_ordinary_bytes)
{
    static char wanted[1 << 16];
    const char *const samples[] = {"karate.mtx", "west0067.mtx", "as-typed/hashed_ids.csv",
                                   "as-typed/huge_sparse_ids.txt", "as-typed/windows_crlf.mtx"};
    const char *const outputs[] = {"out.mtx", "out.csv", "out.txt"};
    enter_common_folder();
    for (int k = 0; k < 5; k++) {
        DxB_Graph whole, graph;
        OK(DxB_Graph_read(&whole, data_path(samples[k]), NULL));
        OK(DxB_Graph_read_spread(&graph, data_path(samples[k]), NULL));
        for (int form = 0; form < 6; form++) {
            const char *path = outputs[form / 2];
            if (rank == 0) {
                OK(form % 2 ? DxB_Graph_write(path, &whole, NULL)
                            : DxB_Matrix_write(path, whole.A, NULL));
                snprintf(wanted, sizeof wanted, "%s", text_of(path));
                EQUAL(unlink(path), 0);
            }
            OK(form % 2 ? DxB_Graph_write(path, &graph, NULL)
                        : DxB_Matrix_write(path, graph.A, NULL));
            cr_assert(rank > 0 || strcmp(text_of(path), wanted) == 0, "%s as %s", samples[k], path);
        }
        FAILS_SAYING(GrB_NOT_IMPLEMENTED, "serialized", DxB_Graph_write("out.blob", &graph, NULL));
        FAILS_SAYING(GrB_INVALID_VALUE, "cannot write",
                     DxB_Graph_write("no/out.mtx", &graph, NULL));
        OK(DxB_Graph_free(&whole));
        OK(DxB_Graph_free(&graph));
    }
    leave_common_folder();
}
