/* The `dioid` command: its subcommands, and the choice between them. */
#include "bench/bench.h"
#include "command.h"
#include "report.h"

#include <argp.h>
#include <stdlib.h>
#include <string.h>

static int run_bench(int argc, char **argv)
{
    must(GrB_init(GrB_NONBLOCKING));
    const int status = bench_main(argc, argv);
    must(GrB_finalize());
    return status;
}

static const subcommand bench_command = {
    "bench", .summary = "Time operations and algorithms beside other libraries",
    .take_over = run_bench};
static const subcommand exec_command = {
    "exec", .summary = "Run a program built for SuiteSparse:GraphBLAS on Dioid",
    .take_over = run_program};

/* In the order of the help. NAME.c or analyses/NAME.c defines NAME_command. */
#define SUBCOMMANDS(X) \
    X(info)            \
    X(bfs)             \
    X(pagerank)        \
    X(sssp)            \
    X(components)      \
    X(scc)             \
    X(leiden)          \
    X(cdlp)            \
    X(kcore)           \
    X(triangles)       \
    X(lcc)             \
    X(jaccard)         \
    X(ktruss)          \
    X(betweenness)     \
    X(convert)         \
    X(generate)        \
    X(bench)           \
    X(exec)            \
    X(devices)

#define DECLARE(name) extern const subcommand name##_command;
#define ADDRESS(name) &name##_command,
SUBCOMMANDS(DECLARE)
static const subcommand *const subcommands[] = {SUBCOMMANDS(ADDRESS) NULL};

static void print_help(FILE *stream)
{
    fputs("Usage: dioid COMMAND [OPTION...] [FILE]\n"
          "Graph algorithms on files, with GraphBLAS on the CPU or the GPU.\n\n",
          stream);
    for (const subcommand *const *command = subcommands; *command; command++)
        fprintf(stream, "  %-13s%s\n", (*command)->name, (*command)->summary);
    fputs("\nExamples:\n"
          "  dioid pagerank karate.mtx\n"
          "  dioid bfs edges.csv --source 0 --output levels.csv\n"
          "  dioid generate rmat - --scale 18 | dioid triangles - --json\n\n"
          "'dioid COMMAND --help' lists a command's options, and 'dioid --version' the version.\n",
          stream);
}

static int run(const subcommand *command, int argc, char **argv)
{
    static char name[32];
    snprintf(name, sizeof name, "dioid %s", command->name);
    argv[0] = name;
    if (argc == 2 && strcmp(argv[1], "-h") == 0)
        argv[1] = "--help";
    if (command->take_over)
        return command->take_over(argc, argv);

    const settings asked = parse_arguments(command, argc, argv);
    const bool takes_stdout = asked.output && strcmp(asked.output, "-") == 0;
    if (asked.output && !takes_stdout)
        check_writable(asked.output);
    /* A demand for a missing GPU would stop GrB_init, before any option could lift it. */
    if (asked.device >= 0 || command == &devices_command)
        unsetenv("DIOID_DEVICE");
    must(GrB_init(GrB_NONBLOCKING));
    if (asked.device >= 0)
        must(DxB_Option_set(DxB_DEVICE, asked.device));

    begin_report(asked.json);
    command->run(&asked);
    end_report(takes_stdout ? stderr : stdout);
    must(GrB_finalize());
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    argp_err_exit_status = BAD_ARGUMENTS;
    if (argc < 2) {
        print_help(stderr);
        return argp_err_exit_status;
    }
    if (argc == 3 && strcmp(argv[1], "help") == 0) {
        argv[1] = argv[2];
        argv[2] = "--help";
    }
    for (const subcommand *const *command = subcommands; *command; command++)
        if (strcmp(argv[1], (*command)->name) == 0)
            return run(*command, argc - 1, argv + 1);

    if (strcmp(argv[1], "--version") == 0) {
        printf("dioid %d.%d.%d\n", DxB_VERSION_MAJOR, DxB_VERSION_MINOR, DxB_VERSION_PATCH);
    } else if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 ||
               strcmp(argv[1], "help") == 0) {
        print_help(stdout);
    } else {
        fprintf(stderr, "dioid: '%s' is not a command; 'dioid --help' lists them\n", argv[1]);
        return argp_err_exit_status;
    }
    return EXIT_SUCCESS;
}
