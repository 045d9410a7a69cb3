/* A graph as a list of weighted edges, which every library can take. Also read as CUDA C++. */
#ifndef DEMO_BENCH_EDGES_H
#define DEMO_BENCH_EDGES_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __CUDACC__
#define ON_BOTH_SIDES __host__ __device__
#else
#define ON_BOTH_SIDES
#endif

/* Edges come in no order, and perhaps more than once. An undirected one is listed both ways. */
typedef struct {
    int64_t vertex_count, count;
    uint64_t stride; /* vertex k has the id k * stride, in a matrix of vertex_count * stride rows */
    uint64_t *rows, *columns;
    float *weights;
    bool directed;
} edge_list;

/* The output function of SplitMix64 (Steele, Lea and Flood, OOPSLA 2014). */
static inline ON_BOTH_SIDES uint64_t scramble(uint64_t key)
{
    uint64_t z = (key + 1) * 0x9e3779b97f4a7c15u;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9u;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebu;
    return z ^ (z >> 31);
}

enum { HEAVIEST_EDGE = 255 };

/* From 1 to HEAVIEST_EDGE, and the same in both directions. */
static inline ON_BOTH_SIDES float edge_weight(uint64_t i, uint64_t j)
{
    return (float)(1 + scramble(i < j ? i << 32 ^ j : j << 32 ^ i) % HEAVIEST_EDGE);
}

#endif
