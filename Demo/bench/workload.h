/* A graph that was asked for, and its edges. */
#ifndef DEMO_BENCH_WORKLOAD_H
#define DEMO_BENCH_WORKLOAD_H

#include "bench/client/protocol.h"
#include "bench/contest.h"
#include "bench/generate.h"

typedef enum { NOT_CHOSEN, BY_FAMILY, BY_NAME } program_choice;

typedef struct {
    const char *path; /* or null, for a generated graph */
    graph_recipe recipe;
    bool directed;
    program_choice programs[PROGRAM_COUNT];
} graph_choice;

void name_graph(char name[TEXT_SIZE], graph_choice graph);
/* Why an algorithm cannot run on this graph, or null. */
const char *obstacle(graph_choice graph, bool needs_undirected);

/* Has what the chosen jobs need. Returns null, or what went wrong. */
const char *make_workload(workload *work, graph_choice graph, const bool *chosen);

#endif
