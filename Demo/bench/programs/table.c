/* The programs' results as a table, as CSV and as JSON. */
#include "bench/programs/programs.h"
#include "bench/record.h"

#include <math.h>
#include <omp.h>
#include <string.h>

/* ---- Figures ---- */

/* A figure is the first or the best run of one process. Dioid's columns come first. */
enum { BASE_WARM = COLUMN_COUNT, PEER_BEST, IGRAPH_BEST, FIGURE_COUNT };

static const struct {
    const char *name;
    process source;
    bool best;
} figures[FIGURE_COUNT] = {
    [FRESH] = {"fresh", ON_FRESH, false},       [FIRST] = {"first", ON_REPEATED, false},
    [WARM] = {"warm", ON_REPEATED, true},       [FORCED] = {"forced", ON_FORCED, true},
    [BASE_WARM] = {"base", ON_BASE, true},      [PEER_BEST] = {"suitesparse", ON_PEER, true},
    [IGRAPH_BEST] = {"igraph", ON_IGRAPH, true}};

static const char *const process_names[PROCESS_COUNT] = {"SuiteSparse",    "fresh", "forced",
                                                         "first and warm", "base",  "igraph"};

static bool is_shown(const program_table *t, int figure)
{
    return t->starts[figures[figure].source] &&
           (figure >= COLUMN_COUNT || t->options->columns[figure]);
}

/* Null if there is none. */
static const run_report *run_of(const program_table *t, const program_row *row, int figure)
{
    const child_report *report = &row->by[figures[figure].source];
    if (!is_shown(t, figure) || report->answer_count == 0)
        return NULL;
    return figures[figure].best ? &report->best : &report->first;
}

static double ms_of(const program_table *t, const program_row *row, int figure)
{
    const run_report *run = run_of(t, row, figure);
    return run ? run->ms : NAN;
}

static double ratio_of(const program_table *t, const program_row *row, int figure)
{
    return ms_of(t, row, PEER_BEST) / ms_of(t, row, figure);
}

static double igraph_ratio(const program_table *t, const program_row *row)
{
    return ms_of(t, row, IGRAPH_BEST) / ms_of(t, row, WARM);
}

static double build_ms(const program_row *row, process which)
{
    return row->by[which].build_ms > 0 ? row->by[which].build_ms : NAN;
}

static const char *side(const run_report *run)
{
    if (!run)
        return NULL;
    return run->counts.gpu_calls == 0 ? "cpu" : run->counts.cpu_calls == 0 ? "gpu" : "both";
}

/* ---- Answers ---- */

/* SuiteSparse's, or else the first that there is. */
static const program_answer *reference_of(const program_row *row)
{
    for (process which = 0; which < PROCESS_COUNT; which++)
        if (row->by[which].answer_count > 0)
            return row->by[which].answers;
    return NULL;
}

/* An answer of that process which differs from the reference, or null. */
static const program_answer *stray_answer(const program_row *row, process which)
{
    const program_answer *right = reference_of(row);
    if (which == ON_IGRAPH && (programs[row->program].traits & VARIES))
        return NULL;
    for (int k = 0; right && k < row->by[which].answer_count; k++) {
        const program_answer *given = &row->by[which].answers[k];
        const double allowed = programs[row->program].tolerance * fabs(right->checksum);
        if (given->entries != right->entries ||
            !(fabs(given->checksum - right->checksum) <= allowed))
            return given;
    }
    return NULL;
}

static bool is_late(const child_report *report)
{
    return report->timed_out && report->answer_count == 0;
}

static const char *fault_of(const program_row *row)
{
    for (process which = 0; which < PROCESS_COUNT; which++)
        if (stray_answer(row, which))
            return "DIFFER";
    for (process which = ON_FRESH; which <= ON_REPEATED; which++)
        if (*row->by[which].failure || is_late(&row->by[which]))
            return "FAILED";
    return NULL;
}

bool is_sound_row(const program_row *row)
{
    return !fault_of(row);
}

static const char *verdict(const program_row *row)
{
    if (fault_of(row))
        return fault_of(row);
    const bool by_igraph =
        row->by[ON_IGRAPH].answer_count && !(programs[row->program].traits & VARIES);
    return row->by[ON_PEER].answer_count || row->by[ON_BASE].answer_count || by_igraph
               ? "equal"
               : "unchecked";
}

/* ---- The table ---- */

enum { NAME_WIDTH = 20, TIME_WIDTH = 8, RATIO_WIDTH = 7, PEER_WIDTH = 11 };

