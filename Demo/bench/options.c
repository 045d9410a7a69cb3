/* The arguments of `dioid bench`. */
#include "bench/options.h"

#include "bench/harness.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: dioid bench [OPTIONS] [GRAPH...]\n"
    "       dioid bench [OPTIONS] --programs A,B,... [GRAPH...] [--programs C,... GRAPH...]\n"
    "\n"
    "Times Dioid beside SuiteSparse:GraphBLAS, cuSPARSE and CUB, and compares their answers.\n"
    "The first form times warm jobs. The second times whole programs, each in a new process.\n"
    "\n"
    "A GRAPH is rmat, directed, road, oneway, grid, uniform, hub, band, thin or hypersparse,\n"
    "perhaps with a scale, as in rmat:20 for 2^20 vertices; or a file, whose edges are made\n"
    "undirected and given weights from 1 to 255. The default is rmat and grid for jobs, and rmat,\n"
    "directed and road for programs.\n"
    "\n"
    "  --scale N       for graphs that name none; a grid or a road gets 2 more\n"
    "                  (jobs: 22 with a GPU, else 18; programs: 20 with a GPU, else 16)\n"
    "  --repeats N     warm runs, at most (jobs: 60; programs: 12)\n"
    "  --seconds S     stop repeating after this long (jobs: 0.3; programs: 2.5)\n"
    "  --directed      keep the direction of the edges in files\n"
    "  --no-peers      time Dioid alone\n"
    "  --peer LIBRARY  this libgraphblas, not the one in $SUITESPARSE_ROOT/lib or the system's\n"
    "  --base LIBRARY  also time this libgraphblas.so.9 of another build of Dioid\n"
    "  --csv FILE      also write CSV; - is standard output\n"
    "  --json FILE     the same as JSON\n"
    "for jobs:\n"
    "  --jobs A,B,...  only these jobs; `all` adds those marked + below\n"
    "  --width N       of the full factor of dense_right and dense_left (16)\n"
    "for programs:\n"
    "  --programs A,B  these, on the graphs that follow; or `own`, `lagraph` or `all`\n"
    "  --columns A,B   of fresh, first, warm and forced (all; forced needs a GPU)\n"
    "  --time-limit S  stop a process after this long (60)\n"
    "  --unsorted      build from tuples as they were drawn, not in order\n"
    "  --keep FOLDER   leave graphs and kernels there, and print each process's command\n"
    "LAGraph is looked for in $LAGRAPH_ROOT/lib, or else among the system's libraries.\n";

#define PROGRAM_FACTS(name, ...) {#name, __VA_ARGS__},
const program_facts programs[PROGRAM_COUNT] = {PROGRAMS(PROGRAM_FACTS)};
const char *const column_names[COLUMN_COUNT] = {"fresh", "first", "warm", "forced"};

void print_usage(void)
{
    printf("%s\njobs:\n", usage);
    for (job_id job = 0; job < JOB_COUNT; job++)
        printf("%c %-16s%s\n", jobs[job].usual ? ' ' : '+', jobs[job].name, jobs[job].description);
    printf("\nprograms:\n");
    for (program_id program = 0; program < PROGRAM_COUNT; program++)
        printf("  %-22s%s\n", programs[program].name, programs[program].description);
}

bool refuse(const char *what, const char *text)
{
    fprintf(stderr, "dioid bench: %s: '%s'\n", what, text);
    return false;
}

static bool parse_count(int *count, const char *text, int most, const char *what)
{
    char *end = NULL;
    const long number = strtol(text, &end, 10);
    if (*end || number < 1 || number > most) {
        fprintf(stderr, "dioid bench: %s must be from 1 to %d, not '%s'\n", what, most, text);
        return false;
    }
    *count = (int)number;
    return true;
}

static bool parse_jobs(options *o, char *list)
{
    o->has_jobs = true;
    memset(o->chosen, 0, sizeof o->chosen);
    for (const char *name = strsep(&list, ","); name; name = strsep(&list, ",")) {
        const bool all = strcmp(name, "all") == 0;
        bool known = all;
        for (job_id job = 0; job < JOB_COUNT; job++) {
            const bool is_this = strcmp(name, jobs[job].name) == 0;
            o->named[job] |= is_this;
            o->chosen[job] |= is_this || all;
            known |= is_this;
        }
        if (!known)
            return refuse("--help lists the jobs, and this is none", name);
    }
    return true;
}

static bool parse_programs(options *o, char *list)
{
    memset(o->programs, 0, sizeof o->programs);
    for (const char *name = strsep(&list, ","); name; name = strsep(&list, ",")) {
        bool known = false;
        for (program_id program = 0; program < PROGRAM_COUNT; program++) {
            const bool is_this = strcmp(name, programs[program].name) == 0;
            const char *family = is_lagraph(program) ? "lagraph" : "own";
            const bool is_among = strcmp(name, "all") == 0 || strcmp(name, family) == 0;
            if (is_this || (is_among && !o->programs[program]))
                o->programs[program] = is_this ? BY_NAME : BY_FAMILY;
            known |= is_this || is_among;
        }
        if (!known)
            return refuse("--help lists the programs, and this is none", name);
    }
    /* The first list also serves the graphs before it. */
    for (int k = 0; k < o->graph_count && !o->whole_programs; k++)
        memcpy(o->graphs[k].programs, o->programs, sizeof o->programs);
    o->whole_programs = true;
    return true;
}

