/* The sample graphs and their serial answers. */
#include "plain_graph.h"

#include <math.h>
#include <string.h>

static int random_below(int bound)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (int)((state >> 33) % (uint64_t)bound);
}

static bool wants_edge(int number, int n, int i, int j)
{
    switch (number) {
    case 0:
    case 1:
        return false;
    case 2:
        return j == (i + 37) % n && j != 5;
    case 3:
        return (j == i + 1 && j % 12 != 0) || j == i + 12;
    case 4:
        return random_below(i % 70 == 69 ? 1 : 150) == 0;
    default:
        return random_below(400 >> (2 * (number - 5))) == 0;
    }
}

const plain_graph *sample_graph(int number, bool directed)
{
    static plain_graph graph;
    memset(&graph, 0, sizeof graph);
    const int n = graph.n = number == 0 ? 1 : MAX_VERTICES - number;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            if (!wants_edge(number, n, i, j) || (!directed && i == j))
                continue;
            graph.edge[i][j] = true;
            graph.weight[i][j] = random_below(10);
            if (!directed) {
                graph.edge[j][i] = true;
                graph.weight[j][i] = graph.weight[i][j];
            }
        }
    return &graph;
}

GrB_Matrix matrix_from(const plain_graph *graph, bool transposed)
{
    GrB_Matrix A = NULL;
    OK(GrB_Matrix_new(&A, GrB_FP64, graph->n, graph->n));
    for (int i = 0; i < graph->n; i++)
        for (int j = 0; j < graph->n; j++)
            if (graph->edge[i][j])
                OK(GrB_Matrix_setElement_FP64(A, graph->weight[i][j], transposed ? j : i,
                                              transposed ? i : j));
    OK(GrB_Matrix_wait(A, GrB_MATERIALIZE));
    return A;
}

void plain_levels(int *levels, const plain_graph *graph, int source)
{
    int queue[MAX_VERTICES] = {source};
    for (int v = 0; v < MAX_VERTICES; v++)
        levels[v] = v == source ? 0 : UNREACHED;
    for (int head = 0, tail = 1; head < tail; head++)
        for (int v = 0; v < graph->n; v++)
            if (graph->edge[queue[head]][v] && levels[v] == UNREACHED) {
                levels[v] = levels[queue[head]] + 1;
                queue[tail++] = v;
            }
}

void plain_pagerank(double *scores, const plain_graph *graph, bool weighted)
{
    const int n = graph->n;
    for (int v = 0; v < n; v++)
        scores[v] = 1.0 / n;
    for (int round = 0; round < 200; round++) {
        double next[MAX_VERTICES] = {0};
        for (int u = 0; u < n; u++) {
            double total = 0;
            for (int v = 0; v < n; v++)
                total += weighted ? graph->weight[u][v] : graph->edge[u][v];
            for (int v = 0; v < n; v++) {
                const double part = weighted ? graph->weight[u][v] : graph->edge[u][v];
                next[v] += scores[u] * (0.15 / n + 0.85 * (total > 0 ? part / total : 1.0 / n));
            }
        }
        memcpy(scores, next, n * sizeof *scores);
    }
}

void plain_distances(double *distances, const plain_graph *graph, int source)
{
    for (int v = 0; v < MAX_VERTICES; v++)
        distances[v] = v == source ? 0 : INFINITY;
    for (bool changed = true; changed;) {
        changed = false;
        for (int u = 0; u < graph->n; u++)
            for (int v = 0; v < graph->n; v++)
                if (graph->edge[u][v] && distances[u] + graph->weight[u][v] < distances[v]) {
                    distances[v] = distances[u] + graph->weight[u][v];
                    changed = true;
                }
    }
}

/* The levels from a source, and how many shortest paths lead to each vertex. */
static void count_paths(int *levels, double *paths, const plain_graph *graph, int source)
{
    plain_levels(levels, graph, source);
    for (int v = 0; v < MAX_VERTICES; v++)
        paths[v] = v == source;
    for (int level = 0; level < graph->n; level++)
        for (int u = 0; u < graph->n; u++)
            for (int v = 0; levels[u] == level && v < graph->n; v++)
                if (graph->edge[u][v] && levels[v] == level + 1)
                    paths[v] += paths[u];
}