void print_program_heading(FILE *file, const program_table *t)
{
    fputs(t->dioid.library, file);
    if (t->starts[ON_PEER])
        fprintf(file, "; %s", t->peer.library);
    if (*t->dioid.lagraph)
        fprintf(file, "; %s", t->dioid.lagraph);
    if (t->starts[ON_IGRAPH])
        fprintf(file, "; %s", t->igraph.library);
    fprintf(file, "\nCPU: %s, %d threads\n", t->cpu, omp_get_max_threads());
    if (*t->dioid.gpu)
        fprintf(file, "GPU: %s\n", t->dioid.gpu);
    fprintf(file, "Times are in ms, from a built graph to a checksum of the answer.%s\n",
            t->starts[ON_PEER] ? " Ratios are SuiteSparse's best time over Dioid's." : "");
    fflush(file);
}

static void print_columns(FILE *file, const program_table *t, const program_row *row)
{
    const bool peer = t->starts[ON_PEER];
    fprintf(file, "\n%s: %" PRId64 " vertices, %" PRId64 " tuples\n%-*s", row->graph,
            row->vertex_count, row->tuple_count, NAME_WIDTH, "program");
    if (peer)
        fprintf(file, " %*s", PEER_WIDTH, "SuiteSparse");
    for (int figure = 0; figure < PEER_BEST; figure++)
        if (is_shown(t, figure))
            fprintf(file, " %*s%*s", TIME_WIDTH, figures[figure].name, peer ? RATIO_WIDTH + 1 : 0,
                    "");
    if (t->starts[ON_IGRAPH])
        fprintf(file, " %*s %*s", TIME_WIDTH, "igraph", RATIO_WIDTH, "/ warm");
    fprintf(file, " %9s %*s%s  answers\n", "side", TIME_WIDTH, "build", peer ? " its build" : "");
}

static void print_remarks(FILE *file, const program_table *t, const program_row *row)
{
    const program_answer *right = reference_of(row);
    if (right && right->modularity != 0 && row->by[ON_IGRAPH].answer_count)
        fprintf(file, "    modularity %.4f; igraph's is %.4f\n", right->modularity,
                row->by[ON_IGRAPH].answers->modularity);
    for (process which = 0; which < PROCESS_COUNT; which++) {
        const char *name = process_names[which];
        const program_answer *stray = stray_answer(row, which);
        if (*row->by[which].failure)
            fprintf(file, "    %s failed: %s\n", name, row->by[which].failure);
        if (row->by[which].timed_out)
            fprintf(file, "    %s was stopped after %g s and %d runs\n", name,
                    t->options->time_limit, row->by[which].runs);
        if (stray && right)
            fprintf(file,
                    "    %s has checksum %.17g and %" PRId64 " entries, not %.17g and %" PRId64
                    "\n",
                    name, stray->checksum, stray->entries, right->checksum, right->entries);
    }
}

void print_program_row(FILE *file, const program_table *t, const program_row *row)
{
    const bool peer = t->starts[ON_PEER];
    if (row == t->rows || strcmp(row[-1].graph, row->graph) != 0)
        print_columns(file, t, row);
    fprintf(file, "%-*s", NAME_WIDTH, programs[row->program].name);
    if (peer)
        print_figure(file, PEER_WIDTH, ms_of(t, row, PEER_BEST), "");
    for (int figure = 0; figure < PEER_BEST; figure++) {
        if (is_shown(t, figure))
            print_figure(file, TIME_WIDTH, ms_of(t, row, figure), "");
        if (is_shown(t, figure) && peer)
            print_figure(file, RATIO_WIDTH, ratio_of(t, row, figure), "x");
    }
    if (t->starts[ON_IGRAPH]) {
        print_figure(file, TIME_WIDTH, ms_of(t, row, IGRAPH_BEST), "");
        print_figure(file, RATIO_WIDTH, igraph_ratio(t, row), "x");
    }
    const process usual = t->starts[ON_REPEATED] ? ON_REPEATED
                          : t->starts[ON_FRESH]  ? ON_FRESH
                                                 : ON_FORCED;
    const child_report *report = &row->by[usual];
    fprintf(file, " %4s/%-4s", report->runs ? side(&report->first) : "-",
            report->runs ? side(&report->best) : "-");
    print_figure(file, TIME_WIDTH, build_ms(row, usual), "");
    if (peer)
        print_figure(file, TIME_WIDTH + 1, build_ms(row, ON_PEER), "");
    fprintf(file, "  %s\n", verdict(row));
    print_remarks(file, t, row);
    fflush(file);
}

