/* The options of the subcommands, parsed by argp. */
#include "command.h"

#include <argp.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    JSON = 256,
    DEVICE,
    FORMAT,
    COLUMNS,
    DECIMAL_COMMA,
    TO,
    PATTERN,
    TOP,
    DAMPING,
    TOLERANCE,
    MAX_ROUNDS,
    WEIGHTED,
    SAMPLES,
    SCALE,
    EDGE_FACTOR,
    SEED
};

#define FORMATS "mtx, txt, csv, tsv or blob"

static const struct {
    int sets; /* the subcommands that take it; 0 for all */
    struct argp_option option;
} options[] = {
#define OPTION(sets, name, key, argument, help) \
    {                                           \
        sets,                                   \
        {                                       \
            name, key, argument, 0, help, 0     \
        }                                       \
    }
    OPTION(0, "json", JSON, NULL, "Print the summary as JSON"),
    OPTION(READS | WRITES, "device", DEVICE, "WHERE",
           "auto, cpu or gpu (default: DIOID_DEVICE, or auto)"),
    OPTION(READS, "format", FORMAT, "FORMAT", "Read FILE as " FORMATS ", whatever it seems"),
    OPTION(READS, "columns", COLUMNS, "LIST",
           "An edge list's source, target and perhaps weight, by name or number: from,to or 1,2,4"),
    OPTION(READS, "decimal-comma", DECIMAL_COMMA, NULL, "An edge list writes a half as 0,5"),
    OPTION(WRITES, "to", TO, "FORMAT", "Write " FORMATS ", whatever OUTPUT ends in"),
    OPTION(SAVES_RESULTS, "output", 'o', "CSV",
           "Write every result to this file, gzipped if it ends in .gz; - is standard output"),
    OPTION(FOLLOWS_EDGES, "undirected", 'u', NULL, "Follow edges in both directions"),
    OPTION(HAS_SOURCE, "source", 's', "VERTEX", "Where to start (default: the lowest vertex)"),
    OPTION(RANKS, "top", TOP, "N", "How many vertices to show (default: 10)"),
    OPTION(FOR_INFO, "pattern", PATTERN, NULL, "Draw where the entries lie"),
    OPTION(FOR_PAGERANK, "damping", DAMPING, "CHANCE", "Of following an edge (default: 0.85)"),
    OPTION(FOR_PAGERANK, "tolerance", TOLERANCE, "SUM",
           "Stop once a round moves the scores by less (default: 1e-9)"),
    OPTION(FOR_PAGERANK, "max-rounds", MAX_ROUNDS, "N",
           "Stop after so many in any case (default: 1000)"),
    OPTION(FOR_PAGERANK, "weighted", WEIGHTED, NULL, "Follow edges in proportion to their weights"),
    OPTION(FOR_TRUSS, "k", 'k', "K", "At least 3 (default: 3)"),
    OPTION(FOR_BETWEENNESS, "samples", SAMPLES, "N",
           "Estimate from so many random sources (default: all of up to 10000 vertices, else 64)"),
    OPTION(FOR_GENERATE, "scale", SCALE, "N", "2^N vertices (default: 16)"),
    OPTION(FOR_GENERATE, "edge-factor", EDGE_FACTOR, "N",
           "Edges drawn for each vertex, except in a grid (default: 16)"),
    OPTION(FOR_GENERATE | FOR_BETWEENNESS, "seed", SEED, "N", "For the random choices (default: 1)")
#undef OPTION
};

enum { OPTION_COUNT = sizeof options / sizeof *options };

typedef struct {
    settings asked;
    const subcommand *command;
} parse_job;

static const char *name_of(int key)
{
    int k = 0;
    while (options[k].option.key != key)
        k++;
    return options[k].option.name;
}

static int64_t whole_number(struct argp_state *state, int key, const char *text, long long least,
                            long long most)
{
    char *end;
    errno = 0;
    const long long number = strtoll(text, &end, 10);
    if (errno || end == text || *end || number < least || number > most)
        argp_error(state, "--%s takes a whole number from %lld to %lld, not '%s'", name_of(key),
                   least, most, text);
    return number;
}

static double fraction(struct argp_state *state, int key, const char *text)
{
    char *end;
    const double number = strtod(text, &end);
    if (end == text || *end || !(number >= 0 && number < 1))
        argp_error(state, "--%s takes a number from 0 to below 1, not '%s'", name_of(key), text);
    return number;
}

/* The position of the text among the words, which end with null. */
static int one_of(struct argp_state *state, int key, const char *text, const char *const *words,
                  const char *listed)
{
    int k = 0;
    while (words[k] && strcmp(words[k], text) != 0)
        k++;
    if (!words[k])
        argp_error(state, "--%s takes %s, not '%s'", name_of(key), listed, text);
    return k;
}

