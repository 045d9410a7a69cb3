/* Results by vertex, as rankings and as tables. */
#include "graph.h"
#include "report.h"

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
        ranking[k] = (ranked_vertex){id_of(G, (GrB_Index)vertices[k]), values[k]};
    report_ranking(ranking, count);

    free(ranking);
    free(values);
    free(vertices);
    must(GrB_free(&sorted));
    must(GrB_free(&order));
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
        print_to_table("%" PRId64, id_of(G, v));
        if (number)
            print_to_table(",%s", isnan(number[v]) ? "" : format_real(text, number[v]));
        if (vertex && isnan(vertex[v]))
            print_to_table(",");
        else if (vertex)
            print_to_table(",%" PRId64, id_of(G, (GrB_Index)vertex[v]));
        print_to_table("\n");
    }
    close_table();
    free(number);
    free(vertex);
}

void save_edges(const graph *G, const settings *asked, const char *header, GrB_Matrix edges)
{
    if (!asked->output)
        return;
    GrB_Index count = entry_count(edges);
    GrB_Index *rows = allocate(count, sizeof *rows), *columns = allocate(count, sizeof *columns);
    int64_t *values = allocate(count, sizeof *values);
    must(GrB_Matrix_extractTuples_INT64(rows, columns, values, &count, edges));

    open_table(asked->output);
    print_to_table("%s\n", header);
    for (GrB_Index k = 0; k < count; k++)
        if (rows[k] < columns[k])
            print_to_table("%" PRId64 ",%" PRId64 ",%" PRId64 "\n", id_of(G, rows[k]),
                           id_of(G, columns[k]), values[k]);
    close_table();
    free(rows);
    free(columns);
    free(values);
}