static bool parse_columns(options *o, char *list)
{
    memset(o->columns, 0, sizeof o->columns);
    for (const char *name = strsep(&list, ","); name; name = strsep(&list, ",")) {
        column which = 0;
        while (which < COLUMN_COUNT && strcmp(name, column_names[which]) != 0)
            which++;
        if (which == COLUMN_COUNT)
            return refuse("a column is fresh, first, warm or forced, and this is none", name);
        o->columns[which] = true;
    }
    return true;
}

static bool parse_seconds(double *seconds, const char *text, const char *complaint)
{
    char *end = NULL;
    *seconds = strtod(text, &end);
    return (!*end && *seconds > 0) || refuse(complaint, text);
}

static bool parse_graph(options *o, const char *text)
{
    if (o->graph_count == MOST_GRAPHS)
        return refuse("too many graphs, starting with", text);
    graph_choice *graph = &o->graphs[o->graph_count++];
    memcpy(graph->programs, o->programs, sizeof o->programs);
    const size_t length = strcspn(text, ":");
    for (graph_kind kind = 0; kind < GRAPH_KIND_COUNT; kind++)
        if (strlen(graph_kind_names[kind]) == length &&
            strncmp(text, graph_kind_names[kind], length) == 0) {
            graph->recipe =
                (graph_recipe){.kind = kind, .edge_factor = USUAL_EDGE_FACTOR, .seed = 1};
            graph->directed = is_directed(kind);
            return !text[length] ||
                   parse_count(&graph->recipe.scale, text + length + 1, LARGEST_SCALE, "a scale");
        }
    graph->path = text;
    return true;
}

static bool parse_option(options *o, int letter, char *text)
{
    if (letter == 'c' || letter == 'l' || letter == 'u' || letter == 'k')
        o->has_program_options = true;
    switch (letter) {
    case 1:
        return parse_graph(o, text);
    case 'P':
        return parse_programs(o, text);
    case 'c':
        return parse_columns(o, text);
    case 'l':
        return parse_seconds(&o->time_limit, text, "--time-limit must be a positive number");
    case 'd':
        o->directed_files = true;
        return true;
    case 'u':
        o->unsorted = true;
        return true;
    case 'k':
        o->keep = text;
        return true;
    case 'b':
        o->base = text;
        return true;
    case 's':
        return parse_count(&o->scale, text, LARGEST_SCALE - MESH_EXTRA_SCALE, "--scale");
    case 'j':
        return parse_jobs(o, text);
    case 'w':
        return parse_count(&o->width, text, MOST_WIDTH, "--width");
    case 'r':
        return parse_count(&o->limit.repeats, text, MOST_REPEATS, "--repeats");
    case 't':
        return parse_seconds(&o->limit.seconds, text, "--seconds must be a positive number");
    case 'n':
        o->no_peers = true;
        return true;
    case 'p':
        o->peer = text;
        return true;
    case 'C':
        o->csv = text;
        return true;
    case 'J':
        o->json = text;
        return true;
    case 'h':
        o->help = true;
        return true;
    default: /* getopt_long has said why */
        return false;
    }
}

static bool fill_in_defaults(options *o)
{
    const effort usual = o->whole_programs ? (effort){12, 2.5} : (effort){60, 0.3};
    o->limit.repeats = o->limit.repeats ? o->limit.repeats : usual.repeats;
    o->limit.seconds = o->limit.seconds > 0 ? o->limit.seconds : usual.seconds;
    for (int k = 0; k < o->graph_count; k++)
        o->graphs[k].directed |= o->graphs[k].path && o->directed_files;
    if (o->graph_count > 0)
        return true;
    if (o->whole_programs)
        return parse_graph(o, "rmat") && parse_graph(o, "directed") && parse_graph(o, "road");
    return parse_graph(o, "rmat") && parse_graph(o, "grid");
}

bool parse_options(options *o, int argc, char **argv)
{
    static const struct option known[] = {{"scale", required_argument, NULL, 's'},
                                          {"jobs", required_argument, NULL, 'j'},
                                          {"repeats", required_argument, NULL, 'r'},
                                          {"seconds", required_argument, NULL, 't'},
                                          {"no-peers", no_argument, NULL, 'n'},
                                          {"peer", required_argument, NULL, 'p'},
                                          {"csv", required_argument, NULL, 'C'},
                                          {"json", required_argument, NULL, 'J'},
                                          {"programs", required_argument, NULL, 'P'},
                                          {"columns", required_argument, NULL, 'c'},
                                          {"time-limit", required_argument, NULL, 'l'},
                                          {"unsorted", no_argument, NULL, 'u'},
                                          {"keep", required_argument, NULL, 'k'},
                                          {"base", required_argument, NULL, 'b'},
                                          {"width", required_argument, NULL, 'w'},
                                          {"directed", no_argument, NULL, 'd'},
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
    *o = (options){.columns = {true, true, true, true}, .width = 16, .time_limit = 60};
    for (job_id job = 0; job < JOB_COUNT; job++)
        o->chosen[job] = jobs[job].usual;

    /* With "-", graphs arrive in their place among the options. */
    optind = 0;
    for (int letter; (letter = getopt_long(argc, argv, "-h", known, NULL)) != -1;)
        if (!parse_option(o, letter, optarg))
            return false;
    for (int k = optind; k < argc; k++)
        if (!parse_graph(o, argv[k]))
            return false;
    if (o->whole_programs && o->has_jobs)
        return refuse("jobs and programs are timed in separate runs, so leave out", "--jobs");
    if (!o->whole_programs && o->has_program_options)
        return refuse("--columns, --time-limit, --unsorted and --keep need", "--programs");
    return fill_in_defaults(o);
}
