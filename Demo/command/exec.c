/* `dioid exec`: runs a program with Dioid in place of SuiteSparse:GraphBLAS.
 *
 * It names Source/loader/audit.c to the loader, which then takes Dioid wherever the program or its
 * children ask for SuiteSparse. LD_LIBRARY_PATH would lose to a program's RPATH, and LD_PRELOAD
 * cannot know which version will be wanted. */
#include "command.h"

#include <argp.h>
#include <errno.h>
#include <limits.h>
#include <sched.h>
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

/* Under OMP_PROC_BIND the OpenMP runtime binds this process to one core as it is loaded, and the
 * program would inherit that. The cores are noted before any library's constructor runs. */
static cpu_set_t cores[16];

static void note_cores(void)
{
    sched_getaffinity(0, sizeof cores, cores);
}
__attribute__((section(".preinit_array"), used)) static void (*const note_first)(void) = note_cores;

static void name_audit_library(void)
{
    char program[PATH_MAX], path[2 * PATH_MAX], library[PATH_MAX];
    if (!realpath("/proc/self/exe", program))
        fail("cannot tell where dioid is: %s", strerror(errno));
    *strrchr(program, '/') = '\0';
    snprintf(path, sizeof path, "%s/../lib/dioid/audit.so", program);
    if (!realpath(path, library))
        fail("%s: %s", path, strerror(errno));
    /* The loader passes over any other without a word. */
    if (strchr(library, ':') || strlen(library) >= NAME_MAX)
        fail("%s: the loader takes no path with a colon, or of %d bytes or more", library,
             NAME_MAX);

    const char *others = getenv("LD_AUDIT");
    if (others && strstr(others, library))
        return;
    char *list = NULL;
    if (asprintf(&list, "%s%s%s", others ? others : "", others ? ":" : "", library) < 0 ||
        setenv("LD_AUDIT", list, 1) != 0)
        fail("out of memory");
    free(list);
}

int run_program(int argc, char **argv)
{
    static const struct argp parser = {
        .parser = find_program,
        .args_doc = "PROGRAM [ARGUMENT...]",
        .doc = "Run a program built for SuiteSparse:GraphBLAS 9 or 10 on Dioid, unchanged.\v"
               "Examples:\n  dioid exec python analysis.py\n  DIOID_TRACE=1 dioid exec ./bfs_demo "
               "graph.mtx"};
    int first = 0;
    if (argp_parse(&parser, argc, argv, ARGP_IN_ORDER, NULL, &first) != 0)
        fail("out of memory");
    name_audit_library();
    sched_setaffinity(0, sizeof cores, cores);
    execvp(argv[first], argv + first);
    const int cause = errno;
    fprintf(stderr, "dioid: %s: %s\n", argv[first], strerror(cause));
    return cause == ENOENT ? NOT_FOUND : CANNOT_RUN;
}
