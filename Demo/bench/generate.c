/* Making lists of edges in parallel. Each numbered slot of a graph yields one edge or none. */
#include "bench/generate.h"

#include "algorithms/algorithms.h"

#include <dioid.h>
#include <stdlib.h>

const char *const graph_kind_names[GRAPH_KIND_COUNT] = {
    "rmat", "grid", "uniform", "hub", "band", "thin", "hypersparse", "directed", "road", "oneway"};

bool is_directed(graph_kind kind)
{
    return kind == GRAPH_DIRECTED || kind == GRAPH_ONEWAY;
}

bool is_mesh(graph_kind kind)
{
    return kind == GRAPH_GRID || kind == GRAPH_ROAD || kind == GRAPH_ONEWAY;
}

enum { THIN_WIDTH = 256, HYPERSPARSE_SCALE = 40 };

/* A loop stands for no edge. */
typedef struct {
    uint64_t i, j;
} edge;

typedef edge edge_source(const void *context, int64_t slot);

/* `edges` comes with its vertex count, stride and direction. */
static GrB_Info collect_edges(edge_list *result, edge_list edges, int64_t slots,
                              edge_source *edge_at, const void *context)
{
    enum { BLOCKS = 1024 };
    const int64_t block_size = slots / BLOCKS + 1;
    const int copies = edges.directed ? 1 : 2;
    int64_t starts[BLOCKS + 1] = {0};

#pragma omp parallel for schedule(dynamic)
    for (int block = 0; block < BLOCKS; block++) {
        int64_t count = 0;
        for (int64_t slot = block * block_size; slot < (block + 1) * block_size && slot < slots;
             slot++) {
            const edge e = edge_at(context, slot);
            count += e.i != e.j ? copies : 0;
        }
        starts[block + 1] = count;
    }
    for (int block = 0; block < BLOCKS; block++)
        starts[block + 1] += starts[block];

    edges.count = starts[BLOCKS];
    edges.rows = malloc((edges.count + 1) * sizeof *edges.rows);
    edges.columns = malloc((edges.count + 1) * sizeof *edges.columns);
    edges.weights = malloc((edges.count + 1) * sizeof *edges.weights);
    if (!edges.rows || !edges.columns || !edges.weights) {
        free_edges(&edges);
        return GrB_OUT_OF_MEMORY;
    }

#pragma omp parallel for schedule(dynamic)
    for (int block = 0; block < BLOCKS; block++)
        for (int64_t slot = block * block_size, k = starts[block]; k < starts[block + 1]; slot++) {
            const edge e = edge_at(context, slot);
            for (int back = 0; back < copies && e.i != e.j; back++, k++) {
                edges.rows[k] = (back ? e.j : e.i) * edges.stride;
                edges.columns[k] = (back ? e.i : e.j) * edges.stride;
                edges.weights[k] = edge_weight(e.i, e.j);
            }
        }
    *result = edges;
    return GrB_SUCCESS;
}

void free_edges(edge_list *edges)
{
    free(edges->rows);
    free(edges->columns);
    free(edges->weights);
    *edges = (edge_list){0};
}

typedef struct {
    GrB_Index *rows, *columns, n, shift;
} listed_entries;

static GrB_Info allocate_entries(listed_entries *list, GrB_Index count)
{
    list->rows = malloc((count + 1) * sizeof *list->rows);
    list->columns = malloc((count + 1) * sizeof *list->columns);
    return list->rows && list->columns ? GrB_SUCCESS : GrB_OUT_OF_MEMORY;
}

static edge listed_edge(const void *context, int64_t slot)
{
    const listed_entries *list = context;
    return (edge){list->rows[slot], (list->columns[slot] + list->shift) % list->n};
}

static edge band_edge(const void *context, int64_t slot)
{
    const graph_recipe *recipe = context;
    const uint64_t i = slot / recipe->edge_factor, j = i + 1 + slot % recipe->edge_factor;
    const bool dropped = scramble(scramble(recipe->seed) + slot) % 16 == 0;
    return dropped || j >> recipe->scale ? (edge){0} : (edge){i, j};
}

/* Each crossing has a slot for the street to the right, the one down and the diagonal between. */
enum { RIGHT, DOWN, DIAGONAL, ROAD_SLOTS };

static edge road_edge(const void *context, int64_t slot)
{
    const graph_recipe *recipe = context;
    const uint64_t width = (uint64_t)1 << recipe->scale / 2;
    const uint64_t i = slot / ROAD_SLOTS, way = slot % ROAD_SLOTS;
    const uint64_t j = i + (way != DOWN) + (way != RIGHT) * width;
    const uint64_t draw = scramble(scramble(recipe->seed) + slot);
    const bool built = way == DIAGONAL ? draw % 16 == 0 : draw % 4 != 0;
    const bool inside = j >> recipe->scale == 0 && (way == DOWN || j % width != 0);
    return built && inside ? (edge){i, j} : (edge){0};
}

/* Each street has a slot for each direction, and one in four loses either. */
static edge oneway_edge(const void *context, int64_t slot)
{
    const graph_recipe *recipe = context;
    const edge street = road_edge(recipe, slot / 2);
    const uint64_t back = slot % 2;
    if (scramble(scramble(~recipe->seed) + slot / 2) % 8 == back)
        return (edge){0};
    return back ? (edge){street.j, street.i} : street;
}

