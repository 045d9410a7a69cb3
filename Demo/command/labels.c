/* Between vertices and what the file calls them. */
#include "graph.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

label label_of(const graph *G, GrB_Index vertex)
{
    const DxB_Graph *file = &G->file;
    const GrB_Index row = G->rows ? G->rows[vertex] : vertex;
    if (file->names)
        return (label){.name = file->names[row]};
    return (label){.number = file->numbers ? file->numbers[row] : row + file->facts.first_index};
}

const char *label_text(const graph *G, GrB_Index vertex)
{
    static char digits[24];
    const label found = label_of(G, vertex);
    if (found.name)
        return found.name;
    snprintf(digits, sizeof digits, "%" PRIu64, found.number);
    return digits;
}

static int compare_names(const void *x, const void *y, void *G)
{
    return strcmp(label_text(G, *(const GrB_Index *)x), label_text(G, *(const GrB_Index *)y));
}

/* Sets *vertex to the one with the next label if none has this one. Numbers rise already. */
bool find_vertex(GrB_Index *vertex, graph *G, const char *text)
{
    char *end;
    const GrB_Index number = strtoull(text, &end, 10);
    if (G->n == 0)
        return false;
    if (G->file.names && !G->by_name) {
        G->by_name = allocate(G->n, sizeof *G->by_name);
        for (GrB_Index v = 0; v < G->n; v++)
            G->by_name[v] = v;
        qsort_r(G->by_name, G->n, sizeof *G->by_name, compare_names, G);
    }
    GrB_Index low = 0;
    for (GrB_Index high = G->n - 1; low < high;) {
        const GrB_Index middle = low + (high - low) / 2;
        const label there = label_of(G, G->by_name ? G->by_name[middle] : middle);
        if (there.name ? strcmp(there.name, text) < 0 : there.number < number)
            low = middle + 1;
        else
            high = middle;
    }
    *vertex = G->by_name ? G->by_name[low] : low;
    const label found = label_of(G, *vertex);
    return found.name ? strcmp(found.name, text) == 0
                      : end > text && !*end && found.number == number;
}

GrB_Index find_source(graph *G, const settings *asked)
{
    GrB_Index vertex = 0;
    if (G->n == 0)
        fail("%s: the graph has no vertices", asked->input);
    /* For one name, a scan is faster than sorting all. */
    while (asked->source && G->file.names && vertex < G->n &&
           strcmp(label_of(G, vertex).name, asked->source) != 0)
        vertex++;
    if (asked->source && (!G->file.names || vertex == G->n) &&
        !find_vertex(&vertex, G, asked->source))
        fail("%s: there is no vertex %s, but there is %s", asked->input, asked->source,
             label_text(G, vertex));
    report_label("source", label_of(G, vertex));
    return vertex;
}