/* By the definition, not by Brandes's recurrence. */
void plain_betweenness(double *centrality, const plain_graph *graph, int source)
{
    int levels[MAX_VERTICES], onward_levels[MAX_VERTICES];
    double paths[MAX_VERTICES], onward_paths[MAX_VERTICES];
    count_paths(levels, paths, graph, source);
    for (int v = 0; v < graph->n; v++) {
        if (levels[v] <= 0)
            continue;
        count_paths(onward_levels, onward_paths, graph, v);
        for (int t = 0; t < graph->n; t++)
            if (onward_levels[t] > 0 && levels[v] + onward_levels[t] == levels[t])
                centrality[v] += paths[v] * onward_paths[t] / paths[t];
    }
}

int plain_support(const plain_graph *graph, int i, int j)
{
    int support = 0;
    for (int k = 0; k < graph->n; k++)
        support += graph->edge[i][k] && graph->edge[j][k];
    return support;
}

void plain_truss(plain_graph *graph, int k)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < graph->n; i++)
            for (int j = 0; j < i; j++)
                if (graph->edge[i][j] && plain_support(graph, i, j) < k - 2) {
                    graph->edge[i][j] = graph->edge[j][i] = false;
                    changed = true;
                }
    }
}

/* Removes a vertex of least degree, one at a time. */
void plain_cores(double *cores, const plain_graph *graph)
{
    bool removed[MAX_VERTICES] = {0};
    for (int step = 0, k = 0; step < graph->n; step++) {
        int least = graph->n, chosen = 0;
        for (int v = 0; v < graph->n; v++) {
            int degree = 0;
            for (int u = 0; u < graph->n; u++)
                degree += u != v && graph->edge[v][u] && !removed[u];
            if (!removed[v] && degree < least) {
                least = degree;
                chosen = v;
            }
        }
        k = least > k ? least : k;
        cores[chosen] = k;
        removed[chosen] = true;
    }
}

void plain_strong_components(double *labels, const plain_graph *graph)
{
    static int levels[MAX_VERTICES][MAX_VERTICES];
    for (int v = 0; v < graph->n; v++) {
        plain_levels(levels[v], graph, v);
        int least = 0;
        while (levels[v][least] == UNREACHED || levels[least][v] == UNREACHED)
            least++;
        labels[v] = least;
    }
}

bool plain_propagate(double *labels, const plain_graph *graph)
{
    double before[MAX_VERTICES];
    bool changed = false;
    memcpy(before, labels, graph->n * sizeof *labels);
    for (int v = 0; v < graph->n; v++) {
        int votes[MAX_VERTICES] = {0}, most = 0;
        for (int u = 0; u < graph->n; u++)
            if (u != v)
                votes[(int)before[u]] += graph->edge[u][v] + graph->edge[v][u];
        for (int label = 0; label < graph->n; label++)
            if (votes[label] > most) {
                most = votes[label];
                labels[v] = label;
            }
        changed |= labels[v] != before[v];
    }
    return changed;
}

double plain_clustering(const plain_graph *graph, int v)
{
    int neighbours[MAX_VERTICES], degree = 0, links = 0;
    for (int u = 0; u < graph->n; u++)
        if (u != v && (graph->edge[u][v] || graph->edge[v][u]))
            neighbours[degree++] = u;
    for (int a = 0; a < degree; a++)
        for (int b = 0; b < degree; b++)
            links += a != b && graph->edge[neighbours[a]][neighbours[b]];
    return degree < 2 ? 0 : (double)links / (degree * (degree - 1));
}

double plain_jaccard(const plain_graph *graph, int i, int j)
{
    int either = 0;
    for (int k = 0; k < graph->n; k++)
        either += graph->edge[i][k] || graph->edge[j][k];
    return either ? (double)plain_support(graph, i, j) / either : 0;
}
