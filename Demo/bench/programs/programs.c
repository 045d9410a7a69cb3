/* The loop over graphs and programs, and the folder through which the clients get their graph and
 * their library. */
#include "bench/programs/programs.h"

#include <dioid.h>
#include <dirent.h>
#include <errno.h>
#include <libgen.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A program that visits wedges gets a graph that is smaller by this, if its scale was not named. */
enum { GPU_SCALE = 20, CPU_SCALE = 16, WEDGE_DISCOUNT = 2 };
enum { VARIABLE_SIZE = 4 * PATH_MAX };
/* Seconds for a client to describe itself. */
enum { START_LIMIT = 60 };

/* A library, and the client that was compiled for it. */
typedef struct {
    char client[PATH_MAX], search_path[VARIABLE_SIZE];
} installation;

typedef struct {
    program_table table;
    FILE *file;
    char folder[PATH_MAX], graph_file[PATH_MAX];
    installation dioid, peer, base, igraph;
    bool sound;
} campaign;

/* Ctrl-C ends the client too, and then the loop ends and removes its files. */
static volatile sig_atomic_t interrupted;

static void note_interrupt(int number)
{
    interrupted = number;
}

static bool make_folder(char path[PATH_MAX], const char *parent, const char *name)
{
    return join_path(path, parent, name) && (mkdir(path, S_IRWXU) == 0 || errno == EEXIST);
}

/* A link gives the library the name that the client asks for. Its own folder is searched next, for
 * what it needs in turn. */
static bool install(installation *to, const campaign *s, const char *name, const char *library,
                    const char *client)
{
    char real[PATH_MAX], folder[PATH_MAX], link[PATH_MAX];
    const char *inherited = getenv("LD_LIBRARY_PATH");
    if (!realpath(library, real) || !make_folder(folder, s->folder, name) ||
        !join_path(link, folder, "libgraphblas.so.9"))
        return refuse(strerror(errno), library);
    unlink(link);
    if (symlink(real, link) != 0)
        return refuse(strerror(errno), link);
    if (strpbrk(folder, ":;"))
        return refuse("the loader cannot search a folder with a colon or a semicolon", folder);
    module_path(to->client, client);
    snprintf(to->search_path, VARIABLE_SIZE, "LD_LIBRARY_PATH=%s:%s%s%s", folder, dirname(real),
             inherited && *inherited ? ":" : "", inherited ? inherited : "");
    return true;
}

static bool describe(child_report *report, installation *library)
{
    run_child(report,
              &(launch){{library->client, "describe"}, {library->search_path}, START_LIMIT, false});
    return *report->library || refuse("the client does not start", report->failure);
}

static bool choose_peer(campaign *s)
{
    const options *o = s->table.options;
    char path[PATH_MAX];
    const char *failure = find_suitesparse(path, o->peer);
    if (failure) {
        fprintf(stderr, "dioid bench: no SuiteSparse:GraphBLAS: %s\n", failure);
        return !o->peer;
    }
    s->table.starts[ON_PEER] = true;
    return install(&s->peer, s, "suitesparse", path, "bench_peer_client") &&
           describe(&s->table.peer, &s->peer);
}

static void look_for_igraph(campaign *s)
{
    program_table *t = &s->table;
    bool wanted = false;
    for (int k = 0; k < t->options->graph_count; k++)
        for (program_id program = 0; program < PROGRAM_COUNT; program++)
            wanted |=
                t->options->graphs[k].programs[program] && (programs[program].traits & IGRAPH);
    if (!wanted)
        return;
    module_path(s->igraph.client, "igraph_client.py");
    run_child(&t->igraph, &(launch){{s->igraph.client, "describe"}, .time_limit = START_LIMIT});
    t->starts[ON_IGRAPH] = *t->igraph.library;
    if (!t->starts[ON_IGRAPH])
        fprintf(stderr, "dioid bench: no igraph for python3: %s\n", t->igraph.failure);
}

static bool choose_processes(campaign *s)
{
    program_table *t = &s->table;
    const options *o = t->options;
    char path[PATH_MAX];
    module_path(path, "libgraphblas.so.9");
    if (!install(&s->dioid, s, "dioid", path, "bench_client") || !describe(&t->dioid, &s->dioid) ||
        (o->base && !install(&s->base, s, "base", o->base, "bench_client")))
        return false;
    t->starts[ON_FRESH] = o->columns[FRESH];
    t->starts[ON_FORCED] = o->columns[FORCED] && *t->dioid.gpu;
    t->starts[ON_REPEATED] = o->columns[FIRST] || o->columns[WARM];
    t->starts[ON_BASE] = o->base;
    if (!t->starts[ON_FRESH] && !t->starts[ON_FORCED] && !t->starts[ON_REPEATED])
        return refuse("there is no GPU for the only column", column_names[FORCED]);
    if (!o->no_peers)
        look_for_igraph(s);
    return o->no_peers || choose_peer(s);
}

