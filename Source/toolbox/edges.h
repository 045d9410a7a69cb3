/* The edges of random graphs. Each is a function of its number, in whole-number arithmetic. GPU
 * kernels embed this very text, so both sides draw the same graph. */
#ifndef DIO_TOOLBOX_EDGES_H
#define DIO_TOOLBOX_EDGES_H

#ifndef __cplusplus
#include <stdbool.h>
#include <stdint.h>
#define DIO_BOTH_SIDES static inline
#else
#define DIO_BOTH_SIDES static __device__ inline
#endif

/* As DxB_RandomKind. */
enum { DIO_UNIFORM_EDGES, DIO_RMAT_EDGES, DIO_GRID_EDGES };

/* Chances are counted out of this many. */
enum { DIO_CERTAIN = 1 << 16 };

typedef struct dio_recipe {
    int kind;
    bool undirected;
    uint64_t seed, row_count, column_count, heaviest;
    int64_t first_edge, edge_count; /* the run that is drawn */
    int scale;                      /* R-MAT: the bits of a vertex */
    uint64_t quadrants[3];          /* R-MAT: the chance of the first one, two and three */
    uint64_t width, gaps;           /* a grid's */
} dio_recipe;

typedef struct {
    int64_t i, j; /* both -1 if there is no edge of that number */
    double weight;
} dio_edge;

/* The output function of SplitMix64 (Steele, Lea and Flood, OOPSLA 2014). */
DIO_BOTH_SIDES uint64_t dio_scramble(uint64_t key)
{
    uint64_t z = (key + 1) * 0x9e3779b97f4a7c15u;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9u;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebu;
    return z ^ (z >> 31);
}

/* One to one on `scale` bits. It is the same for all seeds, so two graphs share their hubs. */
DIO_BOTH_SIDES int64_t dio_renumber(uint64_t vertex, int scale)
{
    for (int round = 0; round < 3; round++) {
        vertex = (vertex * 0x9e3779b97f4a7c15u + 0x7f4a7c15u) & (((uint64_t)1 << scale) - 1);
        vertex ^= vertex >> (scale / 2 + 1);
    }
    return (int64_t)vertex;
}

/* Chakrabarti, Zhan and Faloutsos, "R-MAT: a recursive model for graph mining", 2004. */
DIO_BOTH_SIDES void dio_draw_rmat(dio_edge *edge, const dio_recipe *recipe, uint64_t random)
{
    const uint64_t *bounds = recipe->quadrants;
    uint64_t i = 0, j = 0;
    for (int level = 0; level < recipe->scale; level++) {
        const uint64_t chance = (random >> 16 * (level % 4)) % DIO_CERTAIN;
        i = 2 * i + (chance >= bounds[1]);
        j = 2 * j + ((chance >= bounds[0]) ^ (chance >= bounds[1]) ^ (chance >= bounds[2]));
        if (level % 4 == 3)
            random = dio_scramble(random);
    }
    edge->i = dio_renumber(i, recipe->scale);
    edge->j = dio_renumber(j, recipe->scale);
}

/* Each vertex has two numbers: for its edge along the line, and for that to the next line. */
DIO_BOTH_SIDES void dio_draw_grid(dio_edge *edge, const dio_recipe *recipe, uint64_t random,
                                  uint64_t number)
{
    const uint64_t i = number / 2, j = i + (number % 2 ? recipe->width : 1);
    const bool wraps = number % 2 == 0 && j % recipe->width == 0;
    if (!wraps && j < recipe->row_count && random % DIO_CERTAIN >= recipe->gaps) {
        edge->i = (int64_t)i;
        edge->j = (int64_t)j;
    }
}

/* By its place alone, so that repeats agree. */
DIO_BOTH_SIDES double dio_weigh(const dio_recipe *recipe, int64_t i, int64_t j)
{
    const bool turned = recipe->undirected && j < i;
    const uint64_t line = dio_scramble(dio_scramble(~recipe->seed) + (uint64_t)(turned ? j : i));
    const uint64_t random = dio_scramble(line + (uint64_t)(turned ? i : j));
    return recipe->heaviest ? (double)(1 + random % recipe->heaviest)
                            : (double)(1 + (random >> 11)) / (double)((uint64_t)1 << 53);
}

/* Writes the k-th edge of the run, and after it its reverse if the graph is undirected. */
DIO_BOTH_SIDES void dio_draw_edge(int64_t *rows, int64_t *columns, double *weights,
                                  const dio_recipe *recipe, int64_t k)
{
    const uint64_t number = (uint64_t)(recipe->first_edge + k);
    const uint64_t random = dio_scramble(dio_scramble(recipe->seed) + number);
    dio_edge edge = {-1, -1, 0};
    if (recipe->kind == DIO_RMAT_EDGES) {
        dio_draw_rmat(&edge, recipe, random);
    } else if (recipe->kind == DIO_GRID_EDGES) {
        dio_draw_grid(&edge, recipe, random, number);
    } else {
        edge.i = (int64_t)(random % recipe->row_count);
        edge.j = (int64_t)(dio_scramble(random) % recipe->column_count);
    }
    if (recipe->undirected && edge.i == edge.j)
        edge.i = edge.j = -1;
    edge.weight = dio_weigh(recipe, edge.i, edge.j);

    const int directions = 1 + recipe->undirected;
    for (int reverse = 0; reverse < directions; reverse++) {
        rows[k * directions + reverse] = reverse ? edge.j : edge.i;
        columns[k * directions + reverse] = reverse ? edge.i : edge.j;
        weights[k * directions + reverse] = edge.weight;
    }
}

#endif
