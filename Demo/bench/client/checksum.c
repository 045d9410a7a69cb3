/* What becomes of a program's result. */
#include "bench/client/client.h"

#include <math.h>
#include <stdlib.h>

GrB_Info consume(const product *result)
{
    GrB_Info info = GrB_SUCCESS;
    double sum = 0;

    if (result->vector)
        TRY(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_FP64, result->vector, NULL));
    if (result->parents)
        TRY(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_FP64, result->parents, NULL));
    if (result->matrix)
        TRY(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_FP64, result->matrix, NULL));

cleanup:
    return info;
}

typedef struct {
    GrB_Index count, *rows, *columns;
    double *values;
} tuples;

static void free_tuples(tuples *t)
{
    free(t->rows);
    free(t->columns);
    free(t->values);
}

/* Those of the matrix if there is one, and otherwise the vector's, in column 0. */
static GrB_Info extract(tuples *t, GrB_Matrix matrix, GrB_Vector vector)
{
    const GrB_Info info =
        matrix ? GrB_Matrix_nvals(&t->count, matrix) : GrB_Vector_nvals(&t->count, vector);
    if (info != GrB_SUCCESS)
        return info;
    t->rows = calloc(t->count + 1, sizeof *t->rows);
    t->columns = calloc(t->count + 1, sizeof *t->columns);
    t->values = calloc(t->count + 1, sizeof *t->values);
    if (!t->rows || !t->columns || !t->values)
        return GrB_OUT_OF_MEMORY;
    return matrix ? GrB_Matrix_extractTuples_FP64(t->rows, t->columns, t->values, &t->count, matrix)
                  : GrB_Vector_extractTuples_FP64(t->rows, t->values, &t->count, vector);
}

/* Infinity, the distance of what is out of reach, counts as -1, and NaN as -2. */
static double weighted_sum(const tuples *t)
{
    long double sum = 0;
    for (GrB_Index k = 0; k < t->count; k++) {
        const double x = t->values[k], column = checksum_factor(t->columns[k]);
        sum += checksum_factor(t->rows[k]) * column * column * (isnan(x) ? -2 : isinf(x) ? -1 : x);
    }
    return (double)sum;
}

/* Any parent on the level before is right, so each is replaced by its level. */
static GrB_Info replace_by_levels(tuples *parents, const tuples *levels, GrB_Index n)
{
    double *level_of = calloc(n + 1, sizeof *level_of);
    if (!level_of)
        return GrB_OUT_OF_MEMORY;
    for (GrB_Index k = 0; k < levels->count; k++)
        level_of[levels->rows[k]] = 1 + levels->values[k];
    for (GrB_Index k = 0; k < parents->count; k++) {
        const double parent = parents->values[k];
        parents->values[k] = level_of[parent >= 0 && parent < (double)n ? (GrB_Index)parent : n];
    }
    free(level_of);
    return GrB_SUCCESS;
}

GrB_Info summarize(program_answer *summary, const product *result)
{
    GrB_Info info = GrB_SUCCESS;
    tuples entries = {0}, parents = {0};
    GrB_Index n;

    if (result->matrix || result->vector)
        TRY(extract(&entries, result->matrix, result->vector));
    if (result->parents) {
        TRY(GrB_Vector_size(&n, result->parents));
        TRY(extract(&parents, NULL, result->parents));
        TRY(replace_by_levels(&parents, &entries, n));
    }
    *summary = (program_answer){.modularity = result->modularity,
                                .entries = (int64_t)(entries.count + parents.count),
                                .checksum = result->scalar + weighted_sum(&entries) +
                                            weighted_sum(&parents)};

cleanup:
    free_tuples(&entries);
    free_tuples(&parents);
    return info;
}

void free_product(product *result)
{
    GrB_free(&result->vector);
    GrB_free(&result->parents);
    GrB_free(&result->matrix);
    result->scalar = 0;
}
