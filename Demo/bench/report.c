/* The jobs' results as a table, as CSV and as JSON. */
#include "bench/harness.h"
#include "bench/record.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define JOB_FACTS(name, ...) {#name, __VA_ARGS__},
const job_facts jobs[JOB_COUNT] = {JOBS(JOB_FACTS)};

/* ---- Figures; one that does not apply is NaN ---- */

static bool differs(const outcome *o, entrant peer)
{
    const answer ours = o->by[DIOID].result, theirs = o->by[peer].result;
    const double allowed = jobs[o->job].tolerance * fabs(theirs.checksum);
    return o->by[DIOID].runs && o->by[peer].runs &&
           (ours.entries != theirs.entries || !(fabs(ours.checksum - theirs.checksum) <= allowed));
}

bool is_sound(const outcome *o)
{
    return o->by[DIOID].runs && !differs(o, SUITESPARSE) && !differs(o, VENDOR) &&
           !differs(o, BASE);
}

static const char *verdict(const outcome *o)
{
    if (!is_sound(o))
        return o->by[DIOID].runs ? "DIFFER" : "FAILED";
    return o->by[SUITESPARSE].runs || o->by[VENDOR].runs || o->by[BASE].runs ? "equal"
                                                                             : "unchecked";
}

static const char *side(const measurement *m)
{
    return m->gpu_calls == 0 ? "cpu" : m->cpu_calls == 0 ? "gpu" : "both";
}

static double if_run(const measurement *m, double figure)
{
    return m->runs ? figure : NAN;
}

static double warm_ms(const measurement *m)
{
    return if_run(m, 1e3 * m->warm);
}

static double speedup(const outcome *o, entrant peer)
{
    return warm_ms(&o->by[peer]) / warm_ms(&o->by[DIOID]);
}

static double share_of_copy(const field *f, const outcome *o)
{
    const job_facts job = jobs[o->job];
    const measurement *m = &o->by[DIOID];
    const double bytes = (double)job.bytes_per_input * m->result.input_entries +
                         (double)job.bytes_per_result * m->result.entries +
                         (double)job.bytes_per_vertex * o->vertex_count;
    const double speed = m->gpu_calls ? f->device_copy_speed : f->host_copy_speed;
    return m->runs && bytes > 0 && speed > 0 ? bytes / m->warm / speed : NAN;
}

/* ---- The table ---- */

void print_heading(FILE *file, const field *f)
{
    fprintf(file, "%s, routing %s", f->names[DIOID], f->routing);
    for (entrant peer = SUITESPARSE; peer < ENTRANT_COUNT; peer++)
        if (f->entrants[peer])
            fprintf(file, "; %s", f->names[peer]);
    fprintf(file, "\nCPU: %s, %d threads, copies at %.0f GB/s\n", f->cpu, f->threads,
            f->host_copy_speed / 1e9);
    if (f->gpu)
        fprintf(file, "GPU: %s, opened in %.0f ms, copies at %.0f GB/s\n", f->gpu,
                1e3 * f->gpu_start, f->device_copy_speed / 1e9);
    fprintf(file, "Times are in ms: Dioid's first run, then medians of warm runs.\n");
    fflush(file);
}

static void print_columns(FILE *file, const field *f, const outcome *o)
{
    fprintf(file, "\n%s: %" PRId64 " vertices\n%-15s %11s %4s %8s %8s %7s", o->graph,
            o->vertex_count, "job", "result", "side", "cold", "warm", "of copy");
    if (f->gpu)
        fprintf(file, " %7s %7s %8s", "bus MB", "GPU MB", "launches");
    else
        fprintf(file, " %7s", "MB");
    if (f->entrants[SUITESPARSE])
        fprintf(file, "%s %11s %7s", f->gpu ? "" : "  its MB", "SuiteSparse", "speedup");
    if (f->entrants[VENDOR])
        fprintf(file, " %12s %7s", "cuSPARSE/CUB", "speedup");
    if (f->entrants[BASE])
        fprintf(file, " %11s %7s", "base", "speedup");
    fprintf(file, "  answers\n");
}

