/* The options of the subcommands, parsed by argp. */
#include "command.h"
#include "standalone/output.h"

#include <argp.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_OPTIONS = 32, FIRST_KEY = 256 };

static settings asked = {.device = -1, .top = 10, .seed = 1};
static int64_t input_format, output_format;
static bool has_header, has_no_header;

/* In the order of DxB_FileFormat and DxB_Device. */
static const char *const read_formats[] = {"auto", "mtx",    "txt",   "csv", "tsv",
                                           "blob", "dimacs", "metis", NULL};
static const char *const written_formats[] = {"auto", "mtx", "txt", "csv", "tsv", "blob", NULL};
static const char *const devices[] = {"auto", "cpu", "gpu", NULL};

static const struct {
    int groups; /* 0 for every subcommand */
    option option;
} shared_options[] = {
    {0, {"json", NULL, "Print the summary as JSON", .flag = &asked.json}},
    {READS | WRITES,
     {"device", "WHERE", "auto, cpu or gpu (default: DIOID_DEVICE, or auto)",
      .whole = &asked.device, .words = devices}},
    {READS,
     {"format", "FORMAT",
      "Read FILE as mtx, txt, csv, tsv, blob, dimacs or metis, whatever it seems",
      .whole = &input_format, .words = read_formats}},
    {READS,
     {"columns", "LIST",
      "An edge list's source, target and perhaps weight, by name or number: from,to or 1,2,4",
      .text = &asked.reading.columns}},
    {READS, {"header", NULL, "The first line is no edge", .flag = &has_header}},
    {READS, {"no-header", NULL, "The first line is an edge", .flag = &has_no_header}},
    {READS,
     {"decimal-comma", NULL, "An edge list writes a half as 0,5 and a thousand as 1.000",
      .flag = &asked.reading.decimal_comma}},
    {WRITES,
     {"to", "FORMAT", "Write mtx, txt, csv, tsv or blob, whatever OUTPUT ends in",
      .whole = &output_format, .words = written_formats}},
    {SAVES_RESULTS,
     {"output", "CSV",
      "Write every result to this file, gzipped if it ends in .gz; - is standard output", 'o',
      .text = &asked.output}},
    {FOLLOWS_EDGES,
     {"undirected", NULL, "Follow edges in both directions", 'u', .flag = &asked.undirected}},
    {HAS_SOURCE,
     {"source", "VERTEX", "Where to start (default: the lowest number, or the first name)", 's',
      .text = &asked.source}},
    {RANKS,
     {"top", "N", "How many vertices to show (default: 10)", .whole = &asked.top,
      .most = INT32_MAX}},
    {DRAWS,
     {"seed", "N", "For the random choices (default: 1)", .whole = &asked.seed,
      .most = UINT32_MAX}}};

typedef struct {
    const subcommand *command;
    const option *options[MOST_OPTIONS];
    struct argp_option described[MOST_OPTIONS + 1];
    int count;
} parse_job;

static void offer(parse_job *job, const option *o)
{
    job->described[job->count] = (struct argp_option){
        o->name, o->letter ? o->letter : FIRST_KEY + job->count, o->argument, .doc = o->help};
    job->options[job->count++] = o;
}

static void set_word(const option *o, const char *text, struct argp_state *state)
{
    char listed[100] = "";
    for (int k = 0, length = 0; o->words[k]; k++) {
        if (strcmp(o->words[ *o->whole = k], text) == 0)
            return;
        length += snprintf(listed + length, sizeof listed - length, "%s%s",
                           k == 0            ? ""
                           : o->words[k + 1] ? ", "
                                             : " or ",
                           o->words[k]);
    }
    argp_error(state, "--%s takes %s, not '%s'", o->name, listed, text);
}

static void set_option(const option *o, const char *text, struct argp_state *state)
{
    char *end;
    errno = 0;
    if (o->flag) {
        *o->flag = true;
    } else if (o->text) {
        *o->text = text;
    } else if (o->words) {
        set_word(o, text, state);
    } else if (o->whole) {
        *o->whole = strtoll(text, &end, 10);
        if (errno || end == text || *end || *o->whole < o->least || *o->whole > o->most)
            argp_error(state, "--%s takes a whole number from %" PRId64 " to %" PRId64 ", not '%s'",
                       o->name, o->least, o->most, text);
    } else {
        *o->real = strtod(text, &end);
        if (end == text || *end || !(*o->real >= 0 && *o->real < o->below))
            argp_error(state, "--%s takes a number from 0 to below %g, not '%s'", o->name, o->below,
                       text);
    }
}

/* Graphalytics' NAME.e is read together with NAME.v. */
static bool would_change_vertices(void)
{
    char path[PATH_MAX];
    const int length = snprintf(path, sizeof path, "%s", asked.input);
    if (length < 2 || length >= PATH_MAX || strcmp(path + length - 2, ".e") != 0)
        return false;
    path[length - 1] = 'v';
    return dio_output_would_change(asked.output, path);
}

static void finish(const subcommand *command, struct argp_state *state)
{
    if (has_header && has_no_header)
        argp_error(state, "--header and --no-header contradict each other");
    asked.reading.header = has_header      ? DxB_HEADER_YES
                           : has_no_header ? DxB_HEADER_NO
                                           : DxB_HEADER_AUTO;
    asked.reading.format = input_format;
    asked.output_format = output_format;
    /* By its name, standard output may be a file, which must be written to and not replaced. */
    if (asked.output && strcmp(asked.output, "/dev/stdout") == 0)
        asked.output = "-";
    if (command->groups & READS && asked.output &&
        dio_output_would_change(asked.output, asked.input))
        argp_error(state, "writing to %s would replace the graph that is read", asked.output);
    if (command->groups & READS && asked.output && would_change_vertices())
        argp_error(state, "writing to %s would replace the graph's vertices", asked.output);
}

static error_t parse_option(int key, char *text, struct argp_state *state)
{
    const parse_job *job = state->input;
    const int groups = job->command->groups;
    const unsigned operand_count = groups & WRITES ? 2 : groups & READS ? 1 : 0;
    for (int k = 0; k < job->count; k++)
        if (key == job->described[k].key) {
            set_option(job->options[k], text, state);
            return 0;
        }
    if (key == ARGP_KEY_ARG && state->arg_num >= operand_count)
        argp_error(state, "'%s' is one argument too many", text);
    else if (key == ARGP_KEY_ARG)
        *(state->arg_num == 0 ? &asked.input : &asked.output) = text;
    else if (key == ARGP_KEY_END && state->arg_num < operand_count)
        argp_error(state, "expected %s", job->command->operands);
    else if (key == ARGP_KEY_END)
        finish(job->command, state);
    else
        return ARGP_ERR_UNKNOWN;
    return 0;
}

settings parse_arguments(const subcommand *command, int argc, char **argv)
{
    parse_job job = {.command = command};
    for (size_t k = 0; k < sizeof shared_options / sizeof *shared_options; k++)
        if (shared_options[k].groups == 0 || shared_options[k].groups & command->groups)
            offer(&job, &shared_options[k].option);
    for (const option *own = command->options; own && own->name; own++)
        offer(&job, own);

    char help[2048];
    snprintf(help, sizeof help, "%s.\v%s%s", command->summary,
             command->groups & READS ? readable_files : "", command->details);
    const struct argp parser = {.options = job.described,
                                .parser = parse_option,
                                .args_doc = command->operands,
                                .doc = help};
    if (argp_parse(&parser, argc, argv, 0, NULL, &job) != 0)
        fail("out of memory");
    return asked;
}
