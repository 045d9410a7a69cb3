/* Random matrices. */
#include "toolbox/toolbox.h"

#include "toolbox/series.h"

#include <math.h>

typedef struct {
    dio_recipe recipe;
    const dio_type *type;
    dio_object *A; /* null if the arrays are wanted */
    DxB_Arrays arrays;
} drawing;

static GrB_Info set_quadrants(dio_recipe *recipe, const double odds[4])
{
    static const double graph500[] = {57, 19, 19, 5};
    if (odds[0] == 0 && odds[1] == 0 && odds[2] == 0 && odds[3] == 0)
        odds = graph500;
    const double total = odds[0] + odds[1] + odds[2] + odds[3];
    if (!isfinite(total) || fmin(fmin(odds[0], odds[1]), fmin(odds[2], odds[3])) < 0)
        return DIO_FAIL(GrB_INVALID_VALUE, "the odds of a quadrant are negative or not finite");
    double sum = 0;
    for (int k = 0; k < DIO_LENGTH(recipe->quadrants); k++)
        recipe->quadrants[k] = (uint64_t)((sum += odds[k]) / total * DIO_CERTAIN);
    return GrB_SUCCESS;
}

static GrB_Info read_options(dio_recipe *recipe, const DxB_RandomOptions *options)
{
    const GrB_Index n = options->nrows;
    const bool grid = options->kind == DxB_RANDOM_GRID;
    DIO_CHECK(dio_check_dimensions((int64_t)n, (int64_t)options->ncols));
    if ((unsigned)options->kind > DxB_RANDOM_GRID)
        return DIO_FAIL(GrB_INVALID_VALUE, "%d is not a DxB_RandomKind", (int)options->kind);
    if (n != options->ncols && (options->undirected || options->kind != DxB_RANDOM_UNIFORM))
        return DIO_FAIL(GrB_DIMENSION_MISMATCH, "a graph of that kind needs a square matrix");
    if (options->kind == DxB_RANDOM_RMAT && (n & (n - 1)) != 0)
        return DIO_FAIL(GrB_INVALID_VALUE, "R-MAT's size, %" PRIu64 ", is no power of two", n);
    if (options->edges > (GrB_Index)DIO_MAX_DIMENSION)
        return DIO_FAIL(GrB_INVALID_VALUE, "%" PRIu64 " edges are above 2^60", options->edges);
    if (grid && (options->grid_width == 0 || options->grid_width > (GrB_Index)DIO_MAX_DIMENSION))
        return DIO_FAIL(GrB_INVALID_VALUE, "grid_width is %" PRIu64, options->grid_width);
    if (!(options->grid_gaps >= 0 && options->grid_gaps <= 1))
        return DIO_FAIL(GrB_INVALID_VALUE, "grid_gaps, %g, is not a chance", options->grid_gaps);

    const GrB_Index edges = grid ? 2 * n : options->edges;
    *recipe = (dio_recipe){.kind = options->kind,
                           .undirected = options->undirected,
                           .seed = options->seed,
                           .row_count = n,
                           .column_count = options->ncols,
                           .heaviest = options->heaviest,
                           .edge_count = n && options->ncols ? (int64_t)edges : 0,
                           .scale = dio_bits_below((int64_t)n),
                           .width = options->grid_width,
                           .gaps = (uint64_t)(options->grid_gaps * DIO_CERTAIN)};
    return set_quadrants(recipe, options->quadrants);
}

static dio_matrix blank_series(dio_calculator *c, dio_type_code code, int64_t length)
{
    dio_matrix x = dio_matrix_shape(&dio_types[code], 1, length);
    DIO_STEP(c, dio_matrix_allocate_dense(&x, c->backend->side, DIO_FULL));
    return dio_values_of(c, x);
}

static void draw(dio_calculator *c, void *context)
{
    drawing *work = context;
    const dio_recipe *recipe = &work->recipe;
    const dio_side side = c->backend->side;
    const int64_t length = recipe->edge_count * (1 + recipe->undirected);
    dio_coo tuples = {blank_series(c, DIO_INT64, length), blank_series(c, DIO_INT64, length),
                      blank_series(c, DIO_FP64, length)};
    if (length > 0)
        DIO_STEP(c, c->backend->draw(c->backend, dio_buffer_data(tuples.rows.values, side),
                                     dio_buffer_data(tuples.columns.values, side),
                                     dio_buffer_data(tuples.values.values, side), recipe));
    if (recipe->heaviest == 1) {
        dio_matrix_release(&tuples.values);
        tuples.values = dio_repeated(c, work->type, 1, length);
    }
    tuples.values = dio_as(c, tuples.values, work->type);
    tuples = dio_coo_where(c, tuples, dio_with(c, dio_matrix_share(&tuples.rows), DIO_GE, 0));

    if (work->A) {
        const dio_operator first = dio_copying_operator(DIO_FIRST, work->type);
        const bool by_column = work->A->by_column;
        dio_matrix T = dio_tabulate(c, tuples, dio_size_of(work->A, false), by_column, &first);
        DIO_STEP(c, dio_object_take(c->backend, work->A, &T, by_column));
        dio_matrix_release(&T);
        return;
    }
    dio_array_of(c, &work->arrays.rows, tuples.rows);
    dio_array_of(c, &work->arrays.columns, tuples.columns);
    dio_array_of(c, &work->arrays.values, tuples.values);
    if (c->info != GrB_SUCCESS)
        dio_free_layout_arrays(&work->arrays);
}

GrB_Info dio_random(dio_object **A, DxB_Arrays *arrays, const dio_type *type,
                    const DxB_RandomOptions *options)
{
    GrB_Info info = GrB_SUCCESS;
    drawing work = {.type = type, .arrays = {.nrows = options->nrows, .ncols = options->ncols}};
    DIO_TRY(dio_check_cast(&dio_types[DIO_FP64], "a weight", type, "the output"));
    DIO_TRY(read_options(&work.recipe, options));
    if (A)
        DIO_TRY(dio_object_new(&work.A, type, (int64_t)options->nrows, (int64_t)options->ncols));
    DIO_TRY(dio_calculate(
        (dio_calculation){.name = "random",
                          .body = draw,
                          .context = &work,
                          .work = 4.0 * DIO_BUILD_WORK * (double)work.recipe.edge_count}));
    if (A)
        *A = work.A;
    else
        *arrays = work.arrays;
    work.A = NULL;
cleanup:
    dio_object_free(work.A);
    return info;
}