/* Of a column's ratios to SuiteSparse, or for IGRAPH_BEST, of the warm ones to igraph. */
static void print_mean(FILE *file, const program_table *t, int figure)
{
    const program_row *worst = NULL;
    double log_sum = 0, least = INFINITY;
    int compared = 0, slower = 0;
    for (const program_row *row = t->rows; row < t->rows + t->row_count; row++) {
        const double ratio =
            figure == IGRAPH_BEST ? igraph_ratio(t, row) : ratio_of(t, row, figure);
        if (!is_sound_row(row) || isnan(ratio))
            continue;
        log_sum += log(ratio);
        compared++;
        slower += ratio < 1;
        if (ratio < least) {
            least = ratio;
            worst = row;
        }
    }
    if (worst)
        fprintf(
            file,
            "%-6s over %d of %d rows: geometric mean %.2fx, %d slower, least %.2fx (%s on %s).\n",
            figure == IGRAPH_BEST ? "warm, against igraph," : figures[figure].name, compared,
            t->row_count, exp(log_sum / compared), slower, least, programs[worst->program].name,
            worst->graph);
}

void print_program_summary(FILE *file, const program_table *t)
{
    fputc('\n', file);
    for (int figure = 0; figure < FIGURE_COUNT; figure++)
        if (figure != PEER_BEST)
            print_mean(file, t, figure);
}

/* ---- Records ---- */

static const char *if_any(const char *text)
{
    return *text ? text : NULL;
}

static void put_setting(record *r, const void *context)
{
    const program_table *t = context;
    put_text(r, "dioid", t->dioid.library);
    put_text(r, "suitesparse", if_any(t->peer.library));
    put_text(r, "lagraph", if_any(t->dioid.lagraph));
    put_text(r, "igraph", if_any(t->igraph.library));
    put_text(r, "base", t->options->base);
    put_text(r, "tuple_order", t->options->unsorted ? "unsorted" : "sorted");
    put_text(r, "cpu", t->cpu);
    put_number(r, "", "threads", omp_get_max_threads());
    put_text(r, "gpu", if_any(t->dioid.gpu));
}

static void put_figure(record *r, const program_table *t, const program_row *row, int figure)
{
    const char *name = figures[figure].name;
    const run_report *run = run_of(t, row, figure);
    put_number(r, name, "_ms", ms_of(t, row, figure));
    put_number(r, name, "_build_ms", run ? build_ms(row, figures[figure].source) : NAN);
    if (figure >= PEER_BEST)
        return;
    put_number(r, name, "_ratio", ratio_of(t, row, figure));
    put_number(r, name, "_cpu_calls", run ? (double)run->counts.cpu_calls : NAN);
    put_number(r, name, "_gpu_calls", run ? (double)run->counts.gpu_calls : NAN);
    put_number(r, name, "_launches", run ? (double)run->counts.launches : NAN);
    put_number(r, name, "_waits", run ? (double)run->counts.waits : NAN);
    put_number(r, name, "_bus_bytes", run ? (double)run->counts.bus_bytes : NAN);
}

static double modularity_of(const program_row *row, const program_answer *given)
{
    return given && row->program == PROGRAM_leiden ? given->modularity : NAN;
}

static void put_row(record *r, const void *context, int index)
{
    static const program_row blank;
    const program_table *t = context;
    const program_row *row = index < 0 ? &blank : &t->rows[index];
    const program_answer *right = reference_of(row);
    put_text(r, "graph", row->graph);
    put_text(r, "program", programs[row->program].name);
    put_text(r, "answers", verdict(row));
    put_number(r, "", "vertices", row->vertex_count);
    put_number(r, "", "tuples", row->tuple_count);
    put_number(r, "", "result_entries", right ? (double)right->entries : NAN);
    put_number(r, "", "checksum", right ? right->checksum : NAN);
    for (int figure = 0; figure < FIGURE_COUNT; figure++)
        put_figure(r, t, row, figure);
    put_number(r, "igraph", "_ratio", igraph_ratio(t, row));
    put_number(r, "", "modularity", modularity_of(row, right));
    put_number(
        r, "igraph_", "modularity",
        modularity_of(row, row->by[ON_IGRAPH].answer_count ? row->by[ON_IGRAPH].answers : NULL));
}

bool save_program_table(const program_table *t)
{
    return save_records(t->options->csv, t->options->json,
                        &(record_source){put_setting, put_row, t, t->row_count});
}
