/* `dioid bench`: the loop over graphs and jobs. */
#include "bench/bench.h"

#include "bench/harness.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { GPU_SCALE = 22, CPU_SCALE = 18, TRIANGLE_SCALE = 20 };
enum { UNSOUND = 1, BAD_USAGE = 2 };

typedef struct {
    field field;
    effort limit;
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
    char generated[TEXT_SIZE];
    snprintf(generated, sizeof generated, "%s:%d", graph_kind_names[graph.recipe.kind],
             graph.recipe.scale);
    const char *name = graph.path ? graph.path : generated;

    workload work = {0};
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
        recipe->scale = usual_scale + (recipe->kind == GRAPH_GRID ? GRID_EXTRA_SCALE : 0);

    bool chosen[JOB_COUNT], later[JOB_COUNT] = {0};
    memcpy(chosen, o->chosen, sizeof chosen);
    /* Bellman-Ford takes minutes where paths are long, and triangles do on a large R-MAT graph. */
    if (recipe->kind == GRAPH_GRID || recipe->kind == GRAPH_BAND)
        chosen[JOB_sssp] = o->named[JOB_sssp];
    /* SuiteSparse takes the square of the list's length, which is hours at the usual scale. */
    if (recipe->kind == GRAPH_HYPERSPARSE && s->field.entrants[SUITESPARSE])
        chosen[JOB_extract_both] = o->named[JOB_extract_both];
    for (job_id job = JOB_bfs; recipe->kind == GRAPH_HYPERSPARSE && job <= JOB_betweenness; job++) {
        if (o->named[job])
            fprintf(stderr, "dioid bench: no %s on hypersparse: it takes memory for every id\n",
                    jobs[job].name);
        chosen[job] = false;
    }
    if (!graph.path && recipe->kind == GRAPH_RMAT && recipe->scale > TRIANGLE_SCALE) {
        later[JOB_triangles] = chosen[JOB_triangles];
        chosen[JOB_triangles] = false;
    }
    run_jobs(s, graph, chosen);
    recipe->scale = TRIANGLE_SCALE;
    run_jobs(s, graph, later);
}

static bool is_standard_output(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

/* Before the run, a failure here saves it; appending nothing leaves an old file as it is. */
static bool can_write(const char *path)
{
    if (!path || is_standard_output(path))
        return true;
    FILE *file = fopen(path, "a");
    return file ? fclose(file) == 0 : refuse(strerror(errno), path);
}

static bool save(const campaign *s, const char *path,
                 void (*write)(FILE *, const field *, const outcome *, int))
{
    if (!path)
        return true;
    FILE *file = is_standard_output(path) ? stdout : fopen(path, "w");
    if (file)
        write(file, &s->field, s->outcomes, s->count);
    return (file && (file == stdout ? fflush(file) : fclose(file)) == 0) ||
           refuse(strerror(errno), path);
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

    static outcome outcomes[MOST_GRAPHS * JOB_COUNT];
    campaign s = {.limit = o.limit, .outcomes = outcomes, .sound = true};
    if (!can_write(o.csv) || !can_write(o.json) || !assemble_field(&s.field, !o.no_peers, o.peer))
        return BAD_USAGE;
    s.table = is_standard_output(o.csv) || is_standard_output(o.json) ? stderr : stdout;

    print_heading(s.table, &s.field);
    for (int k = 0; k < o.graph_count; k++)
        run_graph(&s, o.graphs[k], &o);
    print_summary(s.table, &s.field, s.outcomes, s.count);
    s.sound &= save(&s, o.csv, write_csv);
    s.sound &= save(&s, o.json, write_json);
    return s.sound ? EXIT_SUCCESS : UNSOUND;
}
