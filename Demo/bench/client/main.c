/* The benchmark's client: an ordinary GraphBLAS program, which builds a graph from tuples and runs
 * one algorithm on it. The loader gives it whichever libgraphblas.so.9 it finds first. */
#include "bench/client/client.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PROGRAM_FACTS(name, ...) {#name, __VA_ARGS__},
static const program_facts programs[PROGRAM_COUNT] = {PROGRAMS(PROGRAM_FACTS)};

/* A first run of this many seconds would gain too little by being warm to be worth repeating. */
static const double LONG_RUN = 2.5;
/* A run in which a kernel was compiled earns another, this many times at most. */
enum { MOST_RETRIES = 4 };

static void must(const char *failure)
{
    if (!failure)
        return;
    printf(FAILURE_LINE "%s\n", failure);
    exit(EXIT_FAILURE);
}

static void describe(void)
{
    char name[TEXT_SIZE];
    const char *failure = start_lagraph(name);
    if (failure) {
        printf(FAILURE_LINE "%s\n", failure);
        GrB_init(GrB_NONBLOCKING);
    } else {
        printf(LAGRAPH_LINE "%s\n", name);
    }
    must(explain(name_library(name, sizeof name)));
    printf(LIBRARY_LINE "%s\n", name);
    const char *gpu = name_gpu();
    if (gpu)
        printf(GPU_LINE "%s\n", gpu);
}

typedef struct {
    double seconds;
    bool compiled;
} timing;

/* Replaces the last result. */
static timing run(product *result, program_id program, const graph *G)
{
    free_product(result);
    if (is_lagraph(program))
        must(reset_lagraph(G));
    const activity before = count_activity();
    const int64_t compiles = count_compiles();

    const double start = omp_get_wtime();
    must(is_lagraph(program) ? run_lagraph(result, program, G) : run_own(result, program, G));
    must(explain(consume(result)));
    const timing taken = {omp_get_wtime() - start, count_compiles() != compiles};

    const activity after = count_activity();
    printf(RUN_LINE, 1e3 * taken.seconds, after.cpu_calls - before.cpu_calls,
           after.gpu_calls - before.gpu_calls, after.launches - before.launches,
           after.waits - before.waits, after.bus_bytes - before.bus_bytes, taken.compiled);
    return taken;
}

static void print_answer(const product *result)
{
    program_answer summary;
    must(explain(summarize(&summary, result)));
    printf(ANSWER_LINE, summary.entries, summary.checksum, summary.modularity);
}

static void repeat(program_id program, const graph *G, long warm_runs, double seconds)
{
    product result = {0};
    timing last = run(&result, program, G);
    print_answer(&result);

    double spent = last.seconds < LONG_RUN ? 0 : last.seconds;
    long runs = 0;
    for (; runs < warm_runs && (spent < seconds || (last.compiled && runs < MOST_RETRIES));
         runs++) {
        last = run(&result, program, G);
        spent += last.seconds;
    }
    if (runs > 0)
        print_answer(&result);
    free_product(&result);
}

int main(int argc, char **argv)
{
    setlinebuf(stdout);
    if (argc == 2 && strcmp(argv[1], "describe") == 0) {
        describe();
        return EXIT_SUCCESS;
    }
    program_id program = 0;
    while (argc == 5 && program < PROGRAM_COUNT && strcmp(argv[1], programs[program].name) != 0)
        program++;
    if (argc != 5 || program == PROGRAM_COUNT)
        must("the arguments are PROGRAM GRAPH_FILE WARM_RUNS SECONDS; see `dioid bench --keep`");

    edge_list edges;
    graph G;
    char version[TEXT_SIZE];
    double seconds = 0;
    must(read_tuples(&G, &edges, argv[2], programs[program].traits & WEIGHTED));
    must(is_lagraph(program) ? start_lagraph(version) : explain(GrB_init(GrB_NONBLOCKING)));
    must(explain(tune_library()));
    must(explain(build_graph(&G, &seconds, &edges)));
    printf(BUILD_LINE, 1e3 * seconds);

    repeat(program, &G, strtol(argv[3], NULL, 10), strtod(argv[4], NULL));
    GrB_free(&G.A);
    must(explain(GrB_finalize()));
    return EXIT_SUCCESS;
}