static graph_kind kind_of_graph(struct argp_state *state, const char *text)
{
    graph_kind kind = 0;
    while (kind < GRAPH_KIND_COUNT && strcmp(graph_kind_names[kind], text) != 0)
        kind++;
    if (kind == GRAPH_KIND_COUNT)
        argp_error(state, "'%s' is not a kind of graph", text);
    return kind;
}

/* By its name, standard output may be a file, which must be written to and not replaced. */
static const char *output_path(const char *text)
{
    return strcmp(text, "/dev/stdout") == 0 ? "-" : text;
}

static bool is_same_file(const char *path, const char *other)
{
    struct stat a, b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static error_t parse_option(int key, char *text, struct argp_state *state)
{
    static const char *const formats[] = {"auto", "mtx", "txt", "csv", "tsv", "blob", NULL};
    static const char *const devices[] = {"auto", "cpu", "gpu", NULL};
    parse_job *job = state->input;
    settings *asked = &job->asked;
    const int sets = job->command->option_sets;
    const unsigned operand_count = sets & WRITES ? 2 : sets & READS ? 1 : 0;

    switch (key) {
    case JSON:
        asked->json = true;
        break;
    case DEVICE:
        asked->device = one_of(state, key, text, devices, "auto, cpu or gpu");
        break;
    case FORMAT:
        asked->reading.format = one_of(state, key, text, formats, FORMATS);
        break;
    case COLUMNS:
        asked->reading.columns = text;
        break;
    case DECIMAL_COMMA:
        asked->reading.decimal_comma = true;
        break;
    case TO:
        asked->output_format = one_of(state, key, text, formats, FORMATS);
        break;
    case 'o':
        asked->output = output_path(text);
        break;
    case 'u':
        asked->undirected = true;
        break;
    case 's':
        asked->source = whole_number(state, key, text, 0, GrB_INDEX_MAX + 1);
        break;
    case TOP:
        asked->top = whole_number(state, key, text, 0, INT32_MAX);
        break;
    case PATTERN:
        asked->pattern = true;
        break;
    case DAMPING:
        asked->damping = fraction(state, key, text);
        break;
    case TOLERANCE:
        asked->tolerance = fraction(state, key, text);
        break;
    case MAX_ROUNDS:
        asked->max_rounds = whole_number(state, key, text, 1, INT32_MAX);
        break;
    case WEIGHTED:
        asked->weighted = true;
        break;
    case 'k':
        asked->k = whole_number(state, key, text, 3, INT32_MAX);
        break;
    case SAMPLES:
        asked->samples = whole_number(state, key, text, 1, INT64_MAX);
        break;
    case SCALE:
        asked->scale = whole_number(state, key, text, 1, LARGEST_SCALE);
        break;
    case EDGE_FACTOR:
        asked->edge_factor = whole_number(state, key, text, 1, 1024);
        break;
    case SEED:
        asked->seed = whole_number(state, key, text, 0, UINT32_MAX);
        break;
    case ARGP_KEY_ARG:
        if (state->arg_num >= operand_count)
            argp_error(state, "'%s' is one argument too many", text);
        else if (state->arg_num == 1)
            asked->output = output_path(text);
        else if (sets & FOR_GENERATE)
            asked->kind = kind_of_graph(state, text);
        else
            asked->input = text;
        break;
    case ARGP_KEY_END:
        if (state->arg_num < operand_count)
            argp_error(state, "expected %s", job->command->operands);
        else if (sets & SAVES_RESULTS && asked->output && is_same_file(asked->input, asked->output))
            argp_error(state, "--output would replace the graph, %s", asked->input);
        break;
    default:
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

settings parse_arguments(const subcommand *command, int argc, char **argv)
{
    struct argp_option taken[OPTION_COUNT + 1] = {0};
    for (int k = 0, count = 0; k < OPTION_COUNT; k++)
        if (options[k].sets == 0 || options[k].sets & command->option_sets)
            taken[count++] = options[k].option;

    char help[1024];
    snprintf(help, sizeof help, "%s.\v%s", command->summary, command->details);
    parse_job job = {.asked = {.device = -1,
                               .source = -1,
                               .top = 10,
                               .max_rounds = 1000,
                               .k = 3,
                               .damping = 0.85,
                               .tolerance = 1e-9,
                               .scale = 16,
                               .edge_factor = USUAL_EDGE_FACTOR,
                               .seed = 1},
                     .command = command};
    const struct argp parser = {
        .options = taken, .parser = parse_option, .args_doc = command->operands, .doc = help};
    if (argp_parse(&parser, argc, argv, 0, NULL, &job) != 0)
        fail("out of memory");
    return job.asked;
}
