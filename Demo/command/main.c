/* The `dioid` command: its subcommands, and the choice between them. */
#include "bench/bench.h"
#include "command.h"
#include "report.h"

#include <argp.h>
#include <stdlib.h>
#include <string.h>

#define FILE_HELP                                                                              \
    "FILE is Matrix Market, an edge list (SNAP, CSV, TSV) or a serialized matrix, gzipped or " \
    "not; - is standard input. Vertices are numbered as in the file.\n\n"

static int run_bench(int argc, char **argv)
{
    must(GrB_init(GrB_NONBLOCKING));
    const int status = bench_main(argc, argv);
    must(GrB_finalize());
    return status;
}

static const subcommand subcommands[] = {
    {"info", "FILE", "Describe a matrix, and draw its pattern",
     FILE_HELP "Example:\n  dioid info karate.mtx --pattern", READS | FOR_INFO, .run = run_info},
    {"bfs", "FILE", "Search breadth first, for levels and parents",
     FILE_HELP "Example:\n  dioid bfs karate.mtx --source 1 --output levels.csv",
     READS | SAVES_RESULTS | FOLLOWS_EDGES | HAS_SOURCE, .run = run_bfs},
    {"pagerank", "FILE", "Rank the vertices by PageRank",
     FILE_HELP
     "Examples:\n  dioid pagerank karate.mtx --top 3\n  dioid pagerank web-Google.txt.gz --json",
     READS | SAVES_RESULTS | FOLLOWS_EDGES | RANKS | FOR_PAGERANK, .run = run_pagerank},
    {"sssp", "FILE", "Find the shortest paths from a vertex",
     "Weights are lengths, and may be negative where no cycle is. " FILE_HELP
     "Example:\n  dioid sssp roads.csv --source 0 --undirected --output distances.csv",
     READS | SAVES_RESULTS | FOLLOWS_EDGES | HAS_SOURCE, .run = run_shortest_paths},
    {"components", "FILE", "Find the connected components",
     "Edges count in both directions. " FILE_HELP
     "Example:\n  dioid components edges.txt --output components.csv",
     READS | SAVES_RESULTS, .run = run_components},
    {"triangles", "FILE", "Count the triangles",
     "Edges count in both directions, and loops not at all. " FILE_HELP
     "Example:\n  dioid triangles karate.mtx",
     READS, .run = run_triangles},
    {"ktruss", "FILE", "Find the edges that lie on k - 2 triangles of each other",
     "Edges count in both directions, and loops not at all. " FILE_HELP
     "Example:\n  dioid ktruss karate.mtx -k 4 --output edges.csv",
     READS | SAVES_RESULTS | FOR_TRUSS, .run = run_truss},
    {"betweenness", "FILE", "Rank the vertices by betweenness centrality",
     "Paths are measured in edges, and scores are divided by (n - 1)(n - 2). " FILE_HELP
     "Example:\n  dioid betweenness karate.mtx --top 3",
     READS | SAVES_RESULTS | FOLLOWS_EDGES | RANKS | FOR_BETWEENNESS, .run = run_betweenness},
    {"convert", "FILE OUTPUT", "Write a matrix in another format",
     "OUTPUT ends in .mtx, .csv, .tsv, .txt or .blob, and then perhaps .gz; - is standard output. "
     "Matrix Market counts from 1 and the others from 0.\n\nExample:\n  dioid convert edges.csv "
     "graph.mtx.gz",
     READS | WRITES, .run = run_convert},
    {"generate", "KIND OUTPUT", "Write one of the benchmark's graphs",
     "KIND is rmat (like a social network), grid (like roads), uniform, hub, band, thin or "
     "hypersparse. The graph is undirected, with weights from 1 to 255. OUTPUT is as for "
     "convert.\n\n"
     "Examples:\n  dioid generate rmat social.mtx --scale 20\n  dioid generate grid - --scale 14 | "
     "dioid bfs -",
     WRITES | FOR_GENERATE, .run = run_generate},
    {"bench", .summary = "Time operations and algorithms beside other libraries",
     .take_over = run_bench},
    {"exec", .summary = "Run a program built for SuiteSparse:GraphBLAS on Dioid",
     .take_over = run_program},
    {"devices", NULL, "Name the GPU, or say why none is usable", "Example:\n  dioid devices",
     .run = run_devices},
    {0}};

static void print_help(FILE *stream)
{
    fputs("Usage: dioid COMMAND [OPTION...] [FILE]\n"
          "Graph algorithms on files, with GraphBLAS on the CPU or the GPU.\n\n",
          stream);
    for (const subcommand *command = subcommands; command->name; command++)
        fprintf(stream, "  %-13s%s\n", command->name, command->summary);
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
    if (asked.device >= 0 || command->run == run_devices)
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
    argp_err_exit_status = 2;
    if (argc < 2) {
        print_help(stderr);
        return argp_err_exit_status;
    }
    if (argc == 3 && strcmp(argv[1], "help") == 0) {
        argv[1] = argv[2];
        argv[2] = "--help";
    }
    for (const subcommand *command = subcommands; command->name; command++)
        if (strcmp(argv[1], command->name) == 0)
            return run(command, argc - 1, argv + 1);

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
