/* test_spread [PATTERN...]: runs the tests whose names match, or all, one after another on every
 * rank. Each gets a job and a library of its own, on an allocator that counts. */
#include "spread/ranks.h"

#include <fnmatch.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

enum { MOST_TESTS = 100 };

static struct {
    const char *name;
    void (*run)(void);
} tests[MOST_TESTS];
static int test_count, current;
static jmp_buf skipped;

int rank, rank_count;

void register_test(const char *name, void (*run)(void))
{
    tests[test_count].name = name;
    tests[test_count++].run = run;
}

void fail_test(const char *file, int line, const char *format, ...)
{
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s FAILED on rank %d of %d: %s:%d: %s\n", tests[current].name, rank,
            rank_count, file, line, text);
    _Exit(EXIT_FAILURE); /* The launcher ends the others. */
}

void cr_skip_test(const char *format, ...)
{
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (rank == 0)
        printf("%s: skipped: %s\n", tests[current].name, text);
    longjmp(skipped, 1);
}

static void run_test(void)
{
    const double start = MPI_Wtime();
    OK(DxB_MPI_init(MPI_COMM_WORLD));
    start_counted_library();
    if (setjmp(skipped) == 0) {
        tests[current].run();
        if (rank == 0)
            printf("%s: passed on %d in %.1f s\n", tests[current].name, rank_count,
                   MPI_Wtime() - start);
    }
    fflush(stdout);
    OK(DxB_MPI_finalize());
    stop_counted_library();
}

int main(int argc, char **argv)
{
    int provided, count = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &rank_count);
    for (current = 0; current < test_count; current++) {
        bool is_chosen = argc == 1;
        for (int k = 1; k < argc; k++)
            is_chosen |= fnmatch(argv[k], tests[current].name, FNM_EXTMATCH) == 0;
        if (is_chosen)
            run_test();
        count += is_chosen;
    }
    MPI_Finalize();
    return count > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
