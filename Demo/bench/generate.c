/* Making lists of edges in parallel. Each numbered slot of a graph yields one edge or none. */
#include "bench/generate.h"

#include "algorithms/algorithms.h"

#include <dioid.h>
#include <stdlib.h>

const char *const graph_kind_names[GRAPH_KIND_COUNT] = {"rmat", "grid", "uniform",    "hub",
                                                        "band", "thin", "hypersparse"};

enum { THIN_WIDTH = 256, HYPERSPARSE_SCALE = 40 };

/* A loop stands for no edge. */
typedef struct {
    uint64_t i, j;
} edge;

typedef edge edge_source(const void *context, int64_t slot);

static GrB_Info collect_edges(edge_list *result, int64_t vertex_count, uint64_t stride,
                              int64_t slots, edge_source *edge_at, const void *context)
{
    enum { BLOCKS = 1024 };
    const int64_t block_size = slots / BLOCKS + 1;
    int64_t starts[BLOCKS + 1] = {0};

#pragma omp parallel for schedule(dynamic)
    for (int block = 0; block < BLOCKS; block++) {
        int64_t count = 0;
        for (int64_t slot = block * block_size; slot < (block + 1) * block_size && slot < slots;
             slot++) {
            const edge e = edge_at(context, slot);
            count += e.i != e.j ? 2 : 0;
        }
        starts[block + 1] = count;
    }
    for (int block = 0; block < BLOCKS; block++)
        starts[block + 1] += starts[block];

    edge_list edges = {.vertex_count = vertex_count, .count = starts[BLOCKS], .stride = stride};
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
            if (e.i == e.j)
                continue;
            edges.rows[k] = edges.columns[k + 1] = e.i * stride;
            edges.columns[k] = edges.rows[k + 1] = e.j * stride;
            edges.weights[k] = edges.weights[k + 1] = edge_weight(e.i, e.j);
            k += 2;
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

/* On the CPU: that is where the lists are wanted, and the GPU stays cold for the first runs. */
static GrB_Info draw_on_host(DxB_Arrays *drawn, graph_recipe recipe)
{
    const GrB_Index n = (GrB_Index)1 << recipe.scale;
    const DxB_RandomOptions options = {.kind = recipe.kind == GRAPH_RMAT   ? DxB_RANDOM_RMAT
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
    if (recipe.kind == GRAPH_BAND)
        return collect_edges(edges, n, 1, n * recipe.edge_factor, band_edge, &recipe);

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
    const uint64_t stride = recipe.kind == GRAPH_HYPERSPARSE
                                ? ((uint64_t)1 << (HYPERSPARSE_SCALE - recipe.scale)) - 1
                                : 1;
    TRY(collect_edges(edges, n, stride, count, listed_edge, &list));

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

GrB_Info edges_of_matrix(edge_list *edges, GrB_Matrix A, uint64_t shift)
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
    TRY(collect_edges(edges, list.n, 1, count, listed_edge, &list));

cleanup:
    free(list.rows);
    free(list.columns);
    return info;
}
