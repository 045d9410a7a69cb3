/* `dioid bench`: its options, and the loop over graphs and jobs. */
#include "bench/bench.h"

#include "bench/generate.h"
#include "bench/harness.h"

#include <dioid.h>
#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum {
    GPU_SCALE = 22,
    CPU_SCALE = 18,
    GRID_EXTRA_SCALE = 2,
    TRIANGLE_SCALE = 20,
    MOST_GRAPHS = 32
};
enum { UNSOUND = 1, BAD_USAGE = 2 };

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

typedef struct {
    const char *path; /* or null, for a generated graph */
    graph_recipe recipe;
} graph_choice;

typedef struct {
    graph_choice graphs[MOST_GRAPHS];
    int graph_count, scale;
    bool chosen[JOB_COUNT], named[JOB_COUNT], no_peers, help;
    effort limit;
    const char *peer, *csv, *json;
} options;

/* ---- Options ---- */

static bool refuse(const char *what, const char *text)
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

static bool parse_options(options *o, int argc, char **argv)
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

/* ---- Workloads ---- */

/* The largest power of two such that squaring the lighter edges takes a few products per edge. */
static float product_bound(const edge_list *edges)
{
    enum { PRODUCTS_PER_EDGE = 4 };
    int64_t *degrees = calloc(edges->vertex_count, sizeof *degrees);
    double products = 0;
    if (!degrees)
        return 2;
#pragma omp parallel for
    for (int64_t k = 0; k < edges->count; k++) {
#pragma omp atomic
        degrees[edges->rows[k] / edges->stride]++;
    }
#pragma omp parallel for reduction(+ : products)
    for (int64_t i = 0; i < edges->vertex_count; i++)
        products += (double)degrees[i] * degrees[i];
    free(degrees);

    for (int bound = HEAVIEST_EDGE + 1;; bound /= 2) {
        const double share = (bound - 1.0) / HEAVIEST_EDGE;
        if (bound == 2 || share * share * products <= (double)PRODUCTS_PER_EDGE * edges->count)
            return (float)bound;
    }
}

/* Returns null, or what went wrong. */
static const char *make_workload(workload *work, graph_choice graph, const bool *chosen)
{
    const bool needs_second = chosen[JOB_ewise_add] || chosen[JOB_ewise_mult];
    GrB_Matrix A = NULL;
    const char *cause = NULL;
    if (graph.path && DxB_Matrix_read(&A, NULL, graph.path, NULL) != GrB_SUCCESS) {
        DxB_error(&cause);
        return cause;
    }
    GrB_Info info =
        A ? edges_of_matrix(&work->graph, A, 0) : generate_edges(&work->graph, graph.recipe);
    graph.recipe.seed++;
    if (info == GrB_SUCCESS && needs_second)
        info = A ? edges_of_matrix(&work->second_graph, A, 1)
                 : generate_edges(&work->second_graph, graph.recipe);
    GrB_free(&A);
    if (info != GrB_SUCCESS)
        return "too little memory for its edges";
    if (work->graph.count == 0)
        return "it has no edge between two vertices";
    if (work->graph.vertex_count > (int64_t)1 << LARGEST_SCALE)
        return "its vertices must be numbered below 2^31";
    /* R-MAT keeps one bound at every scale, so that scales can be compared. */
    if (chosen[JOB_mxm])
        work->product_bound =
            !graph.path && graph.recipe.kind == GRAPH_RMAT ? 4 : product_bound(&work->graph);
    return NULL;
}

/* ---- Running ---- */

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
        fputs(usage, stdout);
        for (job_id job = 0; job < JOB_COUNT; job++)
            printf("%c %-16s%s\n", jobs[job].usual ? ' ' : '+', jobs[job].name,
                   jobs[job].description);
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
