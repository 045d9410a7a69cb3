/* Results by vertex, as rankings and as tables. */
#include "algorithms/index_lists.h"
#include "graph.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* The vector as an array, with NaN where it has no entry; null if it is null. */
static double *values_of(GrB_Vector v, GrB_Index n)
{
    if (!v)
        return NULL;
    GrB_Vector full = NULL;
    double *values = allocate(n, sizeof *values);
    must(GrB_Vector_new(&full, GrB_FP64, n));
    must(GrB_assign(full, NULL, NULL, NAN, GrB_ALL, n, NULL));
    must(GrB_assign(full, v, NULL, v, GrB_ALL, n, GrB_DESC_S));
    must(GrB_Vector_extractTuples_FP64(NULL, values, &n, full));
    must(GrB_free(&full));
    return values;
}

void end_computing(GrB_Vector result)
{
    must(GrB_Vector_wait(result, GrB_MATERIALIZE));
    end_phase("compute");
}

void report_top(const graph *G, GrB_Vector scores, const settings *asked)
{
    GrB_Index count = (GrB_Index)asked->top < G->n ? (GrB_Index)asked->top : G->n;
    GrB_Vector sorted = NULL, order = NULL;
    must(GrB_Vector_new(&sorted, GrB_FP64, G->n));
    must(GrB_Vector_new(&order, GrB_INT64, G->n));
    must(GxB_Vector_sort(sorted, order, GrB_GT_FP64, scores, NULL));
    must(GrB_Vector_resize(sorted, count));
    must(GrB_Vector_resize(order, count));

    double *values = values_of(sorted, count), *vertices = values_of(order, count);
    ranked_vertex *ranking = allocate(count, sizeof *ranking);
    for (GrB_Index k = 0; k < count; k++)
        ranking[k] = (ranked_vertex){label_of(G, (GrB_Index)vertices[k]), values[k]};
    report_ranking(ranking, count);

    free(ranking);
    free(values);
    free(vertices);
    must(GrB_free(&sorted));
    must(GrB_free(&order));
}

void report_groups(const graph *G, const char *key, GrB_Vector groups)
{
    GrB_Vector ones = NULL, sizes = NULL;
    must(GrB_Vector_new(&ones, GrB_INT64, G->n));
    must(GrB_Vector_new(&sizes, GrB_INT64, G->n));
    must(GrB_assign(ones, NULL, NULL, 1, GrB_ALL, G->n, NULL));
    must(scatter(sizes, groups, ones, GrB_PLUS_INT64));
    report_integer(key, count_of(sizes) + G->left_out);
    report_integer("largest_size", (int64_t)total_of(sizes, GrB_MAX_MONOID_UINT64));
    must(GrB_free(&ones));
    must(GrB_free(&sizes));
}

static void print_vertex(const graph *G, GrB_Index vertex)
{
    const label found = label_of(G, vertex);
    if (found.name)
        print_label_to_table(found.name);
    else
        print_to_table("%" PRIu64, found.number);
}

void save_results(const graph *G, const settings *asked, const char *header, GrB_Vector numbers,
                  GrB_Vector vertices)
{
    if (!asked->output)
        return;
    double *number = values_of(numbers, G->n), *vertex = values_of(vertices, G->n);
    open_table(asked->output);
    print_to_table("%s\n", header);
    for (GrB_Index v = 0; v < G->n; v++) {
        char text[REAL_WIDTH];
        print_vertex(G, v);
        if (number)
            print_to_table(",%s", isnan(number[v]) ? "" : format_real(text, number[v]));
        if (vertex)
            print_to_table(",");
        if (vertex && !isnan(vertex[v]))
            print_vertex(G, (GrB_Index)vertex[v]);
        print_to_table("\n");
    }
    close_table();
    free(number);
    free(vertex);
}

void save_edges(const graph *G, const settings *asked, const char *header, GrB_Matrix edges,
                bool one_way)
{
    if (!asked->output)
        return;
    GrB_Index count = entry_count(edges);
    GrB_Index *rows = allocate(count, sizeof *rows), *columns = allocate(count, sizeof *columns);
    double *values = allocate(count, sizeof *values);
    must(GrB_Matrix_extractTuples_FP64(rows, columns, values, &count, edges));

    open_table(asked->output);
    print_to_table("%s\n", header);
    for (GrB_Index k = 0; k < count; k++) {
        if (one_way && rows[k] >= columns[k])
            continue;
        print_vertex(G, rows[k]);
        print_to_table(",");
        print_vertex(G, columns[k]);
        print_to_table(",%s\n", format_real((char[REAL_WIDTH]){0}, values[k]));
    }
    close_table();
    free(rows);
    free(columns);
    free(values);
}
