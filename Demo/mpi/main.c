/* The `dioid-mpi` command: some of the analyses of `dioid`, on a spread matrix. Every rank runs the
 * whole analysis, and only the first prints or writes its results. */
#include "report.h"

#include <argp.h>
#include <dioid_mpi.h>
#include <stdlib.h>
#include <string.h>

extern const subcommand bfs_command, pagerank_command, sssp_command, components_command,
    triangles_command;
static const subcommand *const subcommands[] = {
    &bfs_command, &pagerank_command, &sssp_command, &components_command, &triangles_command, NULL};

static int rank, rank_count;
static char failure[4096];
static int64_t sent_while_reading;

static int64_t bytes_sent(void)
{
    int64_t bytes = 0;
    must(DxB_MPI_Counter_get(&bytes, DxB_MPI_BYTES_SENT));
    return bytes;
}

const char readable_files[] =
    "FILE is an edge list (CSV, TSV, SNAP, KONECT, Gephi, NetworkX), Matrix Market or DIMACS, "
    "gzipped or not, that every rank can open. Vertices keep the names or numbers that it gives "
    "them.\n\n";

DxB_Graph read_file(const char *path, DxB_FileOptions options)
{
    DxB_Graph file;
    must(DxB_Graph_read_spread(&file, path, &options));
    sent_while_reading = bytes_sent();
    return file;
}

/* One rank tells why the job failed: the first with a cause of its own. */
static void leave(void)
{
    fflush(failure_stream);
    const int own = !*failure
                        ? 2 * rank_count
                        : rank + rank_count * (strstr(failure, "the ranks have parted") != NULL);
    int first = own;
    DxB_MPI_finalize();
    MPI_Allreduce(&own, &first, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
    if (*failure && own == first)
        fputs(failure, stderr);
    MPI_Finalize();
}

static void print_help(FILE *stream)
{
    fputs("Usage: mpirun -n RANKS dioid-mpi COMMAND [OPTION...] FILE\n"
          "Graph algorithms on a file, of which each rank holds a part.\n\n",
          stream);
    for (const subcommand *const *command = subcommands; *command; command++)
        fprintf(stream, "  %-13s%s\n", (*command)->name, (*command)->summary);
    fputs("\nExample:\n  mpirun -n 4 dioid-mpi pagerank graph.mtx\n\n"
          "'dioid-mpi COMMAND --help' lists a command's options, which are those of dioid.\n",
          stream);
}

static void run(const subcommand *command, settings asked)
{
    const bool takes_stdout = asked.output && strcmp(asked.output, "-") == 0;
    /* The other ranks must make the same calls, so they too make the table. */
    asked.output = asked.output && rank > 0 ? "-" : asked.output;
    if (asked.device >= 0)
        setenv("DIOID_DEVICE", (const char *[]){"auto", "cpu", "gpu"}[asked.device], true);
    must(DxB_MPI_init(MPI_COMM_WORLD));
    /* From here on, a rank may fail alone. */
    if (asked.output && rank == 0 && !takes_stdout)
        check_writable(asked.output);
    must(GrB_init(GrB_NONBLOCKING));

    begin_report(asked.json);
    command->run(&asked);
    report_integer("ranks", rank_count);
    report_integer("bytes_sent", bytes_sent() - sent_while_reading);
    must(DxB_MPI_finalize());
    end_report(takes_stdout && rank == 0 ? stderr : stdout);
    must(GrB_finalize());
}

int main(int argc, char **argv)
{
    int provided;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &rank_count);
    failure_stream = fmemopen(failure, sizeof failure - 1, "w");
    atexit(leave);
    argp_err_exit_status = BAD_ARGUMENTS;

    /* All ranks have the same arguments, and one is enough to find fault with them. */
    FILE *errors = stderr;
    if (rank > 0 && freopen("/dev/null", "w", stdout))
        stderr = stdout;
    if (argc == 3 && strcmp(argv[2], "-h") == 0)
        argv[2] = "--help";
    for (const subcommand *const *command = subcommands; *command && argc > 1; command++)
        if (strcmp(argv[1], (*command)->name) == 0) {
            static char name[32];
            snprintf(name, sizeof name, "dioid-mpi %s", (*command)->name);
            argv[1] = name;
            const settings asked = parse_arguments(*command, argc - 1, argv + 1);
            stderr = errors;
            run(*command, asked);
            return EXIT_SUCCESS;
        }

    const char *word = argc > 1 ? argv[1] : "";
    if (strcmp(word, "--version") == 0) {
        printf("dioid-mpi %d.%d.%d\n", DxB_VERSION_MAJOR, DxB_VERSION_MINOR, DxB_VERSION_PATCH);
    } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 ||
               strcmp(word, "help") == 0) {
        print_help(stdout);
    } else {
        if (*word)
            fprintf(stderr, "dioid-mpi: '%s' is not one of its commands\n", word);
        print_help(stderr);
        return BAD_ARGUMENTS;
    }
    return EXIT_SUCCESS;
}
