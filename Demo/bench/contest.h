/* What the benchmark asks of each library that it times. Also read as CUDA C++. */
#ifndef DEMO_BENCH_CONTEST_H
#define DEMO_BENCH_CONTEST_H

#include "bench/edges.h"

#include <stdbool.h>
#include <stddef.h>

/* X(name, relative tolerance of its checksum, whether it runs unless others are named,
 *   least bytes moved per entry of the input, per entry of the result and per vertex, description)
 *
 * Least bytes count 4 for a value or an index and 8 for an offset: each read once or written once.
 */
/* clang-format off */
#define JOBS(X) \
    X(build,           1e-12, true,  0, 0, 0,  "A from unsorted tuples on the host") \
    X(select,          1e-12, true,  8, 8, 16, "the half of A's entries above 127") \
    X(select_lower,    1e-12, true,  8, 8, 16, "A's lower triangle") \
    X(reduce,          1e-2,  true,  4, 0, 0,  "the sum of A") \
    X(reduce_rows,     1e-3,  true,  4, 4, 8,  "the sum of each row") \
    X(extract_rows,    1e-12, true,  0, 16, 16, "half the rows, by a list") \
    X(extract_both,    1e-12, true,  4, 8, 20, "half the rows and columns") \
    X(apply,           1e-12, true,  4, 4, 0,  "2 A") \
    X(transpose,       1e-12, true,  8, 8, 16, "A', never from a cache") \
    X(ewise_add,       1e-12, true,  8, 8, 24, "A + B, for a second graph B") \
    X(ewise_mult,      1e-11, true,  8, 8, 24, "A .* B") \
    X(mxv,             1e-3,  true,  8, 4, 12, "A x over plus.times, for a full x") \
    X(mxv_min_plus,    1e-12, true,  8, 4, 12, "the same over min.plus") \
    X(mxv_plus_second, 1e-3,  true,  4, 4, 12, "the same over plus.second") \
    X(mxm,             1e-11, true,  8, 8, 16, "A A; only A's light edges where that would be vast") \
    X(bfs,             1e-12, true,  0, 0, 0,  "breadth-first levels") \
    X(pagerank,        1e-3,  true,  0, 0, 0,  "20 rounds of PageRank") \
    X(sssp,            1e-12, true,  0, 0, 0,  "shortest paths; on a mesh or band only if named") \
    X(triangles,       0,     true,  0, 0, 0,  "the triangle count; R-MAT at scale 20 at most") \
    X(components,      1e-12, false, 0, 0, 0,  "connected components") \
    X(betweenness,     1e-3,  false, 0, 0, 0,  "betweenness from four sources") \
    X(dense_right,     1e-3,  false, 8, 8, 8,  "A X, for a full X of --width columns") \
    X(dense_left,      1e-3,  false, 8, 8, 8,  "X' A") \
    X(database,        1e-12, false, 0, 0, 0,  "100 rounds of small edits and a two-hop query") \
    X(mxv_rare,        1e-12, false, 8, 4, 12, "A x over max.minus, a semiring that few use") \
    X(small_calls,     1e-12, false, 0, 0, 0,  "1000 times eWiseAdd on ten entries") \
    X(small_counts,    1e-12, false, 0, 0, 0,  "1000 times select and nvals on ten entries") \
    X(set_elements,    1e-12, false, 0, 0, 0,  "up to a million setElement calls") \
    X(get_elements,    1e-12, false, 0, 0, 0,  "up to a million extractElement calls")
/* clang-format on */

#define JOB_ID(name, ...) JOB_##name,
typedef enum { JOBS(JOB_ID) JOB_COUNT } job_id;

static inline bool is_algorithm(job_id job)
{
    return job >= JOB_bfs && job <= JOB_betweenness;
}

static inline bool is_dense_product(job_id job)
{
    return job == JOB_dense_right || job == JOB_dense_left;
}

typedef struct {
    edge_list graph, second_graph; /* the second is there if a job needs it */
    float product_bound;           /* mxm takes the edges lighter than this */
    int width;                     /* of X */
} workload;

/* The x of A x. X(i, j) is x(i) + j. */
static inline ON_BOTH_SIDES float vector_value(uint64_t i)
{
    return (float)(1 + scramble(i) % 4);
}

/* A matrix's checksum is the sum of factor(i) C(i, j) factor(j)^2, a vector's that of
 * factor(i) w(i)^2, and a scalar's its value. */
static inline ON_BOTH_SIDES double checksum_factor(uint64_t i)
{
    return (double)(1 + scramble(~i) % 61);
}

typedef struct {
    int64_t input_entries, entries;
    double checksum;
} answer;

/* A function that returns text returns null on success, and otherwise what went wrong. */
typedef struct {
    const char *(*open)(char *name_and_version, size_t capacity);
    bool (*offers)(job_id job);
    /* Before each run, untimed: frees the last result and puts the operands in place. */
    const char *(*prepare)(job_id job, const workload *work);
    /* Timed: allocates the result, and returns when that is complete. */
    const char *(*run)(job_id job, const workload *work);
    const char *(*summarize)(answer *result);
    /* Frees all that was made from the workload. */
    void (*unload)(void);
    /* Bytes read plus bytes written per second of a device copy; null for a library of the host. */
    double (*copy_speed)(void);
    /* The GrB_init that the jobs were bound to; null for others. */
    void (*entry_point)(void);
    /* Grows when the library compiles a kernel; null if it never does. */
    int64_t (*compiles)(void);
    /* Grows while a general kernel stands in for a special one; null if none ever does. */
    int64_t (*general_launches)(void);
} contestant;

#endif