/* False if a program of LAGraph was named and there is no LAGraph. */
static bool check_for_lagraph(const program_table *t)
{
    bool wanted = false, named = false, others = false;
    for (int k = 0; k < t->options->graph_count; k++)
        for (program_id program = 0; program < PROGRAM_COUNT; program++) {
            const program_choice choice = t->options->graphs[k].programs[program];
            wanted |= is_lagraph(program) && choice != NOT_CHOSEN;
            named |= is_lagraph(program) && choice == BY_NAME;
            others |= !is_lagraph(program) && choice != NOT_CHOSEN;
        }
    if (!wanted || *t->dioid.lagraph)
        return true;
    fprintf(stderr, "dioid bench: no LAGraph: %s\n", t->dioid.failure);
    return others && !named;
}

/* The fresh process has a cache of its own, and its kernels then join the others. */
static void merge_cache(const char *from, const char *to)
{
    char source[PATH_MAX], target[PATH_MAX];
    DIR *listing = opendir(from);
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        if (join_path(source, from, entry->d_name) && join_path(target, to, entry->d_name))
            rename(source, target);
    if (listing)
        closedir(listing);
    remove_folder(from);
}

static void run_process(child_report *report, campaign *s, process which, program_id program)
{
    const options *o = s->table.options;
    installation *library = which == ON_PEER ? &s->peer : which == ON_BASE ? &s->base : &s->dioid;
    const bool once = which == ON_FRESH || (which == ON_REPEATED && !o->columns[WARM]);
    char runs[TEXT_SIZE], seconds[TEXT_SIZE], cache[VARIABLE_SIZE];
    char full[PATH_MAX], empty[PATH_MAX];
    make_folder(full, s->folder, "kernels");
    join_path(empty, s->folder, "no-kernels");
    snprintf(runs, sizeof runs, "%d", once ? 0 : o->limit.repeats);
    snprintf(seconds, sizeof seconds, "%g", o->limit.seconds);
    snprintf(cache, sizeof cache, "DIOID_CACHE_DIR=%s", which == ON_FRESH ? empty : full);

    launch command = {
        {library->client, (char *)programs[program].name, s->graph_file, runs, seconds},
        {library->search_path, which == ON_PEER ? NULL : cache},
        o->time_limit,
        o->keep};
    if (which == ON_IGRAPH) {
        command.arguments[0] = s->igraph.client;
        command.variables[0] = NULL;
    }
    if (which == ON_FRESH)
        command.variables[2] = "CUDA_CACHE_DISABLE=1"; /* the driver and NVRTC have caches too */
    if (which == ON_FORCED) {
        command.variables[2] = "DIOID_DEVICE=gpu";
        command.variables[3] = "DIOID_KERNELS=special";
    }
    run_child(report, &command);
    if (which == ON_FRESH)
        merge_cache(empty, full);
}

/* Starts of edges, and so in all likelihood in the largest component. */
static void choose_sources(graph_header *header, const edge_list *edges)
{
    for (int k = 0; k < SOURCES && edges->count > 0; k++)
        header->sources[k] = (int64_t)edges->rows[edges->count * (2 * k + 1) / (2 * SOURCES)];
}

static bool write_graph(const char *path, graph_header header, const edge_list *edges)
{
    enum { BLOCK = 1 << 15 };
    static uint32_t pairs[BLOCK][2];
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    header.count = edges->count;
    bool whole = fwrite(&header, sizeof header, 1, file) == 1;
    for (int64_t first = 0; first < edges->count && whole; first += BLOCK) {
        const size_t count = edges->count - first < BLOCK ? edges->count - first : BLOCK;
        for (size_t k = 0; k < count; k++) {
            pairs[k][0] = (uint32_t)edges->rows[first + k];
            pairs[k][1] = (uint32_t)edges->columns[first + k];
        }
        whole = fwrite(pairs, sizeof *pairs, count, file) == count;
    }
    return fclose(file) == 0 && whole;
}

/* Writes the graph's file, and gives `row` its name and size. Returns null, or what went wrong. */
static const char *share_graph(campaign *s, program_row *row, graph_choice graph)
{
    char name[TEXT_SIZE];
    workload work = {0};
    name_graph(row->graph, graph);
    snprintf(name, sizeof name, "%d.graph", s->table.row_count);

    const char *failure = make_workload(&work, graph, (bool[JOB_COUNT]){0});
    graph_header header = {.vertex_count = work.graph.vertex_count,
                           .directed = work.graph.directed};
    if (!failure) /* before sorting, so that they are the same under --unsorted */
        choose_sources(&header, &work.graph);
    if (!failure && !s->table.options->unsorted && sort_edges(&work.graph) != GrB_SUCCESS)
        failure = "too little memory to sort its edges";
    if (!failure && !(join_path(s->graph_file, s->folder, name) &&
                      write_graph(s->graph_file, header, &work.graph)))
        failure = strerror(errno);
    row->vertex_count = work.graph.vertex_count;
    row->directed = work.graph.directed;
    row->tuple_count = work.graph.count;
    free_edges(&work.graph);
    return failure;
}

