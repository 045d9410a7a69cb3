/* The best entries of each row, and where they lie. */
#include "toolbox/toolbox.h"

#include "toolbox/series.h"

#include <math.h>

enum { VALUES, POSITIONS, RESULTS };

typedef struct {
    const dio_call *call;
    dio_object *outputs[RESULTS];
    bool largest, zeros;
    int64_t k;
} choosing;

/* Writes the outputs only once nothing more can fail. */
static void deliver(dio_calculator *c, const choosing *work, dio_matrix results[RESULTS],
                    bool transposed)
{
    for (int r = 0; r < RESULTS; r++) {
        const dio_object *output = work->outputs[r];
        if (output)
            results[r] = dio_as(c, results[r], output->stored.type);
        if (output && output->by_column != transposed)
            DIO_STEP(c, dio_step_transpose(c->backend, &results[r]));
    }
    for (int r = 0; r < RESULTS; r++) {
        dio_object *output = work->outputs[r];
        if (output)
            DIO_STEP(c, dio_object_take(c->backend, output, &results[r], output->by_column));
        dio_matrix_release(&results[r]);
    }
}

static void choose_one(dio_calculator *c, void *context)
{
    const choosing *work = context;
    const dio_size size = dio_size_of(work->call->A, work->call->transpose_A);
    dio_matrix A = {0}, results[RESULTS] = {0};
    DIO_STEP(c, dio_load(c->backend, &A, work->call->A, work->call->transpose_A));
    DIO_STEP(c, dio_step_compress(c->backend, &A));
    if (work->call->A->stored.type->code == DIO_BOOL)
        A = dio_as(c, A, &dio_types[DIO_UINT8]);
    if (work->zeros && A.entry_count > 0)
        DIO_STEP(c, dio_step_convert(c->backend, &A, DIO_SPARSE));

    if (A.entry_count > 0) {
        results[VALUES] = dio_matrix_shape(A.type, 1, A.stored_rows);
        results[POSITIONS] = dio_matrix_shape(&dio_types[DIO_INT64], 1, A.stored_rows);
        DIO_STEP(c, c->backend->best(c->backend, &results[VALUES], &results[POSITIONS], &A,
                                     work->largest, work->zeros));
    }
    const dio_list first_row = dio_range(0, 1);
    const dio_list names = {
        .count = A.stored_rows, .items = A.row_names, .wide = true, .rising = true};
    for (int r = 0; r < RESULTS; r++) {
        if (A.entry_count > 0)
            DIO_STEP(c,
                     dio_step_scatter(c->backend, &results[r], 1, size.rows, &first_row, &names));
        else if (work->zeros && size.columns > 0)
            results[r] = dio_repeated(c, &dio_types[DIO_INT64], 0, size.rows);
        else
            DIO_STEP(c, dio_step_clear(&results[r], &dio_types[DIO_INT64], 1, size.rows));
    }
    dio_matrix_release(&A);
    deliver(c, work, results, true);
}

static void choose_several(dio_calculator *c, void *context)
{
    const choosing *work = context;
    const dio_type_code code = work->call->A->stored.type->code;
    dio_matrix A = {0};
    DIO_STEP(c, dio_load(c->backend, &A, work->call->A, work->call->transpose_A));
    if (code == DIO_FP32 || code == DIO_FP64) { /* NaN has no place in an order */
        const dio_function is_number = {.op = dio_built_in(DIO_VALUELE, &dio_types[code])};
        const dio_value infinity = {&dio_types[DIO_FP64], &(double){INFINITY}};
        DIO_STEP(c, dio_step_select(c->backend, &A, is_number, infinity));
    }
    DIO_STEP(c, dio_step_compress(c->backend, &A));
    DIO_STEP(c, dio_step_expand(c->backend, &A));

    dio_matrix results[RESULTS] = {
        dio_matrix_shape(work->call->A->stored.type, A.row_count, A.column_count),
        dio_matrix_shape(&dio_types[DIO_INT64], A.row_count, A.column_count)};
    if (A.entry_count > 0)
        DIO_STEP(c, c->backend->sort(c->backend, &results[VALUES], &results[POSITIONS], &A,
                                     (dio_function){.op = work->call->op}));
    const dio_list rows = dio_range(0, A.row_count);
    const dio_list first = dio_range(0, dio_min(work->k, A.column_count));
    for (int r = 0; r < RESULTS; r++) {
        if (A.entry_count == 0)
            DIO_STEP(c, dio_matrix_make_empty(&results[r]));
        DIO_STEP(c, dio_step_gather(c->backend, &results[r], &rows, &first));
        DIO_STEP(c, dio_step_scatter(c->backend, &results[r], rows.count, work->k, &rows, &first));
    }
    dio_matrix_release(&A);
    deliver(c, work, results, false);
}

static GrB_Info run(choosing work, void (*body)(dio_calculator *, void *), double passes)
{
    static const char *const roles[RESULTS] = {"values", "positions"};
    dio_object *A = work.call->A;
    const dio_type *const types[RESULTS] = {A->stored.type, &dio_types[DIO_INT64]};
    const dio_size size = {dio_size_of(A, work.call->transpose_A).rows, work.k};
    if (work.outputs[VALUES] == work.outputs[POSITIONS])
        return DIO_FAIL(work.outputs[VALUES] ? GrB_INVALID_VALUE : GrB_NULL_POINTER,
                        "values and positions are both %s",
                        work.outputs[VALUES] ? "one object" : "null");
    for (int r = 0; r < RESULTS; r++) {
        const dio_object *output = work.outputs[r];
        if (output) {
            DIO_CHECK(dio_check_cast(types[r], "the result", output->stored.type, roles[r]));
            DIO_CHECK(dio_check_size(dio_size_of(output, false), roles[r], size, "the result"));
        }
    }
    DIO_CHECK(dio_finish(A));
    return dio_calculate(
        (dio_calculation){work.call->name, body, &work, passes * dio_pass_work(&A->stored), {A}});
}

GrB_Info dio_best(const dio_call *call, dio_object *P, bool largest, bool zeros)
{
    if (call->A->stored.type->code > DIO_FP64)
        return DIO_FAIL(GrB_DOMAIN_MISMATCH, "the input has type %s, which has no order",
                        dio_type_name(call->A->stored.type));
    return run((choosing){call, {call->C, P}, largest, zeros, 1}, choose_one, 1);
}

GrB_Info dio_top(const dio_call *call, dio_object *P, int64_t k)
{
    DIO_CHECK(dio_check_comparison(call->op, call->A->stored.type));
    return run((choosing){call, {call->C, P}, .k = k}, choose_several, DIO_BUILD_WORK);
}
