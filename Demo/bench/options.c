/* The arguments of `dioid bench`. */
#include "bench/harness.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: dioid bench [OPTIONS] [GRAPH...]\n"
    "\n"
    "Times Dioid beside SuiteSparse:GraphBLAS, cuSPARSE and CUB, and compares their answers.\n"
    "A GRAPH is rmat, grid, uniform, hub, band, thin or hypersparse, perhaps with a scale, as in\n"
    "rmat:20 for 2^20 vertices; or a file, whose edges are made undirected and given weights from\n"
    "1 to 255. The default is rmat and grid.\n"
    "\n"
    "  --scale N       for graphs that name none: 22 with a GPU, else 18; a grid gets 2 more\n"
    "  --jobs A,B,...  only these jobs; `all` adds those marked + below\n"
    "  --repeats N     warm runs of each job, at most (60)\n"
    "  --seconds S     stop repeating a job after this long (0.3)\n"
    "  --no-peers      time Dioid alone\n"
    "  --peer LIBRARY  this libgraphblas, not the one in $SUITESPARSE_ROOT/lib or the system's\n"
    "  --csv FILE      also write CSV; - is standard output\n"
    "  --json FILE     the same as JSON\n"
    "\n"
    "jobs:\n";

void print_usage(void)
{
    fputs(usage, stdout);
    for (job_id job = 0; job < JOB_COUNT; job++)
        printf("%c %-16s%s\n", jobs[job].usual ? ' ' : '+', jobs[job].name, jobs[job].description);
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

static bool parse_graph(options *o, const char *text)
{
    if (o->graph_count == MOST_GRAPHS)
        return refuse("too many graphs, starting with", text);
    graph_choice *graph = &o->graphs[o->graph_count++];
    const size_t length = strcspn(text, ":");
    for (graph_kind kind = 0; kind < GRAPH_KIND_COUNT; kind++)
        if (strlen(graph_kind_names[kind]) == length &&
            strncmp(text, graph_kind_names[kind], length) == 0) {
            graph->recipe =
                (graph_recipe){.kind = kind, .edge_factor = USUAL_EDGE_FACTOR, .seed = 1};
            return !text[length] ||
                   parse_count(&graph->recipe.scale, text + length + 1, LARGEST_SCALE, "a scale");
        }
    graph->path = text;
    return true;
}

static bool parse_option(options *o, int letter, char *text)
{
    char *end = NULL;
    switch (letter) {
    case 's':
        return parse_count(&o->scale, text, LARGEST_SCALE - GRID_EXTRA_SCALE, "--scale");
    case 'j':
        return parse_jobs(o, text);
    case 'r':
        return parse_count(&o->limit.repeats, text, MOST_REPEATS, "--repeats");
    case 't':
        o->limit.seconds = strtod(text, &end);
        return (!*end && o->limit.seconds > 0) ||
               refuse("--seconds must be a positive number", text);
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

bool parse_options(options *o, int argc, char **argv)
{
    static const struct option known[] = {
        {"scale", required_argument, NULL, 's'},   {"jobs", required_argument, NULL, 'j'},
        {"repeats", required_argument, NULL, 'r'}, {"seconds", required_argument, NULL, 't'},
        {"no-peers", no_argument, NULL, 'n'},      {"peer", required_argument, NULL, 'p'},
        {"csv", required_argument, NULL, 'C'},     {"json", required_argument, NULL, 'J'},
        {"help", no_argument, NULL, 'h'},          {0}};
    *o = (options){.limit = {.repeats = 60, .seconds = 0.3}};
    for (job_id job = 0; job < JOB_COUNT; job++)
        o->chosen[job] = jobs[job].usual;

    for (int letter; (letter = getopt_long(argc, argv, "h", known, NULL)) != -1;)
        if (!parse_option(o, letter, optarg))
            return false;
    for (int k = optind; k < argc; k++)
        if (!parse_graph(o, argv[k]))
            return false;
    return o->graph_count > 0 || (parse_graph(o, "rmat") && parse_graph(o, "grid"));
}
