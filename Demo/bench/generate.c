/* Making lists of edges in parallel. Each slot of a graph yields one edge or none, by its number.
 */
#include "bench/generate.h"

#include "algorithms/algorithms.h"

#include <stdlib.h>

const char *const graph_kind_names[GRAPH_KIND_COUNT] = {"rmat", "grid", "uniform", "hub", "band"};

/* A loop stands for no edge. */
typedef struct {
    uint64_t i, j;
} edge;

typedef edge edge_source(const void *context, int64_t slot);

static GrB_Info collect_edges(edge_list *result, int64_t vertex_count, int64_t slots,
                              edge_source *edge_at, const void *context)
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

    edge_list edges = {.vertex_count = vertex_count, .count = starts[BLOCKS]};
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
            edges.rows[k] = edges.columns[k + 1] = e.i;
            edges.columns[k] = edges.rows[k + 1] = e.j;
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

/* One to one on `scale` bits. It is the same for all seeds, so two graphs share their hubs. */
static uint64_t renumber(uint64_t vertex, int scale)
{
    const uint64_t mask = ((uint64_t)1 << scale) - 1;
    for (int round = 0; round < 3; round++) {
        vertex = (vertex * 0x9e3779b97f4a7c15u + 0x7f4a7c15u) & mask;
        vertex ^= vertex >> (scale / 2 + 1);
    }
    return vertex;
}

/* Chakrabarti, Zhan and Faloutsos, "R-MAT: a recursive model for graph mining", 2004. */
static edge rmat_edge(int scale, uint64_t random)
{
    /* The quadrants have chances of .57, .19, .19 and .05, here as bounds on 16 bits. */
    enum { FIRST = 57 * 65536 / 100, SECOND = 76 * 65536 / 100, THIRD = 95 * 65536 / 100 };
    edge e = {0};
    for (int level = 0; level < scale; level++) {
        const unsigned chance = random >> 16 * (level % 4) & 0xffff;
        e.i = 2 * e.i + (chance >= SECOND);
        e.j = 2 * e.j + ((chance >= FIRST) ^ (chance >= SECOND) ^ (chance >= THIRD));
        if (level % 4 == 3)
            random = scramble(random);
    }
    return (edge){renumber(e.i, scale), renumber(e.j, scale)};
}

static edge generated_edge(const void *context, int64_t slot)
{
    const graph_recipe *recipe = context;
    const uint64_t random = scramble(scramble(recipe->seed) + slot);
    const uint64_t n = (uint64_t)1 << recipe->scale, width = (uint64_t)1 << recipe->scale / 2;
    const bool dropped = random % 16 == 0;
    edge e;
    switch (recipe->kind) {
    case GRAPH_RMAT:
        return rmat_edge(recipe->scale, random);
    case GRAPH_GRID:
        e.i = slot / 2;
        e.j = e.i + (slot % 2 ? width : (e.i & (width - 1)) != width - 1);
        return dropped || e.j >= n ? (edge){0} : e;
    case GRAPH_BAND:
        e.i = slot / recipe->edge_factor;
        e.j = e.i + 1 + slot % recipe->edge_factor;
        return dropped || e.j >= n ? (edge){0} : e;
    default:
        if (recipe->kind == GRAPH_HUB && (uint64_t)slot < n)
            return (edge){slot, n / 2};
        return (edge){random & (n - 1), random >> 32 & (n - 1)};
    }
}

GrB_Info generate_edges(edge_list *edges, graph_recipe recipe)
{
    if (recipe.scale < 1 || recipe.scale > LARGEST_SCALE || recipe.edge_factor < 1)
        return GrB_INVALID_VALUE;
    const int64_t n = (int64_t)1 << recipe.scale;
    const int64_t slots = n * (recipe.kind == GRAPH_GRID ? 2 : recipe.edge_factor);
    return collect_edges(edges, n, slots, generated_edge, &recipe);
}

GrB_Info generate_graph(GrB_Matrix *A, graph_recipe recipe)
{
    GrB_Info info;
    edge_list edges = {0};
    GrB_Matrix G = NULL;

    TRY(generate_edges(&edges, recipe));
    TRY(GrB_Matrix_new(&G, GrB_FP32, edges.vertex_count, edges.vertex_count));
    TRY(GrB_Matrix_build_FP32(G, edges.rows, edges.columns, edges.weights, edges.count,
                              GrB_SECOND_FP32));
    *A = G;
    G = NULL;

cleanup:
    GrB_free(&G);
    free_edges(&edges);
    return info;
}

typedef struct {
    GrB_Index *rows, *columns, n, shift;
} listed_entries;

static edge listed_edge(const void *context, int64_t slot)
{
    const listed_entries *list = context;
    return (edge){list->rows[slot], (list->columns[slot] + list->shift) % list->n};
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
    list.rows = malloc((count + 1) * sizeof *list.rows);
    list.columns = malloc((count + 1) * sizeof *list.columns);
    TRY(list.rows && list.columns ? GrB_SUCCESS : GrB_OUT_OF_MEMORY);
    TRY(GrB_Matrix_extractTuples_FP32(list.rows, list.columns, NULL, &count, A));
    TRY(collect_edges(edges, list.n, count, listed_edge, &list));

cleanup:
    free(list.rows);
    free(list.columns);
    return info;
}