/* On the CPU: that is where the lists are wanted, and the GPU stays cold for the first runs. */
static GrB_Info draw_on_host(DxB_Arrays *drawn, graph_recipe recipe)
{
    const GrB_Index n = (GrB_Index)1 << recipe.scale;
    const bool skewed = recipe.kind == GRAPH_RMAT || recipe.kind == GRAPH_DIRECTED;
    const DxB_RandomOptions options = {.kind = skewed                      ? DxB_RANDOM_RMAT
                                               : recipe.kind == GRAPH_GRID ? DxB_RANDOM_GRID
                                                                           : DxB_RANDOM_UNIFORM,
                                       .seed = recipe.seed,
                                       .nrows = n,
                                       .ncols = n,
                                       .edges = n * recipe.edge_factor,
                                       .heaviest = 1,
                                       .grid_width = (GrB_Index)1 << recipe.scale / 2,
                                       .grid_gaps = 1.0 / 16};
    int64_t device = DxB_DEVICE_AUTO;
    DxB_Option_get(&device, DxB_DEVICE);
    DxB_Option_set(DxB_DEVICE, DxB_DEVICE_CPU);
    const GrB_Info info = DxB_Arrays_random(drawn, GrB_BOOL, &options);
    DxB_Option_set(DxB_DEVICE, device);
    return info;
}

GrB_Info generate_edges(edge_list *edges, graph_recipe recipe)
{
    if (recipe.scale < 1 || recipe.scale > LARGEST_SCALE || recipe.edge_factor < 1)
        return GrB_INVALID_VALUE;
    const int64_t n = (int64_t)1 << recipe.scale;
    edge_list shape = {.vertex_count = n, .stride = 1, .directed = is_directed(recipe.kind)};
    if (recipe.kind == GRAPH_BAND)
        return collect_edges(edges, shape, n * recipe.edge_factor, band_edge, &recipe);
    if (recipe.kind == GRAPH_ROAD)
        return collect_edges(edges, shape, n * ROAD_SLOTS, road_edge, &recipe);
    if (recipe.kind == GRAPH_ONEWAY)
        return collect_edges(edges, shape, 2 * n * ROAD_SLOTS, oneway_edge, &recipe);

    GrB_Info info;
    DxB_Arrays drawn = {0};
    listed_entries list = {.n = n};
    GrB_Index count;
    TRY(draw_on_host(&drawn, recipe));
    TRY(GrB_Vector_size(&count, drawn.rows));
    TRY(allocate_entries(&list, count));
    TRY(DxB_Vector_export(list.rows, count, DxB_HOST_MEMORY, drawn.rows));
    TRY(DxB_Vector_export(list.columns, count, DxB_HOST_MEMORY, drawn.columns));
    DxB_Arrays_free(&drawn);
    for (int64_t i = 0; recipe.kind == GRAPH_HUB && i < n; i++) {
        list.rows[i] = i;
        list.columns[i] = n / 2;
    }
    for (GrB_Index k = 0; recipe.kind == GRAPH_THIN && k < count; k++)
        list.columns[k] %= THIN_WIDTH;
    /* Odd, so that the low bits of the ids vary too. */
    if (recipe.kind == GRAPH_HYPERSPARSE)
        shape.stride = ((uint64_t)1 << (HYPERSPARSE_SCALE - recipe.scale)) - 1;
    TRY(collect_edges(edges, shape, count, listed_edge, &list));

cleanup:
    DxB_Arrays_free(&drawn);
    free(list.rows);
    free(list.columns);
    return info;
}

GrB_Info generate_graph(GrB_Matrix *A, graph_recipe recipe)
{
    GrB_Info info;
    edge_list edges = {0};
    GrB_Matrix G = NULL;

    TRY(generate_edges(&edges, recipe));
    const GrB_Index n = edges.vertex_count * edges.stride;
    TRY(GrB_Matrix_new(&G, GrB_FP32, n, n));
    TRY(GrB_Matrix_build_FP32(G, edges.rows, edges.columns, edges.weights, edges.count,
                              GrB_SECOND_FP32));
    *A = G;
    G = NULL;

cleanup:
    GrB_free(&G);
    free_edges(&edges);
    return info;
}

GrB_Info edges_of_matrix(edge_list *edges, GrB_Matrix A, uint64_t shift, bool directed)
{
    GrB_Info info;
    listed_entries list = {.shift = shift};
    GrB_Index rows, columns, count;

    TRY(GrB_Matrix_nrows(&rows, A));
    TRY(GrB_Matrix_ncols(&columns, A));
    TRY(GrB_Matrix_nvals(&count, A));
    list.n = rows > columns ? rows : columns;
    TRY(allocate_entries(&list, count));
    TRY(GrB_Matrix_extractTuples_FP32(list.rows, list.columns, NULL, &count, A));
    TRY(collect_edges(edges, (edge_list){.vertex_count = list.n, .stride = 1, .directed = directed},
                      count, listed_edge, &list));

cleanup:
    free(list.rows);
    free(list.columns);
    return info;
}

GrB_Info sort_edges(edge_list *edges)
{
    GrB_Info info;
    GrB_Matrix A = NULL;
    const GrB_Index n = edges->vertex_count * edges->stride;
    GrB_Index count = edges->count;

    TRY(GrB_Matrix_new(&A, GrB_FP32, n, n));
    TRY(GrB_Matrix_build_FP32(A, edges->rows, edges->columns, edges->weights, count,
                              GrB_SECOND_FP32));
    TRY(GrB_Matrix_extractTuples_FP32(edges->rows, edges->columns, edges->weights, &count, A));
    edges->count = (int64_t)count;

cleanup:
    GrB_free(&A);
    return info;
}
