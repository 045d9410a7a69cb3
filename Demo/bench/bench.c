/* `dioid bench`: the loop over graphs and jobs. */
#include "bench/bench.h"

#include "bench/harness.h"
#include "bench/programs/programs.h"
#include "bench/record.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { GPU_SCALE = 22, CPU_SCALE = 18, TRIANGLE_SCALE = 20 };

typedef struct {
    field field;
    effort limit;
    int width;
    FILE *table; /* standard error, if a record takes standard output */
    outcome *outcomes;
    int count;
    bool sound;
} campaign;

static void run_job(campaign *s, const char *graph, job_id job, const workload *work)
{
    outcome *o = &s->outcomes[s->count++];
    *o = (outcome){.vertex_count = work->graph.vertex_count, .job = job};
    snprintf(o->graph, sizeof o->graph, "%s", graph);
    for (entrant who = DIOID; who < ENTRANT_COUNT; who++) {
        const contestant *library = s->field.entrants[who];
        /* The vendor's formats take memory for every id. */
        if (library && library->offers(job) && (who != VENDOR || work->graph.stride == 1))
            o->by[who] = measure(library, job, work, s->limit);
    }
    s->sound &= is_sound(o);
    print_row(s->table, &s->field, o, s->count > 1 ? o - 1 : NULL);
}

static void run_jobs(campaign *s, graph_choice graph, const bool *chosen)
{
    if (!memchr(chosen, true, JOB_COUNT))
        return;
    char name[TEXT_SIZE];
    name_graph(name, graph);

    workload work = {.width = s->width};
    const char *failure = make_workload(&work, graph, chosen);
    if (failure) {
        fprintf(stderr, "dioid bench: cannot use %s: %s\n", name, failure);
        s->sound = false;
    }
    for (job_id job = 0; job < JOB_COUNT && !failure; job++)
        if (chosen[job])
            run_job(s, name, job, &work);
    for (entrant who = DIOID; who < ENTRANT_COUNT; who++)
        if (s->field.entrants[who])
            s->field.entrants[who]->unload();
    free_edges(&work.graph);
    free_edges(&work.second_graph);
}

static void run_graph(campaign *s, graph_choice graph, const options *o)
{
    graph_recipe *recipe = &graph.recipe;
    const int usual_scale = o->scale ? o->scale : s->field.gpu ? GPU_SCALE : CPU_SCALE;
    if (!recipe->scale)
        recipe->scale = usual_scale + (is_mesh(recipe->kind) ? MESH_EXTRA_SCALE : 0);

    bool chosen[JOB_COUNT], later[JOB_COUNT] = {0};
    memcpy(chosen, o->chosen, sizeof chosen);
    /* Bellman-Ford takes minutes where paths are long, and triangles do on a large R-MAT graph. */
    if (is_mesh(recipe->kind) || recipe->kind == GRAPH_BAND)
        chosen[JOB_sssp] = o->named[JOB_sssp];
    /* SuiteSparse takes the square of the list's length, which is hours at the usual scale. */
    if (recipe->kind == GRAPH_HYPERSPARSE && s->field.entrants[SUITESPARSE])
        chosen[JOB_extract_both] = o->named[JOB_extract_both];
    for (job_id job = 0; job < JOB_COUNT; job++) {
        const char *cause = is_algorithm(job) || is_dense_product(job) || job == JOB_database
                                ? obstacle(graph, job == JOB_triangles || job == JOB_components)
                                : NULL;
        if (cause && o->named[job])
            fprintf(stderr, "dioid bench: no %s on %s: %s\n", jobs[job].name,
                    graph.path ? graph.path : graph_kind_names[recipe->kind], cause);
        chosen[job] &= !cause;
    }
    if (!graph.path && recipe->kind == GRAPH_RMAT && recipe->scale > TRIANGLE_SCALE) {
        later[JOB_triangles] = chosen[JOB_triangles];
        chosen[JOB_triangles] = false;
    }
    run_jobs(s, graph, chosen);
    recipe->scale = TRIANGLE_SCALE;
    run_jobs(s, graph, later);
}

static int run_campaign(const options *o, FILE *table)
{
    static outcome outcomes[MOST_GRAPHS * JOB_COUNT];
    campaign s = {
        .limit = o->limit, .width = o->width, .table = table, .outcomes = outcomes, .sound = true};
    if (!assemble_field(&s.field, o))
        return BAD_USAGE;

    print_heading(table, &s.field);
    for (int k = 0; k < o->graph_count; k++)
        run_graph(&s, o->graphs[k], o);
    print_summary(table, &s.field, s.outcomes, s.count);
    s.sound &= save_outcomes(o, &s.field, s.outcomes, s.count);
    return s.sound ? EXIT_SUCCESS : UNSOUND;
}

/* False after saying why not. */
static bool spares_graphs(const char *output, const options *o)
{
    struct stat written, graph;
    if (!output || is_standard_output(output) || stat(output, &written) != 0)
        return true;
    for (int k = 0; k < o->graph_count; k++)
        if (o->graphs[k].path && stat(o->graphs[k].path, &graph) == 0 &&
            graph.st_dev == written.st_dev && graph.st_ino == written.st_ino)
            return refuse("the figures would replace a graph", output);
    return true;
}

int bench_main(int argc, char **argv)
{
    options o;
    if (!parse_options(&o, argc, argv))
        return BAD_USAGE;
    if (o.help) {
        print_usage();
        return EXIT_SUCCESS;
    }
    if (!spares_graphs(o.csv, &o) || !spares_graphs(o.json, &o) || !can_write(o.csv) ||
        !can_write(o.json))
        return BAD_USAGE;
    FILE *table = is_standard_output(o.csv) || is_standard_output(o.json) ? stderr : stdout;
    return o.whole_programs ? time_programs(&o, table) : run_campaign(&o, table);
}