/* Its clustering coefficient and its label propagation treat directions in other ways. */
static bool igraph_offers(const program_row *row)
{
    return (programs[row->program].traits & IGRAPH) &&
           !(row->directed && (row->program == PROGRAM_lcc || row->program == PROGRAM_cdlp));
}

static void run_programs(campaign *s, graph_choice graph, const bool *chosen)
{
    program_table *t = &s->table;
    if (!memchr(chosen, true, PROGRAM_COUNT) || interrupted)
        return;
    program_row blank = {0};
    const char *failure = share_graph(s, &blank, graph);
    if (failure) {
        fprintf(stderr, "dioid bench: cannot use %s: %s\n", blank.graph, failure);
        s->sound = false;
    }
    for (program_id program = 0; program < PROGRAM_COUNT && !failure; program++) {
        if (!chosen[program])
            continue;
        program_row *row = &t->rows[t->row_count];
        *row = blank;
        row->program = program;
        for (process which = 0; which < PROCESS_COUNT && !interrupted; which++)
            if (t->starts[which] && (which != ON_IGRAPH || igraph_offers(row)))
                run_process(&row->by[which], s, which, program);
        if (interrupted)
            break;
        t->row_count++;
        s->sound &= is_sound_row(row);
        print_program_row(s->file, t, row);
    }
    if (!t->options->keep)
        unlink(s->graph_file);
}

static void run_graph(campaign *s, graph_choice graph)
{
    const options *o = s->table.options;
    graph_recipe *recipe = &graph.recipe;
    const bool shrinks = !graph.path && !recipe->scale && !o->scale && !is_mesh(recipe->kind);
    const int usual_scale = o->scale ? o->scale : *s->table.dioid.gpu ? GPU_SCALE : CPU_SCALE;
    if (!recipe->scale)
        recipe->scale = usual_scale + (is_mesh(recipe->kind) ? MESH_EXTRA_SCALE : 0);

    bool chosen[PROGRAM_COUNT] = {0}, smaller[PROGRAM_COUNT] = {0};
    for (program_id program = 0; program < PROGRAM_COUNT; program++) {
        const program_facts facts = programs[program];
        const char *cause = obstacle(graph, facts.traits & UNDIRECTED);
        if (cause && graph.programs[program] == BY_NAME)
            fprintf(stderr, "dioid bench: no %s on %s: %s\n", facts.name,
                    graph.path ? graph.path : graph_kind_names[recipe->kind], cause);
        if (!cause && graph.programs[program] && (!is_lagraph(program) || *s->table.dioid.lagraph))
            (shrinks && (facts.traits & WEDGES) ? smaller : chosen)[program] = true;
    }
    run_programs(s, graph, chosen);
    recipe->scale -= WEDGE_DISCOUNT;
    run_programs(s, graph, smaller);
}

static int run_campaign(campaign *s)
{
    program_table *t = &s->table;
    if (!choose_processes(s) || !check_for_lagraph(t))
        return BAD_USAGE;
    name_cpu(t->cpu);
    print_program_heading(s->file, t);
    for (int k = 0; k < t->options->graph_count; k++)
        run_graph(s, t->options->graphs[k]);
    print_program_summary(s->file, t);
    return save_program_table(t) && s->sound && !interrupted ? EXIT_SUCCESS : UNSOUND;
}

int time_programs(const options *o, FILE *table)
{
    static program_row rows[MOST_GRAPHS * PROGRAM_COUNT];
    campaign s = {.table = {.options = o, .rows = rows}, .file = table, .sound = true};

    if (o->keep)
        mkdir(o->keep, S_IRWXU);
    if (o->keep ? !realpath(o->keep, s.folder) : !make_scratch_folder(s.folder)) {
        refuse(strerror(errno), o->keep ? o->keep : s.folder);
        return BAD_USAGE;
    }
    /* This process only makes graphs. The GPU and the trace belong to the clients. */
    DxB_Option_set(DxB_DEVICE, DxB_DEVICE_CPU);
    DxB_Option_set(DxB_TRACE, 0);
    const struct sigaction once = {.sa_handler = note_interrupt, .sa_flags = SA_RESETHAND};
    sigaction(SIGINT, &once, NULL);
    sigaction(SIGTERM, &once, NULL);

    const int status = run_campaign(&s);
    if (!o->keep)
        remove_folder(s.folder);
    return status;
}