void print_row(FILE *file, const field *f, const outcome *o, const outcome *previous)
{
    const measurement *m = &o->by[DIOID], *peer = &o->by[SUITESPARSE];
    if (!previous || strcmp(previous->graph, o->graph) != 0)
        print_columns(file, f, o);
    fprintf(file, "%-15s %11" PRId64 " %4s", jobs[o->job].name, m->result.entries, side(m));
    print_figure(file, 8, if_run(m, 1e3 * m->cold), "");
    print_figure(file, 8, warm_ms(m), "");
    print_figure(file, 7, 100 * share_of_copy(f, o), "%");
    print_figure(file, 7, (f->gpu ? m->bus_bytes : m->host_bytes) / 1e6, "");
    if (f->gpu) {
        print_figure(file, 7, m->device_bytes / 1e6, "");
        fprintf(file, " %8" PRId64, m->launches);
    } else if (f->entrants[SUITESPARSE]) {
        print_figure(file, 7, if_run(peer, peer->host_bytes / 1e6), "");
    }
    for (entrant who = SUITESPARSE; who < ENTRANT_COUNT; who++)
        if (f->entrants[who]) {
            print_figure(file, who == VENDOR ? 12 : 11, warm_ms(&o->by[who]), "");
            print_figure(file, 7, speedup(o, who), "x");
        }
    fprintf(file, "  %s\n", verdict(o));

    for (entrant who = DIOID; who < ENTRANT_COUNT; who++) {
        const answer theirs = o->by[who].result;
        if (*o->by[who].failure)
            fprintf(file, "    %s failed: %s\n", f->names[who], o->by[who].failure);
        else if (who != DIOID && differs(o, who))
            fprintf(file, "    checksum %.17g, but %s has %.17g and %" PRId64 " entries\n",
                    m->result.checksum, f->names[who], theirs.checksum, theirs.entries);
    }
    fflush(file);
}

void print_summary(FILE *file, const field *f, const outcome *outcomes, int count)
{
    for (entrant peer = SUITESPARSE; peer < ENTRANT_COUNT; peer++) {
        const outcome *worst = NULL;
        double log_sum = 0;
        int compared = 0;
        for (const outcome *o = outcomes; o < outcomes + count; o++) {
            if (!is_sound(o) || !o->by[peer].runs)
                continue;
            log_sum += log(speedup(o, peer));
            compared++;
            if (!worst || speedup(o, peer) < speedup(worst, peer))
                worst = o;
        }
        if (worst)
            fprintf(file,
                    "\nAgainst %s, over %d jobs: geometric mean %.2fx, least %.2fx (%s on %s).\n",
                    f->names[peer], compared, exp(log_sum / compared), speedup(worst, peer),
                    jobs[worst->job].name, worst->graph);
    }
}

/* ---- Records ---- */

static const char *const keys[ENTRANT_COUNT] = {"dioid", "suitesparse", "vendor", "base"};

static void put_field(record *r, const field *f)
{
    for (entrant who = DIOID; who < ENTRANT_COUNT; who++)
        put_text(r, keys[who], f->entrants[who] ? f->names[who] : NULL);
    put_text(r, "routing", f->routing);
    put_text(r, "cpu", f->cpu);
    put_number(r, "", "threads", f->threads);
    put_text(r, "gpu", f->gpu);
    put_number(r, "", "gpu_start_ms", f->gpu ? 1e3 * f->gpu_start : NAN);
    put_number(r, "", "host_copy_gb_per_s", f->host_copy_speed / 1e9);
    put_number(r, "", "device_copy_gb_per_s", f->gpu ? f->device_copy_speed / 1e9 : NAN);
}

static void put_outcome(record *r, const field *f, const outcome *o)
{
    const measurement *m = &o->by[DIOID];
    put_text(r, "graph", o->graph);
    put_text(r, "job", jobs[o->job].name);
    put_text(r, "side", side(m));
    put_text(r, "answers", verdict(o));
    put_number(r, "", "vertices", o->vertex_count);
    put_number(r, "", "input_entries", if_run(m, m->result.input_entries));
    put_number(r, "", "result_entries", if_run(m, m->result.entries));
    put_number(r, "", "checksum", if_run(m, m->result.checksum));
    put_number(r, "", "share_of_copy", share_of_copy(f, o));
    put_number(r, "", "bus_bytes", if_run(m, m->bus_bytes));
    put_number(r, "", "device_bytes", if_run(m, m->device_bytes));
    put_number(r, "", "launches", if_run(m, m->launches));
    put_number(r, "", "waits", if_run(m, m->waits));
    for (entrant who = DIOID; who < ENTRANT_COUNT; who++) {
        m = &o->by[who];
        put_number(r, keys[who], "_cold_ms", if_run(m, 1e3 * m->cold));
        put_number(r, keys[who], "_warm_ms", warm_ms(m));
        put_number(r, keys[who], "_warm_runs", m->runs);
        put_number(r, keys[who], "_host_bytes", if_run(m, m->host_bytes));
        if (who != DIOID)
            put_number(r, keys[who], "_ratio", speedup(o, who));
    }
}

typedef struct {
    const field *field;
    const outcome *outcomes;
} results;

static void put_setting(record *r, const void *context)
{
    put_field(r, ((const results *)context)->field);
}

static void put_row(record *r, const void *context, int row)
{
    const results *all = context;
    put_outcome(r, all->field, row < 0 ? &(outcome){0} : &all->outcomes[row]);
}

bool save_outcomes(const options *o, const field *f, const outcome *outcomes, int count)
{
    return save_records(o->csv, o->json,
                        &(record_source){put_setting, put_row, &(results){f, outcomes}, count});
}
