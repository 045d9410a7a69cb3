/* `dioid exec`: runs a program with Dioid in place of SuiteSparse:GraphBLAS.
 *
 * The drop-in library has SuiteSparse's soname, so once it is preloaded the loader looks for no
 * other. LD_LIBRARY_PATH would not do: it loses to a program's RPATH. */
#include "command.h"

#include <argp.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* As in shells. */
enum { CANNOT_RUN = 126, NOT_FOUND = 127 };

static error_t find_program(int key, char *text, struct argp_state *state)
{
    (void)text;
    if (key == ARGP_KEY_NO_ARGS)
        argp_error(state, "expected PROGRAM");
    if (key != ARGP_KEY_ARG)
        return ARGP_ERR_UNKNOWN;
    *(int *)state->input = state->next - 1;
    state->next = state->argc; /* The rest is the program's. */
    return 0;
}

static void preload_drop_in(void)
{
    char program[PATH_MAX], path[2 * PATH_MAX], library[PATH_MAX];
    if (!realpath("/proc/self/exe", program))
        fail("cannot tell where dioid is: %s", strerror(errno));
    *strrchr(program, '/') = '\0';
    snprintf(path, sizeof path, "%s/../lib/dioid/libgraphblas.so.9", program);
    if (!realpath(path, library))
        fail("%s: %s", path, strerror(errno));
    if (strpbrk(library, " :"))
        fail("%s: the loader cannot preload a path with a space or a colon in it", library);

    const char *others = getenv("LD_PRELOAD");
    char *preloaded = NULL;
    if (asprintf(&preloaded, "%s%s%s", others ? others : "", others ? ":" : "", library) < 0 ||
        setenv("LD_PRELOAD", preloaded, 1) != 0)
        fail("out of memory");
    free(preloaded);
}

int run_program(int argc, char **argv)
{
    static const struct argp parser = {
        .parser = find_program,
        .args_doc = "PROGRAM [ARGUMENT...]",
        .doc = "Run a program built for SuiteSparse:GraphBLAS 9 on Dioid, unchanged.\v"
               "Examples:\n  dioid exec python analysis.py\n  DIOID_TRACE=1 dioid exec ./bfs_demo "
               "graph.mtx"};
    int first = 0;
    if (argp_parse(&parser, argc, argv, ARGP_IN_ORDER, NULL, &first) != 0)
        fail("out of memory");
    preload_drop_in();
    execvp(argv[first], argv + first);
    const int cause = errno;
    fprintf(stderr, "dioid: %s: %s\n", argv[first], strerror(cause));
    return cause == ENOENT ? NOT_FOUND : CANNOT_RUN;
}
