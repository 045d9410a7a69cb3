/* Graphs and comparisons for the large tests. */
#include "large.h"

#include "algorithms/algorithms.h"
#include "bench/generate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

int gpu_gibibytes(void)
{
    const char *description = NULL;
    OK(DxB_Device_describe(&description));
    const char *last_item = strrchr(description, ',');
    return last_item && strstr(last_item, "GiB") ? (int)strtol(last_item + 1, NULL, 10) : 0;
}

GrB_Matrix power_law_graph(void)
{
    GrB_Matrix A = NULL;
    const graph_recipe recipe = {GRAPH_RMAT, gpu_gibibytes() ? 18 : 9, USUAL_EDGE_FACTOR, 1};
    use_device(DxB_DEVICE_CPU);
    OK(generate_graph(&A, recipe));
    return A;
}

GrB_Matrix as_column(GrB_Vector v)
{
    GrB_Matrix A = NULL;
    GrB_Index n = 0;
    OK(GrB_Vector_size(&n, v));
    OK(GrB_Matrix_new(&A, GrB_FP32, n, 1));
    OK(GrB_Col_assign(A, NULL, NULL, v, GrB_ALL, n, 0, NULL));
    OK(GrB_free(&v));
    return A;
}

GrB_Matrix pagerank_of(GrB_Matrix A)
{
    GrB_Vector scores = NULL;
    OK(DxB_pagerank(&scores, &(DxB_Convergence){0}, A, NULL,
                    (DxB_PageRankSettings){.type = GrB_FP32, .damping = 0.85, .max_rounds = 8}));
    return as_column(scores);
}

typedef struct {
    GrB_Index count, *rows, *columns;
    float *values;
} entries;

static entries take_entries(GrB_Matrix A)
{
    entries list = {.count = matrix_count(A)};
    list.rows = malloc((list.count + 1) * (2 * sizeof *list.rows + sizeof *list.values));
    if (!list.rows)
        abort();
    list.columns = list.rows + list.count;
    list.values = (float *)(list.columns + list.count);
    OK(GrB_Matrix_extractTuples_FP32(list.rows, list.columns, list.values, &list.count, A));
    OK(GrB_free(&A));
    return list;
}

void check_close(GrB_Matrix got, GrB_Matrix want, double tolerance)
{
    const entries a = take_entries(got), b = take_entries(want);
    cr_assert_gt(b.count, 0);
    EQUAL(a.count, b.count);
    for (GrB_Index k = 0; k < a.count && k < b.count; k++) {
        EQUAL(a.rows[k], b.rows[k]);
        EQUAL(a.columns[k], b.columns[k]);
        if (!(fabsf(a.values[k] - b.values[k]) <= tolerance * fabsf(b.values[k])))
            cr_assert_fail("entry %zu is %.9g, not %.9g", (size_t)k, a.values[k], b.values[k]);
    }
    free(a.rows);
    free(b.rows);
}
