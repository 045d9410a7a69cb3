/* Random matrices. */
#include "toolbox/toolbox.h"

#include "toolbox/edges.h"
#include "toolbox/tuples.h"

#include <math.h>

typedef struct {
    dio_recipe recipe;
    const dio_type *type;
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

GrB_Info dio_read_recipe(dio_recipe *recipe, const DxB_RandomOptions *options)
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

static GrB_Info draw(dio_coo *tuples, const drawing *work)
{
    const dio_backend *backend = tuples->backend;
    const int64_t length = work->recipe.edge_count * (1 + work->recipe.undirected);
    dio_matrix *const arrays[] = {&tuples->rows, &tuples->columns, &tuples->values};
    void *data[DIO_LENGTH(arrays)];
    for (int k = 0; k < DIO_LENGTH(arrays); k++) {
        *arrays[k] = dio_matrix_shape(&dio_types[k < 2 ? DIO_INT64 : DIO_FP64], 1, length);
        DIO_CHECK(length > 0 ? dio_matrix_allocate_dense(arrays[k], backend->side, DIO_FULL)
                             : dio_matrix_make_empty(arrays[k]));
        data[k] = dio_buffer_data(arrays[k]->values, backend->side);
    }
    if (length > 0)
        DIO_CHECK(backend->draw(backend, data[0], data[1], data[2], &work->recipe));
    DIO_CHECK(work->recipe.heaviest == 1 ? dio_step_repeat(&tuples->values, work->type, 1, length)
                                         : dio_step_cast(backend, &tuples->values, work->type));
    DIO_CHECK(dio_step_arithmetic(backend, dio_matrix_copy(&tuples->x, &tuples->rows), DIO_GE, 0));
    return dio_coo_keep(tuples);
}

static GrB_Info run_matrix(dio_execution *run)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_object *C = run->call->C;
    const dio_operator first = dio_copying_operator(DIO_FIRST, C->stored.type);
    dio_coo tuples = {.backend = run->backend};
    DIO_TRY(draw(&tuples, run->call->details));
    DIO_TRY(dio_coo_build(&run->T, &tuples, dio_size_of(C, false), C->by_column, &first));
cleanup:
    return dio_coo_end(&tuples, info);
}

static GrB_Info run_arrays(dio_execution *run)
{
    GrB_Info info = GrB_SUCCESS;
    drawing *work = run->call->details;
    dio_coo tuples = {.backend = run->backend};
    dio_free_layout_arrays(&work->arrays); /* of an earlier attempt */
    DIO_TRY(draw(&tuples, work));
    DIO_TRY(dio_give_array(&work->arrays.rows, &tuples.rows));
    DIO_TRY(dio_give_array(&work->arrays.columns, &tuples.columns));
    DIO_TRY(dio_give_array(&work->arrays.values, &tuples.values));
cleanup:
    return dio_coo_end(&tuples, info);
}

static double draw_work(const dio_record *record, DIO_UNUSED const dio_plan *plan,
                        DIO_UNUSED dio_side side)
{
    return 4.0 * DIO_BUILD_WORK * (double)((drawing *)record->call->details)->recipe.edge_count;
}

static const dio_operation matrix_operation = {dio_orient_like_output, DIO_REPLACES,
                                               .methods = {{.work = draw_work, .run = run_matrix}}};
static const dio_operation arrays_operation = {NULL, DIO_DELIVERED,
                                               .methods = {{.work = draw_work, .run = run_arrays}}};

GrB_Info dio_random(dio_object **A, DxB_Arrays *arrays, const dio_type *type,
                    const DxB_RandomOptions *options)
{
    GrB_Info info = GrB_SUCCESS;
    drawing work = {.type = type, .arrays = {.nrows = options->nrows, .ncols = options->ncols}};
    dio_call call = {"random", .details = &work};
    DIO_TRY(dio_check_cast(&dio_types[DIO_FP64], "a weight", type, "the output"));
    DIO_TRY(dio_read_recipe(&work.recipe, options));
    if (A)
        DIO_TRY(dio_object_new(&call.C, type, (int64_t)options->nrows, (int64_t)options->ncols));
    DIO_TRY(dio_submit(&call, A ? &matrix_operation : &arrays_operation));
    if (A)
        *A = call.C;
    else
        *arrays = work.arrays;
    return GrB_SUCCESS;
cleanup:
    dio_object_free(call.C);
    dio_free_layout_arrays(&work.arrays);
    return info;
}
